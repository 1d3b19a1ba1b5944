"""The pruned search in pure Python. It imports nothing, so it also serves as a contest solution."""

from __future__ import annotations

# A tile is its exponent in one byte (8 is 3). A board is kept as its rows or as its columns,
# without the gaps and joined by WALL, so that bytes methods move all of them at once.
GAP = b"\0"
WALL = b"\xff"
TILE = [bytes([exponent]) for exponent in range(64)]
PAIR = [tile * 2 for tile in TILE]
OPPOSITE = {"L": "R", "R": "L", "U": "D", "D": "U"}
NODES_BETWEEN_TICKS = 256

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    # The lines, the direction in which each starts, and the direction of the first line.
    Axis = tuple[bytes, str, str]


def rows_of(cells: bytes, size: int) -> bytes:
    return WALL.join([cells[i : i + size] for i in range(0, size * size, size)]).replace(GAP, b"")


def columns_of(cells: bytes, size: int) -> bytes:
    return WALL.join([cells[i::size] for i in range(size)]).replace(GAP, b"")


def cells_of(lines: bytes, size: int) -> bytes:
    return b"".join([line.ljust(size, GAP) for line in lines.split(WALL)])


def merge(lines: bytes, top: int) -> bytes:
    """Moves every line toward its start. No tile may be above `top`."""
    # Large tiles go first, so that a new tile never merges again.
    for exponent in range(top, 0, -1):
        lines = lines.replace(PAIR[exponent], TILE[exponent + 1])
    return lines


def spare_for(cells: bytes, target: int, moves: int) -> int:
    """Merge-tree bound: if this is negative, the target is out of reach.

    A tile at most doubles in a move, so only tiles of at least 2^(target - moves) can
    become part of the target. This is what they add up to beyond it.
    """
    useful = range(max(1, target - moves), target)
    return sum(cells.count(exponent) << exponent for exponent in useful) - (1 << target)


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
        line = self.try_axis((rows, "L", "U"), moves, spare)
        line = line or self.try_axis((columns, "U", "L"), moves, spare)
        self.count_nodes()
        return line

    def count_nodes(self) -> None:
        nodes, self.nodes = self.nodes, 0
        self.tick(nodes)

    def try_axis(self, axis: Axis, moves: int, spare: int) -> str | None:
        """Tries both directions along the lines."""
        lines, ahead, side = axis
        # The smallest useful tiles stop being useful unless this very move merges them.
        # Both directions merge equally many, so the bound is known without playing either.
        critical = self.target - moves
        if critical > 0:
            spare -= (lines.count(critical) - 2 * lines.count(PAIR[critical])) << critical
        if spare < 0:
            return None
        if PAIR[self.target - 1] in lines:
            return ahead
        self.nodes += 2
        if self.nodes >= NODES_BETWEEN_TICKS:
            self.count_nodes()

        forward = merge(lines, self.target - 2)
        backward = merge(lines[::-1], self.target - 2)
        # Twin rule: when both directions leave the same lines, they go on alike along this
        # axis, so only the first does; and without a merge, it would only become the second.
        twins = forward == backward[::-1]
        merged = len(forward) < len(lines)
        again = not twins or (merged and merge(forward, self.target - 1) != forward)
        for after, along in (
            ((forward, ahead, side), again),
            ((backward, OPPOSITE[ahead], OPPOSITE[side]), not twins),
        ):
            rest = self.expand(after, along, moves - 1, spare)
            if rest:
                return after[1] + rest
        return None

    def expand(self, axis: Axis, along: bool, moves: int, spare: int) -> str | None:
        """Goes on after a move: across its axis and, if `along`, along it again."""
        lines, ahead, side = axis
        key = (lines, along, self.target)
        if self.refuted.get(key, 0) >= moves:
            return None
        crossing = columns_of(cells_of(lines, self.size), self.size)
        line = self.try_axis((crossing, side, ahead), moves, spare)
        if along and not line:
            line = self.try_axis(axis, moves, spare)
        if not line:
            if len(self.refuted) >= self.capacity:
                self.refuted.clear()
            self.refuted[key] = moves
        return line
