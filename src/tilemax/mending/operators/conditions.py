"""Changes to a test: one condition more, or the opposite one."""

from collections.abc import Iterator

from tilemax.code import facts
from tilemax.code.edits import replace, wrap
from tilemax.code.operators import JOINS, NOT
from tilemax.code.tree import Kind, Node
from tilemax.mending.change import Change, ProgramFacts, proposed
from tilemax.messages import mending as words


def conditions_in(program: ProgramFacts) -> Iterator[Node]:
    for statement in program.statements:
        condition = statement.part("condition")
        if condition and condition.kind is not Kind.TRUTH:
            yield condition


def is_a_join(node: Node | None) -> bool:
    return bool(node and node.kind is Kind.BINARY and node.operator in JOINS)


def negations(program: ProgramFacts) -> Iterator[Change]:
    for node in program.nodes(Kind.UNARY):
        if node.operator in NOT:
            yield from proposed(words.NEGATION, 2.5, node, replace(node, node.children[0].text))
    for condition in conditions_in(program):
        for part in condition.holding(Kind.NAME, Kind.INDEX, Kind.CALL):
            if part is condition or is_a_join(part.parent):
                yield from proposed(words.NEGATION, 3, part, wrap(part, program.dialect.negation))


def with_also(program: ProgramFacts, condition: Node, more: str, cost: float) -> Iterator[Change]:
    if more not in condition.text:
        edit = program.writer.conjoined(condition, more)
        yield from proposed(words.MORE_CONDITIONS, cost, condition, edit, pattern=str(cost))


def cells_in(program: ProgramFacts, condition: Node) -> list[Node]:
    cells = condition.holding(Kind.INDEX)
    return [cell for cell in cells if not program.variables.rank_of(cell) and cell.role != "index"]


def flag_tests(program: ProgramFacts) -> Iterator[Change]:
    """Of a flag that is set nearby, also at the place of a cell that the condition reads."""
    for condition in conditions_in(program):
        statement = condition.statement
        region = (statement.loops[:2] or [statement])[-1]
        for made in (n for s in program.code.inside(region) for n in s.holding(Kind.ASSIGN)):
            flag = made.children[0]
            if flag.role != "left":
                continue
            if flag.name in program.flags:
                unset = program.dialect.negation + "{}"
            elif facts.number_of(made.children[-1]) == 1 and made.operator == "=":
                unset = f"{{}} {program.dialect.equal} 0"
            else:
                continue
            cost = 2 if statement in made.enclosing else 4
            yield from with_also(program, condition, unset.format(flag.text), cost)
            if flag.kind is Kind.INDEX:
                for cell in cells_in(program, condition):
                    at_the_cell = flag.name + cell.text[cell.text.index("[") :]
                    yield from with_also(program, condition, unset.format(at_the_cell), 3.5)


OPERATORS = (negations, flag_tests)
