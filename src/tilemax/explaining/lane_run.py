"""What a program did with the one wrong lane of a move."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from tilemax.anatomy.routines import Play
from tilemax.code import facts
from tilemax.code.outline import Code
from tilemax.code.spans import merging_of
from tilemax.code.tree import Kind, Node
from tilemax.watching.actions import Action, actions_in
from tilemax.watching.grids import Grid, size_of, slid, tiles_of, turned
from tilemax.watching.observer import Variable, variables_at
from tilemax.watching.trace import Event


class View(NamedTuple):
    """The lane from its wall, or a list that the program builds it in."""

    cells: Grid
    list_name: str | None = None


class LaneRun:
    def __init__(
        self, code: Code, offset: int, move: Play, trace: list[Event], earlier: list[Event]
    ) -> None:
        """`earlier` are the events that lead up to the move."""
        self.code, self.play = code, move
        self.size = size_of(move.before)
        self.cells, self.before, self.after = move.wrong_lane()
        self.right = slid(self.before)
        self.other_lanes = {lane[::way] for lane, _ in move.lanes() for way in (1, -1)}
        self.is_alone = move.routine.moves_a_lane or sum(move.before) == sum(self.before)
        self.least = min(tiles_of(self.before) or tiles_of(self.after))
        self.counters = {n.name for i in code.all(Kind.INDEX) for n in i.children[-1].walk()}
        self.merging = [merge.statement for merge in merging_of(code).merges]
        blocks = {merge.parent for merge in self.merging}
        beside = (s for s in code.all(Kind.SIMPLE) if s.parent in blocks)
        self.flags = {target.name for s in beside for target in facts.targets(s)} - self.counters
        self.history = actions_in(code, [*earlier, *trace])
        first = trace[0].step if trace else 0
        self.whole_move = [a for a in self.history if a.event.step >= first and trace]
        self.changes: dict[Action, tuple[View, View]] = dict(self.find_changes())
        self.moving = self.after_copying(move.before)
        self.actions = list(self.in_the_lane(self.moving, offset))
        self.merges = list(filter(self.is_merge, self.actions))

    def tiles_read(self, action: Action) -> dict[Node, int]:
        tiles = {*self.before, *self.after, *self.right, *(2 * tile for tile in self.before)} - {0}
        return {
            node: value
            for node, value in action.numbers.items()
            if value in tiles and not (node.kind is Kind.NAME and node.text in self.counters)
        }

    def flags_read(self, action: Action) -> list[Node]:
        """What it read that is no tile, and that the code beside a merge sets."""
        boards = {n.lstrip(".") for n, g in action.event.grids.items() if max(g) >= self.least}
        return [
            node
            for node, value in action.numbers.items()
            if node.name in self.flags - boards and value < 2 and node.kind is not Kind.CALL
        ]

    def guard_of(self, action: Action) -> Action | None:
        """The last test of a tile in the turn of the loop in which it ran."""
        before = self.actions[: self.actions.index(action)] if action in self.actions else []
        for earlier in reversed(before):
            if earlier.outcome is not None and self.tiles_read(earlier):
                return earlier
            if earlier.outcome is None and earlier.statement in action.statement.loops[:1]:
                break
        return None

    def is_merge(self, action: Action) -> bool:
        return action.statement in self.merging and self.guard_of(action) is not None

    def find_changes(self) -> Iterator[tuple[Action, tuple[View, View]]]:
        held: dict[Variable, View] = {}
        for earlier, action in pairwise(self.whole_move):
            if action.event is earlier.event:
                continue
            held = held or self.views_at(earlier.event)
            statement, views, changed = action.statement, self.views_at(action.event), []
            for variable, old in held.items():  # an empty list is not reported
                if old.list_name in statement.names and statement.kind is Kind.SIMPLE:
                    views.setdefault(variable, View((), old.list_name))
            for variable, view in views.items():
                fresh = View((), view.list_name) if view.list_name else View(self.before)
                is_made = variable[0].lstrip(".") in statement.names and any(view.cells)
                old, held[variable] = held.get(variable, fresh if is_made else view), view
                # Flags are too small for tiles, and what was never set is seldom small enough.
                largest = max(map(abs, (0, *old.cells, *view.cells)))
                if old != view and self.least <= largest <= 4 * sum(self.before + self.after):
                    changed.append((old, view))
            if changed and statement.kind is not Kind.FUNCTION:
                yield action, min(changed, key=lambda pair: len(pair[1].cells) < len(pair[0].cells))

    def views_at(self, event: Event) -> dict[Variable, View]:
        grids = variables_at(self.code, event)
        views = {variable: View(turned(grid, self.cells)) for variable, grid in grids.items()}
        for name, lane in event.lanes.items():
            if "[" not in name and name != "return":
                views[name, -1, -1] = View(lane, name.lstrip("."))
        return views

    def after_copying(self, before: Grid) -> list[Action]:
        """Copying the board ends before the first tile is tested."""
        start, held = 0, dict[object, Grid]()
        for index, action in enumerate(self.whole_move):
            scores = facts.operators_in(action.statement) & {"<", ">"} and action.numbers
            is_score = scores and not facts.numbers_in(action.statement)
            if action.outcome is not None and self.tiles_read(action) and not is_score:
                break
            for variable, grid in variables_at(self.code, action.event).items():
                if held.get(variable) != grid and grid == before:
                    start = index + 1
                held[variable] = grid
        return self.whole_move[start:]

    def in_the_lane(self, actions: list[Action], offset: int) -> Iterator[Action]:
        """An action belongs to the lane whose cell was last indexed, or that was last taken up."""
        rows_and_columns = (divmod(cell, self.size) for cell in self.cells)
        places = {(row + offset, column + offset) for row, column in rows_and_columns}
        is_inside = self.is_alone

        def is_outside(index: object) -> bool:
            return isinstance(index, int) and not offset <= index < offset + self.size

        for action in actions:
            nodes = [*action.values, *facts.targets(action.statement)]
            boards = {name.lstrip(".").rpartition(".")[2] for name in action.event.grids}
            cells = [i for name, i in map(action.location_of, nodes) if name in boards and i[1:]]
            # A cell off the board, which some languages let pass, says nothing of the lane.
            if cells := [cell for cell in cells if not any(map(is_outside, cell[-2:]))]:
                is_inside = any(cell[-2:] in places for cell in cells)
            elif action.statement.kind in (Kind.FUNCTION, Kind.LOOP):
                named = (action.event.lanes.get(n) for n in facts.bound_names(action.statement))
                given = (*named, *action.values.values())
                lanes = {
                    v[offset:]
                    for v in given
                    if isinstance(v, tuple) and len(v) == self.size + offset
                }
                if lanes & self.other_lanes or lanes & {self.before, self.before[::-1]}:
                    is_inside = bool(lanes & {self.before, self.before[::-1]})
            if is_inside or (action in self.changes and not self.changes[action][1].list_name):
                yield action

    def stale_reads(self, action: Action) -> dict[Node, Action]:
        """What it read that was set while the tiles of another lane or move were handled."""
        first = next((a for a in self.actions if self.tiles_read(a)), action)
        own = {*self.actions[self.actions.index(first) :]} if first in self.actions else set()
        flags, tiles = self.flags_read(action), self.tiles_read(action)
        return {
            node: writer
            for node, writer in action.writers.items()
            if writer not in own
            and is_beside_a_merge(writer.statement, holds=node in tiles)
            and (node in flags or node.kind is Kind.NAME)
            and agrees(writer, action.values[node])
        }


def is_beside_a_merge(statement: Node, holds: bool) -> bool:
    """With `holds`, anywhere in the merge's loop, since a tile is held when it does not merge."""
    outer = statement.loops[0] if holds and statement.loops else statement.parent
    is_conditional = any(s.kind is Kind.BRANCH for s in statement.enclosing[:1])
    near = (outer.walk() if holds else outer.children) if outer and is_conditional else ()
    return any(map(facts.doubles, near))


def agrees(writer: Action, value: object) -> bool:
    """Whether nothing unseen, such as `memset`, has written since."""
    made = facts.assignment(writer.statement)
    if made and made.value.kind is Kind.TRUTH:
        return bool(value) == (made.value.text.lower() == "true")
    if made and (number := facts.number_of(made.value)) is not None:
        return value == number or made.value.parent is None or made.value.parent.operator != "="
    return True
