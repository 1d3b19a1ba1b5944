"""The stages of checking one built program: testing, shrinking, watching and explaining."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain

from tilemax.board import cells_of
from tilemax.cases.contest import Case, case_of
from tilemax.cases.layouts import SMALL
from tilemax.checking.budget import OutOfBudget
from tilemax.checking.diagnosis import Diagnosis
from tilemax.checking.every_board import run_every_board
from tilemax.checking.obstacles.timing import is_too_slow, judge_limits
from tilemax.checking.report import Counterexample, Cutoff, Limit, Report, Stage, Symptom
from tilemax.checking.runner import INPUT_FILE, Program, Runner, Verdict
from tilemax.checking.runs import Run, Tester
from tilemax.checking.settings import Plan, Settings
from tilemax.checking.shrinking import Shrinker
from tilemax.finding import Area, Finding
from tilemax.mistakes.catalogue import CATALOGUE, mistakes_in
from tilemax.mistakes.entry import Mistake, wrong_directions
from tilemax.search.driver import solve
from tilemax.source import Source

FIRST_REPEATS, REPEATS = 2, 6  # of the first failing board, and of the one that is reported
SLOW_PROGRAM_SECONDS = 60  # of runs, after which one that is too slow anyway skips the other boards


class Examination:
    def __init__(
        self,
        runner: Runner,
        source: Source | None,
        program: Program,
        settings: Settings,
        plan: Plan,
    ) -> None:
        self.runner, self.source, self.settings, self.plan = runner, source, settings, plan
        self.language = source.language if source else None
        self.tester = Tester(program, settings.limits)
        self.tested: list[Run] = []

    def test(self, report: Report) -> Report:
        """`tested` then holds the runs up to the first that fails."""
        settings = self.settings
        own = [
            case_of("given", cells_of(board), board.size, settings.moves)
            for board in settings.own_boards
        ]
        cases = chain(own, self.plan.first(settings.boards))
        if settings.every_board:
            runs = self.run_every_board(list(cases))
            is_cut_short = len(runs) < report.boards
            report = replace(report, passed=sum(map(self.is_passed, runs)))
        else:
            runs = self.tested
            if is_cut_short := not self.run_until_failure(cases, report.boards):
                self.run_the_slowest_board(report.boards)
        last = self.tested[-1]
        return replace(
            cut_short(report, Stage.TESTING, Limit.TIME) if is_cut_short else report,
            verdict=last.verdict,
            boards_run=len(runs),
            first_failure=len(self.tested) if last.failed else None,
            slowest_seconds=max(run.outcome.seconds for run in runs),
        )

    def run_every_board(self, cases: list[Case]) -> list[Run]:
        """The later stages see no run past the first failure, and so find what they do alone."""
        progress = partial(self.settings.progress, Stage.TESTING)
        runs = run_every_board(self.tester, cases, judge_limits(self.language).seconds, progress)
        for run in runs:
            self.tested.append(run)
            self.tester.history[run.case.board] = run
            if run.failed:
                break
        return runs

    def is_passed(self, run: Run) -> bool:
        return not run.failed and not (self.settings.strict and is_too_slow(run, self.language))

    def run_the_slowest_board(self, total: int) -> None:
        cases = self.plan.first(self.settings.boards)
        last = next((case for case in cases if case.name == "slow-dense"), None)
        if last and last.board not in self.tester.history:
            self.run_until_failure([last], total)

    def run_until_failure(self, cases: Iterable[Case], total: int) -> bool:
        """False if it gave up on a slow program."""
        seconds, too_slow = 0.0, False
        with closing(self.tester.run(cases)) as runs:
            for run in runs:
                self.tested.append(run)
                self.settings.progress(Stage.TESTING, len(self.tested) / total)
                seconds += run.outcome.seconds
                too_slow = too_slow or is_too_slow(run, self.language)
                if run.failed:
                    break
                if too_slow and seconds > SLOW_PROGRAM_SECONDS and len(self.tested) < total:
                    return False
        return True

    def shrink(self, report: Report) -> tuple[Report, Run]:
        """The report with its counterexample, and the run on that."""
        settings, failure = self.settings, self.tested[-1]
        settings.progress(Stage.SHRINKING, 0.0)
        if not self.is_stable(failure, FIRST_REPEATS):
            report = replace(report, symptom=Symptom.UNSTABLE, fully_shrunk=False)
            return with_counterexample(report, failure), failure

        shrinker = Shrinker(self.tester, failure, settings.moves, settings.seed, self.language)
        if limit := shrinker.shrink(self.plan.small()):
            report = replace(cut_short(report, Stage.SHRINKING, limit), fully_shrunk=False)
        smallest = shrinker.best
        if not self.is_stable(smallest, REPEATS):
            report = replace(report, symptom=Symptom.UNSTABLE)
        elif smallest.verdict is Verdict.WA:
            report = replace(report, symptom=output_symptom(smallest))

        size = smallest.case.board.size
        smaller = [run for run in self.tester.history.values() if run.case.board.size < size]
        if size > SMALL and not any(run.failed for run in smaller):
            report = replace(report, smaller_boards_passed=len(smaller))
        return with_counterexample(report, smallest), smallest

    def is_stable(self, failure: Run, repeats: int) -> bool:
        if failure.verdict in (Verdict.TLE, Verdict.MLE):  # near a limit, runs differ anyway
            return True
        with closing(self.tester.try_out([failure.case] * repeats)) as runs:
            return all(failure.agrees_with(run) or run.verdict is Verdict.TLE for run in runs)

    def watch(self, report: Report, failure: Run) -> Report:
        from tilemax.checking.watching import Watching  # a right program need not wait for these
        from tilemax.watching.probes import RUNTIMES

        if not self.source or self.source.language not in RUNTIMES:
            return report
        settings = self.settings
        settings.progress(Stage.WATCHING, 0.0)
        watching = Watching(self.runner, self.tester, self.source)
        seen = watching.watch(failure.case, self.plan.small(), settings.seed, settings.moves)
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
                named = diagnosis.name_mistake(self.plan.small())
            except OutOfBudget as stop:
                report = cut_short(report, Stage.EXPLAINING, stop.limit)
        if not named:
            return self.with_direction_of_errors(report)
        mistake, model = named
        directions = "" if report.findings else wrong_directions(model)
        findings = [replace(finding, id=finding.id or mistake) for finding in report.findings]
        return replace(report, mistake=mistake, mistake_directions=directions, findings=findings)

    def with_direction_of_errors(self, report: Report) -> Report:
        runs = self.tester.history.values()
        errors = [run.number - run.case.answer for run in runs if run.number is not None]
        if max(errors) > 0 > min(errors):
            return replace(report, symptom=Symptom.HIGH_AND_LOW)
        return replace(report, symptom=Symptom.TOO_HIGH if max(errors) > 0 else Symptom.TOO_LOW)

    def without_file(self) -> Run | None:
        """The run that shows that the program depends on input.txt, if it does."""
        runs = [run for run in self.tester.history.values() if not run.outcome.exceeded]
        run = min(runs, key=lambda run: (run.failed, not run.got), default=None)
        if run is None:
            return None
        [without] = self.tester.try_out([run.case], with_file=False)
        if run.got:
            differs = not without.agrees_with(run) or not without.got
        else:  # it fails either way, and only the error can tell
            differs = INPUT_FILE in without.outcome.errors and INPUT_FILE not in run.outcome.errors
        return without if differs and not without.outcome.starved else None


def with_counterexample(report: Report, failure: Run) -> Report:
    board, outcome = failure.case.board, failure.outcome
    line = solve(board, report.moves, shortest=True).line
    return replace(
        report,
        counterexample=Counterexample(board, failure.case.answer, failure.got, line),
        message=outcome.errors,
        exit_code=0 if outcome.exceeded else outcome.exit_code,
    )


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
