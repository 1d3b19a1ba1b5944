"""The options of `solve`. The commonest ones are read without argparse, which is slow to import."""

from __future__ import annotations

from tilemax import __version__
from tilemax.phrase import Phrase
from tilemax.search.driver import CONTEST_MOVES, DEFAULT_MEMORY
from tilemax.search.engines.registry import engines, resolve_engine

USAGE = """tilemax [solve] [FILE ...] [options]
       tilemax replay | check | gen | submission ..."""
DESCRIPTION = """\
Prints the largest tile that K moves of 2048 can make when no new tiles appear.

other commands, each with its own --help:
  replay      draw the board after each of your moves
  check       find a small board that breaks your program, and why
  gen         write a test pack for a judge
  submission  print a one-file Python solution"""
EPILOG = """\
examples:
  tilemax board.txt                  the largest tile in five moves
  tilemax board.txt --show           the shortest winning line, step by step
  tilemax board.txt -o steps.html    the same as an animated page
  tilemax board.txt -k 10 --json     ten moves, with the line and the node count
  tilemax board.txt --target 2048    the fewest moves to a 2048
  tilemax board.txt -k 25 --time-limit 5
  tilemax check my_solution.py

exit codes: 0 done, 1 target out of reach, 2 bad input or usage,
3 not proved within the time limit, 130 interrupted"""


class SolveOptions:
    files: list[str]
    moves: int | None = CONTEST_MOVES
    target: int | None = None
    shortest = json = show = force = False
    output: str | None = None
    engine = "auto"
    threads: int | None = None
    time_limit: float | None = None
    memory = DEFAULT_MEMORY

    @property
    def draws(self) -> bool:
        return self.show or self.output is not None


def read_options(arguments: list[str]) -> SolveOptions:
    options = SolveOptions()
    options.files = []
    words = iter(arguments)
    for word in words:
        if word == "-" or not word.startswith("-"):
            options.files.append(word)
            continue
        value = next(words, "")
        if word not in ("-k", "--moves") or value not in map(str, range(100)):
            return parse_options(arguments)
        options.moves = int(value)
    return options


def parse_options(arguments: list[str]) -> SolveOptions:
    from tilemax.cli.arguments import Parser, count, count_or_all, megabytes, seconds

    parser = Parser("tilemax", DESCRIPTION, EPILOG, USAGE)
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="boards; without one, or for -, standard input")
    add("-k", "--moves", type=count_or_all, metavar="K", help="at most K moves, or all (default 5)")
    add("--target", type=count, metavar="TILE", help="print the fewest moves to TILE instead")
    add("--shortest", action="store_true", help="find the shortest line, first in L, R, U, D order")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print one JSON object for each board")
    form.add_argument("--show", action="store_true", help="draw the winning line step by step")
    parser.add_picture()
    add(
        "--engine",
        metavar="NAME",
        help=Phrase("auto (default), {engines}", engines=", ".join(engines())),
    )
    add("--threads", type=count, metavar="N", help="for long searches (default: all usable cores)")
    add("--time-limit", type=seconds, metavar="SECONDS", help="then give a board's best so far")
    add(
        "--memory",
        type=megabytes,
        metavar="MB",
        help=Phrase("for the search (default {default})", default=DEFAULT_MEMORY),
    )
    add("--version", action="store_true", help="print the version and the engine in use")

    options, not_given = SolveOptions(), -1
    options.moves = not_given
    if parser.read(arguments, options).version:
        print(f"tilemax {__version__} (engine: {resolve_engine(options.engine)})")
        parser.exit()
    if options.moves == not_given:
        options.moves = CONTEST_MOVES if options.target is None else None
    return options
