"""The contest problem's limits, and a board with its right answer."""

from typing import NamedTuple

from tilemax.board import Board, cells_of, from_cells
from tilemax.errors import TilemaxError, excerpt, whole_number
from tilemax.phrase import Phrase
from tilemax.problems import Game, OneMove
from tilemax.search.driver import solve

CONTEST_MAX_SIZE = 20
CONTEST_MAX_EXPONENT = 10
CONTEST_MAX_MOVES = 10


class Case(NamedTuple):
    name: str  # what it tests
    board: Board
    answer: int  # the largest tile
    problem: OneMove | None = None  # if it asks for the board after `move` instead
    move: str = ""
    earlier: tuple[Game, ...] = ()  # in the same input

    @property
    def cells(self) -> bytes:
        return cells_of(self.board)

    @property
    def games(self) -> tuple[Game, ...]:
        return (*self.earlier, (self.board, self.move))

    @property
    def text(self) -> str:
        """The program's input."""
        return self.problem.input_for(self.games) if self.problem else f"{self.board}\n"

    @property
    def expected(self) -> str:
        return self.problem.output_for(self.games) if self.problem else str(self.answer)

    def accepts(self, output: str) -> bool:
        return self.problem.accepts(output, self.games) if self.problem else output == self.expected

    def with_cells(self, cells: bytes, size: int, moves: int) -> "Case":
        """The same question about another board."""
        if not self.problem:
            return case_of("shrunk", cells, size, moves)
        board = from_cells(cells, size)
        return self._replace(board=board, answer=board.play(self.move).largest)


def case_of(name: str, cells: bytes, size: int, moves: int) -> Case:
    board = from_cells(cells, size)
    return Case(str(name), board, solve(board, moves).tile)


def limits_of(problem: OneMove | None) -> Phrase:
    sizes = problem.sizes if problem else range(1, CONTEST_MAX_SIZE + 1)
    tile = 1 << (problem.largest_exponent if problem else CONTEST_MAX_EXPONENT)
    if len(sizes) == 1:
        text = "{size}x{size}, tiles up to {tile}, at least one tile"
        return Phrase(text, size=sizes[-1], tile=tile)
    text = "up to {size}x{size}, tiles up to {tile}, at least one tile"
    return Phrase(text, size=sizes[-1], tile=tile)


def within_limits(board: Board, problem: OneMove | None = None) -> bool:
    if problem:
        return problem.allows(board)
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
