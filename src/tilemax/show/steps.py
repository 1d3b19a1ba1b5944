"""A line of moves as the views need it: each tile, where it came from and what becomes of it."""

from typing import NamedTuple

from tilemax.board import Board, cells_of
from tilemax.messages import drawing
from tilemax.rules import Trace, play_move, tile_of, trace_move

ARROWS = {"L": "←", "R": "→", "U": "↑", "D": "↓"}


class Tile(NamedTuple):
    cell: int
    value: int
    sources: tuple[int, ...]  # its cells one step earlier: two if it was just merged
    feeds: bool  # it ends up in the winning tile
    wins: bool

    @property
    def merged(self) -> bool:
        return len(self.sources) == 2


class Step(NamedTuple):
    number: int
    move: str  # empty for the start
    tiles: list[Tile]

    def caption(self, lang: str = "en", arrow: bool = True) -> str:
        if not self.move:
            return drawing.START.say(lang)
        words = f"{self.number}. {drawing.DIRECTION[self.move].say(lang)}"
        return f"{words} {ARROWS[self.move]}" if arrow else words


class Story(NamedTuple):
    size: int
    steps: list[Step]
    largest: int
    proved: bool

    def headline(self, lang: str = "en") -> str:
        moves = len(self.steps) - 1
        text = drawing.AFTER_ONE_MOVE if moves == 1 else drawing.AFTER_MOVES
        headline = text.say(lang, tile=self.largest, moves=moves)
        return headline if self.proved else drawing.NOT_PROVED_BEST.say(lang, headline=headline)


def tell_story(board: Board, line: str, proved: bool = True) -> Story:
    positions = [cells_of(board)]
    traces: list[Trace] = [{cell: () for cell, exponent in enumerate(cells_of(board)) if exponent}]
    for move in line:
        traces.append(trace_move(positions[-1], board.size, move))
        positions.append(play_move(positions[-1], board.size, move))

    last = positions[-1]
    # Of several largest tiles, one that the last move made shows best why the line works.
    winner = max(traces[-1], key=lambda cell: (last[cell], len(traces[-1][cell])), default=None)
    feeding, steps = {winner}, []
    for number in reversed(range(len(positions))):
        tiles = [
            Tile(
                cell,
                tile_of(positions[number][cell]),
                sources,
                feeds=cell in feeding,
                wins=cell == winner and number == len(line),
            )
            for cell, sources in sorted(traces[number].items())
        ]
        steps.append(Step(number, line[number - 1] if number else "", tiles))
        feeding = {source for tile in tiles if tile.feeds for source in tile.sources}
    return Story(board.size, steps[::-1], tile_of(max(last)), proved)
