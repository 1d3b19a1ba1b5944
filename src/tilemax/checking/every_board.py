"""Runs every board for partial credit, unless the program's slow runs take too long."""

from collections import deque
from collections.abc import Callable
from contextlib import closing
from itertools import groupby

from tilemax.cases.contest import Case
from tilemax.checking.runner import Verdict
from tilemax.checking.runs import Run, Tester

SLOW_RUNS_CAP = 6  # times the limit for one board


def run_every_board(
    tester: Tester, cases: list[Case], slow_seconds: float, progress: Callable[[float], object]
) -> list[Run]:
    """The runs that were made, in the order of `cases`.

    Small boards go first. After a slow run, the other boards of its size wait behind all the
    rest, so a program that hangs on one kind of board keeps its credit for the others.
    """

    def size_of(index: int) -> int:
        return cases[index].board.size

    by_size = groupby(sorted(range(len(cases)), key=size_of), size_of)
    waiting = deque(deque(indexes) for _, indexes in by_size)
    runs: dict[int, Run] = {}
    spent = 0.0  # in time limits
    while waiting and spent < SLOW_RUNS_CAP:
        group = waiting.popleft()
        with closing(tester.try_out([cases[index] for index in group])) as made:
            for run in made:
                runs[group.popleft()] = run
                progress(len(runs) / len(cases))
                timed_out = run.verdict is Verdict.TLE
                if timed_out or run.outcome.seconds > slow_seconds:
                    spent += 1 if timed_out else run.outcome.seconds / tester.limits.seconds
                    break
        if group:
            waiting.append(group)
    return [runs[index] for index in sorted(runs)]
