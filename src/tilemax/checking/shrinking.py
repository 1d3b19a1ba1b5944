"""Makes a failing board as small as it will go, keeping the way in which it fails."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from random import Random
from typing import NamedTuple

from tilemax.cases import layouts, stored
from tilemax.cases.contest import Case, case_of
from tilemax.cases.plan import fresh_case
from tilemax.checking.budget import Budget, OutOfBudget
from tilemax.checking.report import Limit, Symptom
from tilemax.checking.runner import Verdict
from tilemax.checking.runs import History, Run, Tester
from tilemax.checking.subject import Subject
from tilemax.source import Language

READABLE_SIZE = 4
FRESH_BOARDS = {2: 10, 3: 50, 4: 400}
SPREAD_BOARDS = 40
WORK = 50_000  # for trying fresh boards, and as much again for reducing the best
REPEATS = 6  # of the board that is reported


class Shrunk(NamedTuple):
    failure: Run
    history: History
    is_minimal: bool | None = None  # None if no smaller board was tried
    symptom: Symptom | None = None
    limit: Limit | None = None
    is_warm_wrong: bool = False


def shrink(subject: Subject, failure: Run, history: History) -> Shrunk:
    fresh, tester, settings = subject.tester(), subject.warm_tester(history), subject.settings
    if failure.verdict is Verdict.TLE:  # a board that is just too slow shows less than a full one
        return Shrunk(failure, history)
    if not fresh.repeats(failure):
        return Shrunk(failure, history, symptom=Symptom.UNSTABLE)
    shrinker = Shrinker(tester, failure, settings.moves, settings.seed, subject.language)
    planned: Iterable[Case] = subject.plan.small()
    if failure.case.name == "shortcut":
        planned = chain(planned, simpler_against_shortcuts(settings.moves))
    limit = shrinker.shrink(planned)
    is_stable = fresh.repeats(shrinker.best, times=REPEATS)
    if subject.warm and not is_stable:  # it may only differ from its warm runs
        return shrink(subject._replace(warm=None), failure, history)._replace(is_warm_wrong=True)
    symptom = output_symptom(shrinker.best) if is_stable else Symptom.UNSTABLE
    return Shrunk(shrinker.best, tester.history, not limit, symptom, limit)


def simpler_against_shortcuts(moves: int) -> list[Case]:
    """A board that is mined against many shortcuts at once is hard to take apart."""
    chains = [
        case_of("shrunk", layouts.transformed(layouts.chain_board(size), size, way), size, moves)
        for size in range(3, moves + 2)
        for way in ("LRUD", "UDLR")
    ]
    spare = stored.against_shortcuts(moves, "spare")
    return sorted((*chains, *spare), key=lambda case: case.board.size)


def output_symptom(run: Run) -> Symptom | None:
    if run.answer_among_other_text:
        return Symptom.EXTRA_OUTPUT
    if run.verdict is Verdict.WA and run.number is None and not run.case.problem:
        return Symptom.NOT_A_NUMBER if run.got else Symptom.NO_OUTPUT
    return None


class Shrinker:
    def __init__(
        self, tester: Tester, failure: Run, moves: int, seed: int, language: Language | None
    ) -> None:
        self.tester, self.best = tester, failure
        self.moves, self.seed, self.language = moves, seed, language
        self.limit: Limit | None = None

    def shrink(self, planned: Iterable[Case]) -> Limit | None:
        """The limit that cut it short. Without one, no tile of `best` can be removed."""
        try:
            # Removing tiles sticks at large sizes even where a small counterexample exists.
            budget = Budget(WORK)
            if not self.take_first(self.smaller_boards(planned), budget):
                self.take_first(self.sparser_boards(), budget)
        except OutOfBudget as stop:
            if stop.limit is Limit.TIME:  # running out of work is the usual end of this part
                self.limit = Limit.TIME
        try:
            budget = Budget(WORK)
            while self.take_first(self.reductions(), budget):
                continue
        except OutOfBudget as stop:
            if any(self.reductions()):
                return self.limit or stop.limit
        return self.limit

    def take_first(self, cases: Iterable[Case], budget: Budget) -> bool:
        verdict = self.best.verdict
        with closing(self.tester.run_new(cases, or_with=verdict)) as runs:
            for run in runs:
                if run.verdict is verdict and bool(run.grid) == bool(self.best.grid):
                    self.best = run
                elif run.verdict is Verdict.TLE:  # on a faster machine it might have served
                    self.limit = Limit.TIME
                budget.charge_for(run, self.language)
                if self.best is run:
                    return True
        return False

    # Each stream of boards has a generator of its own, since a runner may read ahead in it.
    def smaller_boards(self, planned: Iterable[Case]) -> Iterator[Case]:
        rng, failing_size = Random(f"shrink {self.seed}"), self.best.case.board.size
        if self.best.case.earlier:
            yield self.best.case._replace(earlier=())
        yield from (case for case in planned if case.board.size < failing_size)
        if self.best.case.problem:
            return
        for size, count in FRESH_BOARDS.items():
            if failing_size > max(size, READABLE_SIZE):
                yield from (fresh_case(rng, size, self.moves) for _ in range(count))

    def sparser_boards(self) -> Iterator[Case]:
        rng, size = Random(f"spread {self.seed}"), self.best.case.board.size
        tiles = size * size - self.best.case.cells.count(0)
        if tiles > layouts.SMALL**2 and not self.best.case.problem:
            for _ in range(SPREAD_BOARDS):
                small = fresh_case(rng, READABLE_SIZE, self.moves).cells
                spread = layouts.spread(rng, small, READABLE_SIZE, size)
                yield case_of("shrunk", spread, size, self.moves)

    def reductions(self) -> Iterator[Case]:
        size, cells = self.best.case.board.size, self.best.case.cells
        candidates = chain(
            ((smaller, size - 1) for smaller in without_a_row_and_column(cells, size)),
            ((simpler, size) for simpler in chain(without_tiles(cells), with_lower_tiles(cells))),
        )
        seen, problem = {cells}, self.best.case.problem
        for candidate, its_size in candidates:
            is_allowed = not problem or its_size in problem.sizes
            if is_allowed and any(candidate) and candidate not in seen:
                seen.add(candidate)
                yield self.best.case.with_cells(candidate, its_size, self.moves)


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
    """All tiles divided until the smallest is a 2, all halved, and only the largest halved."""
    lowest, top = min(filter(None, cells)), max(cells)
    if lowest > 1:
        for halvings in (lowest - 1, 1):
            yield bytes(tile - halvings if tile else 0 for tile in cells)
    if top > 1:
        yield cells.replace(bytes([top]), bytes([top - 1]))
