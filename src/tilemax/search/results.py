"""What a search reports."""

from __future__ import annotations

from tilemax.record import Record, public_fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilemax.board import Board


class Result(Record):
    __slots__ = ()

    def to_dict(self) -> dict[str, object]:
        """The public fields, ready for JSON."""
        return public_fields(self)


class Solution(Result):
    """The largest tile found, and a `line` that makes it.

    Unless `proved`, the search stopped early: the answer lies from `tile` to `upper_bound`,
    and a line that was asked to be the shortest may not be.
    """

    __slots__ = ("tile", "line", "proved", "upper_bound", "nodes", "engine", "_board")
    tile: int
    line: str
    proved: bool
    upper_bound: int
    nodes: int
    engine: str
    _board: Board

    def _repr_svg_(self) -> str:
        return notebook_picture(self._board, self.line, self.proved)


class Route(Result):
    """The fewest `moves` found to a tile of at least `target`, and their `line`.

    Both are None if no line was found; with `proved`, there is none. Unless `proved`,
    the search stopped early and knows only that no line is shorter than `lower_bound`.
    """

    __slots__ = ("target", "moves", "line", "proved", "lower_bound", "nodes", "engine", "_board")
    target: int
    moves: int | None
    line: str | None
    proved: bool
    lower_bound: int | None
    nodes: int
    engine: str
    _board: Board

    def _repr_svg_(self) -> str | None:
        return None if self.line is None else notebook_picture(self._board, self.line, self.proved)


def notebook_picture(board: Board, line: str, proved: bool) -> str:
    from tilemax.show.steps import tell_story
    from tilemax.show.svg import draw_strip

    return draw_strip(tell_story(board, line, proved))


class Progress(Result):
    """A running search. `done` is the share, from 0 to 1, of the step that it is on."""

    __slots__ = ("tile", "line", "upper_bound", "nodes", "seconds", "done")
    tile: int
    line: str
    upper_bound: int
    nodes: int
    seconds: float
    done: float


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a search. `result` is the best that it had found."""

    def __init__(self, result: Solution | Route) -> None:
        super().__init__(result)
        self.result = result
