"""The smallest change that makes each wrong move right.

Right moves stand in for all routines. Then each in turn gives way, if it can, to its old code, to
a few edits of that, or to a rewritten lane function.
"""

from collections.abc import Iterator

from tilemax.anatomy import judge
from tilemax.anatomy.dissection import seen_in
from tilemax.anatomy.passes import Timeline
from tilemax.anatomy.routines import Anatomy, Routine
from tilemax.anatomy.stand_ins import StandIn, effects_in, lane_stand_ins, stand_in_for
from tilemax.cases.contest import Case
from tilemax.checking.budget import OutOfBudget
from tilemax.code.edits import apply
from tilemax.code.tidying import left_unused
from tilemax.code.tree import Node
from tilemax.code.writing import laid_out
from tilemax.finding import Area
from tilemax.mending.change import REWRITE_COST, REWRITES, Change, edits_of, with_its_blank
from tilemax.mending.ranking import Ranking, cost_of
from tilemax.mending.screening import Screening
from tilemax.mending.simplifying import disabling
from tilemax.mending.trials import Trial, Variant
from tilemax.messages import mending as words
from tilemax.rules import DIRECTIONS
from tilemax.watching.boards import boards_of_many_lanes
from tilemax.watching.trace import Request, read_trace

MOST_COST = 9  # of the edits to one routine
BATCHES = (3, 1)  # for a routine's first edit, and for its second
BYTES_PER_CELL = 500  # of trace, in which each direction makes a dozen moves or more
TICKS_PER_CELL = 3000
MOST_CONFIRMED = 8
LEAST_GAIN = 0.03  # in the share of right lanes


def rewrite_of(stand_in: StandIn) -> Change:
    span = stand_in.routine.span
    edit = with_its_blank(stand_in.edit, span.code)
    kind = words.LANE_REWRITTEN if stand_in.routine.moves_a_lane else words.MOVE_REWRITTEN
    is_strict = span.code.grammar.dialect.refuses_unused_variables
    unused = left_unused(span.code, [edit], with_functions=False) if is_strict else []
    return Change(kind, REWRITE_COST, span.first, (edit, *unused), pattern="rewrite")


