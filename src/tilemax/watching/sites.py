"""Finds where a program shows its positions. A site is one variable at one place in the code.

Most sites show half-made moves. The one that is chosen has the most boards that are a legal move
of their parent. Which board is the parent follows from the form of the search.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tilemax.watching.grids import Grid, is_move, moves_of, shape_of
from tilemax.watching.outline import Kind, Outline, Statement
from tilemax.watching.trace import Event
from tilemax.word import Word

INDEX = re.compile(r"\[\d+\]")
INDIRECT_CALL = re.compile(r"\]\(|= *\w+\(\w+\)$")
TAKING = re.compile(r"\b(pop\w*|poll\w*|front|top|remove\w*)\(")
# A site of the usual form is believed even if every move is wrong.
USUAL_FACTOR, USUAL_BONUS = 1.5, 3
LEAST_SCORE = 3
LEAST_SHARE = 0.5  # of legal moves at any other site; the loop over lanes has a few too


class Form(Word):
    RECURSION = "recursion"  # the parent is the board of the enclosing call
    SEQUENCE = "sequence"  # each turn of a loop plays one move
    QUEUE = "queue"  # the parent is the board that was at hand when this one first appeared


@dataclass(eq=False)
class Position:
    grid: Grid
    parent: "Position | None"
    steps: range  # from the position before it in time, up to where it was seen
    follows_parent: bool = True  # no other position came between them
    depth: int = 0

    def __post_init__(self) -> None:
        self.depth = self.parent.depth + 1 if self.parent else 0


class Site(NamedTuple):
    form: Form
    statement: Statement
    probes: frozenset[int]
    variable: str  # with [] for an index that follows the depth of the recursion
    shows_start: bool = False  # the outermost call shows the input, and not a first move
    first_index: int = 0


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


def survey_probes(outline: Outline) -> frozenset[int]:
    """The probes at which a whole move may just have ended."""

    def does_much(statement: Statement) -> bool:
        return bool(outline.called_by(statement) or INDIRECT_CALL.search(statement.text))

    def is_small(outer: Statement) -> bool:
        inside = outline.inside(outer)
        has_loop = any(inner.kind is Kind.LOOP or " for " in inner.text for inner in inside)
        return not has_loop and not any(map(does_much, inside))

    small = {s for s in outline.statements if s.kind in (Kind.LOOP, Kind.FUNCTION) and is_small(s)}
    return frozenset(
        probe
        for statement in outline.statements
        if not small.intersection((statement, *statement.enclosing()))
        for probe in (statement.start_probe, statement.end_probe)
    )


def choose_site(outline: Outline, events: list[Event], start: Grid, moves: int) -> Site | None:
    # At a wrong offset, part of the board would look like a board with wrong moves.
    if not any(shape_of(start) in map(shape_of, event.grids.values()) for event in events):
        return None
    by_probe: dict[int, list[Event]] = {}
    for event in events:
        by_probe.setdefault(event.probe, []).append(event)

    def read(site: Site) -> list[Position]:
        own = sorted(event for probe in site.probes for event in by_probe.get(probe, ()))
        return positions_at(site, own, start)

    sites = [*recursion_sites(outline, by_probe, start), *sequence_sites(outline, by_probe, start)]
    scores = scores_of({site: read(site) for site in sites}, moves)
    if max(scores.values(), default=0) < 4 * LEAST_SCORE:
        queues = {site: read(site) for site in queue_sites(outline, by_probe, start)}
        scores |= scores_of(queues, moves)
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] >= LEAST_SCORE else None


def scores_of(readings: dict[Site, list[Position]], moves: int) -> dict[Site, float]:
    scores: dict[Site, float] = {}
    depths = {site: max(p.depth for p in positions) for site, positions in readings.items()}
    shares: dict[Site, float] = {}
    legal_moves: dict[Site, int] = {}
    for site, positions in readings.items():
        steps = {(shape_of(p.parent.grid), shape_of(p.grid)) for p in positions if p.parent}
        changes = [(before, after) for before, after in steps if before != after]
        if len(changes) > 1:
            legal = legal_moves[site] = sum(is_move(*step) for step in changes)
            shares[site] = legal / len(changes)
            scores[site] = legal * shares[site]

    # Where each call begins by making its move, the entry never shows the last one.
    after_the_move = [
        site
        for site, score in scores.items()
        if score and site.form is Form.RECURSION and not (site.shows_start or site.statement.loops)
        if site.statement.kind is not Kind.FUNCTION
    ]
    for site in scores:
        if site.form is Form.RECURSION:
            deeper = [other for other in after_the_move if depths[other] > depths[site]]
            is_entry = site.statement.kind is Kind.FUNCTION and site.shows_start
            is_usual = site in after_the_move or (is_entry and not deeper)
            is_usual &= any(map(is_a_first_move, readings[site]))
        elif site.form is Form.SEQUENCE:
            is_usual = depths[site] == moves or (depths[site] == moves - 1 and shares[site] > 0)
        else:
            is_usual = bool(TAKING.search(site.statement.text))
        if is_usual:
            scores[site] = scores[site] * USUAL_FACTOR + USUAL_BONUS
        elif shares[site] < LEAST_SHARE:
            scores[site] = 0

    # Where a site sees a good part of the search and nothing wrong, others see half-made moves.
    most = max(legal_moves.values(), default=0)
    flawless = [site for site in scores if shares[site] == 1 and 5 * legal_moves[site] >= most]
    return {site: scores[site] for site in flawless or scores}


def is_a_first_move(position: Position) -> bool:
    parent = position.parent
    return parent is not None and position.follows_parent and parent.grid != position.grid


def recursion_sites(
    outline: Outline, by_probe: dict[int, list[Event]], start: Grid
) -> Iterator[Site]:
    for probe, events in sorted(by_probe.items()):
        statement = outline.at(probe)
        if statement.function not in outline.recursive or len(statement.loops) > 1:
            continue
        if events[0].depth > min(event.depth for event in events):
            continue  # after the recursive call, a board comes later than its children
        for name, grid in events[0].grids.items():
            shows_start = shape_of(grid) == shape_of(start)
            site = Site(Form.RECURSION, statement, frozenset([probe]), name, shows_start)
            yield site
            if (index := INDEX.search(name)) and index[0] in ("[0]", "[1]"):
                by_depth = INDEX.sub("[]", name, count=1)
                yield site._replace(variable=by_depth, first_index=int(index[0][1]))


def sequence_sites(
    outline: Outline, by_probe: dict[int, list[Event]], start: Grid
) -> Iterator[Site]:
    for loop in outline.statements:
        if loop.kind is Kind.LOOP and loop.start_probe in by_probe:
            probes = {loop.start_probe, loop.end_probe}
            probes |= {loop.function.start_probe} if loop.function else set()
            for name, grid in by_probe[loop.start_probe][0].grids.items():
                if grid == start:
                    yield Site(Form.SEQUENCE, loop, frozenset(probes), name)


def queue_sites(outline: Outline, by_probe: dict[int, list[Event]], start: Grid) -> Iterator[Site]:
    surveyed = survey_probes(outline)
    for probe, events in sorted(by_probe.items()):
        statement = outline.at(probe)
        if probe != statement.end_probe or statement.function in outline.recursive:
            continue
        probes = surveyed.intersection(
            number
            for other in outline.statements
            for number in (other.start_probe, other.end_probe)
            if (other.kind is Kind.RETURN and not other.loops)
            or (
                other.function is statement.function
                and len(other.loops) <= len(statement.loops) + 1
            )
        )
        for name, grid in events[0].grids.items():
            is_taken_here = re.split(r"[.\[]", name.lstrip("."))[0] in statement.names
            if grid == start and is_taken_here and len({e.grids.get(name) for e in events}) > 2:
                yield Site(Form.QUEUE, statement, probes, name)
