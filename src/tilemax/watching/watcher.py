"""Watches a probed program on some boards, and says what it saw go wrong."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tilemax.board import EXPONENTS
from tilemax.cases.contest import Case
from tilemax.finding import Finding, Watched
from tilemax.rules import DIRECTIONS
from tilemax.source import Language
from tilemax.watching.blame import blame, episode_of
from tilemax.watching.coverage import Coverage
from tilemax.watching.grids import (
    Grid,
    distance,
    grid_of,
    has_only_tiles,
    moves_of,
    shape_of,
    tells_directions_apart,
    turned,
)
from tilemax.watching.moves import Fault, Move, faults_in, move_finding
from tilemax.watching.observer import CloseUp, Observe, Search, Step
from tilemax.watching.outline import Outline
from tilemax.watching.restoring import WrongStart, restoring_finding, unequal_entries, wrong_start
from tilemax.watching.sites import Form, Site, choose_site, positions_at, survey_probes
from tilemax.watching.trace import Request
from tilemax.watching.tree import Node, grow_tree, turns_the_board

# The offset of the board in its array, and the bytes of trace. Some programs do much before a move.
SURVEYS = ((0, 2 << 20), (1, 2 << 20), (0, 8 << 20))
SEARCH_BYTES = 2 << 20  # over a whole search of five moves; a deeper one is seen in part
MOST_POSITIONS = 8000
STEPS_EXAMINED = 6  # on one board, for a wrong start
BOARDS_EXAMINED = 2


class Sighting(NamedTuple):
    watched: Watched
    findings: tuple[Finding, ...] = ()


class Watcher:
    def __init__(self, outline: Outline, observe: Observe, language: Language, moves: int) -> None:
        self.outline, self.observe, self.language, self.moves = outline, observe, language, moves
        self.offset = 0
        self.turning = False

    def watch(self, cases: list[Case]) -> Sighting:
        """The first of `cases` is used to find the board."""
        site = self.survey(cases[0])
        if not site:
            return Sighting(Watched.NO_BOARD)
        searches = list(self.searches(site, cases))
        if not any(len(search.nodes) > 1 for search in searches):
            return Sighting(Watched.PROBES_FAILED)

        steps = [Step(search, node) for search in searches for node in search.nodes[1:]]
        starts = self.wrong_starts(site, steps)
        if not starts and site.shows_start:
            starts = unequal_entries(steps)
        if starts:
            # Only a first move from a position, or one seen to begin, has a known board before it.
            first_moves = [step for step in steps if step.node.position.follows_parent]
            moves = list(self.moves_after_wrong_starts(first_moves, starts))
            later = [restoring_finding(self.outline, site, starts)]
            searches = [search for search in searches if all(node.legal for node in search.nodes)]
            later += Coverage(self.outline, site, searches, self.moves).scoring_only()
        else:
            moves = moves_of_steps(steps, self.turning)
            later = list(Coverage(self.outline, site, searches, self.moves).findings())
        return Sighting(Watched.YES, (*self.move_findings(moves), *later))

    def survey(self, case: Case) -> Site | None:
        start, probes = grid_of(case.board), survey_probes(self.outline)
        for self.offset, room in SURVEYS:
            request = Request(case.board.size, self.offset, probes, room=room, may_exit=True)
            [seen] = self.observe([(case, request)])
            events = seen.trace.events if seen else []
            if site := choose_site(self.outline, events, start, self.moves):
                return site
        return None

    def searches(self, site: Site, cases: list[Case]) -> Iterator[Search]:
        only = "" if site.form is Form.QUEUE else site.variable.partition("[]")[0]
        room = SEARCH_BYTES * (4 if site.form is Form.QUEUE else 1)
        requests = [
            (case, Request(case.board.size, self.offset, site.probes, only=only, room=room))
            for case in cases
        ]
        recorded = [
            (case, seen, positions_at(site, seen.trace.events, grid_of(case.board)))
            for case, seen in zip(cases, self.observe(requests), strict=True)
            if seen
        ]
        self.turning = turns_the_board(p for _, _, positions in recorded for p in positions)
        for case, seen, positions in recorded:
            nodes = grow_tree(positions[:MOST_POSITIONS], grid_of(case.board), self.turning)
            complete = seen.trace.complete and len(nodes) == len(positions)
            yield Search(case, seen.printed, nodes, complete)

    def wrong_starts(self, site: Site, steps: list[Step]) -> list[WrongStart]:
        chosen: dict[Search, dict[object, Step]] = {}
        for step in sorted(steps, key=lambda s: (s.node.depth, abs(s.search.case.board.size - 4))):
            # A first move that changes nothing cannot show which variables are moved.
            eldest = step.parent.children[0]
            if step.node.legal or shape_of(eldest.grid) == shape_of(step.parent.grid):
                continue
            if len(chosen) < BOARDS_EXAMINED or step.search in chosen:
                here = chosen.setdefault(step.search, {})
                if len(here) < STEPS_EXAMINED:
                    here.setdefault((min(len(step.elder_siblings), 3), step.node.depth), step)
        wanted = {
            search: [node for s in here.values() for node in (s.parent.children[0], s.node)]
            for search, here in chosen.items()
        }
        close_up = CloseUp(self.observe, self.offset, wanted)
        examined = [step for here in chosen.values() for step in here.values()]
        starts = [wrong_start(self.outline, site, close_up, step) for step in examined]
        found = list(filter(None, starts))
        # A wrong move may now and then look like a right one from another board.
        return found if 3 * len(found) >= len(examined) else []

    def moves_after_wrong_starts(
        self, first_moves: list[Step], starts: list[WrongStart]
    ) -> Iterator[Move]:
        if self.turning or any(start.step.node.position.follows_parent for start in starts):
            return
        known = [(step, step.parent.grid) for step in first_moves]
        known += [(s.step, turned(s.grid, s.step.parent.turn)) for s in starts if s.at_entry]
        for step, before in known:
            if can_be_shown(before) and (direction := nearest_direction(before, step.node.grid)):
                yield Move(step, direction, before, step.node.grid)

    def move_findings(self, moves: list[Move]) -> Iterator[Finding]:
        faults = faults_in(moves, self.language, self.turning)
        wrong = "".join(fault.directions for fault in faults)
        right_moves = {
            move.direction: move
            for move in reversed(moves)
            if move.direction not in wrong and move.is_right and tells_directions_apart(move.before)
        }
        right = "".join(direction for direction in DIRECTIONS if direction in right_moves)
        for fault in faults:
            if finding := self.confirmed(fault, list(right_moves.values()), right):
                yield finding

    def confirmed(self, fault: Fault, right_moves: list[Move], right: str) -> Finding | None:
        """The fault's plainest example, looked at statement by statement."""
        move = fault.examples[0]
        search, node = move.step
        wanted: dict[Search, list[Node]] = {search: [*move.step.family, *node.children[:1]]}
        for other in right_moves:
            wanted.setdefault(other.step.search, []).extend(other.step.family)
        close_up = CloseUp(self.observe, self.offset, wanted)

        # Marks in the cells, such as a minus for "merged", may be cleared before the next move.
        expected = shape_of(moves_of(move.before)[move.direction])
        for child in node.children[:1] if not has_only_tiles(move.after) else ():
            for event in close_up.window(search, child):
                if expected in map(shape_of, event.grids.values()):
                    return None
        episode = episode_of(self.outline, close_up, move.step)
        others = [episode_of(self.outline, close_up, other.step) for other in right_moves]
        place = blame(self.outline, episode, others, move.after, move.wrong_lane())
        return move_finding(fault, move, place, right, self.turning)


