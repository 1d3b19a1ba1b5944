"""Building and running programs: languages, awkward files, verdicts and cleaning up."""

import os
import shlex
import shutil
import sys
import tempfile

import psutil
import pytest

from tests.checking.in_process import InProcess, check_in_process
from tests.checking.learners import PROGRAMS
from tests.support import process_runner, require
from tilemax import Board, TilemaxError, check, solve
from tilemax.cases.contest import case_of
from tilemax.checking.runner import Input, Limits, Outcome, Verdict
from tilemax.checking.runs import input_for
from tilemax.export.icpc_files.validate import fault_in
from tilemax.running.commands import Command
from tilemax.running.folders import remove
from tilemax.running.pool import Pool
from tilemax.running.worker import Worker
from tilemax.source import Language, Source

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
    earlier = psutil.Process().children()  # another test's browser
    yield
    assert not list(temporary.iterdir())
    assert set(psutil.Process().children()) <= set(earlier)


@pytest.fixture
def check_python(tmp_path):
    def check_python(text, **options):
        (tmp_path / "a.py").write_text(text, encoding="utf-8")
        report = check(tmp_path / "a.py", **{"boards": 2, "time_limit": 600, **options})
        assert [path.name for path in tmp_path.iterdir()] == ["a.py"]
        return report

    return check_python


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=pytest.mark.slow) if name == "a.go" else name for name in ECHOES],
)
def test_each_language_in_cp949_under_an_awkward_path(name, tmp_path):
    tool, text = ECHOES[name]
    require(shutil.which(tool), tool)
    path = tmp_path / "내 폴더 {x}" / f"-풀이 1{name}"
    path.parent.mkdir()
    path.write_bytes(text.encode("cp949"))
    report = check(path, boards=2, time_limit=600)
    assert (report.verdict, report.message) == ("AC", "")
    assert list(path.parent.iterdir()) == [path]
    path.write_bytes(text.encode("utf-16") + "\n)(".encode("utf-16-le"))
    report = check(path, boards=2, time_limit=600)
    assert (report.verdict, report.boards_run) == ("CE", 0)
    assert path.name in report.message


