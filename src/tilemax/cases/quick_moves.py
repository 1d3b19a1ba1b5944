"""Moves as fast as Python makes them, with the way that one lane slides left open."""

from collections.abc import Callable
from functools import cache, lru_cache

from tilemax.rules import lanes_toward
from tilemax.search.lanes import GAP, merge

Slide = Callable[[bytes], bytes]  # moves one lane toward its start
remembered = lru_cache(maxsize=1 << 13)


@remembered
def rightly(lane: bytes) -> bytes:
    return merge(lane.replace(GAP, b""), max(lane, default=0)).ljust(len(lane), GAP)


@cache
def slices_toward(direction: str, size: int) -> list[slice]:
    lanes = lanes_toward(direction, size)
    return [slice(lane.start, lane.stop if lane.stop >= 0 else None, lane.step) for lane in lanes]


def play(cells: bytes, size: int, direction: str, slide: Slide = rightly) -> bytes:
    after = bytearray(cells)
    for lane in slices_toward(direction, size):
        after[lane] = slide(cells[lane])
    return bytes(after)
