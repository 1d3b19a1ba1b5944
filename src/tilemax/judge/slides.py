"""Ways to move one line toward its start: the right one, and wrong ones that learners write."""

from collections.abc import Callable
from functools import cache, lru_cache

from tilemax.rules import lines_toward
from tilemax.search.pruned import GAP, merge

Slide = Callable[[bytes], bytes]
remembered = lru_cache(maxsize=1 << 13)


def packed(line: bytes) -> bytes:
    return line.replace(GAP, b"").ljust(len(line), GAP)


def merged_in_place(line: bytes, stride: int = 1) -> bytes:
    cells = bytearray(line)
    for i in range(0, len(cells) - 1, stride):
        if cells[i] and cells[i] == cells[i + 1]:
            cells[i : i + 2] = cells[i] + 1, 0
    return bytes(cells)


@remembered
def rightly(line: bytes) -> bytes:
    return merge(line.replace(GAP, b""), max(line)).ljust(len(line), GAP)


def stacked(line: bytes, cascade: bool) -> bytes:
    stack = bytearray()
    for tile in line.replace(GAP, b""):
        stack.append(tile)
        while len(stack) > 1 and stack[-1] == stack[-2]:
            stack[-2:] = [stack[-1] + 1]
            if not cascade:
                break
    return bytes(stack).ljust(len(line), GAP)


@remembered
def new_tile_takes_the_next(line: bytes) -> bytes:
    return stacked(line, cascade=False)


@remembered
def new_tile_takes_either_neighbour(line: bytes) -> bytes:
    return stacked(line, cascade=True)


def until_still(slide: Slide, line: bytes) -> bytes:
    while (after := slide(line)) != line:
        line = after
    return line


@remembered
def moves_until_still(line: bytes) -> bytes:
    return until_still(rightly, line)


@remembered
def creeps_until_still(line: bytes) -> bytes:
    return until_still(one_cell_only, line)


@remembered
def far_pair_first(line: bytes) -> bytes:
    return packed(rightly(line[::-1])[::-1])


@remembered
def merges_before_sliding(line: bytes) -> bytes:
    return packed(merged_in_place(line))


@remembered
def merges_only_at_rest(line: bytes) -> bytes:
    """A tile that has to slide does not merge, and after a merge all others have to."""
    for i, tile in enumerate(line[:-1]):
        if not tile:
            break
        if tile == line[i + 1]:
            return packed(line[:i] + bytes([tile + 1, 0]) + line[i + 2 :])
    return packed(line)


@remembered
def never_slides(line: bytes) -> bytes:
    return merged_in_place(line)


@remembered
def merges_across_gaps_in_place(line: bytes) -> bytes:
    tiles = iter(merged_in_place(line.replace(GAP, b"")))
    return bytes(next(tiles) if tile else 0 for tile in line)


@remembered
def no_slide_after_merging(line: bytes) -> bytes:
    return merged_in_place(packed(line))


@remembered
def one_cell_only(line: bytes) -> bytes:
    cells = bytearray(line)
    for i in range(len(cells) - 1):
        if cells[i + 1] and cells[i] in (0, cells[i + 1]):
            cells[i : i + 2] = cells[i + 1] + bool(cells[i]), 0
    return bytes(cells)


@remembered
def rigid_pairs(line: bytes) -> bytes:
    return packed(merged_in_place(packed(line), stride=2))


@remembered
def rigid_cells(line: bytes) -> bytes:
    return packed(merged_in_place(line, stride=2))


@remembered
def one_merge_only(line: bytes) -> bytes:
    return merges_only_at_rest(packed(line))


@remembered
def passes_over_a_tile(line: bytes) -> bytes:
    """Steps one tile too far after a merge."""
    cells, i = bytearray(packed(line)), 0
    while i < len(cells) - 1:
        if cells[i] and cells[i] == cells[i + 1]:
            cells[i : i + 2] = cells[i] + 1, 0
            i += 2
        i += 1
    return packed(bytes(cells))


@remembered
def stops_at_wide_gaps(line: bytes) -> bytes:
    parts = [rightly(part) for part in line.split(GAP * 2) if part]
    return packed(b"".join(parts).ljust(len(line), GAP))


@remembered
def gap_forgets_the_merge(line: bytes) -> bytes:
    """A new tile may merge again with one that comes from beyond a gap."""
    stack, fresh = bytearray(), False
    for tile in line:
        fresh = bool(tile and stack) and stack[-1] == tile and not fresh
        if fresh:
            stack[-1] += 1
        elif tile:
            stack.append(tile)
    return bytes(stack).ljust(len(line), GAP)


def skips_the_near_cell(line: bytes) -> bytes:
    return line[:1] + rightly(line[1:])


def skips_the_far_cell(line: bytes) -> bytes:
    return rightly(line[:-1]) + line[-1:]


@cache
def slices_toward(direction: str, size: int) -> list[slice]:
    lines = lines_toward(direction, size)
    return [slice(line.start, line.stop if line.stop >= 0 else None, line.step) for line in lines]


def play(cells: bytes, size: int, direction: str, slide: Slide = rightly) -> bytes:
    after = bytearray(cells)
    for line in slices_toward(direction, size):
        after[line] = slide(cells[line])
    return bytes(after)
