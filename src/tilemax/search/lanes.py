"""Whole-board moves with `bytes` methods. It imports nothing, for the one-file solution's sake."""

# A tile is its exponent in one byte (8 is 3). A board is kept as its lanes, that is, its rows or
# its columns, without the gaps and joined by WALL, so that bytes methods move all at once.
GAP = b"\0"
WALL = b"\xff"
TILE = [bytes([exponent]) for exponent in range(64)]
PAIR = [tile * 2 for tile in TILE]
OPPOSITE = {"L": "R", "R": "L", "U": "D", "D": "U"}


def rows_of(cells: bytes, size: int) -> bytes:
    return WALL.join([cells[i : i + size] for i in range(0, size * size, size)]).replace(GAP, b"")


def columns_of(cells: bytes, size: int) -> bytes:
    return WALL.join([cells[i::size] for i in range(size)]).replace(GAP, b"")


def padded(lanes: bytes, size: int) -> bytes:
    return b"".join([lane.ljust(size, GAP) for lane in lanes.split(WALL)])


def merge(lanes: bytes, top: int) -> bytes:
    """Moves every lane toward its start. No tile may be above `top`."""
    # Large tiles go first, so that a new tile never merges again.
    for exponent in range(top, 0, -1):
        lanes = lanes.replace(PAIR[exponent], TILE[exponent + 1])
    return lanes


def spare_for(cells: bytes, target: int, moves: int) -> int:
    """Merge-tree bound: if this is negative, the target is out of reach.

    A tile at most doubles in a move, so only tiles of at least 2^(target - moves) can
    become part of the target. This is what they add up to beyond it.
    """
    useful = range(max(1, target - moves), target)
    return sum(cells.count(exponent) << exponent for exponent in useful) - (1 << target)
