"""How much a search may do: counted in work rather than in time, so that machines agree."""

from collections.abc import Callable

from tilemax.code.parsing import TooMuchWork
from tilemax.code.probes.instruments import Costs

WORK = 22_000
LADDER_WORK = 10_000  # for making the changes to the moves small
SPARE = 8_000  # for the step that is under way, and as much for finishing a fix that was found late


class OutOfWork(TooMuchWork):
    pass


class Budget:
    def __init__(self, costs: Costs, progress: Callable[[float], object], work: float) -> None:
        self.costs, self.progress, self.spent = costs, progress, 0.0
        self.work = self.most = work

    def charge(self, work: float) -> None:
        self.spent += work
        self.progress(min(self.spent / self.most, 1.0))
        if self.spent > self.most + SPARE:
            raise OutOfWork

    def allow_finishing(self) -> None:
        self.most = max(self.most, min(self.spent, self.work) + SPARE)

    @property
    def is_spent(self) -> bool:
        return self.spent > self.most
