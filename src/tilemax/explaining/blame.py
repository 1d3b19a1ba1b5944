"""The statements to suspect of a wrong move, from its own run and from the right ones."""

from tilemax.code import facts
from tilemax.code.outline import Code
from tilemax.code.tree import Kind, Node
from tilemax.code.twins import differences
from tilemax.explaining.lane_run import LaneRun
from tilemax.explaining.places import place_among
from tilemax.explaining.turning_point import TurningPoint
from tilemax.finding import Place

MOST_DIFFERENCES = 5  # with more, two directions were just written differently


def blame(
    run: LaneRun,
    point: TurningPoint,
    right_ones: dict[str, set[Node]],
    right_helpers: set[Node | None],
) -> Place:
    """`right_ones` has, for each direction, the statements that ran in right moves."""
    code, ran = run.code, list(dict.fromkeys(action.statement for action in run.moving))
    others = {d: statements for d, statements in right_ones.items() if d != run.play.direction}
    suspects, is_sure = point.suspects, point.is_sure

    # Directions that are right share no fault, so it lies in what only this one runs.
    around = {outer for statement in ran for outer in (statement, *statement.enclosing)}
    own = own_code(code, around, set().union(*others.values())) if others else []
    if own:
        twins = [own_code(code, statements, around) for statements in others.values()]
        odd = differences(own, twins)
        near = [s for s in suspects if s in own]
        if 0 < len(odd) <= MOST_DIFFERENCES:
            # Directions may differ for no reason, so the run must point there too.
            is_sure = odd == near[:1] or (is_sure and suspects[0] in odd)
            suspects = [*(s for s in near[:1] if s in odd), *odd, *near]
        elif near:
            suspects = near
        else:
            calls = [s for s in reversed(own) if s in ran]
            is_sure = len(calls) == 1 < len(others)
            # What it shares with only one right direction may yet be at fault.
            suspects = calls if len(others) > 1 else [*suspects[:1], *calls]
    elif right_ones and not is_sure and not point.trap:
        # A statement that no right lane ran is the likelier.
        innocent = set().union(*right_ones.values())
        suspects = sorted(suspects, key=lambda s: s in innocent or facts.doubles(s))
    # A finding's line lies in its move, and is one that ran.
    span = run.play.routine.span
    whole = {outer for a in run.whole_move for outer in (a.statement, *a.statement.enclosing)}
    own = [s for s in span.reach if s in whole and s.function not in right_helpers]
    inside = [s for s in suspects if point.trap or s in own]
    loops = [s for s in ran if s.kind is Kind.LOOP and s in own]
    place = place_among(
        inside or loops[-1:] or [span.first], is_sure and inside[:1] == suspects[:1]
    )
    assert place
    return place


def own_code(code: Code, ran: set[Node], shared: set[Node]) -> list[Node]:
    """The statements that only one direction runs, with those within them that did not run."""
    own = {s for s in ran - shared if s.kind is not Kind.BRANCH}
    blocks = {s for s in own if s.kind is Kind.LOOP or s.kind is Kind.FUNCTION}
    # In shared loops, a statement may have been left out of the other moves by chance.
    alone = {s for s in own if len(shared.intersection(s.loops)) < 2 and not facts.doubles(s)}
    alone -= {s for s in alone if code.called_by(s) and s.enclosing[:1] == s.loops[:1]}
    inner = {statement for block in blocks for statement in code.inside(block)}
    return [
        statement
        for statement in code.statements
        if statement in inner | blocks | alone and statement.kind is not Kind.FUNCTION
    ]
