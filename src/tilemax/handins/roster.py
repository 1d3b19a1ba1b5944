"""The class list, as a platform's gradebook exports it or a teacher types it."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from tilemax.errors import TilemaxError
from tilemax.handins.matching import Key, Kind, group_key, id_keys, name_keys
from tilemax.handins.sheets import Sheet, heading_key, read_sheet
from tilemax.phrase import Phrase

# The keys of headings, the likeliest first.
NAMES = ("fullname", "student", "전체이름", "성명", "학생", "학생명", "name", "studentname")
FIRST_NAMES, LAST_NAMES = ("firstname", "이름"), ("lastname", "surname", "성")
IDENTIFIERS = ("identifier", "식별자")  # Moodle's worksheet, and GitHub Classroom's roster
IDS = (
    *("id", "studentid", "학번", "idnumber", "id번호", "studentnumber", "studentno", "sisuserid"),
    *("username", "사용자이름", "사용자아이디", "아이디", "userid", "sisloginid", "githubusername"),
    *("emailaddress", "email", "이메일주소", "이메일"),
)
GROUPS = ("group", "groupname", "team", "모둠", "그룹", "팀", "조")
STATUSES = ("status", "상태")
CANVAS_HEADINGS = ("section", "sisuserid", "sisloginid")
MOST_POINTS_ROW = re.compile(r"(?i)points( possible)?|배점|만점")
NO_STUDENT = re.compile(
    rf"(?i){MOST_POINTS_ROW.pattern}|date|(grand |sub)?totals?\b.*|sum"
    r"|(class |overall )?average|mean"
    r"|student, test|test student|테스트 학생|합 ?계|총 ?[계점원]|총 ?\d+ ?명|평 ?균|계|날짜|점수"
)

Cells = dict[str, str]


class Person(NamedTuple):
    name: str
    id: str
    keys: set[Key]
    row: int  # of the sheet
    is_late: bool


class Roster(NamedTuple):
    sheet: Sheet
    people: list[Person]


def read_roster(path: str) -> Roster:
    known = {*NAMES, *FIRST_NAMES, *IDENTIFIERS, *IDS}
    sheet = read_sheet(path, lambda keys: not keys.isdisjoint(known))
    if not sheet or not (roster := roster_in(sheet)).people:
        raise TilemaxError(
            Phrase('{path} has no column of names, such as "Full name" or "Student"', path=path)
        )
    return roster


def roster_in(sheet: Sheet) -> Roster:
    people = []
    for row, cells in enumerate(sheet.records()):
        cells |= {heading: plain_id(cells[heading]) for heading in IDS if heading in cells}
        name, identifier = name_in(cells), cell_of(cells, IDENTIFIERS)
        participant = participant_in(cells)
        id = participant or cell_of(cells, (*IDENTIFIERS, *IDS))
        if is_a_student(cells, name, id):
            is_late = bool(re.search(r"\blate\b|늦", cell_of(cells, STATUSES)))
            people.append(Person(name or identifier or id, id, set(keys_in(cells)), row, is_late))
    return Roster(sheet, people)


def cell_of(cells: Cells, headings: tuple[str, ...]) -> str:
    return next(filter(None, map(cells.get, headings)), "")


def plain_id(text: str) -> str:
    """A spreadsheet may have formatted it as an amount."""
    text = unicodedata.normalize("NFKC", text)
    if re.fullmatch(r"\d{1,3}([,. ]\d{3})+", text):
        return re.sub(r"\D", "", text)
    return re.sub(r"^(\d+)[.,]0+$", r"\1", text)


def name_in(cells: Cells) -> str:
    first, last = cell_of(cells, FIRST_NAMES), cell_of(cells, LAST_NAMES)
    is_korean = re.fullmatch("[가-힣]+", first + last)
    name = cell_of(cells, NAMES) or (last + first if is_korean else f"{first} {last}")
    return " ".join(name.split())


def participant_in(cells: Cells) -> str:
    """The number in Moodle's "Participant 123", whose word is in the teacher's language."""
    match = re.fullmatch(r"[^\d@]+?\s*(\d+)", cell_of(cells, IDENTIFIERS))
    return match[1] if match and "githubusername" not in cells else ""


def is_a_student(cells: Cells, name: str, id: str) -> bool:
    is_heading = heading_key(name) in (*NAMES, *FIRST_NAMES) or heading_key(id) in IDS
    is_remark = any(NO_STUDENT.fullmatch(text) for text in (name, id))
    return bool(re.search(r"\w", id) or re.search(r"[^\W\d]", name)) and not (
        is_heading or is_remark
    )


def keys_in(cells: Cells) -> Iterator[Key]:
    yield from name_keys(name_in(cells))
    identifier = cell_of(cells, IDENTIFIERS)
    if participant := participant_in(cells):
        yield Key(Kind.MOODLE, participant)
        yield from name_keys(re.sub(r"\d", "", identifier))  # blind marking's name for everyone
    else:
        yield from (*id_keys(identifier), *name_keys(identifier.partition("@")[0]))
    if "student" in cells and cells.get("id"):
        yield Key(Kind.CANVAS, cells["id"])
    is_from_canvas = any(heading in cells for heading in CANVAS_HEADINGS) and "student" in cells
    for heading in IDS:
        if not (heading == "id" and is_from_canvas):
            yield from id_keys(cells.get(heading, ""))
    if user := cells.get("githubusername"):
        yield Key(Kind.GITHUB, user.casefold())
    if group := cell_of(cells, GROUPS):
        yield group_key(group)
