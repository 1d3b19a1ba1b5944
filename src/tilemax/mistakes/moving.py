"""Mistakes in the move, each as wrong ways to slide one lane toward its start."""

from tilemax.cases.quick_moves import Slide, remembered, rightly
from tilemax.finding import Area
from tilemax.messages import Text
from tilemax.mistakes.entry import Mistake, WrongSlide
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
    title=Text("A tile merges twice", "한 번에 두 번 합쳐짐"),
    cause=Text(
        "A tile made by a merge merges again in the same move.",
        "합쳐져서 생긴 블록이 같은 이동에서 또 합쳐집니다.",
    ),
    remedy=Text(
        "Mark a merged tile, or move past it, so that it takes no other tile in this move.",
        "합쳐진 블록에 표시를 하거나 다음 칸으로 넘어가서, 또 합쳐지지 않게 하세요.",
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
    title=Text("The far pair merges first", "먼 쪽 쌍이 먼저 합쳐짐"),
    cause=Text("Pairs are taken from the wrong end.", "미는 쪽의 반대쪽 끝부터 짝을 짓습니다."),
    remedy=Text(
        "Start at the wall that the tiles move toward: the pair nearest to it merges first.",
        "벽에 가까운 쌍이 먼저 합쳐지도록, 미는 쪽 벽에서부터 살펴보세요.",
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
    title=Text("No merge across a gap", "빈칸 너머와 합쳐지지 않음"),
    cause=Text(
        "Equal tiles with empty cells between them do not merge.",
        "빈칸을 사이에 둔 같은 블록이 합쳐지지 않습니다.",
    ),
    remedy=Text(
        "Close the gaps first, or skip empty cells when looking for the next tile.",
        "먼저 빈칸을 없애거나, 다음 블록을 찾을 때 빈칸을 건너뛰세요.",
    ),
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
    title=Text("Tiles stop short of the wall", "끝까지 밀리지 않음"),
    cause=Text(
        "Tiles do not slide all the way to the wall, before or after merging.",
        "블록이 합쳐지기 전이나 후에 벽 끝까지 밀리지 않습니다.",
    ),
    remedy=Text(
        "Move each tile as far as it goes, and close the gaps that merges leave.",
        "블록을 갈 수 있는 데까지 옮기고, 합치면서 생긴 빈칸도 메우세요.",
    ),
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
    title=Text("Only fixed places pair up", "정해진 자리끼리만 합쳐짐"),
    cause=Text(
        "Only the 1st and 2nd tiles, the 3rd and 4th, and so on can pair.",
        "첫째와 둘째, 셋째와 넷째처럼 정해진 자리끼리만 합쳐집니다.",
    ),
    remedy=Text(
        "Step by two only after a merge, and by one when two tiles differ.",
        "합쳤을 때만 두 칸을 넘어가고, 두 블록이 다르면 한 칸만 넘어가세요.",
    ),
    slides=(WrongSlide(rigid_pairs, loses=True), WrongSlide(rigid_cells)),
)


@remembered
def one_merge_only(lane: bytes) -> bytes:
    return merges_only_at_rest(packed(lane))


FIRST_PAIR_ONLY = Mistake(
    "first-pair-only",
    Area.MOVE,
    title=Text("Only the first pair merges", "첫 쌍만 합쳐짐"),
    cause=Text("Only one pair in a row or column merges.", "한 줄에서 한 쌍만 합쳐집니다."),
    remedy=Text(
        "Go on to the end of the row or column after a merge.",
        "한 번 합친 뒤에도 그 줄의 끝까지 계속 살펴보세요.",
    ),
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
    title=Text("A tile is skipped after a merge", "합친 뒤 블록 하나를 건너뜀"),
    cause=Text(
        "After a merge, the next tile gets no chance to merge.",
        "합친 직후의 블록은 합쳐질 기회를 얻지 못합니다.",
    ),
    remedy=Text(
        "Check that the index steps past the merged pair only once.",
        "합친 뒤에 인덱스가 한 칸 더 넘어가지 않는지 확인하세요.",
    ),
    slides=(WrongSlide(passes_over_a_tile, loses=True),),
)


def skips_the_near_cell(lane: bytes) -> bytes:
    return lane[:1] + rightly(lane[1:])


def skips_the_far_cell(lane: bytes) -> bytes:
    return rightly(lane[:-1]) + lane[-1:]


END_CELL_SKIPPED = Mistake(
    "end-cell-skipped",
    Area.MOVE,
    title=Text("An end cell is left out", "끝 칸을 빠뜨림"),
    cause=Text(
        "The cell at one end of a row or column takes no part in the move.",
        "한 줄의 끝 칸이 이동에서 빠집니다.",
    ),
    remedy=Text(
        "Check where the loop over the cells starts and ends.",
        "칸을 도는 반복문의 시작과 끝을 확인하세요.",
    ),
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
    title=Text("Integer objects compared with ==", "Integer를 ==로 비교"),
    cause=Text(
        "Equal tiles of 128 or more do not merge, as happens when == compares two Integer objects.",
        "128 이상인 같은 블록이 합쳐지지 않는데, Integer 객체 둘을 ==로 비교하면 이렇게 됩니다.",
    ),
    remedy=Text(
        "Compare them with equals(), or copy them into int variables first.",
        "equals()로 비교하거나, 먼저 int 변수에 담은 뒤 비교하세요.",
    ),
    slides=(WrongSlide(no_merge_from_128),),
    only_in=Language.JAVA,
)
