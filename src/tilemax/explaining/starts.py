"""Faults of restoring that the moves show by themselves, by the boards that they start from."""

from itertools import pairwise, takewhile

from tilemax.anatomy.dissection import all_plays
from tilemax.anatomy.holders import variable_in
from tilemax.anatomy.routines import Anatomy, Play
from tilemax.cases.contest import Case
from tilemax.checklist import Part
from tilemax.code import facts
from tilemax.code.cells import field_of
from tilemax.code.searches import searches_in
from tilemax.code.spans import Span, items_beside
from tilemax.code.tree import Kind, Node
from tilemax.explaining.places import place_among
from tilemax.finding import Area, Evidence, Finding, Picture, new_finding
from tilemax.messages import findings as words
from tilemax.phrase import Phrase
from tilemax.rules import DIRECTIONS
from tilemax.watching.grids import grid_of, rows_of, shape_of
from tilemax.watching.observer import Observe

MANY_MOVES = 24  # far more than one line has


def start_finding(anatomy: Anatomy, observe: Observe, case: Case) -> Finding | None:
    """Every direction changes `case`, so that a search has no reason to leave one out."""
    routines = [routine for routine in anatomy.routines if routine.plays]
    runs = all_plays(anatomy, observe, routines, [case]) if routines else []
    plays = [play for run in runs for play in run]
    if len(plays) < MANY_MOVES or any(routine.moves_a_lane for routine in routines):
        return None
    return result_unused(plays) or never_back(plays) or unknown_start(plays) or changed_early(plays)


def finding_of(name: str, summary: Phrase, suspects: list[Node], *pictures: Picture) -> Finding:
    evidence = Evidence(summary, place_among(suspects), pictures, part=Part.RESTORING)
    return new_finding(Area.SEARCH, name, evidence)


def users_of(play: Play) -> list[Node]:
    """The statements of the search that make this move, and those that go on from it."""
    span = play.routine.span
    code, searches = span.code, searches_in(span.code)
    calling = [s for search in searches for s in search.statements if s.kind is Kind.SIMPLE]
    calls = [
        s
        for s in calling
        if span.function in code.reached_from([s]) and s.function is not span.function
    ]
    steps = [step for search in searches for step in search.steps]
    return [*(s for s in calls if s not in steps), *steps] or [span.first]


def source_of(play: Play) -> str:
    return variable_in(play.routine.holders.source) if play.routine.holders else ""


def result_unused(plays: list[Play]) -> Finding | None:
    if {shape_of(play.before) for play in plays} != {shape_of(grid_of(plays[0].case.board))}:
        return None
    summary = words.ALWAYS_FROM_THE_INPUT.about(count=len(plays), name=source_of(plays[0]))
    return finding_of("moved-copy-discarded", summary, users_of(plays[0])[::-1])


def never_back(plays: list[Play]) -> Finding | None:
    if any(shape_of(one.after) != shape_of(following.before) for one, following in pairwise(plays)):
        return None
    summary = words.NEVER_PUT_BACK.about(count=len(plays), name=source_of(plays[0]))
    return finding_of("board-not-restored", summary, users_of(plays[0]))


def unknown_start(plays: list[Play]) -> Finding | None:
    if any(play.routine.is_seen_in_part for play in plays):
        return None
    known = {shape_of(grid_of(plays[0].case.board))}
    for play in plays:
        if shape_of(play.before) not in known:
            picture = Picture(words.STARTED_FROM, rows_of(play.before))
            return finding_of("board-not-restored", words.UNKNOWN_START, users_of(play), picture)
        known.add(shape_of(play.after))
    return None


def changed_early(plays: list[Play]) -> Finding | None:
    """In a search by layers, a direction is played on the result of the one before it."""
    start = shape_of(grid_of(plays[0].case.board))
    first = list(takewhile(lambda play: shape_of(play.before) == start, plays))
    if not 1 < len(first) < len(DIRECTIONS):
        return None
    last, following = first[-1], plays[len(first)]
    holders = last.routine.holders
    tried = {play.on_the_input or play.direction for play in first}
    is_in_place = holders is not None and holders.source == holders.target
    is_only_one_way = len({play.direction for play in plays}) == 1  # on boards that it turns
    is_new_direction = (
        is_only_one_way or (following.on_the_input or following.direction) not in tried
    )
    if not (
        is_in_place and is_new_direction and shape_of(following.before) == shape_of(last.after)
    ):
        return None
    summary = words.MOVED_IN_PLACE.about(count=len(first), name=source_of(last))
    return finding_of("board-not-restored", summary, users_of(last))


def shared_tiles(anatomy: Anatomy) -> Finding | None:
    """A move into a second array changed the first as well, since both hold the same objects."""
    for routine in anatomy.routines:
        holders, span = routine.holders, routine.span
        if not holders or holders.source == holders.target or routine.moves_a_lane:
            continue
        source, target = variable_in(holders.source), variable_in(holders.target)
        changed = [
            (one.before.grids[holders.source], one.after.grids[holders.source])
            for one in routine.passes
            if one.before.grids.get(holders.source) != one.after.grids.get(holders.source)
        ]
        handing = [s for s in span.statements if hands_a_cell_over(s, source, target)]
        if changed and handing and field_of(span, source):
            before, after = changed[0]
            pictures = Picture(words.BEFORE, rows_of(before)), Picture(words.YOURS, rows_of(after))
            summary = words.TILES_ARE_SHARED.about(name=target, other=source)
            place = place_among(handing[:1], is_sure=True)
            evidence = Evidence(summary, place, pictures, is_usual=False, part=Part.RESTORING)
            return new_finding(Area.SEARCH, "board-not-restored", evidence)
    return None


def hands_a_cell_over(statement: Node, source: str, target: str) -> bool:
    made = facts.assignment(statement)
    if not made or made.name != target:
        return False
    return made.value.name == source and len(facts.subscripts(made.value)) == 2


def undoing_move(anatomy: Anatomy) -> Node | None:
    """A statement that makes a move just after the search has come back from one."""
    code = anatomy.code
    movers = {routine.span.function for routine in anatomy.routines} - {*code.recursive}
    for step in (step for search in searches_in(code) for step in search.steps):
        items = items_beside(step)
        for last in items[items.index(step) + 1 :][-1:]:
            if last.kind is Kind.SIMPLE and step.loops:
                helpers = Span(code, (last,)).helpers
                if helpers & movers and step.function not in code.called_by(last):
                    return last
    return None
