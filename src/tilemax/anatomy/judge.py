"""The judge of a move: whether a board is another's move, and which move it comes nearest to."""

from collections.abc import Iterable
from math import hypot
from operator import mul, sub

from tilemax.board import EXPONENTS
from tilemax.watching.grids import (
    Grid,
    has_only_tiles,
    lanes_of,
    moves_of,
    remembered,
    shape_of,
    size_of,
    slid,
    tiles_of,
)

TURNED = 0.99  # the likeness of a right result that is held turned; one as it is counts for more


def can_be_judged(before: Grid) -> bool:
    """Whether it is a board, and so are the results of its moves."""
    return has_only_tiles(before) and any(before) and 2 * max(before) in EXPONENTS


def is_right(before: Grid, after: Grid, direction: str, may_be_turned: bool = False) -> bool:
    right = moves_of(before)[direction]
    return after == right or (may_be_turned and shape_of(after) == shape_of(right))


def only_direction(move: tuple[Grid, Grid]) -> str | None:
    """The direction in which it is right, if there is just one."""
    fitting = [direction for direction, right in moves_of(move[0]).items() if right == move[1]]
    return fitting[0] if len(fitting) == 1 else None


def right_share(lanes: Iterable[tuple[Grid, Grid]]) -> float:
    """Of lanes before and after a move. Those with many tiles count the most, and each only once,
    or else a move that wipes the board would look nearly right."""
    weights = {lane: max(len(tiles_of(lane[0])), 1) ** 2 for lane in lanes}
    right = sum(weight for (before, after), weight in weights.items() if slid(before) == after)
    return right / sum(weights.values()) if weights else 0.0


@remembered
def likeness(before: Grid, after: Grid) -> dict[str, float]:
    """For each direction, from -1 to 1: how far the cells changed as they do in that move.

    It is the cosine of the two changes, so a move that stops short still points the right way.
    """
    change, found = change_of(before, after), {}
    for direction, right in moves_of(before).items():
        expected = change_of(before, right)
        lengths = hypot(*change) * hypot(*expected)
        if is_right(before, after, direction, may_be_turned=True):
            found[direction] = 1.0 if after == right else TURNED
        else:
            found[direction] = min(sum(map(mul, change, expected)) / (lengths or 1), TURNED - 0.01)
    return found


def lanes_moved(before: Grid, after: Grid, directions: Iterable[str]) -> list[tuple[Grid, Grid]]:
    """In whichever of these directions the move comes nearest to."""
    direction = max(directions, key=likeness(before, after).__getitem__)
    return list(zip(lanes_of(before, direction), lanes_of(after, direction), strict=True))


def change_of(before: Grid, after: Grid) -> list[int]:
    return list(map(sub, weights_of(after), weights_of(before)))


@remembered
def weights_of(grid: Grid) -> list[int]:
    """Whether a cell holds a tile says more than how large that is."""
    return [3 + min(abs(cell).bit_length(), 12) if cell else 0 for cell in grid]


def crosses_lanes(before: Grid, after: Grid) -> bool:
    """Whether the cells that differ lie in several rows and in several columns."""
    size = size_of(before)
    places = [divmod(cell, size) for cell in range(len(before)) if before[cell] != after[cell]]
    return len({row for row, _ in places}) > 1 and len({column for _, column in places}) > 1
