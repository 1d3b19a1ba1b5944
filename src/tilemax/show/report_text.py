"""The report of `check` as text. What the program printed is shown only escaped."""

from rich.console import Console
from rich.text import Text

from tilemax.checking.report import Counterexample, Report
from tilemax.checking.runner import Verdict
from tilemax.messages import report as words
from tilemax.messages.drawing import names_of
from tilemax.show import report_words
from tilemax.show.finding_text import LARGEST_DRAWN, finding_lines
from tilemax.show.steps import tell_story
from tilemax.show.terminal import print_lines, print_story


def print_report(console: Console, report: Report, lang: str) -> None:
    style = "bold green" if report.verdict is Verdict.AC else "bold red"
    print_lines(console, [Text(report_words.headline(report, lang), style)])
    for number, finding in enumerate(report.findings, 1):
        print_lines(console, [Text(), *finding_lines(finding, number, report, lang, console.width)])
    if sentence := report_words.behind_obstacles(report, lang):
        print_lines(console, [Text(), Text(sentence, "bold")])
    report = report.behind or report
    if found := report.counterexample:
        print_paragraph(
            console,
            *report_words.counterexample_heading(report, found, lang),
            *str(found.board).split("\n"),
            "",
            *report_words.answer_lines(report, found, lang),
        )
        if report.verdict is Verdict.WA:
            print_winning_line(console, report, found, lang)
    print_paragraph(console, *report_words.message_lines(report, lang))
    advice = list(map(Text, report_words.advice(report, lang)))
    if mistake := report_words.likely_mistake(report, lang):
        advice.insert(0, Text(mistake, "bold"))
    if advice:
        print_lines(console, [Text(), *advice])


def print_notes(console: Console, report: Report, lang: str) -> None:
    """For whoever watches while the JSON goes elsewhere."""
    lines = [*report_words.message_lines(report, lang), *report_words.advice(report, lang)]
    if lines:
        print_lines(console, list(map(Text, lines)))


def print_paragraph(console: Console, *lines: str) -> None:
    if lines:
        print_lines(console, [Text(), *map(Text, lines)])


def print_winning_line(console: Console, report: Report, found: Counterexample, lang: str) -> None:
    heading = words.HOW_TO_MAKE.say(lang, expected=found.expected)
    if not found.line:
        print_lines(console, [Text(words.NO_LINE.say(lang))])
    elif report.findings or found.board.size > LARGEST_DRAWN:  # the screen is full
        print_lines(console, [Text(f"{heading} {names_of(found.line).say(lang)}")])
    else:
        print_paragraph(console, heading)
        print_story(console, tell_story(found.board, found.line), lang)
