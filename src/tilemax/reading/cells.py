"""Cells as people write them, and the rows that one piece of text holds."""

import re
from math import isqrt

from tilemax.board import EXPONENTS, MAX_BOARD_SIZE, TOO_LARGE, exponent_of
from tilemax.errors import BoardError, excerpt
from tilemax.phrase import Phrase

MOST_CELLS = MAX_BOARD_SIZE * MAX_BOARD_SIZE + 2  # past this a line is too long whatever follows
LONGEST_ROW = 100_000  # characters; MOST_CELLS of the longest numbers take fewer
SMALLEST_FLAT_SIZE = 3  # four cells alone are more likely one row of a larger board
TILES = {str(tile): exponent for tile, exponent in EXPONENTS.items()}
WRITTEN = {**TILES, "": 0, ".": 0}

NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?")
LOOKS_LIKE_A_TILE = re.compile(r"[0-9OoIl]+|[0-9]+\.0+")
WORD = re.compile(r"[^\W\d_]{2}|[^\W\d\x00-\x7f\xb2\xb3\xb9]|[-=]>|[→⇒]")
# No group after a comma is a tile itself, so these can be nothing else.
THOUSANDS = re.compile(
    "(?<![0-9])(?:{})(?![0-9])".format("|".join(f"{tile:,}" for tile in EXPONENTS if tile > 999))
)

# A row's cells, and the delimiter if that lets a cell be empty.
Cells = tuple[list[str], str]


def join_thousands(text: str) -> str:
    return THOUSANDS.sub(lambda match: match[0].replace(",", ""), text)


def split_rows(text: str) -> list[Cells]:
    """One row, or several that `/`, `;` or `,` part, as in `2 / 2 2 / 4 0`."""
    if "," in text:
        text = join_thousands(text)
    text = text.replace('"', "").replace("'", "")
    for mark, inner in (("/", r"[\s,;]"), (";", r"[\s,]"), (",", r"\s")):
        if mark in text:
            pieces = [piece.strip() for piece in text.split(mark, MOST_CELLS)]
            has_rows = any(re.search(inner, piece) for piece in pieces[:MOST_CELLS])
            if has_rows and not (mark == "/" and re.search(r"[^\W\d]/", text)):  # as in n/a
                return [split_cells(piece) for piece in pieces if piece]
    return [split_cells(text)]


def split_cells(text: str) -> Cells:
    if "|" in text:
        text = text.strip().removeprefix("|").removesuffix("|")
    for delimiter in "|;,\t":
        if delimiter in text:
            cells = [cell.strip() for cell in text.split(delimiter, MOST_CELLS)]
            if delimiter != "\t" or not any(" " in cell for cell in cells):
                return cells, delimiter
    return text.split(None, MOST_CELLS), ""


def refuse_if_endless(text: str, line_number: int) -> bool:
    """Whether `text` is too long to be a row. It is refused unless it starts like prose."""
    if len(text) > LONGEST_ROW and is_data(split_rows(text[:LONGEST_ROW])):
        raise BoardError(TOO_LARGE, line_number)
    return len(text) > LONGEST_ROW


def is_cell(text: str) -> bool:
    return text in WRITTEN or bool(NUMBER.fullmatch(text))


def is_data(rows: list[Cells]) -> bool:
    """Whether these are rows, if perhaps mistyped ones, and not a title or a sentence."""
    cells = [cell for row, _ in rows for cell in row]
    if all(map(is_cell, cells)):
        return bool(cells)
    words = [word for cell in cells for word in cell.split(None, MOST_CELLS)]
    if len(words) > 1 and all(is_cell(w) or LOOKS_LIKE_A_TILE.fullmatch(w) for w in words):
        return True
    if len(words) < 2 or any(map(WORD.search, words)):
        return False
    tiles = sum(word in ("O", "o", ".") or (is_tile(word) and word[-1:] != ".") for word in words)
    return tiles > 0 if len(cells) > 1 and rows[0][1] else 2 * tiles >= len(words)


def are_mostly_tiles(cells: list[str]) -> bool:
    """Of those that are not empty. A table of directions has no tile at all."""
    filled = [cell for cell in cells if WRITTEN.get(cell) != 0]
    return 3 * sum(map(is_tile, filled)) >= 2 * len(filled)


def could_be_a_board(cells: list[str]) -> bool:
    """Unlike a grid of zeros, or a table of the powers of two."""
    exponents = [WRITTEN.get(cell.removesuffix(".0").removesuffix("."), 0) for cell in cells]
    is_table = len(cells) >= SMALLEST_FLAT_SIZE**2 and exponents == sorted(set(exponents))
    return any(exponents) and not is_table and are_mostly_tiles(cells)


def flat_size(cells: list[str]) -> int:
    """The size of the board that these could be on their own, with that size in front or not."""
    size = isqrt(len(cells))
    is_sized = size * size + 1 == len(cells) and whole_value(cells[0]) == size
    return size if is_sized or (size * size == len(cells) and size >= SMALLEST_FLAT_SIZE) else 0


def whole_value(cell: str) -> int | None:
    """The cell's value if it is a whole number, as `4` and `4.0` are."""
    if cell.isascii() and cell.isdigit():
        return int(cell)
    if not NUMBER.fullmatch(cell):
        return None
    from decimal import Decimal

    value = Decimal(cell)
    return int(value) if value == int(value) else None


def is_tile(cell: str) -> bool:
    return cell in WRITTEN or whole_value(cell) in EXPONENTS


def read_cell(cell: str, line_number: int) -> int:
    if cell in WRITTEN:
        return WRITTEN[cell]
    if not NUMBER.fullmatch(cell):
        raise BoardError(Phrase("{cell} is not a number", cell=excerpt(cell)), line_number)
    value = whole_value(cell)
    if value is None:
        raise BoardError(Phrase("{cell} is not a tile", cell=excerpt(cell)), line_number)
    return exponent_of(value, line_number)
