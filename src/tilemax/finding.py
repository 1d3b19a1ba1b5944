"""One thing that is wrong with a program, and the evidence for it."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tilemax.board import Board
from tilemax.checklist import Part
from tilemax.phrase import Phrase
from tilemax.source import Source
from tilemax.word import Word

Rows = tuple[tuple[int, ...], ...]


class Area(Word):
    """In the order in which to fix them."""

    BUILD = "build"
    INPUT = "input"
    OUTPUT = "output"
    CRASH = "crash"
    MOVE = "move"
    SEARCH = "search"
    SCORING = "scoring"
    TIME = "time"


PARTS = {
    Area.INPUT: Part.INPUT,
    Area.OUTPUT: Part.OUTPUT,
    Area.MOVE: Part.MOVE,
    Area.SEARCH: Part.SEARCH,
    Area.SCORING: Part.SCORING,
}


class Watched(Word):
    """How watching a program's own board went."""

    YES = "yes"
    UNCLEAR = "unclear"  # it made boards that are too far from every move to tell which it meant
    NO_BOARD = "no-board"
    PROBES_FAILED = "probes-failed"


class Picture(NamedTuple):
    caption: Phrase
    rows: Rows
    marked: frozenset[int] = frozenset()  # cells, counted row after row


class Place(NamedTuple):
    """In the learner's file."""

    line: int
    function: str | None
    first_line: int  # of the code around it that the finding is about
    last_line: int
    suspects: tuple[int, ...] = ()  # with `line` the first; empty if the evidence singles it out


class Step(NamedTuple):
    """One statement of a wrong move, as it was seen to run."""

    line: int
    values: dict[str, object]  # that it read, by their text in the source
    lane: tuple[int, ...]  # after it
    list_name: str | None = None  # if `lane` is a list of the program's, and not on its board
    outcome: bool | None = None  # of a test
    notes: tuple[Phrase, ...] = ()

    def to_dict(self, lang: str) -> dict[str, object]:
        return {
            "line": self.line,
            "values": {k: list(v) if isinstance(v, tuple) else v for k, v in self.values.items()},
            "lane": list(self.lane),
            "notes": [note.say(lang) for note in self.notes],
        }


class Evidence(NamedTuple):
    """What the views show. It is no part of the public interface."""

    summary: Phrase
    place: Place | None = None
    pictures: tuple[Picture, ...] = ()
    remarks: tuple[Phrase, ...] = ()
    lane: int | None = None  # the row or column of the pictures that shows a wrong move
    steps: tuple[Step, ...] = ()
    possible: tuple[str, ...] = ()  # the named mistakes whose cause this is, if the answers agree
    is_usual: bool = True  # whether the usual remedy for its id applies
    source: Source | None = None  # the file of `place`, in a program of several
    part: Part | None = None  # if its area does not say
    slow_board: Board | None = None


@dataclass(frozen=True)
class Finding:
    """`direction`, `before`, `after` and `expected` are None unless the area is `move`.

    `after` is a Board, or its rows if the program wrote a number that is no tile.
    """

    area: Area
    id: str | None
    summary: str
    line: int | None
    function: str | None
    _evidence: Evidence = field(compare=False, repr=False)
    direction: str | None = None
    before: Board | None = None
    after: Board | Rows | None = None
    expected: Board | None = None

    @property
    def suspects(self) -> tuple[int, ...]:
        return self._evidence.place.suspects if self._evidence.place else ()

    @property
    def steps(self) -> tuple[Step, ...]:
        return self._evidence.steps

    def to_dict(self, lang: str = "en") -> dict[str, object]:
        fields: dict[str, object] = {
            "area": str(self.area),
            "id": self.id,
            "summary": self._evidence.summary.say(lang),
            "line": self.line,
            "function": self.function,
            "suspects": list(self.suspects),
            "steps": [step.to_dict(lang) for step in self.steps],
        }
        if self._evidence.source:
            fields["file"] = self._evidence.source.name
        if self.area is Area.MOVE:
            fields["direction"] = self.direction
            for name in ("before", "after", "expected"):
                fields[name] = [list(row) for row in getattr(self, name)]
        return fields


def new_finding(area: Area, id: str | None, evidence: Evidence) -> Finding:
    line, function = evidence.place[:2] if evidence.place else (None, None)
    return Finding(area, id, evidence.summary.say("en"), line, function, evidence)


def at_place(finding: Finding, place: Place) -> Finding:
    evidence = finding._evidence._replace(place=place)
    return replace(finding, line=place.line, function=place.function, _evidence=evidence)


def with_remarks(finding: Finding, remarks: tuple[Phrase, ...]) -> Finding:
    return replace(finding, _evidence=finding._evidence._replace(remarks=remarks))


def part_of(finding: Finding) -> Part | None:
    """The part that it shows to be wrong."""
    return finding._evidence.part or PARTS.get(finding.area)


def evidence_of(finding: Finding) -> Evidence:
    return finding._evidence
