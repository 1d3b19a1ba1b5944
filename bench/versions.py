"""This tree beside an earlier commit, each in processes of its own."""

import compileall
import json
import os
import subprocess
import sys
from pathlib import Path

import tilemax
from tilemax import Board

ROOT = Path(__file__).parents[1]
# Uses only what every release has.
TIMER = """
import json, sys, time, tilemax
for line in sys.stdin:
    rows, moves, engine, repeats = json.loads(line)
    board, times = tilemax.Board(rows), []
    for _ in range(repeats):
        started = time.perf_counter()
        found = tilemax.solve(board, moves, engine=engine, threads=1)
        times.append(time.perf_counter() - started)
    print(json.dumps([min(times), found.tile]), flush=True)
"""


class Version:
    def __init__(self, name: str, package_parent: Path) -> None:
        self.name = name
        self.environment = {**os.environ, "PYTHONPATH": str(package_parent)}
        self.timer: subprocess.Popen[str] | None = None
        compileall.compile_dir(package_parent / "tilemax", quiet=1)  # as installing does

    def time_search(
        self, position: Board, moves: int, engine: str, repeats: int
    ) -> tuple[float, int]:
        """The least seconds on one thread, and the tile."""
        self.timer = self.timer or subprocess.Popen(
            [sys.executable, "-c", TIMER],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=self.environment,
            text=True,
        )
        assert self.timer.stdin and self.timer.stdout
        print(
            json.dumps([position.rows, moves, engine, repeats]), file=self.timer.stdin, flush=True
        )
        seconds, tile = json.loads(self.timer.stdout.readline())
        return seconds, tile


def this_tree() -> Version:
    return Version("this tree", Path(tilemax.__file__).parents[1])


def earlier(commit: str, folder: Path) -> Version:
    archive, target = folder / "earlier.tar", folder / "earlier"
    subprocess.run(
        ["git", "archive", "--prefix=tree/", "-o", archive, commit], cwd=ROOT, check=True
    )
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "-t", target, archive],
        env={**os.environ, "TILEMAX_REQUIRE_NATIVE": "1"},
        check=True,
    )
    return Version(commit, target)
