"""What the probed program is asked to show: its site, whole searches, and single moves."""

from typing import NamedTuple

from tilemax.cases.contest import Case
from tilemax.code.outline import Code
from tilemax.watching.actions import Action, actions_in
from tilemax.watching.grids import grid_of
from tilemax.watching.observer import DetailedTrace, Observe, Search
from tilemax.watching.positions import begins_with_no_move, only_moves, positions_at
from tilemax.watching.site_choice import choose_site, shows_board
from tilemax.watching.sites import Form, Site, survey_probes
from tilemax.watching.trace import Request
from tilemax.watching.tree import SearchNode, grow_tree, turns_the_board

SURVEY_BYTES = 256 << 10, 2 << 20  # a first look, and some dozens of moves at every statement
SEARCH_BYTES = 2 << 20  # over a whole search of five moves; a deeper one is seen in part
MOST_POSITIONS = 8000


def find_site(
    code: Code, observe: Observe, case: Case, moves: int, first_offset: int = 0
) -> Site | None:
    start, probes = grid_of(case.board), survey_probes(code)
    for offset in (first_offset, 1 - first_offset):
        for room in SURVEY_BYTES:
            request = Request(case.board.size, offset, probes, room=room, may_exit=True)
            [seen] = observe([(case, request)])
            if not seen or not shows_board(seen.trace.events, start):
                break
            site, is_sure = choose_site(code, seen.trace.events, start, moves)
            if site and (is_sure or seen.trace.complete or room == SURVEY_BYTES[-1]):
                return site._replace(offset=offset)
    return None


def request_at(site: Site, case: Case) -> Request:
    only = "" if site.form is Form.QUEUE else site.variable.partition("[]")[0]
    room = SEARCH_BYTES * (4 if site.form is Form.QUEUE else 1)
    return Request(case.board.size, site.offset, site.probes, only=only, room=room)


class Recorder(NamedTuple):
    code: Code
    observe: Observe
    site: Site

    def searches(self, cases: list[Case]) -> list[Search]:
        observed = self.observe([(case, request_at(self.site, case)) for case in cases])
        recorded = [
            (case, seen, positions_at(self.site, seen.trace.events, grid_of(case.board)))
            for case, seen in zip(cases, observed, strict=True)
            if seen
        ]
        starts_idle = begins_with_no_move(recorded[0][2]) if recorded else False
        recorded = [(c, seen, only_moves(own, starts_idle)) for c, seen, own in recorded]
        turning = turns_the_board(p for _, _, positions in recorded for p in positions)
        searches = []
        for case, seen, positions in recorded:
            nodes = grow_tree(positions[:MOST_POSITIONS], grid_of(case.board), turning)
            complete = seen.trace.complete and len(nodes) == len(positions)
            searches.append(Search(case, seen.printed, nodes, complete))
        return searches

    def brief_searches(self, cases: list[Case], room: int) -> list[Search]:
        """Only how they begin."""
        asked = [(c, request_at(self.site, c)._replace(room=room, may_exit=True)) for c in cases]
        searches = []
        for case, seen in zip(cases, self.observe(asked), strict=True):
            start = grid_of(case.board)
            positions = positions_at(self.site, seen.trace.events if seen else [], start)
            searches.append(Search(case, None, grow_tree(positions, start, turning=False), False))
        return searches

    def actions(self, case: Case, steps: range) -> list[Action]:
        request = Request(case.board.size, self.site.offset, windows=[steps], may_exit=True)
        [seen] = self.observe([(case, request)])
        return actions_in(self.code, seen.trace.events if seen else [])

    def in_detail(self, wanted: dict[Search, list[SearchNode]]) -> DetailedTrace:
        return DetailedTrace(self.observe, self.site.offset, wanted)
