"""Each time that a span ran, with what the variables held before and after it."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from tilemax.cases.contest import Case
from tilemax.code.outline import Code
from tilemax.code.spans import Merging, Span, is_an_item, items_beside
from tilemax.code.tree import STATEMENTS, Kind, Node
from tilemax.watching.grids import Grid, grid_of, shape_of
from tilemax.watching.trace import Event, Value

PRELUDE = 6  # events before a span, in which its direction may be unpacked


class Pass(NamedTuple):
    timeline: "Timeline"
    first: int  # the index of the last event before it in the same call
    last: int

    @property
    def before(self) -> Event:
        return self.timeline.events[self.first]

    @property
    def after(self) -> Event:
        return self.timeline.events[self.last]

    @property
    def steps(self) -> range:
        return range(self.before.step, self.after.step + 1)

    def values(self, span: Span) -> dict[str, Value]:
        """By their text: what it read first, or else what its function read just before it."""
        events, found = self.timeline.events, dict[str, Value]()
        prelude = events[max(self.first - PRELUDE, 0) : self.first + 1]
        reads = [read for event in events[self.first + 1 : self.last + 1] for read in event.reads]
        for event in reversed(prelude):
            if event.depth != self.before.depth or span.code.is_entry(event.probe):
                break
            reads += reversed(event.reads)
        for number, value in dict.fromkeys(reads):  # most reads repeat
            node = span.code.nodes[number]
            if node.function is span.function:
                found.setdefault(node.text, value)
        return found


class Timeline:
    """The events of one run."""

    def __init__(self, code: Code, case: Case, events: list[Event]) -> None:
        self.code, self.case, self.events = code, case, events
        self.start = grid_of(case.board)
        self.by_function: dict[Node | None, list[int]] = {}
        for index, event in enumerate(events):
            self.by_function.setdefault(code.at(event.probe).function, []).append(index)

    def passes(self, span: Span) -> list[Pass]:
        own = {probe for s in span.statements for probe in (s.start_probe, s.end_probe)}
        outside: dict[int, int] = {}  # for each depth of calls, its last event outside the span
        found: dict[int, Pass] = {}
        for index in self.by_function.get(span.function, ()):
            event = self.events[index]
            if event.probe not in own:
                outside[event.depth] = index
            elif (first := outside.get(event.depth)) is not None:
                found[first] = Pass(self, first, index)
        return [one for one in found.values() if self.has_ended(one, span)]

    def has_ended(self, one: Pass, span: Span) -> bool:
        """The trace may stop in the midst of its last pass."""
        last = self.code.at(one.after.probe)
        if one.after.probe == span.last.end_probe or last.kind is Kind.RETURN:
            return True
        following = self.events[one.last + 1 : one.last + 51]
        return any(event.depth <= one.after.depth for event in following)

    @cached_property
    def first_seen(self) -> dict[Grid, int]:
        """The index of the event at which each shape of a board appeared."""
        seen = {shape_of(self.start): -1}
        grids: set[Grid] = set()
        for index, event in enumerate(self.events):
            for grid in set(event.grids.values()) - grids:
                grids.add(grid)
                if self.may_be_a_board(grid):
                    seen.setdefault(shape_of(grid), index)
        return seen

    def names_of_the_start(self) -> set[str]:
        shape = shape_of(self.start)
        grids = {pair for event in self.events for pair in event.grids.items()}
        return {name for name, grid in grids if shape_of(grid) == shape}

    def may_be_a_board(self, grid: Grid) -> bool:
        """Flags are too small for tiles, and what was never set is seldom small enough."""
        return 2 <= max(map(abs, grid)) <= 8 * sum(self.start)


def probes_around_moves(merging: Merging, closed: set[Node]) -> frozenset[int]:
    """Those at which a whole move may begin or end. The loops in `closed` are seen only whole."""
    code = merging.code
    around = {loop for core in merging.cores for loop in core.loops} - closed
    around.update(loop for loop in code.all(Kind.LOOP) if merging.goes_on_searching(loop))
    functions = {None, *code.functions.get("main", ()), *([] if merging.cores else code.recursive)}
    functions |= {f for f in code.all(Kind.FUNCTION) if merging.moves_a_board(f)}
    probes = set()
    for statement in code.statements:
        if statement.function not in functions:
            continue
        is_in_a_callback = any(loop.role == "argument" for loop in statement.loops)
        is_an_exit = statement.kind is Kind.RETURN and not is_in_a_callback
        if statement.kind is Kind.FUNCTION or is_an_exit or statement in around:
            probes.add(statement.start_probe)
        if around.issuperset(statement.loops):
            probes.add(statement.end_probe)
    return frozenset(probes)


def probes_of(span: Span, available: frozenset[int]) -> frozenset[int]:
    """The fewest that show its passes."""
    own = {probe for s in span.statements for probe in (s.start_probe, s.end_probe)}
    return available.intersection({*own, *probes_before(span.first)})


def probes_before(item: Node) -> Iterator[int]:
    """Those that may be the last to be passed before it."""
    others = items_beside(item) if is_an_item(item) else [item]
    for earlier in reversed(others[: others.index(item)]):
        yield from (node.end_probe for node in earlier.walk() if node.kind in STATEMENTS)
        if earlier.kind in (Kind.SIMPLE, Kind.LOOP):
            return
    if outer := item.parent:
        is_a_start = outer.kind in (Kind.FUNCTION, Kind.LOOP)
        yield from [outer.start_probe] if is_a_start else probes_before(outer)


def loops_over_lanes(merging: Merging, timelines: list[Timeline]) -> set[Node]:
    """Those around a merge that take more turns on a larger board."""
    found = set()
    for loop in {loop for core in merging.cores for loop in core.loops}.intersection(merging.cores):
        turns: dict[int, int] = {}
        for line in timelines:
            size = line.case.board.size
            turns[size] = turns.get(size) or first_turns(line, loop)
        counted = {size: count for size, count in turns.items() if count}
        is_by_size = all(size - 2 <= count <= size * size for size, count in counted.items())
        if counted and is_by_size and len(set(counted.values())) == len(turns):
            found.add(loop)
    return found


def first_turns(timeline: Timeline, loop: Node) -> int:
    """0 if it was not seen to end."""
    probes = [event.probe for event in timeline.events]
    if loop.end_probe not in probes:
        return 0
    return probes[: probes.index(loop.end_probe)].count(loop.start_probe)
