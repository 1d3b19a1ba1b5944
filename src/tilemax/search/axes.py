"""Walking from position to position, in the gapless lines of the `python` engine."""

from __future__ import annotations

from tilemax.search.pruned import OPPOSITE, WALL, cells_of, columns_of, merge, rows_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilemax.search.pruned import Axis


def axes_of(cells: bytes, size: int) -> tuple[Axis, Axis]:
    return (rows_of(cells, size), "L", "U"), (columns_of(cells, size), "U", "L")


def play_both_ways(axis: Axis, top: int) -> tuple[Axis, Axis]:
    """The positions after the two moves along `axis`. The second field names the move."""
    lines, ahead, side = axis
    return (
        (merge(lines, top), ahead, side),
        (merge(lines[::-1], top), OPPOSITE[ahead], OPPOSITE[side]),
    )


def axes_after(position: Axis, size: int) -> tuple[Axis, Axis]:
    """The two axes of a position whose tiles lie at the start of their lines."""
    lines, ahead, side = position
    return (columns_of(cells_of(lines, size), size), side, ahead), position


def position_key(lines: bytes) -> bytes:
    """The same for a position and its mirror images, which reach the same tiles."""
    return min(lines, WALL.join(lines.split(WALL)[::-1]))


def axis_key(lines: bytes) -> bytes:
    """The same for axes whose two moves lead to the same positions or their mirror images."""
    flipped = WALL.join(lines.split(WALL)[::-1])
    return min(lines, flipped, lines[::-1], flipped[::-1])
