"""Known mistakes, each as a small variation on the exhaustive search.

A model gives the exponent that a program with the mistake would print, or 0 where
the program would print whatever its answer variable started as.
"""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from itertools import combinations, permutations, product
from typing import Any

from tilemax.board import from_cells
from tilemax.judge import slides
from tilemax.judge.layouts import transformed
from tilemax.judge.slides import Slide
from tilemax.rules import DIRECTIONS
from tilemax.search.driver import CONTEST_MOVES, solve
from tilemax.search.pruned import OPPOSITE

Model = Callable[[bytes, int, int], int]  # from cells, size and moves
Step = tuple[int, str]  # quarter turns of the board that stay, and then a move
Order = tuple[Step, ...]

WRONG_SLIDES: dict[str, tuple[Slide, ...]] = {
    "double-merge": (
        slides.new_tile_takes_the_next,
        slides.new_tile_takes_either_neighbour,
        slides.moves_until_still,
        slides.creeps_until_still,
        slides.gap_forgets_the_merge,
    ),
    "far-pair-first": (slides.far_pair_first,),
    "no-merge-across-gap": (slides.merges_before_sliding, slides.merges_only_at_rest),
    "no-slide": (
        slides.never_slides,
        slides.merges_across_gaps_in_place,
        slides.no_slide_after_merging,
        slides.one_cell_only,
    ),
    "rigid-pairs": (slides.rigid_pairs, slides.rigid_cells),
}
SUBSETS = ["".join(some) for count in (4, 2, 1, 3) for some in combinations(DIRECTIONS, count)]
# Programs try the directions in any order, or move one way only and turn the board.
ORDERS: list[Order] = [tuple((0, move) for move in order) for order in permutations(DIRECTIONS)]
TURNING_ORDERS: list[Order] = [
    tuple((turns % 4, move) for turns in quarters)
    for move in DIRECTIONS
    for quarters in ((0, 1, 2, 3), (1, 2, 3, 4), (0, -1, -2, -3), (-1, -2, -3, -4))
]

play = lru_cache(maxsize=1 << 15)(slides.play)


@lru_cache(maxsize=1 << 15)
def take(cells: bytes, size: int, step: Step) -> bytes:
    turns, move = step
    for _ in range(turns):
        cells = transformed(cells, size, "UDRL")
    return play(cells, size, move)


def search(
    cells: bytes,
    size: int,
    moves: int,
    slide: Slide = slides.rightly,
    wrong: str = "",
    directions: str = DIRECTIONS,
) -> int:
    seen = layer = {cells}
    for _ in range(moves):
        layer = {
            play(now, size, move, slide) if move in wrong else play(now, size, move)
            for now in layer
            for move in directions
        } - seen
        seen = seen | layer
    return max(map(max, seen))


def with_moves(cells: bytes, size: int, moves: int, instead: int) -> int:
    return solve(from_cells(cells, size), instead).tile.bit_length() - 1


def max_only_on_merge(cells: bytes, size: int, moves: int) -> int:
    best, layer = 0, {cells}
    for _ in range(moves):
        steps = {(now, play(now, size, move)) for now in layer for move in DIRECTIONS}
        for before, after in steps:
            made = (tile for tile in set(after) if after.count(tile) > before.count(tile))
            best = max(best, max(made, default=0))
        layer = {after for _, after in steps}
    return best


def stuck_board(cells: bytes, size: int, moves: int) -> int:
    layer = {cells}
    for _ in range(moves):
        layer = {after for now in layer for m in DIRECTIONS if (after := play(now, size, m)) != now}
    return max(map(max, layer), default=0)


def misses_a_turn(cells: bytes, size: int, moves: int, order: Order) -> int:
    layer = {cells}
    for _ in range(moves):
        layer = {take(now, size, step) for now in layer for step in order[:-1]}
    return max(map(max, layer))


def never_repeats(cells: bytes, size: int, moves: int, nor_reverses: bool, before: str) -> int:
    """`before` is the direction that the program takes to have been played before the first."""
    layer = {(cells, before)}
    for _ in range(moves):
        layer = {
            (play(now, size, move), move)
            for now, last in layer
            for move in DIRECTIONS
            if last != move and not (nor_reverses and last == OPPOSITE[move])
        }
    return max(max(now) for now, _ in layer)


