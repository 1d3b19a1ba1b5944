"""What mending asks of one text: its anatomy, and trials of its variants."""

from contextlib import suppress
from functools import partial
from itertools import islice

from tilemax.anatomy.dissection import dissect
from tilemax.anatomy.routines import Anatomy
from tilemax.cases.contest import Case
from tilemax.checking.budget import Budget
from tilemax.checking.copies import build_copies, warm_copies
from tilemax.checking.report import Stage
from tilemax.checking.runner import BuildError, Runner
from tilemax.checking.runs import Tester
from tilemax.checking.settings import Settings
from tilemax.checking.standing_in import SCREENING_BOARDS
from tilemax.checking.watching import ProbedCopy
from tilemax.code.outline import Code
from tilemax.mending.screening import Screening
from tilemax.mending.trials import Trials
from tilemax.watching.observer import Observe

SPARE_WORK = 8_000


class Workshop:
    def __init__(self, runner: Runner, settings: Settings, failing: list[Case]) -> None:
        """The caller adds to `failing` each board that refutes a fix."""
        self.runner, self.settings, self.failing = runner, settings, failing
        self.plan = settings.plan()
        self.busy = self.plan.busy()

    def observer(self, code: Code) -> Observe:
        """Raises BuildError, now or when it is called."""
        copies = warm_copies(self.runner, code, self.settings) or build_copies(self.runner, code)
        return ProbedCopy(copies, Tester(copies[0], self.settings.limits)).observe

    def anatomy_of(self, code: Code) -> Anatomy | None:
        with suppress(BuildError):
            return dissect(code, self.observer(code), [*self.busy, *self.failing[:1]])
        return None

    def screening_of(
        self, code: Code, work: float, probes: frozenset[int] = frozenset()
    ) -> Screening:
        settings = self.settings
        budget = Budget(work, SPARE_WORK, partial(settings.progress, Stage.MENDING))
        trials = Trials(self.runner, code, probes, settings.limits, budget)
        planned = islice(self.plan.small(), SCREENING_BOARDS)
        return Screening(trials, [*self.failing, *planned], settings.moves)
