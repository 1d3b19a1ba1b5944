"""Going from position to position, for the searches that keep many of them."""

from typing import NamedTuple

from tilemax.search.lanes import OPPOSITE, WALL, columns_of, merge, padded, rows_of


class Axis(NamedTuple):
    """A position as its rows or its columns, and how these lie on the board as given."""

    lanes: bytes
    ahead: str  # the direction in which each lane starts; after a move, that move
    side: str  # the direction in which the first lane lies


def axes_of(cells: bytes, size: int) -> tuple[Axis, Axis]:
    return Axis(rows_of(cells, size), "L", "U"), Axis(columns_of(cells, size), "U", "L")


def play_both_ways(axis: Axis, top: int) -> tuple[Axis, Axis]:
    """The positions after the two moves along `axis`."""
    return (
        Axis(merge(axis.lanes, top), axis.ahead, axis.side),
        Axis(merge(axis.lanes[::-1], top), OPPOSITE[axis.ahead], OPPOSITE[axis.side]),
    )


def axes_after(position: Axis, size: int) -> tuple[Axis, Axis]:
    """The two axes of a position whose tiles lie at the start of their lanes."""
    crossing = columns_of(padded(position.lanes, size), size)
    return Axis(crossing, position.side, position.ahead), position


def position_key(lanes: bytes) -> bytes:
    """The same for a position and its mirror images, which reach the same tiles."""
    return min(lanes, WALL.join(lanes.split(WALL)[::-1]))


def axis_key(lanes: bytes) -> bytes:
    """The same for axes whose two moves lead to the same positions or their mirror images."""
    flipped = WALL.join(lanes.split(WALL)[::-1])
    return min(lanes, flipped, lanes[::-1], flipped[::-1])
