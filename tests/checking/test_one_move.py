"""A move that is checked alone, and the problems that ask for one."""

import json
import re
import shutil
from pathlib import Path

import pytest

import tilemax
from tests.support import assert_refused, require, require_toolchain
from tests.support import tilemax as command
from tilemax.cases.one_move import later_cases
from tilemax.finding import evidence_of
from tilemax.problems import PROBLEMS

PLAIN = (Path(__file__).parents[2] / "examples" / "plain_solution.py").read_text("utf-8")
SLIDE = PLAIN[PLAIN.index("def slide") : PLAIN.index("def flipped")]
MOVES = PLAIN[PLAIN.index("def slide") : PLAIN.index("def search")]
LEAVES_GAPS = """\
def slide(row):
    t = [x for x in row if x != 0]
    for i in range(len(t) - 1):
        if t[i] == t[i + 1]:
            t[i] *= 2
            t[i + 1] = 0
    return t + [0] * (len(row) - len(t))
"""
READ = "n = int(input())\nboard = [list(map(int, input().split())) for _ in range(n)]\n"
# Each merges a tile twice, until FLAG is replaced.
BODY = """\
    int count = 0;
    int fresh = 0;
    for (int j = 0; j < n; j++) {
        int tile = CELL(j);
        CELL(j) = 0;
        if (tile == 0) continue;
        if (FLAG && CELL(count - 1) == tile) {
            CELL(count - 1) *= 2;
            fresh = 0;
        } else {
            CELL(count) = tile;
            count++;
            fresh = 1;
        }
    }
"""
LANE, ROWS = (re.sub(r"CELL\((.*?)\)", cell, BODY) for cell in (r"row[\1]", r"b[i][\1]"))
ROWS = f"for (int i = 0; i < n; i++) {{\n{ROWS}}}\n"
FUNCTIONS = {
    "lane.c": f"void slide(int row[], int n) {{\n{LANE}}}\n",
    "board.c": f"int n;\nvoid left(int b[20][20]) {{\n{ROWS}}}\nint main() {{ return 0; }}\n",
    "lane.cpp": f"vector<int> slide(vector<int> row) {{\nint n = row.size();\n{LANE}return row;}}",
    "board.cpp": f"void left(vector<vector<int>>& b, int n) {{\n{ROWS}}}",
    "Lane.java": f"static int[] slide(int[] row) {{\nint n = row.length;\n{LANE}return row;\n}}\n",
    "Main.java": f"public class Main {{\nint n;\nvoid left(int[][] b, int n) {{\n{ROWS}}}\n}}\n",
    "lane.js": f"function slide(row) {{\nconst n = row.length;\n{LANE}}}\n".replace("int ", "let "),
    "board.js": f"const left = (b, n) => {{\n{ROWS}return b;\n}};\n".replace("int ", "let "),
}
PRINTING = "\nfor row in move(board, way):\n    print(*row)\n"
ONE_BOARD = "board = [list(map(int, input().split())) for _ in range({})]\n"
SEVERAL = """\
for case in range(1, int(input()) + 1):
    n, way = input().split()
    board = [list(map(int, input().split())) for _ in range(int(n))]
    print(f"{}")
    for row in move(board, way):
        print(*row)
"""
WAYS = {"kattis": '["left", "up", "right", "down"][int(input())]'}
WAYS["23796"] = 'dict(L="left", R="right", U="up", D="down")[input()]'
SOLUTIONS = {
    "kattis": f"{MOVES}{ONE_BOARD.format(4)}way = {WAYS['kattis']}{PRINTING}",
    "23796": f"{MOVES}{ONE_BOARD.format(8)}way = {WAYS['23796']}{PRINTING}",
    "swea": MOVES + SEVERAL.format("#{case}"),
    "codejam": MOVES + SEVERAL.format("Case #{case}:"),
}


@pytest.fixture
def check(tmp_path):
    def checked(text, name="a.py", **options):
        (tmp_path / name).write_text(text, "utf-8")
        return tilemax.check(tmp_path / name, **{"boards": 12, **options})

    return checked


def ids(report):
    return [finding.id for finding in report.findings]


def directions(report, state):
    return "".join(part.direction for part in report.parts if part.state == state)


