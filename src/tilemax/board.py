"""The board, and lines of moves as people write them."""

from __future__ import annotations

from tilemax.errors import BoardError, TilemaxError, excerpt
from tilemax.phrase import Phrase
from tilemax.record import Record
from tilemax.rules import play_move, tile_of

TYPE_CHECKING = False  # importing `typing` costs a third of the start-up budget
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, SupportsInt

    Rows = Iterable[Iterable[SupportsInt]]

MAX_BOARD_SIZE = 32
MAX_INPUT_EXPONENT = 40
TOO_LARGE = Phrase("the board is larger than {size}x{size}", size=MAX_BOARD_SIZE)
EXPONENTS = {tile_of(exponent): exponent for exponent in range(MAX_INPUT_EXPONENT + 1)}

# A name comes before those that begin it.
_MOVE_NAMES = {
    "L": "left l ← ⬅ ⇐ 왼쪽 왼 좌",
    "R": "right r → ➡ ⇒ 오른쪽 오른 오 우",
    "U": "up u ↑ ⬆ ⇑ 위쪽 위 상",
    "D": "down d ↓ ⬇ ⇓ 아래쪽 아래 아 하",
}
MOVES_BY_NAME = {name: move for move, names in _MOVE_NAMES.items() for name in names.split()}


class Board(Record):
    """An immutable square board, built from rows of tiles with 0 for an empty cell."""

    __slots__ = ("_cells", "size")
    _cells: bytes
    size: int

    def __init__(self, rows: Rows) -> None:
        grid = [_items(row, Phrase("a row")) for row in _items(rows, Phrase("a board"))]
        if not grid:
            raise BoardError("a board needs at least one row")
        for number, row in enumerate(grid, 1):
            if len(row) != len(grid):
                raise BoardError(
                    Phrase(
                        "the board is not square: it has {rows}, and row {number} has {cells}",
                        rows=counted(len(grid), "row"),
                        number=number,
                        cells=counted(len(row), "cell"),
                    )
                )
        super().__init__(bytes(exponent_of(tile) for row in grid for tile in row), len(grid))

    @staticmethod
    def parse(text: str | bytes) -> Board:
        """The one board in `text`, written in any form that `read_boards` takes."""
        from tilemax.reading import read_boards

        first, *others = read_boards(text)
        if others:
            cause = "a second board starts here; read_boards() reads several"
            raise BoardError(cause, others[0].line_number)
        return first

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        tiles = tuple(map(tile_of, self._cells))
        return tuple(tiles[start : start + self.size] for start in range(0, len(tiles), self.size))

    @property
    def largest(self) -> int:
        """The largest tile, or 0 if there is none."""
        return tile_of(max(self._cells))

    def play(self, line: str) -> Board:
        """The board after a move or a line of moves, such as "L", "LURD" or "left,up"."""
        cells = self._cells
        for direction in parse_line(line):
            cells = play_move(cells, self.size, direction)
        return from_cells(cells, self.size)

    def __eq__(self, other: object) -> bool:
        return self._cells == other._cells if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._cells)

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return iter(self.rows)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        if copy is False:
            raise TilemaxError("a board keeps exponents, so its array is always a copy")
        numpy = __import__("numpy")  # only NumPy calls this, and tilemax does not depend on it
        return numpy.array(self.rows, dtype or numpy.int64)

    def __str__(self) -> str:
        """The contest format, without the last line end."""
        return "\n".join([str(self.size), *(" ".join(map(str, row)) for row in self)])

    def __repr__(self) -> str:
        return f"Board({nested_lists(self)})"

    def _repr_svg_(self) -> str:
        from tilemax.show.svg import draw_board

        return draw_board(self)


def from_cells(cells: bytes, size: int) -> Board:
    """A board from trusted exponents. Merges may take these past the limit on input."""
    board = Board.__new__(Board)
    Record.__init__(board, cells, size)
    return board


def cells_of(board: Board) -> bytes:
    """The board as `rules` takes it. A function, so that it is no part of the public class."""
    return board._cells


def as_board(board: Board | Rows) -> Board:
    return board if isinstance(board, Board) else Board(board)


def nested_lists(board: Board) -> list[list[int]]:
    return [list(row) for row in board]


def counted(count: int, noun: str) -> str:
    return Phrase(
        "{count} {noun}" if count == 1 else "{count} {noun}s", count=count, noun=Phrase(noun)
    )


def exponent_of(tile: Any, line_number: int | None = None) -> int:
    is_number = hasattr(tile, "__int__") and not isinstance(tile, bool | str | bytes)
    if not is_number or tile.__hash__ is None:
        raise BoardError(
            Phrase("{tile} ({type}) is not a number", tile=excerpt(tile), type=type(tile).__name__),
            line_number,
        )
    if tile in EXPONENTS:
        return EXPONENTS[tile]
    raise BoardError(
        Phrase(
            "{tile} is not a tile (0, or a power of two from 2 to 2^{exponent})",
            tile=excerpt(tile),
            exponent=MAX_INPUT_EXPONENT,
        ),
        line_number,
    )


def _items(sequence: Any, what: str) -> list[Any]:
    if hasattr(sequence, "tolist"):
        sequence = sequence.tolist()
    if isinstance(sequence, str | bytes | dict | set) or not hasattr(sequence, "__iter__"):
        raise BoardError(
            Phrase("{what} must be a sequence, not {type}", what=what, type=type(sequence).__name__)
        )
    items = [item for item, _ in zip(sequence, range(MAX_BOARD_SIZE + 1), strict=False)]
    if len(items) > MAX_BOARD_SIZE:
        raise BoardError(TOO_LARGE)
    return items


def parse_line(text: str) -> str:
    """`text` as capital letters: letters in any case, words or arrows, with optional commas."""
    if not isinstance(text, str):
        raise TilemaxError(
            Phrase("a line of moves must be a str, not {type}", type=type(text).__name__)
        )
    line = []
    # U+FE0F only asks for the emoji form of an arrow.
    for word in text.replace(",", " ").replace("\ufe0f", "").split():
        letters = word.lower()
        if not letters.isascii():  # Korean words may run together, as in 왼위오른
            for name, move in MOVES_BY_NAME.items():
                letters = letters if name.isascii() else letters.replace(name, move.lower())
        names = [letters] if letters in MOVES_BY_NAME else letters
        if not all(name in MOVES_BY_NAME for name in names):
            raise TilemaxError(
                Phrase(
                    '"{word}" is not a move: use letters (LURD), words (left,up) or arrows',
                    word=excerpt(word),
                )
            )
        line += [MOVES_BY_NAME[name] for name in names]
    return "".join(line)
