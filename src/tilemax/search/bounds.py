"""What is known so far about the largest tile from one position."""

from __future__ import annotations


class Bounds:
    """`line` makes 2^reached, and nothing above 2^upper can be made in `moves` (None: ever).

    The search raises `reached` and lowers `upper` until they meet.
    """

    def __init__(self, cells: bytes, moves: int | None) -> None:
        self.cells = cells
        self.moves = moves
        self.line = ""
        self.reached = max(cells)
        self.upper = merge_tree_bound(cells, self.reached, moves)

    @property
    def is_open(self) -> bool:
        return self.reached < self.upper

    def aim_at(self, target: int) -> None:
        """Asks only about 2^target: no smaller tile counts as progress, no larger is sought."""
        self.reached = max(self.reached, target - 1)
        self.upper = min(self.upper, target)

    def record(self, reached: int, line: str) -> None:
        self.reached, self.line = reached, line


def merge_tree_bound(cells: bytes, top: int, moves: int | None) -> int:
    """The largest exponent that the counts of tiles allow; `top` is the largest on the board.

    A tile at most doubles in a move, so 2^t in k moves is made of tiles of at least 2^(t-k).
    """
    sums = [cells.count(exponent) << exponent for exponent in range(top + 1)]
    bound = top
    while sum(sums[1 if moves is None else max(1, bound + 1 - moves) :]) >> (bound + 1):
        bound += 1
    return bound
