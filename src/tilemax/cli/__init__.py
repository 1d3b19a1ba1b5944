"""The command. Each subcommand is a module, imported only when it runs."""

from __future__ import annotations

import os
import sys

from tilemax.cli.language import choose_language
from tilemax.cli.streams import BAD_INPUT, CLOSED_PIPE, INTERRUPTED, note, tolerate_any_text
from tilemax.errors import TilemaxError

EINVAL = 22
SUBCOMMANDS = ("solve", "replay", "check", "gen", "submission")


def main(argv: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if argv is None else list(argv)
    if arguments[:1] == ["--lang"] and arguments[2:3] and arguments[2] in SUBCOMMANDS:
        arguments.insert(0, arguments.pop(2))
    choose_language(arguments)
    name = arguments.pop(0) if arguments and arguments[0] in SUBCOMMANDS else "solve"
    try:
        tolerate_any_text()
        try:
            status: int = __import__(f"tilemax.cli.{name}", fromlist=["run"]).run(arguments)
        finally:
            sys.stdout.flush()
    except TilemaxError as error:
        note(error.args[0])
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Python would try to flush once more at exit, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # Windows reports a closed pipe as an invalid argument.
        if isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == EINVAL):
            return CLOSED_PIPE
        note(str(error))
        return BAD_INPUT
    return status
