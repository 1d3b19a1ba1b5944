"""Rosters, whose each hand-in is, and the gradebook that goes back. Nothing is run."""

import csv
import io

import pytest
from openpyxl import Workbook

from tests.handins.test_students import PYTHON, zipped
from tilemax import TilemaxError
from tilemax.handins.downloads import Downloads
from tilemax.handins.gradebook import Filling, Gradebook
from tilemax.handins.matching import Index
from tilemax.handins.roster import read_roster
from tilemax.handins.students import class_of

NUMBERS = "학번,성명\n20260001,김하나\n20260002,이둘\n"
WORKSHEET = (
    'Identifier,"Full name",Status,Grade,"Maximum Grade","Grade can be changed",'
    '"Online text","Last modified (grade)","Feedback comments"\n'
    '"Participant 11","Hana Kim",Submitted,,10.00,Yes,"for(;;);\n{;;;;;;;;;;;;;;;;;;;;;;;;;;}",-,\n'
    '"Participant 12","Dul Lee","No submission",7.00,10.00,Yes,=1+1,-,Well done\n'
)
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (41),2048 (42),Current Score\n"
    ",,,,,,Manual Posting,\n"
    "    Points Possible,,,,,5.00,20.00,(read only)\n"
    '"Kim, Hana",7,20260001,hana,A,4.00,,80\n'
    '"Lee, Dul",8,20260002,dul,A,,,\n'
    '"Student, Test",9,,x1,A,,,\n'
)


@pytest.fixture
def roster_of(tmp_path):
    def roster_of(text, encoding="utf-8"):
        (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
        return read_roster(str(tmp_path / "roster.csv"))

    return roster_of


@pytest.fixture
def class_with(tmp_path, roster_of):
    def class_with(roster, *names):
        people = roster_of(roster).people
        (tmp_path / "scratch").mkdir()
        (tmp_path / "class.zip").write_bytes(zipped(dict.fromkeys(names, PYTHON)))
        downloads = Downloads(tmp_path / "scratch", known=Index(p.keys for p in people))
        return class_of(downloads.hand_ins([str(tmp_path / "class.zip")]), people, [])

    return class_with


def moodle(name):
    return f"{name}_assignsubmission_file_/a.py"


@pytest.mark.parametrize(
    ("roster", "name"),
    [
        (NUMBERS, "boj_12100_20260001_김하나.py"),
        (NUMBERS, "20260001_hw/a.py"),
        (NUMBERS.replace("20260001", '"20,260,001"'), "20260001.py"),
        (NUMBERS.replace("20260001", "20260001.0") + "-,-", "20260001.py"),
        (NUMBERS, "2_3_01_김하나.py"),
        (NUMBERS, "김하나_LATE_20260002_901_a.py"),  # Canvas's id is no student number
        (NUMBERS, "김하나20260001_LATE_7_901_a.py"),
        (NUMBERS, "kimhana_LATE_7_901_20260001.py"),
        (NUMBERS, moodle("하나 김_20260002")),
        (WORKSHEET, moodle("Hana Kim_11")),
        (WORKSHEET, "main - Kim Hana.py"),
        ("Identifier,Status\nParticipant 11,\nParticipant 12,", moodle("Participant_11")),
        (CANVAS, "kimhana_7_901_a.py"),
        (CANVAS, "hana.py"),
        ("First name,Surname,ID number\nHana,Kim,12\nDul,Lee,11", moodle("Hana Kim_11")),
        ("Name,Email\nKim,h.kim@example.org\nLee,d.lee@example.org", "h.kim.py"),
        ("identifier,github_username,github_id,name\ns 1,kim-a,5,\ns 2,a,6,", "hw-kim-a/a.py"),
        (
            "Last Name,First Name,Username\nKim,H,hk1\nLee,D,dl2",
            "HW_hk1_attempt_2026-03-01-10-00-00_a.py",
        ),
        ("Name\nKim Min Su\nKim Min", "hw_kim_min_su.py"),
        ("Name\nJürgen Müller\nLee", "jurgen_muller.py"),
    ],
)
def test_a_hand_in_is_matched_by_any_key(class_with, roster, name):
    assert [len(student.programs) for student in class_with(roster, name)] == [1, 0]


@pytest.mark.parametrize(
    ("roster", "names", "in_doubt"),
    [
        (NUMBERS, ["guest.py"], ["김하나", "이둘"]),
        (NUMBERS, ["20260002_김하나.py"], ["김하나", "이둘"]),
        (NUMBERS, ["20269999_김하나.py"], ["김하나"]),
        (NUMBERS, ["a_김하나.py", "b_김하나.py"], ["김하나"]),
        (NUMBERS + "20260003,김하나", ["김하나.py"], ["김하나", "김하나"]),
        (NUMBERS, [moodle("김하나_1"), moodle("김하나_2")], ["김하나"]),
        (WORKSHEET, [moodle("Team A_11")], ["Hana Kim", "Dul Lee"]),
        (WORKSHEET, [moodle("Hana Kim_99")], ["Hana Kim"]),
        ("Name\nKim Min\nLee", [moodle("Kim Min Su_1")], ["Kim Min", "Lee"]),
    ],
)
def test_what_is_uncertain_is_nobodys(class_with, roster, names, in_doubt):
    students = class_with(roster, *names)
    assert [s.is_unmatched for s in students if s.programs] == [True] * len(names)
    assert [student.name for student in students if student.is_in_doubt] == in_doubt


def test_a_teams_hand_in_counts_for_its_members(class_with):
    rows = ("Participant 1,Kim,Red", "Participant 2,Lee,Red", "Participant 3,Park,Blue")
    students = class_with("\n".join(("Identifier,Full name,Group", *rows)), moodle("Red_3"))
    assert [(s.id, len(s.programs)) for s in students] == [("1", 1), ("2", 1), ("3", 0)]
    assert [student.moodle_id for student in students] == ["", "", "3"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("수강생 명단\n\n학번;성명\n1;김하나\n2;이둘\n학번;성명\n합계;2", "cp949"),
        ("Last Name\tFirst Name\n김\t하나\n이\t둘\n", "utf-16"),
        (
            "Last Name,First Name,HW\r\nDate,,3/1\r\nPoints,,100\r\n김,하나,\r\n이,둘,\r\n,,\r\n",
            "utf-8-sig",
        ),
        ("번호,이름\n1,김하나\n2, 이둘 \n,총 2명", "utf-8"),
    ],
)
def test_only_students_are_read(roster_of, text, encoding):
    assert [person.name for person in roster_of(text, encoding).people] == ["김하나", "이둘"]


