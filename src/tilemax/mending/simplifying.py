"""What is done with a variant that passes: it loses all that it can, and each part is explained."""

from tilemax.cases.contest import Case
from tilemax.code.facts import is_comparison
from tilemax.code.tree import Kind
from tilemax.code.trial import traps
from tilemax.mending.change import Change, ProgramFacts
from tilemax.mending.operators.statements import deletion_of
from tilemax.mending.ranking import cost_of
from tilemax.mending.screening import Screening
from tilemax.mending.search import Search
from tilemax.mending.trials import Variant
from tilemax.messages import mending as words

NATURAL_COST = 3.5  # above this, a plainer change to the same code is worth looking for
NONSENSE = 10  # added to the cost of a change that only disables what it changes
MOST_ALTERNATIVES = 80


def groups_in(variant: Variant) -> list[Variant]:
    """One edit that is repeated in other directions counts as one."""
    groups: dict[object, list[Change]] = {}
    for change in sorted(variant, key=lambda change: change.node.start):
        groups.setdefault(change.signature, []).append(change)
    return [tuple(group) for group in groups.values()]


def without(variant: Variant, part: Variant) -> Variant:
    return tuple(change for change in variant if change not in part)


def simplified(search: Search, variant: Variant) -> Variant:
    screening = search.screening
    while not search.budget.is_spent:
        parts = [*groups_in(variant), *((change,) for change in variant)]
        smaller = list(filter(None, dict.fromkeys(without(variant, part) for part in parts)))
        trapped = disabling(search.program, variant, variant)
        screening.trials.build([*smaller, *trapped, *alternatives(search, variant)])
        idle = {trapped[passing] for passing in screening.passing(list(trapped))}
        variant = tuple(c._replace(cost=NONSENSE) if c in idle else c for c in variant)
        if passing := screening.passing(smaller):
            variant = min(passing, key=cost_of)
            continue
        passing = screening.passing(alternatives(search, variant))
        tested = {
            own: other for other in passing for own in disabling(search.program, other, other)
        }
        nonsense = {tested[own] for own in screening.passing(list(tested))}
        if not (plainer := [other for other in passing if other not in nonsense]):
            break
        variant = min(plainer, key=cost_of)
    return variant


def disabling(program: ProgramFacts, variant: Variant, suspects: Variant) -> dict[Variant, Change]:
    """Variants that pass only if a suspect merely disables something, each with that suspect.

    A changed test may always come out alike, and another statement may be as good as deleted.
    """
    found = {}
    for change in suspects:
        statement = change.node.statement
        rest = without(variant, (change,))
        is_altered = change.kind in (words.MOVED, words.JUMP) or (
            statement.kind is Kind.SIMPLE and change.node is not statement
        )
        for deletion in deletion_of(program, statement):
            if is_altered and not any(map(deletion.clashes_with, rest)):
                found[(deletion, *rest)] = change
        condition = statement.part("condition") if statement.kind is Kind.BRANCH else None
        if condition and all(
            condition.start <= e.start and e.end <= condition.end for e in change.edits
        ):
            tests = (n for n in change.node.ancestors() if n in condition.head and is_comparison(n))
            is_replaced = len(change.edits) == 1 and change.edits[0].closing is None
            for trap in traps(program.code, next(tests, condition) if is_replaced else condition):
                with_trap = change._replace(edits=(trap, *change.edits))
                found[(with_trap, *rest)] = change
    return found


def alternatives(search: Search, variant: Variant) -> list[Variant]:
    """With a plainer change to the same code in the place of an odd one."""
    found = []
    for odd in (change for change in variant if change.cost > NATURAL_COST):
        statement, rest = odd.node.statement, without(variant, (odd,))
        near = {statement, *search.program.code.inside(statement), *statement.enclosing[:1]}
        for change in search.ranking.changes:
            is_plainer = change.cost < odd.cost - 0.5 and change.node.statement in near
            if not is_plainer or search.screening.trials.is_costly(change):
                continue
            if not any(map(change.clashes_with, rest)):
                found.append((*rest, change))
    return sorted(found, key=cost_of)[:MOST_ALTERNATIVES]


def failing_without(screening: Screening, variant: Variant) -> dict[Variant, Case | None]:
    """For each of its edits, the smallest board that needs it."""
    screening.trials.budget.spent = 0  # what is left to do is small, and must not be cut off
    groups = groups_in(variant)
    others = [without(variant, group) for group in groups]
    smallest = {}
    for group, passed in zip(groups, screening.passed_by(others), strict=True):
        failing = (case for case in screening.boards if case not in passed)
        smallest[group] = min(failing, key=lambda case: case.board.size, default=None)
    return smallest
