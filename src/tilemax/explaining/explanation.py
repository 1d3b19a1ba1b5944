"""A wrong move, looked at statement by statement beside right ones."""

from bisect import bisect_left
from typing import NamedTuple

from tilemax.anatomy.routines import Anatomy, Play
from tilemax.cases.contest import Case
from tilemax.explaining.blame import blame
from tilemax.explaining.copies import discarded_move, same_rows
from tilemax.explaining.lane_run import LaneRun
from tilemax.explaining.places import place_among
from tilemax.explaining.steps import steps_of
from tilemax.explaining.turning_point import turning_point
from tilemax.finding import Place, Step
from tilemax.phrase import Phrase
from tilemax.watching.actions import actions_in
from tilemax.watching.grids import moves_of, size_of, slid
from tilemax.watching.observer import LONGEST_WINDOW, Observe
from tilemax.watching.trace import Event, Request

LEAD_IN = 20_000  # steps before a move in which to look for what an earlier one left behind
SHORT_LEAD_IN = 30  # in which its board may be made


class Explanation(NamedTuple):
    trap: str | None
    steps: tuple[Step, ...]
    place: Place | None
    remarks: tuple[Phrase, ...] = ()


def explain(
    anatomy: Anatomy,
    observe: Observe,
    play: Play,
    alike: list[Play],
    right_ones: list[Play],
    varies: bool,
) -> Explanation:
    """`alike` are wrong in the same way. With `varies`, the lane was right at other times."""
    code, start = anatomy.code, play.steps.start
    lead_in = range(max(start - (LEAD_IN if varies else SHORT_LEAD_IN), 1), start)
    wanted = [(play.case, lead_in), *((one.case, one.steps) for one in (play, *right_ones))]
    earlier, trace, *right_traces = in_detail(anatomy, observe, wanted)
    if play.routine.moves_a_lane:
        earlier, trace = at_the_wrong_call(play, earlier, trace)
    run = LaneRun(code, anatomy.offset, play, trace, earlier)
    point = turning_point(run, is_one_lane=all(map(is_wrong_only_at_a_border, alike)))
    steps = steps_of(run, point.action, play.direction)
    trap = same_rows(code, run.history)
    if not trap and all(other.after == other.before for other in alike):
        # A list that merely holds the lane may look like its move, so it must have changed.
        lists = {new.cells for old, new in run.changes.values() if new.list_name and old.cells}
        moved = {moves_of(play.before)[play.direction], *lists & {run.right, run.right[::-1]}}
        trap = discarded_move(code, run.whole_move, moved)
    if trap:
        return Explanation(trap.id, steps, place_among([trap.statement], True), trap.remarks)

    ran = {}
    for other, events in zip(right_ones, right_traces, strict=True):
        # A trace opens with the last statement of what came before.
        statements = {action.statement for action in actions_in(code, events)[1:]}
        ran[other.direction] = statements.union(*(s.enclosing for s in statements))
    right_lanes = [lane for lane in anatomy.lane_routines if not lane.is_wrong]
    place = blame(run, point, ran, {lane.span.function for lane in right_lanes})
    return Explanation(point.trap, steps, place)


def at_the_wrong_call(
    play: Play, earlier: list[Event], trace: list[Event]
) -> tuple[list[Event], list[Event]]:
    """A lane function's move is a call for each lane, so all before that one leads up to it."""
    function, index = play.routine.span.function, play.plainest_wrong_lane()
    starts = [
        n for n, event in enumerate(trace) if function and event.probe == function.start_probe
    ]
    if index >= len(starts):
        return earlier, trace
    first, stop = [*starts, len(trace)][index : index + 2]
    return [*earlier, *trace[:first]], trace[first:stop]


def in_detail(
    anatomy: Anatomy, observe: Observe, wanted: list[tuple[Case, range]]
) -> list[list[Event]]:
    """Every statement that ran in each of these windows."""
    windows: dict[Case, list[range]] = {}
    for case, steps in wanted:
        windows.setdefault(case, []).append(steps[-LONGEST_WINDOW:])
    asked = [
        (case, Request(case.board.size, anatomy.offset, windows=own, may_exit=True))
        for case, own in windows.items()
    ]
    traces = dict(zip(windows, observe(asked), strict=True))
    found = []
    for case, steps in wanted:
        events = seen.trace.events if (seen := traces[case]) else []
        first, stop = (bisect_left(events, (step,)) for step in (steps.start, steps.stop))
        found.append(events[first:stop])
    return found


def is_wrong_only_at_a_border(play: Play) -> bool:
    wrong = {index for index, (before, after) in enumerate(play.lanes()) if after != slid(before)}
    return wrong <= {0, size_of(play.before) - 1}
