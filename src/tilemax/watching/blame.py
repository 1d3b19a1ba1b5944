"""The statement that made one lane of a move wrong."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from tilemax.finding import Place
from tilemax.watching.grids import Grid, shape_of, size_of, slid, tiles_of, turned, turns
from tilemax.watching.observer import CloseUp, Step, variables_at
from tilemax.watching.outline import Kind, Outline, Statement
from tilemax.watching.places import place_of
from tilemax.watching.trace import Event

DOUBLING = re.compile(r"\*=? *-?2\b|\b2 *\*|<<=? *1\b|\] *\+= *\w|\+= *\w+[.\[(]|\] *\+ *\w+\[")


class WrongLane(NamedTuple):
    cells: tuple[int, ...]  # from the wall
    before: Grid
    after: Grid


class Episode(NamedTuple):
    """The statements that made one move."""

    events: list[Event]
    grid: Grid  # its result, lying as the program first held it
    maker: Statement | None = None  # the function in which that was


def episode_of(outline: Outline, close_up: CloseUp, step: Step) -> Episode:
    """A program may make all four moves, in any order, before it goes on with one of them."""
    for node in step.family:
        window = from_the_parent(close_up.window(step.search, node), step.parent.grid)
        births = births_in(window)
        if shape_of(step.node.grid) not in births:
            continue
        index, grid = births[shape_of(step.node.grid)]
        siblings = {shape_of(sibling.grid) for sibling in step.parent.children}
        earlier = [birth for shape, (birth, _) in births.items() if shape in siblings]
        ends = [end_of_call(outline, window, birth) - 1 for birth in earlier if birth < index]
        start = max((end for end in ends if end < index), default=0)
        maker = outline.at(window[index].probe).function
        return Episode(window[start : end_of_call(outline, window, index)], grid, maker)
    return Episode(window, step.node.position.grid)


def from_the_parent(window: list[Event], parent: Grid) -> list[Event]:
    """A window may open many calls deeper, or before the input is read."""
    depths = [event.depth for event in window]
    window = window[depths.index(min(depths)) :] if window else []
    holding = (shape_of(parent) in map(shape_of, event.grids.values()) for event in window)
    return window[next((index for index, holds in enumerate(holding) if holds), 0) :]


def births_in(window: list[Event]) -> dict[Grid, tuple[int, Grid]]:
    """For each shape that is new in the window, where it first appeared, and as which grid."""
    births: dict[Grid, tuple[int, Grid]] = {}
    for index, event in enumerate(window):
        for grid in event.grids.values():
            births.setdefault(shape_of(grid), (index, grid))
    return {shape: birth for shape, birth in births.items() if birth[0] > 0}


def end_of_call(outline: Outline, window: list[Event], index: int) -> int:
    """Of the call that the search made, within which the event at `index` lies."""
    depth = min(window[index].depth, window[0].depth + 1)
    for end in range(index + 1, len(window)):
        if window[end].depth - outline.is_entry(window[end].probe) < depth:
            return end
    return len(window)


def blame(
    outline: Outline, episode: Episode, right_episodes: list[Episode], after: Grid, lane: WrongLane
) -> Place | None:
    events = episode.events
    turn = next(turn for turn in turns(size_of(after)) if turned(episode.grid, turn) == after)
    lane = lane._replace(cells=turned(turn, lane.cells))
    ran = list(dict.fromkeys(outline.at(event.probe) for event in events[1:]))

    # Directions that are right share no fault, so it lies in what only this one ran.
    shared = {outline.at(event.probe) for right in right_episodes for event in right.events[1:]}
    counts = Counter(event.probe for event in events[:-1] or events)
    own = [statement for statement in ran if shared and is_apart(statement, shared, counts)]
    suspect = next(suspects(outline, events, lane, own or ran), None)
    if own and (suspect is None or not is_apart(suspect, shared, counts)):
        suspect = max(reversed(own), key=partial(likelihood, maker=episode.maker))
    if suspect is None:
        return None
    if not own:
        suspect = inside_call(outline, suspect, ran)

    around = [s for s in suspect.enclosing() if s.kind is not Kind.BRANCH and s not in shared]
    if suspect.function in (None, *outline.recursive):
        around = [loop for loop in suspect.loops[:2] if loop not in shared] or suspect.loops[:1]
    elif len(suspect.loops) > 1 and len(around) > 1 and is_long(around[-1]):
        around.pop()
    return place_of(suspect, around[-1] if around else None)


def inside_call(outline: Outline, call: Statement, ran: list[Statement]) -> Statement:
    """A helper may write through a pointer, unseen. Then its merge says more than its call."""
    helpers = outline.reached_from([call]).difference(outline.recursive)
    merges = (s for s in ran if s.function in helpers and DOUBLING.search(s.text))
    return next((statement for statement in merges if statement.kind is Kind.SIMPLE), call)


def is_long(function: Statement) -> bool:
    """So long that it is likely to hold all four directions."""
    return function.last_line - function.first_line > 40


def likelihood(statement: Statement, maker: Statement | None) -> tuple[bool, bool, int]:
    return statement.kind is not Kind.FUNCTION, statement.function is maker, len(statement.loops)


def is_apart(statement: Statement, shared: set[Statement], counts: Counter[int]) -> bool:
    """Whether right moves stay away from it because of their direction, and not their tiles."""
    if statement in shared:
        return False
    outer = next((s for s in statement.enclosing() if s.kind is not Kind.BRANCH), None)
    if outer is None:
        return True
    if outer not in shared:
        return is_apart(outer, shared, counts)
    passes = counts[statement.start_probe if statement.kind is Kind.RETURN else statement.end_probe]
    return passes >= counts[outer.start_probe] - (statement.kind is Kind.LOOP)


def suspects(
    outline: Outline, events: list[Event], lane: WrongLane, ran: list[Statement]
) -> Iterator[Statement]:
    """The likeliest first."""
    given, made, right = map(tiles_of, (lane.before, lane.after, slid(lane.before)))
    writer = last_writer(outline, events, lane)
    if made == given != right and lane.after[: len(made)] == made:  # it slid, but did not merge
        yield from merge_tests(outline, ran)
    elif made not in (given, right) and (first := first_with_tiles(outline, events, lane)):
        statement, in_grid = first
        if not (in_grid and writer and writer.function is statement.function):
            yield statement
    if writer:
        yield writer
    yield from sorted((s for s in ran if s.kind is Kind.LOOP), key=lambda s: len(s.loops) != 1)


def first_with_tiles(
    outline: Outline, events: list[Event], lane: WrongLane
) -> tuple[Statement, bool] | None:
    """Where the wrong tiles first stood together, and whether that was in a grid."""
    wanted = tiles_of(lane.after)
    events = after_copying(outline, events, lane)
    stale: set[Grid] = set()
    for event in events:
        statement = outline.at(event.probe)
        if event is events[0] or statement.kind is Kind.FUNCTION:
            stale |= {*event.lanes.values(), *event.grids.values()}
        for row in event.lanes.values():
            if row not in stale and wanted in (tiles_of(row), tiles_of(row)[::-1]):
                return statement, False
        for grid in event.grids.values():
            if grid not in stale and tiles_of(turned(grid, lane.cells)) == wanted:
                return statement, True
    return None


def after_copying(outline: Outline, events: list[Event], lane: WrongLane) -> list[Event]:
    """Half of a copy may look like a lane that has lost tiles."""
    held: dict[object, Grid] = {}
    start = 0
    for index, event in enumerate(events):
        for variable, grid in variables_at(outline, event).items():
            values = turned(grid, lane.cells)
            if values == lane.before != held.get(variable, values):
                start = index
            held[variable] = values
    return events[start:]


def last_writer(outline: Outline, events: list[Event], lane: WrongLane) -> Statement | None:
    """The statement that gave a wrong cell its value, or else the last to change the lane."""
    if lane.after == lane.before:
        return None
    right = slid(lane.before)
    wrong = [index for index, tile in enumerate(lane.after) if tile != right[index]]
    held: dict[object, Grid] = {}
    writers: dict[int, Statement] = {}
    for event in events:
        statement = outline.at(event.probe)
        for variable, grid in variables_at(outline, event).items():
            values = turned(grid, lane.cells)
            is_new = values == lane.after and event is not events[0]
            old = held.get(variable, lane.before if is_new else values)
            held[variable] = values
            if values != old and statement.kind in (Kind.SIMPLE, Kind.RETURN):
                writers |= {i: statement for i in wrong if old[i] != values[i] == lane.after[i]}
                if values == lane.after:
                    cells = [index for index in writers if lane.after[index]] or list(writers)
                    return writers[min(cells)] if cells else statement
    return None


def merge_tests(outline: Outline, ran: list[Statement]) -> Iterator[Statement]:
    """The tests that stand before a merge, in loops that ran."""
    for loop in (statement for statement in ran if statement.kind is Kind.LOOP):
        for statement in outline.inside(loop):
            is_merge = statement.kind is Kind.SIMPLE and DOUBLING.search(statement.text)
            if is_merge and statement.loops[0] is loop and statement.parent:
                yield statement.parent
