"""Makes a failing board as small as it will go, keeping the way in which it fails."""

from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import chain, islice
from random import Random
from time import monotonic

from tilemax.board import Board
from tilemax.judge import layouts
from tilemax.judge.cases import fresh_case
from tilemax.judge.contest import Case, case_of
from tilemax.judge.program import Program, Run

READABLE_SIZE = 4
FRESH_BOARDS = {2: 10, 3: 50, 4: 400}
SPREAD_BOARDS = 40


class OutOfBudget(Exception):
    """The time for shrinking is up."""


class Shrinker:
    def __init__(self, program: Program, failure: Run, moves: int, seed: int) -> None:
        self.program, self.best, self.moves = program, failure, moves
        self.rng = Random(f"shrink {seed}")

    @property
    def board(self) -> Board:
        return self.best.case.board

    def shrink(self, seconds: float) -> bool:
        """Tells whether it finished, so that no tile of `best` can be removed."""
        started = monotonic()
        self.deadline = started + seconds / 2
        with suppress(OutOfBudget):
            # Removing tiles sticks at large sizes even where a small counterexample exists.
            if not self.take_first(self.smaller_boards()) and self.board.size > layouts.SMALL:
                self.take_first(self.sparser_boards())
        self.deadline = started + seconds
        try:
            while self.take_first(self.reductions()):
                pass
        except OutOfBudget:
            return next(self.reductions(), None) is None
        return True

    def take_first(self, cases: Iterable[Case]) -> bool:
        def unknown_or_alike(case: Case) -> bool:
            known = self.program.history.get(case.board)
            return known is None or known.verdict == self.best.verdict

        with closing(self.program.run_all(filter(unknown_or_alike, cases))) as runs:
            for run in runs:
                if run.verdict == self.best.verdict:
                    self.best = run
                if monotonic() > self.deadline:
                    raise OutOfBudget
                if self.best is run:
                    return True
        return False

    def smaller_boards(self) -> Iterator[Case]:
        for size, count in FRESH_BOARDS.items():
            if size < self.board.size:
                yield from (fresh_case(self.rng, size, self.moves) for _ in range(count))

    def sparser_boards(self) -> Iterator[Case]:
        size, cells = self.board.size, self.board._cells
        if len(cells) - cells.count(0) > layouts.SMALL**2:
            for _ in range(SPREAD_BOARDS):
                small = fresh_case(self.rng, READABLE_SIZE, self.moves).board._cells
                spread = layouts.spread(self.rng, small, READABLE_SIZE, size)
                yield case_of("shrunk", spread, size, self.moves)

    def reductions(self) -> Iterator[Case]:
        size, cells = self.board.size, self.board._cells
        candidates = chain(
            ((smaller, size - 1) for smaller in without_a_row_and_column(cells, size)),
            ((simpler, size) for simpler in chain(without_tiles(cells), with_lower_tiles(cells))),
        )
        seen = {cells}
        for candidate, its_size in candidates:
            if any(candidate) and candidate not in seen:
                seen.add(candidate)
                yield case_of("shrunk", candidate, its_size, self.moves)


def without_a_row_and_column(cells: bytes, size: int) -> Iterator[bytes]:
    """Those that lose the fewest tiles first; on a large board, only the first few."""

    def without(row: int, column: int) -> bytes:
        return bytes(t for i, t in enumerate(cells) if i // size != row and i % size != column)

    rows = sorted(range(size), key=lambda row: -cells[row * size : (row + 1) * size].count(0))
    columns = sorted(range(size), key=lambda column: -cells[column::size].count(0))
    most = size if size <= layouts.SMALL else 2
    return (without(row, column) for row in islice(rows, most) for column in islice(columns, most))


def without_tiles(cells: bytes) -> Iterator[bytes]:
    """Halves of the tiles removed, then quarters, and so on down to each single tile."""
    tiles = [cell for cell, tile in enumerate(cells) if tile]
    chunk = len(tiles)
    while chunk > 1:
        chunk = chunk // 2 if chunk > 8 else 1
        for start in range(0, len(tiles), chunk):
            gone = set(tiles[start : start + chunk])
            yield bytes(0 if cell in gone else tile for cell, tile in enumerate(cells))


def with_lower_tiles(cells: bytes) -> Iterator[bytes]:
    lowest = min(filter(None, cells))
    for drop in (lowest - 1, min(1, lowest - 1)):
        yield bytes(tile and tile - drop for tile in cells)
    top = max(cells)
    yield bytes(tile - (tile == top > 1) for tile in cells)