def test_a_western_roster(roster_of):
    assert roster_of("Name\nJürgen Müller\n", "cp1252").people[0].name == "Jürgen Müller"


def test_a_workbook(tmp_path):
    book = Workbook()
    for row in (["명단"], ["학번", "성명"], [20260001, "김하나"]):
        book.active.append(row)
    book.save(tmp_path / "roster.xlsx")
    [person] = read_roster(str(tmp_path / "roster.xlsx")).people
    assert (person.name, person.id) == ("김하나", "20260001")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('Name,Note\nKim,"a\nLee,b\n', "quotation mark is unpaired"),
        ("PK\x03\x04", "neither CSV nor"),
        ("\0\1\2", "neither CSV nor"),
        ("Name\n", "no column of names"),
    ],
)
def test_a_bad_roster(roster_of, text, cause):
    with pytest.raises(TilemaxError, match=cause):
        roster_of(text)


def filled(roster, *fillings, column=None):
    gradebook = Gradebook(roster, column)
    by_row = {p.row: filling for p, filling in zip(roster.people, fillings, strict=True)}
    text = gradebook.filled(by_row, gradebook.most_points() or 100)
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))


def imported_by_moodle(rows):
    """The rules of its offline grading importer: three columns, a known id, a grade in range."""
    headings, *rows = rows
    assert {"Identifier", "Grade", "Last modified (grade)"} <= set(headings)
    assert {len(row) for row in rows} == {len(headings)}
    records = [dict(zip(headings, row, strict=True)) for row in rows]
    return {
        int(r["Identifier"].removeprefix("Participant ")): (
            float(r["Grade"]),
            r["Feedback comments"],
        )
        for r in records
        if r["Grade"] and 0 <= float(r["Grade"]) <= float(r["Maximum Grade"])
    }


def imported_by_canvas(rows):
    """The rules of its gradebook importer: the student's columns come first, and a heading that
    ends in an id is that assignment."""
    headings, *rows = rows
    assert (headings[:2], "Section" in headings[2:6]) == (["Student", "ID"], True)
    assert any("Points Possible" in row[0] for row in rows[:2])
    columns = {h[-3:-1]: n for n, h in enumerate(headings) if h.endswith(")")}
    return {(r[1], id): r[n] for r in rows if r[1] for id, n in columns.items() if r[n]}


def test_moodles_worksheet_goes_back(roster_of):
    rows = filled(roster_of(WORKSHEET), Filling(7.5, "See me", False), Filling(0, "", True))
    assert imported_by_moodle(rows) == {11: (7.5, "See me"), 12: (7, "Well done")}
    assert [row[6][:8] for row in rows[1:]] == ["for(;;);", "'=1+1"]
    assert rows[1][7] == "-"


def test_canvass_gradebook_goes_back(roster_of):
    roster = roster_of(CANVAS)
    rows = filled(roster, Filling(20, "", False), Filling(None, "", True))
    assert imported_by_canvas(rows) == {("7", "41"): "4.00", ("7", "42"): "20"}
    assert (Gradebook(roster, None).most_points(), Gradebook(roster, "quiz").most_points()) == (
        20,
        5,
    )
    with pytest.raises(TilemaxError, match="--column must name one"):
        Gradebook(roster, "SIS")


def test_no_other_assignments_column_is_taken_on_a_guess(roster_of):
    roster = roster_of(CANVAS.replace("2048 (42)", "A (42),B (43)").replace("4.00", ""))
    rows = filled(roster, Filling(1, "", False), Filling(2, "", False))
    assert [row[-1] for row in rows] == ["tilemax", "", "100", "1", "2", ""]
