"""A cursor over classified lines that can look a board's length ahead."""

from collections import deque
from collections.abc import Iterator

from tilemax.board import MAX_BOARD_SIZE
from tilemax.reading.items import Item, Row


class Stream:
    def __init__(self, items: Iterator[Item]) -> None:
        self.items = items
        self.ahead: deque[Item] = deque()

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
        self.ahead.popleft()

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
