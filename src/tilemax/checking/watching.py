"""Builds and runs the probed copy for the watcher, and drops what it does unlike the original."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import islice

from tilemax.cases.contest import Case
from tilemax.checking.budget import MOST_TIMEOUTS
from tilemax.checking.runner import BuildError, Limits, Program, Runner, Verdict
from tilemax.checking.runs import Run, Tester, input_for, judge
from tilemax.finding import Watched
from tilemax.source import Source
from tilemax.watching.boards import busy_boards, stuck_boards
from tilemax.watching.observer import Observation
from tilemax.watching.probes import add_probes
from tilemax.watching.trace import REQUEST_FILE, Request, read_trace
from tilemax.watching.watcher import Sighting, Watcher

FAILING_BOARDS, PLANNED_BOARDS = 3, 8
SLOWDOWN = 4  # that the probes are allowed
LONGEST_SOURCE = 200_000  # characters


class Watching:
    def __init__(self, runner: Runner, tester: Tester, source: Source) -> None:
        self.runner, self.tester, self.source = runner, tester, source
        self.timeouts = 0

    def watch(
        self, counterexample: Case, planned: Iterable[Case], seed: int, moves: int
    ) -> Sighting:
        if len(self.source.text) > LONGEST_SOURCE:
            return Sighting(Watched.PROBES_FAILED)
        try:
            probed = add_probes(self.source)
            self.program: Program = self.runner.build(probed.source)
        except (BuildError, ImportError, RecursionError, SyntaxError):
            return Sighting(Watched.PROBES_FAILED)

        wrong = [run.case for run in self.tester.history.values() if run.verdict is Verdict.WA]
        mined = (case for case in planned if case.board.size > 2 and case.name != "random")
        cases = [
            *busy_boards(seed, moves),
            counterexample,
            *wrong[:FAILING_BOARDS],
            *stuck_boards(seed, moves),
            *islice(mined, 0, 3 * PLANNED_BOARDS, 3),
        ]
        cases = list({case.board: case for case in cases}.values())
        with closing(self.tester.run_new(cases)) as runs:
            for run in runs:
                self.timeouts += run.verdict is Verdict.TLE
                if self.timeouts >= MOST_TIMEOUTS:
                    return Sighting(Watched.PROBES_FAILED)
        cases = [case for case in cases if not self.original(case).outcome.exceeded]
        return Watcher(probed.outline, self.observe, self.source.language, moves).watch(cases)

    def original(self, case: Case) -> Run:
        return self.tester.history[case.board]

    def observe(self, asked: Sequence[tuple[Case, Request]]) -> list[Observation | None]:
        seconds, megabytes = self.tester.limits
        inputs = [input_for(case, {REQUEST_FILE: request.text()}) for case, request in asked]
        seen: list[Observation | None] = []
        with closing(self.program.run(inputs, Limits(SLOWDOWN * seconds, megabytes))) as outcomes:
            for (case, request), outcome in zip(asked, outcomes, strict=True):
                run = judge(case, outcome)
                self.timeouts += run.verdict is Verdict.TLE
                if self.timeouts >= MOST_TIMEOUTS:
                    break
                # A run that may exit early has no answer; another run of its board vouches for it.
                is_faithful = request.may_exit or run.agrees_with(self.original(case))
                trace = read_trace(outcome.trace)
                if run.verdict not in (Verdict.AC, Verdict.WA):
                    trace = trace._replace(complete=False)
                seen.append(Observation(trace, run.number) if is_faithful else None)
        return seen + [None] * (len(asked) - len(seen))
