import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from bench.boards import board as benchmark_board
from bench.boards import judge_text
from tests.support import COMMAND, EXAMPLE, assert_refused, tilemax
from tilemax import Board, engines

DENSE = judge_text(benchmark_board("dense", 0))
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


@pytest.fixture
def dense(tmp_path):
    path = tmp_path / "dense.txt"
    path.write_text(DENSE)
    return path


@pytest.mark.parametrize("arguments", [[], ["-"], ["solve"], ["solve", "-", "--moves=5"]])
def test_prints_only_the_tile(arguments):
    done = tilemax(*arguments, stdin=EXAMPLE)
    assert (done.returncode, done.stdout, done.stderr) == (0, "16\n", "")


@pytest.mark.parametrize(("moves", "tile"), [("0", 2), ("1", 4), ("all", 8), ("1000000", 8)])
def test_moves(moves, tile):
    assert tilemax("-k", moves, stdin="2\n2 2\n2 2\n").stdout == f"{tile}\n"


def test_json_has_the_solutions_fields():
    done = tilemax("--json", "--shortest", "--engine", "python", stdin=EXAMPLE)
    fields = json.loads(done.stdout)
    assert fields.pop("nodes") >= 0
    assert fields == {
        "tile": 16,
        "line": "L",
        "proved": True,
        "upper_bound": 16,
        "engine": "python",
    }


def test_answers_several_boards_and_files_in_order(tmp_path):
    (tmp_path / "첫째 파일.txt").write_bytes("1\n2\n답: 2\n\n1\n4\n답: 8\n".encode("cp949"))
    done = tilemax("첫째 파일.txt", "--engine", "auto", "-", stdin=EXAMPLE, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, "2\n4\n16\n")
    [warning] = done.stderr.splitlines()
    assert "line 5: the posted answer 8 differs from ours, which is 4 in 5 moves" in warning


def test_version_and_help():
    assert engines()[0] in tilemax("--version").stdout
    for command in ("solve", "replay", "check", "gen", "submission"):
        assert "examples:" in tilemax(command, "--help").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-k"], "expected one argument"),
        (["-k", "-1"], "not a whole number"),
        (["-k", "five"], "not a whole number"),
        (["--engine", "gpu"], 'no engine "gpu"'),
        (["--threads", "0"], "threads must be"),
        (["--time-limit", "nan"], "time limit must be"),
        (["--memory", "lots"], "not a size"),
        (["--target", "6"], "power of two"),
        (["--json", "--show"], "not allowed with"),
        (["--what"], "unrecognized"),
        (["-", "missing.txt"], "cannot read missing.txt: No such file"),
        (["."], "this is a folder"),
        (["\x1b[2J"], "cannot read \\x1b[2J"),
    ],
)
def test_bad_usage(arguments, cause):
    assert_refused(tilemax(*arguments, stdin=EXAMPLE), cause)


def test_a_bad_board_after_a_good_one_prints_nothing():
    assert_refused(tilemax(stdin=EXAMPLE + "2\n2 2\n3 2\n"), "line 7: 3 is not a tile")


def test_target():
    board = "2\n2 2\n2 2\n"
    assert tilemax("--target", 8, stdin=board).stdout == "2\n"
    assert json.loads(tilemax("--target", 8, "--json", stdin=board).stdout)["line"] == "LU"
    for arguments in (["--target", 16], ["--target", 8, "-k", 1]):
        done = tilemax(*arguments, stdin=board)
        assert (done.returncode, done.stdout) == (1, "unreachable\n")


def test_target_has_no_move_limit_unless_given():
    chain = "8\n2 2 4 8 16 32 64 128\n" + "0 0 0 0 0 0 0 0\n" * 7
    assert tilemax("--target", 256, stdin=chain).stdout == "7\n"


@pytest.mark.parametrize("question", [["-k", 26], ["--target", 65536]])
def test_time_limit_says_not_proved(question):
    done = tilemax(*question, "--time-limit", 0.3, "--json", stdin=DENSE)
    assert done.returncode == 3
    assert json.loads(done.stdout)["proved"] is False
    assert "not proved" in done.stderr


def test_plain_solve_imports_little():
    script = "import sys; from tilemax.cli import main; main([]); print(*sys.modules)"
    bare = subprocess.check_output([sys.executable, "-c", "import sys; print(*sys.modules)"])
    loaded = subprocess.check_output([sys.executable, "-c", script], input=DENSE.encode())
    added = set(loaded.decode().split()[1:]) - set(bare.decode().split())
    assert {name.split(".")[0] for name in added} <= {"tilemax", "__future__"}
    # Only these have a reason to avoid `typing`; so do the python engine and the runtimes.
    source, others = (
        Path(__file__).parents[2] / "src",
        ("pruned", "tilemax_probe", "tilemax_trials", "tilemax_guard", "tilemax_host"),
    )
    for path in source.rglob("*.py"):
        if "TYPE_CHECKING = False" in path.read_text(encoding="utf-8") and path.stem not in others:
            module = ".".join(path.relative_to(source).with_suffix("").parts)
            assert module.removesuffix(".__init__") in added


@posix_only
@pytest.mark.parametrize("arguments", [[], ["--show"], ["--help"]])
def test_quiet_on_a_closed_pipe(dense, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, dense, *arguments], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""
    assert done.returncode == 141


def read_terminal_until(terminal, text):
    import select

    seen, deadline = "", time.monotonic() + 60
    while text not in seen and time.monotonic() < deadline:
        if select.select([terminal], [], [], 1)[0]:
            seen += os.read(terminal, 4096).decode(errors="replace")
    assert text in seen
    return seen


@posix_only
def test_says_what_it_waits_for_on_a_terminal():
    terminal, end = os.openpty()
    with subprocess.Popen(COMMAND, stdin=end, stderr=end, stdout=subprocess.PIPE) as process:
        read_terminal_until(terminal, "waiting for a board")
        os.write(terminal, EXAMPLE.encode() + b"\x04")
        assert process.stdout.read() == b"16\n"
    os.close(terminal), os.close(end)


@posix_only
def test_shows_progress_and_reports_the_best_on_ctrl_c(dense):
    terminal, end = os.openpty()
    with subprocess.Popen(
        [*COMMAND, dense, "-k", "26", "--json"],
        stderr=end,
        stdout=subprocess.PIPE,
        env={**os.environ, "TERM": "xterm", "COLUMNS": "100"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert "bound" in read_terminal_until(terminal, "nodes/s")
        finally:
            process.send_signal(signal.SIGINT)
        read_terminal_until(terminal, "not proved")
        best = json.loads(process.stdout.read())
    os.close(terminal), os.close(end)
    assert (process.returncode, best["proved"]) == (130, False)
    assert Board.parse(DENSE).play(best["line"]).largest == best["tile"]
