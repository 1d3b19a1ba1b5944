"""Rows in brackets, as JSON, Python, C and NumPy write them."""

import re
from collections.abc import Iterator

from tilemax.errors import BoardError, excerpt
from tilemax.phrase import Phrase
from tilemax.reading.cells import Cells, is_data, refuse_if_endless, split_rows
from tilemax.reading.items import Row
from tilemax.reading.marks import FOLD, QUOTED

WRAPPED_ROW = re.compile(r"[\[{]\s*[-0-9][^\[\]{}()]*[\]}]")
SUBSCRIPTS = re.compile(r"\[(?<=\w\[)\w{0,20}\](?:\[\w{0,20}\]){0,3}")
INNERMOST = re.compile(r"[\[{(]([^\[\]{}()]*)[\]})]")
CLOSES = re.compile(r"[\s,]*[\]})]")
MOST_REMARKS = 20_000
PUNCTUATION = " \t,;" + FOLD


def fold_wrapped_rows(text: str) -> str:
    """Puts each bracketed row on one line, since NumPy and JSON printers wrap them."""
    return WRAPPED_ROW.sub(lambda match: match[0].replace("\n", FOLD).replace(QUOTED, ""), text)


def opens_list(text: str) -> bool:
    return text.rstrip().endswith(("[", "{", "("))


def read_list_rows(text: str, line_number: int, in_list: bool) -> Iterator[Row | str]:
    """The rows on one line, then the text after the last. Nothing if the line has no row."""
    text = SUBSCRIPTS.sub("", text)
    group_end = row_end = counted = remarks = 0
    continues = False  # whether the last row's list is still open
    for group in INNERMOST.finditer(text):
        before, group_end = text[group_end : group.start()], group.end()
        line_number += text.count(FOLD, counted, group.start())
        counted = group.start()
        if refuse_if_endless(group[1], line_number) or remarks > MOST_REMARKS:
            raise BoardError(
                "the brackets on this line hold too much that is not a row", line_number
            )
        rows = split_rows(group[1].replace(FOLD, " ").strip().removesuffix(","))
        if continues and before.strip(PUNCTUATION):
            raise stray_text(before, line_number)
        if not continues and not starts_list(before, group[0], rows, in_list and not row_end):
            remarks += 1
            continue
        parted = not continues and (row_end > 0 or opens_list(before))
        for cells, _ in rows or [([], "")]:
            if "" in cells:
                raise BoardError("a list has a comma with no number before it", line_number)
            yield Row(line_number, parted=parted, cells=cells, listed=True)
            parted = False
        row_end, continues = group_end, not CLOSES.match(text, group_end)
    if row_end:
        yield text[row_end:]


def starts_list(before: str, group: str, rows: list[Cells], in_list: bool) -> bool:
    """Whether a bracketed group is a row, unlike those in "[1] Example" or "merge at (2, 4)"."""
    if opens_list(before) or in_list:
        return is_data(rows) or "," in group
    is_remark = group.startswith("(") and before.strip(PUNCTUATION)
    return not is_remark and is_data(rows) and sum(len(cells) for cells, _ in rows) > 1


def stray_text(text: str, line_number: int) -> BoardError:
    return BoardError(
        Phrase("{text} stands between a list's rows", text=excerpt(text.strip(PUNCTUATION))),
        line_number,
    )