def test_a_wrong_lane_function_gets_its_lane_its_steps_and_a_small_fix(check):
    report = check(LEAVES_GAPS, fix=True)
    assert (report.verdict, ids(report)) == ("WA", ["no-slide", "no-search"])
    assert (directions(report, "wrong"), directions(report, "unseen")) == ("L", "RUD")
    assert report.findings[0].function == "slide"
    assert report.findings[0].steps
    assert not report.fix.complete
    added = "    t = [x for x in t if x != 0]\n"
    assert report.fix.text == LEAVES_GAPS.replace("    return", f"{added}    return")


@pytest.mark.parametrize(
    ("text", "right"),
    [
        (SLIDE + "print(slide([2, 2, 0]))\n", "L"),
        (MOVES, "LRUD"),
        (SLIDE + READ + "for row in board:\n    print(slide(row[::-1])[::-1])\n", "R"),
    ],
    ids=["lane", "board", "printed"],
)
def test_right_moves_are_told_so_and_are_still_no_solution(check, text, right):
    report = check(text)
    assert (report.verdict, ids(report), directions(report, "right")) == (
        "WA",
        ["no-search"],
        right,
    )


def test_a_parameter_that_is_no_direction_is_not_guessed_at(check):
    text = SLIDE.replace("(row):", "(row, times):\n    if times == 1:\n        return row")
    assert "no-search" not in ids(check(text))


@pytest.mark.slow
@pytest.mark.parametrize("name", FUNCTIONS)
def test_functions_are_called_in_each_language(check, name):
    require_toolchain(name)
    right = check(FUNCTIONS[name].replace("FLAG", "fresh == 1"), name)
    assert (ids(right), directions(right, "right")) == (["no-search"], "L")
    wrong = check(FUNCTIONS[name].replace("FLAG", "count > 0"), name, fix=True)
    assert ids(wrong) == ["double-merge", "no-search"]
    assert wrong.findings[0].steps
    assert "tilemax" not in wrong.fix.text
    assert directions(check(wrong.fix.text, name), "right") == "L"


@pytest.mark.parametrize("name", PROBLEMS)
def test_each_problem_is_judged_and_recognised(check, name):
    assert check(SOLUTIONS[name], format=name).verdict == "AC"
    for asked in (None, "kattis" if name == "swea" else "swea"):
        report = check(SOLUTIONS[name], format=asked, boards=4)
        assert report.verdict != "AC"
        assert f"--format {name}" in evidence_of(report.findings[0]).remarks[0]


def test_a_search_is_recognised_under_a_one_move_format(check):
    assert "12100" in check(PLAIN, format="kattis").findings[0].summary


@pytest.mark.slow
@pytest.mark.parametrize("name", ["kattis", "swea"])
def test_one_wrong_direction_gets_a_small_input_and_a_fix(check, name):
    wrong = SOLUTIONS[name].replace("slide(row[::-1])[::-1]", "slide(row[::-1])")
    report = check(wrong, format=name, fix=True)
    assert (directions(report, "wrong"), directions(report, "right")) == ("R", "LUD")
    assert sum(map(bool, sum(report.counterexample.board, ()))) == 1
    assert report.fix.complete
    assert check(report.fix.text, format=name, boards=60).verdict == "AC"


def test_swapped_codes_and_another_form_of_output_are_named(check):
    swapped = check(SOLUTIONS["kattis"].replace('"up", "right"', '"right", "up"'), format="kattis")
    assert directions(swapped, "wrong") == "RU"
    listed = check(SOLUTIONS["kattis"].replace("*row", "row"), format="kattis")
    assert (ids(listed), directions(listed, "right")) == (["board-form"], "LRUD")


def test_another_form_of_output_hides_no_wrong_move(check):
    wrong = SOLUTIONS["swea"].replace(SLIDE, LEAVES_GAPS).replace('print(f"#{case}")', "pass")
    report = check(wrong, format="swea", fix=True)
    assert ids(report) == ["board-form", "no-slide"]
    assert not report.fix.complete
    assert ids(check(report.fix.text, format="swea", boards=20)) == ["board-form"]


def test_no_board_is_guessed_among_further_numbers(check):
    report = check(SOLUTIONS["kattis"] + "\nprint(4)", format="kattis")
    assert (ids(report), directions(report, "unseen")) == (["board-form"], "LRUD")


