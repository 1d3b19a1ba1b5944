"""Building and running programs: languages, awkward files, verdicts and cleaning up."""

import os
import shlex
import shutil
import sys
import tempfile

import psutil
import pytest

from tests.judge.learners import PROGRAMS
from tests.support import require
from tilemax import TilemaxError, check

PYTHON = shlex.quote(sys.executable)
# Right on the first two boards, which have one cell.
ECHOES = {
    "a.py": (sys.executable, "# -*- coding: cp949 -*-\n# 한글\ninput()\nprint(input())\n"),
    "a.c": (
        "gcc",
        '#include <stdio.h>\n// 한글\nint main() { int a; scanf("%*d%d", &a); printf("%d", a); }',
    ),
    "a.cpp": (
        "g++",
        "#include <iostream>\n// 한글\nint main() { int a; std::cin >> a >> a; std::cout << a; }",
    ),
    "a.java": (
        "javac",
        "package a.b; // 한글\nclass Helper {}\npublic class 풀이 {"
        " public static void main(String... x) { var in = new java.util.Scanner(System.in);"
        " in.next(); System.out.println(in.next()); } }",
    ),
    "a.go": (
        "go",
        'package main\n// 한글\nimport "fmt"\n'
        "func main() { a := 0; fmt.Scan(&a, &a); fmt.Print(a) }",
    ),
    "a.rs": (
        "rustc",
        "// 한글\nfn main() { let mut s = String::new();"
        " for _ in 0..2 { s.clear(); std::io::stdin().read_line(&mut s).unwrap(); }"
        ' print!("{}", s); }',
    ),
    "a.js": (
        "node",
        '// 한글\nconsole.log(+require("fs").readFileSync(0, "utf8").split("\\n")[1]);',
    ),
}


@pytest.fixture(autouse=True)
def nothing_is_left_behind(tmp_path_factory, monkeypatch):
    temporary = tmp_path_factory.mktemp("temporary")
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    yield
    assert not list(temporary.iterdir())
    for process in psutil.process_iter(["environ", "status"]):
        mark = (process.info["environ"] or {}).get("TILEMAX_SCRATCH", "")
        assert not mark.startswith(str(temporary))


@pytest.fixture
def check_python(tmp_path):
    def check_python(text, **options):
        (tmp_path / "a.py").write_text(text, encoding="utf-8")
        report = check(tmp_path / "a.py", **{"boards": 2, **options})
        assert [path.name for path in tmp_path.iterdir()] == ["a.py"]
        return report

    return check_python


@pytest.mark.parametrize("name", ECHOES)
def test_each_language_in_cp949_under_an_awkward_path(name, tmp_path):
    tool, text = ECHOES[name]
    require(shutil.which(tool), tool)
    path = tmp_path / "내 폴더 {x}" / f"-풀이 1{name}"
    path.parent.mkdir()
    path.write_bytes(text.encode("cp949"))
    report = check(path, boards=2)
    assert (report.verdict, report.message) == ("AC", "")
    assert list(path.parent.iterdir()) == [path]
    path.write_bytes(text.encode("utf-16") + "\n)(".encode("utf-16-le"))
    report = check(path, boards=2)
    assert (report.verdict, report.boards_run) == ("CE", 0)
    assert path.name in report.message


