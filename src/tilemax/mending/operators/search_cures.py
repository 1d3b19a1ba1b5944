"""The usual cures of a search, its restoring and its output, written with the learner's names."""

from collections.abc import Iterator

from tilemax.code import facts, idioms
from tilemax.code.edits import Edit, replace, wrap
from tilemax.code.prunes import gates_of
from tilemax.code.searches import DIRECTIONS, searches_in
from tilemax.code.tree import Kind
from tilemax.code.writing import body_of, neighbours
from tilemax.mending.change import Change, ProgramFacts, proposed
from tilemax.messages import mending as words

CONTEST_DEPTHS = (5, 10)


def depths(program: ProgramFacts) -> Iterator[Change]:
    """`depth == 1` becomes `depth == 5`, and a product of four ranges one of five."""
    for search in searches_in(program.code):
        for gate in (gate for gate in gates_of(search) if gate.is_on_the_depth):
            sizes = [name for name in gate.test.holding(Kind.NAME) if name.text == program.size]
            for limit in (*gate.test.holding(Kind.NUMBER), *sizes):
                for extra in (0, 1, -1):
                    new = replace(limit, str(program.moves + extra))
                    yield from proposed(words.DEPTH, 1 + abs(extra), limit, new)
    for number in program.nodes(Kind.NUMBER):  # it may be a solution of the problem's twin
        if facts.number_of(number) in CONTEST_DEPTHS and number.role in ("value", "right"):
            yield from proposed(words.DEPTH, 1.5, number, replace(number, str(program.moves)))
    for call in program.code.calls({"product"}):
        factors = call.parts("argument")
        if len(factors) > 1 and len({factor.text for factor in factors}) == 1:
            repeated = Edit(factors[1].start, factors[-1].end, f"repeat={program.moves}")
            yield from proposed(words.DEPTH, 1, call, repeated)


def direction_codes(program: ProgramFacts) -> Iterator[Change]:
    """`range(4)` becomes `range(1, 5)`, and `range(n)` either of the two."""
    steps = [step for search in searches_in(program.code) for step in search.steps]
    for loop in dict.fromkeys(loop for step in steps for loop in step.loops[:1]):
        for first in (0, 1):
            edits = program.writer.counting(loop, first, first + DIRECTIONS)
            yield from proposed(words.DIRECTION_CODES, 1.5, loop, edits)


def passed_boards(program: ProgramFacts) -> Iterator[Change]:
    """A function that works on a global board is handed the search's own, by the same name."""
    code, variables = program.code, program.variables
    for search in searches_in(code):
        for call in (call for s in search.statements for call in s.holding(Kind.CALL)):
            for function in code.functions.get(call.name, ()):
                if function in code.recursive or len(code.calls({call.name})) > 1:
                    continue
                used = {name for statement in code.inside(function) for name in statement.names}
                shared = variables.visible_at(function).values()
                own = variables.visible_at(call).values()
                for board in (v for v in shared if v.rank == 2 and v.is_global and v.name in used):
                    for given in (v for v in own if v.rank == 2 and not v.is_global):
                        edits = idioms.handing_over(code, function, board, call, given.name)
                        whole = wrap(function, "")
                        yield from proposed(words.BOARD_PASSED, 2, call, whole, edits)


def restored_boards(program: ProgramFacts) -> Iterator[Change]:
    """The board is saved before a move and put back after it, perhaps in place of a move back."""
    writer = program.writer
    for call in program.statements:
        if call.function not in program.code.called_by(call) or not call.loops:
            continue
        block = neighbours(call)
        undoing = [s for s in block[block.index(call) + 1 :][-1:] if program.code.called_by(s)]
        for board in program.variables.visible_at(call).values():
            name = writer.fresh_name("saved", "backup")
            if board.rank != 2 or not (texts := idioms.backup(program.code, board, name)):
                continue
            save, restore, needs = texts
            after = writer.insert(restore, call, True)
            # A turn of the board may come first, which is not to be taken back.
            for first in block[: block.index(call) + 1][:2]:
                saving = wrap(call.loops[0], ""), writer.insert(save, first, False)
                yield from proposed(words.BACKUP, 3.5, call, *saving, after, extras=needs)
                for last in undoing:
                    instead = replace(last, restore)
                    yield from proposed(words.BACKUP, 3, last, *saving, instead, extras=needs)


def returned_boards(program: ProgramFacts) -> Iterator[Change]:
    """For a function whose result is used, although it gives none."""
    code = program.code
    for function in code.all(Kind.FUNCTION):
        users = (call.parent for call in code.calls({function.name}))
        is_used = any(user and user.kind is not Kind.SIMPLE for user in users)
        body = body_of(function.part("body"))
        if not is_used or not body or body[-1].kind is Kind.RETURN:
            continue
        for variable in program.variables.visible_at(body[-1], body[-1].end).values():
            if variable.rank:
                ending = program.writer.statement(f"return {variable.name}")
                edits = program.writer.insert(ending, body[-1], True)
                yield from proposed(words.BOARD_RETURNED, 1.5, body[-1], edits)


OPERATORS = (depths, direction_codes, passed_boards, restored_boards, returned_boards)
