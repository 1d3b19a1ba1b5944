"""What the subcommands' parsers share."""

import argparse
import re
from typing import Any, NoReturn

from tilemax.cli.language import LANGUAGES, localized
from tilemax.errors import TilemaxError, excerpt
from tilemax.phrase import Phrase, as_phrase
from tilemax.search.driver import CONTEST_MOVES

HEADING = re.compile("^(usage|positional arguments|options):", re.MULTILINE)
# What argparse says, so that it can be said in Korean.
COMPLAINTS = (
    "argument {name}: {cause}",
    "unrecognized arguments: {words}",
    "the following arguments are required: {names}",
    "not allowed with argument {name}",
    "invalid choice: {word} (choose from {choices})",
    "expected one argument",
    "ignored explicit argument {word}",
    '"{word}" is not a whole number from 0',
    '"{word}" is not a number of seconds',
    '"{word}" is not a number above 0',
    '"{word}" is not a size such as 256 (MB) or 2G',
)


def localized_lines(text: str) -> str:
    """Each line, or each column of a line, is a sentence of its own."""
    return re.sub(r"\S+(?: \S+)*", lambda match: localized(match[0]), text)


def in_own_words(message: str) -> str:
    for template in COMPLAINTS:
        pattern = re.sub(r"\\{(\w+)\\}", r"(?P<\1>.*?)", re.escape(template))
        if match := re.fullmatch(pattern, message, re.DOTALL):
            values = {name: in_own_words(text) for name, text in match.groupdict().items()}
            return Phrase(template, **values)
    return message


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str, epilog: str, usage: str | None = None) -> None:
        formatter = argparse.RawDescriptionHelpFormatter
        super().__init__(
            prog,
            usage,
            localized_lines(description),
            localized_lines(epilog),
            formatter_class=formatter,
            allow_abbrev=False,
        )
        self.add_argument(
            "--lang", choices=LANGUAGES, help="of messages (default: from the locale)"
        )

    def format_help(self) -> str:
        for action in self._actions:
            action.help = localized(action.help or "")
        return HEADING.sub(lambda match: localized(match[0]), super().format_help())

    def error(self, message: str) -> NoReturn:
        cause = as_phrase(in_own_words(message[:200]))
        raise TilemaxError(Phrase("{cause} (see {prog} --help)", cause=cause, prog=self.prog))

    def print_help(self, file: Any = None) -> None:
        print(self.format_help(), end="", file=file)  # argparse would hide a closed pipe

    def read(self, arguments: list[str], options: Any = None) -> Any:
        # Before Python 3.12, intermixed parsing mistakes what follows "--" for options.
        parse = self.parse_args if "--" in arguments else self.parse_intermixed_args
        return parse(arguments, options)

    def add_moves(self, least: int, most: int) -> None:
        what = Phrase(
            "the problem's moves, {least} to {most} (default {default})",
            least=least,
            most=most,
            default=CONTEST_MOVES,
        )
        self.add_argument(
            "-k", "--moves", type=count, default=CONTEST_MOVES, metavar="K", help=what
        )

    def add_seed(self) -> None:
        self.add_argument(
            "--seed", type=count, default=0, metavar="S", help="picks the boards (default 0)"
        )

    def add_boards(self, default: int) -> None:
        what = Phrase(
            "{what} (default {default:g})", what=Phrase("how many boards"), default=default
        )
        self.add_argument("--boards", type=count, default=default, metavar="N", help=what)

    def add_cases(self) -> None:
        what = "add a file's boards or a folder's *.in"
        self.add_argument("--cases", action="append", metavar="PATH", help=what)

    def add_force(self) -> None:
        self.add_argument("--force", action="store_true", help="replace a file that is in the way")

    def add_picture(self) -> None:
        self.add_argument(
            "-o", "--output", metavar="FILE", help="write the steps to FILE.svg or FILE.html"
        )
        self.add_force()


def count(text: str) -> int:
    if not re.fullmatch("[0-9]{1,600}", text):
        raise argparse.ArgumentTypeError(f'"{excerpt(text)}" is not a whole number from 0')
    return int(text)


def count_or_all(text: str) -> int | None:
    return None if text.lower() == "all" else count(text)


def seconds(text: str) -> float:
    try:
        return float(text.removesuffix("s"))
    except ValueError:
        raise argparse.ArgumentTypeError(f'"{excerpt(text)}" is not a number of seconds') from None


def points(text: str) -> float:
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?", text) or not float(text):
        raise argparse.ArgumentTypeError(f'"{excerpt(text)}" is not a number above 0')
    return float(text)


def megabytes(text: str) -> int:
    match = re.fullmatch(r"([0-9]{1,20}) ?(?:([MG])I?B?)?", text.upper())
    if not match:
        raise argparse.ArgumentTypeError(f'"{excerpt(text)}" is not a size such as 256 (MB) or 2G')
    return int(match[1]) * (1024 if match[2] == "G" else 1)
