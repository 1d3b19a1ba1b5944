"""Standard output, standard error and the exit codes."""

from __future__ import annotations

import io
import os
import sys

from tilemax.errors import escape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rich.console import Console

SUCCESS, NEGATIVE, BAD_INPUT, NOT_PROVED, INTERRUPTED, CLOSED_PIPE = 0, 1, 2, 3, 130, 141


def tolerate_any_text() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def note(message: str) -> None:
    print(f"tilemax: {escape(message)}", file=sys.stderr, flush=True)


def print_json(value: object) -> None:
    import json

    print(json.dumps(value), flush=True)


def open_console(stderr: bool = False) -> Console:
    from rich.console import Console

    class QuietConsole(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # Rich would exit with 1, which has a meaning here

    return QuietConsole(stderr=stderr, markup=False, highlight=False, emoji=False)
