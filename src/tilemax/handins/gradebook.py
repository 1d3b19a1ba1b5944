"""The teacher's own roster with the grades filled in, as its platform imports it."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from tilemax.errors import TilemaxError
from tilemax.handins.roster import MOST_POINTS_ROW, Roster, cell_of, name_in
from tilemax.handins.sheets import heading_key, spreadsheet
from tilemax.phrase import Phrase

DEFAULT_POINTS = 100
NEW_COLUMN = "tilemax"
WORKSHEET_GRADES = ("grade", "성적")
MAXIMA = ("maximumgrade", "최대성적", "최고성적")
COMMENTS = ("feedbackcomments", "피드백덧글", "피드백댓글", "피드백의견")
THIS_PROBLEM = re.compile(rf"(?<![\d(])(2048|12100|12094)(?!\d)|^{NEW_COLUMN}$")
# As Canvas and Moodle head an assignment, or as a teacher would.
GRADE_HEADING = re.compile(r"(?i).+ \((\d+|real|실제)\)|points|score|grade|점수|성적")


class Filling(NamedTuple):
    points: float | None
    comment: str
    is_default: bool  # a 0 for nothing, which does not replace a grade that is there


def number_in(text: str) -> float | None:
    return float(text.replace(",", ".")) if re.fullmatch(r"\d{1,9}([.,]\d+)?", text) else None


class Gradebook:
    def __init__(self, roster: Roster, column: str | None) -> None:
        """`column` is the heading of the grades, or a part of it that no other has."""
        self.roster, self.records = roster, roster.sheet.records()
        headings = roster.sheet.headings
        chosen = self.likely_columns() if column is None else self.columns_named(column)
        if column is not None and len(chosen) != 1:
            raise TilemaxError(
                Phrase(
                    "--column must name one of the roster's columns: {headings}",
                    headings=", ".join(chosen or headings),
                )
            )
        self.heading = chosen[0] if len(chosen) == 1 else NEW_COLUMN
        self.maximum_row = next(
            (
                n
                for n, cells in enumerate(self.records)
                if MOST_POINTS_ROW.fullmatch(name_in(cells))
            ),
            None,
        )

    def columns_named(self, text: str) -> list[str]:
        headings, key = self.roster.sheet.headings, heading_key(text)
        exact = [heading for heading in headings if heading_key(heading) == key]
        return exact or [heading for heading in headings if key in heading_key(heading)]

    def likely_columns(self) -> list[str]:
        """Another assignment's grades are never replaced on a guess."""
        headings = self.roster.sheet.headings
        if cell_of(self.records[0], MAXIMA):
            return [heading for heading in headings if heading_key(heading) in WORKSHEET_GRADES]
        if "scale" in self.records[0]:  # such a worksheet takes only the scale's own words
            return []
        titled = [heading for heading in headings if THIS_PROBLEM.search(heading)]
        return titled or [h for h in headings if GRADE_HEADING.fullmatch(h) and self.is_empty(h)]

    def is_empty(self, heading: str) -> bool:
        cells = (self.records[person.row][heading_key(heading)] for person in self.roster.people)
        return all(cell in ("", "-") for cell in cells)

    def most_points(self) -> float | None:
        if self.maximum_row is None:
            return number_in(cell_of(self.records[0], MAXIMA))
        return number_in(self.records[self.maximum_row].get(heading_key(self.heading), ""))

    def filled(self, fillings: Mapping[int, Filling], most_points: float) -> str:
        """`fillings` are by the sheet's rows."""
        sheet = self.roster.sheet
        headings, rows = list(sheet.headings), [list(row) for row in sheet.rows]
        if self.heading not in headings:
            for row in rows:
                row.insert(len(headings), "")
            headings.append(self.heading)
            if self.maximum_row is not None:
                rows[self.maximum_row][len(headings) - 1] = f"{most_points:g}"
        grade = headings.index(self.heading)
        comment = next((n for n, h in enumerate(headings) if heading_key(h) in COMMENTS), None)
        for number, filling in fillings.items():
            row = rows[number]
            is_kept = filling.is_default and row[grade].strip() not in ("", "-")
            if filling.points is not None and not is_kept:
                row[grade] = f"{filling.points:g}"
            if filling.comment and comment is not None:
                row[comment] = filling.comment
        # Moodle's importer takes commas unless it is told otherwise. Canvas takes either, and with
        # semicolons the other columns have decimal commas.
        delimiter = ";" if sheet.delimiter == ";" and self.maximum_row is not None else ","
        return spreadsheet([*sheet.titles, headings, *rows], delimiter=delimiter)
