"""A report as one ordered list, which the terminal and both pages draw."""

from collections.abc import Iterator
from typing import NamedTuple

from tilemax.cases.layouts import SMALL
from tilemax.checking.report import Report
from tilemax.checking.runner import Verdict
from tilemax.checklist import State
from tilemax.code.languages import GRAMMARS
from tilemax.errors import escape
from tilemax.finding import Finding, Picture, Place, Step, evidence_of, part_of
from tilemax.messages import checklist, mending
from tilemax.messages import findings as finding_words
from tilemax.messages import report as words
from tilemax.mistakes.catalogue import CATALOGUE
from tilemax.show import report_words
from tilemax.show.checklist import Row, checklist_rows, names_of_parts
from tilemax.show.steps import Story, tell_story
from tilemax.source import Source, lines_of

CONTEXT = 2  # lines on each side of the one pointed at


class Prose(NamedTuple):
    """Its text is safe to show. `style` is a class of report.css."""

    text: str
    style: str = ""


class Verbatim(Prose):
    """Its spaces and lines count."""


class Boards(NamedTuple):
    pictures: tuple[Picture, ...]
    direction: str | None
    lane: int | None


class Quotation(NamedTuple):
    heading: str
    marked: tuple[int, ...]  # the likeliest first
    lines: dict[int, str]


class ShownStep(NamedTuple):
    line: int
    code: str
    values: str  # with the outcome of a test
    notes: list[str]
    lane_name: str
    lane: tuple[int, ...]


class Steps(NamedTuple):
    heading: str
    steps: list[ShownStep]


class WinningLine(NamedTuple):
    heading: str
    story: Story
    line: str


class Diff(NamedTuple):
    lines: list[tuple[str, str]]  # each with its sign: -, + or a space
    is_rewrite: bool  # which reads better beside the old code than mixed with it


class Checklist(NamedTuple):
    rows: list[Row]


Block = Prose | Checklist | Diff | Boards | Quotation | Steps | WinningLine


class Section(NamedTuple):
    kind: str
    title: str
    parts: list[Block]


def sections_of(
    report: Report, lang: str, hint: bool = False, offer: bool = False
) -> list[Section]:
    """With `hint`, a fix shows only its places and kinds. With `offer`, the command's flags
    are named if they could help."""
    is_offered = offer and report.can_be_mended and not report.is_fix_sought
    outcome = "accepted" if report.verdict is Verdict.AC else "rejected"
    first = (*report_words.score(report, lang), *report_words.unwatched(report, lang))
    sections = [
        Section(outcome, report_words.headline(report, lang), [*map(Prose, first)]),
        checklist_section(report, lang),
        *(
            finding_section(f, n, report, lang, hint, offer)
            for n, f in enumerate(report.findings, 1)
        ),
        Section("behind", report_words.behind_obstacles(report, lang) or "", []),
        Section("counterexample", "", [*counterexample_parts(report.logic, lang)]),
        *notes_on(report, lang),
        fix_section(report, lang, hint),
        Section("offer", "", [Prose(mending.OFFER.say(lang))] if is_offered else []),
    ]
    return [section for section in sections if section.title or section.parts]


def checklist_section(report: Report, lang: str) -> Section:
    if all(verdict.state is State.UNSEEN for verdict in report.parts):
        return Section("checklist", "", [])
    rows = checklist_rows(report.parts, lang)
    return Section("checklist", checklist.TITLE.say(lang), [Checklist(rows)])


def notes_on(report: Report, lang: str) -> list[Section]:
    """What the JSON has no sentences for."""
    message, title = report_words.message_lines(report.logic, lang), ""
    if mistake := report.likely_mistake:
        name = f"{CATALOGUE[mistake].title.say(lang)} ({mistake})"
        title = words.LIKELY_MISTAKE.say(lang, mistake=name)
    advice = (*report_words.advice(report.logic, lang), *report_words.cutoffs(report, lang))
    block = Prose if report.verdict is Verdict.JE else Verbatim  # JE's is a sentence of ours
    return [
        Section("message", "", [block("\n".join(message))] if message else []),
        Section("advice", title, [*map(Prose, advice)]),
    ]


def fix_section(report: Report, lang: str, hint: bool) -> Section:
    is_right_so_far = report.logic.problem != report.problem and report.logic.verdict is Verdict.AC
    if not report.is_fix_sought or (is_right_so_far and not report.fix):
        return Section("fix", "", [])
    if not report.can_be_mended:
        return Section("fix", mending.NONE_FOUND.say(lang), [Prose(mending.NOT_TRIED.say(lang))])
    if report.was_fix_stopped and not report.fix:
        return Section("fix", mending.NONE_YET.say(lang), [])
    if not (fix := report.fix):
        return Section(
            "fix", mending.NONE_FOUND.say(lang), [*map(Prose, progress_of(report, lang))]
        )
    titles = (mending.PARTIAL, mending.COMPLETE), (mending.PARTIAL_HINT, mending.COMPLETE_HINT)
    parts: list[Block] = [Prose(escape(edit.say(lang, hint))) for edit in fix.edits]
    title = titles[hint][fix.complete]
    if fix.boards and not fix.complete and report.logic.problem != report.problem:
        title = mending.MOVES_MENDED_HINT if hint else mending.MOVES_MENDED
    elif report.was_fix_stopped:
        parts.append(Prose(mending.MENDING_CUT.say(lang, reason=mending.STOPPED)))
    elif not fix.complete:
        parts += map(Prose, progress_of(report, lang))
    if not hint:
        is_rewrite = any(edit.kind == "rewrite" for edit in fix.edits)
        parts.append(Diff(list(diff_lines(fix.in_language(lang).diff)), is_rewrite))
    return Section("fix", title.say(lang, boards=fix.boards), parts)