def test_a_missing_toolchain_is_named(monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("tilemax.running.discovery.glob", lambda pattern: [])
    with pytest.raises(TilemaxError, match="Java programs need javac"):
        check(PROGRAMS / "Game.java")


@pytest.mark.parametrize(
    ("text", "verdict", "symptom"),
    [
        ("input(); print(' ', input(), '\\n')", "AC", None),
        ("import sys; sys.stderr.write('x' * 20_000_000); input(); print(input())", "AC", None),
        ("input(); print(input() + ' ' * 7_000_000)", "AC", None),
        ("input(); print('debug' + ' ' * 70_000, input())", "WA", "extra-output"),
        ("open('output.txt', 'w').write('2')", "WA", "no-output"),
        ("import time; print(time.time_ns())", "WA", "unstable"),
        ("while True: print('flood' * 1000)", "OLE", None),
        ("import time; a = b'x' * (200 << 20); time.sleep(600)", "MLE", None),
    ],
)
def test_verdicts(check_python, text, verdict, symptom):
    report = check_python(text, memory_limit=100)
    assert (report.verdict, report.symptom, report.mistake) == (verdict, symptom, None)


def test_a_runtime_error_has_its_code_and_message(check_python):
    report = check_python("1 / 0")
    assert (report.verdict, report.exit_code) == ("RE", 1)
    assert "ZeroDivisionError" in report.message


def test_a_long_compiler_message_keeps_its_first_error(tmp_path):
    require(shutil.which("gcc"), "gcc")
    (tmp_path / "a.c").write_text("#error first\n" + "#error later\n" * 2000)
    assert "first" in check(tmp_path / "a.c").message.splitlines()[0]


DETACH = "import os, time\nif not os.fork():\n    os.setsid()\n    os.fork() and os._exit(0)\n"
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs a subreaper")


@needs_linux
def test_an_endless_loop_and_its_runaway_children_are_ended(check_python):
    assert check_python(DETACH + "while 1: 0", time_limit=0.3, boards=1).verdict == "TLE"


@needs_linux
def test_a_detached_child_ends_with_its_run(tmp_path):
    text = DETACH + (
        "    print(os.getpid(), flush=True)\n    os.execve('/bin/sleep', ['sleep', '600'], {})\n"
        "while not os.fstat(1).st_size: time.sleep(0.01)"
    )
    with process_runner() as runner:
        program = runner.build(Source("a.py", Language.PYTHON, text))
        [outcome] = program.run([Input("")], Limits(600, 512))
        assert not psutil.pid_exists(int(outcome.output))


@needs_linux
def test_a_detached_child_counts_toward_the_memory_limit(check_python):
    text = DETACH + "    a = b'x' * (200 << 20)\ntime.sleep(600)"
    assert check_python(text, memory_limit=100, boards=1).verdict == "MLE"


def test_a_second_interrupt_does_not_stop_the_cleaning(monkeypatch):
    interrupts = [KeyboardInterrupt] * 2

    def interrupted_twice(path):
        if interrupts:
            raise interrupts.pop()
        remove(path)

    monkeypatch.setattr("tilemax.running.pool.remove", interrupted_twice)
    with pytest.raises(KeyboardInterrupt):
        Pool().close()


def test_a_stall_that_does_not_repeat_is_no_accusation(monkeypatch):
    stalls = [Outcome("", exceeded=Verdict.TLE, starved=True)]

    def run(worker, job, limits, batch):
        return stalls.pop() if job.text == "b" and stalls else Outcome(job.text)

    monkeypatch.setattr(Worker, "run", run)
    with process_runner() as runner:
        program = runner.build(Source("a.py", Language.PYTHON, ""))
        assert list(program.run(map(Input, "abcdef"), Limits(1, 512))) == list(
            map(Outcome, "abcdef")
        )
    assert not stalls


def test_a_run_that_waits_is_seen_to_be_starved():
    with process_runner() as runner:
        program = runner.build(Source("a.py", Language.PYTHON, "import time; time.sleep(600)"))
        [outcome] = program.run([Input("")], Limits(0.5, 512))
    assert (outcome.exceeded, outcome.starved) == ("TLE", True)


def test_no_run_sees_what_another_left(check_python):
    text = "import os\nos.makedirs('a/b'); os.chmod('a', 0); os.remove(__file__)\n"
    assert check_python(text + "input(); print(input())", cases=[[[2]]] * 20).verdict == "AC"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"source": 1}, "source must be a path, not int"),
        ({"source": "a\0.py"}, "no file can have this name"),
        ({"run": ["python"]}, "run must be a command in a str, not list"),
        ({"run": "a\0"}, "NUL"),
        ({"run": "x", "cases": None}, "cases must be a sequence of boards, not NoneType"),
        ({"run": "x", "cases": Board([[2]])}, "cases must be a sequence of boards, not Board"),
        ({"run": "x", "cases": [1]}, "a board must be a sequence"),
        ({"run": "x", "progress": 1}, "progress must be a function"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    with pytest.raises(TilemaxError, match=cause):
        check(**arguments)


@pytest.mark.parametrize("where", ["'input.txt'", "__file__[:-len('main.py')] + 'input.txt'"])
def test_input_file_is_given_and_noted(check_python, where):
    report = check_python(f"print(open({where}).read().split()[1])")
    assert (report.verdict, report.reads_input_file) == ("AC", True)


def test_input_is_clean_and_within_the_limits():
    runner = InProcess(lambda board: solve(board, 4).tile)
    assert check_in_process(runner).mistake == "too-few-moves"
    assert not any(fault_in(f"{board}\n".encode()) for board in runner.boards)
    echo = Source("a.py", Language.PYTHON, "import sys; print(sys.stdin.buffer.read())")
    with process_runner() as processes:
        given = input_for(case_of("", b"\1\1\0\2", 2, 5))
        [outcome] = processes.build(echo).run([given], Limits(600, 512))
    assert outcome.output == "b'2\\n2 2\\n0 4\\n'\n"


@pytest.mark.skipif(os.name != "posix", reason="needs sh")
@pytest.mark.parametrize(
    "command",
    [
        f"{PYTHON} 'my sol.py'",
        f"{PYTHON} ../work/'my sol.py'",
        f"{PYTHON} -m sol result.csv",
        f"{PYTHON} sub/sol.py",
        "./run.sh",
    ],
)
def test_a_command_finds_the_users_files_and_changes_none(command, tmp_path, monkeypatch):
    written = ["log.txt", "output", "result.csv", "OUTPUT.TXT", "board", "sub/notes"]
    text = (
        f"import sys\nfor name in {written} + sys.argv[1:] + [__file__ + '.junk']:\n"
        "    with open(name, 'a') as file: file.write('!')\n"
        "assert open('board').read() == 'mine!'\ninput(); print(input())"
    )
    mine = dict.fromkeys([*written, "input.txt"], "mine")
    mine |= dict.fromkeys(["my sol.py", "sol.py", "sub/sol.py"], text)
    mine["run.sh"] = f'#!/bin/sh\ncd "$(dirname "$0")"\n{PYTHON} sol.py\n'
    work = tmp_path / "work"
    (work / "sub").mkdir(parents=True)
    monkeypatch.chdir(work)
    for name, content in mine.items():
        (work / name).write_text(content)
    os.chmod("run.sh", 0o755)
    report = check(run=command, boards=2, cases=[[[2]]] * 4, time_limit=600)
    assert (report.verdict, report.reads_input_file) == ("AC", False)
    files = filter(os.path.isfile, work.rglob("*"))
    assert {str(path.relative_to(work)): path.read_text() for path in files} == mine


def test_a_command_is_copied_first_from_a_crowded_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("tilemax.running.copying.MOST_ENTRIES", 3)
    monkeypatch.chdir(tmp_path)
    for name in ("a", "b", "c", "d", "z.py", "Zed.class"):
        (tmp_path / name).write_text("")
    assert set(Command(f"{PYTHON} z.py Zed").files) >= {"z.py", "Zed.class"}


@pytest.mark.parametrize(
    "quick",
    [Outcome("", exit_code=1), Outcome("", exceeded=Verdict.MLE), Outcome("", cpu_seconds=0.6)],
)
def test_a_quick_start_of_java_counts_only_far_below_the_limits(monkeypatch, quick):
    require(shutil.which("javac"), "javac")

    def run(worker, job, limits, batch):
        is_quick = "-XX:TieredStopAtLevel=1" in job.command
        return (
            quick if is_quick and job.text == "hard" else Outcome("quick" if is_quick else "usual")
        )

    with process_runner() as runner:
        program = runner.build(Source("a.java", Language.JAVA, ECHOES["a.java"][1]))
        monkeypatch.setattr(Worker, "run", run)
        runs = [("easy", 1), ("easy", 10), ("hard", 10), ("easy", 10)]
        outputs = [next(program.run([Input(text)], Limits(s, 512))).output for text, s in runs]
    assert outputs == ["usual", "quick", "usual", "usual"]
