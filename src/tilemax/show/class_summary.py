"""The results of a class as tables: for the terminal, a page and spreadsheets."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from urllib.parse import quote

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from tilemax.checking.runner import Verdict
from tilemax.handins.sheets import spreadsheet
from tilemax.handins.students import Student
from tilemax.messages import grading as words
from tilemax.show.grades import Grade, Result, listed, notes_on_files, shown
from tilemax.show.rendering import render
from tilemax.show.terminal import print_lines

MOST_COMMONEST = 5
SUMMARY_COLUMNS = (
    "file",
    "verdict",
    "passed",
    "boards",
    "boards_run",
    "mistake",
    "line",
    "finding",
)
GRADES_COLUMNS = (
    *("student", "id", "verdict", "passed", "boards", "points", "file", "note"),
    "passed_without_obstacles",
)
VERDICT = 2  # among the columns of the table
REPORT_START = '<div class="report">'  # also in the pages that earlier versions kept


class Table(NamedTuple):
    grades: list[Grade]
    boards: int
    most_points: float
    lang: str

    def points_of(self, grade: Grade) -> float | None:
        return grade.points(self.boards, self.most_points)

    def row_of(self, grade: Grade) -> list[str]:
        result, points = grade.result, self.points_of(grade)
        boards = grade.out_of(self.boards)
        passed = "" if grade.passed is None else f"{grade.passed}/{boards}"
        if result and result.boards_not_run:
            passed += "*"
        otherwise = result and result.passed_otherwise
        return [
            shown(grade.student.full_name),
            shown(grade.program.file) if grade.program else "",
            grade.verdict,
            passed,
            "" if points is None else f"{points:g}",
            f"{otherwise}/{boards}" if otherwise else "",
            grade.note,
        ]

    def rows(self) -> list[list[str]]:
        """The headings come first. The column about obstacles is there only if it is needed."""
        rows = [[text.say(self.lang) for text in words.COLUMNS], *map(self.row_of, self.grades)]
        return rows if any(row[-2] for row in rows[1:]) else [[*r[:-2], r[-1]] for r in rows]

    def totals(self) -> Iterator[str]:
        if any(grade.result and grade.result.boards_not_run for grade in self.grades):
            yield words.SOME_NOT_RUN.say(self.lang)
        members = [grade for grade in self.grades if not grade.student.is_unmatched]
        verdicts = [grade.verdict for grade in members if grade.verdict]
        yield words.TOTAL.say(
            self.lang, accepted=verdicts.count(Verdict.AC), students=len(verdicts)
        )
        if left := [g.student.name for g in self.grades if g.student.programs and not g.verdict]:
            yield words.UNCHECKED.say(self.lang, left=len(left), students=listed(left))
        settled = [grade for grade in members if grade.verdict or not grade.student.programs]
        if ungraded := [g.student.full_name for g in settled if self.points_of(g) is None]:
            yield words.UNGRADED.say(self.lang, students=listed(ungraded))

    def warnings(self) -> list[str]:
        """What comes before the table."""
        if not (count := sum(grade.student.is_unmatched for grade in self.grades)):
            return []
        return [
            text.say(self.lang, count=count) for text in (words.UNMATCHED_TOTAL, words.HOW_TO_MATCH)
        ]

    def commonest(self) -> list[tuple[str, int]]:
        names = Counter(name for g in self.grades if g.result for name in g.result.mistakes)
        return names.most_common(MOST_COMMONEST)


def print_summary(console: Console, table: Table) -> None:
    """Laid out here, since a table of Rich's would cut or fold the names of files."""
    rows = table.rows()
    widths = [max(map(cell_len, column)) + 2 for column in zip(*rows, strict=True)]
    lines: list[Text] = []
    for row in rows:
        cells = [Text(c + " " * (w - cell_len(c))) for c, w in zip(row, widths, strict=True)]
        if lines:
            cells[VERDICT].stylize({"AC": "green", "JE": "yellow"}.get(row[VERDICT], "red"))
        lines.append(Text.assemble(*cells, style="" if lines else "bold"))
        lines[-1].rstrip()
    if warnings := table.warnings():
        lines[:0] = [*(Text(text, "yellow") for text in warnings), Text()]
    lines += [Text(), *map(Text, table.totals())]
    if mistakes := table.commonest():
        lines += [Text(), Text(words.COMMONEST.say(table.lang), "bold")]
        lines += [Text(f"{count:>4}  {name}") for name, count in mistakes]
    print_lines(console, lines)


def draw_index(table: Table, pages: Mapping[Student, str], how: list[str]) -> str:
    """`pages` has the path of each student's feedback, and `how` says how it was graded."""
    headings, *rows = table.rows()
    return render(
        "index.html",
        table.lang,
        title=words.TITLE.say(table.lang),
        words=words,
        table=table,
        headings=headings,
        rows=list(zip(table.grades, rows, strict=True)),
        links={student: quote(page) for student, page in pages.items()},
        name_of_file=lambda path: re.split(r"[/\\]", path)[-1],
        how=how,
    )


def draw_feedback(table: Table, grade: Grade, report_page: str | None) -> str:
    """The page of the program that counts, with what is this student's own on top.

    It holds nothing of any other student, so it does not have the table's note."""
    student, lang, points = grade.student, table.lang, table.points_of(grade)
    remarks: list[str] = []
    if not student.programs:
        remarks += notes_on_files(student, None, lang)
        remarks.append((words.AFTER_NO_PROGRAM if student.files else words.AFTER_NOTHING).say(lang))
    elif grade.verdict == Verdict.JE:
        remarks.append(words.AFTER_JE.say(lang))
    score = words.NO_POINTS if points is None else words.POINTS
    heading = render(
        "student.html",
        lang,
        name=shown(student.full_name),
        score=score.say(lang, points=points, most=table.most_points),
        late=words.LATE.say(lang) if student.is_late else "",
        comment=student.mark.comment if student.mark else "",
        remarks=remarks,
    )
    page = report_page or render("base.html", lang, title=shown(student.name))
    return page.replace(REPORT_START, f"{REPORT_START}\n{heading}", 1)


def summary_csv(results: Mapping[str, Result], boards: int) -> str:
    def row_of(file: str, result: Result) -> tuple[object, ...]:
        return (
            *(shown(file), result.verdict, result.passed, result.boards or boards),
            *(result.boards_run, result.mistake, result.line, result.finding),
        )

    rows = [row_of(file, result) for file, result in results.items()]
    return spreadsheet([SUMMARY_COLUMNS, *rows], quoting=csv.QUOTE_NONNUMERIC)


def grades_csv(table: Table) -> str:
    def row_of(grade: Grade) -> tuple[object, ...]:
        points = table.points_of(grade)
        return (
            *(shown(grade.student.name), shown(grade.student.id), grade.verdict, grade.passed),
            grade.out_of(table.boards),
            int(points) if points is not None and points % 1 == 0 else points,
            *(shown(grade.program.file) if grade.program else "", grade.note),
            grade.result and grade.result.passed_otherwise,
        )

    return spreadsheet([GRADES_COLUMNS, *map(row_of, table.grades)], quoting=csv.QUOTE_NONNUMERIC)
