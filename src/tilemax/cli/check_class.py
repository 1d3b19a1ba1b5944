"""`tilemax check` on a download, a folder or several files: the table, and the report's files."""

import io
import json
import os
import re
import time
from argparse import Namespace
from contextlib import closing, suppress
from dataclasses import replace
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from tilemax import __version__
from tilemax.check_class import Grading, unpacking_folder
from tilemax.check_program import settings_from
from tilemax.checking.report import Report
from tilemax.checking.runner import Verdict
from tilemax.cli.meter import Meter
from tilemax.cli.report_folder import ReportFolder, page_names
from tilemax.cli.school_class import SchoolClass
from tilemax.cli.streams import (
    INTERRUPTED,
    NEGATIVE,
    SUCCESS,
    UNMATCHED,
    note,
    open_console,
    print_json,
)
from tilemax.errors import TilemaxError
from tilemax.handins.gradebook import Filling
from tilemax.handins.programs import Program
from tilemax.handins.students import Student
from tilemax.messages import grading as words
from tilemax.running.disk import DiskFull
from tilemax.running.pool import Pool
from tilemax.show.class_summary import (
    Table,
    draw_feedback,
    draw_index,
    grades_csv,
    print_summary,
    summary_csv,
)
from tilemax.show.grades import Result, counting, grade_of, grades_of, result_of
from tilemax.show.report_page import draw_report

SECONDS_BETWEEN_TABLES = 2


def run(options: Namespace, arguments: dict[str, Any]) -> int:
    settings = replace(settings_from(**arguments, progress=None), fix=options.is_mending)
    how = arguments | {"cases": list(map(str, arguments["cases"]))}
    how |= {name: getattr(options, name) for name in ("sandbox", "fix", "hint", "lang")}
    how = {"version": __version__, **how}
    folder = None if options.report is None else ReportFolder(options.report, how)
    with closing(Pool()) as pool:
        school_class = SchoolClass(options, folder, unpacking_folder(pool))
        results = Results(school_class, options, how, len(settings.own_boards) + settings.boards)
        settings = replace(settings, progress=results.show)
        grading = Grading(results.unchecked(), settings, pool, options.sources, options.sandbox)
        try:
            with closing(results.meter):
                results.begin()
                for program, report in grading.reports():
                    results.add(program, report)
        except KeyboardInterrupt:
            results.conclude()
            return INTERRUPTED
        except DiskFull:
            with suppress(TilemaxError):  # the report may lie on the same disk
                results.conclude()
            raise
    results.conclude()
    students = school_class.students
    if any(student.is_unmatched for student in students):
        return UNMATCHED
    is_accepted = all(result.verdict == Verdict.AC for result in results.known.values())
    return SUCCESS if is_accepted and all(student.programs for student in students) else NEGATIVE


