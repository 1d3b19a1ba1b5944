"""The stages after the verdict: why a run failed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tilemax.cases.layouts import SMALL
from tilemax.checking.diagnosis import Diagnosed, diagnose
from tilemax.checking.obstacles import crashes
from tilemax.checking.obstacles.building import Rejection, emptiness
from tilemax.checking.obstacles.detours import Detour
from tilemax.checking.obstacles.formats import Formats, Obstacles
from tilemax.checking.report import Stage
from tilemax.checking.runner import Verdict
from tilemax.checking.runs import History, Run
from tilemax.checking.shrinking import Shrunk, shrink
from tilemax.checking.stages import Stages
from tilemax.checking.subject import Subject
from tilemax.checklist import PartVerdict
from tilemax.finding import Finding, Watched

if TYPE_CHECKING:  # a right program need not wait for it
    from tilemax.anatomy.routines import Anatomy


class Inquiry(NamedTuple):
    shrunk: Shrunk
    obstacles: Obstacles = Obstacles([])
    numbers: History | None = None  # all runs, if its fault is a wrong number
    watched: Watched | None = None
    diagnosed: Diagnosed | None = None
    verdicts: Sequence[PartVerdict] = ()
    anatomy: "Anatomy | None" = None


def inquiry_into(
    subject: Subject, runs: list[Run], stages: Stages, rejections: Sequence[Rejection]
) -> Inquiry:
    """The last of `runs` has failed."""
    failure, passed = runs[-1], len(runs) - 1
    if empty := emptiness(subject.source):
        return Inquiry(Shrunk(failure, {}), Obstacles([empty]))
    # On a board of one cell, the board after a move is the largest tile too.
    if (
        all(run.case.board.size == 1 for run in runs[:-1])
        and failure.number is None
        and not failure.grid
    ):
        from tilemax.checking.other_problems import solved_instead

        if solved := stages.run(Stage.EXPLAINING, lambda: solved_instead(subject, failure), None):
            return Inquiry(Shrunk(failure, {}), solved)
    warm, shrunk = shrunk_failure(subject, runs, stages)
    if subject.settings.problem:
        from tilemax.checking import one_move

        return one_move.inquire(warm, shrunk, passed, stages, rejections)
    return inquire(warm, shrunk, passed, stages, rejections)


def shrunk_failure(subject: Subject, runs: list[Run], stages: Stages) -> tuple[Subject, Shrunk]:
    """With the subject that later stages are to run."""
    history: History = {run.case.text: run for run in runs}
    subject.settings.progress(Stage.SHRINKING, 0.0)
    warm = subject
    if runs[-1].number is not None:
        from tilemax.checking.copies import warmed

        warm = stages.run(Stage.SHRINKING, lambda: warmed(subject, runs), subject)
    unshrunk = Shrunk(runs[-1], history)
    shrunk = stages.run(Stage.SHRINKING, lambda: shrink(warm, runs[-1], history), unshrunk)
    stages.note(Stage.SHRINKING, shrunk.limit)
    return subject if shrunk.is_warm_wrong else warm, shrunk


def inquire(
    subject: Subject, shrunk: Shrunk, passed: int, stages: Stages, rejections: Sequence[Rejection]
) -> Inquiry:
    """`passed` boards came before the failure."""
    failure, history = shrunk.failure, shrunk.history
    is_wrong_number = failure.verdict is Verdict.WA and not shrunk.symptom
    is_large = failure.case.board.size > SMALL
    repaired = next((rejection.repaired for rejection in rejections if rejection.repaired), None)
    # In C, `void main` builds but leaves any exit code; on Windows, the pause prints.
    if repaired and not is_wrong_number:
        return Inquiry(shrunk, Obstacles([], (repaired, Detour())))

    def explaining(work: Callable[[], Obstacles]) -> Obstacles:
        return stages.run(Stage.EXPLAINING, work, Obstacles([]))

    obstacles = explaining(lambda: Formats(subject).obstacles(failure, passed))
    if not obstacles.findings and not is_wrong_number:
        obstacles = explaining(lambda: Obstacles(crashes.ending_of(subject, failure, rejections)))
    if not obstacles.findings and is_wrong_number and is_large:
        # Writing past an array may well end in a wrong number.
        obstacles = explaining(lambda: Obstacles(crashes.on_a_closer_run(subject, failure)))
    numbers = history if is_wrong_number else None
    is_endless = failure.verdict in (Verdict.TLE, Verdict.MLE)
    if obstacles.way_around or is_endless or (obstacles.findings and is_large):
        return Inquiry(shrunk, obstacles, numbers)

    from tilemax.checking.watching import Watching, watch

    if subject.code:
        subject.settings.progress(Stage.WATCHING, 0.0)

    def watched_behind(known: list[Finding]) -> Watching:
        work = partial(watch, subject, failure, history, known)
        return stages.run(Stage.WATCHING, work, Watching(history))

    seen = watched_behind(obstacles.findings)
    # A write past an array may spoil what the probes report, the board's size among it.
    is_doubtful = bool(seen.anatomy and not seen.anatomy.size_name)
    if is_wrong_number and not obstacles.findings and (is_doubtful or not seen.findings):
        obstacles = explaining(lambda: Obstacles(crashes.on_a_closer_run(subject, failure)))
        if obstacles.findings:
            seen = Watching(history) if is_doubtful else watched_behind(obstacles.findings)
    stages.note(Stage.WATCHING, seen.limit)
    way_around = (seen.stood_in, Detour()) if seen.stood_in else None
    found = Obstacles([*obstacles.findings, *seen.findings], way_around)
    watched = seen.watched if is_wrong_number else None
    numbers = seen.history if is_wrong_number else None
    inquiry = Inquiry(shrunk, found, numbers, watched, None, seen.verdicts, seen.anatomy)
    if obstacles.findings or not is_wrong_number or (subject.source and subject.source.stand_ins):
        return inquiry
    return with_a_name(subject, inquiry, seen.history, stages)


def with_a_name(subject: Subject, inquiry: Inquiry, history: History, stages: Stages) -> Inquiry:
    subject.settings.progress(Stage.EXPLAINING, 0.0)
    findings = inquiry.obstacles.findings
    named = stages.run(Stage.EXPLAINING, lambda: diagnose(subject, history, findings), None)
    if not named:
        return inquiry
    stages.note(Stage.EXPLAINING, named.limit)
    findings = [replace(finding, id=finding.id or named.mistake) for finding in findings]
    obstacles = inquiry.obstacles._replace(findings=findings)
    return inquiry._replace(obstacles=obstacles, numbers=named.history, diagnosed=named)
