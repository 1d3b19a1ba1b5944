"""The process as its caller sees it: standard streams, signals and exit codes."""

from __future__ import annotations

import os
import sys

from tilemax.cli.language import localized
from tilemax.errors import escape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rich.console import Console

SUCCESS, NEGATIVE, BAD_INPUT, NOT_PROVED, INTERRUPTED, CLOSED_PIPE = 0, 1, 2, 3, 130, 141
UNMATCHED = 3  # of `check`, which has no use for NOT_PROVED


def tolerate_any_text() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")


def interrupt_on_termination() -> None:
    """Makes `kill` and a closed terminal clean up as Ctrl-C does, and lets the cleaning finish."""
    import signal
    import threading

    if threading.current_thread() is not threading.main_thread():
        return
    names = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
    known = [getattr(signal, name) for name in names if hasattr(signal, name)]
    untouched = (signal.SIG_DFL, signal.default_int_handler)  # `nohup` keeps its say
    numbers = [number for number in known if signal.getsignal(number) in untouched]

    def interrupt_once(*_: object) -> None:
        for number in numbers:
            signal.signal(number, lambda *_: None)
        raise KeyboardInterrupt

    for number in numbers:
        signal.signal(number, interrupt_once)


def note(message: str) -> None:
    print(f"tilemax: {escape(localized(message))}", file=sys.stderr, flush=True)


def print_json(value: object) -> None:
    import json

    print(json.dumps(value), flush=True)


def open_console(stderr: bool = False) -> Console:
    from rich.console import Console

    class QuietConsole(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # Rich would exit with 1, which has a meaning here

    return QuietConsole(stderr=stderr, markup=False, highlight=False, emoji=False)
