"""From a download to students and their programs. Nothing is run."""

import io
import json
import unicodedata
from zipfile import ZipFile, ZipInfo

import pytest

from tilemax import TilemaxError
from tilemax.handins import files
from tilemax.handins.downloads import Downloads
from tilemax.handins.platforms import Platform
from tilemax.handins.students import class_of

PYTHON = "n = int(input())\nif n:\n    print(n < 2)\n"
MAIN_C = '#include "board.h"\nint main() { return slide(); }'
MAIN_JAVA = "public class Main { public static void main(String[] a) { Board.slide(); } }"


class Cp949Entry(ZipInfo):
    def _encodeFilenameFlags(self):
        return self.filename.encode("cp949"), self.flag_bits & ~files.IS_UTF8


def zipped(entries, kind=ZipInfo):
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, data in entries.items():
            archive.writestr(kind(name), data)
    return packed.getvalue()


def find_students(paths, scratch, platform=None):
    return class_of(Downloads(scratch, platform=platform).hand_ins(paths), [], [])


@pytest.fixture(params=["zip", "folder"])
def students_in(request, tmp_path):
    def students_in(entries, platform=None):
        (scratch := tmp_path / "scratch").mkdir()
        (given := tmp_path / "class.zip").write_bytes(zipped(entries))
        if request.param == "folder":
            ZipFile(given).extractall(given := tmp_path / "class")
        return find_students([str(given)], scratch, platform)

    return students_in


def listing(students):
    return {(s.name, s.id): [p.source and p.source.name for p in s.programs] for s in students}


@pytest.mark.parametrize("wrapper", ["", "PS-2048/"])
def test_moodle(students_in, wrapper):
    page = "<body><p>n = int(input())<br>if n:<br>&nbsp; &nbsp; print(n &lt; 2)</p></body>"
    entries = {
        "Kim A_11_assignsubmission_file_/main.py": PYTHON,
        "Kim A_11_assignsubmission_onlinetext_/onlinetext.html": "<p>See the file.</p>",
        "Kim A_12_assignsubmission_file/report.pdf": "",
        "Lee B_13_assignsubmission_file_my_main.py.txt": PYTHON,
        "Park C_14_assignsubmission_onlinetext/onlinetext.html": page,
    }
    students = students_in({wrapper + name: text for name, text in entries.items()})
    assert listing(students) == {
        ("Kim A", "11"): ["main.py"],
        ("Kim A", "12"): [],
        ("Lee B", "13"): ["my_main.py"],
        ("Park C", "14"): ["onlinetext.html"],
    }
    assert students[-1].programs[0].source.text == PYTHON


def test_canvas(students_in):
    notebook = {
        "cells": [{"cell_type": "code", "source": ["%time\n", PYTHON]}, {"cell_type": "raw"}]
    }
    students = students_in(
        {
            "kimmin_LATE_7_901_main-1.py": "import game\n" + PYTHON,
            "kimmin_LATE_7_902_game-2.py": "",
            "leejun_8_903_work.ipynb": json.dumps(notebook),
            "parksol_9_904_work.zip": zipped(
                {"a/b.zip": zipped({"code.txt": PYTHON, "in.txt": "1"})}
            ),
        }
    )
    assert listing(students) == {
        ("kimmin", "7"): ["main.py"],
        ("leejun", "8"): ["work.ipynb"],
        ("parksol", "9"): ["code.txt"],
    }
    assert [student.is_late for student in students] == [True, False, False]
    assert students[1].programs[0].source.text.startswith("# %time\nn =")


@pytest.mark.parametrize("form", ["{} - 2048.py", "2048 - {}.py"])
def test_google_classroom(students_in, form):
    students = students_in({form.format(name): PYTHON for name in ("Kim A", "Lee B")})
    assert [student.name for student in students] == ["Kim A", "Lee B"]


def test_projects_are_one_program_each(students_in):
    students = students_in(
        {
            "clion/main.c": MAIN_C,
            "clion/include/board.h": "int slide();",
            "clion/moves.c": "int slide() { return 0; }",
            "clion/unused.c": "int other() { return 0; }",
            "clion/cmake-build-debug/CMakeFiles/CMakeCCompilerId.c": "int main() {}",
            "eclipse/src/module-info.java": "module a {}",
            "eclipse/src/Main.java": MAIN_JAVA,
            "eclipse/src/Board.java": "public class Board {}",
            "studio/pch.cpp": '#include "pch.h"',
            "studio/a.cpp": "int main() {}",
            "studio/b.cpp": "int main() {}",
        }
    )
    sources = [program.source for student in students for program in student.programs]
    assert [s.project and [part.path for part in s.project.parts] for s in sources] == [
        ["include/board.h", "moves.c", "main.c"],
        ["Board.java", "Main.java"],
        None,
        None,
    ]


@pytest.mark.parametrize("folder", ["", "src/"])
def test_one_students_project(students_in, folder):
    entries = {f"{folder}Main.java": MAIN_JAVA, f"{folder}Board.java": "class Board {}"}
    assert listing(students_in(entries)) == {("class", ""): ["Main.java"]}


def test_a_lone_project_does_not_take_in_the_other_students(students_in):
    entries = {"kim/Main.java": MAIN_JAVA, "kim/Board.java": "class Board {}", "lee.pdf": ""}
    assert listing(students_in(entries)) == {("kim", ""): ["Main.java"], ("lee", ""): []}


