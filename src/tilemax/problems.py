"""The problems that ask for the board after one move: their limits, input and output."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tilemax.board import Board
from tilemax.errors import TilemaxError, excerpt
from tilemax.phrase import Phrase

Game = tuple[Board, str]  # a board and its move
INTEGER = re.compile("-?[0-9]{1,30}")


class OneMove(NamedTuple):
    name: str  # for --format; empty for a learner's move that is checked before its search exists
    title: str
    sizes: range
    largest_exponent: int  # of a tile in the input
    words: tuple[tuple[str, str], ...]  # each direction, and how the input spells it
    form: str  # of one game
    heading: str = ""  # above each result. With one, the input starts with a count of games
    ignores_form: bool = False  # to look behind a wrong one; only the numbers must be the same

    @property
    def directions(self) -> str:
        return "".join(dict(self.words))

    def allows(self, board: Board) -> bool:
        return board.size in self.sizes and 0 < board.largest <= 1 << self.largest_exponent

    def input_for(self, games: Sequence[Game]) -> str:
        lines = [str(len(games))] if self.heading else []
        for board, move in games:
            word = dict(self.words)[move]
            lines.append(self.form.format(size=board.size, rows=rows_of(board), word=word))
        return "\n".join(lines) + "\n"

    def output_for(self, games: Sequence[Game]) -> str:
        results = (rows_of(board.play(move)) for board, move in games)
        return "\n".join(self.heading.format(n) + rows for n, rows in enumerate(results, 1))

    def board_in(self, output: str, games: Sequence[Game]) -> tuple[int, ...] | None:
        """The cells printed for the last game. None unless the output has this problem's form."""
        cells = games[-1][0].size ** 2
        numbers = INTEGER.findall(output)
        if self.ignores_form:  # with any further number, the board's place would be a guess
            surplus = len(numbers) - sum(board.size**2 for board, _ in games)
            in_headings = len(games) if self.heading else 0
            if surplus not in (0, in_headings):
                return None
        elif self.name and layout_of(output) != layout_of(self.output_for(games)):
            return None
        return tuple(map(int, numbers[-cells:])) if len(numbers) >= cells else None

    def accepts(self, output: str, games: Sequence[Game]) -> bool:
        """Spaces and blank lines do not count. A learner's own move may be printed in any way."""
        right = self.output_for(games)
        if self.name and not self.ignores_form:
            return words_by_line(output) == words_by_line(right)
        return self.board_in(output, games) == self.board_in(right, games)


def rows_of(board: Board) -> str:
    return str(board).partition("\n")[2]


def words_by_line(text: str) -> list[list[str]]:
    return [line.split() for line in text.split("\n") if line.strip()]


def layout_of(text: str) -> list[list[str]]:
    """Its words, with 0 for every number."""
    lines = words_by_line(text)
    return [["0" if INTEGER.fullmatch(word) else word for word in line] for line in lines]


def spelled(words: str) -> tuple[tuple[str, str], ...]:
    return tuple(zip("LRUD", words.split(), strict=True))


ANY_SIZE, NAMES = range(1, 21), spelled("left right up down")
WORD_BELOW, WORD_ABOVE = "{rows}\n{word}", "{size} {word}\n{rows}"
PROBLEMS = {
    problem.name: problem
    for problem in (
        OneMove("kattis", "Kattis 2048", range(4, 5), 10, spelled("0 2 1 3"), WORD_BELOW),
        OneMove("swea", "SWEA 6109", ANY_SIZE, 10, NAMES, WORD_ABOVE, "#{}\n"),
        OneMove("codejam", "Code Jam Super 2048", ANY_SIZE, 10, NAMES, WORD_ABOVE, "Case #{}:\n"),
        OneMove("23796", "Baekjoon 23796", range(8, 9), 30, spelled("L R U D"), WORD_BELOW),
    )
}
# The contest's input. The word below it picks one of the functions that a driver can call.
OWN_MOVE = OneMove("", "", ANY_SIZE, 10, spelled("0 1 2 3"), "{size}\n{rows}\n{word}")


def problem_named(name: object) -> OneMove:
    if not isinstance(name, str) or name not in PROBLEMS:
        cause = "invalid choice: {word} (choose from {choices})"
        raise TilemaxError(Phrase(cause, word=excerpt(name), choices=", ".join(PROBLEMS)))
    return PROBLEMS[name]
