"""Timing a search, a whole process and the baseline."""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bench.boards import board
from bench.versions import Version
from tilemax import Board, Solution, solve

Table = Iterator[list[str]]
BOARDS = 10
REPEATS = 3  # the fastest counts, since noise only ever adds time


def print_table(title: str | None, table: Table) -> None:
    heading = next(table)
    print(f"\n{title}\n\n| {' | '.join(heading)} |\n|{' --- |' * len(heading)}", flush=True)
    for row in table:
        print(f"| {' | '.join(row)} |", flush=True)


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 1 else f"{seconds:.2f} s"


def ratio(value: float) -> str:
    return f"{value:,.0f}x" if value >= 10 else f"{value:.2g}x"


def text_of(position: Board) -> str:
    return f"{position}\n"


def agree(who: str, tile: int, expected: int, position: Board) -> None:
    if tile != expected:
        sys.exit(f"{who} answers {tile}, not {expected}, on\n{position}")


def time_search(
    position: Board, moves: int | None, repeats: int = REPEATS, **options: object
) -> tuple[float, Solution]:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        found = solve(position, moves, **options)
        times.append(time.perf_counter() - started)
    agree(f"the line of {found.engine}", position.play(found.line).largest, found.tile, position)
    return min(times), found


def time_process(command: list[str], stdin: str = "") -> tuple[float, str]:
    started = time.perf_counter()
    done = subprocess.run(command, input=stdin, stdout=subprocess.PIPE, text=True, check=True)
    return time.perf_counter() - started, done.stdout


class Baseline:
    def __init__(self, folder: Path) -> None:
        self.binary = folder / "baseline"
        source = Path(__file__).with_name("baseline.cpp")
        subprocess.run(["c++", "-O2", "-o", self.binary, source], check=True)

    def run(self, position: Board, moves: int) -> tuple[float, int]:
        """Its own count of the search's seconds, and its answer."""
        command, text = [self.binary, str(moves)], text_of(position)
        runs = [
            subprocess.run(command, input=text, capture_output=True, text=True, check=True)
            for _ in range(REPEATS)
        ]
        return min(float(run.stderr) for run in runs), int(runs[0].stdout)


class Setup(NamedTuple):
    baseline: Baseline
    this: Version
    earlier: Version | None
    first_seed: int

    @property
    def versions(self) -> list[Version]:
        return [self.this, *filter(None, [self.earlier])]

    def boards_of(self, kind: str) -> list[Board]:
        return [Board(board(kind, self.first_seed + index)) for index in range(BOARDS)]
