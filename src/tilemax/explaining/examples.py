"""The smallest board that shows a wrong move: one lane of it, and else nothing."""

from collections.abc import Iterator
from itertools import islice, product

from tilemax.anatomy.dissection import all_plays
from tilemax.anatomy.routines import Anatomy, Play
from tilemax.board import EXPONENTS, from_cells
from tilemax.cases.contest import Case, within_limits
from tilemax.cases.quick_moves import Slide
from tilemax.rules import lanes_toward, tile_of
from tilemax.watching.grids import Grid, lanes_of, slid, tiles_of
from tilemax.watching.observer import Observe

SMALLEST_SIZE = 3  # which leaves a lane on each side of the one that is shown


def smallest_example(
    anatomy: Anatomy, observe: Observe, plays: list[Play], slide: Slide | None
) -> Play | None:
    """`plays` are wrong in the same way, the plainest first, and `slide` is their known model."""
    first = plays[0]
    own = [p for p in plays if (p.routine, p.direction) == (first.routine, first.direction)]
    wrong = {
        before: (index, play)
        for play in reversed(own)
        for index, (before, after) in enumerate(play.lanes())
        if after != slid(before) and any(before)
    }
    seen = sorted(wrong, key=lambda lane: (len(tiles_of(lane)), len(trimmed(lane)), lane))[:1]
    modelled = list(islice(smallest_for(slide), 1)) if slide else []
    packed = [(0, *tiles_of(lane)) for lane in seen if len(trimmed(lane)) > SMALLEST_SIZE]
    boards = [alone(trimmed(lane)) for lane in (*modelled, *packed, *seen)]
    for index, play in map(wrong.__getitem__, seen):  # it may need this row, or its neighbour
        for kept in ({index}, {index - 1, index}, {index, index + 1}):
            lanes = enumerate(lanes_of(play.before, play.direction))
            boards.append([lane if n in kept else (0,) * len(lane) for n, lane in lanes])
    cases = list(dict.fromkeys(filter(None, (case_with(lanes, first) for lanes in boards))))

    for some in filter(None, (cases[:2], cases[2:4], cases[4:])):
        made = (play for run in all_plays(anatomy, observe, [first.routine], some) for play in run)
        alike = [p for p in made if not p.is_right and p.direction == first.direction]
        if alike:
            return min(alike, key=size_of_example)
    return None


def size_of_example(play: Play) -> tuple[int, ...]:
    """A board that an earlier wrong move has made may hold tiles that the input could not give."""
    is_spoilt = sum(play.before) != sum(map(sum, play.case.board))
    return is_spoilt, len(play.before), len(tiles_of(play.before)), play.steps.stop


def smallest_for(slide: Slide) -> Iterator[Grid]:
    lanes = [lane for size in (3, 4, 5) for lane in product(range(3), repeat=size)]
    for lane in sorted(lanes, key=lambda lane: len(tiles_of(lane))):
        before, after = (tuple(map(tile_of, own)) for own in (lane, slide(bytes(lane))))
        if after != slid(before):
            yield before


def trimmed(lane: Grid) -> Grid:
    return lane[: max((index + 1 for index, tile in enumerate(lane) if tile), default=0)]


def alone(lane: Grid) -> list[Grid]:
    size = max(len(lane), SMALLEST_SIZE)
    return [(*lane, *[0] * size)[:size] if n == 1 else (0,) * size for n in range(size)]


def case_with(lanes: list[Grid], like: Play) -> Case | None:
    """Its tiles are made larger than any index, so that a reader cannot confuse the two."""
    problem = like.case.problem
    size = max(len(lanes), problem.sizes[0] if problem else 0)
    direction = like.case.move or like.direction
    tiles = [tile for lane in [*lanes, *[()] * size][:size] for tile in (*lane, *[0] * size)[:size]]
    factor = max(1, (1 << max(size.bit_length(), 3)) // min(tiles_of(tuple(tiles))))
    cells = bytearray(size * size)
    for cell, tile in zip(
        (c for lane in lanes_toward(direction, size) for c in lane), tiles, strict=True
    ):
        cells[cell] = EXPONENTS.get(tile * factor, 0)
    board = from_cells(bytes(cells), size)
    is_allowed = within_limits(board, problem)
    return Case("one lane", board, 0, problem, like.case.move) if is_allowed else None
