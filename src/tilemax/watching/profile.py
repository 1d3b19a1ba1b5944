"""Where the first moments of a run went: for each statement, its time and how often it ran."""

from collections import Counter
from typing import NamedTuple

from tilemax.cases.contest import Case
from tilemax.code.outline import Code
from tilemax.code.tree import Kind, Node
from tilemax.code.writing import neighbours
from tilemax.watching.observer import Observe
from tilemax.watching.trace import PROFILING, Request

OVERHEAD = 0.9  # of the cheapest statement's time, which is nearly all its probe's own


class Profile(NamedTuple):
    time: Counter[Node]  # in nanoseconds
    runs: Counter[Node]  # of a loop, its turns; of a function, its calls
    running: set[Node]  # in the later half


def profile_of(code: Code, observe: Observe, case: Case) -> Profile | None:
    """None if the run ended, or stood still, before the profile was written."""
    request = Request(case.board.size, 0, may_exit=True, reads=PROFILING)
    [seen] = observe([(case, request)])
    events = [event for event in seen.trace.events if "spent" in event.lanes] if seen else []
    if not events:
        return None
    profile, steps = Profile(Counter(), Counter(), set()), max(event.step for event in events)
    spent = {event.probe: event.lanes["spent"] for event in events}
    cheapest = min(time / count for count, time in spent.values())
    for event in events:
        statement, (count, time) = code.at(event.probe), spent[event.probe]
        if statement.kind is Kind.LOOP and event.probe == statement.end_probe:
            continue
        payer = costly_code_before(code, statement)
        profile.time[payer] += round(time - OVERHEAD * cheapest * count)
        profile.runs[statement] = count
        profile.runs[payer] = max(profile.runs[payer], count)
        if 2 * event.step > steps:
            profile.running.add(statement)
    return profile


def costly_code_before(code: Code, statement: Node) -> Node:
    """A test and a call's arguments have no probe, so their time is seen at the next one."""

    def has_work(node: Node) -> bool:
        calls = (call for call in node.holding(Kind.CALL) if call.name != "range")
        is_library = any(call.name not in code.functions for call in calls)
        return is_library or bool(node.holding(Kind.COMPREHENSION))

    if statement.kind is Kind.FUNCTION:
        callers = (call.statement for call in code.calls({statement.name}))
        working = [caller for caller in callers if has_work(caller)]
        return max(working, key=lambda caller: len(caller.loops), default=statement)
    others = neighbours(statement)
    before = others[: others.index(statement)][-1:] or statement.enclosing[:1]
    tests = (node for node in before if node.kind is Kind.BRANCH and has_work(node))
    return statement if has_work(statement) else next(tests, statement)


def spinning_loop(code: Code, profile: Profile) -> Node | None:
    """The one that was never left: all that still ran lies in it, or is called from it."""
    loops = (s for s in code.statements if s.kind is Kind.LOOP and s in profile.running)
    for loop in loops:
        inside = [loop, *code.inside(loop)]
        called = code.reached_from(inside)
        if loop.function not in called and all(
            s in inside or s.function in called for s in profile.running
        ):
            return loop
    return None
