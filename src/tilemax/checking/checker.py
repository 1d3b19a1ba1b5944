"""Runs a program until it fails, then shrinks the board and looks for the cause."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain, count, takewhile

from tilemax.board import Board, cells_of
from tilemax.cases.contest import Case, case_of
from tilemax.cases.layouts import SMALL
from tilemax.checking.budget import OutOfBudget
from tilemax.checking.diagnosis import Diagnosis
from tilemax.checking.report import (
    DEFAULT_MEMORY_LIMIT,
    DEFAULT_TIME_LIMIT,
    Counterexample,
    Cutoff,
    Limit,
    Report,
    Stage,
    Symptom,
)
from tilemax.checking.runner import BuildError, Limits, Runner, Verdict
from tilemax.checking.runs import Run, Tester
from tilemax.checking.shrinking import Shrinker
from tilemax.checking.watching import Watching
from tilemax.finding import Area, Finding
from tilemax.mistakes.catalogue import CATALOGUE, mistakes_in
from tilemax.mistakes.entry import Mistake, wrong_directions
from tilemax.mistakes.probing import planned_cases
from tilemax.search.driver import CONTEST_MOVES, solve
from tilemax.source import Source
from tilemax.watching.probes import RUNTIMES

DEFAULT_BOARDS = 200
REPEATS = 6


@dataclass(frozen=True)
class Settings:
    moves: int = CONTEST_MOVES
    boards: int = DEFAULT_BOARDS
    own_boards: tuple[Board, ...] = ()
    seed: int = 0
    time_limit: float = DEFAULT_TIME_LIMIT
    memory_limit: int = DEFAULT_MEMORY_LIMIT
    progress: Callable[[Stage, float], object] = lambda stage, done: None


class Plan:
    """A seed's boards, mined when first needed. Several checks may share one."""

    def __init__(self, seed: int, moves: int) -> None:
        self.mined: list[Case] = []
        self.unmined = planned_cases(seed, moves)

    def __iter__(self) -> Iterator[Case]:
        for index in count():
            if index == len(self.mined):
                self.mined.append(next(self.unmined))
            yield self.mined[index]


