"""Beam search: finds good long lines fast, and proves them best when it drops nothing."""

from __future__ import annotations

from tilemax.search.axes import axes_after, axes_of, axis_key, play_both_ways
from tilemax.search.pruned import PAIR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilemax.search.bracket import Bracket
    from tilemax.search.pruned import Axis
    from tilemax.search.watch import Watch

    # Moves as a linked list, last first, so that long lines share their beginnings.
    Path = tuple[str, "Path"] | None
    # The game's score once the next move is played along the axis; both directions score alike.
    Candidate = tuple[int, Axis, Path]

PATIENCE = 4  # moves without a better score, per bit of the width, before a beam gives up


class Beam:
    """Goes breadth first and keeps the `width` best-scoring axes at each depth."""

    def __init__(self, bracket: Bracket, size: int, width: int, capacity: int, watch: Watch):
        self.bracket, self.size, self.width = bracket, size, width
        self.capacity, self.watch = capacity, watch
        self.seen: set[bytes] = set()
        self.out_of_room = False

    def run(self) -> None:
        bracket = self.bracket
        layer: dict[bytes, Candidate] = {}
        for axis in axes_of(bracket.cells, self.size):
            self.offer(layer, axis, 0, None)
        complete, depth, best_score, last_gain = True, 1, 0, 0
        # Offering an axis already looks one move ahead.
        while layer and depth != bracket.moves and bracket.is_open:
            kept = list(layer)
            if len(kept) > self.width:
                complete = False
                kept = best_scoring(layer, self.width)
                if layer[kept[-1]][0] > best_score:
                    best_score, last_gain = layer[kept[-1]][0], depth
            if not complete and depth - last_gain > PATIENCE * self.width.bit_length():
                return
            self.seen.update(kept)
            # An axis has four successors, and each takes about twice the room of a key.
            if len(self.seen) + 2 * (len(layer) + 4 * len(kept)) > self.capacity:
                self.out_of_room = True
                return
            self.watch.done = depth / bracket.moves if bracket.moves else 0.0
            layer = self.advance([layer[key] for key in kept])
            depth += 1
        if complete:
            bracket.bound = min(bracket.bound, bracket.reached)

    def advance(self, candidates: list[Candidate]) -> dict[bytes, Candidate]:
        layer: dict[bytes, Candidate] = {}
        for score, axis, path in reversed(candidates):
            self.watch.tick(2)
            for position in play_both_ways(axis, self.bracket.reached - 1):
                longer = (position[1], path)
                for following in axes_after(position, self.size):
                    self.offer(layer, following, score, longer)
        return layer

    def offer(self, layer: dict[bytes, Candidate], axis: Axis, score: int, path: Path) -> None:
        lines, ahead, _ = axis
        key = axis_key(lines)
        # An axis met before had at least as many moves left.
        if key in self.seen or key in layer:
            return
        reached = self.bracket.reached
        if PAIR[reached] in lines and self.bracket.is_open:
            self.bracket.record(reached + 1, spell((ahead, path)))
        for exponent in range(1, reached + 1):
            score += lines.count(PAIR[exponent]) << exponent
        layer[key] = (score, axis, path)


def best_scoring(layer: dict[bytes, Candidate], count: int) -> list[bytes]:
    """Their keys, the best last."""
    return sorted(layer, key=lambda key: layer[key][0])[-count:]


def spell(path: Path) -> str:
    moves = []
    while path:
        move, path = path
        moves.append(move)
    return "".join(reversed(moves))
