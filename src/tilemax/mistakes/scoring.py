"""Mistakes in taking the answer from the positions that the search reaches."""

from collections.abc import Iterator
from functools import partial

from tilemax.cases.probes import Trait
from tilemax.finding import Area
from tilemax.mistakes.entry import Game, Mistake, Model
from tilemax.mistakes.searching import ORDERS, Step, take
from tilemax.phrase import Phrase
from tilemax.rules import DIRECTIONS


def max_only_on_merge(game: Game) -> int:
    best, layer = 0, {game.cells}
    for _ in range(game.moves):
        steps = {(now, game.play(now, move)) for now in layer for move in DIRECTIONS}
        for before, after in steps:
            made = (tile for tile in set(after) if after.count(tile) > before.count(tile))
            best = max(best, max(made, default=0))
        layer = {after for _, after in steps}
    return best


MAX_ONLY_ON_MERGE = Mistake(
    "max-only-on-merge",
    Area.SCORING,
    title=Phrase("Only merged tiles count"),
    cause=Phrase(
        "The answer is updated only when two tiles merge, so a tile that never merges is missed."
    ),
    remedy=Phrase("For the row 8 2 2 the answer is 8, not 4."),
    searches=lambda moves: [max_only_on_merge],
    traits=(Trait.MAKES_THE_LARGEST,),
)


def stuck_board(game: Game) -> int:
    layer = {game.cells}
    for _ in range(game.moves):
        steps = ((now, game.play(now, move)) for now in layer for move in DIRECTIONS)
        layer = {after for before, after in steps if after != before}
    return max(map(max, layer), default=0)


STUCK_BOARD = Mistake(
    "stuck-board",
    Area.SCORING,
    title=Phrase("A stuck board is never scored"),
    cause=Phrase(
        "Moves that change nothing are skipped, and the board is scored only after the last move."
    ),
    remedy=Phrase(
        "Where nothing can move the search never gets that far, so score at every depth."
    ),
    searches=lambda moves: [stuck_board],
)


def last_line_only(game: Game, step: Step) -> int:
    cells = game.cells
    for _ in range(game.moves):
        cells = take(game, cells, step)
    return max(cells)


def searches_that_keep_the_last(moves: int) -> Iterator[Model]:
    for step in dict.fromkeys(order[-1] for order in ORDERS):
        yield partial(last_line_only, step=step)


ANSWER_OVERWRITTEN = Mistake(
    "answer-overwritten",
    Area.SCORING,
    title=Phrase("The answer is overwritten"),
    cause=Phrase(
        "The answer comes from the last board alone, as if each one replaced the one before."
    ),
    remedy=Phrase("Keep the larger of the two: answer = max(answer, this board's largest tile)."),
    searches=searches_that_keep_the_last,
)


MAX_OF_ROWS = Mistake(
    "max-of-rows",
    Area.SCORING,
    title=Phrase("Only one row is scored"),
    cause=Phrase("max() of a board compares rows by their first cells, not by their largest."),
    remedy=Phrase("Take the largest of each row first: max(map(max, board))."),
)

SORTED_AS_TEXT = Mistake(
    "sorted-as-text",
    Area.SCORING,
    title=Phrase("Numbers are compared as text"),
    cause=Phrase("As text, 8 comes after 16, because only the first digits are compared."),
    remedy=Phrase("Compare the tiles as numbers."),
)
