"""The report of `check` as text. What the program printed is shown only escaped."""

import signal
from collections.abc import Iterator
from contextlib import suppress

from rich.console import Console
from rich.text import Text

from tilemax.checking.report import Counterexample, Limit, Report, Stage, Symptom
from tilemax.checking.runner import Verdict
from tilemax.checking.runs import BLANKS
from tilemax.errors import escape
from tilemax.messages import report as words
from tilemax.mistakes.catalogue import CATALOGUE
from tilemax.show.steps import tell_story
from tilemax.show.terminal import print_lines, print_story

OUTPUT_LINES, ERROR_LINES, COMPILER_LINES = 6, 10, 30
LONGEST_LINE = 200
HEADLINES = {
    Verdict.AC: words.ACCEPTED,
    Verdict.WA: words.WRONG_ANSWER,
    Verdict.RE: words.RUNTIME_ERROR,
    Verdict.TLE: words.OVER_TIME,
    Verdict.MLE: words.OVER_MEMORY,
    Verdict.OLE: words.OVER_OUTPUT,
    Verdict.CE: words.COMPILE_ERROR,
}
SYMPTOMS = {
    Symptom.TOO_HIGH: words.TOO_HIGH,
    Symptom.TOO_LOW: words.TOO_LOW,
    Symptom.HIGH_AND_LOW: words.HIGH_AND_LOW,
    Symptom.EXTRA_OUTPUT: words.EXTRA_OUTPUT,
    Symptom.NO_OUTPUT: words.NO_OUTPUT,
    Symptom.NOT_A_NUMBER: words.NOT_A_NUMBER,
    Symptom.UNSTABLE: words.UNSTABLE,
}
WRONG_NUMBERS = (Symptom.TOO_HIGH, Symptom.TOO_LOW, Symptom.HIGH_AND_LOW)
STAGES = {
    Stage.BUILDING: words.BUILDING,
    Stage.TESTING: words.TESTING,
    Stage.SHRINKING: words.SHRINKING,
    Stage.WATCHING: words.WATCHING,
    Stage.EXPLAINING: words.EXPLAINING,
}
CUTOFFS = {
    Stage.SHRINKING: words.SHRINKING_CUT,
    Stage.WATCHING: words.WATCHING_CUT,
    Stage.EXPLAINING: words.EXPLAINING_CUT,
}
REASONS = {Limit.WORK: words.OUT_OF_WORK, Limit.TIME: words.OUT_OF_TIME}


def print_report(console: Console, report: Report, lang: str) -> None:
    style = "bold green" if report.verdict is Verdict.AC else "bold red"
    print_lines(console, [Text(headline(report, lang), style)])
    found = report.counterexample
    if found:
        print_plain(console, *counterexample_lines(report, found, lang))
    print_plain(console, *message_lines(report, lang))
    if found and report.verdict is Verdict.WA:
        if found.line:
            print_plain(console, "", words.HOW_TO_MAKE.say(lang, expected=found.expected))
            print_story(console, tell_story(found.board, found.line), lang)
        else:
            print_plain(console, "", words.NO_LINE.say(lang))
    if report.mistake:
        title = words.LIKELY_MISTAKE.say(lang, mistake=report.mistake)
        print_lines(console, [Text(), Text(title, "bold")])
    elif report.symptom or report.cut_short:
        print_plain(console, "")
    print_plain(console, *advice(report, lang))


def print_notes(console: Console, report: Report, lang: str) -> None:
    """What the JSON has no key for."""
    print_plain(console, *message_lines(report, lang), *advice(report, lang))


def print_plain(console: Console, *lines: str) -> None:
    if lines:
        print_lines(console, list(map(Text, lines)))


def headline(report: Report, lang: str) -> str:
    return HEADLINES[report.verdict].say(
        lang,
        boards=report.boards_run,
        seconds=report.slowest_seconds,
        exit=describe_exit(report.exit_code, lang),
        time_limit=report.time_limit,
        memory_limit=report.memory_limit,
    )


def counterexample_lines(report: Report, found: Counterexample, lang: str) -> Iterator[str]:
    yield from ("", (words.SHRUNK if report.fully_shrunk else words.UNSHRUNK).say(lang))
    yield from (*str(found.board).split("\n"), "")
    yield f"{words.EXPECTED.say(lang)} {found.expected}"
    printed = quoted(found.got, OUTPUT_LINES) or [words.NOTHING.say(lang)]
    if len(printed) == 1:
        yield f"{words.PRINTED.say(lang)} {printed[0]}"
    else:
        yield from (words.PRINTED.say(lang), *indented(printed))


def message_lines(report: Report, lang: str) -> list[str]:
    if report.verdict is Verdict.CE:  # a compiler's first error is the one that counts
        return quoted("\n".join(report.message.splitlines()[:COMPILER_LINES]), COMPILER_LINES)
    if report.verdict is Verdict.RE and report.message.strip():
        return ["", words.ERRORS.say(lang), *indented(quoted(report.message, ERROR_LINES))]
    return []


def advice(report: Report, lang: str) -> Iterator[str]:
    if report.mistake:
        mistake = CATALOGUE[report.mistake]
        yield from (text.say(lang, moves=report.moves) for text in (mistake.cause, mistake.remedy))
    elif report.symptom:
        yield from (text.say(lang) for text in SYMPTOMS[report.symptom])
        if report.symptom in WRONG_NUMBERS and Stage.EXPLAINING not in dict(report.cut_short):
            yield words.NO_KNOWN_MISTAKE.say(lang)
    for stage, limit in report.cut_short:
        yield CUTOFFS[stage].say(lang, reason=REASONS[limit])
    if report.reads_input_file:
        yield from (text.say(lang) for text in words.READS_INPUT_FILE)


def indented(lines: list[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def quoted(text: str, most_lines: int) -> list[str]:
    """The last lines of a program's output, safe to show."""
    lines = text.strip("\n").expandtabs(4).split("\n") if text.strip(BLANKS) else []
    shown = [
        escape(line[:LONGEST_LINE]) + "..." * (len(line) > LONGEST_LINE)
        for line in lines[-most_lines:]
    ]
    return ["..."] * (len(lines) > most_lines) + shown


def describe_exit(code: int, lang: str) -> str:
    with suppress(ValueError):
        if code < 0:
            return signal.Signals(-code).name
    return words.EXIT_CODE.say(lang, code=code)
