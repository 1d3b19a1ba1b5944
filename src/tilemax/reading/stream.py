"""A cursor over classified lines that can look a board's length ahead."""

from collections import deque
from collections.abc import Iterator

from tilemax.board import MAX_BOARD_SIZE
from tilemax.reading.cells import is_tile, whole_value
from tilemax.reading.items import Item, Row


class Stream:
    def __init__(self, items: Iterator[Item]) -> None:
        self.items = items
        self.ahead: deque[Item] = deque()
        self.taken: Item | None = None
        self.has_given_a_board = False
        self.spacing = 0  # the blank lines between the last board's rows

    def peek(self, distance: int = 0) -> Item | None:
        while len(self.ahead) <= distance:
            item = next(self.items, None)
            if item is None:
                return None
            self.ahead.append(item)
        return self.ahead[distance]

    def row(self, distance: int = 0) -> Row | None:
        item = self.peek(distance)
        return item if isinstance(item, Row) else None

    def take(self) -> None:
        self.taken = self.ahead.popleft()

    def take_as_blank(self) -> None:
        blank = self.ahead.popleft()
        if following := self.peek():
            following.gap += blank.gap + 1
            following.parted |= blank.parted

    def run(self, distance: int = 0) -> list[Row]:
        """The evenly spaced rows with one delimiter from here on, up to one more than can fit."""
        rows: list[Row] = []
        while len(rows) <= MAX_BOARD_SIZE and (row := self.row(distance + len(rows))):
            if rows and (row.parted or row.delimiter != rows[0].delimiter):
                break
            if len(rows) > 1 and row.gap > rows[1].gap:
                break
            rows.append(row)
        return rows

    def is_lone(self, distance: int = 0) -> bool:
        """Whether the line is one number, perhaps padded by a spreadsheet, and not a sparse row."""
        row = self.row(distance)
        if not row or row.listed or len(row.filled) != 1:
            return False
        return not row.delimiter or not (is_tile(row.filled[0]) and self.starts_square(distance))

    def lone_value(self, distance: int = 0) -> int | None:
        row = self.row(distance)
        return whole_value(row.filled[0]) if row and self.is_lone(distance) else None

    def starts_square(self, distance: int = 0) -> bool:
        rows = self.run(distance)
        may_be_empty = rows[0].delimiter != "\t" and not self.has_given_a_board
        return (may_be_empty or any(row.filled for row in rows)) and len(rows) == len(rows[0].cells)

    def has_its_rows(self, distance: int = 0) -> bool:
        """Whether the line after a lone number is as wide as that number says."""
        size = self.lone_value(distance)
        row = self.row(distance + 1) if size else None
        if not row or not size:
            return False
        if row.delimiter:
            return len(row.filled) <= size <= len(row.cells)
        return len(row.cells) == size