def board_not_restored(
    cells: bytes, size: int, moves: int, order: Order, leak: str, leaking: str = DIRECTIONS
) -> int:
    """After a `leaking` direction, the next starts from that one's "move", from the "end" of its
    whole search, or from a "backup" that the deeper calls have overwritten."""

    @cache
    def visit(now: bytes, left: int) -> tuple[int, bytes]:
        best = max(now)
        for step in order if left else ():
            moved = take(now, size, step)
            deeper, end = visit(moved, left - 1)
            best = max(best, deeper)
            if step[1] in leaking and not (leak == "backup" and left == 1):
                now = moved if leak == "move" else end
        return best, now

    return visit(cells, moves)[0]


def lines_share_a_board(cells: bytes, size: int, moves: int, order: Order) -> int:
    """Plays every line of moves, one after another, on the same board."""
    for line in product(order, repeat=moves):
        for step in line:
            cells = take(cells, size, step)
    return max(cells)


def seen_without_depth(
    cells: bytes, size: int, moves: int, order: Order, marks_start: bool, marks_leaves: bool
) -> int:
    seen, best = {cells} if marks_start else set(), max(cells)

    def visit(now: bytes, left: int) -> None:
        nonlocal best
        for step in order:
            after = take(now, size, step)
            best = max(best, max(after))
            if after not in seen and (left > 1 or marks_leaves):
                seen.add(after)
                if left > 1:
                    visit(after, left - 1)

    visit(cells, moves)
    return best


GREEDY_AIMS: tuple[Callable[[bytes], Any], ...] = (
    max,
    lambda cells: cells.count(0),
    lambda cells: (max(cells), cells.count(0)),
    lambda cells: sum(tile << tile for tile in cells),  # the game's score
    lambda cells: sum(4**tile for tile in cells if tile),
    lambda cells: sorted(cells, reverse=True),
)


def greedy(cells: bytes, size: int, moves: int, order: Order, aim: int, must_move: bool) -> int:
    for _ in range(moves):
        options = [take(cells, size, step) for step in order]
        options = [after for after in options if after != cells or not must_move]
        cells = max(options or [cells], key=GREEDY_AIMS[aim])
    return max(cells)


def models_of_mistakes(moves: int) -> Iterator[tuple[str, Model]]:
    for mistake, wrong_slides in WRONG_SLIDES.items():
        for wrong, slide in product(SUBSETS, wrong_slides):
            yield mistake, partial(search, slide=slide, wrong=wrong)
    for fewer in range(1, moves):
        yield "too-few-moves", partial(with_moves, instead=fewer)
    for more in (moves + 1, *[2 * moves] * (moves == CONTEST_MOVES)):
        yield "too-many-moves", partial(with_moves, instead=more)
    yield "max-only-on-merge", max_only_on_merge
    yield "stuck-board", stuck_board
    for directions in SUBSETS[1:]:
        yield "missing-direction", partial(search, directions=directions)
    for before, nor_reverses in product(("", *DIRECTIONS), (False, True)):
        yield "never-repeats", partial(never_repeats, nor_reverses=nor_reverses, before=before)
    for order in TURNING_ORDERS:
        if order[-1][0]:  # never going on without a turn is never-repeats
            yield "missing-direction", partial(misses_a_turn, order=order)
    # A board that is never restored is turned a quarter before, or after, each move.
    turning_on = [
        ((first, move), *[(turns, move)] * 3)
        for move in DIRECTIONS
        for turns in (1, 3)
        for first in (0, turns)
    ]
    for order, leak in product(ORDERS + TURNING_ORDERS + turning_on, ("move", "end", "backup")):
        yield "board-not-restored", partial(board_not_restored, order=order, leak=leak)
    # A shallow copy leaks only the moves that write into the rows instead of replacing them.
    for order, axis in product(ORDERS, ("LR", "UD")):
        model = partial(board_not_restored, order=order, leak="end", leaking=axis)
        yield "board-not-restored", model
    for order in ORDERS if moves <= CONTEST_MOVES else ():
        yield "board-not-restored", partial(lines_share_a_board, order=order)
    for order, start, leaves in product(ORDERS + TURNING_ORDERS, (True, False), (True, False)):
        model = partial(seen_without_depth, order=order, marks_start=start, marks_leaves=leaves)
        yield "seen-without-depth", model
    for order, aim, must in product(
        ORDERS + TURNING_ORDERS, range(len(GREEDY_AIMS)), (False, True)
    ):
        yield "greedy", partial(greedy, order=order, aim=aim, must_move=must)
