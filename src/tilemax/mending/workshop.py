"""What mending asks of one text: its anatomy, its site, and trials of its variants."""

from contextlib import suppress
from functools import partial
from itertools import islice

from tilemax.anatomy.dissection import dissect
from tilemax.anatomy.routines import Anatomy
from tilemax.cases.contest import Case
from tilemax.checking.copies import build_copies, warm_copies
from tilemax.checking.report import Stage
from tilemax.checking.runner import BuildError, Runner
from tilemax.checking.runs import Tester
from tilemax.checking.settings import Plan, Settings
from tilemax.checking.watching import ProbedCopy
from tilemax.code.outline import Code
from tilemax.code.probes import INSTRUMENTS
from tilemax.mending.budget import Budget
from tilemax.mending.screening import Screening
from tilemax.mending.trials import Trials
from tilemax.watching.boards import busy_boards
from tilemax.watching.observer import Observe
from tilemax.watching.recording import find_site
from tilemax.watching.sites import Site

SCREENING_BOARDS = 24  # at five moves, these expose every model of a known mistake


class Workshop:
    def __init__(self, runner: Runner, settings: Settings, failing: list[Case]) -> None:
        """The caller adds to `failing` each board that refutes a fix."""
        self.runner, self.settings, self.failing = runner, settings, failing
        self.busy = list(busy_boards(settings.seed, settings.moves))

    def observer(self, code: Code) -> Observe:
        """Raises BuildError, now or when it is called."""
        copies = warm_copies(self.runner, code, self.settings) or build_copies(self.runner, code)
        return ProbedCopy(copies, Tester(copies[0], self.settings.limits)).observe

    def anatomy_of(self, code: Code) -> Anatomy | None:
        with suppress(BuildError):
            return dissect(code, self.observer(code), [*self.busy, *self.failing[:1]])
        return None

    def site_of(self, code: Code) -> Site | None:
        with suppress(BuildError):
            return find_site(code, self.observer(code), self.busy[0], self.settings.moves)
        return None

    def budget_for(self, code: Code, work: float) -> Budget:
        costs = INSTRUMENTS[code.source.language].costs
        return Budget(costs, partial(self.settings.progress, Stage.MENDING), work)

    def screening_of(
        self, code: Code, budget: Budget, site: Site | None, probes: frozenset[int] = frozenset()
    ) -> Screening:
        settings = self.settings
        trials = Trials(self.runner, code, site.probes if site else probes, settings.limits, budget)
        planned = islice(Plan(settings.seed, settings.moves).small(), SCREENING_BOARDS)
        return Screening(trials, site, [*self.failing, *planned], settings.seed, settings.moves)
