"""The sentences of a report."""

from collections.abc import Iterator

from tilemax.checking.exit_codes import describe_exit
from tilemax.checking.obstacles.diagnostics import first_error
from tilemax.checking.report import Counterexample, Limit, Report, Stage, Symptom
from tilemax.checking.runner import Verdict
from tilemax.checking.runs import BLANKS
from tilemax.errors import escape
from tilemax.finding import Area, Finding, Place, Watched, evidence_of
from tilemax.messages import drawing, grading, mending
from tilemax.messages import findings as finding_words
from tilemax.messages import obstacles as obstacle_words
from tilemax.messages import report as words
from tilemax.mistakes.catalogue import CATALOGUE
from tilemax.mistakes.entry import Mistake
from tilemax.phrase import as_phrase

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
    Verdict.JE: words.NOT_CHECKED,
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
    Stage.MENDING: mending.MENDING,
    Stage.PROVING: mending.PROVING,
    Stage.BUILDING: words.BUILDING,
    Stage.TESTING: words.TESTING,
    Stage.SHRINKING: words.SHRINKING,
    Stage.WATCHING: words.WATCHING,
    Stage.EXPLAINING: words.EXPLAINING,
}
CUTOFFS = {
    Stage.MENDING: mending.MENDING_CUT,
    Stage.PARSING: words.PARSING_CUT,
    Stage.TESTING: words.TESTING_CUT,
    Stage.SHRINKING: words.SHRINKING_CUT,
    Stage.WATCHING: words.WATCHING_CUT,
    Stage.EXPLAINING: words.EXPLAINING_CUT,
}
REASONS = {
    Limit.WORK: words.OUT_OF_WORK,
    Limit.TIME: words.OUT_OF_TIME,
    Limit.ERROR: words.OWN_FAULT,
    Limit.STOPPED: mending.STOPPED,
    Limit.GUARD: mending.GUARDED,
}
AREAS = {
    Area.BUILD: obstacle_words.BUILD,
    Area.INPUT: obstacle_words.INPUT,
    Area.OUTPUT: obstacle_words.OUTPUT,
    Area.CRASH: obstacle_words.CRASH,
    Area.TIME: obstacle_words.TIME,
    Area.MOVE: finding_words.MOVE,
    Area.SEARCH: finding_words.SEARCH,
    Area.SCORING: finding_words.SCORING,
}
WITHOUT_FINDINGS = {
    Watched.YES: finding_words.NOTHING_SEEN,
    Watched.UNCLEAR: finding_words.UNCLEAR_MOVES,
    Watched.NO_BOARD: finding_words.NO_BOARD_SEEN,
    Watched.PROBES_FAILED: finding_words.PROBES_FAILED,
}


def headline(report: Report, lang: str) -> str:
    if report.is_a_move_alone and report.behind:
        return words.MOVES_ALONE.say(lang, verdict=str(report.verdict))
    # Such a finding names the judge's limit, and a second one would confuse.
    has_limit = report.verdict is Verdict.TLE and any(f.area is Area.TIME for f in report.findings)
    return (words.TOO_SLOW if has_limit else HEADLINES[report.verdict]).say(
        lang,
        boards=report.boards_run,
        board=words.FIRST_BOARD
        if report.first_failure == 1
        else words.NTH_BOARD.about(number=report.first_failure),
        size=report.largest_size,
        seconds=report.slowest_seconds,
        exit=describe_exit(report.exit_code),
        time_limit=report.time_limit,
        memory_limit=report.memory_limit,
    )


def first_failure_lines(report: Report, lang: str) -> list[str]:
    """To read while the check goes on. The answers come first, as a large board fills a screen."""
    if not (found := report.counterexample):
        return []
    answers = answer_lines(report, found, lang)
    return [headline(report, lang), *answers, "", *found.input.split("\n")]


def score(report: Report, lang: str) -> Iterator[str]:
    """Only a report on one of a class has it."""
    if report.passed is not None and report.verdict is not Verdict.JE:
        yield grading.SCORE.say(lang, passed=report.passed, boards=report.boards)
        if boards := report.boards_not_run:
            yield grading.NOT_RUN.say(lang, boards=boards)


def own_message(report: Report, lang: str) -> str:
    """Why a file could not be checked."""
    return escape(as_phrase(report.message).say(lang))


def title_of(finding: Finding | Mistake, lang: str) -> str:
    area = AREAS[finding.area].say(lang)
    return f"{area}: {CATALOGUE[finding.id].title.say(lang)} ({finding.id})" if finding.id else area


def remarks_on(finding: Finding, report: Report, lang: str, hint: bool, offer: bool) -> list[str]:
    """With `hint`, nothing that spells a change out. Without `offer`, no flag of the command."""
    evidence = evidence_of(finding)
    advice = explanation(finding.id, report, lang) if finding.id else []
    if hint or not evidence.is_usual:
        advice = advice[:1]
    left_out = [] if offer else [flag.template for flag in obstacle_words.FLAGS]
    if hint:
        left_out.append(finding_words.WRITE_INSTEAD.template)
    remarks = (remark for remark in evidence.remarks if remark.template not in left_out)
    return advice + [remark.say(lang) for remark in remarks]


