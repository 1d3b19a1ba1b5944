"""The boards on which variants are tried, with the last that refuted one first."""

from collections import Counter
from collections.abc import Iterable, Sequence

from tilemax.cases.contest import Case
from tilemax.mending.trials import Trial, Trials, Variant
from tilemax.problems import INTEGER
from tilemax.search.driver import CONTEST_MOVES

TICKS_PER_CELL = 6  # in a move, with its copy and its scoring
GROWTH = 6  # over the original's ticks; one more move takes four times as many
UNMEASURED_RUN = 20  # milliseconds; some programs go over all of a 20x20 array, whatever N is
WAVES = (1, 1, 3, 6)  # boards that run before the next variants are dropped; then all the others
MOST_SURVIVORS = 12  # of the first waves


def is_right(case: Case, printed: str) -> bool:
    """A trial's output has lost its lines, so the proof is left to judge those."""
    if not case.problem:
        return printed == case.expected
    right = INTEGER.findall(case.expected)
    return INTEGER.findall(printed)[-len(right) :] == right


class Screening:
    def __init__(self, trials: Trials, boards: Iterable[Case], moves: int) -> None:
        self.trials, self.moves = trials, moves
        self.boards = list(dict.fromkeys(boards))
        self.ticks: dict[Case, int] = {}  # of the original
        self.refutations: Counter[Case] = Counter()

    def add(self, refuting: Case) -> None:
        if refuting not in self.boards:
            self.boards.append(refuting)
        self.refutations[refuting] = max(self.refutations.values(), default=0) + 1

    def fuel(self, case: Case) -> int:
        """Enough to play every line from the start, or as the original does and a move more."""
        played = self.moves << 2 * min(self.moves, CONTEST_MOVES)
        usual = played * TICKS_PER_CELL * (case.board.size**2 + 4)
        if case not in self.ticks:
            affordable = int(1000 * UNMEASURED_RUN / self.trials.costs.ticks)
            return max(affordable, usual * (20 if self.moves > CONTEST_MOVES else 2))
        return max(usual, GROWTH * self.ticks[case])

    def run(self, variants: Sequence[Variant], cases: Sequence[Case]) -> list[set[Case]]:
        trials = [Trial(variant, case, self.fuel(case)) for variant in variants for case in cases]
        passed: dict[Variant, set[Case]] = {variant: set() for variant in variants}
        for (variant, case, *_), result in zip(trials, self.trials.run(trials), strict=True):
            if not variant and result.printed:
                self.ticks[case] = result.ticks
            if is_right(case, result.printed):
                passed[variant].add(case)
        return [passed[variant] for variant in variants]

    def passed_by(self, variants: Sequence[Variant]) -> list[set[Case]]:
        return self.run(variants, self.boards)

    def improving(
        self, variants: Sequence[Variant], passed: set[Case]
    ) -> list[tuple[Variant, set[Case]]]:
        """Those that pass the smallest board that is not in `passed`, and all that are."""
        failed = sorted((c for c in self.boards if c not in passed), key=lambda c: c.board.size)
        kept = sorted(
            (c for c in self.boards if c in passed),
            key=lambda c: (-self.refutations[c], c.board.size < 3),
        )
        required = [*failed[:1], *kept]
        order = [*failed[:1], *(c for pair in zip(kept, failed[1:], strict=False) for c in pair)]
        order = list(dict.fromkeys([*order, *self.boards]))
        alive: dict[Variant, set[Case]] = {variant: set() for variant in variants}
        for number, count in enumerate((*WAVES, len(order))):
            wave, order = order[:count], order[count:]
            if number >= len(WAVES) - 1:  # the stable sort leaves the likeliest first among equals
                best = sorted(alive, key=lambda variant: -len(alive[variant]))[
                    : MOST_SURVIVORS // (number - 2)
                ]
                alive = {variant: alive[variant] for variant in best}
            for variant, own in zip(list(alive), self.run(list(alive), wave), strict=True):
                alive[variant] |= own
                if lost := [case for case in wave if case in required and case not in own]:
                    self.refutations.update(lost)
                    del alive[variant]
        return list(alive.items())

    def passing(self, variants: Sequence[Variant]) -> list[Variant]:
        return [variant for variant, _ in self.improving(variants, set(self.boards))]
