"""The sentences of a report, in the order in which every view shows them."""

import signal
from collections.abc import Iterator
from contextlib import suppress

from tilemax.checking.report import Limit, Report, Stage, Symptom
from tilemax.checking.runner import Verdict
from tilemax.checking.runs import BLANKS
from tilemax.errors import escape
from tilemax.finding import Area, Finding, Place, evidence_of
from tilemax.messages import drawing
from tilemax.messages import findings as finding_words
from tilemax.messages import report as words
from tilemax.mistakes.catalogue import CATALOGUE
from tilemax.watching.watcher import Watched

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
AREAS = {
    Area.MOVE: finding_words.MOVE,
    Area.SEARCH: finding_words.SEARCH,
    Area.SCORING: finding_words.SCORING,
}
WITHOUT_FINDINGS = {
    Watched.YES: finding_words.NOTHING_SEEN,
    Watched.NO_BOARD: finding_words.NO_BOARD_SEEN,
    Watched.PROBES_FAILED: finding_words.PROBES_FAILED,
}


def headline(report: Report, lang: str) -> str:
    return HEADLINES[report.verdict].say(
        lang,
        boards=report.boards_run,
        seconds=report.slowest_seconds,
        exit=describe_exit(report.exit_code, lang),
        time_limit=report.time_limit,
        memory_limit=report.memory_limit,
    )


def describe_exit(code: int, lang: str) -> str:
    with suppress(ValueError):
        if code < 0:
            return signal.Signals(-code).name
    return words.EXIT_CODE.say(lang, code=code)


def title_of(finding: Finding, lang: str) -> str:
    area = AREAS[finding.area].say(lang)
    return f"{area}: {CATALOGUE[finding.id].title.say(lang)} ({finding.id})" if finding.id else area


def remarks_on(finding: Finding, report: Report, lang: str) -> list[str]:
    remarks = [sentence.say(lang) for sentence in evidence_of(finding).remarks]
    return remarks + (explanation(finding.id, report, lang) if finding.id else [])


def explanation(mistake: str, report: Report, lang: str) -> list[str]:
    entry = CATALOGUE[mistake]
    return [text.say(lang, moves=report.moves) for text in (entry.cause, entry.remedy)]


def describe_place(place: Place, name: str, lang: str) -> str:
    lines = finding_words.AT_LINES.about(first=place.first_line, last=place.last_line)
    if place.first_line == place.last_line:
        lines = finding_words.AT_LINE.about(line=place.line)
    text = finding_words.IN_FUNCTION if place.function else finding_words.OUTSIDE_FUNCTIONS
    return escape(text.say(lang, name=name, lines=lines, function=place.function))


def likely_mistake(report: Report, lang: str) -> str | None:
    """What the answers alone suggest, where no finding says more."""
    if not report.mistake or report.findings:
        return None
    title = CATALOGUE[report.mistake].title.say(lang)
    return words.LIKELY_MISTAKE.say(lang, mistake=f"{title} ({report.mistake})")


def advice(report: Report, lang: str) -> Iterator[str]:
    if not report.findings:
        if report.mistake:
            if report.mistake_directions:
                directions = drawing.names_of(report.mistake_directions)
                yield words.FITS_DIRECTIONS.say(lang, directions=directions)
            yield from explanation(report.mistake, report, lang)
        elif report.symptom:
            yield from (text.say(lang) for text in SYMPTOMS[report.symptom])
            if report.symptom in WRONG_NUMBERS and Stage.EXPLAINING not in dict(report.cut_short):
                yield words.NO_KNOWN_MISTAKE.say(lang)
        if report.watched:
            yield WITHOUT_FINDINGS[report.watched].say(lang)
    for stage, limit in report.cut_short:
        yield CUTOFFS[stage].say(lang, reason=REASONS[limit])
    if report.reads_input_file:
        yield from (text.say(lang) for text in words.READS_INPUT_FILE)


def message_lines(report: Report, lang: str) -> list[str]:
    if report.verdict is Verdict.CE:  # a compiler's first error is the one that counts
        return quoted("\n".join(report.message.splitlines()[:COMPILER_LINES]), COMPILER_LINES)
    if report.verdict is Verdict.RE and report.message.strip():
        return [words.ERRORS.say(lang), *indented(quoted(report.message, ERROR_LINES))]
    return []


def printed_lines(got: str, lang: str) -> list[str]:
    return quoted(got, OUTPUT_LINES) or [words.NOTHING.say(lang)]


def indented(lines: list[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def quoted(text: str, most_lines: int) -> list[str]:
    """The last lines of a program's output, safe to show."""
    lines = text.strip("\n").split("\n") if text.strip(BLANKS) else []
    return ["..."] * (len(lines) > most_lines) + list(map(one_line, lines[-most_lines:]))


def one_line(text: str) -> str:
    line = text.expandtabs(4)
    return escape(line[:LONGEST_LINE]) + "..." * (len(line) > LONGEST_LINE)
