"""Why a program is slow: the line that takes the time, and how many moves its search makes."""

from collections.abc import Iterator
from typing import NamedTuple

from tilemax.anatomy.dissection import all_plays, dissect
from tilemax.anatomy.routines import Anatomy
from tilemax.cases.contest import Case
from tilemax.checklist import Part
from tilemax.code import facts, speedups
from tilemax.code.outline import Code
from tilemax.code.searches import pushed_to
from tilemax.code.spans import merging_of
from tilemax.code.tree import Node
from tilemax.explaining import places, pruning
from tilemax.finding import Place
from tilemax.messages import checklist
from tilemax.messages import obstacles as words
from tilemax.phrase import Phrase
from tilemax.rules import DIRECTIONS
from tilemax.search.driver import CONTEST_MOVES
from tilemax.watching.observer import Observe
from tilemax.watching.profile import Profile, profile_of, spinning_loop

SPARE_MOVES = 1.5  # times those that are needed, from which a search counts as too large
PARTS = {**checklist.PARTS, Part.MOVE: words.THE_MOVE, Part.RESTORING: words.COPYING}


class Slowness(NamedTuple):
    place: Place | None = None
    remarks: tuple[Phrase, ...] = ()
    is_endless: bool = False


class SlowRun(NamedTuple):
    case: Case
    seconds: float  # or more, if it was stopped
    allowed: float
    should_be_quick: bool  # since its board is small, and its lines are short


def slowness(code: Code, observe: Observe, run: SlowRun, busy: list[Case], moves: int) -> Slowness:
    profile = profile_of(code, observe, run.case)
    loop = spinning_loop(code, profile) if profile else None
    if profile and loop and (run.should_be_quick or is_no_search(code, loop)):
        remark = words.SPINS.about(line=loop.first_line, turns=profile.runs[loop])
        return Slowness(places.place_among([loop], is_sure=True), (remark,), is_endless=True)
    place, remarks = None, list[Phrase]()
    if profile and profile.time.total() > 0:
        [(hottest, _)] = profile.time.most_common(1)
        place = places.place_among([hottest], is_sure=True)
        remarks += where_it_goes(code, profile, hottest)
    if moves > CONTEST_MOVES:
        remarks += pruning.advice(code, observe, busy[:3], moves)
    elif not run.case.problem and (anatomy := dissect(code, observe, busy)):
        remarks += size_or_cost(moves_made(anatomy, observe, busy[-1]), run, moves)
    return Slowness(place, tuple(remarks))


def is_no_search(code: Code, loop: Node) -> bool:
    """A loop over cells ends within moments on any board."""
    inside = code.inside(loop)
    has_a_queue = any(facts.takes_from_a_queue(s) and any(pushed_to(s)) for s in inside)
    return facts.is_open_loop(loop) and not has_a_queue and not merging_of(code).moves_a_board(loop)


def part_of(code: Code, statement: Node) -> Part:
    merging = merging_of(code)
    searches = {None, *merging.searches, *code.functions.get("main", ())}
    moving = {f for f in merging.loops if f in code.statements} - searches
    if speedups.is_a_copy(statement):
        return Part.RESTORING
    if statement.function in moving or moving.intersection(statement.loops[:2]):
        return Part.MOVE
    is_scoring = statement in places.scoring_statements(code) or "max" in statement.names
    return Part.SCORING if is_scoring else Part.SEARCH


def where_it_goes(code: Code, profile: Profile, hottest: Node) -> Iterator[Phrase]:
    part, total = part_of(code, hottest), profile.time.total()
    of_its_part = sum(time for s, time in profile.time.items() if part_of(code, s) is part)
    yield words.HOT_LINE.about(
        line=hottest.first_line,
        share=profile.time[hottest] / total,
        runs=profile.runs[hottest],
        part=PARTS[part],
        part_share=of_its_part / total,
    )
    copies = [s for s, time in profile.time.items() if 10 * time > total and speedups.is_a_copy(s)]
    if any(speedups.deep_copies(statement) for statement in copies):
        yield words.DEEP_COPIES.about(copy=code.grammar.dialect.board_copy.format("board"))
    for statement in (s for s in copies if speedups.lane_loop_around(code, s)):
        yield words.COPIES_FOR_EACH_LANE.about(line=statement.first_line)


def moves_made(anatomy: Anatomy, observe: Observe, case: Case) -> int:
    routines = [routine for routine in anatomy.routines if routine.plays]
    return sum(map(len, all_plays(anatomy, observe, routines, [case]))) if routines else 0


def size_or_cost(made: int, run: SlowRun, moves: int) -> Iterator[Phrase]:
    """`made` was counted on a small board, where a prune leaves out the most."""
    needed = sum(len(DIRECTIONS) ** depth for depth in range(1, moves + 1))
    is_too_large = made > SPARE_MOVES * needed
    if is_too_large:
        yield words.SEARCH_TOO_LARGE.about(made=made, needed=needed)
        if made == moves * len(DIRECTIONS) ** moves:
            yield words.REPLAYS_LINES.about()
    if made and not is_too_large:
        yield words.MOVE_TOO_COSTLY.about(made=made, needed=needed)
    elif made and run.seconds / made * needed > run.allowed:
        yield words.ALSO_TOO_COSTLY.about(needed=needed)