def doubt_about(place: Place, lang: str) -> Iterator[str]:
    if place.suspects:
        others = ", ".join(map(str, place.suspects[1:]))
        text = finding_words.UNSURE_AMONG if others else finding_words.UNSURE
        yield text.say(lang, line=place.line, others=others)


def explanation(mistake: str, report: Report, lang: str) -> list[str]:
    entry = CATALOGUE[mistake]
    return [text.say(lang, moves=report.moves) for text in (entry.cause, entry.remedy)]


def describe_place(place: Place, name: str, lang: str) -> str:
    lines = finding_words.AT_LINES.about(first=place.first_line, last=place.last_line)
    if place.first_line == place.last_line:
        lines = finding_words.AT_LINE.about(line=place.line)
    text = finding_words.IN_FUNCTION if place.function else finding_words.OUTSIDE_FUNCTIONS
    return escape(text.say(lang, name=name, lines=lines, function=place.function))


def behind_obstacles(report: Report, lang: str) -> str | None:
    if not report.behind:
        return None
    if report.is_a_move_alone:
        is_right = report.behind.verdict is Verdict.AC
        said = obstacle_words.MOVES_RIGHT if is_right else obstacle_words.MOVES_WRONG
        return said.say(lang, boards=report.behind.boards_run)
    if report.behind.verdict is Verdict.AC:
        return obstacle_words.OTHERWISE_RIGHT.say(lang, boards=report.behind.boards_run)
    return obstacle_words.OTHERWISE.say(lang, headline=headline(report.behind, lang))


def counterexample_heading(report: Report, found: Counterexample, lang: str) -> list[str]:
    heading = [(words.SHRUNK if report.fully_shrunk else words.UNSHRUNK).say(lang)]
    if passed := report.smaller_boards_passed:
        heading.insert(
            0, obstacle_words.ONLY_FROM_SIZE.say(lang, size=found.board.size, boards=passed)
        )
    return heading


def answer_lines(report: Report, found: Counterexample, lang: str) -> list[str]:
    """What it printed before it was stopped is beside the point."""
    right = str(found.expected).split("\n")
    expected = labelled(words.EXPECTED.say(lang), right)
    if report.verdict is not Verdict.WA:
        return expected
    printed = quoted(found.got, OUTPUT_LINES + len(right) - 1) or [words.NOTHING.say(lang)]
    return [*expected, *labelled(words.PRINTED.say(lang), printed)]


def labelled(label: str, lines: list[str]) -> list[str]:
    return [f"{label} {lines[0]}"] if len(lines) == 1 else [label.rstrip(), *indented(lines)]


def advice(report: Report, lang: str) -> Iterator[str]:
    if not report.is_explained:
        if report.mistake:
            if report.mistake_directions:
                directions = drawing.names_of(report.mistake_directions)
                yield words.FITS_DIRECTIONS.say(lang, directions=directions)
            yield explanation(report.mistake, report, lang)[0]
            yield finding_words.ONLY_BY_ANSWERS.say(lang)
        elif report.symptom:
            yield from (text.say(lang) for text in SYMPTOMS[report.symptom])
            if report.symptom in WRONG_NUMBERS and Stage.EXPLAINING not in dict(report.cut_short):
                yield words.NO_KNOWN_MISTAKE.say(lang)
        is_cut_short = report.watched is Watched.YES and Stage.WATCHING in dict(report.cut_short)
        if report.watched and not is_cut_short:
            yield WITHOUT_FINDINGS[report.watched].say(lang)


def unwatched(report: Report, lang: str) -> Iterator[str]:
    logic = report.logic
    if (logic.mistake or logic.symptom in WRONG_NUMBERS) and not report.can_be_watched:
        if report.source:
            yield finding_words.NOT_WATCHED.say(lang, language=report.source.language)
        else:
            yield finding_words.COMMAND_NOT_WATCHED.say(lang)


def cutoffs(report: Report, lang: str) -> Iterator[str]:
    for stage, limit in report.cut_short:
        if limit is not Limit.STOPPED:  # the fix's own section says that
            yield CUTOFFS[stage].say(lang, reason=REASONS[limit])


def message_lines(report: Report, lang: str) -> list[str]:
    if any(
        finding.id in ("no-main", "empty-file", "no-break-space") for finding in report.findings
    ):
        return []
    if report.verdict is Verdict.JE:
        return [own_message(report, lang)]
    if report.verdict is Verdict.CE:  # a compiler's first error is the one that counts
        start = first_error(report.source.name if report.source else "", report.message).start
        shown = report.message.split("\n")[start : start + COMPILER_LINES]
        return quoted("\n".join(shown), COMPILER_LINES)
    has_line = any(finding.area is Area.CRASH and finding.line for finding in report.findings)
    if report.verdict is Verdict.RE and report.message.strip() and not has_line:
        return [words.ERRORS.say(lang), *indented(quoted(report.message, ERROR_LINES))]
    return []


def indented(lines: list[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def quoted(text: str, most_lines: int) -> list[str]:
    """The last lines of a program's output, safe to show."""
    lines = text.strip("\n").split("\n") if text.strip(BLANKS) else []
    last = list(map(one_line, lines[-most_lines:]))
    return ["...", *last] if len(lines) > most_lines else last


def one_line(text: str) -> str:
    line = text.expandtabs(4)
    return escape(line[:LONGEST_LINE]) + ("..." if len(line) > LONGEST_LINE else "")
