"""Builds boards from classified lines, and decides what each number that stands alone is."""

from collections.abc import Callable, Iterator

from tilemax.board import MAX_BOARD_SIZE
from tilemax.errors import BoardError, excerpt
from tilemax.phrase import Phrase
from tilemax.reading.answers import OUTPUT
from tilemax.reading.cells import is_tile, read_cell, whole_value
from tilemax.reading.contest import Reading
from tilemax.reading.grid import CLASSIC_SIZE, refuse_unclear_size, take_one_line_board, take_rows
from tilemax.reading.items import Answer, Code, Item, Move, Row, Title
from tilemax.reading.outputs import read_block_of_answers, read_output
from tilemax.reading.posted import Posted
from tilemax.reading.stream import Stream

NUMBERED_MOVES = {0: "L", 1: "U", 2: "R", 3: "D"}  # as in Kattis's problem
RUN_TOGETHER = "line {line}: rows with nothing between them were read as several 4x4 boards"
PERHAPS_A_RESULT = (
    "line {line}: this may show what the board above turns into, but was read as a case"
)


def assemble(items: Callable[[], Iterator[Item]], is_program: bool) -> Reading:
    """The first number is a count of test cases only if the text has no reading without one."""
    try:
        return Assembler(items(), is_program).read_all()
    except BoardError:
        if reading := Assembler(items(), is_program).read_counted():
            return reading
        raise


