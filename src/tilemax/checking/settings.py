"""What a check is asked to do, and the boards that it does it on."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, count, islice, takewhile
from random import Random

from tilemax.board import Board, cells_of
from tilemax.cases import one_move, stored
from tilemax.cases.contest import CONTEST_MAX_SIZE, Case, case_of
from tilemax.cases.layouts import SMALL
from tilemax.cases.plan import fresh_case, full_case
from tilemax.checking.report import DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT, Report, Stage
from tilemax.checking.runner import Ahead, Limits, Verdict
from tilemax.code.parsing import Parser, parse_natively
from tilemax.mistakes.probing import planned_cases
from tilemax.problems import OneMove
from tilemax.search.driver import CONTEST_MOVES

DEFAULT_BOARDS = 200
ENOUGH_FOR_THE_LARGEST = 20  # with fewer boards, each is needed for the usual mistakes


@dataclass(frozen=True)
class Settings:
    moves: int = CONTEST_MOVES
    boards: int = DEFAULT_BOARDS
    own_boards: tuple[Board, ...] = ()
    seed: int = 0
    time_limit: float = DEFAULT_TIME_LIMIT
    memory_limit: int = DEFAULT_MEMORY_LIMIT
    strict: bool = False
    fix: bool = False
    every_board: bool = False  # go on after a failure, for partial credit
    confirms_failures: bool = False  # in an interpreter that has run nothing
    runs_warm: bool = False  # after the verdict, many runs may share a process
    pypy: bool = False
    ahead: Ahead | None = None
    progress: Callable[[Stage, float], object] = lambda stage, done: None
    on_report: Callable[[Report], object] = lambda report: None  # while more is to come
    parser: Parser = parse_natively
    problem: OneMove | None = None  # in place of the largest tile

    def asking_for(self, problem: OneMove) -> "Settings":
        boards = tuple(filter(problem.allows, self.own_boards))
        return replace(self, problem=problem, moves=1, own_boards=boards)

    @property
    def checks_a_move_alone(self) -> bool:
        return bool(self.problem and not self.problem.name)

    def plan(self, seed: int | None = None) -> "Plan":
        seed = self.seed if seed is None else seed
        return MovePlan(seed, self.problem) if self.problem else Plan(seed, self.moves)

    def own_cases(self) -> list[Case]:
        boards = [(cells_of(board), board.size) for board in self.own_boards]
        if problem := self.problem:
            moves = problem.directions
            return [one_move.case_for(problem, *board, move) for board in boards for move in moves]
        return [case_of("given", *board, self.moves) for board in boards]

    @property
    def limits(self) -> Limits:
        return Limits(self.time_limit, self.memory_limit)

    def blank_report(self, verdict: Verdict) -> Report:
        """Before any board has run."""
        directions = len(self.problem.directions) if self.problem else 1
        return Report(
            verdict,
            boards_run=0,
            moves=self.moves,
            time_limit=self.time_limit,
            memory_limit=self.memory_limit,
            boards=len(self.own_boards) * directions + self.boards,
            problem=self.problem,
            passed=0 if self.every_board else None,
        )


class Plan:
    """A seed's boards, stored or else mined when first needed. Several checks may share one."""

    def __init__(self, seed: int, moves: int) -> None:
        self.seed, self.moves = seed, moves
        is_stored = seed == 0 and moves in stored.STORED_MOVES
        self.mined = stored.load(f"{moves}-moves") if is_stored else []
        self.unmined = islice(planned_cases(seed, moves), len(self.mined), None)

    def __iter__(self) -> Iterator[Case]:
        for index in count():
            if index == len(self.mined):
                self.mined.append(next(self.unmined))
            yield self.mined[index]

    def mine(self, boards: int) -> None:
        """All that a check will ask for, after which threads can share the plan."""
        list(chain(self.first(boards), self.small()))

    def first(self, boards: int) -> Iterator[Case]:
        """The last makes way for a full board of the largest size, if they have none."""
        has_largest = boards < ENOUGH_FOR_THE_LARGEST
        for left, case in zip(reversed(range(boards)), self, strict=False):
            has_largest = has_largest or (case.board.size == CONTEST_MAX_SIZE and all(case.cells))
            yield case if left or has_largest else full_case(self.seed, self.moves)

    def small(self) -> Iterator[Case]:
        return takewhile(lambda case: case.board.size <= SMALL, self)

    def fresh(self, rng: Random, size: int) -> Case:
        return fresh_case(rng, size, self.moves)

    def busy(self) -> list[Case]:
        from tilemax.watching.boards import busy_boards  # a right program need not wait for it

        return list(busy_boards(self.seed, self.moves))


class MovePlan(Plan):
    def __init__(self, seed: int, problem: OneMove) -> None:
        self.seed, self.moves, self.problem = seed, 1, problem
        self.mined = list(self.small())
        self.unmined = islice(one_move.later_cases(problem, seed), None)

    def first(self, boards: int) -> Iterator[Case]:
        return islice(self, boards)

    def small(self) -> Iterator[Case]:
        return one_move.first_cases(self.problem, self.seed)

    def fresh(self, rng: Random, size: int) -> Case:
        return one_move.any_case(self.problem, rng, size)

    def busy(self) -> list[Case]:
        return list(one_move.busy_cases(self.problem, self.seed))
