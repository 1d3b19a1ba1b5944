"""The board that the reader returns, and a short cut for clean input that needs no `re`."""

from __future__ import annotations

from tilemax.board import EXPONENTS, MAX_BOARD_SIZE, Board
from tilemax.record import Record

LONGEST_CLEAN_INPUT = 16 << 10


class PostedBoard(Board):
    """A board as it was read. It equals the plain Board with the same tiles."""

    __slots__ = ("line_number", "posted_answer")
    line_number: int
    posted_answer: int | None


class Reading:
    """All that an input says. `moves` has the one-move problems' moves, by the board's index."""

    def __init__(self, boards: list[PostedBoard]) -> None:
        self.boards = boards
        self.moves: dict[int, str] = {}
        self.results: dict[int, tuple[int, ...]] = {}  # the cells that a post says they turn into
        self.notes: list[str] = []


def posted_board(
    cells: bytes, size: int, line_number: int, answer: int | None = None
) -> PostedBoard:
    board = PostedBoard.__new__(PostedBoard)
    Record.__init__(board, cells, size, line_number, answer)
    return board


def read_contest_format(data: bytes) -> PostedBoard | None:
    """The board if `data` is one size line and its rows, and nothing else."""
    if len(data) > LONGEST_CLEAN_INPUT or data.translate(None, b"0123456789 \r\n"):
        return None
    heading, *rows = [line.split() for line in data.rstrip().splitlines()] or [[]]
    size = len(rows)
    if (
        not 1 <= size <= MAX_BOARD_SIZE
        or heading != [b"%d" % size]
        or set(map(len, rows)) != {size}
    ):
        return None
    exponents = {b"%d" % tile: exponent for tile, exponent in EXPONENTS.items()}
    try:
        return posted_board(bytes([exponents[cell] for row in rows for cell in row]), size, 1)
    except KeyError:
        return None