def moves_of_steps(steps: list[Step], turning: bool) -> list[Move]:
    moves: dict[tuple[Grid, Grid], Move] = {}
    for step in steps:
        before, after, directions = step.parent.grid, step.node.grid, step.node.directions
        if (before, after) not in moves and len(directions) == 1 and can_be_shown(before):
            moves[before, after] = Move(step, directions, before, after)
    if turning:
        return list(moves.values())

    # A wrong board may lie nearer to another direction's. But a program keeps to its order.
    votes = Counter((m.step.node.slot, m.direction) for m in moves.values())
    usual: dict[int | None, str] = {
        slot: max(DIRECTIONS, key=lambda move: votes[slot, move]) for slot in range(4)
    }
    in_order = [m for m in moves.values() if usual.get(m.step.node.slot) == m.direction]
    if len(set(usual.values())) < 4 or all(move.is_right for move in in_order):
        return list(moves.values())
    return in_order


def can_be_shown(before: Grid) -> bool:
    """Whether it is a board, and so are the results of its moves."""
    return has_only_tiles(before) and 2 * max(before) in EXPONENTS


def nearest_direction(before: Grid, after: Grid) -> str | None:
    """The direction whose right result is nearest, if it is so by far."""
    ranked = sorted((distance(after, moved), move) for move, moved in moves_of(before).items())
    return ranked[0][1] if 2 * ranked[0][0] < ranked[1][0] else None
