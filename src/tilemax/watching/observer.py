"""Runs of the probed program: whole searches at one site, and close looks at a few moves."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tilemax.cases.contest import Case
from tilemax.code.outline import Code
from tilemax.watching.grids import Grid
from tilemax.watching.trace import Event, Request, Trace
from tilemax.watching.tree import SearchNode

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
    nodes: list[SearchNode]  # in the order of time, the input first
    complete: bool

    @cached_property
    def tiles(self) -> set[tuple[int, int]]:
        """The largest tile of each position, with its depth."""
        return {(max(node.grid), node.position.depth) for node in self.nodes}

    def largest(self, depth: int | None = None) -> int:
        return max(tile for tile, made_at in self.tiles if depth is None or made_at <= depth)


class Edge(NamedTuple):
    """One move of one search."""

    search: Search
    node: SearchNode

    @property
    def parent(self) -> SearchNode:
        assert self.node.parent
        return self.node.parent

    @property
    def earlier_siblings(self) -> list[SearchNode]:
        return self.parent.children[: self.parent.children.index(self.node)]


def window_of(node: SearchNode) -> range:
    return node.position.steps[-LONGEST_WINDOW:]


class DetailedTrace:
    """Every statement that ran in the windows of some moves."""

    def __init__(self, observe: Observe, offset: int, wanted: dict[Search, list[SearchNode]]):
        requests: list[tuple[Case, Request]] = []
        for search, nodes in wanted.items():
            size, windows = search.case.board.size, list(map(window_of, nodes))
            requests.append((search.case, Request(size, offset, windows=windows, may_exit=True)))
        self.events = {
            search: seen.trace.events if seen else []
            for search, seen in zip(wanted, observe(requests), strict=True)
        }

    def window(self, search: Search, node: SearchNode) -> list[Event]:
        """Nothing, unless the window was seen to its end."""
        events, steps = self.events.get(search, []), window_of(node)
        first, stop = (bisect_left(events, (step,)) for step in (steps.start, steps.stop))
        return events[first:stop] if stop - first == len(steps) else []


Variable = tuple[str, int, int]  # its name; for a local, its function and the depth of the call


def variables_at(code: Code, event: Event) -> dict[Variable, Grid]:
    function = code.at(event.probe).function
    local = (function.number if function else -1, event.depth)
    return {
        (name, *((-1, -1) if name.startswith(".") else local)): grid
        for name, grid in event.grids.items()
    }
