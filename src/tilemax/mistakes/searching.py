"""Mistakes in the search, each as small variations on the exhaustive one."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from itertools import permutations, product
from typing import Any, NamedTuple

from tilemax.board import from_cells
from tilemax.cases.layouts import transformed
from tilemax.cases.probes import Trait
from tilemax.finding import Area
from tilemax.mistakes.entry import DIRECTION_SETS, Game, Mistake, Model, search
from tilemax.phrase import Phrase
from tilemax.rules import DIRECTIONS
from tilemax.search.driver import CONTEST_MOVES, solve
from tilemax.search.lanes import OPPOSITE
from tilemax.word import Word


class Step(NamedTuple):
    quarter_turns: int  # of the board, before the move; it stays turned
    move: str


Order = tuple[Step, ...]  # the four steps that a program tries from each position

# Programs try the directions in any order, or move one way only and turn the board.
PLAIN_ORDERS = [tuple(Step(0, move) for move in order) for order in permutations(DIRECTIONS)]
TURNING_ORDERS = [
    tuple(Step(turns % 4, move) for turns in quarters)
    for move in DIRECTIONS
    for quarters in ((0, 1, 2, 3), (1, 2, 3, 4), (0, -1, -2, -3), (-1, -2, -3, -4))
]
ORDERS = PLAIN_ORDERS + TURNING_ORDERS


@lru_cache(maxsize=1 << 15)
def turned(cells: bytes, size: int, quarter_turns: int) -> bytes:
    for _ in range(quarter_turns):
        cells = transformed(cells, size, "UDRL")
    return cells


def take(game: Game, cells: bytes, step: Step) -> bytes:
    if step.quarter_turns:
        cells = turned(cells, game.size, step.quarter_turns)
    return game.play(cells, step.move)


def with_moves(game: Game, moves: int) -> int:
    return solve(from_cells(game.cells, game.size), moves).tile.bit_length() - 1


TOO_FEW_MOVES = Mistake(
    "too-few-moves",
    Area.SEARCH,
    title=Phrase("Too few moves"),
    cause=Phrase("The search stops before it has made {moves} moves."),
    remedy=Phrase(
        "Check where the depth starts and ends, and that the board after the last move is scored."
    ),
    searches=lambda moves: (partial(with_moves, moves=fewer) for fewer in range(1, moves)),
    traits=(Trait.NEEDS_EVERY_MOVE,),
)


def longer_searches(moves: int) -> Iterator[Model]:
    yield partial(with_moves, moves=moves + 1)
    if moves == CONTEST_MOVES:  # a solution to the other problem
        yield partial(with_moves, moves=2 * moves)


TOO_MANY_MOVES = Mistake(
    "too-many-moves",
    Area.SEARCH,
    title=Phrase("Too many moves"),
    cause=Phrase("The search makes more than {moves} moves."),
    remedy=Phrase(
        "Check > against >= in the depth test, and use -k 10 if you meant the ten-move problem."
    ),
    searches=longer_searches,
    traits=(Trait.GAINS_BY_ONE_MORE_MOVE,),
)


def misses_a_turn(game: Game, order: Order) -> int:
    layer = {game.cells}
    for _ in range(game.moves):
        layer = {take(game, now, step) for now in layer for step in order[:-1]}
    return max(map(max, layer))


def narrower_searches(moves: int) -> Iterator[Model]:
    for directions in DIRECTION_SETS[1:]:
        yield partial(search, directions=directions)
    for order in TURNING_ORDERS:
        if order[-1].quarter_turns:  # never going on without a turn is never-repeats
            yield partial(misses_a_turn, order=order)


MISSING_DIRECTION = Mistake(
    "missing-direction",
    Area.SEARCH,
    title=Phrase("A direction is never tried"),
    cause=Phrase("At least one of the four directions is never played."),
    remedy=Phrase(
        "Check the loop over directions, and that no two of its branches do the same thing."
    ),
    searches=narrower_searches,
    traits=(Trait.USES,),
)


def never_repeats(game: Game, before: str, nor_reverses: bool) -> int:
    """`before` is the direction that the program takes to have been played before the first."""
    layer = {(game.cells, before)}
    for _ in range(game.moves):
        layer = {
            (game.play(now, move), move)
            for now, last in layer
            for move in DIRECTIONS
            if last != move and not (nor_reverses and last == OPPOSITE[move])
        }
    return max(max(now) for now, _ in layer)


def searches_without_repeats(moves: int) -> Iterator[Model]:
    for before, nor_reverses in product(("", *DIRECTIONS), (False, True)):
        yield partial(never_repeats, before=before, nor_reverses=nor_reverses)


NEVER_REPEATS = Mistake(
    "never-repeats",
    Area.SEARCH,
    title=Phrase("No direction is played twice in a row"),
    cause=Phrase("The search never plays the same direction twice in a row."),
    remedy=Phrase("That can be needed: 2 2 4 takes left and left again to make 8."),
    searches=searches_without_repeats,
    traits=(Trait.PLAYS_AFTER,),
)


class Leak(Word):
    """What the next direction starts from."""

    MOVE = "the previous direction's move"
    END = "the end of the previous direction's whole search"
    BACKUP = "a backup that the deeper calls have overwritten"


def board_not_restored(game: Game, order: Order, leak: Leak, leaking: str = DIRECTIONS) -> int:
    @cache
    def visit(now: bytes, left: int) -> tuple[int, bytes]:
        best = max(now)
        if left:
            for step in order:
                moved = take(game, now, step)
                deeper, end = visit(moved, left - 1)
                best = max(best, deeper)
                if step.move in leaking and not (leak is Leak.BACKUP and left == 1):
                    now = moved if leak is Leak.MOVE else end
        return best, now

    return visit(game.cells, game.moves)[0]


def lines_share_a_board(game: Game, order: Order) -> int:
    """Plays every line of moves, one after another, on the same board."""
    cells = game.cells
    for line in product(order, repeat=game.moves):
        for step in line:
            cells = take(game, cells, step)
    return max(cells)


def orders_that_keep_turning() -> Iterator[Order]:
    """A board that is never restored is turned a further quarter before, or after, each move."""
    for move, quarter_turns in product(DIRECTIONS, (1, 3)):
        turning = Step(quarter_turns, move)
        yield Step(0, move), turning, turning, turning
        yield turning, turning, turning, turning


def leaking_searches(moves: int) -> Iterator[Model]:
    for order, leak in product([*ORDERS, *orders_that_keep_turning()], Leak):
        yield partial(board_not_restored, order=order, leak=leak)
    # A shallow copy leaks only the moves that write into the rows instead of replacing them.
    for order, axis in product(PLAIN_ORDERS, ("LR", "UD")):
        yield partial(board_not_restored, order=order, leak=Leak.END, leaking=axis)
    if moves <= CONTEST_MOVES:
        for order in PLAIN_ORDERS:
            yield partial(lines_share_a_board, order=order)


BOARD_NOT_RESTORED = Mistake(
    "board-not-restored",
    Area.SEARCH,
    title=Phrase("The board is not restored"),
    cause=Phrase("The next direction starts from the board that the previous one left behind."),
    remedy=Phrase("Give each direction its own deep copy, or restore the board after each call."),
    searches=leaking_searches,
    traits=(Trait.PLAYS_AT,),
)


GLOBAL_BACKUP = Mistake(
    "global-backup",
    Area.SEARCH,
    title=Phrase("One backup for all depths"),
    cause=Phrase(
        "All calls share one backup, so deeper calls overwrite it before it is copied back."
    ),
    remedy=Phrase(
        "Make the backup a local variable of the recursive function, or keep one for each depth."
    ),
    kind_of=BOARD_NOT_RESTORED.id,
)


SHARED_ROWS = Mistake(
    "shared-rows",
    Area.SEARCH,
    title=Phrase("The rows are shared"),
    cause=Phrase("A board is a list of rows, and copying that list does not copy the rows."),
    remedy=Phrase("Make each row anew."),
    kind_of=BOARD_NOT_RESTORED.id,
)

MOVED_COPY_DISCARDED = Mistake(
    "moved-copy-discarded",
    Area.SEARCH,
    title=Phrase("The moved board is thrown away"),
    cause=Phrase("The move is made on a copy, and the search goes on with the old board."),
    remedy=Phrase("Return the moved board, keep what is returned, and go on with that."),
)


def seen_without_depth(game: Game, order: Order, marks_start: bool, marks_leaves: bool) -> int:
    seen, best = {game.cells} if marks_start else set(), max(game.cells)

    def visit(now: bytes, left: int) -> None:
        nonlocal best
        for step in order:
            after = take(game, now, step)
            best = max(best, max(after))
            if after not in seen and (left > 1 or marks_leaves):
                seen.add(after)
                if left > 1:
                    visit(after, left - 1)

    visit(game.cells, game.moves)
    return best


def searches_with_a_visited_set(moves: int) -> Iterator[Model]:
    for order, start, leaves in product(ORDERS, (True, False), (True, False)):
        yield partial(seen_without_depth, order=order, marks_start=start, marks_leaves=leaves)


SEEN_WITHOUT_DEPTH = Mistake(
    "seen-without-depth",
    Area.SEARCH,
    title=Phrase("Visited boards ignore the depth"),
    cause=Phrase("A board seen before is skipped, even when it now has more moves left."),
    remedy=Phrase("Store the depth with each visited board, or search breadth first."),
    searches=searches_with_a_visited_set,
    traits=(Trait.NEEDS_EVERY_MOVE,),
)


Aim = Callable[[bytes], Any]
GREEDY_AIMS: tuple[Aim, ...] = (
    max,
    lambda cells: cells.count(0),
    lambda cells: (max(cells), cells.count(0)),
    lambda cells: sum(tile << tile for tile in cells),  # the game's score
    lambda cells: sum(4**tile for tile in cells if tile),
    lambda cells: sorted(cells, reverse=True),
)


def greedy(game: Game, order: Order, aim: Aim, must_move: bool) -> int:
    cells = game.cells
    for _ in range(game.moves):
        options = [take(game, cells, step) for step in order]
        options = [after for after in options if after != cells or not must_move]
        cells = max(options or [cells], key=aim)
    return max(cells)


def greedy_searches(moves: int) -> Iterator[Model]:
    for order, aim, must_move in product(ORDERS, GREEDY_AIMS, (False, True)):
        yield partial(greedy, order=order, aim=aim, must_move=must_move)


GREEDY = Mistake(
    "greedy",
    Area.SEARCH,
    title=Phrase("Only the best-looking move is tried"),
    cause=Phrase("At each step only the move that looks best is followed."),
    remedy=Phrase(
        "A move that gains nothing now can set up a larger merge, so try all four every time."
    ),
    searches=greedy_searches,
    traits=(Trait.MERGES_NOTHING, Trait.GAINS_NOTHING, Trait.GAINS_AT_ONCE),
)
