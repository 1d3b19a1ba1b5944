"""A missing statement, made of the values that the code nearby uses or borrowed from elsewhere."""

from collections.abc import Iterator
from itertools import permutations

from tilemax.code import facts
from tilemax.code.edits import replace
from tilemax.code.operators import MIRRORED, SCALAR_TYPES
from tilemax.code.tree import Kind, Node
from tilemax.code.variables import is_slice, is_written
from tilemax.code.writing import neighbours, operator_edit, rewritten
from tilemax.mending.change import Change, ProgramFacts, proposed, shape
from tilemax.mending.operators.gaps import (
    LEAVING,
    Gap,
    gaps_in,
    is_portable,
    is_usable,
    whole_statements,
)
from tilemax.messages import mending as words

MOST_VALUES = 7  # that are assigned to one another


class Surroundings:
    """What a new statement at a gap could be about."""

    def __init__(self, program: ProgramFacts, gap: Gap) -> None:
        self.program, self.gap, anchor = program, gap, gap.anchor
        self.close = [*gap.guards, *neighbours(anchor)]
        in_its_loops = program.code.inside(anchor.loops[:2][-1]) if anchor.loops else []
        self.wider = [*self.close, *(s for s in in_its_loops if s.kind is Kind.SIMPLE)]
        self.is_at_a_merge = any(statement in program.merges for statement in self.close)
        self.cost = 2.5 if self.is_at_a_merge else 3.0
        if not gap.is_last and anchor.kind is not Kind.SIMPLE:
            self.cost += 1

    def cells(self) -> dict[str, Node]:
        """By their text."""
        program, found = self.program, {}
        for cell in (node for statement in self.close for node in statement.holding(Kind.INDEX)):
            is_whole = cell.parent and cell.parent.kind is not Kind.INDEX
            is_a_tile = is_whole and not program.variables.rank_of(cell) and not is_slice(cell)
            if is_a_tile and is_usable(program, cell, self.gap):
                found[cell.text] = cell
        return found

    def scalars(self) -> dict[str, Node]:
        """Those that change or are tested here."""
        program, gap, found = self.program, self.gap, {}
        visible = program.variables.visible_at(gap.anchor, gap.position)
        for node in (node for statement in self.wider for node in statement.holding(Kind.NAME)):
            variable = visible.get(node.text)
            if not variable or variable.rank or variable.type not in SCALAR_TYPES:
                continue
            if (is_written(node) or node.statement in gap.guards) and node.text != program.size:
                found[node.text] = node
        return found

    def statement(self, text: str, pattern: str, extra_cost: float = 0) -> Iterator[Change]:
        text = self.program.writer.statement(text)
        return inserted(self.program, self.gap, text, self.cost + extra_cost, pattern)


def inserted(
    program: ProgramFacts, gap: Gap, text: str, cost: float, pattern: str
) -> Iterator[Change]:
    if text != gap.anchor.text or facts.takes_from_a_queue(gap.anchor):
        edits = program.writer.insert(text, *gap)
        pattern = f"{pattern} {gap.after}"
        yield from proposed(words.INSERTED, cost, gap.anchor, edits, pattern=pattern)


def new_assignments(program: ProgramFacts) -> Iterator[Change]:
    """A flag set, an index stepped, a cell emptied or doubled, or one value given to another."""
    for gap in gaps_in(program):
        if not gap.anchor.loops and not gap.guards:
            continue
        near = Surroundings(program, gap)
        values = near.cells() | near.scalars()
        for text, node in values.items():
            if node.name in program.flags:
                for truth in program.dialect.truths:
                    yield from near.statement(f"{text} = {truth}", truth)
            elif text in program.indexes:
                for step in program.dialect.steps:
                    yield from near.statement(step.format(text), "step")
                yield from near.statement(f"{text} = 0", "reset", 1.5)
            else:
                yield from near.statement(f"{text} = 0", "clear")
                mark = 1 if node.kind is Kind.INDEX else -1
                yield from near.statement(f"{text} = {mark}", "mark", 2)
                if gap.guards and not near.is_at_a_merge:
                    yield from near.statement(f"{text} *= 2", "double", 0.5)
        numbers = [text for text, node in values.items() if node.name not in program.flags]
        for target, value in permutations(numbers[:MOST_VALUES], 2):
            if gap.guards and (target in program.indexes) == (value in program.indexes):
                yield from near.statement(f"{target} = {value}", "copy", 2)


