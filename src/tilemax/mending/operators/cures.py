"""The usual cures of the named mistakes, written with the learner's names."""

from collections.abc import Iterator

from tilemax.code import facts, idioms, streams
from tilemax.code.edits import Edit, replace, wrap
from tilemax.code.operators import EQUAL
from tilemax.code.tree import Kind, Node
from tilemax.code.variables import is_written
from tilemax.code.writing import body_of, neighbours
from tilemax.explaining import places
from tilemax.mending.change import Change, ProgramFacts, proposed
from tilemax.messages import mending as words

ROOM = 21  # for 20 cells that are counted from 1


def real_copies(program: ProgramFacts) -> Iterator[Change]:
    for node in program.nodes(Kind.NAME, Kind.INDEX, Kind.CALL, Kind.BINARY, Kind.LIST):
        if node.role in ("argument", "right", "value", "body", "") and not is_written(node):
            for is_shallow, text in idioms.real_copies(program.code, program.variables, node):
                cost = 1 if is_shallow else 2.5
                yield from proposed(words.REAL_COPY, cost, node, replace(node, text))
    for node, edit in idioms.shared_storage(program.code):
        yield from proposed(words.OWN_COPY, 1.5, node, edit)


def tiles_as_numbers(program: ProgramFacts) -> Iterator[Change]:
    """And not as text, or as objects."""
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
        for name, array in program.variables.visible_at(function).items():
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
            if name not in written:
                continue
            for text, needs in idioms.resets(program.code, variable):
                cost = 1.5 if name in program.flags else 3.5
                shared = program.sharing(variable, first)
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
    writer, dialect = program.writer, program.dialect
    name, (true, false) = writer.fresh_name("merged", "just_merged"), dialect.truths
    for merge, branch, condition in merge_tests(program):
        # Each flag with its declaration, the loop that this precedes, and the edits that clear it.
        options: list[tuple[str, str, Node, list[Edit] | None]] = []
        otherwise = [s for part in branch.parts("alternative")[-1:] for s in body_of(part)]
        if otherwise and otherwise[-1].role != "alternative":
            unset = writer.insert(writer.statement(f"{name} = {false}"), otherwise[-1], True)
            options += ((name, dialect.flag.format(name), loop, unset) for loop in merge.loops[:2])
        indexes = [i for cell in facts.targets(merge)[:1] for i in facts.subscripts(cell)[-2:]]
        if len(indexes) == 2 and program.size:
            flag = f"{name}[{indexes[0].text}][{indexes[1].text}]"
            grid = dialect.flags.format(name, program.size, ROOM)
            options += ((flag, grid, loop, []) for loop in merge.loops[-2:])
        for flag, declaration, loop, unset in options:
            yield from proposed(
                words.MERGE_FLAG,
                4,
                merge,
                wrap(loop.parent or loop, ""),
                writer.insert(declaration, loop, False),
                writer.conjoined(condition, dialect.negation + flag),
                writer.insert(writer.statement(f"{flag} = {true}"), merge, True),
                unset,
                pattern=f"{flag == name} {merge.loops.index(loop)}",
            )


def near_pairs(program: ProgramFacts) -> Iterator[Change]:
    """The loop over pairs runs from the other end, and the other tile of a pair is kept."""
    for merge, branch, condition in merge_tests(program):
        for test in condition.holding(Kind.BINARY):
            pair = [side.text for side in test.children if side.kind is Kind.INDEX]
            if test.operator not in EQUAL or len(pair) != 2 or not merge.loops:
                continue
            other = {pair[0]: pair[1], pair[1]: pair[0]}
            cells = [n for s in body_of(branch.part("body")) for n in s.holding(Kind.INDEX)]
            swapped = [replace(cell, other[cell.text]) for cell in cells if cell.text in other]
            yield from proposed(words.OTHER_TILE, 3, merge, swapped)
            for loop in merge.loops[:2]:
                if turned := program.writer.turned_round(loop):
                    edits = [*turned, *swapped]
                    yield from proposed(words.TURNED_LOOP, 2.5, loop, edits, pattern="pair")


