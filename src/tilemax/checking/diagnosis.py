"""Names a mistake, if one of its models gives every answer that the program gave."""

from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from tilemax.cases.contest import Case
from tilemax.cases.layouts import SMALL
from tilemax.cases.plan import fresh_case
from tilemax.checking.budget import Budget, OutOfBudget
from tilemax.checking.report import Limit
from tilemax.checking.runner import Verdict
from tilemax.checking.runs import History, Run, Tester
from tilemax.checking.subject import Subject
from tilemax.finding import Finding, evidence_of
from tilemax.mistakes.catalogue import CATALOGUE, mistakes_in
from tilemax.mistakes.entry import Game, Mistake, Model, wrong_directions
from tilemax.rules import tile_of
from tilemax.search.driver import CONTEST_MOVES

ROUNDS = 6
BOARDS_SEARCHED = 150  # in a round, for those that tell
BOARDS_RUN = 12
RUN_WORK = 60_000
MODEL_WORK = 60_000_000  # lanes that the models may slide


class Diagnosed(NamedTuple):
    history: History
    mistake: str | None = None
    directions: str = ""  # in which its model slides wrongly
    limit: Limit | None = None


def diagnose(subject: Subject, history: History, findings: Sequence[Finding]) -> Diagnosed:
    tester = subject.warm_tester(history)
    suspects = [m for m in mistakes_in(subject.language) if all(could_be(m, f) for f in findings)]
    if suspects and any(finding.id for finding in findings):  # it was seen, and needs no runs
        has_models = any(suspects[0].models(subject.settings.moves))
        return Diagnosed(history, suspects[0].id if has_models else None)
    try:
        named = suspects and Diagnosis(subject, tester, suspects).name_mistake(subject.plan.small())
    except OutOfBudget as stop:
        return Diagnosed(tester.history, limit=stop.limit)
    if not named:
        return Diagnosed(tester.history)
    return Diagnosed(tester.history, named[0], wrong_directions(named[1]))


def could_be(mistake: Mistake, finding: Finding) -> bool:
    if finding.id:
        return mistake.id == (CATALOGUE[finding.id].kind_of or finding.id)
    return mistake.id in evidence_of(finding).possible


class Diagnosis:
    def __init__(self, subject: Subject, tester: Tester, suspects: list[Mistake]) -> None:
        self.tester, self.moves = tester, subject.settings.moves
        self.rng = Random(f"diagnose {subject.settings.seed}")
        self.budget, self.language = Budget(RUN_WORK), subject.language
        self.model_work_left = MODEL_WORK
        # For each mistake, the models that no answer has yet ruled out.
        self.suspects = {mistake.id: deque(mistake.models(self.moves)) for mistake in suspects}
        self.explained: set[tuple[Model, Case]] = set()

    def name_mistake(self, planned: Iterable[Case]) -> tuple[str, Model] | None:
        """`planned` are small boards to try in any case. Raises OutOfBudget."""
        self.run(planned)
        self.rule_out()
        # A suspect must also have foretold wrong answers on boards chosen to test it.
        for _ in range(ROUNDS - 1):
            if not self.suspects:
                break
            before = self.leading_models()
            ran = self.run(self.telling_cases())
            self.rule_out()
            if before == self.leading_models() and (len(self.suspects) == 1 or not ran):
                break
        return next(((name, models[0]) for name, models in self.suspects.items()), None)

    def leading_models(self) -> list[Model]:
        return [models[0] for models in self.suspects.values()]

    def run(self, cases: Iterable[Case]) -> bool:
        ran = False
        with closing(self.tester.run_new(cases)) as runs:
            for run in runs:
                self.budget.charge_for(run, self.language)
                ran = True
        return ran

    def predict(self, model: Model, case: Case) -> int:
        if self.model_work_left < 0:
            raise OutOfBudget(Limit.WORK)
        if case.board.size > SMALL and self.moves > CONTEST_MOVES + 1:
            raise OutOfBudget(Limit.WORK)  # this one search would take more than the budget
        game = Game(case.cells, case.board.size, self.moves)
        exponent = model(game)
        self.model_work_left -= game.played * game.size
        return tile_of(exponent)

    def explains(self, model: Model, run: Run) -> bool:
        if (model, run.case) in self.explained:
            return True
        if run.verdict is Verdict.TLE:  # a faster machine might have had the answer
            raise OutOfBudget(Limit.TIME)
        if run.number is None:
            return False
        predicted = self.predict(model, run.case)
        if run.number == predicted or (predicted == 0 and run.number <= 2):
            self.explained.add((model, run.case))
            return True
        return False

    def rule_out(self) -> None:
        """Drops the models that miss an answer."""
        runs = sorted(self.tester.history.values(), key=lambda run: run.case.board.size)
        small = [run for run in runs if run.case.board.size <= SMALL]
        large = runs[len(small) :]
        small.sort(key=lambda run: (run.verdict is Verdict.TLE, not run.failed))
        for mistake, models in list(self.suspects.items()):
            while models:
                misses = (run for run in small + large if not self.explains(models[0], run))
                miss = next(misses, None)
                if miss is None:
                    break
                models.popleft()
                if miss in small:
                    small.remove(miss)
                    small.insert(0, miss)  # it is likely to rule out the next model too
            if not models:
                del self.suspects[mistake]

    def telling_cases(self) -> list[Case]:
        """Fresh boards on which the suspects disagree with each other, or a lone one is wrong."""
        leading = self.leading_models()

        def tells(case: Case) -> bool:
            answers = {self.predict(model, case) for model in leading}
            return len(answers) > 1 if len(leading) > 1 else answers != {case.answer}

        sizes = islice(cycle((4, 4, 3, 5)), BOARDS_SEARCHED)
        fresh = (fresh_case(self.rng, size, self.moves) for size in sizes)
        return list(islice(filter(tells, fresh), BOARDS_RUN))