class Results:
    """Prints and saves each result as soon as it can, so that nothing finished is ever lost."""

    def __init__(
        self, school_class: SchoolClass, options: Namespace, how: dict[str, Any], boards: int
    ) -> None:
        self.school_class, self.options = school_class, options
        self.students, self.folder = school_class.students, school_class.folder
        self.how, self.boards, self.lang = how, boards, options.lang
        self.owners: dict[Program, list[Student]] = {}  # a team has several
        for student in self.students:
            for program in student.programs:
                self.owners.setdefault(program, []).append(student)
        given = [program for one in school_class.new_hand_ins for program in one.programs]
        self.files = [program.file for program in given if program in self.owners]
        self.printed = 0  # of these files
        self.known: dict[str, Result] = {}
        self.names, self.pages = page_names(self.students), dict[Student, str]()
        self.saved_at, self.saved_count = 0.0, -1
        self.meter = Meter()
        if self.folder:
            self.recall(self.folder)

    def recall(self, folder: ReportFolder) -> None:
        for program in self.owners:
            if finished := self.school_class.record.finished.get(program.file):
                folder.for_this_run[program] = finished
            if kept := folder.recall(program):
                self.known[program.file] = kept[0]

    def unchecked(self) -> list[Program]:
        return [program for program in self.owners if program.file not in self.known]

    def begin(self) -> None:
        self.school_class.save()
        for decision in self.school_class.decisions():
            note(decision)
        for student in self.students:
            self.save_page(student)
        self.save_tables()
        self.print_lines()

    def show(self, stage: str, done: float) -> None:
        text = words.PROGRESS.say(self.lang, finished=len(self.known), files=len(self.owners))
        self.meter.show(text, done)
        if time.monotonic() - self.saved_at > SECONDS_BETWEEN_TABLES:
            self.save_tables()

    def add(self, program: Program, report: Report) -> None:
        hint = self.options.hint
        result = result_of(program, report, self.lang, hint)
        if self.folder:
            self.folder.keep(program, result, draw_report(report, self.lang, hint=hint))
        self.known[program.file] = result
        for student in self.owners[program]:
            self.save_page(student)
        self.print_lines()

    def print_lines(self) -> None:
        """In the order of the files."""
        while (
            self.options.json
            and self.files[self.printed :]
            and self.files[self.printed] in self.known
        ):
            self.meter.close()
            print_json(self.known[self.files[self.printed]].json)
            self.printed += 1

    def save_page(self, student: Student) -> None:
        program = counting(student, self.known)
        if not self.folder or (student.programs and not program):
            return
        kept = self.folder.recall(program) if program else None
        table = Table([], self.boards, self.school_class.most_points, self.lang)
        page = draw_feedback(table, grade_of(student, self.known, [], self.lang), kept and kept[1])
        self.pages[student] = self.folder.write(self.names[student], page)

    def table(self) -> Table:
        grades = grades_of(self.students, self.known, self.lang)
        return Table(grades, self.boards, self.school_class.most_points, self.lang)

    def save_tables(self) -> None:
        if not self.folder or self.saved_count == len(self.known):
            return
        table = self.table()
        how: dict[str, Any] = self.how | {"points": table.most_points}
        in_order = {p.file: self.known[p.file] for p in self.owners if p.file in self.known}
        told = ", ".join(f"{k}={len(v) if k == 'cases' else v}" for k, v in how.items())
        decisions = [text.say(self.lang) for text in self.school_class.decisions()]
        self.folder.write("options.json", json.dumps(how, indent=1) + "\n")
        self.folder.write("summary.csv", summary_csv(in_order, self.boards))
        self.folder.write("grades.csv", grades_csv(table))
        if gradebook := self.school_class.gradebook:
            self.folder.write("gradebook.csv", gradebook.filled(fillings(table), table.most_points))
        index = draw_index(table, self.pages, [*decisions, f"tilemax: {told}"])
        self.folder.write("index.html", index)
        self.saved_at, self.saved_count = time.monotonic(), len(self.known)

    def save_feedback_for_moodle(self, folder: ReportFolder) -> None:
        packed = io.BytesIO()
        with ZipFile(packed, "w") as archive:
            for student in (student for student in self.pages if student.moodle_id):
                # Moodle takes the id from after the first underscore.
                name = re.sub(r"[_/\\]", " ", student.name)
                entry = ZipInfo(
                    f"{name}_{student.moodle_id}_assignsubmission_file_/tilemax-feedback.html"
                )
                with suppress(OSError):
                    page = (folder.path / self.pages[student]).read_bytes()
                    archive.writestr(entry, page, ZIP_DEFLATED)
        if archive.namelist():
            folder.write("moodle-feedback.zip", packed.getvalue())

    def conclude(self) -> None:
        if self.folder:
            for student in (student for student in self.students if student not in self.pages):
                self.save_page(student)
            self.saved_count = -1
            self.save_tables()
            self.save_feedback_for_moodle(self.folder)
            self.folder.tidy_up()
            if "grades.csv" in self.folder.kept_from_us:
                note(words.USE_MARKS)
        if self.options.json:
            for file in filter(self.known.__contains__, self.files[self.printed :]):
                print_json(self.known[file].json)
            for grade in self.table().grades:
                if grade.student.is_unmatched or not grade.student.programs:
                    note(words.ABOUT.about(student=grade.student.name, note=grade.note))
        else:
            print_summary(open_console(), self.table())
        if self.folder:
            note(words.SAVED.say(self.lang, path=os.fspath(self.options.report)))


def fillings(table: Table) -> dict[int, Filling]:
    """By the roster's rows."""
    by_row = {}
    for grade in table.grades:
        student, mark = grade.student, grade.student.mark
        if student.listed:
            is_default = not student.hand_ins and not (mark and mark.points is not None)
            comment = mark.comment if mark else ""
            by_row[student.listed.row] = Filling(table.points_of(grade), comment, is_default)
    return by_row
