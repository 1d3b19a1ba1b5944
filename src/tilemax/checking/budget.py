"""How much a stage may run a program: counted in work, so that every machine stops alike."""

from typing import NamedTuple

from tilemax.checking.report import Limit
from tilemax.checking.runner import Verdict
from tilemax.checking.runs import Run
from tilemax.source import Language

SAFETY_SECONDS = 300  # of a stage's runs together; only a far slower program than usual meets it
MOST_TIMEOUTS = 2


class Cost(NamedTuple):
    """The work of one run, in the milliseconds that a usual solution takes on a usual machine."""

    start: float
    per_cell: float


COMPILED = Cost(5, 0.05)
COSTS: dict[Language | None, Cost] = {
    Language.PYTHON: Cost(20, 4),
    Language.JAVA: Cost(100, 0.25),
    Language.JAVASCRIPT: Cost(40, 0.5),
    None: Cost(20, 1),  # a command
}


class OutOfBudget(Exception):
    def __init__(self, limit: Limit) -> None:
        self.limit = limit


class RunBudget:
    def __init__(self, work: float, language: Language | None) -> None:
        self.work_left, self.cost = work, COSTS.get(language, COMPILED)
        self.seconds, self.timeouts = 0.0, 0

    def charge(self, run: Run) -> None:
        self.work_left -= self.cost.start + self.cost.per_cell * run.case.board.size**2
        self.seconds += run.outcome.seconds
        self.timeouts += run.verdict is Verdict.TLE
        if self.seconds > SAFETY_SECONDS or self.timeouts >= MOST_TIMEOUTS:
            raise OutOfBudget(Limit.TIME)
        if self.work_left < 0:
            raise OutOfBudget(Limit.WORK)