def progress_of(report: Report, lang: str) -> Iterator[str]:
    """Which of the wrong parts a fix that is not complete has mended, and which resisted."""
    numbers = [edit.finding for edit in report.fix.edits] if report.fix else []
    cured = {part_of(report.findings[number]) for number in numbers if number is not None}
    wrong = [verdict for verdict in report.parts if verdict.state is State.WRONG]
    if mended := [verdict for verdict in wrong if verdict.part in cured]:
        yield mending.NOW_WORKING.say(lang, parts=names_of_parts(mended, lang))
    if left := [verdict for verdict in wrong if verdict.part not in cured]:
        yield mending.RESISTED.say(lang, parts=names_of_parts(left, lang))
    else:
        yield mending.NO_PART_KNOWN.say(lang)


def diff_lines(diff: str) -> Iterator[tuple[str, str]]:
    """Numbered as in the learner's file."""
    lines = [line[0] + line[1:].expandtabs(4) for line in diff.split("\n")[2:-1]]
    code = [line[1:] for line in lines if line[0] != "@" and line[1:].strip()]
    margin, number = min((len(line) - len(line.lstrip(" ")) for line in code), default=0), 0
    for index, line in enumerate(lines):
        if line[0] == "@":
            number = int(line.split()[1].partition(",")[0][1:])
            if index:
                yield " ", "..."
        else:
            shown = "" if line[0] == "+" else str(number)
            yield line[0], f"{shown:>3} | {report_words.one_line(line[1 + margin :])}".rstrip()
            number += line[0] != "+"


def finding_section(
    finding: Finding, number: int, report: Report, lang: str, hint: bool, offer: bool
) -> Section:
    """What is wrong, what to do and where; then the evidence."""
    evidence = evidence_of(finding)
    source = evidence.source or report.source
    parts: list[Block] = [Prose(escape(evidence.summary.say(lang)), "summary")]
    remarks = report_words.remarks_on(finding, report, lang, hint, offer)
    parts += (Prose(escape(remark)) for remark in remarks)
    if evidence.place and source:
        parts.append(quotation(source, evidence.place, lang))
        parts += map(Prose, report_words.doubt_about(evidence.place, lang))
    if evidence.steps and source:
        steps = [shown_step(step, source, lang) for step in evidence.steps]
        parts.append(Steps(finding_words.STEPS.say(lang), steps))
    if evidence.pictures:
        parts.append(Boards(evidence.pictures, finding.direction, evidence.lane))
    return Section("finding", f"{number}. {report_words.title_of(finding, lang)}", parts)


def shown_step(step: Step, source: Source, lang: str) -> ShownStep:
    def spelled(value: object) -> str:
        if isinstance(value, bool):
            is_capitalised = str(value) in GRAMMARS[source.language].dialect.truths
            return str(value) if is_capitalised else str(value).lower()
        return (
            repr(value)
            if isinstance(value, str)
            else str(list(value) if isinstance(value, tuple) else value)
        )

    values = ", ".join(f"{name} = {spelled(value)}" for name, value in step.values.items())
    outcome = "" if step.outcome is None else finding_words.OUTCOMES[step.outcome].say(lang)
    return ShownStep(
        step.line,
        report_words.one_line(lines_of(source)[step.line - 1].strip()),
        escape(": ".join(filter(None, (values, outcome)))),
        [escape(note.say(lang)) for note in step.notes],
        escape(step.list_name or ""),
        step.lane,
    )


def quotation(source: Source, place: Place, lang: str) -> Quotation:
    first = min(max(place.first_line, place.line - CONTEXT), place.line)
    last = max(min(place.last_line, place.line + CONTEXT), place.line)
    numbers = sorted({*range(first, last + 1), *place.suspects})
    lines = {n: "".join(lines_of(source)[n - 1 : n]).expandtabs(4).rstrip() for n in numbers}
    margin = min((len(line) - len(line.lstrip(" ")) for line in lines.values() if line), default=0)
    shown = {n: report_words.one_line(line[margin:]) for n, line in lines.items()}
    heading = report_words.describe_place(place, source.name, lang)
    return Quotation(heading, place.suspects or (place.line,), shown)


def counterexample_parts(report: Report, lang: str) -> Iterator[Block]:
    found = report.counterexample
    # A lane shows a wrong move better than a board does, and a full board does not show slowness.
    is_shown_by_a_lane = report.is_a_move_alone and report.verdict is Verdict.WA
    if not found or is_shown_by_a_lane:
        return
    if report.verdict is Verdict.TLE and found.board.size > SMALL:
        return
    if any(finding.id in ("other-problem", "empty-file") for finding in report.findings):
        return
    yield from (
        Prose(s, "summary") for s in report_words.counterexample_heading(report, found, lang)
    )
    yield Verbatim(found.input.rstrip(), "input")
    yield Verbatim("\n".join(report_words.answer_lines(report, found, lang)))
    if report.problem:
        return
    if report.verdict is Verdict.WA and found.line:
        heading = words.HOW_TO_MAKE.say(lang, expected=found.expected)
        yield WinningLine(heading, tell_story(found.board, found.line), found.line)
    elif report.verdict is Verdict.WA:
        yield Prose(words.NO_LINE.say(lang))
