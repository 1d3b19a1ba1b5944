"""A check, stage by stage. Each takes values and returns one, and the report is assembled last.

source -> build -> test -> verdict      settled here
                            |-> shrink -> obstacles -> anatomy -> explain

An obstacle or a wrong move may hide the rest. Then a further round checks a copy in which that is
stepped around, or stood in for by a right one.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tilemax.checking import testing
from tilemax.checking.assembly import as_the_judge_would, assemble, with_checklist
from tilemax.checking.inquiry import Inquiry, inquire, inquiry_into
from tilemax.checking.obstacles import building, compilers, files, older_node, timing
from tilemax.checking.obstacles.detours import Detour, DetouredRunner
from tilemax.checking.obstacles.formats import Obstacles
from tilemax.checking.report import Limit, Report, Stage
from tilemax.checking.runner import BuildError, Runner, Verdict
from tilemax.checking.settings import DEFAULT_BOARDS, Plan, Settings
from tilemax.checking.shrinking import Shrunk, output_symptom
from tilemax.checking.stages import Stages
from tilemax.checking.subject import BuildsOnce, Subject
from tilemax.code.outline import Code, read_code
from tilemax.finding import Finding
from tilemax.source import Source

MOST_ROUNDS = 5


class Round(NamedTuple):
    report: Report
    remarks: Sequence[Finding]  # that stand beside any verdict
    stages: Stages
    way_around: tuple[Source | None, Detour] | None = None
    ruling: testing.Ruling | None = None


def check_source(
    runner: Runner, source: Source | None, settings: Settings, plan: Plan | None = None
) -> Report:
    plan = plan or settings.plan()
    runner = BuildsOnce(runner)
    settings = timing.with_room_for_the_judge(settings, source) if settings.strict else settings
    lenient = replace(settings, strict=False, on_report=lambda _: None)

    rounds = [check_round(runner, source, settings, plan)]
    while (way_around := rounds[-1].way_around) and len(rounds) < MOST_ROUNDS:
        copy, detour = way_around
        runner = DetouredRunner(runner, detour)
        if detour.problem:
            lenient = replace(lenient.asking_for(detour.problem), every_board=False)
            plan = lenient.plan()
        check = check_behind_moves if copy and copy.stand_ins else check_round
        work = partial(check, runner, copy, lenient, plan)
        if not (following := rounds[-1].stages.run(Stage.EXPLAINING, work, None)):
            break
        before, after = rounds[-1].report.verdict, following.report.verdict
        if copy and copy.stand_ins and after is Verdict.RE and before is not Verdict.RE:
            break  # the right moves may not fit the program
        rounds.append(following)

    behind = None
    for own in reversed(rounds):
        behind = own.report.extended(own.remarks, behind, own.stages.cut_short)
    assert behind
    report = with_checklist(behind, settings)
    if settings.strict and rounds[0].report.verdict is not Verdict.CE:
        return as_the_judge_would(report, rounds[0].ruling, settings.every_board)
    return report


def check_round(runner: Runner, source: Source | None, settings: Settings, plan: Plan) -> Round:
    stages = Stages()
    settings.progress(Stage.BUILDING, 0.0)
    code = stages.run(Stage.PARSING, lambda: source and read_code(source, settings.parser), None)
    rejections: list[building.Rejection]
    rejections = stages.run(Stage.PARSING, lambda: building.rejections_of(source, code), [])
    repair: tuple[Source | None, Detour] | None
    repair = next(((r.repaired, Detour()) for r in rejections if r.repaired), None)
    found = [rejection.finding for rejection in rejections]
    if settings.checks_a_move_alone:  # they were found in the learner's own text
        rejections, found = [r for r in rejections if r.repaired], []
    if settings.ahead and code and not repair:
        settings.ahead.prepare(partial(copy_to_build_ahead, code, settings))
    ahead = plan.first(min(settings.boards, DEFAULT_BOARDS))
    try:
        built, program = compilers.build(runner, source, lambda: next(ahead, None) is not None)
    except BuildError as error:
        message, solved = str(error), None
        if code and (spaces := building.odd_spaces(code)):
            found, repair = [spaces.finding], (spaces.repaired, Detour())
        if code and not repair and not settings.problem:
            solved = stages.run(
                Stage.EXPLAINING, partial(without_main, runner, code, settings), None
            )
        report = replace(settings.blank_report(Verdict.CE), source=source, message=message)
        if solved:
            return Round(report, solved.findings, stages, solved.way_around)
        if source and not repair:
            found += stages.run(
                Stage.EXPLAINING, lambda: [building.error_of(source, code, message)], []
            )
        return Round(report, found, stages, repair)

    if code and built and built != source:
        code = read_code(built, settings.parser)
    is_whole = not settings.checks_a_move_alone
    for remark in compilers.remarks_on(runner, built, settings.strict) if is_whole else []:
        rejections.append(remark)
        found.append(remark.finding)
    subject = Subject(runner, built, code, program, settings, plan)
    tested = testing.test(subject)
    stages.note(Stage.TESTING, Limit.TIME if tested.is_cut_short else None)
    runs = tested.until_failure
    opening = stages.run(Stage.PARSING, lambda: files.opening_of(code), files.Opening.UNSEEN)
    without_file = testing.run_without_file(subject, runs, opening)
    refusal = stages.run(Stage.EXPLAINING, lambda: older_node.refusal(subject, tested.runs), None)
    ruling = None
    if refusal:
        found.append(refusal.finding)
    if settings.strict:
        ruling = testing.rule(subject, tested, rejections, without_file, refusal)

    inquiry = None
    if runs[-1].failed:
        settings.on_report(assemble(subject, tested, Inquiry(Shrunk(runs[-1], {}))))
        inquiry = inquiry_into(subject, runs, stages, rejections)
    if without_file:
        found += stages.run(Stage.EXPLAINING, lambda: [files.needs_file(code)], [])
    slowest = max(runs, key=lambda run: run.outcome.cpu_seconds)
    if not runs[-1].outcome.exceeded and timing.is_too_slow(slowest, subject.language):
        found += stages.run(Stage.EXPLAINING, lambda: [timing.time_finding(slowest, subject)], [])
    report = assemble(subject, tested, inquiry, bool(without_file))
    return Round(report, found, stages, inquiry.obstacles.way_around if inquiry else None, ruling)


def without_main(runner: Runner, code: Code, settings: Settings) -> Obstacles | None:
    from tilemax.checking.other_problems import move_alone

    return None if "main" in code.functions else move_alone(runner, code, None, settings)


def check_behind_moves(
    runner: Runner, source: Source | None, settings: Settings, plan: Plan
) -> Round | None:
    """A brief round, which decides no verdict. None if the right moves do not fit the program."""
    from tilemax.checking.standing_in import has_failed_in_a_stand_in, tested_briefly

    assert source
    stages = Stages()
    try:
        subject, tested = tested_briefly(runner, source, settings, plan)
    except BuildError:
        return None
    runs, inquiry = tested.runs, None
    if runs[-1].failed:
        history = {run.case.text: run for run in runs}
        failure = Shrunk(runs[-1], history, symptom=output_symptom(runs[-1]))
        inquiry = inquire(subject, failure, len(runs) - 1, stages, [])
        if has_failed_in_a_stand_in(source, inquiry):
            return None
    report = assemble(subject, tested, inquiry)
    return Round(report, [], stages, inquiry.obstacles.way_around if inquiry else None)


def copy_to_build_ahead(code: Code, settings: Settings) -> Source | None:
    from tilemax.checking.copies import first_copy  # a right program need not wait for it

    return first_copy(code, settings)
