"""The search among changes. It goes on from the most promising variant, a batch at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain

from tilemax.cases.contest import Case
from tilemax.finding import Area
from tilemax.mending.change import Change
from tilemax.mending.oracle import Judgment, together
from tilemax.mending.prunes import PruneRule
from tilemax.mending.ranking import DEPTH_IDS, LOGIC, RESTORING_IDS, Ranking, cost_of
from tilemax.mending.screening import Screening
from tilemax.mending.trials import Variant

MOST_CHANGES = 12  # three bugs, each in every direction
CONFIRMED, FOLLOWED = 8, 3  # of a batch's best variants
# A variant has the promise of the one that it came from, and more for what it gained: about 1 for
# a direction, or for half of the boards. It loses these for a batch, and for a unit of cost.
PATIENCE, THRIFT = 0.3, 0.06
LEAST_GAIN, MOST_GAIN = 0.1, 1.5  # less comes by chance, and more would starve all other variants
DRIFT_WEIGHT = 8  # losing half of the tiles outweighs four right directions
SECOND_OPINION = 0.8  # the promise that judging by answers lacks, where moves were seen to be wrong


@dataclass(eq=False)
class State:
    variant: Variant
    promise: float
    judgments: list[Judgment]  # on each watched board; none if it is judged by its answers alone
    passed: set[Case] = field(default_factory=set)  # known only once its moves are right
    waiting: Iterator[Variant] | None = None


class Search:
    def __init__(
        self,
        ranking: Ranking,
        screening: Screening,
        on_progress: Callable[[State], object],
        prune_rule: PruneRule,
    ) -> None:
        self.prune_rule = prune_rule
        self.ranking, self.program, self.screening = ranking, ranking.program, screening
        self.findings = findings = ranking.findings
        self.on_progress, self.budget = on_progress, screening.trials.budget
        self.is_depth_wrong = any(finding.id in DEPTH_IDS for finding in findings)
        self.is_unrestored = any(finding.id in RESTORING_IDS for finding in findings)
        self.seen: set[frozenset[Change]] = set()

    def passing_variants(self) -> Iterator[Variant]:
        """Those that pass every screening board. The caller may add boards in between."""
        states = self.first_states()
        while states and not self.budget.is_spent:
            state = max(states, key=lambda state: state.promise)
            batch = self.next_batch(state)
            if not batch:
                states.remove(state)
                continue
            by = self.better_by_answers if self.has_right_moves(state) else self.better_by_moves
            better = [new for new in by(state, batch) if self.prune_rule.allows(new.variant)]
            better.sort(key=lambda new: cost_of(new.variant))
            state.promise -= PATIENCE
            for new in better:
                if new.passed.issuperset(self.screening.boards):
                    yield new.variant
            for new in sorted(better, key=lambda new: -new.promise)[:FOLLOWED]:
                if len(new.variant) < MOST_CHANGES and frozenset(new.variant) not in self.seen:
                    self.seen.add(frozenset(new.variant))
                    states.append(new)
                    self.on_progress(new)

    def first_states(self) -> list[State]:
        """One build serves the original and the first batch."""
        by_answers = State((), 0.0, [])
        first = self.next_batch(by_answers)
        self.screening.trials.build([(), *first])
        [judgments], [by_answers.passed] = (
            self.screening.judgments([()]),
            self.screening.passed_by([()]),
        )
        self.root = root = State((), 0.0, judgments, by_answers.passed)
        root.waiting = iter(dict.fromkeys(chain(first, self.ranked(root))))
        if self.has_right_moves(root):
            return [root]
        is_seen = any(finding.area in (Area.MOVE, Area.SEARCH) for finding in self.findings)
        by_answers.promise = -SECOND_OPINION if is_seen else PATIENCE
        by_answers.waiting = chain(first, by_answers.waiting or ())
        return [root, by_answers]

    def ranked(self, state: State) -> Iterator[Variant]:
        seen = together(state.judgments)
        if not state.judgments:
            areas = {finding.area for finding in self.findings} & LOGIC or LOGIC
        elif self.has_right_moves(state):
            areas = {Area.SEARCH, Area.SCORING}
        else:
            areas = {Area.SEARCH} if seen.is_right else {Area.MOVE, Area.SEARCH}
        return self.ranking.steps_from(state.variant, areas, seen.right_directions)

    def next_batch(self, state: State) -> list[Variant]:
        state.waiting = state.waiting or self.ranked(state)
        size, batch = self.budget.costs.batch, []
        room = float(size)
        for variant in state.waiting:
            batch.append(variant)
            is_costly = any(map(self.screening.trials.is_costly, variant[len(state.variant) :]))
            room -= size / 3 if is_costly else 1
            if room <= 0:
                break
        return batch

    def has_right_moves(self, state: State) -> bool:
        seen = together(state.judgments)
        is_deep_enough = seen.depth == self.program.moves or not self.is_depth_wrong
        return not state.judgments or (seen.is_right and is_deep_enough)

    def merit(self, seen: Judgment) -> float:
        """Any move is right on a board that has lost its tiles, so losing them counts against."""
        is_deep_enough = self.is_depth_wrong and seen.depth == self.program.moves
        is_restored = self.is_unrestored and not seen.is_unrestored
        return sum(seen.credits) + is_deep_enough + is_restored - DRIFT_WEIGHT * seen.drift

    def successor(
        self, state: State, variant: Variant, gain: float, judgments: list[Judgment]
    ) -> State:
        promise = (
            state.promise
            + min(gain, MOST_GAIN)
            - THRIFT * (cost_of(variant) - cost_of(state.variant))
        )
        return State(variant, promise, judgments)

    def better_by_moves(self, state: State, batch: list[Variant]) -> list[State]:
        """All are tried on the board that shows the most, and the best on all watched boards."""
        worst = min(range(len(state.judgments)), key=lambda n: self.merit(state.judgments[n]))
        before, gains = state.judgments[worst], []
        for variant, [judgment] in zip(batch, self.screening.judgments(batch, worst), strict=True):
            if judgment.depth >= min(before.depth, self.program.moves - 1):
                self.ranking.note_effect(variant[-1], before, judgment)
                if (gain := self.merit(judgment) - self.merit(before)) > LEAST_GAIN:
                    gains.append((gain - THRIFT * cost_of(variant), variant, judgment))
        gains.sort(key=lambda entry: -entry[0])
        variants = [variant for _, variant, _ in gains[:CONFIRMED]]
        variants += combined(state.variant, before, [entry[1:] for entry in gains])
        old, better = self.merit(together(state.judgments)), []
        for variant, judgments in zip(variants, self.screening.judgments(variants), strict=True):
            if (gain := self.merit(together(judgments)) - old) > LEAST_GAIN:
                better.append(self.successor(state, variant, gain, judgments))
        finished = list(filter(self.has_right_moves, better))
        answers = self.screening.passed_by([new.variant for new in finished])
        for new, passed in zip(finished, answers, strict=True):
            new.passed = passed
            new.promise += 2 * (len(passed) - len(self.root.passed)) / len(self.screening.boards)
        return better

    def better_by_answers(self, state: State, batch: list[Variant]) -> list[State]:
        """Those that pass a board more, and all that it passed."""
        better = []
        for variant, passed in self.screening.improving(batch, state.passed):
            gain = 2 * (len(passed) - len(state.passed)) / len(self.screening.boards)
            better.append(self.successor(state, variant, gain, state.judgments))
            better[-1].passed = passed
        return better


def combined(
    base: Variant, before: Judgment, gains: list[tuple[Variant, Judgment]]
) -> list[Variant]:
    """The best change for each direction, together."""
    chosen: list[Change] = []
    right = before.right_directions
    for variant, judgment in gains:
        new = variant[len(base) :]
        is_apart = not any(one.clashes_with(other) for one in new for other in chosen)
        if (
            is_apart
            and judgment.right_directions - right
            and before.right_directions <= judgment.right_directions
        ):
            chosen += new
            right |= judgment.right_directions
    return [(*base, *chosen)] if len(chosen) > 1 else []