class Ladder:
    def __init__(
        self, anatomy: Anatomy, ranking: Ranking, screening: Screening, has_answers: bool
    ) -> None:
        """Without `has_answers` another part is still wrong, and only the moves can be judged."""
        self.anatomy, self.ranking, self.screening = anatomy, ranking, screening
        self.has_answers, self.budget = has_answers, screening.trials.budget
        made = ((routine, stand_in_for(anatomy, routine)) for routine in anatomy.routines)
        self.rewrites = {routine: rewrite_of(stand_in) for routine, stand_in in made if stand_in}
        self.edits: Variant = ()
        # A board that is printed shows every lane, so there the answers are enough.
        is_printed = any(case.problem for case in screening.boards)
        self.lane_boards = [] if is_printed else boards_of_many_lanes(ranking.program.moves)

    def variant(self, without: Routine | None = None) -> Variant:
        return (*(c for routine, c in self.rewrites.items() if routine is not without), *self.edits)

    def climb_down(self) -> list[Variant]:
        """The smallest variant that was found, and then larger ones, in case that it is refuted."""
        everything = self.variant()
        self.keep_the_right_ones()
        rewritten, needed = self.variant(), dict(self.rewrites)
        is_hopeless = False
        for routine in [r for r in self.anatomy.routines if r.is_wrong or r in self.rewrites]:
            # The directions are near-copies, so what failed in one would fail in the others.
            try:
                edits = self.edits_for(routine, is_thorough=not is_hopeless)
            except OutOfBudget:
                break
            if edits is None:
                is_hopeless = True
            else:
                self.edits += edits
                self.rewrites.pop(routine, None)
        if is_hopeless and needed and cost_of(self.edits) > MOST_COST / 2:
            # Two ways to mend one mistake would be harder to read than one.
            self.rewrites, self.edits = needed, ()
        self.budget.spent = 0  # what is left to do is small, and must not be cut off
        found = [self.with_a_lane_rewritten(), self.variant(), rewritten]
        return list(dict.fromkeys([*found, everything] if self.has_answers else found))

    def keep_the_right_ones(self) -> None:
        wrong = {routine: c for routine, c in self.rewrites.items() if routine.is_wrong}
        others = [routine for routine in self.rewrites if routine not in wrong]
        if not self.has_answers or not others:
            self.rewrites = wrong
            return
        options = {self.variant(without=routine): routine for routine in others}
        passing = self.screening.passing([tuple(wrong.values()), *options])
        for variant, routine in options.items():
            is_needless = variant in passing or tuple(wrong.values()) in passing
            if is_needless and self.right_on_many_lanes(routine, [variant]):
                del self.rewrites[routine]

    def with_a_lane_rewritten(self) -> Variant:
        if not self.has_answers:
            return self.variant()
        options = []
        for stand_in in lane_stand_ins(self.anatomy):
            lane = rewrite_of(stand_in)
            kept = [c for routine, c in self.rewrites.items() if not stand_in.covers(routine)]
            if len(kept) < len(self.rewrites) and not any(map(lane.clashes_with, self.edits)):
                options.append((*kept, lane, *self.edits))
        return next(iter(self.screening.passing(options)), self.variant())

    def edits_for(self, routine: Routine, is_thorough: bool) -> Variant | None:
        """Each further edit must bring more of the routine's lanes right."""
        base, case = self.variant(without=routine), self.boards_of(routine)[0]
        best = base
        for count in BATCHES:
            shares: dict[Variant, float] = {}
            for batch in self.batches_from(routine, best, len(base), count if is_thorough else 0):
                new = [variant for variant in (best, *batch) if variant not in shares]
                shares |= zip(new, self.shares(routine, new, case), strict=True)
                for right in self.confirmed(routine, [v for v in new if shares[v] == 1]):
                    if not self.only_disables(right, right[len(base) :]):
                        return right[len(base) :]
            nearest = max(
                (v for v in shares if shares[v] < 1), key=shares.__getitem__, default=best
            )
            if nearest == best or shares[nearest] < shares[best] + LEAST_GAIN:
                break
            best = nearest
        return None

    def batches_from(
        self, routine: Routine, variant: Variant, others: int, count: int
    ) -> Iterator[list[Variant]]:
        """The edits that mended another direction, and then `count` batches of any.

        The first `others` changes of the variant are not this routine's.
        """
        steps = [v for v in self.steps_from(routine, variant) if cost_of(v[others:]) <= MOST_COST]
        done = {change.signature for change in self.edits}
        if done or not count:
            yield [step for step in steps if step[-1].signature in done]
        size = self.screening.trials.costs.batch
        for first in range(0, count * size, size):
            if not self.budget.is_spent:
                yield steps[first : first + size]

    def steps_from(self, routine: Routine, variant: Variant) -> Iterator[Variant]:
        own = self.statements_of(routine)
        for step in self.ranking.steps_from(variant, {Area.MOVE}):
            if all(change.node.statement in own for change in step[len(variant) :]):
                yield step

    def statements_of(self, routine: Routine) -> set[Node]:
        """Its own, and those that prepare the values that it uses."""
        span, code = routine.span, self.anatomy.code
        others = {s for r in self.anatomy.routines for s in r.span.reach}
        near = [*code.inside(span.function), *code.inside(None)]
        # Another first value for a flag that reports a change would only switch a test off.
        signals = {signal.variable.name for signal in effects_in(self.anatomy, span).signals}
        earlier = (s for s in near if s not in others and s.start < span.first.start)
        preparing = (s for s in earlier if signals.isdisjoint(s.names))
        is_apart = span.function not in (None, *code.recursive)
        return {*span.reach, *(s for s in preparing if is_apart or s.names & span.names)}

    def boards_of(self, routine: Routine) -> list[Case]:
        """Those on which it went wrong most often come first."""
        cases = list(dict.fromkeys(play.case for play in self.anatomy.plays))
        wrong = [play.case for play in routine.plays if not play.is_right]
        return sorted(cases or self.screening.boards[:1], key=lambda case: -wrong.count(case))

    def confirmed(self, routine: Routine, variants: list[Variant]) -> list[Variant]:
        """Of those that are right on one board; the likeliest first."""
        if self.has_answers:
            variants = self.screening.passing(variants)
        return self.right_on_many_lanes(routine, sorted(variants, key=cost_of)[:MOST_CONFIRMED])

    def only_disables(self, variant: Variant, edits: Variant) -> bool:
        """Then a plain deletion is the better edit, and is yet to come."""
        trapped = disabling(self.ranking.program, variant, edits) if self.has_answers else {}
        return bool(self.screening.passing(list(trapped)))

    def right_on_many_lanes(self, routine: Routine, variants: list[Variant]) -> list[Variant]:
        """A fault that few lanes show may well leave every answer right."""
        for case in self.lane_boards:
            shares = zip(variants, self.shares(routine, variants, case), strict=True)
            variants = [variant for variant, share in shares if share == 1]
        return variants

    def shares(self, routine: Routine, variants: list[Variant], case: Case) -> list[float]:
        """Of the lanes that the routine moves rightly, in the first moves of each variant."""
        is_finished_later = any(other.is_finished_later for other in self.anatomy.routines)
        if not routine.holders or not routine.directions or routine.turned or is_finished_later:
            return [1.0 if self.has_answers else 0.0] * len(variants)
        cells = max(case.board.size**2, 16)
        request = Request(case.board.size, self.anatomy.offset, routine.probes, may_exit=True)
        request = request._replace(room=BYTES_PER_CELL * cells, reads=int(routine.moves_a_lane))
        trials = [Trial(variant, case, TICKS_PER_CELL * cells, request) for variant in variants]
        traces = [result.trace for result in self.screening.trials.run(trials)]
        known = {trace: self.share_in(routine, case, trace) for trace in set(traces)}
        return [known[trace] for trace in traces]

    def share_in(self, routine: Routine, case: Case, trace: str) -> float:
        self.budget.charge(len(trace) / 4000)
        timeline = Timeline(self.anatomy.code, case, read_trace(trace).events)
        seen = list(seen_in(routine, timeline, self.anatomy.offset))
        if not seen or len(seen) < len(timeline.passes(routine.span)) // case.board.size:
            return 0.0
        # The only routine may be too wrong to have shown which way it is meant to move.
        is_alone = self.anatomy.routines == [routine]
        directions = DIRECTIONS if is_alone else "".join(sorted(routine.directions.values()))
        moves = (judge.lanes_moved(before, after, directions) for _, before, after in seen)
        return judge.right_share(lane for lanes in moves for lane in lanes)


def tidied_text(anatomy: Anatomy, variant: Variant) -> str:
    """Without what only the rewritten code made use of."""
    code = anatomy.code
    edits = edits_of(change._replace(edits=change.edits + change.extras) for change in variant)
    rewrites = [change.edits[0] for change in variant if change.kind in REWRITES]
    unused = left_unused(code, rewrites, with_functions=True) if rewrites else []
    return apply(code.source.text, dict.fromkeys([*laid_out(code.source.text, edits), *unused]))
