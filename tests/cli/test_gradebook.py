"""A class from its download to its grades, and again."""

import csv
import json
import subprocess
import time
from zipfile import ZipFile

import pytest

from tests.checking.learners import edited
from tests.cli.test_class import QUICKLY, RIGHT, write
from tests.handins.test_students import zipped
from tests.support import COMMAND, assert_refused, require_toolchain, tilemax
from tilemax import check_all
from tilemax.handins.students import Student
from tilemax.show.class_summary import Table, draw_index
from tilemax.show.grades import Grade, Result

slow = pytest.mark.slow
MOODLE = "{}_assignsubmission_file_/{}".format
ROSTER = (
    "Identifier,Full name,Status,Grade,Maximum Grade\nParticipant 1,Kim,,,10\n"
    "Participant 2,Lee,late,,10\nParticipant 3,Park,,,10\nParticipant 4,Seo,,,10\n"
    "Participant 5,Yun,,,10\n"
)


def grades_in(folder, name="grades.csv"):
    with (folder / name).open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def graded(folder, *options):
    return tilemax("check", "class", "--report", "out", *QUICKLY, *options, cwd=folder)


def test_a_download_gives_one_row_and_one_page_a_student(tmp_path):
    entries = {
        MOODLE("Kim_1", "old.py"): "print(0)",
        MOODLE("Kim_1", "new.py"): RIGHT,
        MOODLE("Lee_2", "a.py"): f"# mine\n\n{RIGHT}",
        MOODLE("Park_3", "a.pdf"): "",
        MOODLE("Seo_4", "a.py"): RIGHT.replace("print(", "print('answer:', "),
    }
    (tmp_path / "class.zip").write_bytes(zipped(entries))
    write(
        tmp_path,
        {"roster.csv": ROSTER},
    )
    options = ("--report", "out", "--roster", "roster.csv", "--points", "7.5", "--seed", 0)
    assert tilemax("check", "class.zip", *options, *QUICKLY, cwd=tmp_path).returncode == 1
    rows = grades_in(tmp_path / "out")
    assert [
        (r["id"], r["verdict"], r["points"], r["passed_without_obstacles"]) for r in rows.values()
    ] == [
        ("1", "AC", "7.5", ""),
        ("2", "AC", "7.5", ""),
        ("3", "JE", "0", ""),
        ("4", "WA", "0", "4"),
        ("5", "JE", "0", ""),
    ]
    assert rows["Kim"]["file"].endswith("new.py")
    assert rows["Kim"]["note"].startswith("also handed in: old.py; the same code as Lee")
    assert rows["Lee"]["note"].startswith("late; the same code as Kim")
    assert ("a.pdf" in rows["Park"]["note"], rows["Yun"]["note"]) == (True, "handed in nothing")
    assert len((tmp_path / "out" / "summary.csv").read_bytes().splitlines()) == 5
    assert json.loads((tmp_path / "out" / "options.json").read_text())["boards"] == 4
    with ZipFile(tmp_path / "out" / "moodle-feedback.zip") as feedback:
        assert len(feedback.namelist()) == 5
        page = feedback.read(MOODLE("Lee_2", "tilemax-feedback.html"))
    assert page == (tmp_path / "out" / "feedback" / "Lee_2.html").read_bytes()
    assert b"Kim" not in page
    assert "<h1>Lee (2)</h1>" in page.decode()
    assert "7.5 of 7.5 points · late" in page.decode()


def test_nothing_to_check_is_no_success(tmp_path):
    write(tmp_path, {"class/a.py": RIGHT, "class/b.pdf": ""})
    done = graded(tmp_path)
    assert (done.returncode, "1 of 2 are AC" in done.stdout) == (1, True)


def test_a_second_run_checks_only_what_changed_and_keeps_the_teachers_files(tmp_path):
    def counting(name):
        return f"{RIGHT}open({str(tmp_path / name)!r}, 'w')\n"

    def ran(*options):
        assert graded(tmp_path, "--no-sandbox", *options).returncode == 0
        marks = sorted(tmp_path.glob("ran-*"))
        return [(mark.name, mark.unlink())[0] for mark in marks]

    write(tmp_path, {"class/a.py": counting("ran-a"), "class/b.py": counting("ran-b")})
    assert ran() == ["ran-a", "ran-b"]
    mine = {"out/grades.csv": "my marks", "out/feedback/c.html": "my notes"}
    write(
        tmp_path, {"class/b.py": counting("ran-b") + "#", "class/c.py": counting("ran-c"), **mine}
    )
    assert ran("--points", 10) == ["ran-b", "ran-c"]
    assert ran("--seed", 1) == ["ran-a", "ran-b", "ran-c"]
    assert {name: (tmp_path / name).read_text() for name in mine} == mine
    assert list(grades_in(tmp_path / "out", "grades (2).csv")) == ["a", "b", "c"]


def test_a_report_of_the_first_release_is_left_alone(tmp_path):
    old = {"out/summary.csv": "file", "out/index.html": "old", "out/feedback/a_py.html": "old"}
    write(tmp_path, {"class/a.py": RIGHT, **old})
    assert_refused(graded(tmp_path), "the folder is not empty")
    assert {name: (tmp_path / name).read_text() for name in old} == old


