"""Changes within one statement: another variable, function or value."""

from collections.abc import Iterator

from tilemax.code import facts
from tilemax.code.edits import replace, wrap
from tilemax.code.tree import Kind, Node
from tilemax.code.variables import Variable, is_slice, is_variable
from tilemax.code.writing import rewritten
from tilemax.mending.change import Change, ProgramFacts, proposed
from tilemax.messages import mending as words


def other_functions(program: ProgramFacts) -> Iterator[Change]:
    for node in program.nodes(Kind.NAME, Kind.FIELD):
        for group in program.dialect.confusable:
            if node.text in group and node.text not in program.variables.visible_at(node):
                for other in (name for name in group if name != node.text):
                    yield from proposed(words.FUNCTION, 2, node, replace(node, other))
        for own in program.code.functions.get(node.text, [])[:1]:
            for name, (function, *_) in program.code.functions.items():
                if name not in (node.text, "main") and facts.are_alike(own, function):
                    yield from proposed(words.FUNCTION, 2.5, node, replace(node, name))


def other_variables(program: ProgramFacts) -> Iterator[Change]:
    """In one place, or all through a statement."""
    for node in filter(is_variable, program.nodes(Kind.NAME)):
        statement = node.statement
        uses = [n for n in statement.holding(Kind.NAME) if n.text == node.text and is_variable(n)]
        is_first_of_several = len(uses) > 1 and node is uses[0] and statement.kind is not Kind.LOOP
        beside = [other.text for other in node.parent.children] if node.parent else []
        for name, cost in rivals_of(program, node):
            if names_a_usual_cell(program, node, name):
                cost -= 2
            if name not in beside or node.role == "argument":  # nothing is compared with itself
                yield from proposed(words.VARIABLE, cost, node, replace(node, name))
            if is_first_of_several and name not in statement.names:
                edits = [replace(use, name) for use in uses]
                yield from proposed(words.VARIABLE, cost + 1, node, edits, pattern="all")


def names_a_usual_cell(program: ProgramFacts, index: Node, name: str) -> bool:
    """Whether `name` in its place turns a cell that its loops have once into another of theirs."""
    cell = next((n for n in reversed([*index.ancestors()]) if n.kind is Kind.INDEX), None)
    if not cell or index.role != "index" or not index.loops:
        return False
    nearby = (s.holding(Kind.INDEX) for s in program.code.inside(index.loops[-1]))
    texts = [other.text for cells in nearby for other in cells]
    return texts.count(cell.text) == 1 and rewritten(cell, [replace(index, name)]) in texts


def rivals_of(program: ProgramFacts, node: Node) -> Iterator[tuple[str, float]]:
    """The variables that it may have been written for, each with a cost."""
    visible = program.variables.visible_at(node)
    if not (own := visible.get(node.text)):
        return
    region = (node.loops or [node.function or node.statement])[-1]
    nearby = {name for s in (region, *program.code.inside(region)) for name in s.names}
    for name, other in visible.items():
        if other is own or name == "_" or not are_of_one_kind(program, own, other):
            continue
        is_far = not own.rank and name not in nearby
        if is_far and name != program.size and (other.is_global or program.writer.is_indented):
            continue
        cost = 3.5 if is_far else 2.5
        if (name in program.indexes) != (own.name in program.indexes):
            cost += 2
        if program.size in (name, own.name):
            cost += 1
        yield name, cost


def are_of_one_kind(program: ProgramFacts, one: Variable, other: Variable) -> bool:
    are_both_flags_or_not = (one.name in program.flags) == (other.name in program.flags)
    return one.rank == other.rank and one.type == other.type and are_both_flags_or_not


def swapped_indexes(program: ProgramFacts) -> Iterator[Change]:
    for cell in program.nodes(Kind.INDEX):
        row = cell.children[0]
        if row.kind is Kind.INDEX and not is_slice(cell) and not is_slice(row):
            first, second = row.children[-1], cell.children[-1]
            edits = [replace(first, second.text), replace(second, first.text)]
            yield from proposed(words.SWAPPED_INDEXES, 2, cell, edits)


def other_values(program: ProgramFacts) -> Iterator[Change]:
    """A tile that is assigned is doubled, or gives way to an empty cell."""
    for node in program.nodes(Kind.ASSIGN):
        left, right = node.children[0], node.children[-1]
        if left.role != "left" or program.variables.rank_of(right) or node.names & program.flags:
            continue
        if right.kind in (Kind.INDEX, Kind.NAME):
            yield from proposed(words.DOUBLING, 4, right, wrap(right, "", " * 2"))
        if left.kind is Kind.NAME and facts.doubles(node.statement):
            yield from proposed(words.VALUE, 3, right, replace(right, "0"))
        elif right.kind is Kind.NAME:
            yield from proposed(words.VALUE, 4, right, replace(right, "0"))


OPERATORS = (
    other_functions,
    other_variables,
    swapped_indexes,
    other_values,
)
