"""Mistakes in taking the answer from the positions that the search reaches."""

from collections.abc import Iterator
from functools import partial

from tilemax.cases.probes import Trait
from tilemax.finding import Area
from tilemax.messages import Text
from tilemax.mistakes.entry import Game, Mistake, Model
from tilemax.mistakes.searching import ORDERS, Step, take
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
    title=Text("Only merged tiles count", "합쳐진 블록만 답에 반영"),
    cause=Text(
        "The answer is updated only when two tiles merge, so a tile that never merges is missed.",
        "블록이 합쳐질 때만 답을 갱신해서, 한 번도 합쳐지지 않는 블록을 놓칩니다.",
    ),
    remedy=Text("For the row 8 2 2 the answer is 8, not 4.", "8 2 2라면 답은 4가 아니라 8입니다."),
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
    title=Text("A stuck board is never scored", "움직일 수 없는 보드를 놓침"),
    cause=Text(
        "Moves that change nothing are skipped, and the board is scored only after the last move.",
        "변화 없는 이동은 건너뛰면서 최댓값은 마지막 깊이에서만 구합니다.",
    ),
    remedy=Text(
        "Where nothing can move the search never gets that far, so score at every depth.",
        "움직일 수 없는 보드에서는 거기까지 가지 못하니 모든 깊이에서 답을 갱신하세요.",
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
    title=Text("The answer is overwritten", "답을 덮어씀"),
    cause=Text(
        "The answer comes from the last board alone, as if each one replaced the one before.",
        "보드마다 답을 새로 덮어쓴 것처럼, 마지막 보드의 최댓값만 출력됩니다.",
    ),
    remedy=Text(
        "Keep the larger of the two: answer = max(answer, this board's largest tile).",
        "answer = max(answer, 이 보드의 최댓값)처럼 더 큰 쪽을 남기세요.",
    ),
    searches=searches_that_keep_the_last,
)
