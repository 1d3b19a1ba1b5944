"""`marks.csv`, the one file of a report that is the teacher's to change."""

from typing import NamedTuple

from tilemax.errors import TilemaxError
from tilemax.handins.gradebook import number_in
from tilemax.handins.sheets import Sheet, read_sheet, spreadsheet
from tilemax.phrase import Phrase

HEADINGS = ("student", "id", "points", "comment", "belongs_to")
NOBODY = "-"
BAD_POINTS = Phrase('{path}: the points of {name} are "{points}", which is no number')
NO_HEADINGS = Phrase("{path} has lost its headings: {headings}")


class Mark(NamedTuple):
    name: str
    id: str
    points: float | None = None
    comment: str = ""
    belongs_to: str = ""  # a name or an id on the roster, or NOBODY

    def is_for(self, name: str, id: str) -> bool:
        """A spreadsheet drops the zeros before a number."""
        return (self.name, self.id.lstrip("0")) == (name.strip(), id.lstrip("0"))

    @property
    def is_blank(self) -> bool:
        return self == Mark(self.name, self.id)


class Marks(NamedTuple):
    sheet: Sheet
    marks: list[Mark]

    def with_rows(self, marks: list[Mark]) -> "Marks":
        """The rows that it has stay as they are, with any columns of the teacher's own."""
        new = [m for m in marks if not any(old.is_for(m.name, m.id) for old in self.marks)]
        rows = []
        for mark in new:
            points = "" if mark.points is None else f"{mark.points:g}"
            cells = dict(zip(HEADINGS, (mark.name, mark.id, points, mark.comment), strict=False))
            rows.append([cells.get(heading.strip().lower(), "") for heading in self.sheet.headings])
        return Marks(self.sheet._replace(rows=self.sheet.rows + rows), self.marks + new)

    def text(self) -> str:
        rows = [*self.sheet.titles, self.sheet.headings, *self.sheet.rows]
        return spreadsheet(rows, delimiter=self.sheet.delimiter)


NO_MARKS = Marks(Sheet(list(HEADINGS), []), [])


def read_marks(path: str) -> Marks:
    if not (sheet := read_sheet(path, {"student", "id", "points"}.issubset)):
        raise TilemaxError(NO_HEADINGS.about(path=path, headings=",".join(HEADINGS)))
    marks = []
    for cells in sheet.records():
        name, points = cells["student"], number_in(cells["points"])
        if cells["points"] and points is None:
            raise TilemaxError(BAD_POINTS.about(path=path, name=name, points=cells["points"]))
        marks.append(
            Mark(name, cells["id"], points, cells.get("comment", ""), cells.get("belongsto", ""))
        )
    return Marks(sheet, marks)
