"""Changes to whole statements: one deleted or moved."""

from collections.abc import Iterator

from tilemax.code import facts
from tilemax.code.tree import Kind, Node
from tilemax.code.writing import body_of, neighbours, rewritten
from tilemax.mending.change import Change, ProgramFacts, proposed
from tilemax.mending.operators.gaps import (
    LEAVING,
    Gap,
    gaps_in,
    is_portable,
    is_short,
    is_usable,
    whole_statements,
)
from tilemax.messages import mending as words

DELETION_COSTS = {Kind.JUMP: 2.5, Kind.BRANCH: 4.0, Kind.LOOP: 5.0}
MOST_COST = 5.5  # of a statement's move


def deletions(program: ProgramFacts) -> Iterator[Change]:
    for statement in whole_statements(program):
        yield from deletion_of(program, statement)


def deletion_of(program: ProgramFacts, statement: Node) -> Iterator[Change]:
    gives_a_value = statement.kind is Kind.RETURN and statement.children
    if is_short(statement) and not facts.is_declaration(statement) and not gives_a_value:
        cost = DELETION_COSTS.get(statement.kind, 3.5)
        yield from proposed(words.DELETED, cost, statement, program.writer.delete(statement))


def relocations(program: ProgramFacts) -> Iterator[Change]:
    """Past a neighbour, out of the statement around it, or into a neighbour."""
    gaps, writer = gaps_in(program), program.writer
    for statement in whole_statements(program):
        gives_a_value = statement.kind is Kind.RETURN and statement.children
        if not is_portable(program, statement) or gives_a_value:
            continue
        others = neighbours(statement)
        for gap in gaps:
            cost = cost_of_moving(statement, others, gap)
            if cost and cost <= MOST_COST and is_usable(program, statement, gap):
                edits = writer.delete(statement), writer.insert(rewritten(statement, []), *gap)
                yield from proposed(words.MOVED, cost, statement, *edits, pattern=str(gap.context))


def cost_of_moving(statement: Node, others: list[Node], gap: Gap) -> float | None:
    """`others` are the statements of its block."""
    anchor = gap.anchor
    if anchor in others:
        place = others.index(anchor) + (0.5 if gap.after else -0.5)
        distance = abs(place - others.index(statement))
        return 3 + distance / 2 if distance > 1 and not facts.is_declaration(anchor) else None
    if anchor in statement.enclosing[:2]:
        return 3.5 + statement.enclosing.index(anchor)
    host = next((s for s in anchor.enclosing if s in others and s is not statement), None)
    if not host:
        return None
    begins_a_later_loop = anchor.enclosing[0].kind is Kind.LOOP and host.start > statement.start
    if begins_a_later_loop and not gap.after and is_a_reset(statement):
        return 1.5 + anchor.enclosing.index(host)
    if gap.is_last and anchor.enclosing[0] is host:
        return 3.5 + abs(others.index(host) - others.index(statement)) / 2
    return None


def is_a_reset(statement: Node) -> bool:
    made = facts.assignment(statement)
    return bool(made and not made.value.holding(Kind.INDEX) and made.name not in made.value.names)


def hoisted_bodies(program: ProgramFacts) -> Iterator[Change]:
    """All but the closing jump goes before the test, as when only the last boards are scored."""
    for branch in (s for s in whole_statements(program) if s.kind is Kind.BRANCH):
        body = body_of(branch.part("body"))
        if len(body) > 1 and body[-1].kind in LEAVING and is_portable(program, body[0]):
            text = "\n".join(rewritten(statement, []) for statement in body[:-1])
            edits = program.writer.delete(*body[:-1]), program.writer.insert(text, branch, False)
            yield from proposed(words.MOVED, 2.5, body[0], *edits, pattern="all")


OPERATORS = (deletions, relocations, hoisted_bodies)
