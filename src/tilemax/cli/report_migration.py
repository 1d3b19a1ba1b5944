"""Takes over a report's folder of version 1, which kept its tables and pages but no class."""

import json
import re
from contextlib import suppress
from pathlib import Path

from tilemax.cli.class_record import ClassRecord
from tilemax.cli.report_folder import OWN, ReportFolder, page_names
from tilemax.handins.downloads import HandIn
from tilemax.handins.files import File
from tilemax.handins.gradebook import DEFAULT_POINTS, number_in
from tilemax.handins.marks import Mark
from tilemax.handins.platforms import CANVAS, MOODLE, Label, Platform
from tilemax.handins.programs import Program
from tilemax.handins.roster import Cells
from tilemax.handins.sheets import heading_key, read_sheet
from tilemax.handins.students import Student
from tilemax.messages import grading as words
from tilemax.phrase import Phrase
from tilemax.show.class_summary import GRADES_COLUMNS
from tilemax.show.grades import Result

OWN_NOTES = (
    *(words.LATE, words.NOTHING, words.NOT_YET),
    *(words.NO_PROGRAM, words.OTHER_PROGRAMS, words.SAME_AS),
)


def taken_over(folder: ReportFolder) -> tuple[ClassRecord, list[Mark]]:
    """With what the teacher had changed in its tables of grades, as marks."""
    changed, unchanged = tables_of(folder, "grades")
    if not changed and not unchanged:
        return ClassRecord(), []
    rows = rows_in([*changed, *unchanged][-1])
    summaries = [row for paths in tables_of(folder, "summary") for p in paths for row in rows_in(p)]
    findings = {row["file"]: row for row in summaries}
    points = DEFAULT_POINTS
    with suppress(OSError, ValueError, KeyError):
        points = json.loads((folder.path / "options.json").read_bytes())["points"]
    record = ClassRecord(points=None if points == DEFAULT_POINTS else points)
    platform, results = platform_of(rows), results_by_page(folder)
    students = [Student(row["student"], row["id"]) for row in rows]
    for row, name in zip(rows, page_names(students).values(), strict=True):
        hand_in = hand_in_of(row, platform)
        record.hand_ins.append(hand_in)
        with suppress(OSError, KeyError, ValueError):  # then it is JE, with the advice in EARLIER
            page = (folder.path / name).read_text("utf-8")
            result = results.get(page) or result_of(findings[row["file"]])
            result = result._replace(json=result.json | {"file": row["file"]})
            if hand_in.programs:
                record.finished[row["file"]] = result._replace(boards=int(row["boards"])), page
    marks = {
        (row["student"], row["id"]): mark_of(row, findings.get(row["file"], {}), points)
        for path in changed
        for row in rows_in(path)
    }
    return record, [mark for mark in marks.values() if not mark.is_blank]


def tables_of(folder: ReportFolder, stem: str) -> tuple[list[Path], list[Path]]:
    """Those that the teacher has changed, and those that are as written. The newest are last."""
    paths = [path for path in folder.path.glob(f"{stem}*.csv") if path.name in folder.ours]
    paths.sort(key=lambda path: path.stat().st_mtime_ns)
    unchanged = [path for path in paths if folder.is_own(path.name)]
    return [path for path in paths if path not in unchanged], unchanged


def rows_in(path: Path) -> list[Cells]:
    sheet = read_sheet(str(path), {"file", "verdict", "passed", "boards"}.issubset)
    blank = dict.fromkeys(("student", "id", "points", "note"), "")
    return [blank | row for row in sheet.records() if row["boards"].isdecimal()] if sheet else []


def platform_of(rows: list[Cells]) -> Platform:
    for row in rows:
        for name in re.split(r"[/\\]", row["file"]):
            for platform, form in ((Platform.MOODLE, MOODLE), (Platform.CANVAS, CANVAS)):
                if (match := form.fullmatch(name)) and match["id"] == row["id"]:
                    return platform
    return Platform.NONE


def parts_of(note: str, text: Phrase) -> list[str]:
    """Those that begin as this text does, in either language."""
    starts = tuple(
        text.say(lang, files="\0", students="\0").split("\0")[0] for lang in ("en", "ko")
    )
    has_value = "{" in text.template
    return [p for p in note.split("; ") if p in starts or (has_value and p.startswith(starts))]


def hand_in_of(row: Cells, platform: Platform) -> HandIn:
    is_late = bool(parts_of(row["note"], words.LATE))
    hand_in = HandIn(Label(row["student"], row["id"], platform, is_late=is_late))
    if row["file"]:
        hand_in.programs.append(Program(row["file"], None, words.EARLIER))
    for part in parts_of(row["note"], words.NO_PROGRAM):
        names = part.partition(": ")[2]
        hand_in.files.append(File(f"{row['student']}/{names}", (names,), names))
    return hand_in


def results_by_page(folder: ReportFolder) -> dict[str, Result]:
    results = {}
    for path in (folder.path / OWN).glob("*.json"):
        with suppress(OSError, ValueError, TypeError):
            *fields, page = json.loads(path.read_bytes())
            results[page] = Result(*fields)
    return results


def result_of(row: Cells) -> Result:
    """From summary.csv, for a page that the teacher has changed."""
    finding, line = row["finding"], int(row["line"]) if row["line"] else None
    counts = int(row["passed"]), int(row["boardsrun"]), 0, None
    return Result(row["verdict"], *counts, row["mistake"] or None, line, finding, [], "", {})


def mark_of(row: Cells, summary: Cells, most_points: float) -> Mark:
    points, passed = number_in(row["points"]), number_in(row["passed"]) or 0
    if points == round(most_points * passed / int(row["boards"]), 2):
        points = None
    note = row["note"].replace(summary.get("finding", ""), "", 1).strip("; ")
    ours = {part for text in OWN_NOTES for part in parts_of(note, text)}
    comments = [part for part in note.split("; ") if part not in ours]
    comments += (cell for key, cell in row.items() if key not in map(heading_key, GRADES_COLUMNS))
    return Mark(row["student"], row["id"], points, "; ".join(filter(None, comments)))
