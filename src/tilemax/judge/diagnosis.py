"""Names a mistake, if one of its models gives every answer that the program gave."""

from collections import deque
from collections.abc import Iterable
from itertools import cycle, islice
from random import Random
from time import monotonic

from tilemax.judge.cases import fresh_case
from tilemax.judge.contest import Case
from tilemax.judge.layouts import SMALL
from tilemax.judge.models import Model, models_of_mistakes
from tilemax.judge.program import Program, Run
from tilemax.rules import tile_of
from tilemax.search.driver import CONTEST_MOVES

ROUNDS = 6
BOARDS_SEARCHED = 150  # in a round, for those that tell
BOARDS_RUN = 12


class Diagnosis:
    def __init__(self, program: Program, moves: int, seed: int, seconds: float) -> None:
        self.program, self.moves = program, moves
        self.rng = Random(f"diagnose {seed}")
        self.deadline = monotonic() + seconds
        # For each mistake, the models that no answer has yet ruled out.
        self.suspects: dict[str, deque[Model]] = {}
        for mistake, model in models_of_mistakes(moves):
            self.suspects.setdefault(mistake, deque()).append(model)
        self.explained: set[tuple[Model, Case]] = set()

    def name_mistake(self, planned: Iterable[Case]) -> str | None:
        """`planned` are small boards to try in any case."""
        cases = planned
        for _ in range(ROUNDS):
            ran = len(list(self.program.run_new(cases, self.deadline)))
            before = [models[0] for models in self.suspects.values()]
            if not self.rule_out():
                return None
            # A suspect must also have foretold wrong answers on boards chosen to test it.
            unchanged = before == [models[0] for models in self.suspects.values()]
            if cases is not planned and unchanged and (len(self.suspects) == 1 or not ran):
                break
            cases = self.telling_cases()
        return next(iter(self.suspects))

    def predict(self, model: Model, case: Case) -> int:
        return tile_of(model(case.board._cells, case.board.size, self.moves))

    def explains(self, model: Model, run: Run) -> bool:
        if (model, run.case) in self.explained:
            return True
        number = run.number
        if number is None:
            return False
        predicted = self.predict(model, run.case)
        if number == predicted or (predicted == 0 and number <= 2):
            self.explained.add((model, run.case))
            return True
        return False

    def rule_out(self) -> bool:
        """Drops the models that miss an answer. False if none is left, or time ran out."""
        runs = sorted(self.program.history.values(), key=lambda run: run.case.board.size)
        large = [run for run in runs if run.case.board.size > SMALL]
        if large and self.moves > CONTEST_MOVES + 1:
            return False  # no model can play so many moves on so large a board in time
        small = sorted(runs[: len(runs) - len(large)], key=lambda run: not run.failed)
        for mistake, models in list(self.suspects.items()):
            while models:
                if monotonic() > self.deadline:
                    return False
                miss = next(
                    (run for run in small + large if not self.explains(models[0], run)), None
                )
                if miss is None:
                    break
                models.popleft()
                if miss in small:
                    small.remove(miss)
                    small.insert(0, miss)  # it is likely to rule out the next model too
            if not models:
                del self.suspects[mistake]
        return bool(self.suspects)

    def telling_cases(self) -> list[Case]:
        """Fresh boards on which the suspects disagree with each other, or a lone one is wrong."""
        leading = [models[0] for models in self.suspects.values()]

        def tells(case: Case) -> bool:
            answers = {self.predict(model, case) for model in leading}
            return len(answers) > 1 if len(leading) > 1 else answers != {case.answer}

        sizes = islice(cycle((4, 4, 3, 5)), BOARDS_SEARCHED)
        fresh = (
            fresh_case(self.rng, size, self.moves) for size in sizes if monotonic() < self.deadline
        )
        return list(islice(filter(tells, fresh), BOARDS_RUN))
