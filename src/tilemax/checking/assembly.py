"""The report, from what the stages returned."""

from dataclasses import replace

from tilemax.cases.layouts import SMALL
from tilemax.checking.inquiry import Inquiry
from tilemax.checking.obstacles.timing import judge_limits
from tilemax.checking.report import Counterexample, Report, Stage, Symptom
from tilemax.checking.runner import Verdict
from tilemax.checking.runs import History, Run
from tilemax.checking.settings import Settings
from tilemax.checking.subject import Subject
from tilemax.checking.testing import Ruling, Tested, count_passed
from tilemax.checklist import Part, PartVerdict, State, checklist_of
from tilemax.code.outline import read_code
from tilemax.messages import checklist as words
from tilemax.rules import DIRECTIONS
from tilemax.search.driver import solve


def assemble(
    subject: Subject, tested: Tested, inquiry: Inquiry | None, reads_input_file: bool = False
) -> Report:
    settings, runs = subject.settings, tested.until_failure
    report = replace(
        settings.blank_report(runs[-1].verdict),
        source=subject.source,
        boards_run=len(tested.runs),
        passed=count_passed(subject, tested) if settings.every_board else None,
        slowest_seconds=max(run.outcome.cpu_seconds or run.outcome.seconds for run in tested.runs),
        largest_size=max(run.case.board.size for run in tested.runs),
        reads_input_file=reads_input_file,
    )
    if not inquiry:
        return report
    shrunk, named = inquiry.shrunk, inquiry.diagnosed
    mistake, findings = named.mistake if named else None, inquiry.obstacles.findings
    size = shrunk.failure.case.board.size
    smaller = [run for run in shrunk.history.values() if run.case.board.size < size]
    # A shortcut loses on rare boards of any size.
    is_rare = runs[-1].case.name == "shortcut"
    is_bound_to_size = (
        bool(smaller) and size > SMALL and shrunk.is_minimal is not None and not is_rare
    )
    fails_only_when_large = is_bound_to_size and not any(run.failed for run in smaller)
    errors = direction_of_errors(inquiry.numbers) if inquiry.numbers and not mistake else None
    return replace(
        with_failure(report, shrunk.failure),
        first_failure=len(runs),
        fully_shrunk=bool(shrunk.is_minimal),
        smaller_boards_passed=len(smaller) if fails_only_when_large else 0,
        symptom=shrunk.symptom or errors,
        watched=inquiry.watched,
        mistake=mistake,
        mistake_directions=named.directions if named and not findings else "",
        findings=list(findings),
        parts=list(inquiry.verdicts),
        anatomy=inquiry.anatomy,
    )


def with_checklist(report: Report, settings: Settings) -> Report:
    """A program that passes, or whose parts cannot be watched, has none."""
    logic = report.logic
    is_judged = report.verdict is not Verdict.AC and logic.verdict is not Verdict.CE
    if is_judged and logic.problem:
        return replace(report, parts=checklist_of_moves(report))
    if not is_judged or not report.can_be_watched or Stage.PARSING in dict(report.cut_short):
        return replace(report, parts=[])
    from tilemax.explaining import verdicts

    assert report.source
    code = read_code(report.source, settings.parser)
    found = [*verdicts.of_findings(code, report.findings), *report.parts]
    if logic.verdict is Verdict.AC:
        found += verdicts.by_answers(logic.boards_run, False, DIRECTIONS)
    elif report.boards_behind_moves:
        found += verdicts.by_answers(report.boards_behind_moves, True, "")
    if (
        logic.counterexample
        and logic.verdict is Verdict.WA
        and logic.counterexample.got.isdecimal()
    ):
        found.append(verdicts.right(Part.OUTPUT, words.ONE_NUMBER))
    return replace(report, parts=checklist_of([*found, *verdicts.unjudged(code)]))


def checklist_of_moves(report: Report) -> list[PartVerdict]:
    """A program that makes one move has no other part that could be judged apart from it."""
    logic, found = report.logic, list(report.parts)
    if logic.verdict is Verdict.AC and logic.problem:
        basis = words.ANSWERS_RIGHT.about(count=logic.boards_run)
        found += (
            PartVerdict(Part.MOVE, direction, State.RIGHT, None, basis)
            for direction in logic.problem.directions
        )
    return [verdict for verdict in checklist_of(found) if verdict.part is Part.MOVE]


def as_the_judge_would(lenient: Report, ruling: Ruling | None, every_board: bool) -> Report:
    language = lenient.source.language if lenient.source else None
    report = replace(lenient, time_limit=judge_limits(language).seconds)
    if not ruling:
        return report
    strict = replace(
        report,
        verdict=ruling.verdict,
        boards_run=report.boards_run if every_board else ruling.board or 0,
        passed=ruling.passed if every_board else None,
        first_failure=ruling.board,
        counterexample=None,
        fully_shrunk=False,
        smaller_boards_passed=0,
        exit_code=int(ruling.verdict is Verdict.RE),
        message="",
        behind=report.logic,
    )
    return with_failure(strict, ruling.run) if ruling.run else strict


def with_failure(report: Report, failure: Run) -> Report:
    board, outcome = failure.case.board, failure.outcome
    case = failure.case
    line = case.move or solve(board, report.moves, shortest=True).line
    expected = case.expected if case.problem else case.answer
    return replace(
        report,
        counterexample=Counterexample(board, expected, failure.got, line, case),
        message=outcome.errors,
        exit_code=0 if outcome.exceeded else outcome.exit_code,
    )


def direction_of_errors(history: History) -> Symptom:
    errors = [run.number - run.case.answer for run in history.values() if run.number is not None]
    if max(errors) > 0 > min(errors):
        return Symptom.HIGH_AND_LOW
    return Symptom.TOO_HIGH if max(errors) > 0 else Symptom.TOO_LOW
