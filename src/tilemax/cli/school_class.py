"""The class as a run finds it: what was kept, the roster, the marks and the new paths."""

import os
from argparse import Namespace
from pathlib import Path

from tilemax.cli.class_record import ClassRecord, read_record
from tilemax.cli.folders import make_folder
from tilemax.cli.report_folder import OWN, ReportFolder
from tilemax.cli.report_migration import taken_over
from tilemax.cli.saving import write_file
from tilemax.errors import TilemaxError
from tilemax.handins.downloads import Downloads, ensure_programs
from tilemax.handins.gradebook import DEFAULT_POINTS, NEW_COLUMN, Gradebook
from tilemax.handins.marks import NO_MARKS, Mark, read_marks
from tilemax.handins.matching import Index
from tilemax.handins.platforms import Platform
from tilemax.handins.roster import read_roster, roster_in
from tilemax.handins.students import class_of, keys_of
from tilemax.messages import grading as words
from tilemax.phrase import Phrase
from tilemax.show.grades import listed, shown

RECORD, MARKS = f"{OWN}/class", "marks.csv"


class SchoolClass:
    def __init__(self, options: Namespace, folder: ReportFolder | None, scratch: Path) -> None:
        """It writes nothing, so that a mistake in the command leaves the folder as it was."""
        self.folder, self.lang = folder, options.lang
        self.record, self.marks = ClassRecord(), NO_MARKS
        if folder:
            self.recall(folder)
        record = self.record
        if options.roster is not None:
            record.roster, record.column = read_roster(options.roster).sheet, None
        record.points = options.points or record.points
        record.column = options.column or record.column
        roster = roster_in(record.roster) if record.roster else None
        if options.column and not roster:
            raise TilemaxError(Phrase("--column needs --roster"))
        self.gradebook = roster and Gradebook(roster, record.column)
        self.most_points = record.points or self.listed_points() or DEFAULT_POINTS

        people = roster.people if roster else []
        known = [p.keys for p in people] or [set(keys_of(old.label)) for old in record.hand_ins]
        own_files = filter(None, (options.report, options.roster))
        platform = options.platform and Platform(options.platform)
        self.downloads = Downloads(scratch, own_files, Index(known), platform)
        self.new_hand_ins = self.downloads.hand_ins(options.sources)
        ensure_programs(record.hand_ins + self.new_hand_ins)
        record.add(self.new_hand_ins)
        self.students = class_of(record.hand_ins, people, self.marks.marks)

    def recall(self, folder: ReportFolder) -> None:
        if os.path.lexists(folder.path / MARKS):
            self.marks = read_marks(str(folder.path / MARKS))
        if os.path.lexists(folder.path / RECORD):
            self.record = read_record(folder.path / RECORD)
        else:
            self.record, marks = taken_over(folder)
            self.marks = self.marks.with_rows(marks)

    def listed_points(self) -> float | None:
        return self.gradebook.most_points() if self.gradebook else None

    def save(self) -> None:
        if not self.folder:
            return
        make_folder(str(self.folder.path / OWN))
        marks = self.marks.with_rows([Mark(s.name, s.id) for s in self.students])
        path = self.folder.path / MARKS
        # The teacher may have it open, so it is written only if it lacks somebody.
        if not path.exists() or read_marks(str(path)).marks != marks.marks:
            write_file(str(path), marks.text().encode(errors="replace"))
        write_file(str(self.folder.path / RECORD), self.record.text(self.lang))

    def decisions(self) -> list[Phrase]:
        """What was concluded and not told."""
        decided = self.downloads.decisions
        said = [
            words.PLATFORMS[how].about(path=shown(path)) for path, how in decided.items() if how
        ]
        if alone := [path for path, how in decided.items() if not how]:
            said.append(words.ONE_STUDENT_EACH.about(path=listed(alone)))
        if said and not self.downloads.platform:
            said.append(words.OVERRULE)
        if self.gradebook and self.folder:
            heading = self.gradebook.heading
            said.append(words.GRADEBOOK.about(points=self.most_points, heading=shown(heading)))
            if heading == NEW_COLUMN:
                said.append(words.OTHER_COLUMN)
            if self.listed_points() not in (None, self.most_points):
                said.append(words.OTHER_MAXIMUM.about(points=self.listed_points()))
        return said
