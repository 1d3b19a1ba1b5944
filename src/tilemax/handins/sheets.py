"""Tables as teachers save them, and as their spreadsheets safely open them."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from tilemax.errors import BoardError, TilemaxError
from tilemax.handins.files import WESTERN
from tilemax.phrase import Phrase
from tilemax.reading.decode import decode
from tilemax.running.source_files import read_bytes

MOST_BYTES = 16 << 20
MOST_ROWS = 20_000  # of a workbook, which may be small and hold millions
MOST_TITLE_ROWS = 20  # before the headings
NO_SHEET = Phrase("cannot read {path}: it is neither CSV nor an .xlsx workbook")
BROKEN_ROW = Phrase("cannot read {path}: a quotation mark is unpaired, by line {line}")

Row = list[str]


class Sheet(NamedTuple):
    headings: Row
    rows: list[Row]  # each as long as `headings` at least
    delimiter: str = ","
    titles: tuple[Row, ...] = ()  # the rows before the headings

    def records(self) -> list[dict[str, str]]:
        """Each row's clean cells by their headings' keys. Of two like headings the first counts."""
        keys = list(map(heading_key, self.headings))
        return [dict(reversed(list(zip(keys, map(clean, row), strict=False)))) for row in self.rows]


def heading_key(heading: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", heading).lower())


def clean(cell: str) -> str:
    text = unicodedata.normalize("NFC", re.sub("[\u200b\ufeff]", "", cell)).strip()
    return text[1:] if text.startswith("'") and is_formula(text[1:]) else text


def read_sheet(path: str, has_headings: Callable[[set[str]], bool]) -> Sheet | None:
    """None if no row near its top has the keys of the headings that are looked for."""
    data = read_bytes(path, MOST_BYTES, path)

    def is_headings(row: Row) -> bool:
        return has_headings(set(map(heading_key, row)))

    if data.startswith(b"PK\x03\x04"):
        tables, delimiter = worksheets(data, path), ","
    else:
        try:
            text = decode(data, WESTERN)
        except BoardError:
            raise TilemaxError(NO_SHEET.about(path=path)) from None
        if "\0" in text:
            raise TilemaxError(NO_SHEET.about(path=path))
        # Only the headings are sniffed, since a cell of online text may be full of semicolons.
        lines = text.splitlines()[:MOST_TITLE_ROWS]
        heading = next((line for line in lines if is_headings(re.split("[,;\t]", line))), None)
        if heading is None:
            return None
        delimiter = ","
        with suppress(csv.Error):  # one column has no delimiter
            delimiter = csv.Sniffer().sniff(heading, ",;\t").delimiter
        tables = [csv_rows(text, delimiter, path)]
    for rows in tables:
        for number, row in enumerate(rows[:MOST_TITLE_ROWS]):
            if is_headings(row):
                below = [r + [""] * (len(row) - len(r)) for r in rows[number + 1 :] if any(r)]
                return Sheet(row, below, delimiter, tuple(rows[:number]))
    return None


def csv_rows(text: str, delimiter: str, path: str) -> list[Row]:
    csv.field_size_limit(MOST_BYTES)
    reader = csv.reader(io.StringIO(text.rstrip("\x1a"), None), delimiter=delimiter, strict=True)
    try:
        return list(reader)
    except csv.Error:
        raise TilemaxError(BROKEN_ROW.about(path=path, line=reader.line_num)) from None


def worksheets(data: bytes, path: str) -> list[list[Row]]:
    from openpyxl import load_workbook

    tables = []
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and extensions, which are not read
            for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True):
                sheet.reset_dimensions()  # some programs state them wrongly
                rows = islice(sheet.iter_rows(values_only=True), MOST_ROWS + 1)
                tables.append([["" if c is None else str(c) for c in row] for row in rows])
    except Exception:  # the library raises whatever its XML parser meets
        raise TilemaxError(NO_SHEET.about(path=path)) from None
    if any(len(rows) > MOST_ROWS for rows in tables):
        raise TilemaxError(Phrase("{path} has over {most} rows", path=path, most=MOST_ROWS))
    return tables


def spreadsheet(rows: Iterable[Iterable[object]], **dialect: Any) -> str:
    """With a byte-order mark, without which Korean Excel reads it as CP949."""
    text = io.StringIO()
    writer = csv.writer(text, **dialect)
    writer.writerows([as_plain_text(c) if isinstance(c, str) else c for c in row] for row in rows)
    return "\ufeff" + text.getvalue()


def is_formula(cell: str) -> bool:
    """A spreadsheet takes the wide forms too. A lone dash or a number is none."""
    text = unicodedata.normalize("NFKC", cell).lstrip()
    return text.startswith(("=", "+", "-", "@")) and not re.fullmatch(r"-[\d.,]*", text)


def as_plain_text(cell: str) -> str:
    return f"'{cell}" if is_formula(cell) else cell
