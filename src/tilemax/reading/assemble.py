"""Builds boards from classified lines, and decides what each lone number is."""

from collections.abc import Iterator
from math import isqrt

from tilemax.board import MAX_BOARD_SIZE, cells_of
from tilemax.errors import BoardError, Phrase, excerpt
from tilemax.reading.answers import OUTPUT
from tilemax.reading.cells import is_tile, read_cell, whole_value
from tilemax.reading.contest import PostedBoard, posted_board
from tilemax.reading.grid import take_one_line_board, take_rows
from tilemax.reading.items import Answer, Item, Row
from tilemax.reading.stream import Stream


def assemble(items: Iterator[Item]) -> list[PostedBoard]:
    assembler = Assembler(Stream(items))
    while item := assembler.stream.peek():
        assembler.read(item)
    if not assembler.boards:
        raise BoardError("no board in the input")
    return assembler.boards


class Assembler:
    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.boards: list[PostedBoard] = []
        self.trust = 0  # in the last board's answer
        self.sized = False  # whether the last board had a size line
        self.size_above = 0  # of the last board, while nothing has followed it

    def read(self, item: Item) -> None:
        stream = self.stream
        size_above, self.size_above = self.size_above, 0
        if isinstance(item, Answer):
            self.read_answer(item)
        elif not isinstance(item, Row):
            stream.take()
        elif self.is_lone(0):
            self.read_number(item)
        elif item.delimiter and not item.filled and not self.starts_square(0):
            stream.take_as_blank()
        else:
            cells = take_one_line_board(stream, item, size_above)
            self.add(
                cells or take_rows(stream, None, item.line_number), item.line_number, sized=False
            )

    def add(self, cells: bytes, line_number: int, sized: bool) -> None:
        self.boards.append(posted_board(cells, isqrt(len(cells)), line_number))
        self.trust, self.sized, self.size_above = 0, sized, self.boards[-1].size

    def attach(self, answer: int | None, trust: int) -> None:
        if self.boards and answer is not None and trust > self.trust:
            last = self.boards.pop()
            self.boards.append(posted_board(cells_of(last), last.size, last.line_number, answer))
            self.trust = trust

    def read_answer(self, answer: Answer) -> None:
        self.stream.take()
        value, row = answer.value, self.stream.row()
        if answer.heading and row and self.is_lone(0) and not self.has_its_rows(0):
            if not self.boards:
                return
            value = whole_value(row.filled[0])
            self.stream.take()
        self.attach(value, answer.trust)

    def read_number(self, row: Row) -> None:
        """A lone number is a heading, the last board's answer, a 1x1 board or a size."""
        stream, text = self.stream, row.filled[0]
        value, following = whole_value(text), stream.peek(1)
        has_its_rows = self.has_its_rows(0)
        counts_the_next = value == 1 and self.is_lone(1) and self.has_its_rows(1)
        set_apart = row.labelled or (row.commented and following and not following.commented)

        if set_apart and (counts_the_next or not has_its_rows):
            if row.commented and is_tile(text) and not row.gap and following and following.gap:
                self.attach(value, OUTPUT)
            stream.take()
        elif counts_the_next and not self.is_lone(2):
            raise BoardError(
                "1 may be a board's size or only its number in a list", row.line_number
            )
        elif not has_its_rows and self.can_be_answer(row):
            self.attach(value, OUTPUT)
            stream.take()
        elif not self.boards and not stream.row(1) and (value or 0) > MAX_BOARD_SIZE:
            self.add(bytes([read_cell(text, row.line_number)]), row.line_number, sized=False)
            stream.take()
        elif self.boards and not has_its_rows and (self.is_lone(1) or not stream.row(1)):
            raise BoardError(
                Phrase("{text} is neither a size nor an answer", text=excerpt(text)),
                row.line_number,
            )
        elif value is None or value < 1:
            raise BoardError(
                Phrase(
                    "{text} is not a board size (1 to {size})",
                    text=excerpt(text),
                    size=MAX_BOARD_SIZE,
                ),
                row.line_number,
            )
        else:
            self.refuse_unclear_size(row, value)
            stream.take()
            self.add(take_rows(stream, value, row.line_number), row.line_number, sized=True)

    def can_be_answer(self, row: Row) -> bool:
        text, below = row.filled[0], self.stream.row(1)
        value = whole_value(text)
        if not self.boards or self.trust or value is None or value < 0:
            return False
        if not below or below.gap or self.is_lone(1):
            return True
        # Straight above rows of about that width, in a text with sizes, it is a wrong size.
        return is_tile(text) and not (self.sized and abs(value - len(below.cells)) <= 2)

    def refuse_unclear_size(self, row: Row, size: int) -> None:
        """`4,,,` is also a row, and the blank row after its board is also a last row."""
        rows = self.stream.run() if row.delimiter and is_tile(row.filled[0]) else []
        width = len(row.cells)
        if size == width and len(rows) > width + 1 and not rows[width].filled:
            raise BoardError(
                Phrase("{size} may be the board's size or its first tile", size=size),
                row.line_number,
            )

    def is_lone(self, distance: int) -> bool:
        """Whether the line is one number, perhaps padded by a spreadsheet, and not a sparse row."""
        row = self.stream.row(distance)
        if not row or row.listed or len(row.filled) != 1:
            return False
        return not row.delimiter or not (is_tile(row.filled[0]) and self.starts_square(distance))

    def starts_square(self, distance: int) -> bool:
        rows = self.stream.run(distance)
        visible = any(row.filled for row in rows) or (rows[0].delimiter != "\t" and not self.boards)
        return visible and len(rows) == len(rows[0].cells)

    def has_its_rows(self, distance: int) -> bool:
        """Whether the line after a lone number is as wide as that number says."""
        number, row = self.stream.row(distance), self.stream.row(distance + 1)
        size = whole_value(number.filled[0]) if number else None
        if not row or not size:
            return False
        if row.delimiter:
            return len(row.filled) <= size <= len(row.cells)
        return len(row.cells) == size
