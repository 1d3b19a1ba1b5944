"""Findings about wrong moves."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tilemax.board import EXPONENTS, Board
from tilemax.cases.quick_moves import Slide
from tilemax.finding import Area, Evidence, Finding, Picture, Place, new_finding
from tilemax.messages import Listing, drawing
from tilemax.messages import findings as words
from tilemax.mistakes.catalogue import mistakes_in
from tilemax.rules import DIRECTIONS, lanes_toward
from tilemax.source import Language
from tilemax.watching.blame import WrongLane
from tilemax.watching.grids import (
    Grid,
    has_only_tiles,
    lanes_of,
    moves_of,
    rows_of,
    size_of,
    slid,
    tells_directions_apart,
    tiles_of,
)
from tilemax.watching.observer import Step


class Move(NamedTuple):
    """A move that the program made, on the board as given."""

    step: Step
    direction: str
    before: Grid
    after: Grid

    @property
    def is_right(self) -> bool:
        return self.after == moves_of(self.before)[self.direction]

    def lanes(self) -> Iterator[tuple[Grid, Grid]]:
        before, after = lanes_of(self.before, self.direction), lanes_of(self.after, self.direction)
        return zip(before, after, strict=True)

    def plainest_wrong_lane(self) -> int:
        wrong = [(i, lane) for i, (lane, after) in enumerate(self.lanes()) if after != slid(lane)]
        # An empty lane that got a tile shows less than the lane that lost it.
        return min(wrong, key=lambda pair: len(tiles_of(pair[1])) or len(pair[1]) + 1)[0]

    def wrong_lane(self) -> WrongLane:
        index = self.plainest_wrong_lane()
        cells = lanes_toward(self.direction, size_of(self.before))[index]
        return WrongLane(tuple(cells), *list(self.lanes())[index])


class Fault(NamedTuple):
    """Directions that are wrong in the same way."""

    id: str | None
    directions: str
    examples: list[Move]  # the plainest first


def faults_in(moves: list[Move], language: Language) -> list[Fault]:
    wrong = [move for move in moves if not move.is_right]
    # Where two directions give the same board, a wrong one may be taken for the other.
    wrong = [move for move in wrong if tells_directions_apart(move.before)] or wrong
    groups: dict[str | None, str] = {}
    for direction in DIRECTIONS:
        if any(move.direction == direction for move in wrong):
            right = [move for move in moves if move.is_right]
            lanes = {
                lane for m in (*wrong, *right) if m.direction == direction for lane in m.lanes()
            }
            name = name_of(lanes, language)
            groups[name] = groups.get(name, "") + direction
    return [
        Fault(name, directions, sorted((m for m in wrong if m.direction in directions), key=effort))
        for name, directions in groups.items()
    ]


def effort(move: Move) -> tuple[int, ...]:
    """What it takes a reader to follow this example."""
    lane = move.wrong_lane()
    came_by_wrong_moves = not all(node.legal for node in move.step.parent.path())
    is_ambiguous = lanes_of(move.before, move.direction).count(lane.before) > 1
    return (
        not has_only_tiles(move.after),
        came_by_wrong_moves,
        max(len(lane.before), 5),
        is_ambiguous,
        len(tiles_of(lane.before)) or len(lane.before),
        move.step.node.depth,
    )


def name_of(lanes: set[tuple[Grid, Grid]], language: Language) -> str | None:
    """The known mistake that slides every one of these lanes as the program did."""
    if not all(has_only_tiles(after) for _, after in lanes):
        return None
    pairs = [(exponents(before), exponents(after)) for before, after in lanes]

    def fits(slide: Slide) -> bool:
        return all(slide(before) == after for before, after in pairs)

    mistakes = mistakes_in(language)
    return next((m.id for m in mistakes if any(fits(way.slide) for way in m.slides)), None)


def exponents(lane: Grid) -> bytes:
    return bytes(EXPONENTS[tile] for tile in lane)


def move_finding(
    fault: Fault, move: Move, place: Place | None, right_directions: str, turning: bool
) -> Finding:
    direction, index = move.direction, move.plainest_wrong_lane()
    grids = move.before, move.after, moves_of(move.before)[direction]
    before, after, expected = map(rows_of, grids)
    reading_order = "L" if direction in "LR" else "U"
    shown = [" ".join(map(str, lanes_of(grid, reading_order)[index])) for grid in grids]
    summary = words.WRONG_MOVE.about(
        toward=words.TOWARD[direction],
        lane=(words.ROW if direction in "LR" else words.COLUMN).about(number=index + 1),
        **dict(zip(("before", "after", "expected"), shown, strict=True)),
    )
    marked = frozenset(cell for cell, tile in enumerate(grids[2]) if move.after[cell] != tile)
    pictures = (
        Picture(words.BEFORE, before),
        Picture(words.YOURS, after, marked),
        Picture(words.SHOULD_BE, expected),
    )
    remarks = [words.WRONG_DIRECTIONS.about(directions=names_of(fault.directions))]
    if right_directions:
        remarks.append(words.RIGHT_DIRECTIONS.about(directions=names_of(right_directions)))
    if turning:
        remarks.append(words.TURNED_BACK.about())
    evidence = Evidence(summary, place, pictures, tuple(remarks), index)
    return replace(
        new_finding(Area.MOVE, fault.id, evidence),
        direction=direction,
        before=Board(before),
        after=Board(after) if has_only_tiles(move.after) else after,
        expected=Board(expected),
    )


def names_of(directions: str) -> Listing:
    return Listing(drawing.DIRECTION[direction] for direction in directions)
