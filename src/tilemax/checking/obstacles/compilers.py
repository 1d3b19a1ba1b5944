"""Builds a source as one of the judge's compilers would, where this machine's differs."""

import re
from collections.abc import Callable
from contextlib import suppress

from tilemax.checking.obstacles.building import Rejection
from tilemax.checking.obstacles.diagnostics import Diagnostic, first_error
from tilemax.checking.obstacles.findings import finding_of
from tilemax.checking.runner import BuildError, Program, Runner, Verdict
from tilemax.code.standards import RENAMED, other_ways
from tilemax.messages import obstacles as words
from tilemax.mistakes.rejections import (
    LIBRARY_NAME,
    NEWER_THAN_THE_JUDGE,
    OTHER_STANDARD,
    SEVERAL_FILES,
)
from tilemax.source import Language, Source

USUAL_JAVA, NEWEST_JAVA = 11, 15


def build(
    runner: Runner, source: Source | None, meanwhile: Callable[[], bool]
) -> tuple[Source | None, Program]:
    """With the source as it was built. Raises the BuildError of the usual way."""
    try:
        return source, runner.build(source, meanwhile)
    except BuildError as error:
        if not source:
            raise
        for other in other_ways(source, str(error), first_error(source.name, str(error)).text):
            with suppress(BuildError):
                return other, runner.build(other, meanwhile)
        raise


def remarks_on(runner: Runner, source: Source | None, strict: bool) -> list[Rejection]:
    """What it takes for the judge to build a source that was built here."""
    if not source:
        return []
    found = []
    if strict and source.project:
        files = ", ".join(part.path for part in source.project.parts)
        verdict = Verdict.RE if source.language is Language.PYTHON else Verdict.CE
        found.append(
            Rejection(finding_of(SEVERAL_FILES, words.IS_MADE_OF.about(files=files)), verdict)
        )
    if source.standard:
        summary = words.NEEDS_STANDARD.about(standard=f"C++{source.standard}")
        found.append(Rejection(finding_of(OTHER_STANDARD, summary)))
    for pattern, new in source.rewrites:
        if new.endswith(RENAMED) and (match := re.search(pattern, source.text)):
            line = source.text.count("\n", 0, match.start()) + 1
            summary = words.NAME_IS_TAKEN.about(name=match[0])
            found.append(Rejection(finding_of(LIBRARY_NAME, summary, line)))
    if (
        strict
        and source.language is Language.JAVA
        and (usual := refusal(runner, source, USUAL_JAVA))
    ):
        if newest := refusal(runner, source, NEWEST_JAVA):
            summary = words.TOO_NEW.about(standard=f"Java {NEWEST_JAVA}", error=newest.text)
            found.append(
                Rejection(finding_of(NEWER_THAN_THE_JUDGE, summary, newest.line), Verdict.CE)
            )
        else:
            summary = words.NEEDS_STANDARD.about(standard=f"Java {NEWEST_JAVA}")
            found.append(Rejection(finding_of(OTHER_STANDARD, summary, usual.line)))
    return found


def refusal(runner: Runner, source: Source, release: int) -> Diagnostic | None:
    """Nothing also if this JDK does not know the release, since that error has no line."""
    try:
        runner.build(source._replace(standard=release))
    except BuildError as error:
        diagnostic = first_error(source.name, str(error))
        return diagnostic if diagnostic.line else None
    return None
