"""Which findings an edit may be said to cure."""

from dataclasses import replace

from tilemax.cases.contest import Case
from tilemax.checking.checker import check_source
from tilemax.checking.report import Report
from tilemax.checking.runner import Runner
from tilemax.checking.settings import Settings
from tilemax.checklist import Part, State
from tilemax.finding import Finding, evidence_of
from tilemax.mending.ranking import USUAL_CURES
from tilemax.messages import mending as words
from tilemax.phrase import Phrase

BOARDS_CHECKED_AGAIN = 30


def cured_by(kind: Phrase, line: int, findings: dict[int, Finding], is_alone: bool) -> list[int]:
    """The numbers of those whose usual cure an edit is, or else in whose code it is made."""
    usual = [n for n, finding in findings.items() if kind in USUAL_CURES.get(finding.id or "", ())]
    near = [n for n, finding in findings.items() if is_in_its_code(line, finding)]
    return usual or (list(findings) if is_alone else near)


def is_in_its_code(line: int, finding: Finding) -> bool:
    place = evidence_of(finding).place
    return place is not None and place.first_line <= line <= place.last_line


def need_for(failing: Case | None) -> Phrase | None:
    """The reason for an edit without which this board fails."""
    if not failing or failing.problem:
        return None
    rows = " / ".join(str(failing.board).split("\n")[1:])
    return words.FAILS_WITHOUT.about(board=rows, answer=failing.answer)


def parts_mended(runner: Runner, report: Report, text: str, settings: Settings) -> set[Part]:
    """By a check of a text that still fails. None of them if a right part has become wrong."""
    assert report.source
    quiet = replace(
        settings,
        boards=BOARDS_CHECKED_AGAIN,
        strict=False,
        every_board=False,
        ahead=None,
        progress=Settings.progress,
        on_report=Settings.on_report,
    )
    again = check_source(runner, report.source.changed_to(text), quiet)
    if not again.parts:  # it fails only on rarer boards
        return set()
    pairs = list(zip(report.parts, again.parts, strict=False))
    if any(old.state is State.RIGHT and new.state is State.WRONG for old, new in pairs):
        return set()
    were_wrong = [new for old, new in pairs if old.state is State.WRONG]
    left = {verdict.part for verdict in were_wrong if verdict.state is not State.RIGHT}
    return {verdict.part for verdict in were_wrong} - left
