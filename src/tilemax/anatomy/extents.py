"""Which spans are whole moves: not an inner loop, nor a merge without its slides, nor two moves."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from tilemax.anatomy import judge
from tilemax.anatomy.holders import Holders, changed_names, holders_of
from tilemax.anatomy.passes import Pass, Timeline
from tilemax.code import facts
from tilemax.code.spans import Merging, Span, items_beside
from tilemax.code.tree import STATEMENTS, Kind, Node
from tilemax.watching.grids import shape_of
from tilemax.word import Word

CLEARLY = 0.08  # more like a move


class Effect(Word):
    """What an item does to the boards."""

    NONE = "none"
    SHIFTS = "shifts"  # it makes a board that was not there before
    GOES_BACK = "goes back"  # to an earlier board
    GOES_ON = "goes on"  # with the search, or with another move


class Extent(NamedTuple):
    span: Span
    holders: Holders
    likeness: float
    has_slides: bool  # in statements of their own, beside the one that merges


def whole_moves(merging: Merging, timelines: list[Timeline], sizes: set[str]) -> list[Extent]:
    """`sizes` are the variables that hold the board's size."""
    extents = []
    for span, has_slides in dict(grown_spans(merging, timelines)).items():
        if found := holders_of(span, passes_of(span, timelines)):
            extents.append(Extent(span, *found, has_slides))

    def inner_of(outer: Extent, among: list[Extent]) -> list[Extent]:
        return [extent for extent in among if outer.span.includes(extent.span)]

    kept: list[Extent] = []
    for outer in sorted(extents, key=lambda extent: len(inner_of(extent, extents))):
        inner = inner_of(outer, kept)
        if not inner or is_more_whole(outer, inner, timelines, sizes):
            kept = [*(extent for extent in kept if extent not in inner), outer]
    return sorted(kept, key=lambda extent: extent.span.first.start)


def passes_of(span: Span, timelines: list[Timeline]) -> list[Pass]:
    return [one for timeline in timelines for one in timeline.passes(span)]


def is_more_whole(
    outer: Extent, inner: list[Extent], timelines: list[Timeline], sizes: set[str]
) -> bool:
    if all(extent.likeness >= judge.TURNED for extent in inner):
        return False
    if any(goes_over_its_cells(loop, inner, sizes) for loop in outer.span.items):
        return True
    inner_passes = sum(len(passes_of(extent.span, timelines)) for extent in inner)
    is_nearer = outer.likeness > fmean(extent.likeness for extent in inner) + CLEARLY
    if inner_passes < 1.5 * len(passes_of(outer.span, timelines)):
        return outer.has_slides or (is_nearer and outer.likeness >= judge.TURNED)
    # A move may repeat one pass until the tiles rest.
    is_a_search = any(map(facts.takes_from_a_queue, outer.span.statements))
    return is_nearer and any(map(facts.is_open_loop, outer.span.items)) and not is_a_search


def goes_over_its_cells(loop: Node, inner: list[Extent], sizes: set[str]) -> bool:
    """Whether it counts to the board's size, and the loops right inside it use the count."""
    if len(inner) != 1 or inner[0].span.first.enclosing[:1] != [loop] or not loop.names & sizes:
        return False
    span = inner[0].span
    is_counted_with = any(s.names & facts.bound_names(loop) for s in span.statements)
    return loop.kind is span.first.kind is Kind.LOOP and is_counted_with


def grown_spans(merging: Merging, timelines: list[Timeline]) -> Iterator[tuple[Span, bool]]:
    """Each core with the slides around it, and whether there are any."""
    code = merging.code
    for core in merging.cores:
        items = items_beside(core)
        first = last = items.index(core)
        # Four tests of the direction, one after another, are one choice.
        while is_choice(merging, core, items[first - 1 : first]):
            first -= 1
        while is_choice(merging, core, items[last + 1 : last + 2]):
            last += 1
        start, stop = first, last
        passes = passes_of(Span(code, tuple(items[first : last + 1])), timelines)
        for index in reversed(range(first)):
            effect = effect_of(merging, items[index], timelines)
            if effect in (Effect.GOES_BACK, Effect.GOES_ON):
                break
            if effect is Effect.SHIFTS and tests_tiles(Span(code, (items[index],))):
                start = index
        for index in range(last + 1, len(items)):
            effect = effect_of(merging, items[index], timelines)
            # Tiles that were merged in lists have yet to be written to a board.
            is_unwritten = stop == last and not any(map(ages_of_changes, passes))
            if effect is Effect.SHIFTS or (effect is Effect.GOES_BACK and is_unwritten):
                stop = index
            elif effect is not Effect.NONE:
                break
        yield Span(code, tuple(items[start : stop + 1])), (start, stop) != (first, last)


def is_choice(merging: Merging, core: Node, others: list[Node]) -> bool:
    both = [core, *others]
    return len(both) == 2 and all(s.kind is Kind.BRANCH and s in merging.cores for s in both)


def tests_tiles(span: Span) -> bool:
    """A slide must, and a copy or a rotation does not."""
    return any(
        s.kind is Kind.BRANCH or facts.is_open_loop(s) or s.holding(Kind.CHOICE, Kind.COMPREHENSION)
        for s in span.reach
    )


def effect_of(merging: Merging, item: Node, timelines: list[Timeline]) -> Effect:
    if item in merging.cores or merging.goes_on_searching(item):
        return Effect.GOES_ON
    if not any(node.kind in STATEMENTS for node in item.walk()):
        return Effect.NONE
    passes = passes_of(Span(merging.code, (item,)), timelines)
    if any(map(makes_a_board, passes)) or any(takes_apart(one, item) for one in passes):
        return Effect.SHIFTS
    return Effect.GOES_BACK if 2 * sum(map(goes_back, passes)) > len(passes) else Effect.NONE


def ages_of_changes(one: Pass) -> list[int]:
    """For each board that it wrote, the event at which that was first seen."""
    shapes = (shape_of(one.after.grids[name]) for name in changed_names(one))
    return [one.timeline.first_seen[shape] for shape in shapes if shape in one.timeline.first_seen]


def makes_a_board(one: Pass) -> bool:
    return any(index > one.first for index in ages_of_changes(one))


def takes_apart(one: Pass, item: Node) -> bool:
    """Rows that have lost their empty cells are no longer seen as a board."""
    gone = {name.lstrip(".") for name in one.before.grids.keys() - one.after.grids.keys()}
    return item.kind is Kind.LOOP and any(node.text in gone for node in item.walk())


def goes_back(one: Pass) -> bool:
    latest = max(index for index in one.timeline.first_seen.values() if index <= one.first)
    return any(index < latest for index in ages_of_changes(one))
