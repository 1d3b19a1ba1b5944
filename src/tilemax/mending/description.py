"""A fix as the learner sees it: its diff, its sentences, and findings at their true lines."""

from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher, unified_diff

from tilemax.checking.report import Report
from tilemax.code.tree import Node
from tilemax.errors import Phrase
from tilemax.explaining import places
from tilemax.finding import Area, Finding, Place, at_place, evidence_of
from tilemax.fix import Fix, FixEdit
from tilemax.mending.change import mended_text
from tilemax.mending.obstacles import Removal
from tilemax.mending.partial import shows
from tilemax.mending.simplifying import Symptoms, groups_in
from tilemax.mending.trials import Variant
from tilemax.messages import mending as words

LOGIC = (Area.CRASH, Area.MOVE, Area.SEARCH, Area.SCORING, Area.TIME)
CONTEXT = 2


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


class Description:
    def __init__(self, report: Report, removals: list[Removal]) -> None:
        assert report.source
        self.report, self.removals, self.source = report, removals, report.source
        self.cleared = removals[-1].source.text if removals else self.source.text

    def moved_findings(self) -> list[Finding]:
        """With their lines as they are once the obstacles are gone."""

        def moved(finding: Finding) -> Finding:
            if not (place := evidence_of(finding).place):
                return finding
            numbers = (place.line, place.first_line, place.last_line)
            line, first, last = (line_in(self.source.text, self.cleared, n) for n in numbers)
            return at_place(finding, Place(line, place.function, first, last))

        return [moved(finding) for finding in self.report.findings if finding.area in LOGIC]

    def original_lines(self, before: str, after: str) -> tuple[int, ...]:
        lines = (line_in(before, self.source.text, line) for line in changed_lines(before, after))
        return tuple(dict.fromkeys(lines))

    def report_with(self, variant: Variant, symptoms: Symptoms, boards: int = 0) -> Report:
        """`boards` is how many the proof ran, if there is one."""
        fitting = {group: self.findings_behind(symptoms, group) for group in groups_in(variant)}
        return self.described(variant, fitting, boards)

    def partial_report(self, variant: Variant, cured: list[int]) -> Report:
        return self.described(variant, dict.fromkeys(groups_in(variant), cured), boards=0)

    def described(self, variant: Variant, fitting: dict[Variant, list[int]], boards: int) -> Report:
        """Each edit is said to cure the nearest of the findings that fit it."""
        findings, edits, before = list(self.report.findings), [], self.source.text
        for name, kind, source in self.removals:
            index = [finding.id for finding in findings].index(name)
            edits.append(edit_of(kind, self.original_lines(before, source.text), index))
            before = source.text
        for group, numbers in fitting.items():
            lines = self.original_lines(
                before, mended_text(before, [c._replace(extras=()) for c in group])
            )
            cured = self.nearest_finding(numbers, lines[0])
            edits.append(edit_of(group[0].kind, lines, cured))
            is_first = not any(edit.finding == cured for edit in edits[:-1])
            if cured is not None and boards and is_first:
                place = evidence_of(findings[cured]).place
                if not place or place.line not in lines:
                    place = self.place_of(group[0].node, lines[0])
                findings[cured] = at_place(findings[cured], place._replace(suspects=()))
        text = mended_text(before, variant)
        name = self.source.name
        old_lines, new_lines = (t.removesuffix("\n").split("\n") for t in (self.source.text, text))
        diff = "".join(
            f"{line}\n"
            for line in unified_diff(old_lines, new_lines, name, name, n=CONTEXT, lineterm="")
        )
        fix = Fix(
            bool(boards), tuple(sorted(edits, key=lambda edit: edit.lines)), diff, text, boards
        )
        return replace(self.report, findings=findings, fix=fix)

    def place_of(self, node: Node, line: int) -> Place:
        place = places.place_of(node.statement)
        ends = place.first_line, place.last_line
        first, last = (line_in(self.cleared, self.source.text, number) for number in ends)
        return Place(line, place.function, min(first, line), max(last, line))

    def nearest_finding(self, numbers: list[int], line: int) -> int | None:
        findings = self.report.findings
        return min(numbers, key=lambda n: abs((findings[n].line or 0) - line), default=None)

    def findings_behind(self, symptoms: Symptoms, group: Variant) -> list[int]:
        """Those that come back without an edit, by how the moves then look."""
        without_it = symptoms[group]
        findings = {n: f for n, f in enumerate(self.report.findings) if f.area in LOGIC}
        fitting = [
            n for n, f in findings.items() if without_it and shows(f, without_it, self.report.moves)
        ]
        if without_it and without_it.wrong_moves:
            fitting = fitting or [n for n, f in findings.items() if f.area is Area.MOVE]
        return list(findings) if not fitting and len(symptoms) == 1 else fitting

    def is_better(self, new: Report, old: Report) -> bool:
        return bool(new.fix) and len(cured_in(new)) > len(cured_in(old))


def cured_in(report: Report) -> set[int | None]:
    return {edit.finding for edit in report.fix.edits} - {None} if report.fix else set()


def edit_of(kind: Phrase, lines: tuple[int, ...], finding: int | None) -> FixEdit:
    where = (words.LINES if lines[1:] else words.LINE).about(lines=", ".join(map(str, lines)))
    hint = words.HINT.about(where=where, change=kind)
    if finding is None:
        return FixEdit(lines, finding, hint, words.CURES_MORE.about(hint=hint))
    return FixEdit(lines, finding, hint, words.CURES.about(hint=hint, number=finding + 1))
