"""Faults of copies: rows that two boards share, and a moved copy that is thrown away."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from tilemax.cases.contest import Case
from tilemax.checklist import Part
from tilemax.code import facts, idioms
from tilemax.code.outline import Code
from tilemax.code.tree import Kind, Node
from tilemax.explaining import places
from tilemax.finding import Area, Evidence, Finding, new_finding
from tilemax.messages import findings as words
from tilemax.phrase import Phrase
from tilemax.watching.actions import Action, actions_in
from tilemax.watching.grids import Grid, rows_of, shape_of
from tilemax.watching.observer import Observe
from tilemax.watching.trace import Request

OPENING = range(1, 6000)  # steps: the input and a few moves


class Trap(NamedTuple):
    id: str
    statement: Node
    remarks: tuple[Phrase, ...]


def shown(name: str) -> str:
    return name.lstrip(".")


def same_rows(code: Code, actions: list[Action]) -> Trap | None:
    """A board whose rows are one list, and that was written to."""
    first: dict[Grid, tuple[Action, Grid]] = {}
    for action in actions:
        for name, own in action.event.places.items():
            if own[1] != own[2] or name not in action.event.grids:
                continue
            # Another row may be replaced whole, which does no harm.
            row = rows_of(action.event.grids[name])[0]
            maker, old = first.setdefault(own, (action, row))
            if row != old:
                making = idioms.repeated_rows(code, shown(name))
                statement = making.statement if making else maker.statement
                remark = words.ROWS_ARE_ONE.about(name=shown(name))
                return Trap("shared-rows", statement, (remark, *cure(code, statement)))
    return None


def shared_rows(code: Code, actions: list[Action], grids: Iterable[Grid]) -> Trap | None:
    """A statement that was meant to copy one of these grids, and left its rows shared."""
    shapes = set(map(shape_of, grids))
    for before, action in pairwise(actions):
        event, statement = action.event, action.statement
        known = before.event.places
        for name, own in event.places.items():
            if (
                event is before.event
                or name not in event.grids
                or shape_of(event.grids[name]) not in shapes
            ):
                continue
            is_call = statement.kind is Kind.FUNCTION
            if not is_call and (known.get(name) == own or statement.kind is Kind.RETURN):
                continue
            made = facts.assignment(statement)
            for other, theirs in (known if is_call else event.places).items():
                is_shallow = theirs[1:] == own[1:] and own[0] not in {p[0] for p in known.values()}
                is_alias = made and made.value.text == shown(other) and theirs == own
                if (other != name or is_call) and (is_shallow or is_alias):
                    maker = call_of(code, statement, before.statement) if is_call else statement
                    remark = words.ROWS_ARE_SHARED.about(name=shown(name), other=shown(other))
                    remark = words.PASSED_SHARED.about(other=shown(other)) if is_call else remark
                    return Trap("shared-rows", maker, (remark, *cure(code, maker)))
    return None


def call_of(code: Code, function: Node, last: Node) -> Node:
    """The call of `function` that comes soonest after the statement that ran last."""
    calls = [s for s in code.inside(last.function) if function in code.called_by(s)]
    return min(calls, key=lambda call: (call.start <= last.start, call.start), default=function)


def cure(code: Code, statement: Node) -> list[Phrase]:
    found = idioms.real_copy_in(code, statement)
    return [words.WRITE_INSTEAD.about(old=found[0], new=found[1])] if found else []


def has_its_cure(remarks: Iterable[Phrase]) -> bool:
    return any(remark.template == words.WRITE_INSTEAD.template for remark in remarks)


def discarded_move(code: Code, actions: list[Action], moved: set[Grid]) -> Trap | None:
    """A rightly moved board or lane appeared in a variable, and the old one was kept."""

    def holders(action: Action) -> list[str]:
        held = action.event.lanes | action.event.grids
        return [name for name in held if held[name] in moved and name != "return"]

    stale = set(holders(actions[0])) if actions else set()
    holding = [(i, name) for i, a in enumerate(actions) for name in holders(a) if name not in stale]
    if not holding:
        return None
    # It is dropped by the search, if it got that far, and else by the call that made it.
    kept = [(i, name) for i, name in holding if actions[i].statement.function in code.recursive]
    index, name = (kept or holding)[0]
    maker = actions[index].statement
    if kept:
        calls = (s for s in code.inside(maker.function) if maker.function in code.called_by(s))
        dropping = next((call for call in calls if call.start >= maker.start), maker)
    else:
        later = (action.statement for action in actions[index:])
        dropping = next((s for s in later if maker.function in code.called_by(s)), maker)
    remark = words.MOVED_BUT_UNUSED.about(name=shown(name), line=maker.first_line)
    return Trap("moved-copy-discarded", dropping, (remark,))


def rows_that_are_one(code: Code, observe: Observe, case: Case) -> Finding | None:
    """Where no board is seen to follow from another, this is a usual cause."""
    [seen] = observe([(case, Request(case.board.size, 0, windows=[OPENING], may_exit=True))])
    trap = same_rows(code, actions_in(code, seen.trace.events if seen else []))
    if not trap:
        return None
    summary, *remarks = trap.remarks
    place = places.place_among([trap.statement], is_sure=True)
    evidence = Evidence(summary, place, remarks=tuple(remarks), part=Part.RESTORING)
    return new_finding(Area.SEARCH, trap.id, evidence._replace(is_usual=not has_its_cure(remarks)))
