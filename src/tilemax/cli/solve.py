"""`tilemax solve`: the largest tile, or the fewest moves to a tile."""

from __future__ import annotations

from time import monotonic

from tilemax.board import counted
from tilemax.cli.files import (
    STANDARD_INPUT,
    expand_patterns,
    moves_phrase,
    read_boards_to_search,
    warn_of_posted_answer,
)
from tilemax.cli.language import language, localized
from tilemax.cli.meter import Meter
from tilemax.cli.solve_options import read_options
from tilemax.cli.streams import (
    INTERRUPTED,
    NEGATIVE,
    NOT_PROVED,
    SUCCESS,
    note,
    open_console,
    print_json,
)
from tilemax.phrase import Phrase
from tilemax.search.driver import fewest_moves, solve
from tilemax.search.engines.registry import NATIVE_NAMES
from tilemax.search.results import Interrupted, Solution
from tilemax.search.scheduler import is_deep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tilemax.board import Board
    from tilemax.cli.solve_options import SolveOptions
    from tilemax.search.results import Progress, Route

LONG_SECONDS = 1.0
SLOW_ENGINE_HINT = (
    "this search runs on the python engine; for one about 100 times as fast, "
    "install the wheel for your system, or a C compiler (GCC or Clang) and then tilemax again"
)


def run(arguments: list[str]) -> int:
    options = read_options(arguments)
    paths = expand_patterns(options.files) or [STANDARD_INPUT]
    boards = [(path, board) for path in paths for board in read_boards_to_search(path)]
    if options.output is not None:
        from tilemax.cli.pictures import ensure_drawable

        ensure_drawable(options.output, len(boards), options.force)

    status, display = SUCCESS, ProgressDisplay(options)
    for path, board in boards:
        try:
            result = search(board, options, display)
        except Interrupted as interruption:
            report(board, interruption.result, options)
            return INTERRUPTED
        status = max(status, report(board, result, options))
        if isinstance(result, Solution):
            warn_of_posted_answer(path, board, result.tile, result.upper_bound, options.moves)
    return status


def search(board: Board, options: SolveOptions, display: ProgressDisplay) -> Solution | Route:
    settings: dict[str, Any] = {
        name: getattr(options, name) for name in ("engine", "threads", "time_limit", "memory")
    }
    try:
        if options.target is not None:
            return fewest_moves(board, options.target, options.moves, progress=display, **settings)
        shortest = options.shortest or (options.draws and not is_deep(options.moves))
        return solve(board, options.moves, shortest=shortest, progress=display, **settings)
    finally:
        display.meter.close()


def report(board: Board, result: Solution | Route, options: SolveOptions) -> int:
    if result.line is not None and options.draws:
        draw(board, result.line, result.proved, options)
    if options.json:
        print_json(result.to_dict())
    elif isinstance(result, Solution):
        print(result.tile, flush=True)
    else:
        no_count = "unreachable" if result.proved else "unknown"
        print(no_count if result.moves is None else result.moves, flush=True)

    if not result.proved:
        note(Phrase("not proved: {known}", known=what_is_known(result)))
        return NOT_PROVED
    if not isinstance(result, Solution) and result.line is None:
        note(
            Phrase(
                "{target} is out of reach {within}",
                target=result.target,
                within=moves_phrase(options.moves),
            )
        )
        return NEGATIVE
    return SUCCESS


def draw(board: Board, line: str, proved: bool, options: SolveOptions) -> None:
    from tilemax.show.steps import tell_story

    story = tell_story(board, line, proved)
    if options.output is not None:
        from tilemax.cli.pictures import write_picture

        write_picture(options.output, story, options.force)
    if options.show:
        from tilemax.show.terminal import print_story

        print_story(open_console(), story, language())
        print(story.headline(language()) + (f": {line}" if line else ""))


def what_is_known(result: Solution | Route) -> str:
    if isinstance(result, Solution):
        if result.tile == result.upper_bound:
            return Phrase(
                "{tile} is the largest tile, but its line may not be the shortest", tile=result.tile
            )
        return Phrase(
            "the largest tile is at least {tile} and at most {upper_bound}",
            tile=result.tile,
            upper_bound=result.upper_bound,
        )
    if result.moves is None:
        return Phrase(
            "found no line to {target}; one needs at least {lower_bound} moves",
            target=result.target,
            lower_bound=result.lower_bound,
        )
    if result.moves == result.lower_bound:
        return Phrase(
            "{moves} is the fewest moves, but the line may not be the first in order",
            moves=result.moves,
        )
    return Phrase(
        "{target} needs at least {lower_bound} and at most {moves} moves",
        target=result.target,
        lower_bound=result.lower_bound,
        moves=result.moves,
    )


class ProgressDisplay:
    """What the user hears from a long search."""

    def __init__(self, options: SolveOptions) -> None:
        self.meter = Meter()
        self.started = monotonic()
        self.owes_hint = options.engine == "auto" and not NATIVE_NAMES

    def __call__(self, progress: Progress) -> None:
        if self.owes_hint and monotonic() - self.started >= LONG_SECONDS:
            self.owes_hint = False
            note(SLOW_ENGINE_HINT)
        if progress.seconds >= LONG_SECONDS:
            rate = progress.nodes / progress.seconds
            speed = f"{rate / 1e6:.1f}M" if rate >= 1e6 else f"{rate / 1e3:.0f}k"
            moves = counted(len(progress.line), "move")
            text = Phrase(
                "best {tile} in {moves}, bound {upper_bound}, {speed} nodes/s",
                tile=progress.tile,
                moves=moves,
                upper_bound=progress.upper_bound,
                speed=speed,
            )
            self.meter.show(localized(text), progress.done)
