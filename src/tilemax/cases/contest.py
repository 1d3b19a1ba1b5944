"""The contest problem's limits, and a board with its right answer."""

from typing import NamedTuple

from tilemax.board import Board, cells_of, from_cells
from tilemax.errors import Phrase, TilemaxError, excerpt, whole_number
from tilemax.search.driver import solve

CONTEST_MAX_SIZE = 20
CONTEST_MAX_EXPONENT = 10
CONTEST_MAX_MOVES = 10
LIMITS = Phrase(
    "up to {size}x{size}, tiles up to {tile}, at least one tile",
    size=CONTEST_MAX_SIZE,
    tile=1 << CONTEST_MAX_EXPONENT,
)


class Case(NamedTuple):
    name: str  # what it tests
    board: Board
    answer: int

    @property
    def cells(self) -> bytes:
        return cells_of(self.board)


def case_of(name: str, cells: bytes, size: int, moves: int) -> Case:
    board = from_cells(cells, size)
    return Case(str(name), board, solve(board, moves).tile)


def within_limits(board: Board) -> bool:
    return board.size <= CONTEST_MAX_SIZE and 0 < board.largest <= 1 << CONTEST_MAX_EXPONENT


def contest_moves(moves: object) -> int:
    count = whole_number("moves", moves, 1)
    if count > CONTEST_MAX_MOVES:
        raise TilemaxError(
            Phrase(
                "moves must be from 1 to {most} here, not {count}",
                most=CONTEST_MAX_MOVES,
                count=excerpt(count),
            )
        )
    return count
