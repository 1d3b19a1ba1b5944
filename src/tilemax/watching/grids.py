"""Boards as a program holds them: any integers, row after row, since a wrong move may make a 6."""

from collections.abc import Callable
from functools import cache, lru_cache
from math import isqrt
from operator import itemgetter, ne

from tilemax.board import EXPONENTS, Board
from tilemax.cases.layouts import SYMMETRIES
from tilemax.cases.quick_moves import slices_toward
from tilemax.rules import DIRECTIONS, lanes_toward

Grid = tuple[int, ...]
Turn = tuple[int, ...]  # a rotation or reflection: for each cell, the cell that it is taken from
remembered = lru_cache(maxsize=1 << 14)


def grid_of(board: Board) -> Grid:
    return tuple(tile for row in board for tile in row)


def size_of(grid: Grid) -> int:
    return isqrt(len(grid))


def rows_of(grid: Grid) -> tuple[Grid, ...]:
    return lanes_of(grid, "L")


@remembered
def lanes_of(grid: Grid, direction: str) -> tuple[Grid, ...]:
    """Each from the wall that the tiles move toward."""
    return tuple(map(grid.__getitem__, slices_toward(direction, size_of(grid))))


def tiles_of(lane: Grid) -> Grid:
    return tuple(filter(None, lane))


def has_only_tiles(grid: Grid) -> bool:
    return EXPONENTS.keys() >= set(grid)


@remembered
def slid(lane: Grid) -> Grid:
    tiles, after = list(tiles_of(lane)), []
    while tiles:
        tile = tiles.pop(0)
        after.append(tile + tiles.pop(0) if tiles[:1] == [tile] else tile)
    return (*after, *[0] * (len(lane) - len(after)))


@remembered
def moves_of(grid: Grid) -> dict[str, Grid]:
    results = {}
    for direction in DIRECTIONS:
        after = list(grid)
        for lane in slices_toward(direction, size_of(grid)):
            after[lane] = slid(grid[lane])
        results[direction] = tuple(after)
    return results


@remembered
def tells_directions_apart(grid: Grid) -> bool:
    return len({shape_of(grid), *map(shape_of, moves_of(grid).values())}) == 5


@cache
def turns(size: int) -> list[Turn]:
    """All eight, the one that changes nothing first."""
    lanes = ((lanes_toward(symmetry[0], size), symmetry[2]) for symmetry in SYMMETRIES)
    return [
        tuple(cell for row in (rows if third in "LU" else rows[::-1]) for cell in row)
        for rows, third in lanes
    ]


def turned(grid: Grid, turn: Turn) -> Grid:
    return itemgetter(*turn)(grid) if len(grid) > 1 else grid


@cache
def turners(size: int) -> list[Callable[[Grid], Grid]]:
    return [itemgetter(*turn) if size > 1 else tuple for turn in turns(size)]


def views_of(grid: Grid) -> list[Grid]:
    """Under each of the `turns`."""
    return [turner(grid) for turner in turners(size_of(grid))]


@remembered
def shape_of(grid: Grid) -> Grid:
    """The same for a grid and all its rotations and reflections."""
    return min(views_of(grid))


@remembered
def shapes_after(grid: Grid) -> frozenset[Grid]:
    return frozenset(map(shape_of, moves_of(grid).values()))


def is_move(before: Grid, after: Grid) -> bool:
    """Whether some move makes `after`, however the program then turns it."""
    return after in moves_of(before).values() or shape_of(after) in shapes_after(before)


def distance(one: Grid, other: Grid) -> int:
    return sum(map(ne, one, other))


def distance_from_a_move(before: Grid, after: Grid) -> int:
    views = views_of(after)
    return min(distance(view, moved) for view in views for moved in moves_of(before).values())