def new_jumps(program: ProgramFacts) -> Iterator[Change]:
    """An empty cell is skipped, or a branch ends with a jump."""
    for gap in gaps_in(program):
        anchor, near = gap.anchor, Surroundings(program, gap)
        if not gap.after and anchor.loops and anchor.loops[0] is anchor.enclosing[0]:
            for cell in list(near.cells())[:2]:
                skip = program.dialect.skip.format(cell)
                yield from inserted(program, gap, skip, near.cost, "skip")
        if gap.is_last and gap.guards and anchor.loops:
            yield from near.statement("break", "break")
            yield from near.statement("continue", "continue", 1)
        if gap.is_last and gap.guards and anchor.function in program.code.recursive:
            yield from near.statement("return", "return")


def new_removals(program: ProgramFacts) -> Iterator[Change]:
    """An item is taken from a list that is used nearby, or the list is emptied."""
    for gap in gaps_in(program):
        near = Surroundings(program, gap)
        for call in (call for statement in near.wider for call in statement.holding(Kind.CALL)):
            owner = facts.receiver(call)
            if not (owner and program.variables.rank_of(owner) and is_usable(program, owner, gap)):
                continue
            for method, removal in program.dialect.removals:
                if call.name == method and call.statement in near.close:
                    yield from near.statement(f"{owner.text}.{removal}()", "take")
            if not gap.after and not gap.guards:
                yield from near.statement(f"{owner.text}.clear()", "empty")


def donors_in(program: ProgramFacts) -> list[Node]:
    own = (s for s in whole_statements(program) if s not in program.reading)
    return [s for s in own if s.kind not in LEAVING and is_portable(program, s)]


def mirrored_statements(program: ProgramFacts) -> Iterator[Change]:
    """From the same place in the code of another direction, which has a statement more."""
    gaps: dict[object, list[Gap]] = {}
    for gap in gaps_in(program):
        gaps.setdefault(gap.context, []).append(gap)
    for donor in donors_in(program):
        theirs = neighbours(donor)
        index = theirs.index(donor)
        own_gap = Gap(theirs[index - 1], after=True) if index else Gap(donor, after=False)
        for gap in gaps.get(own_gap.context, ()):
            if len(neighbours(gap.anchor)) < len(theirs) and is_usable(program, donor, gap):
                for text, cost in mirror_images(donor):
                    yield from inserted(program, gap, text, cost, shape(donor))


def mirror_images(statement: Node) -> Iterator[tuple[str, float]]:
    """As it is, with the opposite signs, and with rows for columns; each with a cost."""
    yield rewritten(statement, []), 2
    if statement.kind is not Kind.SIMPLE:
        return
    signed = statement.holding(Kind.BINARY, Kind.ASSIGN, Kind.STEP)
    signs = [operator_edit(n, MIRRORED[n.operator]) for n in signed if n.operator in MIRRORED]
    transposed = []
    for indexes in map(facts.subscripts, statement.holding(Kind.INDEX)):
        if len(indexes) > 1:
            row, column = indexes[-2:]
            transposed += [replace(row, column.text), replace(column, row.text)]
    for edits in filter(None, (signs, transposed)):
        yield rewritten(statement, edits), 2.5


OPERATORS = (
    new_assignments,
    new_jumps,
    new_removals,
    mirrored_statements,
)
