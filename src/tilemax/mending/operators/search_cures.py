"""The usual cures of a search, its restoring and its output, written with the learner's names."""

from collections.abc import Iterator

from tilemax.code import facts, idioms, streams
from tilemax.code.edits import Edit, replace, wrap
from tilemax.code.effects import keeps_the_larger
from tilemax.code.prunes import gates_of
from tilemax.code.searches import DIRECTIONS, searches_in
from tilemax.code.tree import Kind, Node
from tilemax.code.writing import body_of, neighbours
from tilemax.mending.change import Change, ProgramFacts, proposed
from tilemax.messages import mending as words


def depths(program: ProgramFacts) -> Iterator[Change]:
    """`depth == 1` becomes `depth == 5`, and a product of four ranges one of five."""
    for search in searches_in(program.code):
        for gate in (gate for gate in gates_of(search) if gate.is_on_the_depth):
            for limit in gate.test.holding(Kind.NUMBER):
                for extra in (0, 1, -1):
                    new = replace(limit, str(program.moves + extra))
                    yield from proposed(words.DEPTH, 1 + abs(extra), limit, new)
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
            saving = wrap(call.loops[0], ""), writer.insert(save, block[0], False)
            after = writer.insert(restore, call, True)
            yield from proposed(words.BACKUP, 3.5, call, *saving, after, extras=needs)
            for last in undoing:
                instead = replace(last, restore)
                yield from proposed(words.BACKUP, 3, last, *saving, instead, extras=needs)


def printed_answers(program: ProgramFacts) -> Iterator[Change]:
    """For a program that prints nothing: what its last call returns, or its largest tile."""
    code, writer = program.code, program.writer
    if set(streams.printing_statements(code)) & set(program.statements):
        return
    printing = idioms.printing_form(code)
    outermost = [s for s in program.statements if not s.function or s.function.name == "main"]
    for statement in (s for s in outermost if s.kind is Kind.SIMPLE and not s.loops):
        call = statement.children[0]
        if call.kind is Kind.CALL and any(map(gives_a_value, code.functions.get(call.name, ()))):
            printed = replace(statement, printing.format(call.text))
            yield from proposed(words.ANSWER_PRINTED, 1, statement, printed)
    for answer in answers_in(program):
        users = [s for s in program.statements if not s.loops and s.function not in code.recursive]
        for function in dict.fromkeys(s.function for s in users):
            body = body_of(function.part("body") if function else code.root)
            last = next((s for s in reversed(body) if s.kind is not Kind.RETURN), None)
            is_outer = function is None or code.reached_from(code.inside(function))
            if last and is_outer and answer in program.variables.visible_at(last, last.end):
                inserted = writer.insert(printing.format(answer), last, True)
                yield from proposed(words.ANSWER_PRINTED, 1.5, last, inserted)


def gives_a_value(function: Node) -> bool:
    return any(node.kind is Kind.RETURN and node.children for node in function.walk())


def answers_in(program: ProgramFacts) -> list[str]:
    made = ((s, facts.assignment(s)) for s in program.statements)
    return list(dict.fromkeys(one.name for s, one in made if one and keeps_the_larger(s, one.name)))


OPERATORS = (depths, direction_codes, passed_boards, restored_boards, printed_answers)
