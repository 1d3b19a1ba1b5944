"""Everything but the logic that gets a program rejected."""

import os
import re
import shutil

import pytest

from tests.checking.in_process import check_in_process
from tests.checking.learners import PROGRAMS, edited
from tests.checking.test_checker import right, text_of
from tests.support import require, require_toolchain
from tilemax import check
from tilemax.checking.obstacles.building import rejections_of
from tilemax.checking.obstacles.files import file_use
from tilemax.checking.runner import Outcome, Verdict
from tilemax.code.outline import read_code
from tilemax.source import Source, language_of

slow = pytest.mark.slow
TURNING = (PROGRAMS / "turning.py").read_text()
READS, PRINTS = "N = int(input())", "print(best)"


def summary_of(report):
    lines = report.source.text.split("\n")
    return [(f.id, f.line and lines[f.line - 1].strip()) for f in report.findings]


def checked(tmp_path, name, text, **options):
    require_toolchain(name)
    (tmp_path / name).write_text(text)
    return check(tmp_path / name, **{"boards": 12, "time_limit": 600, **options})


@pytest.mark.parametrize(
    ("old", "line", "verdict", "name"),
    [
        (READS, "import sys; sys.stdin = open('C:\\\\ps\\\\in.txt')", "RE", "needs-file"),
        (READS, "import sys; sys.stdin = open('sample')", "RE", "needs-file"),
        (READS, "import sys; sys.stdin = open('input.txt')", "AC", "needs-file"),
        (READS, "import sys, io; sys.stdin = io.StringIO('1\\n64\\n')", "WA", "fixed-input"),
        (READS, "for test in range(int(input())): pass", "RE", "test-count"),
        (READS, "print('size?')", "WA", "extra-output"),
        (PRINTS, "print('#1', end=' ')", "WA", "test-count"),
        (PRINTS, "N > 2 and print('debug', grid)", "WA", "extra-output"),
    ],
)
def test_an_obstacle_is_named_and_stepped_around(old, line, verdict, name):
    report = check_in_process(TURNING.replace(old, f"{line}\n{old}"), boards=12)
    assert (report.verdict, report.mistake, summary_of(report)) == (verdict, None, [(name, line)])
    assert (report.behind or report).verdict == "AC"
    assert (report.behind or report).boards_run == 12


def test_one_run_shows_every_obstacle_and_the_logic_behind_them():
    edits = {
        READS: f"import sys; sys.stdin = open('a.in')\nT = input()\n{READS}",
        PRINTS: f"print('done')\n{PRINTS}",
        "go(grid, 5)": "go(grid, 4)",
    }
    report = check_in_process(edited("turning.py", edits))
    names = ["needs-file", "test-count", "extra-output", "too-few-moves"]
    assert (report.verdict, [finding.id for finding in report.findings]) == ("RE", names)
    assert "With that set aside: WA" in text_of(report)


def test_the_file_is_named_beside_a_crash():
    report = check_in_process("open('input.txt')\n1 / 0")
    assert [finding.area for finding in report.findings] == ["input", "crash"]


@pytest.mark.parametrize("when", ["True", "N > 2"])
def test_an_answer_before_other_output_is_found(when):
    report = check_in_process(f"{TURNING}{when} and print('took', 0, 'ms')", boards=12)
    assert ([f.id for f in report.findings], report.behind.verdict) == (["extra-output"], "AC")


def test_an_answer_that_is_never_set_is_no_fixed_input():
    report = check_in_process("import sys; sys.stdin.read(); print(0)")
    assert "fixed-input" not in [finding.id for finding in report.findings]


def test_no_answer():
    report = check_in_process(TURNING.replace(PRINTS, ""))
    assert (report.symptom, summary_of(report)) == ("no-output", [("no-answer", None)])


@pytest.mark.parametrize(
    ("name", "text", "file"),
    [
        ("a.cpp", '// freopen("a.txt", "r", stdin);\nint main() {}', None),
        ("a.cpp", 'ifstream in("board.dat");', "board.dat"),
        ("a.c", 'freopen("o.txt", "w", stdout);', "o.txt"),
        ("a.java", 'System.setIn(new FileInputStream("res/12100"));', "res/12100"),
        ("a.js", "fs.readFileSync('/dev/stdin')", None),
        ("a.js", "fs.readFileSync(__dirname + '/ex.txt')", "/ex.txt"),
        ("a.py", "open('log.txt', 'w')", None),
        ("a.py", "print('open(\"a\")')  # open('b')", None),
        ("a.go", "package main\nfunc main() { f, _ := os.Open(`board`) }", "board"),
        ("a.rs", 'fn main() { let f = File::open("board").unwrap(); }', "board"),
    ],
)
def test_the_files_that_a_source_names(name, text, file):
    use = file_use(read_code(Source(name, language_of(name), text)))
    assert (use and use.name) == file


