"""A report's folder that is run into again: late hand-ins, the teacher's marks, and version 1."""

import os
import subprocess
import time
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.cli.test_class import QUICKLY, RIGHT, write
from tests.cli.test_gradebook import MOODLE, ROSTER, grades_in
from tests.handins.test_students import zipped
from tests.support import COMMAND, assert_refused, tilemax
from tilemax.handins.downloads import HandIn
from tilemax.handins.files import File
from tilemax.handins.platforms import Label
from tilemax.handins.students import Student

BROKEN = "def f(:\n"


@pytest.fixture
def grade(tmp_path):
    def grade(downloads, *options):
        for name, entries in downloads.items():
            (tmp_path / name).write_bytes(zipped(entries))
        return tilemax("check", *downloads, "--report", "out", *QUICKLY, *options, cwd=tmp_path)

    return grade


def column(tmp_path, heading):
    return {name: row[heading] for name, row in grades_in(tmp_path / "out").items()}


def change(path, old, new, encoding="utf-8"):
    text = path.read_text("utf-8-sig")
    assert old in text
    path.write_text(text.replace(old, new), encoding)


def test_a_late_download_adds_to_the_class(tmp_path, grade):
    write(tmp_path, {"roster.csv": ROSTER})
    first = {"class.zip": {MOODLE("Kim_1", "a.py"): RIGHT, MOODLE("Lee_2", "a.py"): BROKEN}}
    grade(first, "--roster", "roster.csv")
    assert "invalid syntax" in column(tmp_path, "note")["Lee"]
    change(tmp_path / "out" / "marks.csv", "Kim,1,,,", 'Kim,1,"8,5",주석이 없어요,', "cp949")
    (tmp_path / "class.zip").unlink()
    grade({"late.zip": {MOODLE("Lee_2", "b.py"): RIGHT}}, "--seed", 1)
    expected = {"Kim": "8.5", "Lee": "10", "Park": "0", "Seo": "0", "Yun": "0"}
    assert column(tmp_path, "points") == expected
    assert "the newest hand-in counts" in column(tmp_path, "note")["Lee"]
    assert "Participant 1,Kim,,8.5,10" in (tmp_path / "out" / "gradebook.csv").read_text("utf-8")
    with ZipFile(tmp_path / "out" / "moodle-feedback.zip") as feedback:
        page = feedback.read(MOODLE("Kim_1", "tilemax-feedback.html")).decode()
    assert all(text in page for text in ("8.5 of 10 points", "주석이 없어요", "Passed 4 of 4"))
    grade(first, "--seed", 1)
    assert column(tmp_path, "points") == expected


@pytest.mark.parametrize(
    "name", [lambda who: MOODLE(f"{who}_{len(who)}", "a.py"), "{}/a.py".format]
)
def test_a_resubmitter_in_two_zips_is_listed_once(tmp_path, grade, name):
    write(tmp_path, {"roster.csv": "Name\nKim\nPark"})
    first = {name("Kim"): RIGHT, name("Park"): RIGHT}
    grade({"class.zip": first, "late.zip": {name("Kim"): BROKEN}}, "--roster", "roster.csv")
    assert column(tmp_path, "verdict") == {"Kim": "CE", "Park": "AC"}


def test_a_hand_in_that_is_plainly_older_does_not_count():
    new, old = (
        HandIn(Label("kim"), [File("a", ("a",), None, changed=changed)], run=run)
        for run, changed in enumerate((9000, 1000))
    )
    student = Student("kim")
    student.take(new)
    student.take(old)
    assert (student.hand_ins, student.replaced) == ([new], [old])


def test_the_teacher_settles_what_is_unmatched(tmp_path, grade):
    write(tmp_path, {"roster.csv": "학번,성명\n20260001,Kim\n20260002,Kim\n20260003,Lee"})
    download = {"class.zip": {"Kim.py": RIGHT}}
    done = grade(download, "--roster", "roster.csv")
    assert (done.returncode, done.stdout.startswith("Unmatched hand-ins: 1.")) == (3, True)
    assert "class.zip: each top-level file or folder" in done.stderr

    def points():
        rows = (tmp_path / "out" / "gradebook.csv").read_text("utf-8").splitlines()
        return [row.rpartition(",")[2] for row in rows[1:]]

    assert points() == ["", "", "0"]
    marks = tmp_path / "out" / "marks.csv"
    change(marks, "Kim,,,,", "Kim,,,,Kim")
    assert_refused(grade(download), "fits no one student")
    change(marks, "Kim,,,,Kim", "Kim,,,,20260002")
    assert (grade(download).returncode, points()) == (1, ["0", "100", "0"])
    change(marks, "Lee,20260003,", "Lee,20260003,A+")
    assert_refused(grade(download), '"A+", which is no number')


def test_a_renamed_file_is_not_a_second_student(tmp_path, grade):
    grade({"class.zip": {"hw.py": BROKEN, "lee.py": BROKEN + "#"}})
    grade({"class.zip": {"kim.py": BROKEN, "lee.py": BROKEN + "#"}})
    assert list(column(tmp_path, "verdict")) == ["kim", "lee"]


@pytest.mark.parametrize("roster", [[], ["--roster", "roster.csv"]])
def test_a_folder_of_version_1_is_taken_over_whole(tmp_path, grade, roster):
    out = tmp_path / "out"
    ZipFile(Path(__file__).with_name("report-of-version-1.zip")).extractall(out)
    write(tmp_path, {"roster.csv": ROSTER.replace("Seo", "Yun").rpartition("Participant 5")[0]})
    change(out / "grades.csv", '"CE",0,3,0,', '"CE",0,3,4,')
    change(out / "grades.csv", "line 1; late", "line 1; late; 거의 다 왔어요", "cp949")
    changed = (out / "grades.csv").read_bytes()
    for _ in range(2):
        grade({"late.zip": {MOODLE("Yun_4", "a.py"): RIGHT}}, *roster)
    rows = grades_in(out, "grades (2).csv")
    assert [
        [row[key] for key in ("id", "verdict", "boards", "points")] for row in rows.values()
    ] == [
        ["1", "AC", "3", "10"],
        ["2", "CE", "3", "4"],
        ["3", "JE", "4", "0"],
        ["4", "AC", "4", "10"],
    ]
    assert rows["Lee"]["note"].endswith("late; points from marks.csv; 거의 다 왔어요")
    assert rows["Park"]["note"] == "no program in what was handed in: a.pdf"
    assert "Passed 3 of 3" in (out / "feedback" / "Kim_1.html").read_text("utf-8")
    assert (out / "grades.csv").read_bytes() == changed


def test_a_damaged_record_is_not_replaced(tmp_path, grade):
    write(tmp_path, {"out/.tilemax/class": '{"version": 2'})
    assert_refused(grade({"class.zip": {"kim.py": RIGHT}}), "it is damaged")


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_a_kill_during_unpacking_leaves_no_students_file(tmp_path):
    (tmp_path / "class.zip").write_bytes(zipped({"kim.py": RIGHT}))
    (scratch := tmp_path / "scratch").mkdir()
    script = (
        "import os, tilemax, tilemax.handins.downloads as d;"
        "d.programs_in = lambda files: os.kill(os.getpid(), 9); tilemax.check_all('class.zip')"
    )
    environment = {**os.environ, "TMPDIR": str(scratch)}
    assert (
        subprocess.run([COMMAND[0], "-c", script], cwd=tmp_path, env=environment).returncode == -9
    )
    while any(scratch.iterdir()):  # the supervisors, which outlive it, remove them
        time.sleep(0.01)
