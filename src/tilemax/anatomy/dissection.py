"""Makes the anatomy, from the first moves of a probed program on a few boards."""

from collections.abc import Iterable, Iterator

from tilemax.anatomy import directions, lanes
from tilemax.anatomy.directions import Seen, Way
from tilemax.anatomy.extents import whole_moves
from tilemax.anatomy.holders import variable_in
from tilemax.anatomy.passes import Timeline, loops_over_lanes, probes_around_moves, probes_of
from tilemax.anatomy.routines import Anatomy, Play, Routine, play_of, probes_for
from tilemax.anatomy.unseen import unseen_routines
from tilemax.cases.contest import Case
from tilemax.code.outline import Code
from tilemax.code.spans import Span, merging_of
from tilemax.code.tree import Kind
from tilemax.rules import DIRECTIONS
from tilemax.watching.observer import Observe
from tilemax.watching.trace import Request

# Bytes of trace: for the first few moves, for about a hundred, and for a search on a small board.
FIRST_LOOK, OPENING, WHOLE = 30_000, 130_000, 1_500_000
READS = 20  # after each probe; a span has read its direction and the board's size by then
MANY_READS = 150  # for one that reads a part of its direction only after a whole lane
BOARDS_FOR_SPANS = 3
FEW_BOARDS = 12  # then its first moves have left no tile to move
LEAST_LIKENESS = 0.5  # under this, a lane function shows the moves better than its caller


