"""The action from which the right lane could no longer come, and the statements behind it."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from tilemax.code import facts
from tilemax.code.operators import STRICT
from tilemax.code.tree import Kind, Node
from tilemax.explaining.lane_run import LaneRun
from tilemax.watching.actions import Action
from tilemax.watching.grids import tiles_of
from tilemax.watching.trace import Text


class TurningPoint(NamedTuple):
    action: Action | None
    suspects: list[Node]  # the likeliest first
    is_sure: bool = False
    trap: str | None = None  # the id of a usual mistake that was seen


def turning_point(run: LaneRun, is_one_lane: bool) -> TurningPoint:
    """With `is_one_lane`, the same row or column was wrong in every move."""
    if point := handled_as_text(run):
        return point
    if not any(map(run.tiles_read, run.actions)) and run.after == run.before:
        loops = counted_loops(run, nearest_merge(run))
        return TurningPoint(None, loops[::-1] if is_one_lane else loops)
    rules = (wrong_merge, leftover, missed_merge, wrong_pair, lost_tile)
    return next(filter(None, (rule(run) for rule in rules)), None) or misplaced(run)


def handled_as_text(run: LaneRun) -> TurningPoint | None:
    """A tile that is text was joined by `+`, or told from an equal number by `===`."""
    for action in run.actions:
        for node in action.statement.holding(Kind.BINARY, Kind.ASSIGN):
            sides = [action.values.get(side, facts.number_of(side)) for side in node.children]
            texts = sum(isinstance(side, Text) for side in sides)
            is_strict = node.operator in STRICT and texts == 1 and sides[0] == sides[-1]
            if is_strict or (texts and node.operator in ("+", "+=")):
                splitting = [call.statement for call in run.code.calls({"split"})[-1:]]
                return TurningPoint(action, [*splitting, action.statement], trap="tiles-as-text")
    return None


def wrong_merge(run: LaneRun) -> TurningPoint | None:
    """A tile that the rules do not make, or more merges than they allow."""
    allowed = len(tiles_of(run.before)) - len(tiles_of(run.right))
    foreign = set(run.after) - {0, *run.before, *run.right}
    # A lane may be worked out twice, so further merges count only if the result shows them.
    if run.merges[allowed:] and sorted(run.after) != sorted(run.right) and not is_unmerged(run):
        merge = run.merges[allowed]
        test = run.guard_of(merge)
        assert test
        if stale := stale_cause(run, test):
            return stale._replace(action=merge)
        if not allowed or len(set(run.tiles_read(test).values())) > 1:
            return TurningPoint(merge, [test.statement, *writers_of(test, test.values)])
        return TurningPoint(merge, merges_again(run, merge, test))
    makers = (a for a, (_, new) in run.changes.items() if foreign.intersection(new.cells))
    if maker := next((action for action in makers if action in run.actions), None):
        maker = origin(maker, foreign)
        return TurningPoint(maker, [maker.statement], is_sure=True)
    return None


def merges_again(run: LaneRun, merge: Action, test: Action) -> list[Node]:
    """What should have kept the new tile out of the second merge."""
    block = [s for s in run.code.statements if s.parent is merge.statement.parent]
    end = [s for s in block if s.kind is Kind.SIMPLE][-1:]
    if flags := run.flags_read(test):
        names = {flag.name for flag in flags}
        setting = [s for s in block if any(t.name in names for t in facts.targets(s))]
        return [*setting, *writers_of(test, flags), test.statement]
    tested = {name for s in run.code.all(Kind.BRANCH, Kind.LOOP) for name in s.names}
    is_flag_unread = any(t.name not in tested for s in block for t in facts.targets(s))
    return [test.statement, *end] if is_flag_unread else [*end, test.statement]


def leftover(run: LaneRun) -> TurningPoint | None:
    """The right tiles are in their places, and old ones stay behind them."""
    cells = list(zip(run.before, run.after, run.right, strict=True))
    if any(now != right and (right or now != old) for old, now, right in cells):
        return None
    lists = (
        new
        for old, new in run.changes.values()
        if new.list_name and len(new.cells) > len(old.cells)
    )
    if run.merges and any(
        sorted(tiles_of(view.cells)) == sorted(tiles_of(run.after)) for view in lists
    ):
        # The merge left one of its two tiles to be taken again.
        return TurningPoint(
            last_of(a for a in run.actions if run.tiles_read(a)), [run.merges[0].statement]
        )
    takers = [a for a in run.actions if a.statement.kind is Kind.SIMPLE and run.tiles_read(a)]
    # A tile that is taken into a variable should leave its cell there and then.
    lifting = [
        a for a in takers[:1] if (made := facts.assignment(a.statement)) and not made.is_cell
    ]
    suspects = [action.statement for action in (*lifting, *run.merges[:1], *takers)]
    last = last_of(action for action in run.actions if action in run.changes)
    return TurningPoint(last, suspects, trap="cells-not-cleared") if last else None


def is_unmerged(run: LaneRun) -> bool:
    return sum(run.after) == sum(run.before) and run.after.count(0) < run.right.count(0)


def missed_merge(run: LaneRun) -> TurningPoint | None:
    if not is_unmerged(run):
        return None
    unmerged = Counter(run.after) - Counter(run.right)
    since = run.actions.index(run.merges[-1]) if run.merges else 0
    guards = {run.guard_of(merge) for merge in run.merges}
    for test in (a for a in run.actions if a.outcome is not None and a not in guards):
        tiles = list({n.text: v for n, v in run.tiles_read(test).items()}.values())
        if any(tiles.count(tile) > 1 for tile in unmerged):
            return refused(run, test)
    # The two were never compared.
    tests = [a for a in run.actions[since:] if a.outcome is not None and run.tiles_read(a)]
    merge = nearest_merge(run)
    jumps = [a for a in run.actions[since:] if a.statement.kind is Kind.JUMP and run.merges]
    comparing = [test for test in tests if merge and test.statement in merge.enclosing]
    suspects = [*(jump.statement for jump in jumps[:1]), *counted_loops(run, merge)[:1]]
    if comparing:
        indexes = writers_of(comparing[-1], comparing[-1].values)
        suspects = [*suspects, comparing[-1].statement, *indexes]
    elif merge:
        suspects += merge.enclosing[:1]
    return TurningPoint(last_of([*comparing, *jumps[:1]]) or last_of(tests), suspects)


def refused(run: LaneRun, test: Action) -> TurningPoint:
    """It had two equal tiles before it, and no merge followed."""
    following = run.actions[run.actions.index(test) + 1 :][:1]
    for action in (test, *(a for a in following if a.outcome is not None)):
        if stale := stale_cause(run, action):
            return stale
        if flags := run.flags_read(action):
            return TurningPoint(action, [*writers_of(action, flags), action.statement])
    return TurningPoint(test, [test.statement], is_sure=True)


def stale_cause(run: LaneRun, test: Action) -> TurningPoint | None:
    stale = {n: w for n, w in run.stale_reads(test).items() if n.text not in run.counters}
    if not stale:
        return None
    # The reset is missing where the lane, or the move, begins.
    is_this_move = any(writer in run.whole_move for writer in stale.values())
    loops = counted_loops(run, test.statement)
    if is_this_move:
        start = loops[1:2] or loops[:1]
    else:
        ran = [action.statement for action in run.whole_move]
        entered = (f for f in ran if f.kind is Kind.FUNCTION and f not in run.code.recursive)
        own = test.statement.function
        moving = (f for f in entered if own in {f, *run.code.reached_from(run.code.inside(f))})
        start = [*islice(moving, 1)] or loops[-1:]
    setters = [writer.statement for writer in stale.values()]
    return TurningPoint(test, [*start, *setters, test.statement], trap="stale-flags")


def wrong_pair(run: LaneRun) -> TurningPoint | None:
    """As many merges as the rules make, but of other tiles."""
    made, right = tiles_of(run.after), tiles_of(run.right)
    if not run.merges or made == right or sorted(made) != sorted(right):
        return None
    first = next(action for action in run.actions if run.tiles_read(action))
    loops = [*counted_loops(run, run.merges[0].statement)[:1], *counted_loops(run, first.statement)]
    return TurningPoint(run.merges[0], loops)


def lost_tile(run: LaneRun) -> TurningPoint | None:
    if sum(run.after) >= sum(run.before):
        return None
    lost = set(Counter(run.right) - Counter(run.after)) - {0}
    dropping = {
        action
        for action, (old, new) in run.changes.items()
        if lost.intersection(Counter(old.cells) - Counter(new.cells))
    }
    seeing = {a for a in run.actions if (lost | set(run.before)) & {*run.tiles_read(a).values()}}
    last = last_of(a for a in run.actions if a in dropping or a in seeing)
    if not any(action.outcome is not None for action in seeing):  # it was lost in a copy
        last = last_of(a for a in run.whole_move if run.tiles_read(a)) or last
    if not last:
        return TurningPoint(None, counted_loops(run, nearest_merge(run)))
    guard = run.guard_of(last)
    behind = [*writers_of(last, last.values), *([guard.statement] if guard else [])]
    return TurningPoint(last, [last.statement, *behind])


def misplaced(run: LaneRun) -> TurningPoint:
    """The first write that a wrong cell kept to the end."""
    wrong = [i for i, tile in enumerate(run.after) if tile and tile != run.right[i]]
    # Half of the right tile may yet be merged into it.
    wrong = [i for i in wrong if 2 * run.after[i] != run.right[i]] or wrong
    writes = {
        i: action
        for action, (old, new) in run.changes.items()
        for i in wrong
        if action in run.actions
        and not new.list_name
        and old.cells[i] != new.cells[i] == run.after[i]
    }
    if not writes:  # it left the tile where it was
        last = last_of(a for a in run.actions if a.outcome is not None and run.tiles_read(a))
        loops = counted_loops(run, last.statement if last else nearest_merge(run))
        read = {tile for action in run.actions for tile in run.tiles_read(action).values()}
        unread = {run.after[i] for i in wrong} - read
        tests = [last.statement] if last else []
        return TurningPoint(last, [*loops[:1], *tests] if unread else [*tests, *loops[:1]])
    write = min(writes.values(), key=run.actions.index)
    guard = run.guard_of(write)
    indexes = writers_of(write, (n for n in write.values if n.text in run.counters))
    return TurningPoint(
        write, [write.statement, *indexes[:1], *([guard.statement] if guard else [])]
    )


def origin(action: Action, values: set[int]) -> Action:
    """Back through the statements that only copied one of these values."""
    sources = (
        action.writers.get(node) for node, value in action.numbers.items() if value in values
    )
    source = next(filter(None, sources), None)
    return origin(source, values) if source else action


def writers_of(action: Action, nodes: Iterable[Node]) -> list[Node]:
    """The latest first."""
    writers = [action.writers[node] for node in nodes if node in action.writers]
    return [
        w.statement
        for w in sorted(writers, key=lambda w: -w.event.step)
        if w.statement.function is action.statement.function
    ]


def nearest_merge(run: LaneRun) -> Node | None:
    """The merge that this move came nearest to running."""
    ran = {action.statement for action in run.whole_move}
    found = [
        (distance, merge)
        for merge in run.merging
        for distance, outer in enumerate(s for s in merge.enclosing if s.kind is not Kind.BRANCH)
        if outer in ran
    ]
    return min(found, key=lambda pair: pair[0])[1] if found else None


def counted_loops(run: LaneRun, statement: Node | None) -> list[Node]:
    """The two nearest around it, also in its callers: those over cells and over lanes."""
    ran = list(dict.fromkeys(action.statement for action in run.whole_move))
    loops: list[Node] = []
    for _ in range(3):
        if statement:
            loops += [loop for loop in statement.loops if loop in ran]
            function = statement.function
            statement = next((s for s in ran if function in run.code.called_by(s)), None)
    counted = [loop for loop in loops if not facts.is_open_loop(loop)]
    return list(dict.fromkeys(counted if counted[1:] else loops))[:2]


def last_of(actions: Iterable[Action]) -> Action | None:
    return next(reversed(list(actions)), None)
