"""Beam search: finds good long lines fast, and proves them best when it drops nothing."""

from typing import NamedTuple

from tilemax.search.axes import Axis, axes_after, axes_of, axis_key, play_both_ways
from tilemax.search.bounds import Bounds
from tilemax.search.budget import Budget
from tilemax.search.lanes import PAIR

PATIENCE = 4  # moves without a better score, per bit of the width, before a beam gives up


class Path(NamedTuple):
    """Moves as a linked list, so that long lines share their beginnings."""

    last: str
    earlier: "Path | None"


class Candidate(NamedTuple):
    score: int  # the game's, once the next move is played along the axis in either direction
    axis: Axis
    path: Path | None


class Beam:
    """Goes breadth first and keeps the `width` best-scoring axes at each depth."""

    def __init__(self, bounds: Bounds, size: int, width: int, capacity: int, budget: Budget):
        self.bounds, self.size, self.width = bounds, size, width
        self.capacity, self.budget = capacity, budget
        self.seen: set[bytes] = set()
        self.out_of_room = False

    def run(self) -> None:
        bounds = self.bounds
        layer: dict[bytes, Candidate] = {}
        for axis in axes_of(bounds.cells, self.size):
            self.offer(layer, axis, 0, None)
        complete, depth, best_score, last_gain = True, 1, 0, 0
        # Offering an axis already looks one move ahead.
        while layer and depth != bounds.moves and bounds.is_open:
            kept = list(layer)
            if len(kept) > self.width:
                complete = False
                kept = best_scoring(layer, self.width)
                if layer[kept[-1]].score > best_score:
                    best_score, last_gain = layer[kept[-1]].score, depth
            if not complete and depth - last_gain > PATIENCE * self.width.bit_length():
                return
            self.seen.update(kept)
            # An axis has four successors, and each takes about twice the room of a key.
            if len(self.seen) + 2 * (len(layer) + 4 * len(kept)) > self.capacity:
                self.out_of_room = True
                return
            self.budget.done = depth / bounds.moves if bounds.moves else 0.0
            layer = self.advance([layer[key] for key in kept])
            depth += 1
        if complete:
            bounds.upper = min(bounds.upper, bounds.reached)

    def advance(self, candidates: list[Candidate]) -> dict[bytes, Candidate]:
        layer: dict[bytes, Candidate] = {}
        for score, axis, path in reversed(candidates):
            self.budget.tick(2)
            for position in play_both_ways(axis, self.bounds.reached - 1):
                longer = Path(position.ahead, path)
                for following in axes_after(position, self.size):
                    self.offer(layer, following, score, longer)
        return layer

    def offer(
        self, layer: dict[bytes, Candidate], axis: Axis, score: int, path: Path | None
    ) -> None:
        lanes = axis.lanes
        key = axis_key(lanes)
        # An axis met before had at least as many moves left.
        if key in self.seen or key in layer:
            return
        reached = self.bounds.reached
        if PAIR[reached] in lanes and self.bounds.is_open:
            self.bounds.record(reached + 1, spell(Path(axis.ahead, path)))
        for exponent in range(1, reached + 1):
            score += lanes.count(PAIR[exponent]) << exponent
        layer[key] = Candidate(score, axis, path)


def best_scoring(layer: dict[bytes, Candidate], count: int) -> list[bytes]:
    """Their keys, the best last."""
    return sorted(layer, key=lambda key: layer[key].score)[-count:]


def spell(path: Path | None) -> str:
    moves = []
    while path:
        move, path = path
        moves.append(move)
    return "".join(reversed(moves))
