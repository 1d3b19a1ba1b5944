"""Drops the rows that belong to no board: a label's numbers, and a program's many others."""

from collections.abc import Iterator
from itertools import chain

from tilemax.phrase import Phrase
from tilemax.reading.cells import are_mostly_tiles, could_be_a_board, flat_size
from tilemax.reading.items import Code, Item, Row, Title


def sift(items: Iterator[Item], is_program: bool) -> Iterator[Item]:
    items = without_labels(items)
    return without_strays(items) if is_program else items


def without_labels(items: Iterator[Item]) -> Iterator[Item]:
    """`dir depth: 0 2` is no row, as it fits neither the line above nor the one below."""
    above: Item | None = None
    item = next(items, None)
    for below in chain(items, [None]):
        if isinstance(item, Row) and item.labelled and is_wide(item) and not flat_size(item.cells):
            near = (above if not item.gap else None, below)
            rows = [row for row in near if isinstance(row, Row) and is_wide(row)]
            if not any(row.labelled or len(row.cells) == len(item.cells) for row in rows):
                item = Title(item.line_number, item.gap, item.parted, text="")
        if item:
            yield item
        above, item = item, below


def without_strays(items: Iterator[Item]) -> Iterator[Item]:
    """Rows that are nearly a board stay, so that a mistyped board is refused and not lost."""
    number: Row | None = None
    rows: list[Row] = []
    for item in chain(items, [None]):
        row = item if isinstance(item, Row) and is_wide(item) else None
        if not row or (rows and not continues(rows, row)):
            yield from sifted(number, rows)
            number, rows = None, []
        if row:
            rows.append(row)
        elif isinstance(item, Row):
            number = item
        elif item:
            yield item


def sifted(number: Row | None, rows: list[Row]) -> list[Item]:
    """A number that is the size of the rows below it stays or goes with them."""
    above = [number] if number else []
    is_size = bool(number and rows and number.filled == [str(len(rows))] == [str(width_of(rows))])
    is_sized_board = is_size and are_mostly_tiles(cells_in(rows))
    if not rows or is_sized_board or look_like_a_board(rows, bool(number)):
        return [*above, *rows]
    return [stray(rows)] if is_size else [*above, stray(rows)]


def width_of(rows: list[Row]) -> int:
    return min(len(row.cells) for row in rows)


def is_wide(row: Row) -> bool:
    return row.listed or len(row.filled) > 1


def continues(rows: list[Row], row: Row) -> bool:
    last = rows[-1]
    if row.parted or row.listed != last.listed:
        return False
    is_evenly_spaced = len(rows) == 1 or row.gap <= last.gap
    return not row.gap or (is_evenly_spaced and len(row.cells) == len(last.cells))


def cells_in(rows: list[Row]) -> list[str]:
    return [cell for row in rows for cell in row.cells]


def look_like_a_board(rows: list[Row], has_size: bool) -> bool:
    width = width_of(rows)
    is_about_square = len(rows) == width > 1 or len(rows) + has_size >= max(3, width - 1)
    has_one_a_line = all(flat_size(row.cells) for row in rows)
    return (is_about_square or has_one_a_line) and could_be_a_board(cells_in(rows))


def stray(rows: list[Row]) -> Code:
    note = Phrase("line {line}: skipped these rows, which make no board", line=rows[0].line_number)
    is_worth_a_note = len(rows) > 1 and could_be_a_board(cells_in(rows))
    return Code(rows[0].line_number, note=note if is_worth_a_note else None)
