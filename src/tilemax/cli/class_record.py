"""What a report's folder knows of its class, so that a later run adds to it."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tilemax.errors import TilemaxError
from tilemax.handins.downloads import HandIn
from tilemax.handins.files import File
from tilemax.handins.platforms import Label, Platform
from tilemax.handins.programs import Program
from tilemax.handins.sheets import Sheet
from tilemax.phrase import Phrase
from tilemax.show.grades import Result
from tilemax.source import Language, Project, ProjectFile, Source

VERSION = 2
UNREADABLE = Phrase("cannot read {path}: it is damaged, or from a later tilemax")


@dataclass
class ClassRecord:
    hand_ins: list[HandIn] = field(default_factory=list)  # in the order in which they came
    roster: Sheet | None = None
    points: float | None = None  # if the teacher chose them, as with `column`
    column: str | None = None
    # Results and pages of programs whose sources were not kept, by their files.
    finished: dict[str, tuple[Result, str]] = field(default_factory=dict)

    def add(self, new: list[HandIn]) -> None:
        """One that comes again unchanged keeps its place, so that it does not outdo a later one."""
        run = 1 + max((old.run for old in self.hand_ins), default=0)
        waiting = {signature_of(hand_in): hand_in for hand_in in new}
        files = {file.shown for hand_in in new for file in hand_in.files}
        labels = {old.label for old in self.hand_ins}
        renamed = {(h.download, texts_of(h)) for h in new if h.programs and h.label not in labels}
        kept = []
        for old in self.hand_ins:
            has_come_again = not files.isdisjoint(shown_in(old))
            is_renamed = old.download and (old.download, texts_of(old)) in renamed
            if again := waiting.pop(signature_of(old), None):
                kept.append(again)
            elif not (has_come_again or is_renamed):
                kept.append(old)
        for hand_in in new:
            hand_in.run = run
        self.hand_ins = kept + [hand_in for hand_in in new if hand_in not in kept]
        self.finished = {file: done for file, done in self.finished.items() if file not in files}

    def text(self, lang: str) -> str:
        hand_ins = [stored(hand_in, lang) for hand_in in self.hand_ins]
        return json.dumps({"version": VERSION, **vars(self), "hand_ins": hand_ins})


def shown_in(hand_in: HandIn) -> list[str]:
    return [file.shown for file in hand_in.files] + [program.file for program in hand_in.programs]


def texts_of(hand_in: HandIn) -> tuple[str | None, ...]:
    return tuple(program.source and program.source.text for program in hand_in.programs)


def signature_of(hand_in: HandIn) -> object:
    return hand_in.label, texts_of(hand_in), tuple(file.names for file in hand_in.files)


def stored(hand_in: HandIn, lang: str) -> dict[str, object]:
    def said(problem: Phrase | None) -> str | None:
        return problem and problem.say(lang)

    def kept(source: Source) -> list[object]:
        return [source.name, source.language, source.text, source.wide_encoding, source.project]

    return {
        "label": hand_in.label,
        "files": [
            [f.shown, f.names, bool(f.path), said(f.problem), f.changed] for f in hand_in.files
        ],
        "programs": [
            [p.file, p.source and kept(p.source), said(p.problem)] for p in hand_in.programs
        ],
        "download": hand_in.download,
        "run": hand_in.run,
    }


def restored(fields: dict[str, Any]) -> HandIn:
    def phrase(text: str | None) -> Phrase | None:
        return Phrase(text) if text else None

    def source_of(name: str, language: str, text: str, wide: str | None, project: Any) -> Source:
        if project:
            parts, joined = project
            project = Project(tuple(ProjectFile(*part) for part in parts), joined)
        return Source(name, Language(language), text, wide_encoding=wide, project=project)

    label = Label(*fields["label"])
    files = [
        File(shown, tuple(names), shown if was_read else None, phrase(problem), changed)
        for shown, names, was_read, problem, changed in fields["files"]
    ]
    programs = [
        Program(file, source and source_of(*source), phrase(problem))
        for file, source, problem in fields["programs"]
    ]
    label = label._replace(platform=Platform(label.platform))
    return HandIn(label, files, programs, fields["download"], fields["run"])


def read_record(path: Path) -> ClassRecord:
    try:
        fields = json.loads(path.read_bytes())
        if fields["version"] != VERSION:
            raise ValueError
        return ClassRecord(
            list(map(restored, fields["hand_ins"])),
            fields["roster"] and Sheet(*fields["roster"]),
            fields["points"],
            fields["column"],
            {file: (Result(*result), page) for file, (result, page) in fields["finished"].items()},
        )
    except (OSError, ValueError, LookupError, TypeError):
        raise TilemaxError(UNREADABLE.about(path=str(path))) from None
