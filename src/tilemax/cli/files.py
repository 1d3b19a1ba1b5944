"""Reading the user's boards."""

from __future__ import annotations

import os
import sys

from tilemax.board import counted
from tilemax.cli.streams import note
from tilemax.errors import BoardError, TilemaxError, cause_of
from tilemax.phrase import Phrase
from tilemax.reading import MAX_BYTES, read_input
from tilemax.reading.contest import Reading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from tilemax.reading.contest import PostedBoard

    Read = TypeVar("Read")

STANDARD_INPUT = "-"
MOST_NOTES = 10


def shown_name(path: str) -> str:
    if path == STANDARD_INPUT:
        return Phrase("standard input")
    return path if len(path) <= 200 else "..." + path[-200:]


def expand_patterns(paths: list[str]) -> list[str]:
    """Does for `*`, `?` and `~` what no shell on Windows does."""
    found = []
    for path in paths:
        pattern = path if os.path.lexists(path) else os.path.expanduser(path)
        if os.path.lexists(pattern) or not {"*", "?"}.intersection(pattern):
            found.append(pattern)
            continue
        from glob import glob

        if not (matches := glob(pattern.replace("[", "[[]"))):
            raise TilemaxError(Phrase("no file matches {path}", path=shown_name(path)))
        found += sorted(matches)
    return found


def read_file(path: str) -> Reading:
    return read_with(read_input, path)


def read_with(reader: Callable[[bytes], Read], path: str) -> Read:
    try:
        reading = reader(read_bytes(path))
    except BoardError as error:
        raise TilemaxError(
            Phrase("{path}: {error}", path=shown_name(path), error=error.args[0])
        ) from None
    except OSError as error:
        cause = Phrase("this is a folder, not a file") if os.path.isdir(path) else cause_of(error)
        raise TilemaxError(
            Phrase("cannot read {path}: {cause}", path=shown_name(path), cause=cause)
        ) from None
    if isinstance(reading, Reading):
        for remark in reading.notes[:MOST_NOTES]:
            note(Phrase("{path}: {error}", path=shown_name(path), error=remark))
    return reading


def read_boards_to_search(path: str) -> list[PostedBoard]:
    reading = read_file(path)
    moved = (reading.boards[index] for index in reading.moves)
    if board := next((board for board in moved if board.posted_answer is None), None):
        note(
            Phrase(
                "{path}: line {line_number}: this board comes with one move, which is not used "
                "here; `tilemax replay` plays it",
                path=shown_name(path),
                line_number=board.line_number,
            )
        )
    return reading.boards


def read_bytes(path: str) -> bytes:
    if path != STANDARD_INPUT:
        with open(path, "rb") as file:
            return file.read(MAX_BYTES + 1)
    if sys.stdin is None:
        return b""
    if sys.stdin.isatty():
        end = Phrase("Ctrl-Z and Enter") if os.name == "nt" else "Ctrl-D"
        note(
            Phrase(
                "waiting for a board: type or paste its size and rows, then {end} (or see --help)",
                end=end,
            )
        )
    return sys.stdin.buffer.read(MAX_BYTES + 1)


def moves_phrase(moves: int | None) -> str:
    return (
        Phrase("in any number of moves")
        if moves is None
        else Phrase("in {moves}", moves=counted(moves, "move"))
    )


def warn_of_posted_answer(
    path: str, board: PostedBoard, least: int, most: int, moves: int | None
) -> None:
    if board.posted_answer is not None and not least <= board.posted_answer <= most:
        ours = (
            str(least)
            if least == most
            else Phrase("from {least} to {most}", least=least, most=most)
        )
        note(
            Phrase(
                "{path}: line {line_number}: the posted answer {posted_answer} differs "
                "from ours, which is {ours} {within}",
                path=shown_name(path),
                line_number=board.line_number,
                posted_answer=board.posted_answer,
                ours=ours,
                within=moves_phrase(moves),
            )
        )
