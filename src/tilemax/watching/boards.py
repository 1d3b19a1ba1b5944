"""Boards to watch a program on. Most wrong moves show on them even if the answer is right."""

from collections.abc import Iterator
from functools import cache
from random import Random

from tilemax.cases import layouts
from tilemax.cases.contest import Case, case_of
from tilemax.watching.grids import grid_of, moves_of, tells_directions_apart

# The size, the share of cells with a tile, and the lowest and highest exponent.
BUSY_BOARDS = ((5, 0.8, 1, 3), (4, 0.85, 1, 2), (4, 0.8, 6, 9), (3, 0.8, 1, 2))


def busy_boards(seed: int, moves: int) -> Iterator[Case]:
    """Each direction merges something, and gives a board of its own."""
    rng = Random(f"watch {seed}")
    # On the first, no loop over lanes has as many turns as the loop over moves.
    first = (7 if moves < 6 else 4, 0.75, 1, 3)
    for size, fill, low, high in (first, *BUSY_BOARDS):
        while True:
            case = case_of("busy", layouts.scattered(rng, size, fill, low, high), size, moves)
            grid = grid_of(case.board)
            merges = all(after.count(0) > grid.count(0) for after in moves_of(grid).values())
            if 0 in grid and merges and tells_directions_apart(grid):
                yield case
                break


def stuck_boards(seed: int, moves: int) -> Iterator[Case]:
    """Nothing can move, so only the scoring can be wrong. The largest tile is in a corner."""
    rng = Random(f"stuck {seed}")
    for corner in (0, 8):
        yield case_of("stuck", layouts.stuck_board(rng, 3, corner), 3, moves)


@cache
def boards_of_many_lanes(moves: int) -> list[Case]:
    """Their first moves try hundreds of lanes, with gaps and with runs of equal tiles."""
    rng = Random("lanes")
    return [
        case_of("busy", layouts.scattered(rng, size, share, 1, largest), size, moves)
        for size, share, largest in ((9, 0.6, 2), (10, 0.85, 2), (12, 0.7, 3))
    ]
