"""Says what each line of a text is: one of the kinds in items.py."""

import re
from collections.abc import Iterator

from tilemax.board import MOVES_BY_NAME
from tilemax.errors import BoardError
from tilemax.reading.answers import ARROW, read_answer, read_numbered
from tilemax.reading.cells import is_data, is_tile, refuse_if_endless, split_cells, split_rows
from tilemax.reading.items import Answer, Code, Item, Move, Row, Title
from tilemax.reading.lists import CLOSES, PUNCTUATION, opens_list, read_list_rows, stray_text
from tilemax.reading.marks import CODE, COMMENT_MARKS, FOLD, LINE

PLAIN_ROW = re.compile(r"[0-9][0-9 ]*")
SIGN_OF_DATA = re.compile(r"[0-9.,;|\[{(]|\bO\b")
REMARK = re.compile(r"//|#|/\*|\*/")
FENCE = re.compile(r"(?:`{3,}|~{3,})[a-zA-Z+]*|[\[\]{}()][\[\]{}(),;\s]*|\*/|\"{3}|'{3}")
RULE = re.compile(r"(?=.{0,20}?(?:[-=_*─━]{3}|\|:?-))[-=_*+|:\s─-╿]+")
ORDINAL = re.compile(r"[0-9]+[.)]|[0-9]+\s*[xX*\xd7]\s*[0-9]+|[0-9]+(?:\. ?[0-9]+){2}\.?")
LEADING_CELLS = re.compile(r"[0-9.][0-9\s.,;/|]*")
LABEL = re.compile(r"[^:=]{1,40}[:=]")
WITH_MOVE = re.compile(r"(?:(?P<size>[0-9]{1,2}) +)?(?P<move>[^\W\d]{1,5})")
ARROW_TO_ROWS = re.compile(rf"(?:^|(?<=[\]}})])) ?{ARROW} ?(?=[\[{{(]|[0-9]+,? +[0-9])")


def classify(text: str, is_program: bool) -> Iterator[Item]:
    if not re.search("[0-9.,;]", text):
        return
    lines = LineReader()
    number, position, gap = 1, 0, 0
    for match in LINE.finditer(text):
        line_ends = text.count("\n", position, match.start())
        number, position = number + line_ends, match.end()
        gap += max(0, line_ends - 1)
        line = match[0]
        marks = COMMENT_MARKS.match(line)
        try:
            items = lines.read(line, marks.end() if marks else 0, number)
        except BoardError:
            if not is_program:
                raise
            items = [Code()]
        for item in items:
            item.line_number = item.line_number or number
            item.gap, gap = gap, 0
            item.commented = bool(marks)
            yield item
        gap += not items
        number += line.count(FOLD)


class LineReader:
    """Reads one line at a time, and remembers the brackets, fences and cases between them."""

    def __init__(self) -> None:
        self.parted = self.in_list = False
        self.next_case = 1

    def read(self, line: str, start: int, number: int) -> list[Item]:
        """Its comment marks end at `start`."""
        if PLAIN_ROW.fullmatch(line):  # most lines are
            row, self.parted = Row(cells=split_cells(line)[0], parted=self.parted), False
            return [row]
        if answer := self.read_numbered(line):
            return [answer]
        first, *results = ARROW_TO_ROWS.split(line[start:])
        items = []
        for piece in (first, *(piece for result in results for piece in ("=>", result))):
            for item in self.read_piece(piece, number):
                item.parted, self.parted = item.parted or self.parted, False
                items.append(item)
        if items and isinstance(items[-1], Row) and line.lstrip().startswith("#"):
            self.next_case = 1
        return items

    def read_numbered(self, line: str) -> Answer | None:
        """Out of turn, "#2 4" is rather a row of a 2x2 board in a comment."""
        answer = read_numbered(line.strip().lstrip("/*> "))
        if not answer or not answer.case:
            return None
        if answer.case != self.next_case and is_tile(str(answer.case)) and ":" not in line:
            return None
        self.next_case = answer.case + 1
        return answer

    def read_piece(self, line: str, number: int) -> Iterator[Item]:
        text = line.strip()
        with_move = WITH_MOVE.fullmatch(text)
        move = MOVES_BY_NAME.get(with_move["move"].lower()) if with_move else None
        if text == CODE:
            self.in_list = False
            yield Code()
        elif with_move and move:
            size = with_move["size"]
            yield Row(cells=[size], move=move) if size else Move(direction=move)
        elif text[:1].isalpha() and not SIGN_OF_DATA.search(line):
            self.in_list = False
            yield read_answer(text) or Title(text=text)
        elif FENCE.fullmatch(text):
            self.parted, self.in_list = True, opens_list(text)
        elif text and not RULE.fullmatch(text):
            yield from self.read_text(line.replace("`", "").replace("│", "|"), number)
        elif "\t" in line and not text:
            yield from self.read_text(line, number)

    def read_text(self, line: str, number: int) -> Iterator[Item]:
        data, *remarks = REMARK.split(line, 1)
        in_list, self.in_list = self.in_list, opens_list(data)
        found = False
        for piece in read_list_rows(data, number, in_list):
            found = True
            if isinstance(piece, Row):
                yield piece
            else:
                yield from self.read_after_list(piece, number)
        if not found:
            if refuse_if_endless(data, number):
                yield Title(text="")
                return
            items = read_plain(data)
            if not items:
                yield read_answer(line) or Title(text=data)
                return
            yield from items
        answer = read_answer(remarks[0]) if remarks else None
        if answer and answer.value is not None:
            yield answer

    def read_after_list(self, text: str, number: int) -> Iterator[Item]:
        self.parted = bool(CLOSES.match(text))
        self.in_list |= not self.parted and text.strip() == ","
        answer = read_answer(text.lstrip("]})" + PUNCTUATION))
        if answer:
            yield answer
        elif not self.parted and re.search("[0-9]", text):
            raise stray_text(text, number)


def read_plain(line: str) -> list[Item]:
    """The rows of a line without brackets, and an answer after them. Nothing for a title."""
    text = line.strip()
    if ORDINAL.fullmatch(text) or read_answer(text):
        return []
    cells = LEADING_CELLS.match(text)
    answer = read_answer(text[cells.end() :]) if cells else None
    if cells and answer and answer.value is not None:
        return [*read_plain(line[: line.index(cells[0]) + cells.end()].rstrip(" ")), answer]
    label = LABEL.match(text)
    rows = split_rows(text[label.end() :].strip() if label else line)
    if label:
        # "Input: 2 0 2" has a row, "N = 3" may be a size, and "Date: 2024 12 25" is a title.
        values = [cell for row, _ in rows for cell in row]
        if len(values) > 1 and label[0].count(",") == len(values) - 1:  # "dir, depth: 0, 2"
            return []
        if len(values) > 1 and 2 * sum(is_tile(value) for value in values) < len(values):
            return []
        if len(label[0].split()) > 2 and is_data(split_rows(text)):
            label, rows = None, split_rows(text)
    if not is_data(rows):
        return []
    return [Row(cells=row, delimiter=mark, labelled=bool(label)) for row, mark in rows]
