"""Whether a complete fix fails on boards that neither its search nor its proof has met."""

import sys
from contextlib import closing
from functools import cache
from itertools import cycle
from math import isqrt
from random import Random

from release.shortcut_mining import turnings
from release.shortcut_starts import changed
from tilemax import Report
from tilemax.cases import layouts, stored
from tilemax.cases.contest import Case, case_of
from tilemax.cases.plan import fresh_case
from tilemax.checking.settings import DEFAULT_BOARDS, Plan, Settings
from tilemax.checking.subject import Subject
from tilemax.checking.warm import LARGEST_SIZE
from tilemax.code.outline import read_code
from tilemax.mending.proof import first_failure
from tilemax.running.pool import Pool
from tilemax.running.runner import ProcessRunner
from tilemax.running.sandbox import Sandbox
from tilemax.search.driver import CONTEST_MOVES

FURTHER_BOARDS = 5000
SIZES = (3, 4, 4, 5, 3, 4, 4, 6, 3, 4, 5, 7)


@cache
def further_cases() -> list[Case]:
    """Mined, crowded with 2s and 4s, or a change away from those against shortcuts."""
    rng, plan = Random("further"), Plan(0, CONTEST_MOVES)
    against = stored.against_shortcuts(CONTEST_MOVES, "first")
    against = [case.cells for case in against if case.board.size <= LARGEST_SIZE]

    def case_at(size: int) -> Case:
        kind = rng.random()
        if kind < 0.7:
            return fresh_case(rng, size, CONTEST_MOVES)
        if kind < 0.85:
            cells = layouts.scattered(rng, size + 1, 0.9, 1, 2)
        else:
            cells = changed(rng, rng.choice(turnings(rng.choice(against))))
        return case_of("further", cells, isqrt(len(cells)), CONTEST_MOVES)

    seen = {case.board for case in plan.first(DEFAULT_BOARDS)}
    cases, sizes = [], cycle(SIZES)
    while len(cases) < FURTHER_BOARDS:
        if (case := case_at(next(sizes))).board not in seen:
            seen.add(case.board)
            cases.append(case)
    return cases


def refutes(report: Report, sandbox: bool) -> bool:
    source, cases = report.source.changed_to(report.fix.text), further_cases()
    with closing(Pool()) as pool:
        runner = ProcessRunner(pool, sandbox=Sandbox([pool.scratch]) if sandbox else None)
        settings, plan = Settings(runs_warm=True), Plan(0, CONTEST_MOVES)
        subject = Subject(runner, source, read_code(source), runner.build(source), settings, plan)
        if failing := first_failure(subject, cases):
            print(f"the fix of {source.name} fails on\n{failing.board}", file=sys.stderr)
    return failing is not None
