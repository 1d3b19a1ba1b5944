"""The positions of one run, turned back as the board was given, with the move that made each."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tilemax.rules import DIRECTIONS
from tilemax.watching.grids import (
    Grid,
    Turn,
    distance,
    distance_from_a_move,
    moves_of,
    size_of,
    turned,
    turns,
)
from tilemax.watching.positions import Position

SAMPLED_STEPS = 400


@dataclass(eq=False)
class SearchNode:
    position: Position
    parent: "SearchNode | None"
    turn: Turn  # from the program's grid to `grid`
    grid: Grid
    directions: str = ""  # all that give it
    legal: bool = True
    children: list["SearchNode"] = field(default_factory=list)

    @property
    def depth(self) -> int:
        return self.position.depth

    def path(self) -> list["SearchNode"]:
        """From the first move to this one."""
        node, nodes = self, []
        while node.parent:
            nodes.append(node)
            node = node.parent
        return nodes[::-1]


def turns_the_board(positions: Iterable[Position]) -> bool:
    """Whether the program moves in one direction only, and rotates the board for the others."""
    steps = dict.fromkeys((p.parent.grid, p.grid) for p in positions if p.parent)
    odd = [(before, after) for before, after in steps if after not in moves_of(before).values()]
    sample = odd[:: len(odd) // SAMPLED_STEPS + 1]
    as_is = sum(
        min(distance(after, moved) for moved in moves_of(before).values())
        for before, after in sample
    )
    return 2 * sum(distance_from_a_move(*step) for step in sample) < as_is


def grow_tree(positions: list[Position], start: Grid, turning: bool) -> list[SearchNode]:
    """The nodes in the order of time."""
    all_turns = turns(size_of(start))
    first = next(turn for turn in all_turns if turned(positions[0].grid, turn) == start)
    nodes = {positions[0]: SearchNode(positions[0], None, first, start)}
    by_depth: dict[int, list[Position]] = {}
    for position in positions[1:]:
        by_depth.setdefault(position.depth, []).append(position)
    for depth in sorted(by_depth):
        # Equal parents pool their children, since a sequence shows only one move of each.
        families: dict[Grid, dict[Grid, list[SearchNode]]] = {}
        for position in by_depth[depth]:
            assert position.parent
            parent = nodes[position.parent]
            node = SearchNode(position, parent, parent.turn, turned(position.grid, parent.turn))
            nodes[position] = node
            parent.children.append(node)
            families.setdefault(parent.grid, {}).setdefault(node.grid, []).append(node)
        for before, family in families.items():
            name_moves(before, family, all_turns if turning else all_turns[:1])
    return [nodes[position] for position in positions]


def name_moves(before: Grid, family: dict[Grid, list[SearchNode]], allowed: list[Turn]) -> None:
    right = moves_of(before)
    for after, nodes in family.items():
        turn = next((turn for turn in allowed if turned(after, turn) in right.values()), None)
        if not turn:
            for node in nodes:
                node.legal = False
            continue
        grid = turned(after, turn)
        directions = "".join(move for move in DIRECTIONS if right[move] == grid)
        for node in nodes:
            node.grid, node.turn, node.directions = grid, turned(node.turn, turn), directions
