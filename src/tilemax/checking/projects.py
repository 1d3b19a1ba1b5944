"""The report on a program of several files, in those files' own names and lines."""

import re
from dataclasses import replace

from tilemax.checking.report import Report
from tilemax.finding import Finding, evidence_of
from tilemax.phrase import Phrase
from tilemax.source import Project, Source


def in_their_files(report: Report) -> Report:
    if not (source := report.source) or not (project := source.project):
        return report

    def own_place(match: re.Match[str]) -> str:
        part = project.part_at(int(match[2]))
        return f"{part.path}{match[1]}{int(match[2]) - part.offset}"

    findings = [in_its_file(finding, source, project) for finding in report.findings]
    main = source._replace(name=project.parts[-1].path, text=project.parts[-1].text)
    return replace(
        report,
        findings=findings,
        parts=[replace(verdict, lines=None) for verdict in report.parts],  # they name no file
        message=re.sub(rf'{re.escape(source.name)}(:|\(|", line )(\d+)', own_place, report.message),
        source=next(filter(None, (evidence_of(finding).source for finding in findings)), main),
        behind=report.behind and in_their_files(report.behind),
    )


def in_its_file(finding: Finding, source: Source, project: Project) -> Finding:
    """It keeps the suspects and the steps that lie in the same file as its line."""
    evidence = evidence_of(finding)
    if not (place := evidence.place):
        return finding
    part = project.part_at(place.line)

    def is_here(line: int) -> bool:
        return project.part_at(line) is part

    def moved(text: Phrase) -> Phrase:
        if not isinstance(line := text.values.get("line"), int):
            return text
        own = project.part_at(line)
        return text.about(line=f"{line - own.offset}" + ("" if own is part else f" ({own.path})"))

    line, first, last = (n - part.offset for n in (place.line, place.first_line, place.last_line))
    suspects = tuple(n - part.offset for n in place.suspects if is_here(n))
    evidence = evidence._replace(
        summary=moved(evidence.summary),
        place=place._replace(line=line, first_line=first, last_line=last, suspects=suspects),
        remarks=tuple(map(moved, evidence.remarks)),
        steps=tuple(
            step._replace(line=step.line - part.offset, notes=tuple(map(moved, step.notes)))
            for step in evidence.steps
            if is_here(step.line)
        ),
        source=source._replace(name=part.path, text=part.text),
    )
    return replace(finding, line=line, summary=evidence.summary.say("en"), _evidence=evidence)
