"""The search among changes, by the answers that they give. It goes on from the most promising."""

from collections.abc import Iterator
from dataclasses import dataclass

from tilemax.cases.contest import Case
from tilemax.finding import Area
from tilemax.mending.change import Change
from tilemax.mending.prunes import PruneRule
from tilemax.mending.ranking import Ranking, cost_of
from tilemax.mending.screening import Screening
from tilemax.mending.trials import Variant

MOST_CHANGES = 8
FOLLOWED = 3  # of a batch's best variants
# A variant has the promise of the one that it came from, and 1 more for passing half of the boards.
LOST_BY_A_BATCH = 0.3
LOST_BY_COST = 0.06


@dataclass(eq=False)
class State:
    variant: Variant
    promise: float
    passed: set[Case]
    waiting: Iterator[Variant]


class Search:
    def __init__(
        self, ranking: Ranking, screening: Screening, prune_rule: PruneRule, areas: set[Area]
    ) -> None:
        """`areas` are those that may hold a fault."""
        self.ranking, self.screening, self.prune_rule = ranking, screening, prune_rule
        self.program, self.budget, self.areas = ranking.program, screening.trials.budget, areas
        self.seen: set[frozenset[Change]] = set()
        self.root = self.best = State((), 0.0, set(), ranking.steps_from((), areas))

    def passing_batches(self) -> Iterator[list[Variant]]:
        """Of each batch, those that pass every screening board. The caller may add boards."""
        state, states = self.root, [self.root]
        batch = self.next_batch(state)
        self.screening.trials.build([(), *batch])  # one build serves both
        [self.root.passed] = self.screening.passed_by([()])
        while not self.budget.is_spent:
            better = self.better_than(state, batch)
            passing = (new.variant for new in better if new.passed >= {*self.screening.boards})
            yield sorted(passing, key=cost_of)
            states += self.worth_following(better)
            state.promise -= LOST_BY_A_BATCH
            batch = []
            while not batch:
                if not states:
                    return
                state = max(states, key=lambda state: state.promise)
                if not (batch := self.next_batch(state)):
                    states.remove(state)

    def next_batch(self, state: State) -> list[Variant]:
        size, batch = self.screening.trials.costs.batch, []
        room = float(size)
        for variant in state.waiting:
            batch.append(variant)
            needs_a_build = any(map(self.screening.trials.is_costly, variant[len(state.variant) :]))
            room -= size / 3 if needs_a_build else 1
            if room <= 0:
                break
        return batch

    def better_than(self, state: State, batch: list[Variant]) -> list[State]:
        """Those that pass a board more, and the usual cures, which a second bug may hide."""
        results = dict(self.screening.improving(batch, state.passed))
        if not any(passed.issuperset(self.screening.boards) for passed in results.values()):
            cures = [v for v in batch if self.ranking.is_a_new_cure(v, state.variant)]
            cures = cures[: 2 * FOLLOWED]
            for variant, passed in zip(cures, self.screening.passed_by(cures), strict=True):
                if passed and passed != state.passed:
                    results[variant] = passed
        allowed = filter(self.prune_rule.allows, results)
        return [self.successor(state, variant, results[variant]) for variant in allowed]

    def successor(self, state: State, variant: Variant, passed: set[Case]) -> State:
        gain = 2 * (len(passed) - len(state.passed)) / len(self.screening.boards)
        if self.ranking.is_a_new_cure(variant, state.variant):
            gain = max(gain, 0) + LOST_BY_A_BATCH
        promise = state.promise + gain - LOST_BY_COST * (cost_of(variant) - cost_of(state.variant))
        return State(variant, promise, passed, self.ranking.steps_from(variant, self.areas))

    def worth_following(self, better: list[State]) -> list[State]:
        followed = []
        for new in sorted(better, key=lambda new: -new.promise)[:FOLLOWED]:
            if len(new.variant) < MOST_CHANGES and frozenset(new.variant) not in self.seen:
                self.seen.add(frozenset(new.variant))
                followed.append(new)
        self.best = max([self.best, *followed], key=lambda state: len(state.passed))
        return followed