@pytest.mark.parametrize(
    ("name", "text", "verdict"),
    [
        ("a.java", "public class Main { public static void main(String[] a) {} }", None),
        (
            "a.java",
            "class A { char c = '{'; } class Main { static void main(String[] a) {} }",
            None,
        ),
        ("a.java", "// package a;\npublic class Main { public static class B {} }", None),
        ("a.java", "package a; public class Main { static void main(String[] a) {} }", "RE"),
        ("a.java", "public class Solution { public static void main(String[] a) {} }", "CE"),
        ("a.java", "class Solution { public static void main(String[] a) {} }", "RE"),
        ("a.py", "import sys, numpy as np", "RE"),
        ("a.cpp", "struct A { int main() { return 0; } };", None),
        (
            "a.py",
            "from collections import deque\ntry: import numpy\nexcept ImportError: pass",
            None,
        ),
        ("a.cpp", '#include <conio.h>\nint main() { scanf_s("%d", &n); }', "CE"),
        ("a.cpp", 'typedef long __int64; __int64 n = puts("no scanf_s");', None),
        ("a.cpp", '#ifndef ONLINE_JUDGE\nsystem("pause");\n#endif', None),
        ("a.c", "#ifdef _MSC_VER\n#if A\n#endif\n#include <conio.h>\n#endif", None),
        ("a.c", "#ifdef _MSC_VER\n#if A\n#endif\n#endif\n#include <conio.h>", "CE"),
        ("a.cpp", 'auto text = R"(\nscanf_s(")";', None),
    ],
)
def test_what_the_judge_would_refuse(name, text, verdict):
    source = Source(name, language_of(name), text)
    rejections = rejections_of(source, read_code(source))
    assert [rejection.verdict for rejection in rejections] == [verdict] * bool(verdict)


def test_visual_studio_and_the_logic_behind_it(tmp_path):
    edits = {
        "#include <cstdio>": '#include <cstdio>\n#include "stdafx.h"',
        "int main()": "void main()",
        "scanf(": "scanf_s(",
        "ans);\n}": 'ans);\n    system("pause");\n    return;\n}',
        "solve(0)": "solve(1)",
    }
    report = checked(tmp_path, "a.cpp", edited("flags.cpp", edits), boards=100)
    expected = [("visual-studio", '#include "stdafx.h"'), ("too-few-moves", "solve(1);")]
    assert (report.verdict, summary_of(report)) == ("CE", expected)


@pytest.mark.parametrize(
    ("name", "text", "finding"),
    [
        ("a.c", "int solution(void) { return 2; }", ("no-main", None)),
        ("a.c", "int main() {\nreturn x;\n}", (None, "return x;")),
        ("a.py", "a = 1\nif a\n  pass", (None, "if a")),
        pytest.param("a.java", "class Main {}", ("no-main", None), marks=slow),
        pytest.param("a.java", "class Main {\nint a = b;\n}", (None, "int a = b;"), marks=slow),
    ],
)
def test_compile_errors(tmp_path, name, text, finding):
    report = checked(tmp_path, name, text)
    assert (report.verdict, summary_of(report)) == ("CE", [finding])
    assert "ld returned" not in text_of(report)


COPIES = "import copy, sys\n{}def go(b):\n    go(copy.deepcopy(b))\ngo([[input()]])"
JAVA = (
    "public class Main {{\nstatic void go(int[] a) {{\n{}\n}}\n"
    "public static void main(String[] x) {{ go(new int[2]); }} }}"
)


@pytest.mark.parametrize(
    ("name", "text", "kind", "code"),
    [
        ("풀이.py", "def f(a):\n    return a[2]\nf([])", "out-of-range", "return a[2]"),
        ("a.py", COPIES.format(""), "endless-recursion", "go(copy.deepcopy(b))"),
        ("a.py", "a = 0\nprint(1 // a)", None, "print(1 // a)"),
        (
            "a.c",
            "int a[20], n = 1 << 28;\nint main() {\nreturn a[n];\n}",
            "out-of-range",
            "return a[n];",
        ),
        *(
            pytest.param(*case, marks=slow)
            for case in [
                (
                    "a.py",
                    COPIES.format("sys.setrecursionlimit(10**8)\n"),
                    "endless-recursion",
                    "go(copy.deepcopy(b))",
                ),
                (
                    "a.cpp",
                    "int go(int n) {\nreturn go(n + 1) / 3 + n;\n}\nint main() { return go(0); }",
                    "endless-recursion",
                    "return go(n + 1) / 3 + n;",
                ),
                ("b.java", JAVA.format("a[2] = 1;"), "out-of-range", "a[2] = 1;"),
                ("b.java", JAVA.format("go(a);"), "endless-recursion", "go(a);"),
            ]
        ),
    ],
)
def test_a_crash_names_the_learners_line(tmp_path, name, text, kind, code):
    if name.endswith((".c", ".cpp")):
        require(os.name != "nt", "sanitizers")
    report = checked(tmp_path, name, text, memory_limit=200 if name.endswith(".py") else 2000)
    assert [finding for finding in summary_of(report) if finding[0] != "too-slow"] == [(kind, code)]
    assert "tilemax-" not in report.message
    assert "copy.py" not in text_of(report)


