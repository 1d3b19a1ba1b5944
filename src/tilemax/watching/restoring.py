"""Tells a move that starts from the wrong board from a move that is itself wrong.

The first move from a position shows which variables hold that position while it is played.
If one of them never holds it during a later move, and that move fits what it held instead,
the board was not restored.
"""

from typing import NamedTuple

from tilemax.finding import Area, Evidence, Finding, Picture, new_finding
from tilemax.messages import drawing
from tilemax.messages import findings as words
from tilemax.watching import places
from tilemax.watching.grids import (
    Grid,
    distance,
    distance_from_a_move,
    has_only_tiles,
    is_move,
    lanes_of,
    rows_of,
    shape_of,
    turned,
)
from tilemax.watching.observer import CloseUp, Step, Variable, variables_at
from tilemax.watching.outline import Kind, Outline, Statement
from tilemax.watching.sites import Site
from tilemax.watching.trace import Event


class WrongStart(NamedTuple):
    step: Step
    grid: Grid  # as the program held it
    at_entry: bool  # a function was entered with it, so it is sure to be what the move began with
    shared_backup: bool = False
    statement: Statement | None = None


def histories(outline: Outline, window: list[Event]) -> dict[Variable, dict[Grid, list[Event]]]:
    """Each variable's values in order, with the events that showed them."""
    values: dict[Variable, dict[Grid, list[Event]]] = {}
    for event in window:
        for variable, grid in variables_at(outline, event).items():
            values.setdefault(variable, {}).setdefault(grid, []).append(event)
    return values


def is_at_rest(outline: Outline, event: Event) -> bool:
    """Whether the event lies outside the loops over cells."""
    statement = outline.at(event.probe)
    in_loops = len(statement.loops) + (statement.kind is Kind.LOOP and event.probe % 2 == 0)
    return in_loops <= 1


def wrong_start(outline: Outline, site: Site, close_up: CloseUp, step: Step) -> WrongStart | None:
    start = None if step.node.position.follows_parent else unrestored(outline, site, close_up, step)
    return start or incomplete_copy(outline, close_up.window(step.search, step.node), step)


def unrestored(outline: Outline, site: Site, close_up: CloseUp, step: Step) -> WrongStart | None:
    eldest = step.parent.children[0]
    parent, after = step.parent.position.grid, step.node.position.grid
    window = close_up.window(step.search, step.node)
    if not window:
        return None
    first = histories(outline, close_up.window(step.search, eldest))
    later = histories(outline, window)
    lost = [
        variable
        for variable, values in later.items()
        if shape_of(parent) in map(shape_of, first.get(variable, ()))
        and shape_of(parent) not in map(shape_of, values)
    ]
    if any(shape_of(after) in map(shape_of, values) for values in first.values()):
        return None  # it was made earlier, along with its siblings
    earlier = {
        shape_of(node.grid)
        for node in step.search.nodes
        if node.position.steps.stop < step.node.position.steps.stop
    }
    options = []
    for variable in lost:
        for grid, events in later[variable].items():
            at_rest = [event for event in events if is_at_rest(outline, event)]
            if at_rest and shape_of(grid) != shape_of(after):
                misfit = distance_from_a_move(grid, after)
                entered = any(is_move_entry(outline, event) for event in at_rest)
                if misfit == 0 or (entered and misfit < distance_from_a_move(parent, after)):
                    options.append((misfit, not entered, at_rest[0].step, grid))
    if not options:
        return None
    _, not_entered, _, grid = min(options)

    # A backup holds the position before the first move, and is never moved itself.
    for variable in lost:
        moved = shape_of(eldest.grid) in map(shape_of, first[variable])
        was_written = shape_of(next(iter(first[variable]))) != shape_of(parent)
        if variable[0].startswith(".") and was_written and not moved and grid in later[variable]:
            saved = next(
                first[variable][g] for g in first[variable] if shape_of(g) == shape_of(parent)
            )
            return WrongStart(step, grid, not not_entered, True, outline.at(saved[0].probe))
    if shape_of(grid) not in earlier:
        made = next(event for event in window if grid in event.grids.values())
        if made is not window[0] and not outline.is_entry(made.probe):
            return WrongStart(step, grid, not not_entered, statement=outline.at(made.probe))
    copy = copying_statement(outline, site, first, parent)
    return WrongStart(step, grid, not not_entered, statement=copy)


def is_move_entry(outline: Outline, event: Event) -> bool:
    return outline.is_entry(event.probe) and outline.at(event.probe) not in outline.recursive


def copying_statement(
    outline: Outline, site: Site, first: dict[Variable, dict[Grid, list[Event]]], parent: Grid
) -> Statement | None:
    """The last statement of the search that put the position into a variable of its own."""
    copies = [values[parent][0] for values in first.values() if parent in values]
    statements = [outline.at(event.probe) for event in sorted(copies, key=lambda e: e.step)[1:]]
    function = site.statement.function
    own = [s for s in statements if s.function is function and s.kind is Kind.SIMPLE]
    return own[-1] if own else None


def incomplete_copy(outline: Outline, window: list[Event], step: Step) -> WrongStart | None:
    """A copy that lacks a border of the position, and was then moved rightly."""
    parent, after = step.parent.position.grid, step.node.position.grid
    for values in histories(outline, window).values():
        for grid, events in values.items() if parent not in values else ():
            is_copy = differs_at_one_border(grid, parent) and not is_move(parent, grid)
            # In the midst of a move, a board may differ in one lane too.
            if is_copy and grid != after and is_move(grid, after):
                made = outline.at(events[0].probe)
                if any(is_at_rest(outline, event) for event in events):
                    statement = made if made.kind is Kind.SIMPLE else None
                    return WrongStart(step, grid, at_entry=False, statement=statement)
    return None


def differs_at_one_border(one: Grid, other: Grid) -> bool:
    def inner(grid: Grid, side: str) -> list[Grid]:
        return [lane[1:] for lane in lanes_of(grid, side)]

    return distance(one, other) > 0 and any(inner(one, s) == inner(other, s) for s in "LRUD")


def restoring_finding(outline: Outline, site: Site, starts: list[WrongStart]) -> Finding:
    def plainness(start: WrongStart) -> tuple[int, ...]:
        is_odd = not has_only_tiles(start.grid)
        return not start.shared_backup, is_odd, len(start.grid), len(start.step.elder_siblings)

    start = min(starts, key=plainness)
    step = start.step
    right, wrong = step.parent.grid, turned(start.grid, step.parent.turn)
    tried = step.elder_siblings[-1] if step.elder_siblings else None
    summary = words.WRONG_START.about()
    if (
        tried
        and tried.legal
        and len(tried.directions) == 1
        and site.statement.kind is not Kind.LOOP
    ):
        summary = words.WRONG_START_AFTER.about(direction=drawing.DIRECTION[tried.directions])
    marked = frozenset(cell for cell in range(len(right)) if right[cell] != wrong[cell])
    pictures = (
        Picture(words.STARTED_FROM, rows_of(wrong), marked),
        Picture(words.SHOULD_START_FROM, rows_of(right)),
    )
    place = places.place_of(start.statement or places.next_move(outline, site))
    name = "global-backup" if start.shared_backup else "board-not-restored"
    return new_finding(Area.SEARCH, name, Evidence(summary, place, pictures))
