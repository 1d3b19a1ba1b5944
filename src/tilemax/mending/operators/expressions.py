"""Changes within one statement: another number or operator, or the other way round."""

from collections.abc import Iterator

from tilemax.code import facts
from tilemax.code.edits import replace, wrap
from tilemax.code.operators import MISTAKEN_FOR, is_a_length, is_an_array_size, is_on_a_stream
from tilemax.code.tree import Kind, Node
from tilemax.code.variables import is_variable, is_written
from tilemax.code.writing import operand, operator_edit
from tilemax.mending.change import Change, ProgramFacts, proposed
from tilemax.messages import mending as words


def plain_numbers(program: ProgramFacts) -> Iterator[tuple[Node, int]]:
    """With their values. The 1 in `n - 1` is left to `offsets`."""
    defaults = (n for f in program.code.all(Kind.FUNCTION) for n in f.holding(Kind.NUMBER))
    for node in (*program.nodes(Kind.NUMBER, Kind.UNARY), *defaults):
        value, parent = facts.number_of(node), node.parent
        if value is None or not parent or facts.number_of(parent) is not None:
            continue
        is_offset = parent.kind is Kind.BINARY and parent.operator in "+-" and node.role == "right"
        if not is_offset and not is_an_array_size(node):
            yield node, value


def is_a_factor(node: Node) -> bool:
    user = node.parent
    return bool(user and user.kind in (Kind.BINARY, Kind.ASSIGN) and user.operator[:1] == "*")


def numbers(program: ProgramFacts) -> Iterator[Change]:
    for node, old in plain_numbers(program):
        costs = {0: 3.0, 1: 3.5, 2: 3.5, -old: 3.5, old - 1: 1.5, old + 1: 1.5}
        if is_a_factor(node):
            costs = {2: 1.5}
        elif old == program.moves:  # then it is likely to be right
            costs = {new: cost + 1 for new, cost in costs.items()}
        elif old > 2:
            costs[program.moves] = 1.0 if abs(old - program.moves) == 1 else 2.0
        for new, cost in costs.items():
            if new != old:
                yield from proposed(words.NUMBER, cost, node, replace(node, str(new)))


def sizes_for_numbers(program: ProgramFacts) -> Iterator[Change]:
    """For code that was written with the example's size in mind."""
    space = program.writer.space
    for node, old in plain_numbers(program):
        if program.size in program.variables.visible_at(node) and not is_a_factor(node):
            for text in (f"{program.size}", f"{program.size}{space}-{space}1"):
                yield from proposed(words.NUMBER, 2.5 if old > 2 else 4, node, replace(node, text))


def offsets(program: ProgramFacts) -> Iterator[Change]:
    """One more or one less: at an index, a bound, a first value or an argument."""
    for node in program.nodes(Kind.NAME, Kind.BINARY, Kind.CALL, Kind.MEMBER):
        if not is_a_count(program, node) or not may_take_an_offset(node):
            continue
        if has_an_offset(node) or node.statement.kind is Kind.LOOP:
            cost = 1.5
        else:
            cost = 2.5 if node.names & program.indexes else 3.5
        if facts.doubles(node.statement) and node.role in ("right", "value"):
            cost += 3
        if node.role == "left" and node.parent and facts.is_comparison(node.parent):
            cost += 1
        for by in (1, -1):
            new = program.writer.shifted(node, by)
            own_cost = cost + 0.5 if len(new) > len(node.text) else cost
            yield from proposed(words.OFF_BY_ONE, own_cost, node, replace(node, new))


def is_a_count(program: ProgramFacts, node: Node) -> bool:
    if program.variables.rank_of(node) or not node.names or node.names & program.flags:
        return False
    if node.kind is Kind.BINARY:
        return node.operator in ("+", "-", "*")
    if node.kind is not Kind.NAME:
        return is_a_length(node)
    variable = program.variables.visible_at(node).get(node.text)
    return bool(variable and variable.is_number and is_variable(node) and not is_written(node))


