"""Where in a source the search and the scoring are: a guide for the eye, and no proof."""

import re

from tilemax.finding import Place
from tilemax.watching.outline import NAME, Kind, Outline, Statement
from tilemax.watching.sites import Form, Site

NUMBER = re.compile(r"(?<![\w.\[])\d+\b(?!\])")
CONSTANT = re.compile(r"(\w+)[ \t=(]+\d+\)?;?$")
OUTPUT = re.compile(r"\b(print|printf|println|cout|write)\b")
ASSIGNMENT = re.compile(r"(\w+)(?:\[0\])? *([-+*|]?)=(?!=)(.*)", re.DOTALL)
READS_CELLS = re.compile(r"\w\[|\.get\(|max_element|max\(map|\bfor\b|\bmax\(\w+\)")


def place_of(statement: Statement, around: Statement | None = None) -> Place:
    function = statement.function
    around = around or function or next(reversed(statement.loops), statement)
    name = function.name or None if function else None
    return Place(statement.first_line, name, around.first_line, around.last_line)


def search_functions(outline: Outline, site: Site) -> list[Statement | None]:
    """The site's own, and the recursive ones that lead to it, as in picking a sequence first."""
    own = site.statement.function
    leading = [f for f in outline.recursive if own in outline.reached_from(outline.inside(f))]
    if site.form is Form.SEQUENCE and not leading:
        leading = [
            f for f in outline.recursive if any(s.kind is Kind.LOOP for s in outline.inside(f))
        ]
    return list(dict.fromkeys([*leading, own]))


def recursive_calls(outline: Outline, site: Site) -> list[Statement]:
    return [
        statement
        for function in search_functions(outline, site)
        for statement in outline.body_of(function)
        if function in outline.called_by(statement)
    ]


def next_move(outline: Outline, site: Site) -> Statement:
    if site.form is Form.RECURSION:
        return next(iter(recursive_calls(outline, site)), site.statement)
    return site.statement


def direction_loop(outline: Outline, site: Site) -> Statement:
    calls = recursive_calls(outline, site)
    if calls:
        return next(iter(calls[0].loops), calls[0])
    body = outline.body_of(site.statement.function)
    loops = [s for s in body if s.kind is Kind.LOOP and set(numbers_in(s)) & {2, 3, 4}]
    return next(iter(loops), site.statement)


def numbers_in(statement: Statement) -> list[int]:
    return [int(number) for number in NUMBER.findall(statement.text) if len(number) < 6]


def depth_test(outline: Outline, site: Site, moves: int) -> Statement:
    """The statement whose number most likely sets how many moves are made."""
    functions = set(search_functions(outline, site))
    body = [s for s in outline.statements if s.function in functions]
    branches = [s for s in body if s.kind is Kind.BRANCH]
    tests = [s for s in branches if s.function in outline.recursive and not s.loops][:2]
    if site.form is Form.SEQUENCE:
        tests += [site.statement, *site.statement.loops[:1]]
    if site.form is Form.QUEUE:
        jumps = {s.parent for s in body if s.kind in (Kind.JUMP, Kind.RETURN)}
        tests += [s for s in branches if s in jumps and len(s.loops) <= len(site.statement.loops)]
        tests += site.statement.loops

    recursive = functions.intersection(outline.recursive)
    first_calls = [s for s in outline.statements if recursive.intersection(outline.called_by(s))]
    starts = [*(s for s in first_calls if s not in body), *filter(None, recursive)]
    used = {name for statement in (*tests, *starts) for name in statement.names}
    constants = [s for s in outline.body_of(None) if s.kind is Kind.SIMPLE and defines(s, used)]

    near = {moves - 2, moves - 1, moves + 1, 2 * moves} - {0, 1}
    for statement in (*tests, *starts, *constants):
        if near.intersection(numbers_in(statement)):
            return statement
    for test in tests:
        if moves in numbers_in(test):
            counts_from_zero = re.search(r"==|>=|< *\d", test.text)
            late = (start for start in starts if counts_from_zero and 1 in numbers_in(start))
            return next(late, test)
    return next(iter(tests), site.statement)


