"""Checks a program, and behind each obstacle that can be stepped around, checks it again."""

from collections.abc import Iterable
from dataclasses import replace

from tilemax.cases.layouts import SMALL
from tilemax.checking.examination import Examination, with_counterexample
from tilemax.checking.obstacles import building, crashes, files, timing
from tilemax.checking.obstacles.code import finding_of
from tilemax.checking.obstacles.detours import DetouredRunner
from tilemax.checking.obstacles.formats import Formats, file_finding
from tilemax.checking.report import DEFAULT_MEMORY_LIMIT, Report, Stage, Symptom
from tilemax.checking.runner import INPUT_FILE, BuildError, Runner, Verdict
from tilemax.checking.runs import Run
from tilemax.checking.settings import DEFAULT_BOARDS, Plan, Settings
from tilemax.finding import Area, Finding, Watched
from tilemax.messages.obstacles import OPENS_FILE
from tilemax.mistakes.rejections import NEEDS_FILE
from tilemax.source import Source

MOST_DETOURS = 4


class Checker:
    def __init__(
        self,
        runner: Runner,
        source: Source | None,
        settings: Settings,
        plan: Plan | None = None,
        detours: int = 0,
    ) -> None:
        self.runner, self.source, self.detours = runner, source, detours
        self.language = source.language if source else None
        self.plan = plan or Plan(settings.seed, settings.moves)
        self.settings = settings
        if settings.strict:
            judge = timing.judge_limits(self.language)
            is_default = settings.memory_limit == DEFAULT_MEMORY_LIMIT
            self.settings = replace(
                settings,
                time_limit=max(settings.time_limit, 2 * judge.seconds),
                memory_limit=judge.megabytes if is_default else settings.memory_limit,
            )

    def check(self) -> Report:
        settings = self.settings
        report = replace(settings.blank_report(Verdict.CE), source=self.source)
        settings.progress(Stage.BUILDING, 0.0)
        ahead = self.plan.first(min(settings.boards, DEFAULT_BOARDS))
        try:
            program = self.runner.build(self.source, lambda: next(ahead, None) is not None)
        except BuildError as error:
            return self.explain_build(replace(report, message=str(error)))

        self.exam = Examination(self.runner, self.source, program, settings, self.plan)
        self.rejections = building.rejections_of(self.source, compiles=True) if self.source else []
        report = self.exam.test(report)
        if report.first_failure:
            if not self.detours:
                settings.on_failure(with_counterexample(report, self.exam.tested[-1]))
            report = self.investigate(*self.exam.shrink(report))
        report = with_findings(report, (rejection.finding for rejection in self.rejections))

        without_file = None if report.symptom is Symptom.UNSTABLE else self.without_file()
        if without_file:
            report = with_findings(replace(report, reads_input_file=True), [self.file_finding()])
        slowest = max(self.exam.tested, key=lambda run: run.outcome.cpu_seconds)
        if report.verdict is not Verdict.TLE and timing.is_too_slow(slowest, self.language):
            report = with_findings(report, [self.time_finding(slowest)])
        return self.as_the_judge_would(report, without_file) if settings.strict else report

    def explain_build(self, report: Report) -> Report:
        if not self.source:
            return report
        rejections = building.rejections_of(self.source, compiles=False)
        report = with_findings(report, (rejection.finding for rejection in rejections))
        for rejection in rejections:
            if rejection.repaired:
                return self.step_around(report, rejection.repaired, self.runner)
        return with_findings(report, [building.compile_error(self.source, report.message)])

    def step_around(self, report: Report, source: Source | None, runner: Runner) -> Report:
        if self.detours == MOST_DETOURS:
            return report
        settings = replace(self.settings, strict=False, every_board=False)
        behind = Checker(runner, source, settings, self.plan, self.detours + 1).check()
        return replace(with_findings(report, behind.findings), behind=behind.behind or behind)

    def investigate(self, report: Report, failure: Run) -> Report:
        exam, settings = self.exam, self.settings
        is_wrong_number = failure.verdict is Verdict.WA and not report.symptom
        for rejection in self.rejections:
            # In C, `void main` builds but leaves any exit code; on Windows, the pause prints.
            if rejection.repaired and not is_wrong_number:
                return self.step_around(report, rejection.repaired, self.runner)

        formats = Formats(
            self.runner, self.source, exam.tester.program, settings.limits, settings.moves
        )
        obstacles = formats.obstacles(failure, passed=len(exam.tested) - 1)
        if obstacles.findings:
            report = with_findings(report, obstacles.findings)
            report = exam.with_direction_of_errors(report) if is_wrong_number else report
            if not obstacles.way_around:
                return report
            source, detour = obstacles.way_around
            return self.step_around(
                report, source, DetouredRunner(self.runner, detour, formats.built)
            )

        if not is_wrong_number:
            return with_findings(report, self.explain_ending(failure))
        # Writing past an array may well end in a wrong number.
        is_large = failure.case.board.size > SMALL
        crash = self.closer_run(failure) if is_large else None
        if not crash:
            report = exam.watch(report, failure)
            if report.watched is Watched.PROBES_FAILED and not is_large:
                crash = self.closer_run(failure)
        if crash:
            return with_findings(exam.with_direction_of_errors(report), [crash])
        return exam.explain(report)

    def explain_ending(self, failure: Run) -> list[Finding]:
        outcome = failure.outcome
        if failure.verdict is Verdict.TLE:
            # A compiler may have made a loop of an endless recursion.
            crash = self.closer_run(failure) if failure.case.board.size <= timing.TINY else None
            return [crash or self.time_finding(failure)]
        if failure.verdict is not Verdict.RE:
            return list(filter(None, [self.closer_run(failure)]))
        if "ModuleNotFoundError" in outcome.errors and self.rejections:
            return []
        own = crashes.crash_finding(self.source, outcome.errors)
        finding = own if own and own.line else self.closer_run(failure) or own
        return [finding or crashes.exit_finding(outcome.exit_code)]

    def closer_run(self, run: Run) -> Finding | None:
        if not self.source:
            return None
        return crashes.crash_on_a_closer_run(self.runner, self.source, run, self.settings.limits)

    def time_finding(self, run: Run) -> Finding:
        settings = self.settings
        return timing.time_finding(run, self.language, settings.time_limit, settings.moves)

    def without_file(self) -> Run | None:
        if self.source and files.tests_its_platform(self.source):
            return None
        return self.exam.without_file()

    def file_finding(self) -> Finding:
        use = files.file_use(self.source) if self.source else None
        if use and not use.writes:
            return file_finding(use)
        return finding_of(NEEDS_FILE, OPENS_FILE.about(name=INPUT_FILE))

    def as_the_judge_would(self, report: Report, without_file: Run | None) -> Report:
        """The lenient check has seen all that is needed; the judge stops at the first of it."""
        report = replace(report, time_limit=timing.judge_limits(self.language).seconds)
        tested = self.exam.tested
        verdict = next((r.verdict for r in self.rejections if r.verdict), None)
        slow = [n for n, run in enumerate(tested, 1) if timing.is_too_slow(run, self.language)]
        passed = 0 if self.settings.every_board else None
        if verdict:
            number, run = int(verdict is Verdict.RE), None
        elif without_file and without_file.failed:
            verdict, number, run = without_file.verdict, 1, without_file
        elif slow and report.verdict is not Verdict.TLE:
            verdict, number, run = Verdict.TLE, slow[0], tested[slow[0] - 1]
            passed = report.passed
        else:
            return report
        strict = replace(
            report,
            verdict=verdict,
            boards_run=report.boards_run if self.settings.every_board else number,
            passed=passed,
            first_failure=number or None,
            counterexample=None,
            fully_shrunk=False,
            smaller_boards_passed=0,
            exit_code=int(verdict is Verdict.RE),
            message="",
            behind=report.behind or report,
        )
        return with_counterexample(strict, run) if run else strict


def with_findings(report: Report, more: Iterable[Finding]) -> Report:
    """In the order in which to fix them. Behind an obstacle, its own finding is not repeated."""
    known = {finding.id for finding in report.findings if finding.id}
    findings = [*report.findings, *(finding for finding in more if finding.id not in known)]
    return replace(report, findings=sorted(findings, key=lambda f: list(Area).index(f.area)))
