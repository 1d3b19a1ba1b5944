"""The order in which changes are tried: the likeliest kinds, at the most suspect places, first."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from tilemax.code.edits import Edit
from tilemax.code.tree import Kind, Node
from tilemax.code.writing import rewritten
from tilemax.finding import Area, Finding
from tilemax.mending.change import Change, ProgramFacts
from tilemax.mending.operators import OPERATORS
from tilemax.mending.prunes import SAFE_FORMS
from tilemax.mending.suspicion import RELATED, Suspicion
from tilemax.mending.trials import Variant
from tilemax.messages import mending as words

DEPTH_IDS = ("too-few-moves", "too-many-moves")
RESTORING_IDS = ("board-not-restored", "global-backup", "shared-rows")
# These need no place to be suspected: they can be made in few.
USUAL_CURES = {
    **dict.fromkeys(
        (*RESTORING_IDS, "moved-copy-discarded"),
        (words.REAL_COPY, words.OWN_COPY, words.BACKUP, words.BOARD_PASSED),
    ),
    **dict.fromkeys(DEPTH_IDS, (words.DEPTH,)),
    "missing-direction": (words.DIRECTION_CODES,),
    "out-of-range": (words.LARGER_ARRAY,),
    "integer-identity": (words.EQUALS,),
    **dict.fromkeys(("sorted-as-text", "tiles-as-text"), (words.AS_NUMBERS,)),
    "max-of-rows": (words.ALL_ROWS,),
    "stale-flags": (words.RESET,),
    "cells-not-cleared": (words.CLEARED,),
    "double-merge": (words.MERGE_FLAG,),
    "far-pair-first": (words.TURNED_LOOP, words.REVERSAL),
    "answer-overwritten": (words.LARGEST,),
    "max-only-on-merge": (words.INPUT_COUNTS, words.LARGEST),
}
# What is added to a change's cost.
USUAL_CURE = -1
IN_EVERY_DIRECTION = 1.5
OWN_BUILD = 2
REPEATS_A_CHANGE = -5  # that helped, in another direction
MAKES_A_TWIN, BREAKS_A_TWIN = -1, 0.5  # the four directions are near-copies of one another


def all_changes(program: ProgramFacts) -> list[Change]:
    """Of those with the same edits, the likeliest."""
    texts = Counter(compact(statement.text) for statement in program.statements)
    changes: dict[object, Change] = {}
    made = (change for operator in OPERATORS for change in operator(program))
    for change in sorted(made, key=lambda change: change.cost):
        if all(is_idle(edit, program.code.source.text) for edit in change.edits):
            continue
        statement = change.node.statement
        is_within = all(statement.start <= e.start and e.end <= statement.end for e in change.edits)
        if is_within and statement.kind is Kind.SIMPLE and change.node is not statement:
            if texts[compact(statement.text)] > 1:
                change = change._replace(cost=change.cost + BREAKS_A_TWIN)
            elif compact(rewritten(statement, change.edits)) in texts:
                change = change._replace(cost=change.cost + MAKES_A_TWIN)
        changes.setdefault(change.edits, change)
    return list(changes.values())


def is_idle(edit: Edit, text: str) -> bool:
    return edit.closing is None and edit.text == text[edit.start : edit.end]


def compact(text: str) -> str:
    return "".join(text.split())


def repeated(changes: Iterable[Change]) -> list[tuple[Change, ...]]:
    """The same change in each of several directions."""
    groups: dict[object, dict[Node, Change]] = {}
    for change in changes:
        # One statement may pass the same board to all four moves.
        place = change.node if change.kind is words.REAL_COPY else change.node.statement
        edit = change.edits[-1]
        texts = edit.text, (edit.closing or "").strip(), compact(change.node.text)
        groups.setdefault((change.signature, change.pattern or texts), {}).setdefault(place, change)
    return [
        tuple(group.values())
        for group in groups.values()
        if 2 <= len(group) <= 4
        and not any(a.clashes_with(b) for a in group.values() for b in group.values() if a is not b)
    ]


class Ranking:
    def __init__(
        self,
        program: ProgramFacts,
        findings: Sequence[Finding],
        is_costly: Callable[[Change], bool],
    ) -> None:
        self.program, self.findings, self.is_costly = program, findings, is_costly
        self.changes, self.suspicion = all_changes(program), Suspicion(program)
        self.cures = [USUAL_CURES[f.id] for f in findings if f.id in USUAL_CURES]

    def is_a_new_cure(self, variant: Variant, earlier: Variant) -> bool:
        """Whether its last change is a usual cure of a finding that `earlier` has none for."""
        tried = {change.kind for change in earlier}
        return any(variant[-1].kind in own and tried.isdisjoint(own) for own in self.cures)

    def steps_from(self, variant: Variant, areas: set[Area]) -> Iterator[Variant]:
        """With one change more. `areas` are those that may still hold a fault."""
        findings = [f for f in self.findings if f.area in areas or f.area is Area.CRASH]
        penalties = self.suspicion.penalties(findings, areas)
        signatures = {change.signature for change in variant}

        def rank(change: Change) -> float:
            penalty = penalties.get(change.node.statement, RELATED)
            if change.kind in SAFE_FORMS or self.is_a_new_cure((change,), variant):
                penalty = min(penalty, RELATED) + USUAL_CURE
            elif self.is_costly(change):
                penalty += OWN_BUILD
            if change.signature in signatures:
                penalty += REPEATS_A_CHANGE
            return change.cost + penalty

        ranks = {c: rank(c) for c in self.changes if not any(map(c.clashes_with, variant))}
        steps: dict[Variant, float] = {(change,): place for change, place in ranks.items()}
        for mirrored in repeated(ranks):
            steps[mirrored] = min(ranks[change] for change in mirrored) + IN_EVERY_DIRECTION
        for step in sorted(steps, key=steps.__getitem__):
            yield (*variant, *step)


def cost_of(variant: Variant) -> float:
    """A change that is repeated in other directions counts little more than once."""
    costs = {change.signature: change.cost for change in variant}
    return sum(costs.values()) + 0.3 * (len(variant) - len(costs))
