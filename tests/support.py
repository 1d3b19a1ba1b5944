"""Boards, an oracle and a way to run the command, for all tests."""

import os
import random
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from hypothesis import strategies as st

from tilemax import Board, engines
from tilemax.running.pool import Pool
from tilemax.running.runner import ProcessRunner

PRUNED_ENGINES = [name for name in engines() if name != "exhaustive"]
COMMAND = [sys.executable, "-m", "tilemax"]
EXAMPLE = "3\n2 2 2\n4 4 4\n8 8 8\n"
COMPILERS = {
    "c": "gcc",
    "cpp": "g++",
    "java": "javac",
    "go": "go",
    "rs": "rustc",
    "js": "node",
    "mjs": "node",
}
IN_CI = bool(os.environ.get("CI"))
NEEDED = os.environ.get("TILEMAX_TESTS_NEED")

HAS_SANDBOX = sys.platform == "linux" and (IN_CI or bool(shutil.which("bwrap")))
needs_sandbox = pytest.mark.skipif(not HAS_SANDBOX, reason="needs bubblewrap")
needs_windows = pytest.mark.skipif(os.name != "nt", reason="needs Windows")
lines = st.text("LRUD", max_size=6)


def random_board(seed, size, fill=1.0, top=3, base=0):
    rng = random.Random(seed)
    return Board(
        [
            [2 ** (base + rng.randint(1, top)) if rng.random() < fill else 0 for _ in range(size)]
            for _ in range(size)
        ]
    )


def boards(sizes=(1, 2, 3, 4, 5, 6)):
    return st.builds(
        random_board,
        seed=st.integers(0, 2**32),
        size=st.sampled_from(sizes),
        fill=st.sampled_from([1.0, 0.8, 0.5, 0.1]),
        top=st.sampled_from([3, 2, 5, 10]),
        base=st.sampled_from([0, 0, 30]),
    )


def board_of(text):
    return Board([[int(tile) for tile in row.split()] for row in text.split("/")])


def symmetries(board):
    rows = board.rows
    for _ in range(4):
        rows = list(zip(*rows[::-1], strict=True))
        yield Board(rows)
        yield Board(rows[::-1])


def enumerate_positions(board, moves=None):
    """The largest tile and its first shortest line, from every position, by the plain rules."""
    best, seen, layer, depth = (board.largest, ""), {board}, [(board, "")], 0
    while layer and depth != moves:
        steps = [(now.play(move), line + move) for now, line in layer for move in "LRUD"]
        layer, depth = [], depth + 1
        for after, line in steps:
            if after not in seen:
                seen.add(after)
                layer.append((after, line))
                if after.largest > best[0]:
                    best = (after.largest, line)
    return best


def tilemax(*arguments, stdin="", env=None, cwd=None):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", "LC_ALL": "C.UTF-8", **(env or {})},
        cwd=cwd,
        timeout=600,
    )
    done.stdout, done.stderr = (
        raw.decode(errors="replace").replace("\r\n", "\n") for raw in (done.stdout, done.stderr)
    )
    assert "Traceback (most recent call last)" not in done.stderr
    return done


@contextmanager
def process_runner(sandbox=None, pypy=False):
    with closing(Pool()) as pool:
        yield ProcessRunner(pool, sandbox=sandbox, pypy=pypy)


def assert_refused(done, cause):
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def require(available, what):
    """Skips the test without `what`, unless it is needed here. CI on Linux needs everything."""
    if not available:
        is_needed = what in NEEDED.split() if NEEDED is not None else IN_CI
        (pytest.fail if is_needed else pytest.skip)(f"needs {what}")


def require_toolchain(name):
    tool = COMPILERS.get(name.rpartition(".")[2], sys.executable)
    require(shutil.which(tool), tool)
