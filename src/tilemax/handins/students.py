"""The class: the roster says who exists, and a hand-in is theirs only beyond doubt."""

from collections import Counter
from dataclasses import dataclass, field

from tilemax.errors import TilemaxError, escape
from tilemax.handins.downloads import HandIn
from tilemax.handins.files import File
from tilemax.handins.marks import NOBODY, Mark
from tilemax.handins.matching import (
    PLATFORM_KINDS,
    Index,
    Key,
    Kind,
    Match,
    group_key,
    id_keys,
    name_keys,
    words_in,
)
from tilemax.handins.platforms import Label, Platform
from tilemax.handins.programs import Program
from tilemax.handins.roster import Person
from tilemax.phrase import Phrase

CLOCK_SLACK = 60  # seconds by which the times of files from different places may mislead
UNKNOWN_OWNER = Phrase('marks.csv: "{text}" under belongs_to fits no one student of the class')
UNKNOWN_MARK = Phrase(
    "marks.csv: {name} is not in the class, or has two rows; mend or empty that row"
)


@dataclass(eq=False)
class Student:
    name: str
    id: str = ""
    listed: Person | None = None
    hand_ins: list[HandIn] = field(default_factory=list)  # that count
    replaced: list[HandIn] = field(default_factory=list)  # by newer ones
    is_unmatched: bool = False  # so this is a hand-in, and nobody of the class
    # Whose an unmatched hand-in may be; for a student, the unmatched ones that may be theirs.
    maybe: list["Student"] = field(default_factory=list)
    mark: Mark | None = None

    @property
    def full_name(self) -> str:
        """Which tells namesakes apart."""
        return f"{self.name} ({self.id})" if self.id else self.name

    @property
    def files(self) -> list[File]:
        return [file for hand_in in self.hand_ins for file in hand_in.files]

    @property
    def programs(self) -> list[Program]:
        return [program for hand_in in self.hand_ins for program in hand_in.programs]

    @property
    def is_in_doubt(self) -> bool:
        """Whether a hand-in that could not be matched may be all that they handed in."""
        return bool(self.maybe) and not self.is_unmatched and not self.programs

    @property
    def is_late(self) -> bool:
        is_listed_late = bool(self.listed and self.listed.is_late)
        return is_listed_late or any(hand_in.label.is_late for hand_in in self.hand_ins)

    @property
    def moodle_id(self) -> str:
        """As a participant. None for a team, whose id Moodle's versions read differently."""
        keys = self.listed.keys if self.listed else set()
        labels = [one.label for one in self.hand_ins if one.label.platform is Platform.MOODLE]
        if self.is_unmatched or any(group_key(label.name) in keys for label in labels):
            return ""
        listed = [key.value for key in keys if key.kind is Kind.MOODLE]
        return next(iter([*listed, *(label.id for label in labels)]), "")

    def take(self, hand_in: HandIn) -> None:
        """What one download holds of theirs counts together. Of two downloads the later counts,
        unless its files are plainly older."""
        if not self.hand_ins or occasion_of(hand_in) == occasion_of(self.hand_ins[0]):
            self.hand_ins.append(hand_in)
        elif 0 < time_of([hand_in]) < time_of(self.hand_ins) - CLOCK_SLACK:
            self.replaced.append(hand_in)
        else:
            self.replaced += self.hand_ins
            self.hand_ins = [hand_in]


def occasion_of(hand_in: HandIn) -> tuple[int, str, str]:
    return hand_in.run, hand_in.download, hand_in.label.attempt


def time_of(hand_ins: list[HandIn]) -> float:
    return max((file.changed for hand_in in hand_ins for file in hand_in.files), default=0.0)


def identity_of(label: Label) -> tuple[str, str]:
    """Without a roster. A name may be changed, and a platform's id is not."""
    has_id = label.id and label.platform is not Platform.NONE
    return (label.platform, label.id) if has_id else ("", label.name)


def keys_of(label: Label) -> list[Key]:
    """For knowing a student again in a later download."""
    kind = PLATFORM_KINDS.get(label.platform)
    return [*name_keys(label.name), *([Key(kind, label.id)] if kind else id_keys(label.id))]