def defines(statement: Statement, names: set[str]) -> bool:
    match = CONSTANT.search(statement.text)
    return match is not None and match[1] in names


def pruning_test(outline: Outline, site: Site, moves: int) -> Statement:
    """A test, other than that of the depth, that can keep the search from going on."""
    calls = recursive_calls(outline, site)
    depth = depth_test(outline, site, moves)
    for function in search_functions(outline, site):
        for statement in outline.body_of(function):
            leaves = statement.kind in (Kind.RETURN, Kind.JUMP) and len(statement.loops) < 2
            guard = statement.parent
            is_guarded = guard and guard.kind is Kind.BRANCH and guard is not depth
            if guard and is_guarded and (leaves or statement in calls):
                return guard
    return depth if re.search(r"\bor\b|\|\|", depth.text) else direction_loop(outline, site)


def scoring_statements(outline: Outline) -> list[Statement]:
    """Those that the printed number comes from, the nearest to the output first."""
    found = [s for s in outline.statements if s.kind is Kind.SIMPLE and OUTPUT.search(s.text)][-1:]
    for statement in found:
        match = ASSIGNMENT.search(statement.text)
        value = match[3] if match and not OUTPUT.search(statement.text) else statement.text
        # Names in subscripts and in the arguments of the program's own functions are no scores.
        value = re.sub(r"\[[^\[\]]*\]", "[]", value)
        called = outline.called_by(statement)
        for function in called:
            if function.name.lower() != "max":
                value = re.sub(rf"\b{function.name} *\(.*", "", value)
            found += [
                s for s in outline.inside(function) if s.kind is Kind.RETURN and s not in found
            ]
        names = set(NAME.findall(re.sub(r"\w+ *\[\]", "", value)))
        for other in outline.statements:
            match = ASSIGNMENT.search(other.text) if other.kind is Kind.SIMPLE else None
            if not match or match[1] not in names or other in found:
                continue
            if other.function is statement.function or not is_local(outline, match[1], other):
                found.append(other)
    return found


def is_local(outline: Outline, name: str, statement: Statement) -> bool:
    declaration = re.compile(rf"\b(int|long|ll|auto)\b[^(]*\b{name}\b")
    body = outline.body_of(statement.function) if statement.function else []
    return any(declaration.search(inner.text) for inner in body)


def overwrites(statement: Statement) -> bool:
    """Whether it sets a score again and again without comparing it with what it was."""
    match = ASSIGNMENT.search(statement.text)
    if not match or not NAME.search(match[3]) or not (statement.function or statement.loops):
        return False
    is_declaration = statement.text[: match.start()].strip() not in ("", "self.", "this.")
    tests = (outer.names for outer in statement.enclosing() if outer.kind is Kind.BRANCH)
    return not is_declaration and match[1] not in set(NAME.findall(match[3])).union(*tests)


def scoring_statement(outline: Outline, overwritten: bool) -> Statement | None:
    def looks_wrong(statement: Statement) -> bool:
        in_loop = statement.loops and not outline.called_by(statement)
        return "min" in statement.names or bool(overwrites(statement) and (overwritten or in_loop))

    def reads_cells(statement: Statement) -> bool:
        return bool(len(statement.loops) > 1 or READS_CELLS.search(statement.text))

    statements = scoring_statements(outline)
    # The code that reads the input may take its largest tile too, but runs only once.
    repeated = [s for s in outline.statements if s.loops or s.function in outline.recursive]
    searching = outline.reached_from(repeated)
    ranked = sorted(statements[1:], key=lambda statement: statement.function not in searching)
    candidates = (*filter(looks_wrong, ranked), *filter(reads_cells, ranked), *ranked, *statements)
    return next(iter(candidates), None)