def dissect(code: Code, observe: Observe, cases: list[Case]) -> Anatomy | None:
    """The first two of `cases` differ in size. None if no variable was seen to hold the board."""
    merging = merging_of(code)
    probes = probes_around_moves(merging, closed=set())
    # A run that makes one move shows only one direction.
    problem = cases[0].problem
    runs_a_board = len(problem.directions) if problem else 1
    if not (first_look := at_its_offset(code, observe, cases[: 2 * runs_a_board], probes)):
        return None
    offset, timelines = first_look
    probes = probes_around_moves(merging, loops_over_lanes(merging, timelines))
    timelines = recorded(code, observe, cases, Request(0, offset, probes, room=OPENING))
    is_size = sizes_in(code, timelines)
    sizes = {name for (_, name), is_always in is_size.items() if is_always}
    extents = whole_moves(merging, timelines[: BOARDS_FOR_SPANS * runs_a_board], sizes)
    found = [Routine(extent.span, extent.holders) for extent in extents]
    has_run_dry = not problem and any(
        len(timeline.first_seen) < FEW_BOARDS for timeline in timelines[:1]
    )
    if has_run_dry and any(unseen_routines(merging, found)):
        whole = recorded(code, observe, cases[2:4], Request(0, offset, probes, room=WHOLE))
        timelines = [timelines[0], *whole, *timelines[1:2], *timelines[4:]]
        extents = whole_moves(merging, timelines[:BOARDS_FOR_SPANS], sizes)
        is_size = sizes_in(code, timelines)
    routines = [Routine(e.span, e.holders, probes_of(e.span, probes)) for e in extents]
    anatomy = Anatomy(code, offset, routines, is_size, READS)
    if problem and len(problem.sizes) == 1:
        anatomy.fixed_size = problem.sizes[0]
    ways = all_ways(routines, timelines, offset)
    if any(way.is_mixed for way in ways):
        request = Request(0, offset, probes, room=3 * OPENING)
        anatomy.reads = MANY_READS
        timelines = recorded(code, observe, cases, request, MANY_READS)
        ways = all_ways(routines, timelines, offset)
    judge_routines(routines, ways, timelines)

    is_unclear = all(extent.likeness < LEAST_LIKENESS for extent in extents)
    suspects = {f for routine in routines if routine.is_wrong for f in routine.span.helpers}
    of_lanes = [r for r in lanes.lane_routines(code) if not routines or r.span.function in suspects]
    if of_lanes:
        probes = probes_for(of_lanes)
        timelines = recorded(code, observe, cases, Request(0, offset, probes, room=OPENING // 2))
        judge_routines(of_lanes, all_ways(of_lanes, timelines, offset), timelines)
        anatomy.lane_routines = [routine for routine in of_lanes if routine.plays]
        anatomy.sizes = sizes_in(code, timelines) | anatomy.sizes
        if is_unclear and (not routines or any(routine.is_wrong for routine in of_lanes)):
            anatomy.routines = list(anatomy.lane_routines)
    anatomy.routines += unseen_routines(merging, anatomy.routines)
    return anatomy


def at_its_offset(
    code: Code, observe: Observe, cases: list[Case], probes: frozenset[int]
) -> tuple[int, list[Timeline]] | None:
    """A list of the input's words holds the board from 0, even if the moves count from 1."""
    moved = {name for core in merging_of(code).cores for name in Span(code, (core,)).names}
    found = []
    for offset in (0, 1):
        timelines = recorded(code, observe, cases, Request(0, offset, probes, room=FIRST_LOOK))
        holders = {variable_in(name) for line in timelines for name in line.names_of_the_start()}
        if holders & moved or (holders and not moved):
            return offset, timelines
        if holders:
            found.append((offset, timelines))
    return found[0] if found else None


def recorded(
    code: Code, observe: Observe, cases: list[Case], request: Request, reads: int = READS
) -> list[Timeline]:
    asked = [(c, request._replace(size=c.board.size, reads=reads, may_exit=True)) for c in cases]
    observed = zip(cases, observe(asked), strict=True)
    return [Timeline(code, case, seen.trace.events) for case, seen in observed if seen]


def sizes_in(code: Code, timelines: list[Timeline]) -> dict[tuple[object, str], bool]:
    always: dict[tuple[object, str], bool] = {}
    for timeline in timelines:
        for number, value in {read for event in timeline.events for read in event.reads}:
            node = code.nodes[number]
            if node.kind in (Kind.NAME, Kind.MEMBER) and not node.is_in_a_driver:
                key = node.function, node.text
                always[key] = always.get(key, True) and value == timeline.case.board.size
    return always


def seen_in(routine: Routine, timeline: Timeline, offset: int) -> Iterator[Seen]:
    if routine.moves_a_lane:
        yield from lanes.stacked(routine, timeline, offset)
    elif routine.holders:
        for one in timeline.passes(routine.span):
            if boards := routine.holders.boards(one):
                yield Seen(one, *boards)


def all_ways(routines: list[Routine], timelines: list[Timeline], offset: int) -> list[Way]:
    """Gives each routine its passes and its selectors."""
    seen, ways = {}, []
    for routine in routines:
        own = seen[routine] = [one for line in timelines for one in seen_in(routine, line, offset)]
        routine.passes = [one.one for one in own]
        made = sum(len(line.passes(routine.span)) for line in timelines)
        routine.is_seen_in_part = len(own) < made
        routine.selectors = directions.selectors_of(routine.span, own)
        ways += directions.ways_of(routine, own)
    is_unclear = not any(way.right_directions(may_be_turned=True) or way.is_mixed for way in ways)
    if len(routines) > 2 or len(ways) >= len(DIRECTIONS) or not is_unclear:
        return ways
    for routine in (routine for routine in routines if not routine.moves_a_lane):
        each = len(DIRECTIONS) // len(routines)
        selectors = directions.selectors_of(routine.span, seen[routine], each)
        routine.selectors = selectors or routine.selectors
    return [way for routine in routines for way in directions.ways_of(routine, seen[routine])]


def judge_routines(routines: list[Routine], ways: list[Way], timelines: list[Timeline]) -> None:
    """Finds their directions, and gives them their plays."""
    for routine in dict.fromkeys(way.routine for way in ways if way.is_mixed):
        routine.has_hidden_choice, routine.selectors = True, ()
        seen = [one for way in ways if way.routine is routine for one in way.seen]
        others = [way for way in ways if way.routine is not routine]
        ways = [*others, *directions.ways_of(routine, seen)]
    of_one_run = [one for way in ways for one in way.seen if one.one.timeline is timelines[0]]
    of_one_run.sort(key=lambda one: one.one.first)
    is_turning = directions.turns_the_board(of_one_run) and not timelines[0].case.problem
    directions.name_directions(ways, is_turning)
    moving = [way for way in ways if way.choice in way.routine.directions]
    for way in moving:
        way.routine.is_finished_later |= directions.is_finished_later(way)
    for routine, choice, seen in moving:
        routine.plays += (play_of(routine, one, choice, *boards) for one, *boards in seen)
    if not is_turning:
        return
    for timeline in timelines:
        plays = [p for routine in routines for p in routine.plays if p.case == timeline.case]
        directions.place_on_the_input(in_order(plays), timeline.start)


def in_order(plays: Iterable[Play]) -> list[Play]:
    return sorted(plays, key=lambda play: play.steps.start)


def all_plays(
    anatomy: Anatomy, observe: Observe, routines: list[Routine], cases: list[Case]
) -> list[list[Play]]:
    """For each board, those of the whole search, as far as a trace holds them."""
    probes = probes_for(routines)
    needs_reads = any(routine.selectors or routine.moves_a_lane for routine in routines)
    request = Request(0, anatomy.offset, probes, room=WHOLE)
    found = []
    for timeline in recorded(
        anatomy.code, observe, cases, request, anatomy.reads if needs_reads else 0
    ):
        plays = []
        for routine in routines:
            for seen in seen_in(routine, timeline, anatomy.offset):
                if (choice := directions.choice_in(routine, seen)) in routine.directions:
                    plays.append(play_of(routine, seen.one, choice, seen.before, seen.after))
        found.append(in_order(plays))
    return found
