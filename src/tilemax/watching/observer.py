"""Runs of the probed program: whole searches at one site, and close looks at a few moves."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tilemax.cases.contest import Case
from tilemax.watching.grids import Grid
from tilemax.watching.outline import Outline
from tilemax.watching.trace import Event, Request, Trace
from tilemax.watching.tree import Node

LONGEST_WINDOW = 20_000  # steps


class Observation(NamedTuple):
    trace: Trace
    printed: int | None


# An observation for each board, or None where the copy did not behave like the original.
Observe = Callable[[Sequence[tuple[Case, Request]]], list[Observation | None]]


@dataclass(eq=False)
class Search:
    """What the program did on one board."""

    case: Case
    printed: int | None
    nodes: list[Node]  # in the order of time, the input first
    complete: bool

    def largest(self, depth: int | None = None) -> int:
        return max(max(node.grid) for node in self.nodes if depth is None or node.depth <= depth)


class Step(NamedTuple):
    """One move of one search."""

    search: Search
    node: Node

    @property
    def parent(self) -> Node:
        assert self.node.parent
        return self.node.parent

    @property
    def elder_siblings(self) -> list[Node]:
        return self.parent.children[: self.parent.children.index(self.node)]

    @property
    def family(self) -> list[Node]:
        """The moves from its parent up to itself; of more than four, the first and the last."""
        elders = self.elder_siblings
        return [*elders[:1], *elders[1:][-2:], self.node]


def window_of(node: Node) -> range:
    return node.position.steps[-LONGEST_WINDOW:]


class CloseUp:
    """Every statement that ran in the windows of some moves."""

    def __init__(self, observe: Observe, offset: int, wanted: dict[Search, list[Node]]) -> None:
        requests = [
            (search.case, Request(size, offset, windows=list(map(window_of, nodes)), may_exit=True))
            for search, nodes in wanted.items()
            for size in [search.case.board.size]
        ]
        self.events = {
            search: seen.trace.events if seen else []
            for search, seen in zip(wanted, observe(requests), strict=True)
        }

    def window(self, search: Search, node: Node) -> list[Event]:
        """Nothing, unless the window was seen to its end."""
        events, steps = self.events.get(search, []), window_of(node)
        first, stop = (bisect_left(events, (step,)) for step in (steps.start, steps.stop))
        return events[first:stop] if stop - first == len(steps) else []


Variable = tuple[str, int, int]  # its name; for a local, its function and the depth of the call


def variables_at(outline: Outline, event: Event) -> dict[Variable, Grid]:
    function = outline.at(event.probe).function
    local = (function.number if function else -1, event.depth)
    return {
        (name, *((-1, -1) if name.startswith(".") else local)): grid
        for name, grid in event.grids.items()
    }
