"""The stage that runs the boards, and settles the verdict."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from typing import NamedTuple

from tilemax.cases.contest import Case
from tilemax.checking.every_board import run_every_board
from tilemax.checking.obstacles.building import Rejection
from tilemax.checking.obstacles.files import Opening
from tilemax.checking.obstacles.older_node import Refusal
from tilemax.checking.obstacles.timing import is_too_slow, judge_limits
from tilemax.checking.report import Stage
from tilemax.checking.runner import INPUT_FILE, Verdict
from tilemax.checking.runs import Run, Tester
from tilemax.checking.settings import ENOUGH_FOR_THE_LARGEST
from tilemax.checking.subject import Subject

SLOW_PROGRAM_SECONDS = 20  # of runs, after which one that is too slow anyway skips the other boards


class Tested(NamedTuple):
    runs: list[Run]  # in the order of the boards
    is_cut_short: bool

    @property
    def until_failure(self) -> list[Run]:
        """The later stages see no other runs, so they find the same in a class and alone."""
        first = next((n for n, run in enumerate(self.runs, 1) if run.failed), None)
        return self.runs[:first]


class Ruling(NamedTuple):
    verdict: Verdict
    board: int | None = None  # the first that fails, counted from 1
    run: Run | None = None  # on that board
    passed: int = 0  # of those that were run


def test(subject: Subject) -> Tested:
    settings = subject.settings
    own = settings.own_cases()
    cases, total = chain(own, subject.plan.first(settings.boards)), len(own) + settings.boards
    if not settings.every_board:
        settings.progress(Stage.TESTING, 0.0)
        return run_until_failure(subject, cases, total)
    slow_seconds, progress = judge_limits(subject.language).seconds, settings.progress
    runs = run_every_board(
        subject.tester(), list(cases), slow_seconds, partial(progress, Stage.TESTING)
    )
    return Tested(runs, len(runs) < total)


def run_until_failure(subject: Subject, cases: Iterator[Case], total: int) -> Tested:
    tester, runs, seconds, too_slow = subject.tester(), [], 0.0, False
    with closing(tester.run(cases)) as made:
        for run in map(partial(confirmed, subject), made):
            runs.append(run)
            subject.settings.progress(Stage.TESTING, len(runs) / total)
            if subject.settings.ahead and len(runs) == ENOUGH_FOR_THE_LARGEST and not run.failed:
                subject.settings.ahead.abandon()  # the usual mistakes would have shown by now
            seconds += run.outcome.seconds
            too_slow = too_slow or is_too_slow(run, subject.language)
            if run.failed or len(runs) == total:
                return Tested(runs, is_cut_short=False)
            if too_slow and seconds > SLOW_PROGRAM_SECONDS:
                break
    planned = subject.plan.first(subject.settings.boards)
    slowest = (case for case in planned if case.name == "slow-dense")
    return Tested([*runs, *tester.run_new(slowest)], is_cut_short=True)


def confirmed(subject: Subject, run: Run) -> Run:
    if not subject.settings.confirms_failures or not run.failed or run.outcome.exceeded:
        return run
    limits = subject.settings.limits._replace(is_fresh=True)
    [again] = Tester(subject.program, limits).try_out([run.case])
    return again


def run_without_file(subject: Subject, runs: list[Run], opening: Opening) -> Run | None:
    """The run that shows that the program depends on input.txt, if it does."""
    if opening is Opening.BY_PLATFORM or subject.settings.checks_a_move_alone:
        return None
    tester = subject.tester()
    ended = (run for run in runs if not run.outcome.exceeded)
    run = min(ended, key=lambda run: (run.failed, not run.got), default=None)
    if run is None:
        return None
    [without] = tester.try_out([run.case], with_file=False)
    is_named = INPUT_FILE in without.outcome.errors and INPUT_FILE not in run.outcome.errors
    differs = run.got and not (without.agrees_with(run) and without.got)
    if without.outcome.starved or not (is_named or differs):
        return None
    # A program that names no file may just answer differently from run to run.
    is_sure = (
        is_named
        or opening is Opening.SEEN
        or (tester.repeats(run) and tester.repeats(without, False))
    )
    return without if is_sure else None


def rule(
    subject: Subject,
    tested: Tested,
    rejections: list[Rejection],
    without_file: Run | None,
    refusal: Refusal | None,
) -> Ruling | None:
    """The judge's verdict, where it would stop the program before a lenient check does."""
    if verdict := next((r.verdict for r in rejections if r.verdict), None):
        return Ruling(verdict, 1 if verdict is Verdict.RE else None)
    if without_file and without_file.failed:
        return Ruling(without_file.verdict, 1, without_file)
    if refusal and not refusal.runs:
        return Ruling(Verdict.RE, 1)
    judged = tested._replace(runs=refusal.runs) if refusal else tested
    runs, passed = judged.until_failure, count_passed(subject, judged)
    for number, run in enumerate(runs, 1):
        if runs[-1].verdict is not Verdict.TLE and is_too_slow(run, subject.language):
            return Ruling(Verdict.TLE, number, run, passed)
    return Ruling(runs[-1].verdict, len(runs), runs[-1], passed) if refusal else None


def count_passed(subject: Subject, tested: Tested) -> int:
    strict = subject.settings.strict
    return sum(not (r.failed or (strict and is_too_slow(r, subject.language))) for r in tested.runs)