def test_what_one_case_leaves_for_the_next_is_found(check):
    stale = SOLUTIONS["swea"].replace("for case", "board = []\nfor case")
    stale = stale.replace("    board = [list", "    board += [list")
    report = check(
        stale.replace("in move(board", "in move(board[: int(n)]"), format="swea", boards=40
    )
    assert report.counterexample.input.startswith("2\n")
    assert report.findings[0].id in ("stale-case", "board-form", "out-of-range")


@pytest.mark.slow
def test_a_tile_of_2_to_the_31_is_widened(check):
    require_toolchain("a.cpp")
    turned = "d == 'L' ? &b[i][j] : d == 'R' ? &b[i][7 - j] : d == 'U' ? &b[j][i] : &b[7 - j][i]"
    body = re.sub(r"CELL\((.*?)\)", r"*cell(i, \1)", BODY).replace("FLAG", "fresh")
    text = (
        f"#include <cstdio>\nint b[8][8];\nconst int n = 8;\nchar d;\n"
        f"int *cell(int i, int j) {{ return {turned}; }}\nint main() {{\n"
        'for (int k = 0; k < 64; k++) scanf("%d", &b[k / 8][k % 8]);\nscanf(" %c", &d);\n'
        f"for (int i = 0; i < 8; i++) {{\n{body}}}\n"
        'for (int k = 0; k < 64; k++) printf("%d%c", b[k / 8][k % 8], k % 8 < 7 ? 32 : 10);\n}'
    )
    report = check(text, "a.cpp", format="23796", fix=True)
    assert ids(report) == ["int-overflow"]
    assert report.fix.complete


@pytest.mark.parametrize("name", PROBLEMS)
def test_inputs_keep_to_the_statements_limits(name):
    problem = PROBLEMS[name]
    cases = [case for case, _ in zip(later_cases(problem, 1), range(300), strict=False)]
    assert all(problem.allows(board) for case in cases for board, _ in case.games)
    assert max(case.answer for case in cases) == 2 << problem.largest_exponent
    assert {case.board.size for case in cases} >= {problem.sizes[0], problem.sizes[-1]}


def test_the_command_saves_an_input_that_replay_plays(tmp_path):
    (tmp_path / "a.py").write_text(SOLUTIONS["swea"].replace("tile += tiles", "tile *= tiles"))
    saved = tmp_path / "in.txt"
    done = command("check", tmp_path / "a.py", "--format", "swea", "--json", "--save", saved)
    found = json.loads(done.stdout)["counterexample"]
    assert saved.read_text() == found["input"]
    assert command("replay", saved, "--format", "swea").stdout.strip() == found["expected"]
    assert_refused(command("check", tmp_path / "a.py", "--format", "swea", "-k", "10"), "one move")


def test_an_empty_file_is_told_so(check):
    assert ids(check(" \n")) == ["empty-file"]


def test_no_break_spaces_get_their_cause_and_their_fix(check):
    report = check(PLAIN.replace("    largest = max(max", "\xa0" * 4 + "largest = max(max"))
    assert (report.verdict, ids(report), report.logic.verdict) == ("CE", ["no-break-space"], "AC")


@pytest.mark.parametrize(
    ("name", "build"),
    [("a.kt", "kotlinc a.kt"), ("a b.swift", '-O "a b.swift"'), ("a.cs", "dotnet build a.cs")],
)
def test_another_language_gets_its_commands(tmp_path, name, build):
    (tmp_path / name).write_text("x")
    done = command("check", tmp_path / name)
    assert_refused(done, build)
    assert 'tilemax check --run "' in done.stderr


@pytest.mark.slow
def test_pypy_gives_the_verdict_and_a_wrong_move_its_finding_and_fix(check):
    require(shutil.which("pypy3"), "pypy3")
    only_in_pypy = "import sys\nassert sys.implementation.name == 'pypy'\n" + PLAIN
    assert [check(only_in_pypy, pypy=pypy).verdict for pypy in (True, False)] == ["AC", "RE"]
    report = check(PLAIN.replace(SLIDE, LEAVES_GAPS), pypy=True, fix=True, time_limit=600)
    assert (ids(report), report.fix.complete) == (["no-slide"], True)