def class_of(hand_ins: list[HandIn], people: list[Person], marks: list[Mark]) -> list[Student]:
    """`hand_ins` are in the order in which they were given."""
    marks = [mark for mark in marks if not mark.is_blank]
    assigned = {
        hand_in: mark.belongs_to
        for mark in marks
        for hand_in in hand_ins
        if mark.belongs_to and mark.is_for(hand_in.label.name, hand_in.label.id)
    }
    hand_ins = [hand_in for hand_in in hand_ins if assigned.get(hand_in) != NOBODY]
    if people:
        students = with_roster([h for h in hand_ins if h.files or h.programs], people, assigned)
    else:
        students = without_roster(hand_ins, assigned)
    for mark in marks:
        if (mark.points is not None or mark.comment) and mark.belongs_to != NOBODY:
            give_mark(mark, students)
    return students


def without_roster(hand_ins: list[HandIn], assigned: dict[HandIn, str]) -> list[Student]:
    students: dict[tuple[str, str], Student] = {}
    for label in (hand_in.label for hand_in in hand_ins if hand_in not in assigned):
        students.setdefault(identity_of(label), Student(label.name, label.id))
    everyone = list(students.values())
    for hand_in in hand_ins:
        if hand_in in assigned:
            everyone[named_by_teacher(assigned[hand_in], everyone)].take(hand_in)
        else:
            students[identity_of(hand_in.label)].take(hand_in)
    return everyone


def with_roster(
    hand_ins: list[HandIn], people: list[Person], assigned: dict[HandIn, str]
) -> list[Student]:
    students = [Student(person.name, person.id, person) for person in people]
    index, matches = Index(person.keys for person in people), {}
    for hand_in in hand_ins:
        if hand_in in assigned:
            matches[hand_in] = Match([named_by_teacher(assigned[hand_in], students)], [], True)
        else:
            matches[hand_in] = index.match(hand_in.label, (f.names[-1] for f in hand_in.files))
    rivals = Counter(
        (owner, occasion_of(hand_in))
        for hand_in, match in matches.items()
        for owner in match.owners
        if hand_in.programs
    )
    unmatched: dict[tuple[str, str], Student] = {}
    for hand_in, (owners, candidates, is_by_id) in matches.items():
        # Two programs that bear one name may be two people's.
        has_rival = any(rivals[owner, occasion_of(hand_in)] > 1 for owner in owners)
        if owners and (is_by_id or not has_rival):
            for owner in owners:
                students[owner].take(hand_in)
                students[owner].id = students[owner].id or hand_in.label.id
            continue
        stray = Student(hand_in.label.name, hand_in.label.id, is_unmatched=True)
        stray = unmatched.setdefault(identity_of(hand_in.label), stray)
        stray.take(hand_in)
        stray.maybe = [students[person] for person in owners or candidates]
    empty_handed = [student for student in students if not student.programs]
    for stray in unmatched.values():
        for student in stray.maybe or (empty_handed if stray.programs else []):
            student.maybe.append(stray)
    return [*unmatched.values(), *students]


def named_by_teacher(text: str, students: list[Student]) -> int:
    """By the id or the name that the tables show."""
    fitting = [n for n, s in enumerate(students) if s.id and s.id.lstrip("0") == text.lstrip("0")]
    fitting = fitting or [n for n, s in enumerate(students) if words_in(s.name) == words_in(text)]
    if len(fitting) != 1:
        raise TilemaxError(UNKNOWN_OWNER.about(text=escape(text)))
    return fitting[0]


def give_mark(mark: Mark, students: list[Student]) -> None:
    """A row may be from before there was a roster, or before a hand-in was matched."""
    fitting = [s for s in students if mark.is_for(s.name, s.id)] or [
        student
        for student in students
        for hand_in in (*student.hand_ins, *student.replaced)
        if mark.is_for(hand_in.label.name, hand_in.label.id)
    ]
    if len(set(fitting)) != 1 or fitting[0].mark:
        raise TilemaxError(UNKNOWN_MARK.about(name=escape(f"{mark.name} {mark.id}".strip())))
    fitting[0].mark = mark
