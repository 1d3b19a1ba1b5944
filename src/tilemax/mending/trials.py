"""Builds many variants of a source at once, and runs them.

A variant's loops and calls count ticks, and a run ends when its fuel is gone.
"""

import re
from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from tilemax.cases.contest import Case
from tilemax.checking.batches import Batch, run_batches
from tilemax.checking.budget import Budget
from tilemax.checking.runner import BuildError, Limits, Program, Runner
from tilemax.code.edits import apply
from tilemax.code.guards import STOPPED, WouldAct
from tilemax.code.outline import Code
from tilemax.code.probes import INSTRUMENTS
from tilemax.code.schema import Choice, schema_of, sites_of
from tilemax.code.trial import Result, Row, with_runtime
from tilemax.mending.change import Change, edits_of
from tilemax.source import Source
from tilemax.watching.trace import Request

TICKS_AT_ONCE = 60_000_000  # of fuel in one process; few runs use a tenth of theirs
REBUILDS = 5
LOST_PROCESS = 2000  # the work of one that a variant took with it
START_SECONDS = 2
SLOWEST_TICK = 100  # times a usual one

Variant = tuple[Change, ...]


class Trial(NamedTuple):
    variant: Variant
    case: Case
    fuel: int
    request: Request | None = None


class Built(NamedTuple):
    program: Program
    selector: str


class Trials:
    def __init__(
        self, runner: Runner, code: Code, probes: frozenset[int], limits: Limits, budget: Budget
    ) -> None:
        self.runner, self.code, self.limits, self.budget = runner, code, limits, budget
        self.instruments = own = INSTRUMENTS[code.source.language]
        self.costs = own.costs
        self.common = [*own.trial_edits(code), *own.probes(code, probes, own.tick)]
        self.built: dict[Variant, Built | None] = {}
        self.costly: dict[Change, bool] = {}
        self.interpreter: Program | None = None

    def is_costly(self, change: Change) -> bool:
        """Whether it needs a build of its own."""
        if change not in self.costly:
            is_compiled = bool(self.instruments.switch)
            self.costly[change] = is_compiled and not sites_of(self.code, change.edits)
        return self.costly[change]

    def build(self, variants: Sequence[Variant]) -> None:
        groups: dict[Variant, list[Variant]] = {}
        for variant in (
            variant for variant in dict.fromkeys(variants) if variant not in self.built
        ):
            self.built[variant] = None
            groups.setdefault(tuple(filter(self.is_costly, variant)), []).append(variant)
        for group in groups.values():
            if self.instruments.switch:
                self.build_schema(group, REBUILDS)
            else:
                self.build_scripts(group)

    def build_guarded(self, source: Source) -> Program:
        return self.runner.build(source._replace(is_changed=True))

    def build_scripts(self, variants: list[Variant]) -> None:
        if not self.interpreter:
            self.interpreter = self.build_guarded(with_runtime(self.code, "")[0])
        for variant in variants:
            text = apply(self.code.source.text, [*edits_of(variant), *self.common])
            self.built[variant] = Built(self.interpreter, text)

    def build_schema(self, variants: list[Variant], rebuilds: int) -> None:
        """Variants that do not compile are dropped by the lines of their errors."""
        shared = [c for c in variants[0] if all(c in variant for variant in variants)]
        needs = [e for v in variants for c in v for e in c.extras if e.start == e.end]
        common = [*dict.fromkeys(needs), *self.common, *edits_of(shared)]
        own = [edits_of(c for c in variant if c not in shared) for variant in variants]
        schema = schema_of(self.code, common, own)
        length = len(schema.text) - len(apply(self.code.source.text, common))
        wrong: set[Choice] = set()
        if length <= self.instruments.most_variant_text or len(variants) == 1:
            self.budget.charge(self.costs.build + self.costs.variant * length / 1000)
            source, name = with_runtime(self.code, schema.text)
            try:
                program = self.build_guarded(source)
            except BuildError as error:
                lines = re.findall(rf"{re.escape(name)}[:(](\d{{1,9}})", str(error))
                wrong, rebuilds = schema.at_lines(map(int, lines)), rebuilds - 1
                if rebuilds < REBUILDS - 2:
                    # The error is being laid to one neighbour after another.
                    sites = {site for site, _ in wrong}
                    wrong = {c for choices in schema.choices for c in choices if c[0] in sites}
            else:
                for variant, choices in zip(variants, schema.choices, strict=True):
                    self.built[variant] = Built(program, " ".join(f"{a} {b}" for a, b in choices))
                return
        if wrong:
            pairs = zip(variants, schema.choices, strict=True)
            parts = [[variant for variant, choices in pairs if wrong.isdisjoint(choices)]]
        else:
            half = len(variants) // 2
            parts = [variants[:half], variants[half:]] if half else []
        for part in parts:
            if part and rebuilds:
                self.build_schema(part, rebuilds)

    def run(self, trials: Sequence[Trial]) -> list[Result]:
        """A variant that does not build prints nothing."""
        self.build([trial.variant for trial in trials])
        by_program: dict[Program, list[int]] = {}
        for index, trial in enumerate(trials):
            if built := self.built[trial.variant]:
                by_program.setdefault(built.program, []).append(index)
        results: dict[int, Result] = {}
        for program, indexes in by_program.items():
            waiting = self.chunks(trials, indexes)
            while waiting:
                chunks, waiting = waiting, []
                rows = [[self.row_for(trials[index]) for index in chunk] for chunk in chunks]
                limits = self.limits_for(max(trials[index].fuel for index in indexes))
                with closing(run_batches(program, self.code, rows, limits)) as batches:
                    for chunk, batch in zip(chunks, batches, strict=True):
                        self.settle(batch, [trials[index] for index in chunk])
                        results.update(zip(chunk, batch.results, strict=False))
                        if unrun := chunk[len(batch.results) + 1 :]:
                            waiting.append(unrun)
        return [results.get(index, Result()) for index in range(len(trials))]

    def limits_for(self, fuel: int) -> Limits:
        """A library's loops count no ticks, so a run in a process of its own is also timed."""
        if self.instruments.runs_at_once > 1:
            return self.limits
        seconds = START_SECONDS + SLOWEST_TICK * fuel * self.costs.ticks / 1_000_000
        return self.limits._replace(seconds=min(seconds, self.limits.seconds))

    def settle(self, batch: Batch, trials: list[Trial]) -> None:
        """Charges for it. A variant that writes past an array may have overwritten its count."""
        if STOPPED in batch.outcome.errors and not any(trial.variant for trial in trials):
            raise WouldAct  # with no change, so every variant would
        ticks = sum(min(result.ticks, 4 * trials[0].fuel) for result in batch.results)
        work = self.costs.run * len(batch.results) + self.costs.ticks * ticks / 1000
        if len(batch.results) < len(trials) or batch.outcome.exceeded:
            work += LOST_PROCESS
        self.budget.charge(work)

    def chunks(self, trials: Sequence[Trial], indexes: list[int]) -> list[list[int]]:
        """At least two, for two cores."""
        fuel = max(trials[index].fuel for index in indexes)
        half = (len(indexes) + 1) // 2
        length = max(min(self.instruments.runs_at_once, TICKS_AT_ONCE // fuel, half), 1)
        return [indexes[start : start + length] for start in range(0, len(indexes), length)]

    def row_for(self, trial: Trial) -> Row:
        built, board = self.built[trial.variant], trial.case.board
        assert built
        request = trial.request or Request(board.size, 0)
        return Row(built.selector, trial.case.text, request.text(), trial.fuel)
