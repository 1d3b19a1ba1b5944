"""Finds tight boards and near misses with the solver.

Only what every engine answers alike is used here, so one seed gives the same boards anywhere.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from tilemax.judge import layouts
from tilemax.judge.slides import play
from tilemax.rules import DIRECTIONS
from tilemax.search.bracket import Bracket
from tilemax.search.driver import CONTEST_MOVES
from tilemax.search.ladder import Ladder
from tilemax.search.registry import resolve_engine
from tilemax.search.watch import UNLIMITED, Watch

# Only one or two lines reach a tight board's answer, and they need every move.
# One more move would raise a near miss's answer.
TIGHT, NEAR_MISS = "tight", "near-miss"
MOST_WINNING_LINES = 4  # each counts twice, since the last move merges alike in both directions
TRIES_PER_FIND = 150
TABLE_BYTES = 16 << 20


class Find(NamedTuple):
    cells: bytes
    size: int
    target: int = 0
    lines: tuple[str, ...] = ()  # none if the board is not of the kind that was asked for


class Miner:
    def __init__(self, rng: Random, kind: str, size: int, moves: int) -> None:
        self.rng, self.kind, self.size = rng, kind, size
        self.moves = moves + (kind == NEAR_MISS)
        self.ladder = Ladder(size, resolve_engine("auto"), 1, TABLE_BYTES, Watch(UNLIMITED, None))

    def mine(self) -> Find:
        """A board of this miner's kind, or else the last one tried."""
        for _ in range(TRIES_PER_FIND if self.size > 2 else 4):  # no 2x2 board needs many moves
            find = self.examine(layouts.any_board(self.rng, self.size))
            if find.lines:
                break
        return find

    def examine(self, cells: bytes) -> Find:
        sooner = Bracket(cells, self.moves - 1)
        self.ladder.close(sooner)
        target = sooner.reached + 1
        # Long lines nearly always have variants.
        most = MOST_WINNING_LINES << max(0, self.moves - CONTEST_MOVES) // 2
        wanted = most + 1 if self.kind == TIGHT else 1
        lines = tuple(islice(self.winning_lines(cells, target, self.moves), wanted))
        return Find(cells, self.size, target, lines if len(lines) <= most else ())

    def winning_lines(self, cells: bytes, target: int, moves: int) -> Iterator[str]:
        if moves == 0:
            yield from [""] * (max(cells) >= target)
        elif self.ladder.find_line(cells, target, moves) is not None:
            for move in DIRECTIONS:
                for rest in self.winning_lines(play(cells, self.size, move), target, moves - 1):
                    yield move + rest
