"""Takes one board's rows from the stream, and refuses any that do not make a square."""

from math import isqrt

from tilemax.board import MAX_BOARD_SIZE, TOO_LARGE, counted
from tilemax.errors import BoardError
from tilemax.phrase import Phrase
from tilemax.reading.cells import WRITTEN, flat_size, is_tile, read_cell, split_cells, whole_value
from tilemax.reading.items import Item, Row, Title
from tilemax.reading.stream import Stream

CLASSIC_SIZE = 4  # the original game's, which many inputs take for granted


def take_one_line_board(stream: Stream, row: Row, size_above: int) -> bytes | None:
    """The cells if `row` is a whole board, with or without its size in front."""
    count, size = len(row.cells), flat_size(row.cells)
    if not size:
        return None
    could_be_a_row = count <= MAX_BOARD_SIZE and is_tile(row.cells[0])
    extra_row = count == size_above and not row.parted
    if could_be_a_row and (extra_row or continues_below(count, stream.row(1))):
        return None
    if size > MAX_BOARD_SIZE:
        raise BoardError(TOO_LARGE, row.line_number)
    stream.take()
    return bytes(read_cell(cell, row.line_number) for cell in row.cells[-size * size :])


def continues_below(width: int, below: Row | None) -> bool:
    if not below or below.parted or len(below.cells) < 2:
        return False
    starts_with_size = whole_value(below.cells[0]) == isqrt(len(below.cells))
    return len(below.cells) == width or not (below.gap or starts_with_size)


def take_rows(stream: Stream, size: int | None, line_number: int) -> bytes:
    """The cells of a board whose size line, if it has one, was on `line_number`."""
    above = stream.taken
    model = next((row for row in stream.run() if row.filled), None) or first_filled(stream)
    width = size or len(model.cells if model else ())
    if width > MAX_BOARD_SIZE and (size or not model or len(model.filled) > MAX_BOARD_SIZE):
        raise BoardError(TOO_LARGE, line_number)
    rows: list[Row] = []
    spacing = 0
    while len(rows) < width and (row := stream.row()) and not (rows and row.parted):
        if not row.filled and row.delimiter and model and row.delimiter != model.delimiter:
            stream.take_as_blank()
            continue
        if len(rows) > 1 and not size and row.gap > spacing and span(rows) <= len(rows):
            break  # what is left of the width is padding
        if len(row.cells) != width and not (row.delimiter and span([row]) <= width):
            raise wrong_length(row, width)
        spacing = max(spacing, row.gap) if rows else 0
        rows.append(row)
        stream.take()
    if len(rows) < (size or max(2 if width > 1 else 1, span(rows))):
        raise missing_rows([above, stream.peek()], rows, size, width, line_number)
    if len(rows) > MAX_BOARD_SIZE:
        raise BoardError(TOO_LARGE, line_number)
    cells = read_square(rows)
    stream.spacing = spacing
    refuse_extra_rows(stream, rows, size)
    return cells


def refuse_unclear_size(stream: Stream, row: Row, size: int) -> None:
    """`4,,,` is also a row, and the blank row after its board is also a last row."""
    rows = stream.run() if row.delimiter and is_tile(row.filled[0]) else []
    width = len(row.cells)
    if size == width and len(rows) > width + 1 and not rows[width].filled:
        raise BoardError(
            Phrase("{size} may be the board's size or its first tile", size=size), row.line_number
        )


def first_filled(stream: Stream) -> Row | None:
    rows = (stream.row(distance) for distance in range(MAX_BOARD_SIZE))
    return next((row for row in rows if not row or row.filled), None) or stream.row()


def filled_columns(rows: list[Row]) -> range:
    columns = [column for row in rows for column, cell in enumerate(row.cells) if cell]
    return range(min(columns), max(columns) + 1) if columns else range(0)


def span(rows: list[Row]) -> int:
    return len(filled_columns(rows))


def read_square(rows: list[Row]) -> bytes:
    """Drops empty outer columns that come from indentation or a trailing delimiter."""
    size, start = len(rows), 0
    if any(len(row.cells) != size for row in rows):
        columns = filled_columns(rows)
        start = max(0, columns.stop - size)
        for row in rows:
            if len(row.cells) < start + size or start > columns.start:
                raise wrong_length(next((r for r in rows if len(r.cells) != size), row), size)
        if columns and start < columns.start and all(len(r.cells) > start + size for r in rows):
            raise BoardError(
                "it is unclear which empty columns belong to the board", rows[0].line_number
            )
    cells = [(cell, row.line_number) for row in rows for cell in row.cells[start : start + size]]
    return bytes([WRITTEN[cell] if cell in WRITTEN else read_cell(cell, at) for cell, at in cells])


def refuse_extra_rows(stream: Stream, rows: list[Row], size: int | None) -> None:
    """A board without a size line needs more room before it than there is between rows."""
    row = stream.row()
    if not row or row.parted or row.gap > stream.spacing:
        return
    if not row.listed and len(row.filled) <= 1:
        return  # a size, an answer or a spreadsheet's blank row
    widths = [len(row.cells) for row in stream.run()[:CLASSIC_SIZE]]
    if not size and not row.listed and [len(rows), *widths] == [CLASSIC_SIZE] * (1 + CLASSIC_SIZE):
        return
    for cell in row.cells:
        read_cell(cell, row.line_number)
    count = len(rows) + len(stream.run())
    found = (
        Phrase("over {size} rows", size=MAX_BOARD_SIZE)
        if count > MAX_BOARD_SIZE
        else Phrase("{count} rows", count=count)
    )
    raise BoardError(not_square(found, size, len(rows)), row.line_number)


def refuse_mistyped(cells: list[str], line_number: int) -> None:
    """A cell that is no whole number is a likelier cause than the board's shape."""
    for cell in cells:
        if whole_value(cell) is None:
            read_cell(cell, line_number)


def wrong_length(row: Row, width: int) -> BoardError:
    refuse_mistyped(row.cells[:MAX_BOARD_SIZE], row.line_number)
    if len(row.filled) > MAX_BOARD_SIZE * MAX_BOARD_SIZE:
        return BoardError(TOO_LARGE, row.line_number)
    return BoardError(
        Phrase(
            "{cells} where {needed}", cells=counted(len(row.cells), "cell"), needed=needed(width)
        ),
        row.line_number,
    )


def missing_rows(
    around: list[Item | None], rows: list[Row], size: int | None, width: int, line_number: int
) -> BoardError:
    for title in (item for item in around if isinstance(item, Title)):
        cells = split_cells(title.text)[0]
        tiles = sum(cell in WRITTEN for cell in cells)
        is_below = title.line_number >= line_number
        # It is a row too mistyped to look like one.
        if tiles >= max(2, width - 1) or (
            is_below and len(cells) == width and (tiles or width == 1)
        ):
            refuse_mistyped(cells, title.line_number)
    for row in rows:
        refuse_mistyped(row.cells, row.line_number)
    found = counted(len(rows), "row")
    return BoardError(not_square(found, size, width), rows[-1].line_number if rows else line_number)


def not_square(rows: str, size: int | None, width: int) -> str:
    if size:
        return Phrase("{rows} where {needed}", rows=rows, needed=needed(size))
    return Phrase(
        "the board is not square: {rows} of {cells}", rows=rows, cells=counted(width, "cell")
    )


def needed(count: int) -> str:
    return Phrase("1 is needed") if count == 1 else Phrase("{count} are needed", count=count)
