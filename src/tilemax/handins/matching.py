"""Who on a list a name or an id may stand for. A key fits only keys of its own kind."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from tilemax.handins.platforms import Label, Platform

FEWEST_DIGITS = 4  # a shorter number in a file's name may be anything
STUDENT_NUMBER_DIGITS = 6  # a number this long is meant as somebody's
MOST_WORDS = 24  # of a name that are looked at


class Kind(Enum):
    MOODLE = auto()  # a participant of one assignment
    CANVAS = auto()
    NUMBER = auto()
    EMAIL = auto()
    USER = auto()
    GITHUB = auto()
    GROUP = auto()
    NAME = auto()


class Key(NamedTuple):
    kind: Kind
    value: str


class Match(NamedTuple):
    """People are places in the list. Without `owners`, `candidates` are whose it may be."""

    owners: list[int]
    candidates: list[int]
    is_by_id: bool = False


PLATFORM_KINDS = {Platform.MOODLE: Kind.MOODLE, Platform.CANVAS: Kind.CANVAS}


def words_in(text: str) -> list[str]:
    """Without capitals and accents, which platforms drop."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    plain = unicodedata.normalize("NFC", "".join(letters)).casefold()
    return re.findall(r"\d+|[가-힣]+|[^\W\d_가-힣]+", plain)[:MOST_WORDS]


def name_keys(name: str) -> Iterator[Key]:
    """The family name may stand first or last, and a student number may come with the name."""
    words = words_in(name)
    numbers = [word for word in words if word.isdecimal() and len(word) >= STUDENT_NUMBER_DIGITS]
    yield from map(number_key, numbers)
    words = [word for word in words if word not in numbers]
    if len(words) == 1 and re.fullmatch("[가-힣]{3,}", words[0]):
        words = [words[0][0], words[0][1:]]
    for turn in range(len(words)):
        yield Key(Kind.NAME, "".join(words[turn:] + words[:turn]))


def number_key(digits: str) -> Key:
    return Key(Kind.NUMBER, digits.lstrip("0"))  # a spreadsheet drops these zeros


def id_keys(text: str) -> Iterator[Key]:
    """For a student number, an e-mail address or a user name."""
    text = text.casefold()
    if "@" in text:
        yield Key(Kind.EMAIL, text)
        text = text.partition("@")[0]
    if text.isdecimal():
        yield number_key(text)
    elif text:
        yield Key(Kind.USER, text)


def group_key(name: str) -> Key:
    return Key(Kind.GROUP, "".join(words_in(name)))


def keys_in_label(label: Label) -> Iterator[Key]:
    """Every key that it may hold."""
    if label.platform in PLATFORM_KINDS:
        yield Key(PLATFORM_KINDS[label.platform], label.id)
    elif label.id:
        yield from id_keys(label.id)
    if not label.name.isdecimal():
        yield group_key(label.name)
    name, words = label.name.casefold(), words_in(label.name)
    yield from (number_key(digits) for digits in re.findall(rf"\d{{{FEWEST_DIGITS},}}", name))
    yield from id_keys(name)
    for part in re.split(r"[\s_()\[\],]+", name):
        if re.search(r"[\d@]", part) and not part.isdecimal():  # a bare word may be anything
            yield from id_keys(part)
    # GitHub Classroom names a repository by the assignment, a dash and the user.
    yield from (Key(Kind.GITHUB, name[dash.end() :]) for dash in re.finditer("-", name))
    for start in range(len(words)):
        for stop in range(start + 1, len(words) + 1):
            yield Key(Kind.NAME, "".join(words[start:stop]))


class Index:
    def __init__(self, people: Iterable[Iterable[Key]]) -> None:
        self.people = [set(keys) for keys in people]
        self.holders: dict[Key, list[int]] = {}
        for person, keys in enumerate(self.people):
            for key in keys:
                self.holders.setdefault(key, []).append(person)
        self.canvas_ids = {key.value for key in self.holders if key.kind is Kind.CANVAS}

    def fitting(self, keys: Iterable[Key], *kinds: Kind) -> set[int]:
        """A key within a longer one that fits, as Kim Min is within Kim Minsu, does not count."""
        held = {key for key in keys if key in self.holders and (not kinds or key.kind in kinds)}
        return {
            person
            for key in held
            if not any(key != o and key.kind is o.kind and key.value in o.value for o in held)
            for person in self.holders[key]
        }

    def values(self, person: int, kind: Kind) -> set[str]:
        return {key.value for key in self.people[person] if key.kind is kind}

    def match(self, label: Label, file_names: Iterable[str] = ()) -> Match:
        """Whose it is, if all of the evidence agrees."""
        keys = set(keys_in_label(label))
        named = self.fitting(keys, Kind.NAME)
        if team := self.fitting(keys, Kind.GROUP):
            return Match(sorted(team), [], is_by_id=True)
        by_platform = self.fitting(keys, Kind.MOODLE, Kind.CANVAS)
        if label.platform is Platform.MOODLE and by_platform and not by_platform & named:
            return Match([], sorted(named))  # the id may be a group's, or another assignment's
        if label.platform is not Platform.NONE:  # which gives the whole name, and nothing else
            named = self.fitting(name_keys(label.name), Kind.NAME)
        identified = by_platform or self.fitting(keys, Kind.NUMBER, Kind.EMAIL)
        fitting = identified or self.fitting(keys, Kind.USER, Kind.GITHUB)
        if by_platform or not (fitting and named):
            agreed = fitting or {p for p in named if not self.has_other_id(p, label, keys)}
        else:
            agreed = fitting & named
        if len(agreed) != 1 and not fitting:  # a student number in a file's name may settle it
            inner = (key for name in file_names for key in keys_in_label(Label(name)))
            numbered = self.fitting(inner, Kind.NUMBER)
            agreed = (numbered & agreed if named else numbered) or agreed
        if len(agreed) == 1:
            return Match(list(agreed), [], is_by_id=bool(identified or (label.id and fitting)))
        return Match([], sorted(agreed or fitting | named))

    def has_other_id(self, person: int, label: Label, keys: set[Key]) -> bool:
        """Whether a label that has their name, and none of their ids, has an id like theirs."""
        kind = PLATFORM_KINDS.get(label.platform)
        if kind and label.id and self.values(person, kind):
            return True
        lengths = {len(key.value) for key in keys if key.kind is Kind.NUMBER}
        numbers = self.values(person, Kind.NUMBER)
        return any(len(n) >= STUDENT_NUMBER_DIGITS and len(n) in lengths for n in numbers)
