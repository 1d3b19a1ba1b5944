"""How each learning platform names what was handed in, and which of them a download is from."""

import re
from collections.abc import Container
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from tilemax.errors import TilemaxError
from tilemax.handins.documents import RECEIPT
from tilemax.handins.files import MOST_FILE_BYTES, File
from tilemax.running.source_files import read_text
from tilemax.word import Word


class Platform(Word):
    MOODLE = "moodle"
    CANVAS = "canvas"
    BLACKBOARD = "blackboard"
    CLASSROOM = "classroom"
    NONE = "none"


# A team's folder has the group's name and id, and the default group has no id.
MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)"
)
# The name has neither capitals nor spaces. An upload has an id of its own.
CANVAS = re.compile(
    r"(?P<early>LATE_)?(?P<name>[^\WA-Z]+?)(?P<late>_LATE)?_(?P<id>\d+|(?<=^anon_)\w{5}"
    r"|(?<=^LATE_anon_)\w{5})_(?:(?P<upload>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
# The word before the date is in the course's language. The entry without a file is the receipt.
BLACKBOARD = re.compile(
    r"(?P<name>.+_.+?)_[^\W\d_]+_(?P<date>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
CLASSROOM = re.compile(r"(.+?) - (.+?)(?: ?\(\d+\))?(?:\.\w+)+")  # name and title, or the reverse
SUFFIX = re.compile(
    r"(?i)(?<=.)(\.(py|c|cc|cpp|cxx|c\+\+|h|hpp|java|go|rs|[cm]?js|kt|swift|cs|ipynb|txt|md|html?"
    r"|pdf|docx?|hwpx?|pptx?|png|jpe?g|zip|7z|rar|egg|tar|gz|exe|class))+$"
)
PROBLEM_NUMBERS = ("12100", "12094", "2048")  # students put them where Canvas puts an id
CANVAS_TEST_STUDENTS = ("studenttest", "teststudent")
FEWEST_CANVAS_STUDENTS = 3  # to believe, from their form alone, that several files are one's


class Label(NamedTuple):
    """What a download says of whose a top-level entry is."""

    name: str
    id: str = ""
    platform: Platform = Platform.NONE
    attempt: str = ""  # its date, where the download holds several
    is_late: bool = False


class Entry(NamedTuple):
    label: Label
    own_name: str  # as the student named it; empty for a folder that the platform made


def platform_of(names: set[str], canvas_ids: Container[str]) -> Platform:
    """`names` are those of the download's top-level entries."""
    if any(map(MOODLE.fullmatch, names)):
        return Platform.MOODLE
    if any(map(BLACKBOARD.fullmatch, names)):
        return Platform.BLACKBOARD
    if is_canvas(names, canvas_ids):
        return Platform.CANVAS
    matches = [match for match in map(CLASSROOM.fullmatch, names) if match]
    has_one_title = any(len({match[side] for match in matches}) == 1 for side in (1, 2))
    if has_one_title and len(matches) >= max(2, len(names) / 2):
        return Platform.CLASSROOM
    return Platform.NONE


def is_canvas(names: set[str], known_ids: Container[str]) -> bool:
    """Many names of students' own have its form, so the form alone is no evidence."""
    matches = [match for match in map(CANVAS.fullmatch, names) if match]
    for match in matches:
        if match["late"] or match["early"] or not match["upload"] or match["id"] in known_ids:
            return True
    people = {(match["name"], match["id"]) for match in matches}
    ids, uploads = {id for _, id in people}, {match["upload"] for match in matches}
    own_names = {id if name == "anon" else name for name, id in people}
    fewest = 2 if len(people) == len(matches) else FEWEST_CANVAS_STUDENTS
    return (
        len(people) == len(ids) == len(own_names) >= fewest
        and len(uploads) == len(matches) > len(names) / 2
        and ids.isdisjoint(PROBLEM_NUMBERS)
        and not any(name.replace("_", "").isdecimal() for name, _ in people)
    )


def entries_of(platform: Platform, files: list[File]) -> dict[str, Entry]:
    """By their names. One that does not have the platform's form is a student of its own."""
    tops = {file.names[0].rpartition("/")[2]: file for file in files}
    named = READERS[platform](tops) if platform in READERS else {}
    entries = {}
    for top, *below in (file.names for file in files):
        is_folder = bool(below) and not top.lower().endswith(".zip")
        plain = Entry(Label(top if is_folder else SUFFIX.sub("", top)), top)
        entries[top] = named.get(top.rpartition("/")[2], plain)
    return entries


def moodle_entries(tops: dict[str, File]) -> dict[str, Entry]:
    return {
        match.string: Entry(Label(match["name"], match["id"] or "", Platform.MOODLE), match["file"])
        for match in filter(None, map(MOODLE.fullmatch, tops))
    }


def canvas_entries(tops: dict[str, File]) -> dict[str, Entry]:
    entries = {}
    for match in filter(None, map(CANVAS.fullmatch, tops)):
        is_late = bool(match["late"] or match["early"])
        label = Label(match["name"], match["id"], Platform.CANVAS, is_late=is_late)
        # Canvas numbers a file that is handed in again.
        entries[match.string] = Entry(label, re.sub(r"-\d+(?=\.\w+$)", "", match["file"]))
    return entries


def blackboard_entries(tops: dict[str, File]) -> dict[str, Entry]:
    """Title and user name may both hold underscores, so the receipt is believed first."""
    matches = list(filter(None, map(BLACKBOARD.fullmatch, tops)))
    words = zip(*(match["name"].split("_")[:-1] for match in matches), strict=False)
    title = "_".join(same[0] for same in takewhile(lambda same: len(set(same)) == 1, words))
    receipts = {match["name"]: tops[match.string] for match in matches if not match["file"]}
    people = {prefix: person_in(receipt) for prefix, receipt in receipts.items()}
    entries = {}
    for match in matches:
        user = match["name"].removeprefix(f"{title}_")
        name, user = people.get(match["name"]) or (user, user)
        label = Label(name, user, Platform.BLACKBOARD, match["date"])
        entries[match.string] = Entry(label, match["file"] or RECEIPT)
    return entries


def person_in(receipt: File) -> tuple[str, str] | None:
    with suppress(TilemaxError):
        text, _ = read_text(receipt.path or "", MOST_FILE_BYTES, receipt.shown)
        if match := re.match(r"[^:\n]{1,20}: (.{1,200}) \((\S+)\)\n", text):
            return match[1], match[2]
    return None


def classroom_entries(tops: dict[str, File]) -> dict[str, Entry]:
    """The student's name is the side that differs most in the class."""
    matches = list(filter(None, map(CLASSROOM.fullmatch, tops)))
    side = max((1, 2), key=lambda side: len({match[side] for match in matches}))
    return {m.string: Entry(Label(m[side], "", Platform.CLASSROOM), m.string) for m in matches}


READERS = {
    Platform.MOODLE: moodle_entries,
    Platform.CANVAS: canvas_entries,
    Platform.BLACKBOARD: blackboard_entries,
    Platform.CLASSROOM: classroom_entries,
}
