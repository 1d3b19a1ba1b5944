"""The few actions that decided a wrong lane, as a learner is shown them."""

from collections import Counter
from itertools import pairwise

from tilemax.code.tree import Kind, Node
from tilemax.explaining.lane_run import LaneRun, View
from tilemax.finding import Step
from tilemax.messages import findings as words
from tilemax.watching.actions import Action, is_in_an_index

MOST_STEPS, MOST_VALUES = 8, 5
LONGEST_NAME = 32


def steps_of(run: LaneRun, last: Action | None, direction: str) -> tuple[Step, ...]:
    stop = run.actions.index(last) + 1 if last in run.actions else len(run.actions)
    if last in run.merges and not shows_a_new_tile(run, last):  # up to where it is put down
        later = enumerate(run.actions[stop : stop + 4], stop + 1)
        stop = next((end for end, action in later if shows_a_new_tile(run, action)), stop)
    actions = run.actions[:stop]
    weights = {action: weight_of(run, action, actions[-1]) for action in actions}
    for action, following in pairwise(filter(weights.__getitem__, actions)):
        # Of a line that runs again and again, or a test and its statement, the last will do.
        if action.statement.first_line == following.statement.first_line:
            if action not in run.merges:
                weights[action] = 0
            if action.outcome is not None and action.statement in following.statement.enclosing:
                following.take_in(action)
    chosen = set(
        sorted(filter(weights.__getitem__, actions), key=weights.__getitem__)[-MOST_STEPS:]
    )
    if not last:  # no tile was touched, and only the loops can say why
        loops = {
            a.statement: a for a in run.whole_move if a.statement.kind is Kind.LOOP and a.values
        }
        actions = [a for a in run.whole_move if a in chosen or a in loops.values()][-MOST_STEPS:]
        chosen = set(actions)

    view, steps = View(run.before), []
    for action in actions:
        view = run.changes[action][1] if action in run.changes else view
        if action in chosen:
            steps.append(step_of(run, action, view, direction))
    return tuple(steps)


def shows_a_new_tile(run: LaneRun, action: Action | None) -> bool:
    if action not in run.changes:
        return False
    old, new = run.changes[action]
    return bool(set(Counter(new.cells) - Counter(old.cells)) - {0})


def weight_of(run: LaneRun, action: Action, last: Action) -> int:
    """How much a reader needs it. With 0 it is never shown."""
    tiles, deciding = run.tiles_read(action), (last, run.guard_of(last) or last)
    if action in deciding:
        return 6
    if action in run.merges:
        return 5
    if action in run.changes and (view := run.changes[action][1]).cells:
        return 4 if view.list_name is None else 3
    if action.outcome is not None and (len({node.text for node in tiles}) > 1):
        return 3
    is_flag = any(action is test.writers.get(f) for test in deciding for f in run.flags_read(test))
    if is_flag:
        return 4
    return 2 if tiles else 0


def step_of(run: LaneRun, action: Action, view: View, direction: str) -> Step:
    def is_shown(node: Node) -> bool:
        is_plain = node.kind in (Kind.NAME, Kind.INDEX, Kind.MEMBER, Kind.CALL)
        return is_plain and action.values[node] is not None and len(node.text) <= LONGEST_NAME

    stale, tiles = run.stale_reads(action), run.tiles_read(action)
    nodes = sorted(filter(is_shown, action.values), key=lambda node: node.start)
    nodes.sort(
        key=lambda n: (n not in {*stale, *tiles, *run.flags_read(action)}, not is_in_an_index(n))
    )
    values = {" ".join(node.text.split()): action.values[node] for node in nodes}
    notes = {
        (
            words.FROM_AN_EARLIER_LANE if writer in run.whole_move else words.FROM_AN_EARLIER_MOVE
        ).about(name=" ".join(node.text.split()), line=writer.statement.first_line): None
        for node, writer in stale.items()
    }
    cells = view.cells[::-1] if direction in "RD" and not view.list_name else view.cells
    return Step(
        action.statement.first_line,
        dict(list(values.items())[:MOST_VALUES]),
        (*cells[-run.size :], *[0] * (run.size - len(cells))),
        view.list_name,
        action.outcome,
        tuple(notes),
    )
