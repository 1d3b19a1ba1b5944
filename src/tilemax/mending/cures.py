"""The usual cures of the named mistakes, written with the learner's names."""

from collections.abc import Iterator

from tilemax.code import facts, idioms
from tilemax.code.edits import Edit, replace, wrap
from tilemax.code.tree import Kind, Node
from tilemax.code.variables import is_written
from tilemax.code.writing import body_of
from tilemax.explaining import places
from tilemax.mending.change import Change, ProgramFacts, proposed
from tilemax.messages import mending as words

ROOM = 21  # for 20 cells that are counted from 1


def cures(program: ProgramFacts) -> Iterator[Change]:
    for cure in (
        real_copies,
        own_backups,
        resets,
        merge_flags,
        near_pairs,
        cleared_lanes,
        scores,
        declarations,
    ):
        yield from cure(program)


def real_copies(program: ProgramFacts) -> Iterator[Change]:
    for node in program.nodes(Kind.NAME, Kind.INDEX, Kind.CALL, Kind.BINARY, Kind.LIST):
        if node.role in ("argument", "right", "value", "body", "") and not is_written(node):
            for is_shallow, text in idioms.real_copies(program.code, program.variables, node):
                yield from proposed(
                    words.REAL_COPY, 1 if is_shallow else 2.5, node, replace(node, text)
                )
    for node, edit in idioms.shared_storage(program.code):
        yield from proposed(words.OWN_COPY, 1.5, node, edit)
    for node in program.nodes(Kind.CALL):
        for edit in program.dialect.as_numbers(node):
            yield from proposed(words.AS_NUMBERS, 1, node, edit)
    for node in program.nodes(Kind.BINARY):
        if test := idioms.equal_values(program.code, node):
            yield from proposed(words.EQUALS, 1, node, replace(node, test))


def own_backups(program: ProgramFacts) -> Iterator[Change]:
    """A global array becomes each call's own."""
    for function in program.code.all(Kind.FUNCTION):
        body = body_of(function.part("body"))
        for name, array in program.variables.visible_at(function).items() if body else ():
            users = [s for s in body if any(name in n.names for n in (s, *program.code.inside(s)))]
            if not array.rank or not program.variables.is_shared(array) or not users:
                continue
            local, unused = idioms.as_local(program.code, program.writer, array, function)
            if local:
                whole = wrap(users[0].parent or function, "")
                declared = program.writer.insert(local, users[0], False)
                cost = 1.5 if function in program.code.recursive else 3.5
                yield from proposed(words.OWN_COPY, cost, users[0], whole, declared, extras=unused)
            for edit in idioms.no_longer_global(function, name):
                yield from proposed(words.OWN_COPY, 2, users[0], edit)


def resets(program: ProgramFacts) -> Iterator[Change]:
    """Flags and buffers start anew with each move or lane."""
    starts = [
        body[0]
        for outer in (*program.code.all(Kind.FUNCTION), *program.statements)
        if outer.kind in (Kind.FUNCTION, Kind.LOOP) and len(outer.loops) < 3
        for body in [body_of(outer.part("body"))]
        if body and body[0] in program.statements
    ]
    for first in starts:
        outer = first.enclosing[0]
        reached = [*program.code.inside(outer)]
        reached += [s for f in program.code.reached_from(reached) for s in program.code.inside(f)]
        written = {n.name for s in reached for n in s.holding(Kind.ASSIGN, Kind.STEP)}
        for name, variable in program.variables.visible_at(first, first.start).items():
            for text, needs in idioms.resets(program.code, variable) if name in written else ():
                cost = 1.5 if name in program.flags else 3.5
                shared = program.writer.sharing(name, first.function) if variable.is_global else []
                inserted = program.writer.insert(text, first, False)
                yield from proposed(words.RESET, cost, first, shared, inserted, extras=needs)


def merge_tests(program: ProgramFacts) -> Iterator[tuple[Node, Node, Node]]:
    """Each merge that has a test, with that branch and its condition."""
    for merge in program.merges:
        for branch in merge.enclosing[:1]:
            if branch.kind is Kind.BRANCH and (condition := branch.part("condition")):
                yield merge, branch, condition


def merge_flags(program: ProgramFacts) -> Iterator[Change]:
    """For a program that has nothing to keep a new tile from merging again."""
    writer, (true, false) = program.writer, program.dialect.truths
    name = writer.fresh_name("merged", "just_merged")
    for merge, branch, condition in merge_tests(program):
        target = next((made.children[0] for made in merge.holding(Kind.ASSIGN)), None)
        options: list[tuple[str, str, Node, list[Edit] | None]] = []
        otherwise = body_of(branch.parts("alternative")[-1]) if branch.part("alternative") else []
        for loop in merge.loops[:2] if otherwise and otherwise[-1].role != "alternative" else ():
            unset = writer.insert(writer.statement(f"{name} = {false}"), otherwise[-1], True)
            options.append((name, program.dialect.flag.format(name), loop, unset))
        if target and target.kind is Kind.INDEX and target.children[0].kind is Kind.INDEX:
            flag = f"{name}[{target.children[0].children[-1].text}][{target.children[-1].text}]"
            for loop in merge.loops[-2:] if program.size else ():
                options.append(
                    (flag, program.dialect.flags.format(name, program.size, ROOM), loop, [])
                )
        for flag, declaration, loop, unset in options:
            yield from proposed(
                words.MERGE_FLAG,
                4,
                merge,
                wrap(loop.parent or loop, ""),
                writer.insert(declaration, loop, False),
                writer.conjoined(condition, program.dialect.negation + flag),
                writer.insert(writer.statement(f"{flag} = {true}"), merge, True),
                unset,
                pattern=f"{flag == name} {merge.loops.index(loop)}",
            )


