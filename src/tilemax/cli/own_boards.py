"""The boards of `--cases`, for `check` and `gen`."""

import os
from pathlib import Path

from tilemax.board import Board
from tilemax.cases.contest import limits_of, within_limits
from tilemax.cli.files import (
    expand_patterns,
    read_boards_to_search,
    read_file,
    warn_of_posted_answer,
)
from tilemax.cli.streams import note
from tilemax.errors import TilemaxError
from tilemax.phrase import Phrase
from tilemax.problems import OneMove
from tilemax.search.driver import solve


def own_boards(
    patterns: list[str] | None, moves: int, problem: OneMove | None = None
) -> list[Board]:
    paths = expand_patterns(patterns or [])
    return [board for path in paths for board in boards_in(path, moves, problem)]


def boards_in(path: str, moves: int, problem: OneMove | None) -> list[Board]:
    files = sorted(map(str, Path(path).rglob("*.in"))) if os.path.isdir(path) else [path]
    if not files:
        raise TilemaxError(Phrase("the folder {path} has no .in files", path=path))
    boards: list[Board] = []
    for file in files:
        for board in read_file(file).boards if problem else read_boards_to_search(file):
            if not within_limits(board, problem):
                note(
                    Phrase(
                        "{file}: line {line_number}: skipped, since the contest has {limits}",
                        file=file,
                        line_number=board.line_number,
                        limits=limits_of(problem),
                    )
                )
                continue
            if board.posted_answer is not None and not problem:
                tile = solve(board, moves).tile
                warn_of_posted_answer(file, board, tile, tile, moves)
            boards.append(board)
    return boards