def cleared_lanes(program: ProgramFacts) -> Iterator[Change]:
    """The cells that a loop did not write to become empty."""
    writer = program.writer
    for made in program.nodes(Kind.ASSIGN):
        cell = made.children[0]
        if not made.loops or not program.size or cell.kind is not Kind.INDEX:
            continue
        loop, emptying = made.loops[0], writer.statement(f"{cell.text} = 0")
        for counter, stop in facts.counted_range(loop):
            if counter in cell.names and stop != program.size:
                filling = writer.counting_loop(counter, stop, program.size, emptying)
                yield from proposed(words.CLEARED, 2.5, loop, writer.insert(filling, loop, True))


def larger_scores(program: ProgramFacts) -> Iterator[Change]:
    for statement in places.scoring_statements(program.code):
        made = facts.assignment(statement)
        if made and places.overwrites(statement):
            target = facts.targets(statement)[0].text
            larger = idioms.keeping_the_larger(program.code, target, made.value)
            yield from proposed(words.LARGEST, 1.5, statement, replace(statement, larger))
    for statement in streams.printing_statements(program.code):
        for item in statement.holding(Kind.INDEX):  # of a list that has a score for each depth
            scores, form = item.children[0], program.dialect.largest_item
            if form and program.variables.rank_of(scores) == 1:
                yield from proposed(words.LARGEST, 1, item, replace(item, form.format(scores.text)))
    for node in program.nodes(Kind.CALL):
        if text := idioms.largest_of_all_rows(program.code, program.variables, node):
            yield from proposed(words.ALL_ROWS, 1, node, replace(node, text))


def scored_inputs(program: ProgramFacts) -> Iterator[Change]:
    scoring = filter(None, map(facts.assignment, places.scoring_statements(program.code)))
    answers = list(dict.fromkeys(made.name for made in scoring))
    for statement in program.statements:
        visible = program.variables.visible_at(statement)
        for answer in (name for name in answers if name in visible and not visible[name].rank):
            for text, after in idioms.scoring_the_input(program.code, visible, statement, answer):
                shared = program.sharing(visible[answer], statement)
                inserted = program.writer.insert(text, statement, after)
                yield from proposed(words.INPUT_COUNTS, 2, statement, shared, inserted)


def more_room(program: ProgramFacts) -> Iterator[Change]:
    """For an array that is too small, or a type that is too narrow."""
    sizes = idioms.array_sizes(program.code)
    for old in range(4, ROOM + 1):
        same = [size for size in sizes if facts.number_of(size) == old]
        is_for_directions = old == 4 and len(same) == 1
        if not same or is_for_directions:
            continue
        for new in range(max(old + 1, ROOM - 1), ROOM + 2):
            edits = [replace(size, str(new)) for size in same]
            yield from proposed(words.LARGER_ARRAY, 0.5 + new / 10, same[0], edits)
    if narrow := idioms.narrow_types(program.code):
        edits = [replace(node, "int") for node in narrow]
        yield from proposed(words.WIDER_TYPE, 3, narrow[0], edits)


def first_values(program: ProgramFacts) -> Iterator[Change]:
    for variable in (own for scope in program.variables.by_scope.values() for own in scope):
        zero = idioms.first_value(program.code, variable)
        if zero and facts.is_declaration(variable.declaration):
            edits = wrap(variable.declaration, ""), wrap(variable.declarator, "", zero)
            yield from proposed(words.FIRST_VALUE, 3, variable.declarator, *edits)


def closed_gaps(program: ProgramFacts) -> Iterator[Change]:
    """What took the empty cells out before the merges does so after them too."""
    for loop in dict.fromkeys(merge.loops[0] for merge in program.merges if merge.loops):
        others = neighbours(loop)
        for earlier in others[: others.index(loop)]:
            if text := idioms.filtering_again(earlier):
                edits = program.writer.insert(text, loop, after=True)
                yield from proposed(words.GAPS_CLOSED, 0.5, loop, edits)


OPERATORS = (
    real_copies,
    tiles_as_numbers,
    own_backups,
    resets,
    merge_flags,
    near_pairs,
    cleared_lanes,
    closed_gaps,
    larger_scores,
    scored_inputs,
    more_room,
    first_values,
)