@slow
def test_an_array_that_is_too_small(tmp_path):
    require(os.name != "nt", "sanitizers")
    edits = {"a[22][22];": "a[22][19];", "saved[22][22]": "saved[22][19]"}
    report = checked(tmp_path, "a.cpp", edited("flags.cpp", edits), boards=100)
    text = text_of(report)
    assert [finding.id for finding in report.findings] == ["out-of-range"]
    assert "index 19 of an array of 19" in text
    assert "fails only from N = 20" in text
    assert len(text.splitlines()) < 45


def taking(seconds_of):
    def program(board):
        seconds = seconds_of(board.size)
        return Outcome(str(right(board)), seconds=seconds + 0.01, cpu_seconds=seconds)

    return program


def test_a_right_but_slow_program_is_accepted_unless_strict():
    program = taking(lambda size: 6 if size == 19 else 0.01)
    report = check_in_process(program)
    assert (report.verdict, report.boards_run, report.findings[0].id) == ("AC", 100, "too-slow")
    assert "19x19 board it took 6.00 s of CPU time; the judge allows 5 s" in text_of(report)
    assert "up to 20x20, the slowest in 6.00 s" in text_of(report)
    strict = check_in_process(program, strict=True)
    assert (strict.verdict, strict.counterexample.board.size) == ("TLE", 19)
    assert "TLE: too slow" in text_of(strict)
    assert "the judge allows 5 s" in text_of(strict)
    assert "Printed" not in text_of(strict)


def test_a_very_slow_program_skips_to_the_largest_board():
    report = check_in_process(taking(lambda size: 3 * size))
    assert (report.verdict, report.to_dict()["cut_short"]) == ("AC", {"testing": "time"})
    assert report.boards_run < 20
    assert "20x20" in report.findings[0].summary


def test_ten_moves_explains_pruning():
    stopped = Outcome("2", exceeded=Verdict.TLE, seconds=10, cpu_seconds=10)
    text = text_of(check_in_process(lambda board: stopped, moves=10))
    assert "1,048,576 lines" in text
    assert "Printed" not in text
    assert "searched on" not in text


@pytest.mark.parametrize(("boards", "size"), [(19, 4), (20, 20), (30, 20)])
def test_few_boards_still_reach_the_largest_size(boards, size):
    report = check_in_process(right, boards=boards)
    assert (report.boards_run, report.largest_size) == (boards, size)
    assert f"up to {size}x{size}" in text_of(report)


@pytest.mark.parametrize("length", [12, 19])
def test_a_small_array_does_not_pass_few_boards(tmp_path, length):
    text = re.sub(r"\[2\d\]", f"[{length}]", (PROGRAMS / "flags.cpp").read_text())
    assert checked(tmp_path, "a.cpp", text, boards=30).verdict != "AC"


def test_strict_gives_no_input_file():
    text = f"import sys; sys.stdin = open('input.txt')\n{TURNING}"
    report = check_in_process(text, boards=5, strict=True)
    assert (report.verdict, report.first_failure, report.findings[0].id) == ("RE", 1, "needs-file")


@slow
def test_strict_has_the_judges_rules_for_java(tmp_path):
    text = (PROGRAMS / "Game.java").read_text()
    reports = [
        checked(tmp_path, "Game.java", text, boards=2, strict=strict) for strict in (False, True)
    ]
    assert [(r.verdict, r.findings[0].id) for r in reports] == [
        ("AC", "java-class"),
        ("CE", "java-class"),
    ]


@pytest.mark.parametrize("macro", ["ONLINE_JUDGE", "BOJ"])
def test_a_file_that_is_used_only_off_the_judge_is_no_finding(tmp_path, macro):
    guard = f'int main() {{\n#ifndef {macro}\nfreopen("input.txt", "r", stdin);\n#endif\n'
    text = edited("flat.c", {"int main(void) {\n": guard})
    report = checked(tmp_path, "a.c", text, boards=2, strict=True)
    assert (report.verdict, report.findings) == ("AC", [])


def test_a_test_of_the_platform_is_no_finding(tmp_path):
    require(shutil.which("node"), "node")
    text = (
        'const path = process.platform === "judge" ? 0 : "input.txt";\n'
        'console.log(+require("fs").readFileSync(path, "utf8").split("\\n")[1]);'
    )
    report = checked(tmp_path, "a.js", text, boards=2)
    assert (report.verdict, report.findings) == ("AC", [])
