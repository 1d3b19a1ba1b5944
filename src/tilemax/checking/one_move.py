"""Why a run failed, where the answer is the board after one move."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace

from tilemax.anatomy.dissection import dissect
from tilemax.anatomy.routines import Anatomy, Move
from tilemax.checking.copies import build_copies, warm_copies
from tilemax.checking.inquiry import Inquiry
from tilemax.checking.obstacles import crashes, files
from tilemax.checking.obstacles.building import Rejection
from tilemax.checking.obstacles.detours import Detour
from tilemax.checking.obstacles.findings import SHOWN_LENGTH, finding_of
from tilemax.checking.obstacles.formats import Obstacles
from tilemax.checking.report import Stage
from tilemax.checking.runner import BuildError, Verdict
from tilemax.checking.runs import Run
from tilemax.checking.shrinking import Shrunk
from tilemax.checking.stages import Stages
from tilemax.checking.subject import Subject
from tilemax.checking.watching import ProbedCopy
from tilemax.checklist import Part, PartVerdict, State
from tilemax.code.probes import INSTRUMENTS
from tilemax.explaining import printed_moves
from tilemax.explaining.move_faults import move_findings
from tilemax.finding import Finding
from tilemax.messages import checklist
from tilemax.messages import obstacles as words
from tilemax.mistakes import rejections
from tilemax.problems import OneMove, layout_of
from tilemax.watching.grids import grid_of


def inquire(
    subject: Subject, shrunk: Shrunk, passed: int, stages: Stages, refusals: Sequence[Rejection]
) -> Inquiry:
    failure, problem = shrunk.failure, subject.settings.problem
    assert problem
    if not failure.grid:
        obstacles = stages.run(
            Stage.EXPLAINING,
            lambda: obstacles_to(subject, failure, passed, refusals),
            Obstacles([]),
        )
        if obstacles.way_around or failure.verdict is not Verdict.RE:
            return Inquiry(shrunk, obstacles)
        return Inquiry(shrunk, obstacles, verdicts=[*verdicts_of(runs_for(subject, failure), None)])
    if failure.case.earlier:  # shrinking has tried it alone
        finding = finding_of(rejections.STALE_CASE, words.RIGHT_ALONE.about())
        return Inquiry(shrunk, Obstacles([finding]))

    runs = runs_for(subject, failure)
    subject.settings.progress(Stage.WATCHING, 0.0)
    anatomy, found = stages.run(Stage.WATCHING, lambda: watched(subject, runs), None) or (None, [])
    plays = anatomy.plays if anatomy and found else []
    explained = {play.case.move for play in plays if not play.is_right}
    moves = [move_in(run) for run in runs if run.grid and run.case.move not in explained]
    found += printed_moves.findings_on(moves, subject.language)
    verdicts = list(verdicts_of(runs, anatomy))
    return Inquiry(shrunk, Obstacles(found), verdicts=verdicts, anatomy=anatomy)


def move_in(run: Run) -> Move:
    return Move(run.case.move, grid_of(run.case.board), run.grid or ())


def runs_for(subject: Subject, failure: Run) -> list[Run]:
    """The test ended at the first wrong direction, and the others are to be judged too."""
    runs = [failure]
    with closing(subject.tester().try_out([*subject.plan.busy(), *subject.plan.small()])) as made:
        for run in made:
            runs.append(run)
            if run.outcome.exceeded:
                break
    return runs


def obstacles_to(
    subject: Subject, failure: Run, passed: int, refusals: Sequence[Rejection]
) -> Obstacles:
    problem = subject.settings.problem
    assert problem
    repaired = next((refusal.repaired for refusal in refusals if refusal.repaired), None)
    if repaired:
        return Obstacles([], (repaired, Detour()))
    file = files.file_use(subject.code) if subject.code and problem.name and not passed else None
    if file and file.repaired.text != (subject.source and subject.source.text):
        return Obstacles([file.finding()], (file.repaired, Detour()))
    if failure.verdict is not Verdict.WA:
        return Obstacles(crashes.ending_of(subject, failure, refusals))
    if problem.ignores_form:  # the form has its finding already
        return Obstacles([])
    relaxed = problem._replace(ignores_form=True)
    shows_a_board = relaxed.board_in(failure.got, failure.case.games)
    way_around = (subject.source, Detour(problem=relaxed)) if shows_a_board else None
    return Obstacles([form_finding(problem, failure)], way_around)


def form_finding(problem: OneMove, failure: Run) -> Finding:
    """With the first line that has other words, or another count of numbers, than it should."""
    printed = [line for line in failure.got.split("\n") if line.strip()]
    expected = failure.case.expected.split("\n")
    pairs = zip([*printed, ""], [*expected, ""], strict=False)
    got, right = next(((a, b) for a, b in pairs if layout_of(a) != layout_of(b)), ("", ""))
    summary = words.OTHER_FORM.about(got=got[:SHOWN_LENGTH].strip(), right=right[:SHOWN_LENGTH])
    return finding_of(rejections.BOARD_FORM, summary)


def watched(subject: Subject, runs: list[Run]) -> tuple[Anatomy | None, list[Finding]]:
    code = subject.code
    if not code or subject.language not in INSTRUMENTS:
        return None, []
    wrong = [
        r.case for r in runs if r.failed and r.grid and not printed_moves.overflows(move_in(r))
    ]
    one_a_direction = {case.move: case for case in reversed(wrong)}
    cases = list(dict.fromkeys([*subject.plan.busy(), *one_a_direction.values()]))
    with suppress(BuildError):
        copies = warm_copies(subject.runner, code, subject.settings)
        observe = ProbedCopy(copies or build_copies(subject.runner, code), subject.tester()).observe
        if anatomy := dissect(code, observe, cases):
            for play in anatomy.plays:  # a right result overrules what was seen on the way to it
                play.is_right = play.is_right or play.case not in wrong
            return anatomy, list(move_findings(anatomy, observe))
    return None, []


def verdicts_of(runs: list[Run], anatomy: Anatomy | None) -> Iterator[PartVerdict]:
    for direction in dict.fromkeys(run.case.move for run in runs):
        own = [run for run in runs if run.case.move == direction]
        basis = checklist.ANSWERS_RIGHT.about(count=len(own))
        verdict = PartVerdict(Part.MOVE, direction, State.RIGHT, None, basis)
        if any(run.failed and run.grid for run in own):
            plays = anatomy.plays if anatomy else []
            lines = (play.routine.lines for play in plays if play.case.move == direction)
            yield replace(verdict, state=State.WRONG, lines=next(lines, None))
        elif not any(run.failed for run in own):
            yield verdict
