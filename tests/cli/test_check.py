import json
import os
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.support import COMMAND, assert_refused, tilemax

ROOT = Path(__file__).parents[2]
EXAMPLE = "examples/wrong_solution.py"


@pytest.fixture
def program(tmp_path):
    def program(text):
        (tmp_path / "a.py").write_text(text)
        return tmp_path / "a.py"

    return program


def test_json_and_saving(tmp_path):
    files = ("--save", tmp_path / "bad.txt", "-o", tmp_path / "r.html")
    done = tilemax("check", EXAMPLE, "--json", *files, cwd=ROOT)
    report = json.loads(done.stdout)
    found = report.pop("counterexample")
    [finding] = report.pop("findings")
    assert done.returncode == 1
    assert (finding["area"], finding["line"], finding["function"]) == ("move", 20, "right")
    assert 'id="line-20" class="blamed"' in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert report.pop("boards_run") == report.pop("first_failure") <= 100
    wrong = [part for part in report.pop("parts") if part["state"] != "right"]
    assert wrong == [
        {"part": "move", "direction": direction, "state": "wrong", "lines": [4, 20]}
        for direction in "RD"
    ]
    assert report.pop("slowest_seconds") > 0
    assert report == {
        "verdict": "WA",
        "mistake": "far-pair-first",
        "symptom": None,
        "message": "",
        "cut_short": {},
        "fix": None,
    }
    assert list(found) == ["board", "expected", "got", "line"]
    assert tilemax(tmp_path / "bad.txt").stdout == f"{found['expected']}\n" != found["got"] + "\n"
    assert_refused(tilemax("check", EXAMPLE, "--save", tmp_path / "bad.txt", cwd=ROOT), "--force")


def test_ac_claims_no_proof(program):
    done = tilemax("check", program("input(); print(input())"), "--boards", 2)
    assert done.returncode == 0
    assert "all 2 boards" in done.stdout
    assert "not proof" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "env", "words"),
    [
        ([], {"LC_ALL": "ko_KR.UTF-8"}, "런타임 에러"),
        (["--lang", "ko"], {}, "런타임 에러"),
        (["--lang", "en"], {"LC_ALL": "ko_KR.UTF-8"}, "runtime error"),
        ([], {"LC_ALL": "ko_KR.UTF-8", "PYTHONIOENCODING": "ascii"}, "runtime error"),
    ],
)
def test_language(program, arguments, env, words):
    assert words in tilemax("check", program("1 / 0"), *arguments, env=env).stdout


@pytest.mark.parametrize("call", ["print", "exit"])
def test_a_programs_output_stays_text(program, call):
    done = tilemax("check", program(rf"{call}('\x1b[2J[bold]x[/] :smile:\rhidden')"))
    assert r"\x1b[2J[bold]x[/] :smile:\rhidden" in done.stdout


def test_own_cases_run_first_and_only_within_the_limits(program, tmp_path):
    (tmp_path / "cases").mkdir()
    (tmp_path / "cases" / "1.in").write_text("1\n2\n")
    (tmp_path / "list.txt").write_text("1\n4096\n\n1\n64\n=> 8\n")
    source = program("input(); print(input().replace('64', 'oops'))")
    cases = ("--cases", tmp_path / "cases", "--cases", tmp_path / "list.txt")
    done = tilemax("check", source, *cases, "--json")
    report = json.loads(done.stdout)
    assert (report["first_failure"], report["counterexample"]["board"]) == (2, [[64]])
    assert "line 1: skipped" in done.stderr
    assert "posted answer 8 differs" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "either a source file or --run"),
        ([EXAMPLE, "--run", "x"], "either a source file or --run"),
        (["missing.py"], "cannot read missing.py"),
        (["docs"], "found no source file"),
        (["README.md"], "cannot tell the language"),
        (["--run", "no-such-tool"], "command not found"),
        (["--run", "a | b"], "without a shell"),
        (["--run", "'"], "cannot split"),
        (["--run", ""], "is empty"),
        ([EXAMPLE, "-k", "11"], "from 1 to 10"),
        ([EXAMPLE, "--boards", "0"], "boards must be"),
        ([EXAMPLE, "--time-limit", "-1"], "time limit must be"),
        ([EXAMPLE, "--cases", "docs"], "no .in files"),
        ([EXAMPLE, "-o", "report.svg"], "must be .html"),
        ([EXAMPLE, "-o", "src/tilemax/show/../../../r.html", "--save", "r.html"], "the same file"),
        ([EXAMPLE, "--save", "none/x"], "folder does not exist"),
    ],
)
def test_bad_usage(arguments, cause):
    assert_refused(tilemax("check", *arguments, cwd=ROOT), cause)


def is_alive(process):
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGQUIT", "SIGHUP", "SIGKILL"])
def test_stopping_leaves_nothing_behind(program, tmp_path, stop):
    temporary, started = tmp_path / "temporary", tmp_path / "started"
    temporary.mkdir()
    source = program(f"open({str(started)!r}, 'w')\nwhile True: pass")
    with subprocess.Popen(
        [*COMMAND, "check", source, "--time-limit", "600"],
        env={**os.environ, "TMPDIR": str(temporary)},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: [signal.signal(n, signal.SIG_DFL) for n in range(1, 4)],
    ) as process:
        while not started.exists() and process.poll() is None:
            time.sleep(0.02)
        children = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(getattr(signal, stop))
        assert process.stderr.read() == b""
    assert process.returncode == (-9 if stop == "SIGKILL" else 130)
    assert children
    while stop == "SIGKILL" and any(map(is_alive, children)):  # the supervisors clean up
        time.sleep(0.02)
    assert not any(map(is_alive, children))
    assert not list(temporary.iterdir())


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_gets_the_first_failing_board_before_it_is_shrunk(program):
    """The program never ends on the boards that shrinking tries."""
    source = program(
        "input(); a = int(input())\nwhile a not in (4, 8, 16, 1024): pass\nprint(min(a, 16))"
    )
    ours, theirs = os.openpty()
    environment = {**os.environ, "TERM": "xterm", "LINES": "40"}
    command = [*COMMAND, "check", source, "--time-limit", "3600", "--lang", "en"]
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=environment) as process:
        os.close(theirs)
        shown = b""
        while b"shrinking" not in shown:
            shown += os.read(ours, 4096)
        process.terminate()
    os.close(ours)
    assert (
        b"WA: wrong answer on board 2.\r\nExpected: 1024\r\nPrinted:  16\r\n\r\n1\r\n1024" in shown
    )