def test_a_kill_loses_nothing_and_names_who_is_left(tmp_path):
    write(tmp_path, {"class/a.py": RIGHT, "class/b.py": "import time; time.sleep(600)"})
    command = [*COMMAND, "check", "class", "--report", "out", "--lang", "en", *map(str, QUICKLY)]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as process:
        while not (tmp_path / "out" / "feedback" / "a.html").exists() and process.poll() is None:
            time.sleep(0.05)
        process.kill()
    assert grades_in(tmp_path / "out")["b"]["note"] == "not checked yet"
    [record] = (tmp_path / "out" / ".tilemax").glob("*.json")
    written = record.stat().st_mtime_ns
    write(tmp_path, {"class/b.py": RIGHT + "#"})
    assert graded(tmp_path).returncode == 0
    assert record.stat().st_mtime_ns == written


@slow
def test_a_page_has_a_hint_or_a_fix_only_on_request(tmp_path):
    write(tmp_path, {"class/a/a.c": edited("flat.c", {"from < size;": "from < size - 1;"})})
    require_toolchain("a.c")
    pages = []
    for flags in ([], ["--hint"], ["--fix"]):
        graded(tmp_path, "--boards", 19, *flags)
        pages.append((tmp_path / "out" / "feedback" / "a.html").read_text("utf-8"))
    assert [("Hint:" in p, '<pre class="diff">' in p) for p in pages] == [(0, 0), (1, 0), (0, 1)]


GAME = """def left(row):
    out = []
    for tile in row:
        if tile and out and out[-1] == tile:
            out[-1] *= 2
        elif tile:
            out.append(tile)
    return out + [0] * (len(row) - len(out))
"""
SEARCH = """import game
def best(board, depth):
    top = max(map(max, board))
    for _ in range(4 * (depth < 5)):
        top = max(top, best([game.left(row) for row in board], depth + 1))
        board = [list(row) for row in zip(*board[::-1])]
    return top
print(best([list(map(int, input().split())) for _ in range(int(input()))], 0))
"""
PROJECTS = {
    "python": {
        "main.py": "from rules.game import first\nn = int(input())\nprint(first(input(), n))",
        "rules/game.py": "def first(row, n):\n    # one cell\n    return int(row) // (2 - n)",
    },
    "cpp": {
        "main.cpp": '#include "pch.h"\n#include "board.h"\nstatic int n;\n'
        'int main() { int a; scanf("%d%d", &n, &a); printf("%d", first(a, n)); }',
        "pch.h": "#pragma once\n#include <cstdio>",
        "pch.cpp": '#include "pch.h"',
        "include/board.h": "int first(int tile, int size);",
        "board.cpp": '#include "board.h"\nstatic int n = 2;\n'
        "int first(int tile, int size) { return tile / (n - size); }",
    },
    "java": {
        "src/app/Main.java": "package app;\nimport rules.Board;\npublic class Main {\n"
        "public static void main(String[] a) { java.util.Scanner in = new java.util.Scanner("
        "System.in); System.out.print(Board.first(in.nextInt(), in.nextInt())); } }",
        "src/rules/Board.java": "package rules;\npublic class Board {\n"
        "public static int first(int n, int tile) { return tile / (2 - n); } }",
    },
}


@pytest.mark.parametrize(
    ("kind", "file"),
    [
        ("python", "rules/game.py"),
        pytest.param("cpp", "board.cpp", marks=slow),
        ("java", "rules/Board.java"),
    ],
)
def test_a_project_is_built_together_and_a_crash_names_its_file(tmp_path, kind, file):
    require_toolchain(file)
    write(tmp_path, PROJECTS[kind])
    options = {"sandbox": False, "time_limit": 600}
    [report] = check_all(tmp_path, boards=3, **options)
    [finding] = report.to_dict()["findings"]
    assert (report.verdict, report.passed) == ("RE", 2)
    assert (finding["file"], finding["line"]) == (file, 3)
    [strict] = check_all(tmp_path, boards=2, strict=True, **options)
    assert (strict.passed, strict.findings[0].id) == (0, "several-files")


@slow
def test_a_wrong_move_is_found_in_the_helpers_file(tmp_path):
    write(tmp_path, {"game.py": GAME, "main.py": SEARCH})
    [report] = check_all(tmp_path, boards=19, sandbox=False, time_limit=600)
    [finding] = report.to_dict()["findings"]
    assert (finding["id"], finding["file"]) == ("double-merge", "game.py")
    assert {finding["line"], *(step["line"] for step in finding["steps"])} <= {*range(1, 10)}


@slow
def test_the_index_is_sorted_and_filtered(browser, tmp_path):
    def grade(n):
        findings = ["first", f"second-{n % 10}"]
        result = Result("WA" if n % 2 else "AC", n, 200, 0, None, None, None, "", findings, "", {})
        return Grade(Student(f"<b>{n}"), result.verdict, None, result, "a watch")

    grades = list(map(grade, range(200)))
    index = draw_index(Table(grades, 200, 5, "en"), {grades[199].student: "a.html"}, [])
    write(tmp_path, {"index.html": index, "a.html": "feedback"})
    page = browser.new_page(viewport={"width": 360, "height": 700})
    page.goto((tmp_path / "index.html").as_uri())
    for _ in range(2):
        page.get_by_role("button", name="Points").click()
    page.fill("#filter", "wa")
    assert page.locator(".results tbody tr:visible").count() == 100
    page.fill("#filter", "second-9")
    page.get_by_role("link").click()
    page.go_back()
    names = page.locator(".results tbody tr:visible td:first-child").all_inner_texts()
    assert (names[:2], len(names)) == (["<b>199", "<b>189"], 20)
    assert page.evaluate("document.querySelector('.wide').scrollWidth") <= 360
    page.close()
