"""Mistakes in the move, each as wrong ways to slide one lane toward its start."""

from tilemax.cases.quick_moves import Slide, remembered, rightly
from tilemax.finding import Area
from tilemax.mistakes.entry import Mistake, WrongSlide
from tilemax.phrase import Phrase
from tilemax.rules import DIRECTIONS
from tilemax.search.lanes import GAP
from tilemax.source import Language

ALL_FOUR = (DIRECTIONS,)
SHARING_CODE = (DIRECTIONS, "LU", "LD", "RU", "RD")  # directions that are often written as one


def packed(lane: bytes) -> bytes:
    return lane.replace(GAP, b"").ljust(len(lane), GAP)


def merged_in_place(lane: bytes, stride: int = 1) -> bytes:
    cells = bytearray(lane)
    for i in range(0, len(cells) - 1, stride):
        if cells[i] and cells[i] == cells[i + 1]:
            cells[i : i + 2] = cells[i] + 1, 0
    return bytes(cells)


def stacked(lane: bytes, cascade: bool) -> bytes:
    stack = bytearray()
    for tile in lane.replace(GAP, b""):
        stack.append(tile)
        while len(stack) > 1 and stack[-1] == stack[-2]:
            stack[-2:] = [stack[-1] + 1]
            if not cascade:
                break
    return bytes(stack).ljust(len(lane), GAP)


@remembered
def new_tile_takes_the_next(lane: bytes) -> bytes:
    return stacked(lane, cascade=False)


@remembered
def new_tile_takes_either_neighbour(lane: bytes) -> bytes:
    return stacked(lane, cascade=True)


def until_still(slide: Slide, lane: bytes) -> bytes:
    while (after := slide(lane)) != lane:
        lane = after
    return lane


@remembered
def moves_until_still(lane: bytes) -> bytes:
    return until_still(rightly, lane)


@remembered
def creeps_until_still(lane: bytes) -> bytes:
    return until_still(one_cell_only, lane)


@remembered
def gap_forgets_the_merge(lane: bytes) -> bytes:
    """A new tile may merge again with one that comes from beyond a gap."""
    stack, fresh = bytearray(), False
    for tile in lane:
        fresh = bool(tile and stack) and stack[-1] == tile and not fresh
        if fresh:
            stack[-1] += 1
        elif tile:
            stack.append(tile)
    return bytes(stack).ljust(len(lane), GAP)


DOUBLE_MERGE = Mistake(
    "double-merge",
    Area.MOVE,
    title=Phrase("A tile merges twice"),
    cause=Phrase("A tile made by a merge merges again in the same move."),
    remedy=Phrase(
        "Mark a merged tile, or move past it, so that it takes no other tile in this move."
    ),
    slides=(
        WrongSlide(
            new_tile_takes_the_next, loses=True, gains_together=(*SHARING_CODE, *DIRECTIONS)
        ),
        WrongSlide(new_tile_takes_either_neighbour, gains_together=ALL_FOUR),
        WrongSlide(moves_until_still),
        WrongSlide(creeps_until_still),
        WrongSlide(gap_forgets_the_merge, gains_together=ALL_FOUR),
    ),
)


@remembered
def far_pair_first(lane: bytes) -> bytes:
    return packed(rightly(lane[::-1])[::-1])


FAR_PAIR_FIRST = Mistake(
    "far-pair-first",
    Area.MOVE,
    title=Phrase("The far pair merges first"),
    cause=Phrase("Pairs are taken from the wrong end."),
    remedy=Phrase(
        "Start at the wall that the tiles move toward: the pair nearest to it merges first."
    ),
    slides=(WrongSlide(far_pair_first, loses=True, loses_together=SHARING_CODE),),
)


@remembered
def merges_before_sliding(lane: bytes) -> bytes:
    return packed(merged_in_place(lane))


@remembered
def merges_only_at_rest(lane: bytes) -> bytes:
    """A tile that has to slide does not merge, and after a merge all others have to."""
    for i, tile in enumerate(lane[:-1]):
        if not tile:
            break
        if tile == lane[i + 1]:
            return packed(lane[:i] + bytes([tile + 1, 0]) + lane[i + 2 :])
    return packed(lane)


@remembered
def stops_at_wide_gaps(lane: bytes) -> bytes:
    parts = [rightly(part) for part in lane.split(GAP * 2) if part]
    return packed(b"".join(parts).ljust(len(lane), GAP))


NO_MERGE_ACROSS_GAP = Mistake(
    "no-merge-across-gap",
    Area.MOVE,
    title=Phrase("No merge across a gap"),
    cause=Phrase("Equal tiles with empty cells between them do not merge."),
    remedy=Phrase("Close the gaps first, or skip empty cells when looking for the next tile."),
    slides=(
        WrongSlide(merges_before_sliding, loses=True, loses_together=ALL_FOUR),
        WrongSlide(merges_only_at_rest),
        WrongSlide(stops_at_wide_gaps, loses=True),
    ),
)


@remembered
def never_slides(lane: bytes) -> bytes:
    return merged_in_place(lane)


@remembered
def merges_across_gaps_in_place(lane: bytes) -> bytes:
    tiles = iter(merged_in_place(lane.replace(GAP, b"")))
    return bytes(next(tiles) if tile else 0 for tile in lane)


@remembered
def no_slide_after_merging(lane: bytes) -> bytes:
    return merged_in_place(packed(lane))


