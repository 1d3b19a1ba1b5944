"""The positions that a site shows. Which is the parent of which follows from the search's form."""

from dataclasses import dataclass

from tilemax.watching.grids import Grid, is_move, moves_of, shape_of
from tilemax.watching.sites import Form, Site
from tilemax.watching.trace import Event


@dataclass(eq=False)
class Position:
    grid: Grid
    parent: "Position | None"
    steps: range  # from the position before it in time, up to where it was seen
    follows_parent: bool = True  # no other position came between them
    depth: int = 0

    def __post_init__(self) -> None:
        self.depth = self.parent.depth + 1 if self.parent else 0


class Positions:
    """In the order of time, the input first."""

    def __init__(self, start: Grid) -> None:
        self.root = Position(start, None, range(0))
        self.all = [self.root]
        self.last, self.last_step = self.root, 0

    def add(self, grid: Grid, parent: Position, step: int) -> Position:
        steps = range(max(self.last_step, 1), step + 1)
        self.all.append(Position(grid, parent, steps, follows_parent=self.last is parent))
        self.return_to(self.all[-1], step)
        return self.last

    def return_to(self, position: Position, step: int) -> None:
        self.last, self.last_step = position, step


def positions_at(site: Site, events: list[Event], start: Grid) -> list[Position]:
    positions = Positions(start)
    READERS[site.form](site, events, positions)
    return positions.all


def begins_with_no_move(positions: list[Position]) -> bool:
    """The first calls may be handed the input with a direction, and move it only later."""
    first = [position.grid for position in positions if position.depth == 1]
    start = positions[0].grid
    return bool(first) and set(first) == {start} and start not in moves_of(start).values()


def only_moves(positions: list[Position], starts_idle: bool) -> list[Position]:
    """Without the steps at which the program was given a code for which it makes no move."""
    kept = {positions[0]: positions[0]}
    for position in positions[1:]:
        assert position.parent
        if not (parent := kept.get(position.parent)):
            continue
        is_the_same = position.grid == position.parent.grid
        is_first = starts_idle and position.depth == 1
        if is_the_same and (is_first or not is_move(parent.grid, parent.grid)):
            kept[position] = parent
        elif any(position.grid):  # a second array that no move has filled is no position
            kept[position] = Position(
                position.grid, parent, position.steps, position.follows_parent
            )
    return list(dict.fromkeys(kept.values()))


def read_recursion(site: Site, events: list[Event], positions: Positions) -> None:
    calls: list[tuple[int, Position]] = []
    for event in events:
        while calls and calls[-1][0] >= event.depth:
            calls.pop()
        grid = event.grids.get(site.variable.replace("[]", f"[{len(calls) + site.first_index}]"))
        if grid is None:
            continue
        if calls or not site.shows_start:
            position = positions.add(grid, calls[-1][1] if calls else positions.root, event.step)
        else:
            position = positions.root
            if len(positions.all) == 1:
                positions.return_to(position, event.step)
                if shape_of(grid) == shape_of(position.grid):
                    position.grid = grid
        calls.append((event.depth, position))


def read_sequences(site: Site, events: list[Event], positions: Positions) -> None:
    current: Position | None = None
    for event in events:
        grid = event.grids.get(site.variable)
        if event.probe not in (site.statement.start_probe, site.statement.end_probe):
            current = None  # its function is entered anew, so it may have returned from the loop
        elif current is None:
            current = positions.root
        elif grid is not None:
            current = positions.add(grid, current, event.step)
        if event.probe == site.statement.end_probe:
            current = None


def read_queue(site: Site, events: list[Event], positions: Positions) -> None:
    """A board may be queued many times, so it counts at the least depth at which it was made."""
    made: dict[Grid, dict[Grid, range]] = {}  # the boards made from each, and when
    appeared: dict[Grid, tuple[Grid, range]] = {}
    known, current, since = {positions.root.grid}, positions.root.grid, 1
    for event in events:
        taken = event.grids.get(site.variable) if event.probe == site.statement.end_probe else None
        if taken is not None:
            if taken not in known and taken in appeared:
                parent, steps = appeared[taken]
                # It may have appeared as a half-made move before it was made rightly.
                parent = next((grid for grid in reversed(made) if is_move(grid, taken)), parent)
                made.setdefault(parent, {})[taken] = steps
                known.add(taken)
            current, since = taken, event.step
        for grid in event.grids.values():
            steps = range(since, event.step + 1)
            appeared.setdefault(grid, (current, steps))
            # The last moves may never be taken from the queue, so a right move counts at sight.
            if grid not in made.get(current, ()) and grid in moves_of(current).values():
                made.setdefault(current, {})[grid] = steps
                known.add(grid)
    for position in positions.all:
        for grid, steps in made.pop(position.grid, {}).items():
            positions.all.append(Position(grid, position, steps))


READERS = {
    Form.RECURSION: read_recursion,
    Form.SEQUENCE: read_sequences,
    Form.QUEUE: read_queue,
}
