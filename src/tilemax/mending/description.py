"""A fix as the learner sees it: its diff, its sentences, and findings at their true lines."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from tilemax.checking.report import Report
from tilemax.code.drivers import without_driver
from tilemax.code.tree import Node
from tilemax.explaining import places
from tilemax.finding import Area, Finding, Place, at_place, evidence_of
from tilemax.fix import Fix, FixEdit
from tilemax.mending.change import REWRITES
from tilemax.messages import mending as words
from tilemax.phrase import Phrase

LOGIC = (Area.CRASH, Area.MOVE, Area.SEARCH, Area.SCORING, Area.TIME)


class Repair(NamedTuple):
    """One change, perhaps repeated in several directions."""

    kind: Phrase
    before: str  # the text without it
    after: str  # with it alone
    findings: Sequence[int]  # those that it may cure
    nodes: Sequence[Node] = ()  # at which it is made, if it mends the logic
    reason: Phrase | None = None  # where no finding gives one


class Draft(NamedTuple):
    text: str
    repairs: list[Repair]


def compared(old: str, new: str) -> list[tuple[str, int, int, int, int]]:
    """By lines, whatever their indentation."""
    before, after = ([line.strip() for line in text.split("\n")] for text in (old, new))
    return list(SequenceMatcher(None, before, after, autojunk=False).get_opcodes())


def line_in(old: str, new: str, line: int) -> int:
    """The number in `new` of a line of `old`."""
    for _, first, stop, new_first, new_stop in compared(old, new):
        if first < line <= stop:
            return max(min(new_first + line - first, new_stop), 1)
    return line


def changed_lines(old: str, new: str) -> Iterator[int]:
    """The first of each changed passage; for an insertion, the line before it."""
    for kind, first, _, _, _ in compared(old, new):
        if kind != "equal":
            yield max(first + (kind != "insert"), 1)


def findings_in(report: Report, text: str) -> list[Finding]:
    """Those about the logic, with their lines as they are in a changed text."""
    assert report.source
    own = report.source.text

    def moved(finding: Finding) -> Finding:
        if not (place := evidence_of(finding).place):
            return finding
        numbers = (place.line, place.first_line, place.last_line)
        line, first, last = (line_in(own, text, number) for number in numbers)
        return at_place(finding, Place(line, place.function, first, last))

    return [moved(finding) for finding in report.findings if finding.area in LOGIC]


def described(report: Report, draft: Draft, boards: int = 0) -> Report:
    """`boards` is how many the proof ran, if there is one."""
    assert report.source
    findings, edits = list(report.findings), list[FixEdit]()
    for repair in draft.repairs:
        lines = lines_of(repair, report.source.text)
        cured = min(
            repair.findings, key=lambda n: abs((findings[n].line or 0) - lines[0]), default=None
        )
        is_first = all(edit.finding != cured for edit in edits)
        edits.append(edit_of(repair, lines, cured, findings))
        if (
            cured is not None
            and boards
            and is_first
            and repair.nodes
            and repair.kind not in REWRITES
        ):
            findings[cured] = at_its_true_line(findings[cured], repair, lines)
    edits.sort(key=lambda edit: edit.lines)
    is_complete = bool(boards) and report.logic.problem == report.problem
    fix = Fix(is_complete, tuple(edits), without_driver(draft.text), report.source, boards)
    return replace(report, findings=findings, fix=fix)


def lines_of(repair: Repair, original: str) -> tuple[int, ...]:
    lines = list(changed_lines(repair.before, repair.after))
    if repair.kind in REWRITES:
        lines = [node.first_line for node in repair.nodes]
    return tuple(dict.fromkeys(line_in(repair.before, original, line) for line in lines)) or (1,)


def at_its_true_line(finding: Finding, repair: Repair, lines: tuple[int, ...]) -> Finding:
    place = evidence_of(finding).place
    if not place or place.line not in lines:
        statement = repair.nodes[0].statement
        around, shift = places.place_of(statement), lines[0] - statement.first_line
        first, last = max(around.first_line + shift, 1), around.last_line + shift
        place = Place(lines[0], around.function, min(first, lines[0]), max(last, lines[0]))
    return at_place(finding, place._replace(suspects=()))


def edit_of(
    repair: Repair, lines: tuple[int, ...], cured: int | None, findings: list[Finding]
) -> FixEdit:
    where = (words.LINES if lines[1:] else words.LINE).about(lines=", ".join(map(str, lines)))
    hint = words.HINT.about(where=where, change=repair.kind)
    if cured is not None and not (repair.reason and findings[cured].area is Area.TIME):
        reason = evidence_of(findings[cured]).summary
        sentence = words.CURES.about(hint=hint, number=cured + 1, reason=reason)
    elif repair.reason:
        sentence = words.IS_NEEDED.about(hint=hint, reason=repair.reason)
    else:
        sentence = words.CURES_MORE.about(hint=hint)
    kind = "rewrite" if repair.kind in REWRITES else "edit"
    return FixEdit(lines, cured, kind, hint, sentence)
