"""Where in a source the search and the scoring are: a guide for the eye, and no proof."""

from collections.abc import Sequence

from tilemax.code import facts
from tilemax.code.outline import Code
from tilemax.code.searches import pushed_to
from tilemax.code.streams import printing_statements, reads
from tilemax.code.tree import Kind, Node
from tilemax.finding import Place
from tilemax.watching.sites import Form, Site

MOST_SUSPECTS = 3
READERS = {"get", "max_element", "map"}


def place_of(statement: Node, around: Node | None = None) -> Place:
    function = statement.function
    around = around or function or next(reversed(statement.loops), statement)
    name = function.name or None if function else None
    return Place(statement.first_line, name, around.first_line, around.last_line)


def place_among(suspects: Sequence[Node], is_sure: bool = False) -> Place | None:
    """The likeliest comes first."""
    by_line = {s.first_line: s for s in reversed(suspects)}
    lines = tuple(dict.fromkeys(s.first_line for s in suspects))[:MOST_SUSPECTS]
    if not lines:
        return None
    first = by_line[lines[0]]
    is_apart = first.function and len(first.loops) < 2
    place = place_of(first, None if is_apart else next(reversed(first.loops[:2]), None))
    return place._replace(suspects=() if is_sure else lines)


def search_functions(code: Code, site: Site) -> list[Node | None]:
    """The site's own, and the recursive ones that lead to it, as in picking a sequence first."""
    own = site.statement.function
    leading = [f for f in code.recursive if own in code.reached_from(code.inside(f))]
    return list(dict.fromkeys([*leading, own]))


def recursive_calls(code: Code, site: Site) -> list[Node]:
    return [
        statement
        for function in search_functions(code, site)
        for statement in code.inside(function)
        if function in code.called_by(statement)
    ]


def next_move(code: Code, site: Site) -> Node:
    if site.form is Form.RECURSION:
        return next(iter(recursive_calls(code, site)), site.statement)
    return site.statement


def direction_loop(code: Code, site: Site) -> Node:
    calls = recursive_calls(code, site)
    if calls:
        return next(iter(calls[0].loops), calls[0])
    body = code.inside(site.statement.function)
    loops = [s for s in body if s.kind is Kind.LOOP and facts.numbers_in(s) & {2, 3, 4}]
    return next(iter(loops), site.statement)


def depth_setters(code: Code, site: Site, moves: int) -> list[Node]:
    """The statements whose numbers set how many moves are made, the likeliest to be wrong first:
    the depth test, the first call, the constant that they read, or the loop over a line."""
    functions = set(search_functions(code, site))
    body = [s for s in code.statements if s.function in functions]
    branches = [s for s in body if s.kind is Kind.BRANCH]
    tests = [s for s in branches if s.function in code.recursive and not s.loops][:2]
    if site.form is Form.SEQUENCE:
        tests.append(site.statement)
    if site.form is Form.QUEUE:
        tests += [s for s in body if s.kind in (Kind.BRANCH, Kind.LOOP) and len(s.loops) < 2]

    recursive = functions.intersection(code.recursive)
    first_calls = [s for s in code.statements if recursive.intersection(code.called_by(s))]
    starts = [*(s for s in first_calls if s not in body), *filter(None, recursive)]
    used = {name for statement in (*tests, *starts) for name in statement.names}
    constants = [s for s in code.inside(None) if s.kind is Kind.SIMPLE and defines(s, used)]

    near = {moves - 2, moves - 1, moves + 1, 2 * moves} - {0, 1}
    off = [s for s in (*tests, *starts, *constants) if near & facts.numbers_in(s)]
    exact = [test for test in tests if moves in facts.numbers_in(test)]
    if not off and not exact:  # the number may be in a helper that picks the moves
        named = {name for statement in code.statements for name in statement.names}
        off = [s for s in code.inside(None) if defines(s, named) and near & facts.numbers_in(s)]
    counts_from_zero = any(facts.operators_in(test) & {"==", ">=", "<"} for test in exact)
    late = [start for start in starts if counts_from_zero and 1 in facts.numbers_in(start)]
    steps = [s for s in first_calls if s in body and 2 in facts.numbers_in(s)]
    kinds_of_suspect = (off, late, steps, exact or tests or [site.statement], starts)
    return [suspects[0] for suspects in kinds_of_suspect if suspects]


def defines(statement: Node, names: set[str]) -> bool:
    made = facts.assignment(statement)
    return made is not None and made.name in names and made.value.kind is Kind.NUMBER