def has_an_offset(node: Node) -> bool:
    return node.kind is Kind.BINARY and facts.number_of(node.children[-1]) is not None


def may_take_an_offset(node: Node) -> bool:
    user = node.parent
    if not user:
        return False
    is_value = user.kind in (Kind.ASSIGN, Kind.CHOICE, Kind.LIST, Kind.GROUP)
    is_in_a_sum = user.kind is Kind.BINARY and user.operator in ("+", "-") and has_an_offset(node)
    return (
        node.role in ("index", "argument") or facts.is_comparison(user) or is_value or is_in_a_sum
    )


def other_operators(program: ProgramFacts) -> Iterator[Change]:
    rank_of = program.variables.rank_of
    for node in program.nodes(Kind.BINARY, Kind.ASSIGN, Kind.STEP):
        is_first_value = node.kind is Kind.ASSIGN and node.children[0].role != "left"
        if is_first_value or is_on_a_stream(node) or rank_of(node):
            continue
        is_assignment = node.operator == "="
        if is_assignment and (node.names & program.flags or rank_of(node.children[0])):
            continue
        for place, new in enumerate(MISTAKEN_FOR.get(node.operator, ())):
            cost = 3.5 if is_assignment else 1.5 + 0.75 * min(place, 2)
            yield from proposed(words.OPERATOR, cost, node, operator_edit(node, new))


def other_truths(program: ProgramFacts) -> Iterator[Change]:
    true, false = program.dialect.truths
    for node in program.nodes(Kind.TRUTH):
        if node.role != "condition":
            other = false if node.text == true else true
            yield from proposed(words.VALUE, 1.5, node, replace(node, other))


def other_jumps(program: ProgramFacts) -> Iterator[Change]:
    for node in program.nodes(Kind.JUMP, Kind.RETURN):
        if not node.loops or (node.kind is Kind.RETURN and node.children):
            continue
        for other in ("continue", "break"):
            if other not in node.text:
                new = replace(node, program.writer.statement(other))
                yield from proposed(words.JUMP, 2 if node.kind is Kind.JUMP else 2.5, node, new)


def turned_loops(program: ProgramFacts) -> Iterator[Change]:
    for statement in program.statements:
        for node in statement.head:
            if node.kind is Kind.LOOP or (node.parent and node.parent.kind is Kind.COMPREHENSION):
                yield from proposed(words.TURNED_LOOP, 2.5, node, program.writer.turned_round(node))


def reversals(program: ProgramFacts) -> Iterator[Change]:
    """A lane the other way round, or a lane function's argument and its result."""
    if not (backwards := program.dialect.backwards):
        return
    for node in program.nodes(Kind.NAME, Kind.INDEX, Kind.CALL, Kind.COMPREHENSION):
        if not is_read_as_a_whole(node):
            continue
        is_own_call = node.kind is Kind.CALL and node.name in program.code.functions
        is_a_list = program.variables.rank_of(node) and not node.text.startswith("(")
        if node.text.endswith(backwards):
            forwards = node.text.removesuffix(backwards)
            yield from proposed(words.REVERSAL, 3, node, replace(node, forwards))
        elif is_own_call or is_a_list:
            turned = wrap(node, "", backwards)
            if node.kind is Kind.COMPREHENSION and not node.text.startswith("["):
                turned = replace(node, operand(node) + backwards)
            yield from proposed(words.REVERSAL, 3, node, turned)
            if is_own_call and (lane := node.part("argument")):
                given = wrap(lane, "", backwards)
                yield from proposed(words.REVERSAL, 2.5, node, turned, given, pattern="both")


def is_read_as_a_whole(node: Node) -> bool:
    user = node.parent
    if not user or user.kind is Kind.SIMPLE or is_a_length(user) or node.part("parameters"):
        return False
    if node.kind is Kind.NAME and not is_variable(node):
        return False
    return node.role in ("argument", "right", "left", "body", "") and not is_written(node)


OPERATORS = (
    numbers,
    sizes_for_numbers,
    offsets,
    other_operators,
    other_truths,
    other_jumps,
    turned_loops,
    reversals,
)
