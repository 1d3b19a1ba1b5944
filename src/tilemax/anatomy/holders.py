"""The variables that hold the board before a span and after it."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from tilemax.anatomy import judge
from tilemax.anatomy.passes import Pass
from tilemax.code import facts
from tilemax.code.spans import Span
from tilemax.code.tree import Kind
from tilemax.watching.grids import Grid, moves_of, shape_of

RETURNED = "return"
PASSES_SCORED = 24
NEARLY = 0.05  # in likeness


class Holders(NamedTuple):
    """By the names in a trace. `boards[]` is whichever of an array's boards the pass changed."""

    source: str
    target: str
    lag: int = 0  # by which the source's index is below the target's

    def boards(self, one: Pass) -> tuple[Grid, Grid] | None:
        source, target = self.source, self.target
        if "[]" in target:
            changed = [name for name in changed_names(one) if without_index(name) == target]
            if not changed:
                return None
            target = changed[0]
            index = int(target.partition("[")[2].partition("]")[0])
            source = source.replace("[]", f"[{index - self.lag}]")
        before, after = one.before.grids.get(source), one.after.grids.get(target)
        return (before, after) if before and after and judge.can_be_judged(before) else None


def without_index(name: str) -> str:
    array, bracket, rest = name.partition("[")
    return f"{array}[]{rest.partition(']')[2]}" if bracket else name


def variable_in(name: str) -> str:
    """`cells` in `.game.cells[2]`."""
    return name.partition("[")[0].rpartition(".")[2]


def changed_names(one: Pass) -> list[str]:
    return [name for name, grid in one.after.grids.items() if one.before.grids.get(name) != grid]


def holders_of(span: Span, passes: list[Pass]) -> tuple[Holders, float] | None:
    """The pair whose boards are most like a move, with that likeness. None for one lane's code."""
    all_passes = [one for one in passes if has_tiles(span, one)]
    passes = all_passes[:: len(all_passes) // PASSES_SCORED + 1]
    scores = {}
    for holders in possible_holders(span, passes):
        pairs = list(filter(None, map(holders.boards, passes)))
        if 3 * len(pairs) > len(passes) and not changes_one_lane(holders, passes):
            changes = [pair for pair in pairs if pair[0] != pair[1]]
            if changes and all(shape_of(before) == shape_of(after) for before, after in changes):
                continue  # it is only turned
            likeness = [max(judge.likeness(*pair).values()) for pair in changes]
            scores[holders] = round(fmean(likeness or [0]), 3)

    def preference(holders: Holders) -> tuple[bool, bool, int, bool, bool, float]:
        """A backup holds the same tiles as the board that is moved. So may the last result in a
        second array, but only on boards that have settled, so all passes count here."""
        pairs = list(filter(None, map(holders.boards, all_passes)))
        right = sum(after in moves_of(before).values() for before, after in pairs)
        is_read_here = any(variable_in(holders.source) in s.names for s in span.statements)
        is_in_place = holders.source == holders.target
        is_apart = is_only_read(span, holders.source) and starts_apart(holders, all_passes)
        return right == len(pairs), is_apart, right, is_in_place, is_read_here, scores[holders]

    alike = [holders for holders in scores if scores[holders] >= max(scores.values()) - NEARLY]
    best = max(alike, key=preference) if len(alike) > 1 else next(iter(alike), None)
    return (best, scores[best]) if best else None


def written_in(span: Span) -> set[str]:
    return {cell.name for statement in span.reach for cell in facts.targets(statement)}


def is_only_read(span: Span, name: str) -> bool:
    return variable_in(name) in span.names - written_in(span)


def starts_apart(holders: Holders, passes: list[Pass]) -> bool:
    """Whether the source is more than a copy of what the target holds anyway."""
    grids = (one.before.grids for one in passes)
    return any(own.get(holders.source) != own.get(holders.target) for own in grids)


def has_tiles(span: Span, one: Pass) -> bool:
    """An earlier wrong move may have left none."""
    used = [grid for name, grid in one.before.grids.items() if variable_in(name) in span.names]
    return any(map(judge.can_be_judged, used or one.before.grids.values()))


def possible_holders(span: Span, passes: list[Pass]) -> Iterator[Holders]:
    def is_used(name: str) -> bool:
        return variable_in(name) in span.names or name.lstrip(".").split(".")[0] in span.names

    def is_hidden(name: str) -> bool:
        return name.startswith(".") and name[1:] in sources

    sources = {name: grid for one in passes for name, grid in one.before.grids.items()}
    targets = dict.fromkeys(
        name
        for one in passes
        for name in changed_names(one)
        if one.timeline.may_be_a_board(one.after.grids[name])
        and (is_used(name) or (name == RETURNED and span.last.kind is Kind.RETURN))
    )
    used = [name for name in sources if is_used(name) and not is_hidden(name)]
    read_first = Span(span.code, span.items[:1]).names
    used = [source for source in used if variable_in(source) in read_first] or used
    made = facts.assignment(span.last)
    cells = (cell for s in span.statements for cell in facts.targets(s))
    boards_written = {cell.name for cell in cells if len(facts.subscripts(cell)) > 1}
    hands_it_on = (made and not made.is_cell) or span.last.kind is Kind.RETURN
    # What goes into a board that the probes cannot see is not known to be nothing.
    is_all_seen = boards_written <= set(map(variable_in, sources))
    if not targets and not hands_it_on and is_all_seen:
        # Nothing changed: neither a second array that it writes to, nor else the board itself.
        written = written_in(span)
        empty = [name for name in used if variable_in(name) in written and not any(sources[name])]
        yield from (Holders(source, next(iter(empty), source)) for source in used)
    arrays = Counter(without_index(name) for name in targets if "[" in name)
    for target in (name for name in targets if arrays[without_index(name)] < 2):
        # The span may go on with lists that were made from the board just before it.
        is_new = target not in sources
        yield from (Holders(source, target) for source in used or (sources if is_new else ()))
    for array in arrays:
        yield from (Holders(array, array), Holders(array, array, lag=1))
        yield from (Holders(source, array) for source in used if "[" not in source)


def changes_one_lane(holders: Holders, passes: list[Pass]) -> bool:
    own = holders._replace(source=holders.target, lag=0)
    pairs = [(one.before.grids.get(own.target), one.after.grids.get(own.target)) for one in passes]
    if "[]" in own.target:
        pairs = list(filter(None, map(own.boards, passes)))
    changes = [(old, new) for old, new in pairs if new and old != new]
    return bool(changes) and not any(
        not old or judge.crosses_lanes(old, new) for old, new in changes
    )
