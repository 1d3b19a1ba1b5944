"""The `python` engine: the pruned search without the kernel's look-ahead."""

from __future__ import annotations

from tilemax.search.lanes import OPPOSITE, PAIR, columns_of, merge, padded, rows_of, spare_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

NODES_BETWEEN_TICKS = 256


class Pruned:
    def __init__(self, size: int, capacity: int) -> None:
        self.size = size
        self.capacity = capacity
        self.refuted: dict[tuple[bytes, bool, int], int] = {}
        self.nodes = 0

    def find_line(
        self, cells: bytes, target: int, moves: int, tick: Callable[[int], None]
    ) -> str | None:
        """A line of at most `moves` moves that makes the tile 2^target, or None."""
        if max(cells) >= target:
            return ""
        spare = spare_for(cells, target, moves)
        if spare < 0:
            return None
        self.target, self.tick = target, tick
        rows, columns = rows_of(cells, self.size), columns_of(cells, self.size)
        line = self.try_axis(rows, "L", "U", moves, spare)
        line = line or self.try_axis(columns, "U", "L", moves, spare)
        self.count_nodes()
        return line

    def count_nodes(self) -> None:
        nodes, self.nodes = self.nodes, 0
        self.tick(nodes)

    def try_axis(self, lanes: bytes, ahead: str, side: str, moves: int, spare: int) -> str | None:
        """Tries both directions along the lanes.

        On the board as given, each lane starts toward `ahead`, and the first lies toward `side`.
        """
        # The smallest useful tiles stop being useful unless this very move merges them.
        # Both directions merge equally many, so the bound is known without playing either.
        critical = self.target - moves
        if critical > 0:
            spare -= (lanes.count(critical) - 2 * lanes.count(PAIR[critical])) << critical
        if spare < 0:
            return None
        if PAIR[self.target - 1] in lanes:
            return ahead
        self.nodes += 2
        if self.nodes >= NODES_BETWEEN_TICKS:
            self.count_nodes()

        forward = merge(lanes, self.target - 2)
        backward = merge(lanes[::-1], self.target - 2)
        # Twin rule: when both directions leave the same lanes, they go on alike along this
        # axis, so only the first does; and without a merge, it would only become the second.
        twins = forward == backward[::-1]
        merged = len(forward) < len(lanes)
        again = not twins or (merged and merge(forward, self.target - 1) != forward)
        for after, move, its_side, along in (
            (forward, ahead, side, again),
            (backward, OPPOSITE[ahead], OPPOSITE[side], not twins),
        ):
            rest = self.expand(after, move, its_side, along, moves - 1, spare)
            if rest:
                return move + rest
        return None

    def expand(
        self, lanes: bytes, ahead: str, side: str, along: bool, moves: int, spare: int
    ) -> str | None:
        """Goes on after a move: across its axis and, if `along`, along it again."""
        key = (lanes, along, self.target)
        if self.refuted.get(key, 0) >= moves:
            return None
        crossing = columns_of(padded(lanes, self.size), self.size)
        line = self.try_axis(crossing, side, ahead, moves, spare)
        if along and not line:
            line = self.try_axis(lanes, ahead, side, moves, spare)
        if not line:
            if len(self.refuted) >= self.capacity:
                self.refuted.clear()
            self.refuted[key] = moves
        return line
