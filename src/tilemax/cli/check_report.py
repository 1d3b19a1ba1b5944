"""The report of `check` as text. What the program printed is shown only escaped."""

import signal
from argparse import Namespace
from contextlib import suppress

from rich.console import Console
from rich.text import Text

from tilemax.cli.streams import open_console
from tilemax.errors import escape
from tilemax.judge.report import Counterexample, Report
from tilemax.judge.wording import say
from tilemax.show.steps import tell_story
from tilemax.show.terminal import print_lines, print_story

OUTPUT_LINES, ERROR_LINES, COMPILER_LINES = 6, 10, 30
LONGEST_LINE = 200


def print_report(report: Report, options: Namespace) -> None:
    console, lang = open_console(), options.lang
    headline = say(
        report.verdict,
        lang,
        boards=report.boards_run,
        seconds=report.slowest_seconds,
        exit=describe_exit(report.exit_code),
        time_limit=options.time_limit,
        memory_limit=options.memory_limit,
    )
    print_lines(console, [Text(headline, "bold green" if report.verdict == "AC" else "bold red")])
    found = report.counterexample
    if found:
        print_counterexample(report, found, lang)
    print_message(console, report, lang)
    if found and report.verdict == "WA":
        print()
        if found.line:
            print(say("line", lang, expected=found.expected))
            print_story(console, tell_story(found.board, found.line), lang)
        else:
            print(say("no line", lang))
    if report.mistake:
        print_lines(console, [Text(), Text(say("mistake", lang, mistake=report.mistake), "bold")])
    elif report.symptom:
        print()
    print_advice(console, report, options)


def print_notes(report: Report, options: Namespace) -> None:
    """What the JSON has no key for, on standard error."""
    console = open_console(stderr=True)
    print_message(console, report, options.lang)
    print_advice(console, report, options)


def print_counterexample(report: Report, found: Counterexample, lang: str) -> None:
    print(f"\n{say('shrunk' if report.fully_shrunk else 'unshrunk', lang)}\n{found.board}\n")
    print(say("expected", lang), found.expected)
    lines = quoted(found.got, OUTPUT_LINES) or [say("nothing", lang)]
    print(say("printed", lang), *lines, sep="\n  " if len(lines) > 1 else " ")


def print_message(console: Console, report: Report, lang: str) -> None:
    if report.verdict == "CE":  # a compiler's first error is the one that counts
        lines = quoted("\n".join(report.message.splitlines()[:COMPILER_LINES]), COMPILER_LINES)
    elif report.verdict == "RE" and report.message.strip():
        lines = ["", say("errors", lang), *(f"  {s}" for s in quoted(report.message, ERROR_LINES))]
    else:
        return
    print(*lines, sep="\n", file=console.file)


def print_advice(console: Console, report: Report, options: Namespace) -> None:
    keys = (report.mistake or report.symptom, "input file" if report.reads_input_file else None)
    for key in filter(None, keys):
        print(say(key, options.lang, moves=options.moves).replace(". ", ".\n"), file=console.file)


def quoted(text: str, most_lines: int) -> list[str]:
    """The last lines of a program's output, safe to show."""
    lines = text.strip("\n").expandtabs(4).split("\n") if text.strip() else []
    shown = [
        escape(line[:LONGEST_LINE]) + "..." * (len(line) > LONGEST_LINE)
        for line in lines[-most_lines:]
    ]
    return ["..."] * (len(lines) > most_lines) + shown


def describe_exit(code: int) -> str:
    with suppress(ValueError):
        if code < 0:
            return signal.Signals(-code).name
    return f"exit code {code}"