@pytest.mark.parametrize(
    "names",
    [
        ["kim_12100_2048_easy", "lee_12100_2048_easy"],
        ["boj_12100_20260001_김하나", "boj_12100_20260002_이둘"],
        ["2_3_01_김하나", "2_3_02_이둘", "2_4_03_박셋", "1_5_04_최넷"],
        ["hw_1_20260001_kim", "hw_1_20260003_park", "ps_2_20260002_lee"],
        ["min.kim", "min.lee"],
        ["main - Kim A", "main - Lee B", "solution - Park C"],
    ],
)
def test_two_students_never_become_one(students_in, names):
    students = students_in({f"{name}.py": PYTHON for name in names})
    assert sorted(student.name for student in students) == sorted(names)


def test_one_name_is_one_student_only_with_one_program(students_in):
    entries = {"kim.py": PYTHON, "kim.pdf": "", "lee.py": PYTHON, "lee.c": "int main() {}"}
    assert [student.name for student in students_in(entries)] == ["kim", "lee.c", "lee.py"]


def test_the_teacher_may_name_the_platform(students_in):
    entries = {"main - Kim.py": PYTHON, "main - Lee.py": PYTHON, "a - Park.py": PYTHON}
    students = students_in(entries, Platform.CLASSROOM)
    assert [student.name for student in students] == ["Park", "Kim", "Lee"]


def test_canvass_anonymous_names_and_its_test_student(students_in):
    names = ("anon_aB3xQ_901_a", "LATE_anon_Zk2Lm_902_a", "studenttest_5_903_a")
    students = students_in({f"{name}.py": PYTHON for name in names})
    assert {(s.id, s.is_late) for s in students} == {("aB3xQ", False), ("Zk2Lm", True)}


def test_blackboard(students_in):
    def attempt(user, day):
        return f"HW_2048_{user}_attempt_2026-03-0{day}-10-00-00"

    receipt = "Name: {}\nAssignment: HW_2048\n\nSubmission Field:\n{}\nComments:\nNone\n".format
    students = students_in(
        {
            attempt("kim_a", 1) + ".txt": receipt("Hana Kim (kim_a)", "No text."),
            attempt("kim_a", 1) + "_old.py": PYTHON,
            attempt("kim_a", 2) + "_new.py": PYTHON,
            attempt("lee_a", 1) + ".txt": receipt("Dul Lee (lee_a)", PYTHON),
        }
    )
    assert listing(students) == {
        ("Hana Kim", "kim_a"): ["new.py"],
        ("Dul Lee", "lee_a"): ["submission.txt"],
    }
    assert students[1].programs[0].source.text.strip() == PYTHON.strip()


def test_what_is_a_program(students_in):
    cells = ["%%writefile in.txt\n3\n2 2 2", "%%writefile main.py\n" + PYTHON]
    notebook = {"cells": [{"cell_type": "code", "source": cell} for cell in cells]}
    entries = {"a/main": PYTHON, "b/main.kt": "fun main() {}", "c.ipynb": json.dumps(notebook)}
    bare, kotlin, written = (student.programs[0] for student in students_in(entries))
    assert (bare.source.language, "kotlinc main.kt" in kotlin.problem) == ("Python", True)
    assert written.source.text == f"# %%writefile main.py\n{PYTHON}\n"


def found_in(tmp_path, data):
    (tmp_path / "scratch").mkdir()
    (tmp_path / "class.zip").write_bytes(data)
    return find_students([str(tmp_path / "class.zip")], tmp_path / "scratch")


@pytest.mark.parametrize(("form", "kind"), [("NFD", ZipInfo), ("NFC", Cp949Entry)])
def test_korean_names_are_readable_and_in_order(tmp_path, form, kind):
    entries = {
        unicodedata.normalize(form, f"{name}/풀이.py"): PYTHON for name in ("이둘", "김하나")
    }
    students = found_in(tmp_path, zipped(entries, kind))
    assert listing(students) == {("김하나", ""): ["풀이.py"], ("이둘", ""): ["풀이.py"]}
    assert students[0].name == "김하나"


def test_an_archive_stays_inside_and_a_bad_one_is_one_students_fault(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "STUDENT_ROOM", files.Room(5, 10_000))
    nested = zipped({"a.py": PYTHON})
    for _ in range(files.MOST_DEPTH):
        nested = zipped({"inner.zip": nested})
    entries = {
        "../../climbs/a.py": PYTHON,
        "damaged.zip": "no zip",
        "deep.zip": nested,
        "many.zip": zipped({f"{n}.py": "" for n in range(6)}),
    }
    students = found_in(tmp_path, zipped(entries))
    assert [len(student.programs) for student in students] == [1, 0, 0, 0]
    assert [student.files[0].problem for student in students[1:]] == [
        "it is no zip file",
        "archives lie too deep in it",
        "it holds too many files, or too much",
    ]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["class.zip", "scratch"]
    assert all(path.name.isdecimal() for path in (tmp_path / "scratch").iterdir())


def test_the_teachers_own_archive_must_be_one(tmp_path):
    with pytest.raises(TilemaxError, match=r"class\.zip: it is no zip file"):
        found_in(tmp_path, b"text")


def test_what_is_passed_over_does_not_count(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "STUDENT_ROOM", files.Room(5, 10_000))
    environment = {f"venv/{name}": "" for name in ("pyvenv.cfg", *"abcdefgh")}
    entries = {"kim.zip": zipped({"a.py": PYTHON, **environment}), "lee.py": PYTHON}
    assert listing(found_in(tmp_path, zipped(entries)))["kim", ""] == ["a.py"]


@pytest.mark.parametrize(("name", "encoding"), [("Jürgen Müller", "cp1252"), ("김하나", "cp949")])
def test_a_name_on_disk_is_readable(name, encoding):
    assert files.readable(name.encode(encoding).decode(errors="surrogateescape")) == name
