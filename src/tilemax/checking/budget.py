"""How much a stage may run a program: counted in work, so that every machine stops alike."""

from collections.abc import Callable
from typing import NamedTuple

from tilemax.checking.report import Limit
from tilemax.checking.runner import Verdict
from tilemax.checking.runs import Run
from tilemax.code.parsing import TooMuchWork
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


class OutOfBudget(TooMuchWork):
    def __init__(self, limit: Limit = Limit.WORK) -> None:
        self.limit = limit


class Budget:
    def __init__(
        self, work: float, spare: float = 0, progress: Callable[[float], object] = bool
    ) -> None:
        """`spare` is for the step that is under way when the work is spent."""
        self.work = self.most = work
        self.spare, self.progress, self.spent = spare, progress, 0.0
        self.seconds, self.timeouts = 0.0, 0

    @property
    def is_spent(self) -> bool:
        return self.spent > self.most

    def charge(self, work: float) -> None:
        self.spent += work
        self.progress(min(self.spent / max(self.most, 1), 1.0))
        if self.spent > self.most + self.spare:
            raise OutOfBudget(Limit.WORK)

    def charge_for(self, run: Run, language: Language | None) -> None:
        self.seconds += run.outcome.seconds
        self.timeouts += run.verdict is Verdict.TLE
        if self.seconds > SAFETY_SECONDS or self.timeouts >= MOST_TIMEOUTS:
            raise OutOfBudget(Limit.TIME)
        cost = COSTS.get(language, COMPILED)
        self.charge(cost.start + cost.per_cell * run.case.board.size**2)

    def allow_finishing(self) -> None:
        """What was found late still gets the spare work."""
        self.most = max(self.most, min(self.spent, self.work) + self.spare)
