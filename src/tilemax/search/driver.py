"""The two questions that the library answers: the largest tile, and the fewest moves to a tile."""

from __future__ import annotations

from tilemax.board import as_board, cells_of
from tilemax.errors import TilemaxError, excerpt, seconds, whole_number
from tilemax.phrase import Phrase
from tilemax.rules import tile_of
from tilemax.search.bounds import Bounds
from tilemax.search.budget import UNLIMITED, Budget, OutOfTime
from tilemax.search.engines.registry import resolve_engine
from tilemax.search.results import Interrupted, Progress, Route, Solution
from tilemax.search.scheduler import Scheduler
from tilemax.search.shortest import Shortest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from tilemax.board import Board, Rows

    Result = TypeVar("Result", Solution, Route)

CONTEST_MOVES = 5
DEFAULT_MEMORY = 256


def solve(
    board: Board | Rows,
    moves: int | None = CONTEST_MOVES,
    *,
    shortest: bool = False,
    engine: str = "auto",
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Callable[[Progress], object] | None = None,
) -> Solution:
    """The largest tile that at most `moves` moves can make; with None, that any number can.

    With `shortest`, the line is the shortest one, first in L, R, U, D order.
    `threads` defaults to all usable cores, `time_limit` is in seconds and `memory` in MB.
    `progress` is called about ten times a second, on the calling thread.
    """
    job = Job(board, moves, engine, threads, time_limit, memory, progress)

    def work() -> None:
        job.scheduler.close(job.bounds)
        if shortest:
            job.shorten(job.bounds.reached, job.bounds.line)

    def result(proved: bool) -> Solution:
        tile, line, bound = job.best()
        return Solution(tile, line, proved, bound, job.budget.nodes, job.engine, job.board)

    return job.run(work, result)


def fewest_moves(
    board: Board | Rows,
    target: int,
    moves: int | None = None,
    *,
    engine: str = "auto",
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Callable[[Progress], object] | None = None,
) -> Route:
    """The shortest line to a tile of at least `target`, within `moves` moves if that is given.

    The line is the first in L, R, U, D order. The other arguments are those of `solve`.
    """
    job = Job(board, moves, engine, threads, time_limit, memory, progress)
    tile = whole_number("the target", target, 2)
    if tile & (tile - 1):
        raise TilemaxError(
            Phrase("the target must be a power of two, not {tile}", tile=excerpt(tile))
        )

    def result(proved: bool) -> Route:
        line, least = (job.shortest.line, job.shortest.least) if job.shortest else (None, 0)
        count = None if line is None else len(line)
        bound = count if proved else least
        return Route(tile, count, line, proved, bound, job.budget.nodes, job.engine, job.board)

    return job.run(lambda: job.shorten(tile.bit_length() - 1, None), result)


class Job:
    """One call's checked arguments, and what it has found so far."""

    def __init__(
        self,
        board: Board | Rows,
        moves: int | None,
        engine: str,
        threads: int | None,
        time_limit: float | None,
        memory: int,
        progress: Callable[[Progress], object] | None,
    ) -> None:
        self.board = as_board(board)
        self.engine = resolve_engine(engine)
        self.memory = whole_number("memory (in MB)", memory, 1)
        self.moves = None if moves is None else whole_number("moves", moves, 0)
        threads = None if threads is None else whole_number("threads", threads, 1)
        limit = UNLIMITED if time_limit is None else seconds("the time limit", time_limit)
        if progress is not None and not callable(progress):
            raise TilemaxError(
                Phrase("progress must be a function, not {progress}", progress=excerpt(progress))
            )

        self.progress, self.in_callback = progress, False
        self.budget = Budget(limit)
        self.scheduler = Scheduler(
            self.board.size, self.engine, threads, self.memory << 20, self.budget
        )
        self.bounds = Bounds(cells_of(self.board), self.moves)
        self.shortest: Shortest | None = None

    def shorten(self, target: int, line: str | None) -> None:
        self.shortest = Shortest(self.scheduler, self.bounds.cells, target, line)
        self.shortest.find(self.moves)

    def best(self) -> tuple[int, str, int]:
        """The best tile so far, its line, and the bound."""
        reached, line = self.bounds.reached, self.bounds.line
        if self.shortest and self.shortest.line is not None:
            reached, line = max(reached, self.shortest.target), self.shortest.line
        return tile_of(reached), line, tile_of(self.bounds.upper)

    def report(self, elapsed: float) -> None:
        if self.progress is not None:
            state = Progress(*self.best(), self.budget.nodes, elapsed, self.budget.done)
            self.in_callback = True
            self.progress(state)
            self.in_callback = False

    def run(self, work: Callable[[], None], result: Callable[[bool], Result]) -> Result:
        self.budget.report = self.report
        try:
            work()
        except OutOfTime:
            return result(False)
        except KeyboardInterrupt:
            raise Interrupted(result(False)) from None
        except (MemoryError, OverflowError):
            if self.in_callback:
                raise
            raise TilemaxError(
                Phrase(
                    "the system could not give the search its {memory} MB of memory; set a "
                    "lower memory cap",
                    memory=excerpt(self.memory),
                )
            ) from None
        finally:
            # A cycle would keep the table until the garbage collector next runs.
            self.budget.report = None
        return result(True)
