"""What a move's code does besides moving tiles, which a rewrite of it must keep."""

from typing import NamedTuple

from tilemax.code import facts
from tilemax.code.searches import pushed_to
from tilemax.code.spans import Span, merging_of
from tilemax.code.tree import Kind, Node
from tilemax.code.variables import Variable, is_variable, is_written, variables_of


class Effect(NamedTuple):
    variable: Variable
    text: str  # the variable that keeps the largest tile, or the statement that reports a change
    is_on_a_merge: bool


class Effects(NamedTuple):
    maximums: list[Effect]
    signals: list[Effect]
    are_understood: bool  # whether those are all


def effects_of(span: Span, boards: set[str], moving: set[Node]) -> Effects:
    """`moving` are the statements of all moves; what only they read does not matter."""
    variables = variables_of(span.code)
    maximums: dict[str, list[Effect]] = {}
    signals: dict[str, list[Effect]] = {}
    are_understood = True
    for statement in (s for s in span.reach if s.kind is Kind.SIMPLE):
        written = {target.name: target.text for target in facts.targets(statement)}
        for name in {*written, *pushed_to(statement)} - boards:
            variable = variables.visible_at(statement).get(name)
            if not variable or not outlives(variable, span):
                continue
            is_on_a_merge = is_beside_a_merge(span, statement)
            if name in written and keeps_the_larger(statement, written[name]):
                effect = Effect(variable, written[name], is_on_a_merge)
                maximums.setdefault(name, []).append(effect)
            elif not is_read_elsewhere(span, variable, moving):
                continue
            elif is_a_signal(statement) and not variable.rank:
                effect = Effect(variable, statement.text, is_on_a_merge)
                signals.setdefault(name, []).append(effect)
            elif not variable.rank or name not in written:
                are_understood = False
    return Effects(widest(maximums), widest(signals), are_understood)


def widest(effects: dict[str, list[Effect]]) -> list[Effect]:
    """One for each variable: on a merge only if all are."""
    return [min(own, key=lambda effect: effect.is_on_a_merge) for own in effects.values()]


def outlives(variable: Variable, span: Span) -> bool:
    code = span.code
    is_an_index = any(variable.name in n.children[-1].names for n in code.all(Kind.INDEX))
    is_a_counter = any(variable.name in facts.bound_names(loop) for loop in code.all(Kind.LOOP))
    return variable.scope in span.first.ancestors() and not is_an_index and not is_a_counter


def is_read_elsewhere(span: Span, variable: Variable, moving: set[Node]) -> bool:
    variables = variables_of(span.code)
    return any(
        name.text == variable.name
        and is_variable(name)
        and not is_written(name)
        and name.statement not in moving
        and (variables.visible_at(name).get(name.text) or variable).scope is variable.scope
        for name in span.code.all(Kind.NAME)
    )


def keeps_the_larger(statement: Node, target: str) -> bool:
    """`best = max(best, tile)`, or `best = tile` under `if tile > best`."""
    made = facts.assignment(statement)
    if not made or made.is_cell:
        return False
    calls = [call for call in made.value.holding(Kind.CALL) if call.name.lower() == "max"]
    tests = [node for outer in (made.value, *statement.enclosing[:1]) for node in outer.head]
    ordering = [node for node in tests if facts.is_comparison(node) and node.operator[0] in "<>"]
    is_guarded = made.value.kind is not Kind.NUMBER and target not in map(text_of, made.value.head)
    if not (is_guarded or made.value.kind is Kind.CHOICE):
        ordering = []
    return any(target in map(text_of, node.children) for node in (*calls, *ordering))


def text_of(node: Node) -> str:
    return node.text


def is_a_signal(statement: Node) -> bool:
    """`moved = true`, or `count++`, under a test."""
    made = facts.assignment(statement)
    is_fixed = made is not None and made.value.kind in (Kind.TRUTH, Kind.NUMBER)
    is_conditional = any(outer.kind is Kind.BRANCH for outer in statement.enclosing[:1])
    return is_conditional and (is_fixed or (not made and bool(statement.holding(Kind.STEP))))


def is_beside_a_merge(span: Span, statement: Node) -> bool:
    blocks = {merge.statement.parent for merge in merging_of(span.code).merges}
    is_tested = any(outer.kind is Kind.BRANCH for outer in statement.enclosing[:1])
    nearest = [statement.parent, *(outer.parent for outer in statement.enclosing[:1])]
    return is_tested and not blocks.isdisjoint(nearest)
