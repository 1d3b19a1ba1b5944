"""Watches a probed program on some boards, and says what it saw of each part."""

from typing import NamedTuple

from tilemax.anatomy.dissection import all_plays, dissect
from tilemax.anatomy.routines import Anatomy
from tilemax.anatomy.stand_ins import with_right_moves
from tilemax.cases.contest import Case
from tilemax.code.outline import Code
from tilemax.explaining import scoring_faults, search_faults, starts
from tilemax.explaining.copies import rows_that_are_one
from tilemax.explaining.move_faults import move_findings
from tilemax.explaining.restoring import restoring_finding, wrong_starts
from tilemax.explaining.searches import Searches
from tilemax.explaining.winning_line import skipped_move
from tilemax.finding import Finding, Watched, evidence_of
from tilemax.messages import findings as words
from tilemax.watching.observer import Edge, Observe
from tilemax.watching.recording import Recorder, find_site
from tilemax.watching.trace import Request

BOARDS_DISSECTED = 6
BOARDS_REPLAYED = 2  # whole, where the search made a board that no move gives


class Sight(NamedTuple):
    watched: Watched
    findings: list[Finding]
    anatomy: Anatomy | None = None
    searches: Searches | None = None  # only while its moves are right


def watch(
    code: Code, observe: Observe, cases: list[Case], moves: int, only_moves: bool = False
) -> Sight:
    """`cases` are the busy boards, a failing one and others. Wrong moves are stood in for later."""
    anatomy = dissect(code, observe, cases[:BOARDS_DISSECTED])
    if anatomy and (only_moves or any(routine.is_wrong for routine in anatomy.routines)):
        if not only_moves and not acts_alike(code, observe, cases[:BOARDS_DISSECTED]):
            return Sight(Watched.PROBES_FAILED, [])
        sight = sight_of_moves(anatomy, observe)
        if only_moves or with_right_moves(anatomy, []):
            return sight
        return sight._replace(
            findings=sight.findings + beside_wrong_moves(code, observe, cases, moves)
        )
    offset = anatomy.offset if anatomy else 0
    site = None if only_moves else find_site(code, observe, cases[0], moves, offset)
    if not site:
        found = without_positions(code, anatomy, observe, cases) if not only_moves else []
        has_moves = anatomy and anatomy.plays
        return Sight(Watched.YES if found or has_moves else Watched.NO_BOARD, found, anatomy)

    recorder = Recorder(code, observe, site)
    searches = recorder.searches(cases)
    edges = [Edge(search, node) for search in searches for node in search.nodes[1:]]
    if not edges:
        return Sight(Watched.PROBES_FAILED, [], anatomy)
    odd = list(dict.fromkeys(edge.search.case for edge in edges if not edge.node.legal))
    if anatomy and odd and has_rare_wrong_moves(anatomy, observe, odd):
        return sight_of_moves(anatomy, observe)

    seen = Searches(recorder, searches, moves, has_right_moves=bool(anatomy and anatomy.plays))
    restoring = None
    if odd and (wrong := wrong_starts(recorder, edges)):
        undoing = starts.undoing_move(anatomy) if anatomy else None
        restoring = restoring_finding(code, site, wrong, undoing)
    if anatomy:
        restoring = starts.shared_tiles(anatomy) or restoring
    found = [] if restoring else search_and_scoring_findings(seen, anatomy, cases[0])
    names = {finding.id for finding in found} - {None, "missing-direction"}
    if anatomy and not restoring and (odd or not names):
        restoring = starts.start_finding(anatomy, observe, cases[2])
    if restoring:
        found = [restoring, *behind_a_wrong_start(seen, anatomy)]
    return Sight(Watched.UNCLEAR if odd and not found else Watched.YES, found, anatomy, seen)


def acts_alike(code: Code, observe: Observe, cases: list[Case]) -> bool:
    """With probes, a program that writes past an array may go wrong in other ways."""
    compared = cases if code.grammar.dialect.has_pointers else cases[-1:]
    seen = observe([(case, Request(case.board.size, 0)) for case in compared])
    return seen.count(None) < len(seen) / 2


def sight_of_moves(anatomy: Anatomy, observe: Observe) -> Sight:
    found = [*move_findings(anatomy, observe), *filter(None, [starts.shared_tiles(anatomy)])]
    return Sight(Watched.YES if anatomy.plays else Watched.NO_BOARD, found, anatomy)


def beside_wrong_moves(
    code: Code, observe: Observe, cases: list[Case], moves: int
) -> list[Finding]:
    """Where no right move can stand in: what holds whatever the moves do."""
    if not (site := find_site(code, observe, cases[0], moves)):
        return []
    recorder = Recorder(code, observe, site)
    seen = Searches(recorder, recorder.searches(cases), moves, has_right_moves=False)
    found = search_faults.too_deep(seen) or search_faults.too_shallow(seen)
    return list(filter(None, (found, scoring_faults.too_low(seen))))


def without_positions(
    code: Code, anatomy: Anatomy | None, observe: Observe, cases: list[Case]
) -> list[Finding]:
    """No variable of the search was seen to go from board to board."""
    finding = rows_that_are_one(code, observe, cases[0])
    if anatomy and not finding:
        finding = starts.start_finding(anatomy, observe, cases[2])
    return [finding] if finding else []


def has_rare_wrong_moves(anatomy: Anatomy, observe: Observe, cases: list[Case]) -> bool:
    """The first moves on each board were right. Those that are not join the anatomy."""
    routines = [routine for routine in anatomy.routines if routine.plays]
    smallest = sorted(cases, key=lambda case: (case.board.size < 3, case.board.size))
    runs = all_plays(anatomy, observe, routines, smallest[:BOARDS_REPLAYED]) if routines else []
    wrong = [play for run in runs for play in run if not play.is_right]
    for play in wrong:
        play.routine.plays.append(play)
    return bool(wrong)


def search_and_scoring_findings(
    seen: Searches, anatomy: Anatomy | None, busy: Case
) -> list[Finding]:
    plays = anatomy.plays_on(busy) if anatomy else []
    if stopped := search_faults.one_move_only(seen, plays):
        return [stopped]
    is_one_line = len({(play.before, play.direction) for play in plays}) <= seen.moves + 1
    fixed = search_faults.always_the_same_moves(seen) if is_one_line else None
    fixed = fixed or search_faults.move_before_the_search(seen)
    if fixed:
        return list(filter(None, (fixed, scoring_faults.too_low(seen))))
    unscored = search_faults.last_moves_unscored(seen)
    depth = search_faults.too_deep(seen) or search_faults.too_shallow(seen) or unscored
    search = [depth, search_faults.missing_direction(seen)]
    if not any(search):
        skipped = skipped_move(seen)
        is_left_by_a_test = skipped and any(
            remark.template == words.LEFT_BY for remark in evidence_of(skipped).remarks
        )
        shallow = None if is_left_by_a_test else search_faults.too_shallow_by_its_answers(seen)
        search = [shallow or skipped]
    scoring = None if unscored else scoring_faults.too_low(seen) or scoring_faults.too_high(seen)
    return list(filter(None, (*search, scoring)))


def behind_a_wrong_start(seen: Searches, anatomy: Anatomy | None) -> list[Finding]:
    """What does not depend on which board a move starts from."""
    directions = search_faults.never_played(seen, anatomy) if anatomy else None
    # A board may have changed before it was scored, so only a known way of scoring counts.
    scoring = scoring_faults.too_low(seen)
    return list(filter(None, (directions, scoring if scoring and scoring.id else None)))