class Assembler:
    def __init__(self, items: Iterator[Item], is_program: bool) -> None:
        self.stream, self.is_program = Stream(items), is_program
        self.posted = Posted()
        self.size_above = 0  # of the last board, while nothing has followed it

    def read_all(self) -> Reading:
        while item := self.stream.peek():
            self.read(item)
        if not self.posted.boards:
            raise BoardError("no board in the input")
        return self.posted

    def read_counted(self) -> Reading | None:
        stream = self.stream
        while stream.peek() and not stream.row():
            stream.take()
        first, cases = stream.row(), stream.lone_value()
        if not first or not cases or first.move:
            return None
        stream.take()
        if cases == 1 and not stream.is_lone():  # it is rather a wrong size
            return None
        is_plainly_a_count = stream.has_its_rows() and 1 not in (cases, stream.lone_value())
        try:
            found = len(self.read_all().boards)
        except BoardError:
            if is_plainly_a_count:
                raise
            return None
        if found != cases and is_plainly_a_count:
            cause = "the count of cases is {cases}, but the input has {boards}"
            raise BoardError(Phrase(cause, cases=cases, boards=found), first.line_number)
        return self.posted if found == cases else None

    def read(self, item: Item) -> None:
        stream, posted = self.stream, self.posted
        size_above, self.size_above = self.size_above, 0
        if posted.unanswered > 1 and read_block_of_answers(stream, posted):
            return
        if isinstance(item, Answer):
            read_output(stream, posted, item)
        elif not isinstance(item, Row):
            self.read_other(item, follows_board=bool(size_above))
        elif stream.is_lone():
            self.read_number(item, size_above)
        elif item.delimiter and not item.filled and not stream.starts_square():
            stream.take_as_blank()
        else:
            self.read_rows(item, size_above)

    def add(self, cells: bytes, first: Row, sized: bool) -> None:
        self.posted.add(cells, first.line_number, sized, first.move)
        self.size_above, self.stream.has_given_a_board = self.posted.last.size, True

    def read_rows(self, row: Row, size_above: int) -> None:
        """A board without a size line."""
        cells = take_one_line_board(self.stream, row, size_above)
        runs_on = size_above == len(row.cells) and not (cells or row.parted)
        if runs_on and row.gap <= self.stream.spacing:
            self.note(RUN_TOGETHER, row)
        follows_prose = isinstance(title := self.stream.taken, Title) and title.is_prose
        cells = cells or take_rows(self.stream, None, row.line_number)
        if follows_prose and self.posted.may_be_a_result(cells):
            self.note(PERHAPS_A_RESULT, row)
        self.add(cells, row, sized=False)

    def note(self, doubt: str, row: Row) -> None:
        if not self.posted.notes:
            self.posted.notes.append(Phrase(doubt, line=row.line_number))

    def read_other(self, item: Item, follows_board: bool) -> None:
        self.stream.take()
        below = self.stream.row()
        if isinstance(item, Code):
            self.posted.close()
            if item.note:
                self.posted.notes.append(item.note)
        elif isinstance(item, Move) and follows_board and (not below or item.gap <= below.gap):
            self.posted.add_move(item.direction)  # nearer to the next board, it is a title

    def read_number(self, row: Row, size_above: int) -> None:
        """It is a heading, the last board's move or answer, a 1x1 board or a size."""
        stream, posted, text = self.stream, self.posted, row.filled[0]
        value, following = whole_value(text), stream.peek(1)
        has_its_rows = stream.has_its_rows()
        counts_the_next = value == 1 and stream.is_lone(1) and stream.has_its_rows(1)

        if row.move:
            self.read_sized(row, value)
            return
        if self.is_set_apart(row) and (counts_the_next or not has_its_rows):
            if row.commented and is_tile(text) and not row.gap and following and following.gap:
                posted.add_answer(value, OUTPUT)
        elif self.is_move(row, size_above) and (counts_the_next or not has_its_rows):
            self.read_move(int(text))
        elif not has_its_rows and self.can_be_answer(row):
            posted.add_answer(value, OUTPUT)
        elif self.is_program and (counts_the_next or not self.can_be_size(value)):
            pass  # programs are full of numbers
        elif counts_the_next and not stream.is_lone(2):
            raise BoardError(
                "1 may be a board's size or only its number in a list", row.line_number
            )
        elif not posted.boards and not stream.row(1) and (value or 0) > MAX_BOARD_SIZE:
            self.add(bytes([read_cell(text, row.line_number)]), row, sized=False)
        elif posted.boards and not has_its_rows and (stream.is_lone(1) or not stream.row(1)):
            cause = Phrase("{text} is neither a size nor an answer", text=excerpt(text))
            raise BoardError(cause, row.line_number)
        else:
            self.read_sized(row, value)
            return
        stream.take()

    def read_sized(self, row: Row, size: int | None) -> None:
        if size is None or size < 1:
            text = excerpt(row.filled[0])
            cause = Phrase(
                "{text} is not a board size (1 to {size})", text=text, size=MAX_BOARD_SIZE
            )
            raise BoardError(cause, row.line_number)
        refuse_unclear_size(self.stream, row, size)
        self.stream.take()
        self.add(take_rows(self.stream, size, row.line_number), row, sized=True)

    def is_set_apart(self, row: Row) -> bool:
        """By a label, or by being a comment on something: "N = 3", "# 2", "// 20131"."""
        following = self.stream.peek(1)
        if row.labelled or (row.commented and following and not following.commented):
            return True
        is_aside = (row.commented or self.is_program) and not self.stream.row(1)
        return is_aside and not is_tile(row.filled[0]) and bool(self.posted.boards)

    def is_move(self, row: Row, size_above: int) -> bool:
        """Kattis's input is four rows and a digit."""
        below = self.stream.row(1)
        is_digit = row.filled[0] in map(str, NUMBERED_MOVES)
        is_in_place = size_above == CLASSIC_SIZE and not self.posted.last_is_sized
        return is_digit and is_in_place and (not below or row.gap <= below.gap)

    def read_move(self, digit: int) -> None:
        self.posted.add_move(NUMBERED_MOVES[digit])
        if digit == sum(map(sum, self.posted.last)):  # then it is the right answer too
            self.posted.add_answer(digit, OUTPUT)

    def can_be_answer(self, row: Row) -> bool:
        text, below = row.filled[0], self.stream.row(1)
        value = whole_value(text)
        if not self.posted.awaits_answer or value is None or value < 0:
            return False
        if not below or below.gap or self.stream.is_lone(1):
            return True
        # Straight above rows of about that width, in a text with sizes, it is a wrong size.
        is_wrong_size = self.posted.last_is_sized and abs(value - len(below.cells)) <= 2
        return is_tile(text) and not is_wrong_size

    def can_be_size(self, value: int | None) -> bool:
        below = self.stream.row(1)
        if value == 1 and self.stream.is_lone(1):
            tile = self.stream.lone_value(1)
            return bool(tile) and is_tile(str(tile))
        return bool(value and value <= MAX_BOARD_SIZE and below and not self.stream.is_lone(1))
