"""The contest problem's limits, and a board with its right answer."""

from typing import NamedTuple

from tilemax.board import Board, from_cells
from tilemax.errors import TilemaxError, excerpt, whole_number
from tilemax.search.driver import solve

MAX_SIZE = 20
MAX_EXPONENT = 10
MAX_MOVES = 10
LIMITS = f"up to {MAX_SIZE}x{MAX_SIZE}, tiles up to {1 << MAX_EXPONENT}, at least one tile"


class Case(NamedTuple):
    name: str  # what it tests
    board: Board
    answer: int


def case_of(name: str, cells: bytes, size: int, moves: int) -> Case:
    board = from_cells(cells, size)
    return Case(name, board, solve(board, moves).tile)


def within_limits(board: Board) -> bool:
    return board.size <= MAX_SIZE and 0 < board.largest <= 1 << MAX_EXPONENT


def contest_moves(moves: object) -> int:
    count = whole_number("moves", moves, 1)
    if count > MAX_MOVES:
        raise TilemaxError(f"moves must be from 1 to {MAX_MOVES} here, not {excerpt(count)}")
    return count
