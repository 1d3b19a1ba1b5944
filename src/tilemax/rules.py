"""The rules of a move, written for clarity.

A position is `cells`: one byte per cell, row after row, holding the tile's exponent
(3 for an 8) or 0 for no tile. A lane is a row or a column; a line is a sequence of moves.
"""

DIRECTIONS = "LRUD"

# For each cell that holds a tile after a move, the cell it came from, or the two that merged.
Trace = dict[int, tuple[int, ...]]


def lanes_toward(direction: str, size: int) -> list[range]:
    """The cells of each row or column, starting at the wall that the tiles move toward."""
    if direction in "LR":
        lanes = [range(row * size, (row + 1) * size) for row in range(size)]
    else:
        lanes = [range(column, size * size, size) for column in range(size)]
    return lanes if direction in "LU" else [lane[::-1] for lane in lanes]


def trace_move(cells: bytes, size: int, direction: str) -> Trace:
    trace: Trace = {}
    for lane in lanes_toward(direction, size):
        groups: list[tuple[int, ...]] = []
        for cell in lane:
            if not cells[cell]:
                continue
            # A tile joins the equal one before it, unless that one is already a pair.
            if groups and len(groups[-1]) == 1 and cells[groups[-1][0]] == cells[cell]:
                groups[-1] += (cell,)
            else:
                groups.append((cell,))
        trace.update(zip(lane, groups, strict=False))
    return trace


def play_move(cells: bytes, size: int, direction: str) -> bytes:
    after = bytearray(len(cells))
    for cell, sources in trace_move(cells, size, direction).items():
        after[cell] = cells[sources[0]] + (len(sources) == 2)
    return bytes(after)


def tile_of(exponent: int) -> int:
    return 1 << exponent if exponent else 0
