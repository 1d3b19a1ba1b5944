"""Single rows as people post them, perhaps each with its result: `[4,0,0,4] -> [8,0,0,0]`."""

import re
from typing import NamedTuple

from tilemax.errors import BoardError
from tilemax.phrase import Phrase
from tilemax.reading.answers import ARROW, move_named_in
from tilemax.reading.cells import flat_size, is_tile, read_cell
from tilemax.rules import lanes_toward, play_move, tile_of

LONGEST_LANE = 8  # nine cells on one line are a board
ROW = r"[\[({]? ?[0-9.]+(?:(?: ?, ?| )[0-9.]+)+ ?[\])}]?"
LANE = re.compile(
    rf"[^0-9\[({{]{{0,40}}(?P<before>{ROW})(?:[^0-9\[({{]{{0,20}}?{ARROW}[^0-9\[({{]{{0,20}}"
    rf"(?P<after>{ROW}))?[^0-9]{{0,40}}"
)
LABEL = re.compile(rf"^[^0-9\[({{]{{0,20}}[0-9]{{1,3}}[.):](?= [\[({{].*{ARROW})")  # "Example 1:"
LONGEST_LINE = 400
TWO_READINGS = Phrase(
    "this may be one row of {count} cells, or a size and a board; write the row in brackets, "
    "or the board as 2 / 2 4 / 0 8"
)


class Lane(NamedTuple):
    cells: bytes
    line_number: int
    move: str = ""
    posted: tuple[int, ...] | None = None

    def after(self, line: str) -> tuple[int, ...]:
        """Up and down take it as a column, from the top."""
        size, cells = len(self.cells), self.cells
        for move in line:
            square = cells.ljust(size * size, b"\0")
            moved = play_move(square, size, "L" if move in "LU" else "R")
            cells = bytes(moved[cell] for cell in lanes_toward("L", size)[0])
        return tuple(map(tile_of, cells))


def lanes_in(text: str) -> list[Lane]:
    """Empty unless the text is one row, or rows that each have a result. It is normalized."""
    numbered = enumerate((" ".join(line.split()) for line in text.split("\n")), 1)
    lines = {number: line for number, line in numbered if re.search("[0-9]", line)}
    if any(len(line) > LONGEST_LINE for line in lines.values()):
        return []
    lanes = []
    for number, match in lane_matches(lines).items():
        before, after = (re.findall("[0-9.]+", match[part] or "") for part in ("before", "after"))
        if len(before) > LONGEST_LANE or not is_tile(before[0]):
            return []
        if flat_size(before) and not after and match["before"][0].isdigit():
            raise BoardError(TWO_READINGS.about(count=len(before)), number)
        if after and len(after) != len(before):
            raise BoardError("the result has another length than its row", number)
        cells = bytes(read_cell(cell, number) for cell in before)
        posted = tuple(tile_of(read_cell(cell, number)) for cell in after)
        lanes.append(Lane(cells, number, move_named_in(lines[number]), posted or None))
    return lanes


def lane_matches(lines: dict[int, str]) -> dict[int, re.Match[str]]:
    """By line number. Empty if a line is neither a lane nor a title."""
    matches = {}
    for number, line in lines.items():
        match = LANE.fullmatch(LABEL.sub("", line))
        if match and (match["after"] or len(lines) == 1):
            matches[number] = match
    others = [n for n, line in lines.items() if n not in matches and not is_a_title(line)]
    if matches and others and all(re.search(ARROW, lines[number]) for number in others):
        raise BoardError("this is not a row of tiles with its result", others[0])
    return {} if others else matches


def is_a_title(line: str) -> bool:
    return any(map(str.isalpha, line)) and not re.search(f"{ROW}|{ARROW}", line)