class Checker:
    def __init__(
        self, runner: Runner, source: Source | None, settings: Settings, plan: Plan | None = None
    ) -> None:
        self.runner, self.source, self.settings = runner, source, settings
        self.language = source.language if source else None
        self.plan = plan or Plan(settings.seed, settings.moves)

    def check(self) -> Report:
        settings = self.settings
        report = Report(
            Verdict.CE,
            boards_run=0,
            moves=settings.moves,
            time_limit=settings.time_limit,
            memory_limit=settings.memory_limit,
            source=self.source,
        )
        settings.progress(Stage.BUILDING, 0.0)
        ahead = self.planned(min(settings.boards, DEFAULT_BOARDS))
        try:
            program = self.runner.build(self.source, lambda: next(ahead, None) is not None)
        except BuildError as error:
            return replace(report, message=str(error))
        self.tester = Tester(program, Limits(settings.time_limit, settings.memory_limit))

        last, report = self.test(report)
        if last.failed:
            report = self.investigate(last, replace(report, first_failure=report.boards_run))
        if report.symptom is Symptom.UNSTABLE:
            return report
        return replace(report, reads_input_file=self.needs_file())

    def planned(self, boards: int) -> Iterator[Case]:
        return (case for _, case in zip(range(boards), self.plan, strict=False))

    def test(self, report: Report) -> tuple[Run, Report]:
        """Runs the boards up to the first that fails."""
        settings = self.settings
        own = [
            case_of("given", cells_of(board), board.size, settings.moves)
            for board in settings.own_boards
        ]
        slowest = 0.0
        with closing(self.tester.run(chain(own, self.planned(settings.boards)))) as runs:
            for number, run in enumerate(runs, 1):
                settings.progress(Stage.TESTING, number / (len(own) + settings.boards))
                slowest = max(slowest, run.outcome.seconds)
                if run.failed:
                    break
        return run, replace(report, verdict=run.verdict, boards_run=number, slowest_seconds=slowest)

    def investigate(self, failure: Run, report: Report) -> Report:
        settings = self.settings
        settings.progress(Stage.SHRINKING, 0.0)
        if not self.is_stable(failure):
            report = replace(report, symptom=Symptom.UNSTABLE, fully_shrunk=False)
            return self.with_counterexample(report, failure)

        shrinker = Shrinker(self.tester, failure, settings.moves, settings.seed, self.language)
        limit = shrinker.shrink()
        if limit:
            report = replace(cut_short(report, Stage.SHRINKING, limit), fully_shrunk=False)
        smallest = shrinker.best
        report = self.with_counterexample(report, smallest)

        if smallest is not failure and not self.is_stable(smallest):
            return replace(report, symptom=Symptom.UNSTABLE)
        if smallest.verdict is not Verdict.WA:
            return report
        if symptom := output_symptom(smallest):
            return replace(report, symptom=symptom)
        return self.explain(self.watch(report, smallest))

    def with_counterexample(self, report: Report, failure: Run) -> Report:
        board, outcome = failure.case.board, failure.outcome
        line = solve(board, self.settings.moves, shortest=True).line
        return replace(
            report,
            counterexample=Counterexample(board, failure.case.answer, failure.got, line),
            message=outcome.errors,
            exit_code=0 if outcome.exceeded else outcome.exit_code,
        )

    def small_cases(self) -> Iterator[Case]:
        return takewhile(lambda case: case.board.size <= SMALL, self.plan)

    def watch(self, report: Report, failure: Run) -> Report:
        if not self.source or self.source.language not in RUNTIMES:
            return report
        settings = self.settings
        settings.progress(Stage.WATCHING, 0.0)
        watching = Watching(self.runner, self.tester, self.source)
        seen = watching.watch(failure.case, self.small_cases(), settings.seed, settings.moves)
        if watching.timeouts:
            report = cut_short(report, Stage.WATCHING, Limit.TIME)
        return replace(report, watched=seen.watched, findings=list(seen.findings))

    def explain(self, report: Report) -> Report:
        settings, named = self.settings, None
        settings.progress(Stage.EXPLAINING, 0.0)
        suspects = [m for m in mistakes_in(self.language) if agrees(m, report.findings)]
        if suspects:
            diagnosis = Diagnosis(
                self.tester, settings.moves, settings.seed, self.language, suspects
            )
            try:
                named = diagnosis.name_mistake(self.small_cases())
            except OutOfBudget as stop:
                report = cut_short(report, Stage.EXPLAINING, stop.limit)
        if named:
            mistake, model = named
            directions = "" if report.findings else wrong_directions(model)
            findings = [replace(finding, id=finding.id or mistake) for finding in report.findings]
            return replace(
                report, mistake=mistake, mistake_directions=directions, findings=findings
            )
        return replace(report, symptom=direction_of_errors(self.tester.history.values()))

    def is_stable(self, failure: Run) -> bool:
        if failure.verdict in (Verdict.TLE, Verdict.MLE):  # near a limit, runs differ anyway
            return True
        with closing(self.tester.try_out([failure.case] * REPEATS)) as runs:
            return all(failure.agrees_with(run) or run.verdict is Verdict.TLE for run in runs)

    def needs_file(self) -> bool:
        """Whether the program stops working when its folder has no input.txt."""
        answered = (run for run in self.tester.history.values() if run.number is not None)
        run = min(answered, key=lambda run: run.failed, default=None)
        if run is None:
            return False
        [without] = self.tester.try_out([run.case], with_file=False)
        return not without.agrees_with(run) and not without.outcome.starved


def cut_short(report: Report, stage: Stage, limit: Limit) -> Report:
    return replace(report, cut_short=(*report.cut_short, Cutoff(stage, limit)))


def agrees(mistake: Mistake, findings: list[Finding]) -> bool:
    """Whether this one mistake could be all that was seen to be wrong."""

    def could_be(finding: Finding) -> bool:
        if finding.id:
            return mistake.id == (CATALOGUE[finding.id].kind_of or finding.id)
        # A wrong move was already compared with every known one, lane by lane.
        return finding.area is mistake.area and finding.area is not Area.MOVE

    return all(map(could_be, findings))


def output_symptom(run: Run) -> Symptom | None:
    if run.answer_among_other_text:
        return Symptom.EXTRA_OUTPUT
    if run.number is None:
        return Symptom.NOT_A_NUMBER if run.got else Symptom.NO_OUTPUT
    return None


def direction_of_errors(runs: Iterable[Run]) -> Symptom:
    errors = [run.number - run.case.answer for run in runs if run.number is not None]
    if max(errors) > 0 > min(errors):
        return Symptom.HIGH_AND_LOW
    return Symptom.TOO_HIGH if max(errors) > 0 else Symptom.TOO_LOW
