"""Finds tight boards and near misses with the solver.

Only what every engine answers alike is used here, so one seed gives the same boards anywhere.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from tilemax.cases import layouts
from tilemax.cases.quick_moves import play
from tilemax.rules import DIRECTIONS
from tilemax.search.bounds import Bounds
from tilemax.search.budget import UNLIMITED, Budget
from tilemax.search.driver import CONTEST_MOVES
from tilemax.search.engines.registry import resolve_engine
from tilemax.search.scheduler import Scheduler
from tilemax.word import Word

MOST_WINNING_LINES = 4  # each counts twice, since the last move merges alike in both directions
TRIES_PER_FIND = 150
TABLE_BYTES = 16 << 20


class Kind(Word):
    TIGHT = "tight"  # few lines reach the answer, and they need every move
    NEAR_MISS = "near-miss"  # one more move would raise the answer


class Find(NamedTuple):
    cells: bytes
    size: int
    target: int = 0
    lines: tuple[str, ...] = ()  # none if the board is not of the kind that was asked for


class Miner:
    def __init__(self, rng: Random, kind: Kind, size: int, moves: int) -> None:
        self.rng, self.kind, self.size = rng, kind, size
        self.moves = moves + (kind is Kind.NEAR_MISS)
        self.scheduler = Scheduler(size, resolve_engine("auto"), 1, TABLE_BYTES, Budget(UNLIMITED))

    def mine(self) -> Find:
        """A board of this miner's kind, or else the last one tried."""
        for _ in range(TRIES_PER_FIND if self.size > 2 else 4):  # no 2x2 board needs many moves
            find = self.examine(layouts.any_board(self.rng, self.size))
            if find.lines:
                break
        return find

    def examine(self, cells: bytes) -> Find:
        sooner = Bounds(cells, self.moves - 1)
        self.scheduler.close(sooner)
        target = sooner.reached + 1
        # Long lines nearly always have variants.
        most = MOST_WINNING_LINES << max(0, self.moves - CONTEST_MOVES) // 2
        wanted = most + 1 if self.kind is Kind.TIGHT else 1
        lines = tuple(islice(self.winning_lines(cells, target, self.moves), wanted))
        return Find(cells, self.size, target, lines if len(lines) <= most else ())

    def winning_lines(self, cells: bytes, target: int, moves: int) -> Iterator[str]:
        if moves == 0:
            if max(cells) >= target:
                yield ""
        elif self.scheduler.find_line(cells, target, moves) is not None:
            for move in DIRECTIONS:
                for rest in self.winning_lines(play(cells, self.size, move), target, moves - 1):
                    yield move + rest
