"""What a class's tables say of each program and each student."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from hashlib import sha256
from itertools import islice
from typing import Any, NamedTuple

from tilemax.checking.report import Report
from tilemax.checking.runner import Verdict
from tilemax.code.projects import fingerprint
from tilemax.errors import escape
from tilemax.finding import Finding, evidence_of
from tilemax.handins.files import PROJECT_SIGNS, readable
from tilemax.handins.programs import Program
from tilemax.handins.students import Student
from tilemax.messages import grading as words
from tilemax.mistakes.catalogue import CATALOGUE
from tilemax.show import report_words

MOST_LISTED = 5


class Result(NamedTuple):
    """Of one program, in plain values and one language, so that it can be kept for another run."""

    verdict: str
    passed: int
    boards_run: int
    boards_not_run: int
    passed_otherwise: int | None  # with its obstacles stepped around, if that is more
    mistake: str | None
    line: int | None
    finding: str
    mistakes: list[str]
    fingerprint: str
    json: dict[str, Any]
    boards: int | None = None  # if it is kept from a run that had other options


class Grade(NamedTuple):
    student: Student
    verdict: str  # empty until all of their programs are checked
    program: Program | None  # that counts
    result: Result | None
    note: str

    @property
    def passed(self) -> int | None:
        return (self.result.passed if self.result else 0) if self.verdict else None

    def out_of(self, boards: int) -> int:
        return (self.result and self.result.boards) or boards

    def points(self, boards: int, most: float) -> float | None:
        """None where a 0 might be unjust: the fault may be ours, or the hand-in mislaid."""
        mark = self.student.mark
        if mark and mark.points is not None:
            return mark.points
        is_unchecked = self.result is not None and self.result.verdict == Verdict.JE
        if self.passed is None or is_unchecked:
            return None
        return round(most * self.passed / self.out_of(boards), 2)


def shown(name: str) -> str:
    return escape(readable(name))


def name_of(finding: Finding, lang: str) -> str:
    title = report_words.title_of(finding, lang)
    summary = report_words.one_line(evidence_of(finding).summary.say(lang))
    return title if finding.id else words.UNNAMED.say(lang, area=title, summary=summary.rstrip("."))


def mistakes_of(report: Report, lang: str) -> list[str]:
    names = [name_of(finding, lang) for finding in report.findings]
    if mistake := report.likely_mistake:
        names.append(report_words.title_of(CATALOGUE[mistake], lang))
    return list(dict.fromkeys(names))


def first_finding(report: Report, lang: str) -> str:
    if report.verdict is Verdict.JE:
        return report_words.own_message(report, lang)
    name = next(iter(mistakes_of(report, lang)), "")
    if not name and report.symptom:
        return report_words.SYMPTOMS[report.symptom][0].say(lang)
    if not report.findings or not (line := report.findings[0].line):
        return name
    source = evidence_of(report.findings[0]).source
    return words.AT_LINE.say(
        lang, finding=f"{name}, {shown(source.name)}" if source else name, line=line
    )


def result_of(program: Program, report: Report, lang: str, hint: bool) -> Result:
    first, passed = next(iter(report.findings), None), report.passed or 0
    otherwise = report.logic.passed or 0
    return Result(
        str(report.verdict),
        passed,
        report.boards_run,
        report.boards_not_run,
        otherwise if otherwise > passed else None,
        first.id if first else report.mistake,
        first.line if first else None,
        first_finding(report, lang),
        mistakes_of(report, lang),
        sha256(fingerprint(program.source).encode()).hexdigest() if program.source else "",
        report.to_dict(lang, hint),
    )


def counting(student: Student, results: Mapping[str, Result]) -> Program | None:
    """The best of their programs, once all are checked."""

    def merit(program: Program) -> tuple[int, ...]:
        result = results[program.file]
        return result.passed, result.passed_otherwise or 0, result.verdict != Verdict.JE

    is_checked = all(program.file in results for program in student.programs)
    return max(student.programs, key=merit, default=None) if is_checked else None


def grade_of(student: Student, results: Mapping[str, Result], twins: list[str], lang: str) -> Grade:
    """`twins` are the other students whose program is the same."""
    program = counting(student, results)
    result = results[program.file] if program else None
    if result:
        verdict, notes = result.verdict, [result.finding]
    elif student.programs:
        verdict, notes = "", [words.NOT_YET.say(lang)]
    else:
        verdict, notes = "" if student.is_in_doubt else str(Verdict.JE), []
    others = listed([other.full_name for other in student.maybe])
    if student.is_unmatched:
        notes.insert(0, (words.UNSURE if others else words.UNMATCHED).say(lang, students=others))
    if student.is_in_doubt:
        notes.append(words.IN_DOUBT.say(lang, files=others))
    else:
        notes += notes_on_files(student, program, lang)
    if replaced := [program.file for old in student.replaced for program in old.programs]:
        notes.append(words.REPLACED.say(lang, files=listed(replaced)))
    if student.is_late:
        notes.append(words.LATE.say(lang))
    if twins:
        notes.append(words.SAME_AS.say(lang, students=listed(twins)))
    if student.mark and student.mark.points is not None:
        notes.append(words.MARKED.say(lang))
    if student.mark:
        notes.append(shown(student.mark.comment))
    return Grade(student, verdict, program, result, "; ".join(filter(None, notes)))


def notes_on_files(student: Student, counted: Program | None, lang: str) -> Iterator[str]:
    programs = {program.file for program in student.programs}
    names = {
        file.shown: "/".join(file.names[-2:])
        + (f" ({file.problem.say(lang)})" if file.problem else "")
        for file in student.files
        if file.names[-1] not in PROJECT_SIGNS
        and (file.problem or "." in file.names[-1] or file.path)
    }
    if not programs:
        yield (words.NO_PROGRAM if names else words.NOTHING).say(
            lang, files=listed([*names.values()])
        )
    elif counted:
        unread = {f.shown for f in student.files if f.problem and f.shown.lower().endswith(".zip")}
        if others := [
            name
            for file, name in names.items()
            if file in programs | unread and file != counted.file
        ]:
            yield words.OTHER_PROGRAMS.say(lang, files=listed(others))


def listed(names: list[str]) -> str:
    first = ", ".join(map(shown, names[:MOST_LISTED]))
    return f"{first}, ..." if len(names) > MOST_LISTED else first


def in_natural_order(student: Student) -> tuple[bool, str, str]:
    """With student2 before student10, and what is unmatched at the top."""
    name = re.sub(r"\d+", lambda digits: digits[0].zfill(20), student.name.casefold())
    return not student.is_unmatched, name, student.id


def grades_of(students: list[Student], results: Mapping[str, Result], lang: str) -> list[Grade]:
    alike: dict[str, list[Student]] = {}
    for student in students:
        if (program := counting(student, results)) and results[program.file].fingerprint:
            alike.setdefault(results[program.file].fingerprint, []).append(student)
    groups = {student: group for group in alike.values() for student in group}
    namesakes = Counter(student.name for student in students)
    grades = []
    for student in sorted(students, key=in_natural_order):
        # A team's members share one hand-in.
        others = (other for other in groups.get(student, []) if other.hand_ins != student.hand_ins)
        twins = [
            other.full_name if namesakes[other.name] > 1 else other.name
            for other in islice(others, MOST_LISTED + 1)
        ]
        grades.append(grade_of(student, results, twins, lang))
    return grades