@remembered
def one_cell_only(lane: bytes) -> bytes:
    cells = bytearray(lane)
    for i in range(len(cells) - 1):
        if cells[i + 1] and cells[i] in (0, cells[i + 1]):
            cells[i : i + 2] = cells[i + 1] + bool(cells[i]), 0
    return bytes(cells)


NO_SLIDE = Mistake(
    "no-slide",
    Area.MOVE,
    title=Phrase("Tiles stop short of the wall"),
    cause=Phrase("Tiles do not slide all the way to the wall, before or after merging."),
    remedy=Phrase("Move each tile as far as it goes, and close the gaps that merges leave."),
    slides=(
        WrongSlide(never_slides),
        WrongSlide(merges_across_gaps_in_place),
        WrongSlide(no_slide_after_merging, loses=True, loses_together=ALL_FOUR),
        WrongSlide(one_cell_only),
    ),
)


@remembered
def rigid_pairs(lane: bytes) -> bytes:
    return packed(merged_in_place(packed(lane), stride=2))


@remembered
def rigid_cells(lane: bytes) -> bytes:
    return packed(merged_in_place(lane, stride=2))


RIGID_PAIRS = Mistake(
    "rigid-pairs",
    Area.MOVE,
    title=Phrase("Only fixed places pair up"),
    cause=Phrase("Only the 1st and 2nd tiles, the 3rd and 4th, and so on can pair."),
    remedy=Phrase("Step by two only after a merge, and by one when two tiles differ."),
    slides=(WrongSlide(rigid_pairs, loses=True), WrongSlide(rigid_cells)),
)


@remembered
def one_merge_only(lane: bytes) -> bytes:
    return merges_only_at_rest(packed(lane))


FIRST_PAIR_ONLY = Mistake(
    "first-pair-only",
    Area.MOVE,
    title=Phrase("Only the first pair merges"),
    cause=Phrase("Only one pair in a row or column merges."),
    remedy=Phrase("Go on to the end of the row or column after a merge."),
    slides=(WrongSlide(one_merge_only, loses=True),),
)


@remembered
def passes_over_a_tile(lane: bytes) -> bytes:
    """Steps one tile too far after a merge."""
    cells, i = bytearray(packed(lane)), 0
    while i < len(cells) - 1:
        if cells[i] and cells[i] == cells[i + 1]:
            cells[i : i + 2] = cells[i] + 1, 0
            i += 2
        i += 1
    return packed(bytes(cells))


SKIPS_AFTER_MERGE = Mistake(
    "skips-after-merge",
    Area.MOVE,
    title=Phrase("A tile is skipped after a merge"),
    cause=Phrase("After a merge, the next tile gets no chance to merge."),
    remedy=Phrase("Check that the index steps past the merged pair only once."),
    slides=(WrongSlide(passes_over_a_tile, loses=True),),
)


def skips_the_near_cell(lane: bytes) -> bytes:
    return lane[:1] + rightly(lane[1:])


def skips_the_far_cell(lane: bytes) -> bytes:
    return rightly(lane[:-1]) + lane[-1:]


END_CELL_SKIPPED = Mistake(
    "end-cell-skipped",
    Area.MOVE,
    title=Phrase("An end cell is left out"),
    cause=Phrase("The cell at one end of a row or column takes no part in the move."),
    remedy=Phrase("Check where the loop over the cells starts and ends."),
    slides=(
        WrongSlide(skips_the_near_cell, loses=True),
        WrongSlide(skips_the_far_cell, loses=True),
    ),
)


@remembered
def no_merge_from_128(lane: bytes) -> bytes:
    after, fresh = bytearray(), False
    for tile in lane.replace(GAP, b""):
        fresh = after[-1:] == bytes([tile]) and not fresh and 1 << tile < 128
        if fresh:
            after[-1] += 1
        else:
            after.append(tile)
    return bytes(after).ljust(len(lane), GAP)


INTEGER_IDENTITY = Mistake(
    "integer-identity",
    Area.MOVE,
    title=Phrase("Integer objects compared with =="),
    cause=Phrase(
        "Equal tiles of 128 or more do not merge, as happens when == compares two Integer objects."
    ),
    remedy=Phrase("Compare them with equals(), or copy them into int variables first."),
    slides=(WrongSlide(no_merge_from_128),),
    only_in=Language.JAVA,
)


STALE_FLAGS = Mistake(
    "stale-flags",
    Area.MOVE,
    title=Phrase("A flag or a held tile is not reset"),
    cause=Phrase("What was noted for one row, column or move still counts in the next."),
    remedy=Phrase("Reset it at the start of each move, or of each row or column."),
)

CELLS_NOT_CLEARED = Mistake(
    "cells-not-cleared",
    Area.MOVE,
    title=Phrase("Old tiles stay behind"),
    cause=Phrase("The tiles arrive in the right cells, but a cell that they left is not emptied."),
    remedy=Phrase("Set a cell to 0 when its tile is taken, or fill the rest with 0."),
)

TILES_AS_TEXT = Mistake(
    "tiles-as-text",
    Area.MOVE,
    title=Phrase("The tiles are still text"),
    cause=Phrase('The input was split but not converted: "2" + "2" is "22", and "0" is not 0.'),
    remedy=Phrase("Convert each row as you read it, with .map(Number)."),
)
