"""The stage that builds a copy with probes, and runs it for the watcher."""

from collections.abc import Sequence
from contextlib import closing, suppress
from itertools import islice
from typing import NamedTuple

from tilemax.anatomy.routines import Anatomy
from tilemax.anatomy.stand_ins import with_right_moves
from tilemax.cases.contest import Case
from tilemax.checking.budget import MOST_TIMEOUTS
from tilemax.checking.copies import build_copies, warm_copies
from tilemax.checking.report import Limit
from tilemax.checking.runner import BuildError, Program, Verdict
from tilemax.checking.runs import History, Run, Tester, input_for, judge
from tilemax.checking.subject import Subject
from tilemax.checklist import PartVerdict
from tilemax.code.outline import Code
from tilemax.code.parsing import TooMuchWork
from tilemax.code.probes import INSTRUMENTS
from tilemax.explaining import verdicts, watcher
from tilemax.explaining.slowness import Slowness, SlowRun, slowness
from tilemax.finding import Finding, Watched
from tilemax.source import Source
from tilemax.watching.boards import stuck_boards
from tilemax.watching.observer import Observation
from tilemax.watching.trace import REQUEST_FILE, Request, read_trace

FAILING_BOARDS, PLANNED_BOARDS = 3, 8
SLOWDOWN = 4  # that the probes are allowed


class Watching(NamedTuple):
    history: History
    watched: Watched | None = None
    findings: Sequence[Finding] = ()
    limit: Limit | None = None
    verdicts: Sequence[PartVerdict] = ()
    anatomy: Anatomy | None = None
    stood_in: Source | None = None  # with right moves in the place of the wrong ones


def watch(
    subject: Subject, failure: Run, history: History, obstacles: Sequence[Finding] = ()
) -> Watching:
    """Of a program that crashes, only the moves are watched."""
    code, tester = subject.code, subject.warm_tester(history)
    if not code or subject.language not in INSTRUMENTS:
        return Watching(history)
    cases, only_moves = (
        boards_for(subject, failure, history),
        failure.verdict not in (Verdict.AC, Verdict.WA),
    )
    try:
        copy = ProbedCopy(probed_copies(subject, code, only_moves), tester)
        sight = watcher.watch(code, copy.observe, cases, subject.settings.moves, only_moves)
    except BuildError:  # of a warm copy, only once it has to run in a process of its own
        return Watching(history, Watched.PROBES_FAILED)
    has_failed = copy.timeouts >= MOST_TIMEOUTS and not sight.findings
    watched = Watched.PROBES_FAILED if has_failed else sight.watched
    crashed = verdicts.crashed_in(sight.anatomy, obstacles) if sight.anatomy else []
    seen = [
        *verdicts.of_moves(sight, crashed),
        *verdicts.of_a_sight(sight, is_copy=bool(code.source.stand_ins)),
    ]
    limit = Limit.TIME if copy.timeouts else None
    stood_in = with_right_moves(sight.anatomy, crashed) if sight.anatomy else None
    return Watching(tester.history, watched, sight.findings, limit, seen, sight.anatomy, stood_in)


def probed_copies(subject: Subject, code: Code, is_crashing: bool) -> tuple[Program, Program]:
    """One that crashes has had no warm run yet."""
    warm = warm_copies(subject.runner, code, subject.settings) if is_crashing else subject.probed
    return warm or build_copies(subject.runner, code)


def boards_for(subject: Subject, failure: Run, history: History) -> list[Case]:
    settings = subject.settings
    wrong = [run.case for run in history.values() if run.verdict is Verdict.WA]
    small = (case for case in subject.plan.small() if case.board.size > 2)
    mined = (case for case in small if case.name not in ("random", "shortcut"))
    cases = [
        *subject.plan.busy(),
        failure.case,
        *wrong[:FAILING_BOARDS],
        *stuck_boards(settings.seed, settings.moves),
        *islice(mined, 0, 3 * PLANNED_BOARDS, 3),
    ]
    return list({case.board: case for case in cases}.values())


def why_slow(subject: Subject, run: SlowRun) -> Slowness:
    """Nothing where it cannot be watched."""
    code, settings = subject.code, subject.settings
    if code and subject.language in INSTRUMENTS:
        with suppress(BuildError, TooMuchWork):
            copy = ProbedCopy(build_copies(subject.runner, code), subject.tester())
            return slowness(code, copy.observe, run, subject.plan.busy(), settings.moves)
    return Slowness()


class ProbedCopy:
    """What it does unlike the original is dropped."""

    def __init__(self, copies: tuple[Program, Program], original: Tester) -> None:
        self.copies, self.original, self.timeouts = copies, original, 0
        self.limits = original.limits._replace(seconds=SLOWDOWN * original.limits.seconds)

    def observe(self, asked: Sequence[tuple[Case, Request]]) -> list[Observation | None]:
        # A run that may exit early has no answer; another run of its board vouches for it.
        whole = [case for case, request in asked if not request.may_exit]
        with closing(self.original.run_new(whole)) as runs:
            if whole and not all(map(self.is_in_time, runs)):
                return [None] * len(asked)
        originals = self.original.history
        endless = {case for case in whole if originals[case.text].outcome.exceeded}
        inputs = {
            index: input_for(case, {REQUEST_FILE: request.text()})
            for index, (case, request) in enumerate(asked)
            if case not in endless
        }
        seen: list[Observation | None] = [None] * len(asked)
        program = self.copies[any(request.windows or request.reads for _, request in asked)]
        with closing(program.run(inputs.values(), self.limits)) as outcomes:
            for index, outcome in zip(inputs, outcomes, strict=True):
                case, request = asked[index]
                run = judge(case, outcome)
                if not self.is_in_time(run):
                    break
                if request.may_exit or run.agrees_with(originals[case.text]):
                    trace = read_trace(outcome.trace)
                    if run.verdict not in (Verdict.AC, Verdict.WA):
                        trace = trace._replace(complete=False)
                    seen[index] = Observation(trace, run.number)
        return seen

    def is_in_time(self, run: Run) -> bool:
        self.timeouts += run.verdict is Verdict.TLE
        return self.timeouts < MOST_TIMEOUTS