def near_pairs(program: ProgramFacts) -> Iterator[Change]:
    """The loop over pairs runs from the other end, and the other tile of a pair is kept."""
    for merge, branch, condition in merge_tests(program):
        for test in condition.holding(Kind.BINARY) if merge.loops else ():
            pair = [side.text for side in test.children if side.kind is Kind.INDEX]
            if test.operator in ("==", "===") and len(pair) == 2:
                cells = [n for s in body_of(branch.part("body")) for n in s.holding(Kind.INDEX)]
                swapped = [replace(n, pair[n.text == pair[0]]) for n in cells if n.text in pair]
                yield from proposed(words.OTHER_TILE, 3, merge, swapped)
                for loop in merge.loops[:2]:
                    if turned := program.writer.turned_round(loop):
                        yield from proposed(
                            words.TURNED_LOOP, 2.5, loop, turned, swapped, pattern="pair"
                        )


def cleared_lanes(program: ProgramFacts) -> Iterator[Change]:
    """The cells that a loop did not write to become empty."""
    writer = program.writer
    for statement in program.statements:
        made = next(iter(statement.holding(Kind.ASSIGN)), None)
        if (
            not made
            or not statement.loops
            or not program.size
            or made.children[0].kind is not Kind.INDEX
        ):
            continue
        cell, loop = made.children[0], statement.loops[0]
        for counter, stop in facts.counted_range(loop):
            if counter in cell.names and stop != program.size:
                filling = writer.counting_loop(
                    counter, stop, program.size, writer.statement(f"{cell.text} = 0")
                )
                yield from proposed(words.CLEARED, 2.5, loop, writer.insert(filling, loop, True))


def scores(program: ProgramFacts) -> Iterator[Change]:
    scoring = places.scoring_statements(program.code)
    answers = list(dict.fromkeys(made.name for s in scoring if (made := facts.assignment(s))))
    for statement in scoring:
        made = facts.assignment(statement)
        if made and places.overwrites(statement):
            target = statement.holding(Kind.ASSIGN)[0].children[0].text
            larger = idioms.keeping_the_larger(program.code, target, made.value)
            yield from proposed(words.LARGEST, 1.5, statement, replace(statement, larger))
    for node in program.nodes(Kind.CALL):
        if text := idioms.largest_of_all_rows(program.code, program.variables, node):
            yield from proposed(words.ALL_ROWS, 1, node, replace(node, text))
    # The tiles of the input count too.
    for statement in program.statements:
        visible = program.variables.visible_at(statement)
        for answer in (name for name in answers if name in visible and not visible[name].rank):
            for text, after in idioms.scoring_the_input(program.code, visible, statement, answer):
                shared = (
                    program.writer.sharing(answer, statement.function)
                    if visible[answer].is_global
                    else []
                )
                yield from proposed(
                    words.INPUT_COUNTS,
                    2,
                    statement,
                    shared,
                    program.writer.insert(text, statement, after),
                )


def declarations(program: ProgramFacts) -> Iterator[Change]:
    """An array that is too small, a type that is too narrow, or a variable with no first value."""
    sizes = idioms.array_sizes(program.code)
    for old in sorted({facts.number_of(size) or 0 for size in sizes} & {*range(4, ROOM + 1)}):
        same = [size for size in sizes if facts.number_of(size) == old]
        for new in (ROOM - 1, ROOM, ROOM + 1) if old != 4 or len(same) > 1 else ():
            if new > old:
                cost = 2.5 + (new - ROOM + 1) / 10
                yield from proposed(
                    words.LARGER_ARRAY, cost, same[0], [replace(n, str(new)) for n in same]
                )
    if narrow := idioms.narrow_types(program.code):
        yield from proposed(
            words.WIDER_TYPE, 3, narrow[0], [replace(node, "int") for node in narrow]
        )
    for scope in program.variables.by_scope.values():
        for variable in scope:
            if facts.is_declaration(variable.declaration) and (
                zero := idioms.first_value(program.code, variable)
            ):
                whole = wrap(variable.declaration, "")
                yield from proposed(
                    words.FIRST_VALUE,
                    3,
                    variable.declarator,
                    whole,
                    wrap(variable.declarator, "", zero),
                )
