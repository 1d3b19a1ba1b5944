"""`check`: runs a program until it fails, then shrinks the board and looks for the cause."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain, takewhile
from pathlib import Path

from tilemax.board import Board, as_board
from tilemax.errors import TilemaxError, seconds, whole_number
from tilemax.judge.cases import all_cases
from tilemax.judge.contest import LIMITS, Case, case_of, contest_moves, within_limits
from tilemax.judge.diagnosis import Diagnosis
from tilemax.judge.launching import Command, Launcher, SourceFile
from tilemax.judge.layouts import SMALL
from tilemax.judge.process import Limits
from tilemax.judge.program import Program, Run
from tilemax.judge.report import Counterexample, Report
from tilemax.judge.shrinking import Shrinker
from tilemax.search.driver import CONTEST_MOVES, solve

DEFAULT_BOARDS = 200
DEFAULT_TIME_LIMIT = 10.0
DEFAULT_MEMORY_LIMIT = 512
SHRINKING_SECONDS = 40
SHRINKING_SECONDS_AT_A_LIMIT = 10  # there, each failing run may take the whole time limit
DIAGNOSIS_SECONDS = 30
REPEATS = 6
LONGEST_GOT = 2000


def check(
    source: str | os.PathLike[str] | None = None,
    *,
    run: str | None = None,
    moves: int = CONTEST_MOVES,
    boards: int = DEFAULT_BOARDS,
    cases: Iterable[Board | Iterable[Iterable[int]]] = (),
    seed: int = 0,
    time_limit: float = DEFAULT_TIME_LIMIT,
    memory_limit: int = DEFAULT_MEMORY_LIMIT,
    progress: Callable[[str, float], object] | None = None,
) -> Report:
    """Tests the program in the file `source`, or the command `run`. This is no sandbox.

    It runs `cases` first, and then `boards` boards of its own. `time_limit` is in seconds
    a board and `memory_limit` in MB. `progress` gets the stage and the share of it done.
    """
    if (source is None) == (run is None):
        raise TilemaxError("name either a source file or a command to run")
    moves, boards = contest_moves(moves), whole_number("boards", boards, 1)
    seed, memory = (
        whole_number("the seed", seed, 0),
        whole_number("the memory limit", memory_limit, 1),
    )
    limits = Limits(seconds("the time limit", time_limit), memory << 20)
    own = list(map(as_board, cases))
    if not all(map(within_limits, own)):
        raise TilemaxError(f"cases must be within the contest's limits: {LIMITS}")
    launcher: Launcher = Command(run or "") if source is None else SourceFile(Path(source), memory)
    with closing(Program(launcher, limits)) as program:
        return Check(program, moves, seed, progress or (lambda stage, done: None)).run(own, boards)


class Check:
    def __init__(
        self, program: Program, moves: int, seed: int, progress: Callable[[str, float], object]
    ) -> None:
        self.program, self.moves, self.seed, self.progress = program, moves, seed, progress
        self.mined: list[Case] = []
        self.miner = all_cases(seed, moves)

    def planned(self) -> Iterator[Case]:
        """The seed's boards from the start; none is mined twice."""
        yield from self.mined
        for case in self.miner:
            self.mined.append(case)
            yield case

    def run(self, own: list[Board], boards: int) -> Report:
        self.progress("building", 0.0)
        build = self.program.start_build()
        while not build.done() and len(self.mined) < min(boards, DEFAULT_BOARDS):
            self.mined.append(next(self.miner))
        message = build.result()
        if message is not None:
            return Report("CE", 0, message=message)

        given = (case_of("given", board._cells, board.size, self.moves) for board in own)
        cases = chain(given, (case for _, case in zip(range(boards), self.planned(), strict=False)))
        number, slowest = 0, 0.0
        with closing(self.program.run_fairly(cases)) as runs:
            for number, run in enumerate(runs, 1):
                self.progress("testing", number / (len(own) + boards))
                slowest = max(slowest, run.ending.seconds)
                if run.failed:
                    break
        report = Report(run.verdict, number, slowest_seconds=slowest)
        if run.failed:
            report = self.investigate(run, replace(report, first_failure=number))
        return replace(report, reads_input_file=report.symptom != "unstable" and self.needs_file())

    def investigate(self, failure: Run, report: Report) -> Report:
        self.progress("shrinking", 0.0)
        stable, shrunk = self.is_stable(failure), False
        if stable:
            shrinker = Shrinker(self.program, failure, self.moves, self.seed)
            timed_out = failure.verdict == "TLE"
            shrunk = shrinker.shrink(
                SHRINKING_SECONDS_AT_A_LIMIT if timed_out else SHRINKING_SECONDS
            )
            stable = shrinker.best is failure or self.is_stable(shrinker.best)
            failure = shrinker.best

        mistake, symptom = None, None if stable else "unstable"
        if stable and failure.verdict == "WA":
            symptom = output_symptom(failure)
        if stable and failure.verdict == "WA" and not symptom:
            self.progress("explaining", 0.0)
            small = takewhile(lambda case: case.board.size <= SMALL, self.planned())
            diagnosis = Diagnosis(self.program, self.moves, self.seed, DIAGNOSIS_SECONDS)
            mistake = diagnosis.name_mistake(small)
            symptom = None if mistake else direction_of_errors(self.program.history.values())

        board = failure.case.board
        line = solve(board, self.moves, shortest=True).line
        return replace(
            report,
            counterexample=Counterexample(
                board, failure.case.answer, failure.got[-LONGEST_GOT:], line
            ),
            mistake=mistake,
            symptom=symptom,
            message=failure.ending.errors,
            exit_code=0 if failure.ending.exceeded else failure.ending.exit_code,
            fully_shrunk=shrunk,
        )

    def is_stable(self, failure: Run) -> bool:
        if failure.verdict in ("TLE", "MLE"):  # near a limit, runs differ anyway
            return True
        with closing(self.program.run_all([failure.case] * REPEATS)) as runs:
            return all(map(failure.agrees_with, runs))

    def needs_file(self) -> bool:
        """Whether the program stops working when its folder has no input.txt."""
        answered = (run for run in self.program.history.values() if run.number is not None)
        run = min(answered, key=lambda run: run.failed, default=None)
        if run is None:
            return False
        limits = self.program.limits
        limits = limits._replace(seconds=min(limits.seconds, 2 + 10 * run.ending.seconds))
        without = self.program.run_alone(run.case, limits, with_file=False)
        return not without.agrees_with(run) and not without.ending.starved


def output_symptom(run: Run) -> str | None:
    if run.has_answer_among_other_text:
        return "extra-output"
    if run.number is None:
        return "not-a-number" if run.got else "no-output"
    return None


def direction_of_errors(runs: Iterable[Run]) -> str:
    high = {run.number > run.case.answer for run in runs if run.failed and run.number is not None}
    return "high-and-low" if len(high) > 1 else "too-high" if True in high else "too-low"
