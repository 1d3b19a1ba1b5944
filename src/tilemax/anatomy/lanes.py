"""A function that moves one lane. Its calls, N at a time, are read as the rows of a board."""

from collections.abc import Iterator

from tilemax.anatomy import judge
from tilemax.anatomy.directions import Seen
from tilemax.anatomy.holders import RETURNED, Holders
from tilemax.anatomy.passes import Pass, Timeline
from tilemax.anatomy.routines import Routine
from tilemax.code import facts
from tilemax.code.outline import Code
from tilemax.code.spans import Span, items_beside, merging_of
from tilemax.code.tree import Kind
from tilemax.code.variables import variables_of
from tilemax.code.writing import body_of
from tilemax.watching.grids import Grid


def lane_routines(code: Code) -> Iterator[Routine]:
    """By the text: the functions that merge, and that are given one list."""
    for function in merging_of(code).lane_functions:
        body = body_of(function.part("body"))
        own = variables_of(code).visible_at(body[0]) if body else {}
        names = [parameter.name for parameter in facts.parameters(function)]
        lanes = [name for name in names if name in own and own[name].rank]
        if code.grammar.is_script and len(names) == 1:  # its uses may not show that it is a list
            lanes = names
        indexes = (node for node in function.walk() if node.role == "index")
        has_a_stride = any("*" in facts.operators_in(index) for index in indexes)
        if len(lanes) != 1 or has_a_stride:
            continue
        exits = [s for s in code.inside(function) if s.kind is Kind.RETURN]
        probes = {function.start_probe, *(s.start_probe for s in exits)}
        probes.update(item.end_probe for item in body[-1:])
        callers = [call.parent for call in code.calls({function.name})]
        is_used = all(caller and caller.kind is not Kind.SIMPLE for caller in callers)
        gives_a_lane = (
            is_used and any(s.children for s in exits) and variables_of(code).gives_a_list(function)
        )
        holders = Holders(lanes[0], RETURNED if gives_a_lane else lanes[0])
        span = Span(code, tuple(items_beside(body[0])))
        yield Routine(span, holders, frozenset(probes), moves_a_lane=True)


def result_of(routine: Routine, one: Pass) -> Grid:
    """As the function gives it, which may be without the empty cells."""
    assert routine.holders
    name, ending = routine.holders.target, routine.span.code.at(one.after.probe)
    if name == RETURNED and name not in one.after.lanes and ending.children:
        name = ending.children[0].text  # only a script's probes see the value itself
    return one.after.lanes.get(name, ())


def stacked(routine: Routine, timeline: Timeline, offset: int) -> Iterator[Seen]:
    assert routine.holders
    size, source = timeline.case.board.size, routine.holders.source
    passes = timeline.passes(routine.span)

    def padded(lane: Grid) -> Grid:
        return (*lane[offset if len(lane) > size else 0 :], *[0] * size)[:size]

    for first in range(0, len(passes) - size + 1, size):
        calls = passes[first : first + size]
        before = sum((padded(one.before.lanes.get(source, ())) for one in calls), ())
        after = sum((padded(result_of(routine, one)) for one in calls), ())
        if judge.can_be_judged(before) and any(after):
            yield Seen(Pass(timeline, calls[0].first, calls[-1].last), before, after)
