"""Which findings an edit may be said to cure, also in a variant that still fails."""

from tilemax.checking.report import Report
from tilemax.finding import Area, Finding
from tilemax.mending.description import LOGIC, Repair
from tilemax.mending.oracle import Judgment, together
from tilemax.mending.ranking import DEPTH_IDS, RESTORING_IDS, USUAL_CURES
from tilemax.mending.search import Search, State
from tilemax.mending.simplifying import Symptom, groups_in
from tilemax.mending.trials import Variant
from tilemax.messages import mending as words
from tilemax.rules import DIRECTIONS


def cured_by(search: Search, state: State, report: Report) -> list[int]:
    """The numbers of those findings, if there is one for each edit and nothing else got worse."""
    before, after = together(search.root.judgments), together(state.judgments)
    cured = [
        number
        for number, finding in enumerate(report.findings)
        if shows(finding, before, report.moves) and not shows(finding, after, report.moves)
    ]
    if len(cured) < len(groups_in(state.variant)) or not moves_work(before, after, report):
        return []
    [passed] = search.screening.passed_by([state.variant])
    return cured if passed >= search.root.passed else []


def findings_behind(
    report: Report, symptoms: dict[Variant, Symptom], has_right_moves: bool
) -> dict[Variant, Repair]:
    """For each edit, those that come back without it. The repairs lack their texts."""
    areas = set(LOGIC) - ({Area.MOVE} if has_right_moves else set())
    findings = {n: f for n, f in enumerate(report.findings) if f.area in areas}
    findings = {
        n: f for n, f in findings.items() if f.area is not Area.OUTPUT or f.id == "no-answer"
    }
    repairs = {}
    for group, (moves, failing) in symptoms.items():
        kind = group[0].kind
        fitting = [n for n, f in findings.items() if kind in USUAL_CURES.get(f.id or "", ())]
        if moves and not fitting:
            fitting = [n for n, f in findings.items() if shows(f, moves, report.moves)]
        if moves and moves.wrong_moves and not fitting:
            fitting = [n for n, f in findings.items() if f.area is Area.MOVE]
        if len(symptoms) == 1 and not fitting:
            fitting = list(findings)
        rows = " / ".join(str(failing.board).split("\n")[1:]) if failing else ""
        reason = words.FAILS_WITHOUT.about(board=rows, answer=failing.answer) if failing else None
        repairs[group] = Repair(kind, "", "", fitting, [group[0].node], reason)
    return repairs


def moves_work(before: Judgment, after: Judgment, report: Report) -> bool:
    """A program that hardly moves makes no wrong move either, so the right ones must be seen."""
    lacked_one = any(finding.id == "missing-direction" for finding in report.findings)
    kept = before.played_directions if lacked_one else set(DIRECTIONS)
    is_as_deep = after.depth >= min(before.depth, report.moves)
    return is_as_deep and not after.wrong_moves and after.right_directions >= kept


def shows(finding: Finding, seen: Judgment, moves: int) -> bool:
    """Whether this is how the moves look while the finding holds."""
    if finding.area is Area.MOVE:
        return bool(seen.wrong_moves) and not seen.is_unrestored
    if finding.id in RESTORING_IDS:
        return seen.is_unrestored
    if seen.wrong_moves or finding.area not in (Area.SEARCH, Area.SCORING):
        return False
    if finding.id in DEPTH_IDS:
        return seen.depth != moves
    return seen.is_right != (finding.id == "missing-direction")