def pruning_tests(code: Code, site: Site, moves: int) -> Place | None:
    """Those that can keep the search from going on, and the loop over directions."""
    calls, guards = recursive_calls(code, site), []
    for function in search_functions(code, site):
        for statement in code.inside(function):
            leaves = statement.kind in (Kind.RETURN, Kind.JUMP) and len(statement.loops) < 2
            guard = next(iter(statement.enclosing), None)
            if guard and guard.kind is Kind.BRANCH and (leaves or statement in calls):
                guards.append(guard)
    depth = depth_setters(code, site, moves)
    others = [g for g in guards if g not in depth or facts.operators_in(g) & {"or", "||"}]
    return place_among(
        [*others[:2], *(guards[:1] if not calls else []), direction_loop(code, site)]
    )


def moving_calls(code: Code, site: Site) -> list[Node]:
    """The statements of the search that call what merges."""
    merging = {s.function for s in code.statements if facts.doubles(s)} - {None}
    around = site.statement if site.form is Form.SEQUENCE else site.statement.function
    calls = [s for s in code.inside(around) if merging & code.reached_from([s])]
    return [*calls, *recursive_calls(code, site)] or [site.statement]


def scoring_statements(code: Code) -> list[Node]:
    """Those that the printed number comes from, the nearest to the output first."""
    found = printing_statements(code)[-1:]
    assigning = ((s, facts.assignment(s)) for s in code.statements)
    assignments = [(s, made.name) for s, made in assigning if made and not made.is_cell]
    assignments += [(s, name) for s in code.all(Kind.SIMPLE) for name in pushed_to(s)]
    for statement in found:
        for function in code.called_by(statement):
            found += [s for s in code.inside(function) if s.kind is Kind.RETURN and s not in found]
        made = facts.assignment(statement)
        names = scores_in(code, made.value if made else statement)
        if any(pushed_to(statement)):
            continue  # what it stores is a board's score, and not another list
        for other, name in assignments:
            if name in names and other not in found:
                found.append(other)
    return found


def scores_in(code: Code, node: Node) -> set[str]:
    """Arrays, indexes and the arguments of the program's own functions are no scores."""
    is_own_call = node.kind is Kind.CALL and node.name in code.functions
    if node.kind is Kind.INDEX or (is_own_call and node.name.lower() != "max"):
        return set()
    own = {node.text} if node.kind in (Kind.NAME, Kind.FIELD) else set()
    return own.union(*(scores_in(code, child) for child in node.children))


def overwrites(statement: Node) -> bool:
    """Whether it sets a score again and again without comparing it with what it was."""
    made = facts.assignment(statement)
    if not made or not made.value.names or not (statement.function or statement.loops):
        return False
    tests = (outer.names for outer in statement.enclosing if outer.kind is Kind.BRANCH)
    return not made.is_declaration and made.name not in made.value.names.union(*tests)


def scoring_suspects(code: Code, overwritten: bool) -> list[Node]:
    def looks_wrong(statement: Node) -> bool:
        in_loop = statement.loops and not code.called_by(statement)
        earlier = (
            s for s in statements if s.parent is statement.parent and s.start < statement.start
        )
        is_again = in_loop or any(name_of(s) == name_of(statement) for s in earlier)
        return "min" in statement.names or bool(overwrites(statement) and (overwritten or is_again))

    def name_of(statement: Node) -> str | None:
        return made.name if (made := facts.assignment(statement)) else None

    def reads_cells(statement: Node) -> bool:
        is_walk = statement.holding(Kind.INDEX, Kind.COMPREHENSION) or statement.names & READERS
        return bool(len(statement.loops) > 1 or is_walk)

    statements = scoring_statements(code)
    ranked = [
        s
        for s in statements[1:]
        if not any(reads(code, near) for near in code.inside(next(iter(s.loops), s)))
    ]
    found = [*filter(looks_wrong, ranked), *filter(reads_cells, ranked), *ranked]
    found = [s for s in found if s.function or s.loops or code.called_by(s)] or found or statements
    # A score that is compared before it is kept is as good as that comparison.
    return [s for one in found for s in (*comparisons_of(one), one)]


def comparisons_of(statement: Node) -> list[Node]:
    made = facts.assignment(statement)
    guards = (s for s in statement.enclosing[:1] if s.kind is Kind.BRANCH)
    return [guard for guard in guards if made and made.name in guard.names]