def test_a_missing_toolchain_is_named(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(TilemaxError, match="Java programs need javac"):
        check(PROGRAMS / "Game.java")


@pytest.mark.parametrize(
    ("text", "verdict", "symptom"),
    [
        ("input(); print(' ', input(), '\\n')", "AC", None),
        ("import sys; sys.stderr.write('x' * 20_000_000); input(); print(input())", "AC", None),
        ("input(); print('answer:', input())", "WA", "extra-output"),
        ("input(); print(float(input()))", "WA", "extra-output"),
        ("open('output.txt', 'w').write('2')", "WA", "no-output"),
        ("print(None)", "WA", "not-a-number"),
        ("print(2**40)", "WA", "too-high"),
        ("print(-1)", "WA", "too-low"),
        ("import time; print(time.time_ns())", "WA", "unstable"),
        ("while True: print('flood' * 1000)", "OLE", None),
        ("import time; a = b'x' * (200 << 20); time.sleep(60)", "MLE", None),
    ],
)
def test_verdicts(check_python, text, verdict, symptom):
    report = check_python(text, memory_limit=100)
    assert (report.verdict, report.symptom, report.mistake) == (verdict, symptom, None)


def test_runtime_error_keeps_its_verdict_while_shrinking(check_python):
    text = (PROGRAMS / "turning.py").read_text() + "1 / (N != 3)\n"
    report = check_python(text, boards=100)
    assert (report.verdict, report.exit_code) == ("RE", 1)
    assert "ZeroDivisionError" in report.message
    assert sorted(tile for row in report.counterexample.board for tile in row) == [0] * 8 + [2]


@pytest.mark.parametrize(("first", "smallest"), [([[4]], True), ([[2, 4], [8, 16]], False)])
def test_out_of_time_only_a_reducible_board_is_doubted(check_python, monkeypatch, first, smallest):
    monkeypatch.setattr("tilemax.judge.checker.SHRINKING_SECONDS", 0)
    assert check_python("1 / 0", cases=[first]).fully_shrunk == smallest


@pytest.mark.skipif(os.name != "posix", reason="needs fork")
def test_an_endless_loop_and_its_runaway_children_are_ended(check_python):
    text = (
        "import os\nif not os.fork():\n    os.setsid()\n    os.fork() and os._exit(0)\nwhile 1: 0"
    )
    assert check_python(text, time_limit=0.3, boards=1).verdict == "TLE"


def test_a_stall_that_does_not_repeat_is_no_accusation(check_python, tmp_path_factory):
    stalled = tmp_path_factory.mktemp("state") / "stalled"
    text = (
        "import os, time\ninput(); tile = input()\n"
        f"if tile == '2' and not os.path.exists({str(stalled)!r}):\n"
        f"    open({str(stalled)!r}, 'w'); time.sleep(600)\nprint(tile)"
    )
    report = check_python(text, cases=[[[4]], [[2]], [[8]]], time_limit=2)
    assert (report.verdict, report.boards_run, stalled.exists()) == ("AC", 5, True)


@pytest.mark.parametrize("where", ["'input.txt'", "__file__[:-len('main.py')] + 'input.txt'"])
def test_input_file_is_given_and_noted(check_python, where):
    report = check_python(f"print(open({where}).read().split()[1])")
    assert (report.verdict, report.reads_input_file) == ("AC", True)


def test_input_is_clean_and_within_the_limits(check_python):
    guard = (
        "import io, sys\nfrom tilemax.judge.icpc_files.validate import fault_in\n"
        "data = sys.stdin.buffer.read()\nsys.stdin = io.StringIO(data.decode())\n"
        f"fault_in(data) and open({str(tempfile.gettempdir())!r} + '/bad', 'w')\n"
    )
    wrong = (PROGRAMS / "turning.py").read_text().replace("go(grid, 5)", "go(grid, 4)")
    assert check_python(guard + wrong, boards=100).mistake == "too-few-moves"


@pytest.mark.skipif(os.name != "posix", reason="needs sh")
@pytest.mark.parametrize(
    "command",
    [f"{PYTHON} 'my sol.py'", f"{PYTHON} ../work/'my sol.py'", f"{PYTHON} -m sol", "./run.sh"],
)
def test_commands_with_relative_paths(command, tmp_path, monkeypatch):
    text = "open('log.txt', 'w'); open('junk', 'w'); input(); print(input())"
    mine = {"my sol.py": text, "sol.py": text, "log.txt": "mine", "input.txt": "mine"}
    mine["run.sh"] = f"#!/bin/sh\n{PYTHON} sol.py\n"
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    for name, content in mine.items():
        (tmp_path / "work" / name).write_text(content)
    os.chmod("run.sh", 0o755)
    assert check(run=command, boards=2).verdict == "AC"
    assert {path.name: path.read_text() for path in (tmp_path / "work").iterdir()} == mine
