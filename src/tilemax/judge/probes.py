"""Guesses cheaply which mistakes a board exposes, by replaying only the lines that matter.

A probe is named by a string in which capital letters are directions, so that the probes
of a rotated board follow by translating them.
"""

from collections.abc import Callable, Iterator
from itertools import accumulate

from tilemax.judge import slides
from tilemax.judge.contest import MAX_EXPONENT
from tilemax.judge.layouts import SMALL
from tilemax.judge.slides import Slide, play, slices_toward
from tilemax.rules import DIRECTIONS
from tilemax.search.pruned import spare_for

GROUPS = (DIRECTIONS, "LU", "LD", "RU", "RD")  # directions that often share their code
GAINING: dict[Slide, tuple[str, ...]] = {
    slides.new_tile_takes_the_next: (*GROUPS, *DIRECTIONS),
    slides.new_tile_takes_either_neighbour: GROUPS[:1],
    slides.gap_forgets_the_merge: GROUPS[:1],
}
LOSING: tuple[Slide, ...] = (
    slides.far_pair_first,
    slides.merges_before_sliding,
    slides.no_slide_after_merging,
    slides.rigid_pairs,
    slides.one_merge_only,
    slides.passes_over_a_tile,
    slides.stops_at_wide_gaps,
    slides.skips_the_near_cell,
    slides.skips_the_far_cell,
    slides.new_tile_takes_the_next,
)
SHARED: dict[Slide, tuple[str, ...]] = {
    slides.far_pair_first: GROUPS,
    slides.merges_before_sliding: GROUPS[:1],
    slides.no_slide_after_merging: GROUPS[:1],
}
SEARCH_WIDTH = 24
COMMON = "!"  # starts the names of mistakes that many learners make
SIDES = {"L": "UD", "R": "UD", "U": "LR", "D": "LR"}

WrongMove = Callable[[bytes], bytes]


def lost_by(cells: bytes, size: int, target: int, lines: tuple[str, ...]) -> set[str]:
    """The mistakes under which none of the winning `lines` still makes the target."""
    plays = [
        (line, list(accumulate(line, lambda now, move: play(now, size, move), initial=cells)))
        for line in lines
    ]
    lost = set.intersection(*(set(traits(size, *played)) for played in plays))
    for name, direction, wrong in wrong_moves(size):
        if all(direction in line for line in lines) and not any(
            reached(size, line, positions, direction, wrong) >= target for line, positions in plays
        ):
            lost.add(name)
    # When several directions share a mistake, another line often wins instead,
    # and only a search can tell.
    for slide, groups in SHARED.items() if size <= SMALL else ():
        for group in groups:
            suspect = any(f"{slide.__name__} {move}" in lost for move in group)
            if suspect and not can_reach(cells, size, target, len(lines[0]), slide, group):
                lost |= names_for(slide.__name__, group)
    return lost


def traits(size: int, line: str, positions: list[bytes]) -> Iterator[str]:
    """What a search would have to allow in order to find this line."""
    yield "every move"
    for number, move in enumerate(line):
        before, after = positions[number : number + 2]
        yield f"uses {move}"
        yield f"move {number} is {move}"
        for distance, later in enumerate(line[number + 1 : number + 3], 1):
            if distance == 1 and (later in "LR") == (move in "LR"):
                yield f"{COMMON}plays {later} right after {move}"
            elif distance == 1 or later == move:
                yield f"plays {later} {distance} after {move}"
        if before.count(0) == after.count(0):
            yield f"{COMMON}move {number} merges nothing"
            yield f"{move} merges nothing"
        if max(before) == max(after):
            yield f"move {number} gains nothing"
        else:
            yield f"{move} makes a tile {'above' if max(after) > MAX_EXPONENT else 'within'} input"
    if all(max(after) > max(positions[0]) for after in positions[1:]):
        yield "gains at once"
    last, top = positions[-1], max(positions[-1])
    for side in DIRECTIONS:
        if top not in b"".join(last[line][1:] for line in slices_toward(side, size)):
            yield f"ends at the {side} border"


def wrong_moves(size: int) -> Iterator[tuple[str, str, WrongMove]]:
    def sliding(direction: str, slide: Slide) -> WrongMove:
        return lambda cells: play(cells, size, direction, slide)

    def skipping(direction: str, border: slice) -> WrongMove:
        def move(cells: bytes) -> bytes:
            after = bytearray(play(cells, size, direction))
            after[border] = cells[border]
            return bytes(after)

        return move

    for direction in DIRECTIONS:
        for slide in LOSING:
            yield f"{slide.__name__} {direction}", direction, sliding(direction, slide)
        lines = slices_toward(direction, size)
        for side, border in zip(SIDES[direction], (lines[0], lines[-1]), strict=True):
            yield f"{direction} skips the {side} border", direction, skipping(direction, border)


def reached(size: int, line: str, positions: list[bytes], direction: str, wrong: WrongMove) -> int:
    cells = positions[0]
    for move, before, after in zip(line, positions, positions[1:], strict=False):
        if move == direction:
            cells = wrong(cells)
        else:
            cells = after if cells == before else play(cells, size, move)
    return max(cells)


def can_reach(cells: bytes, size: int, target: int, moves: int, slide: Slide, wrong: str) -> bool:
    """Whether a narrow search makes the target when the `wrong` directions move by `slide`."""
    layer = [cells]
    for left in reversed(range(moves)):
        following = {
            play(now, size, move, slide if move in wrong else slides.rightly)
            for now in layer
            for move in DIRECTIONS
        }
        if max(map(max, following)) >= target:
            return True
        # A tile that merges twice in a move breaks the merge-tree bound.
        layer = [now for now in following if slide in GAINING or spare_for(now, target, left) >= 0]
        layer = sorted(layer, key=lambda now: (now.count(0), now))[-SEARCH_WIDTH:]
        if not layer:
            break
    return False


def gained_by(cells: bytes, size: int, target: int, lines: tuple[str, ...]) -> set[str]:
    """The mistakes under which the target can be made in a move less than `lines` take."""
    gained = {"one more move"}
    for slide, groups in GAINING.items():
        for group in groups:
            if can_reach(cells, size, target, len(lines[0]) - 1, slide, group):
                gained |= names_for(f"gains by {slide.__name__}", group)
    return gained


def names_for(mistake: str, directions: str) -> set[str]:
    """A set of directions has no order, but a name has, so it goes by each."""
    if directions == DIRECTIONS:
        return {f"{COMMON}{mistake}"}
    if len(directions) == 1:
        return {f"{mistake} {directions}"}
    return {f"{COMMON}{mistake} {order}" for order in (directions, directions[::-1])}
