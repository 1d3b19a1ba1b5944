"""A detailed trace as the statements that ran, each with the values that it read."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from tilemax.code import facts
from tilemax.code.outline import Code
from tilemax.code.tree import Kind, Node
from tilemax.watching.trace import Event, Value

Location = tuple[str, tuple[Value, ...]]  # a variable's name, and the indexes of a cell in it


@dataclass(eq=False)
class Action:
    """A simple statement, a test, a jump, a call's entry, or the start of a loop's turn."""

    statement: Node
    values: dict[Node, Value]
    event: Event  # after it; tests and jumps have none of their own, and take the one before
    outcome: bool | None = None  # of a test
    writers: "dict[Node, Action]" = field(default_factory=dict)  # of the values, where seen

    def location_of(self, node: Node) -> Location:
        indexes = facts.subscripts(node)
        return node.name, tuple(self.values.get(index, facts.number_of(index)) for index in indexes)

    def take_in(self, test: "Action") -> None:
        """Counts what a test read as its own."""
        self.values |= test.values
        vars(self).pop("numbers", None)

    @cached_property
    def numbers(self) -> dict[Node, int]:
        """The variables, cells and results that it read, apart from indexes."""
        return {
            node: value
            for node, value in self.values.items()
            if isinstance(value, int)
            and node.kind in (Kind.NAME, Kind.INDEX, Kind.MEMBER, Kind.CALL)
            and not is_in_an_index(node)
        }


def is_in_an_index(node: Node) -> bool:
    return any(outer.role == "index" for outer in (node, *node.ancestors()))


def actions_in(code: Code, events: Iterable[Event]) -> list[Action]:
    actions: list[Action] = []
    pending: dict[Node, dict[Node, Value]] = {}
    for event in events:
        for number, value in event.reads:
            if not actions:  # these were read before the window began
                break
            node, last = code.nodes[number], actions[-1]
            statement = node.statement
            if statement is last.statement and statement.kind is Kind.RETURN:
                last.values.setdefault(node, value)  # its probe came before its value
                continue
            pending.setdefault(statement, {}).setdefault(node, value)
            if facts.is_test(node) or node.kind is Kind.JUMP:
                outcome = None if node.kind is Kind.JUMP or value is None else bool(value)
                actions.append(Action(statement, pending.pop(statement), last.event, outcome))
        statement = code.at(event.probe)
        actions.append(Action(statement, pending.pop(statement, {}), event))
    link_writers(actions)
    return actions


def link_writers(actions: list[Action]) -> None:
    """By name, so a write through an alias or in a library's function goes unseen."""
    written: dict[str, dict[tuple[Value, ...], Action]] = {}
    for action in actions:
        for node in action.values:
            name, indexes = action.location_of(node)
            cells = written.get(name, {}) if node.kind is not Kind.CALL else {}
            if writer := cells.get(indexes):
                action.writers[node] = writer
        statement = action.statement
        if statement.kind is Kind.SIMPLE:
            for name, indexes in map(action.location_of, facts.targets(statement)):
                if not indexes or None in indexes:
                    written.pop(name, None)
                written.setdefault(name, {})[indexes] = action
        elif statement.kind in (Kind.FUNCTION, Kind.LOOP) and action.outcome is None:
            for name in facts.bound_names(statement):
                written.pop(name, None)
