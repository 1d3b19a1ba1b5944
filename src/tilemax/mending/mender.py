"""The last stage of a check, on request.

Obstacles are removed. Right moves are stood in, and the other parts are mended behind them. Then
each move's change is made as small as it can be, and the whole is proved.
"""

from contextlib import suppress
from dataclasses import replace

from tilemax.checking.budget import OutOfBudget
from tilemax.checking.obstacles import cures
from tilemax.checking.report import Cutoff, Limit, Report, Stage, limit_behind
from tilemax.checking.runner import BuildError, Runner, Verdict
from tilemax.checking.settings import Settings
from tilemax.code.drivers import without_driver
from tilemax.code.outline import Code, read_code
from tilemax.code.parsing import TooMuchWork
from tilemax.code.tree import DRIVER_PREFIX
from tilemax.finding import evidence_of, part_of
from tilemax.mending.attribution import parts_mended
from tilemax.mending.change import REWRITES
from tilemax.mending.description import Draft, Repair, described
from tilemax.mending.drafting import Drafter
from tilemax.mending.proof import Prover
from tilemax.mending.speed import faster_drafts
from tilemax.mending.workshop import Workshop
from tilemax.mistakes.rejections import NEVER_ENDS
from tilemax.source import Source

LONGEST_SOURCE = 20_000  # characters; the changes to rank grow faster than the text
MOST_REFUTED = 12  # texts that pass the screening and fail the proof; each takes seconds
TOO_NEW = ("newer-than-the-judge", "newer-node")  # no fix removes these


def mend(runner: Runner, report: Report, settings: Settings) -> Report:
    """The report with its fix. `settings.on_report` gets each that would stand if this stopped."""
    if not report.can_be_mended:
        is_right = report.verdict is Verdict.AC and not report.findings
        return report if is_right else replace(report, is_fix_sought=True)
    mender = Mender(runner, report, settings)
    mender.publish(report)
    try:
        return mender.ended(mender.mend())
    except Exception as error:
        return mender.ended(limit_behind(error))


class Mender:
    def __init__(self, runner: Runner, report: Report, settings: Settings) -> None:
        self.runner, self.report, self.best = runner, report, report
        problem, found = report.logic.problem, report.logic.counterexample
        self.settings = settings.asking_for(problem) if problem else settings
        self.failing = [found.case] if found and found.case else []
        self.refuted: set[str] = set()

    def publish(self, report: Report) -> None:
        self.best = report
        self.settings.on_report(self.ended(Limit.STOPPED))

    def ended(self, limit: Limit | None) -> Report:
        cutoffs = [Cutoff(Stage.MENDING, limit)] if limit else []
        return replace(self.best, is_fix_sought=True, cut_short=(*self.best.cut_short, *cutoffs))

    def mend(self) -> Limit | None:
        """Leaves the report in `best`, and says what cut the work short."""
        report, settings, source = self.report, self.settings, self.report.source
        assert source
        settings.progress(Stage.MENDING, 0.0)
        if report.is_a_move_alone and report.logic.source:
            source = report.logic.source._replace(own_lines=())
        if len(source.text) > LONGEST_SOURCE:
            raise TooMuchWork
        source, repairs = self.without_obstacles(source)
        cleared, code = Draft(source.text, repairs), read_code(source, settings.parser)
        self.prover = Prover(self.runner, code, settings, self.failing)
        if settings.strict and any(finding.id in TOO_NEW for finding in report.findings):
            self.prover.is_refused = True
        if repairs and self.are_gone(source, repairs):
            self.publish(described(report, cleared))
        if self.is_sped_up(code, cleared):
            return None
        is_widened = any(repair.kind is cures.WIDE_TILES.kind for repair in repairs)
        if report.logic.verdict is Verdict.AC and not repairs:
            return None
        if (report.logic.verdict is Verdict.AC or is_widened) and self.is_proved(cleared):
            return None

        drafter = Drafter(Workshop(self.runner, settings, self.failing), report, code, cleared)
        limit = None
        try:
            if any(map(self.is_proved, drafter.drafts())):
                return None
        except OutOfBudget:
            limit = Limit.WORK
        with suppress(OutOfBudget):
            for draft in drafter.partial_drafts():
                if self.is_proved(draft):  # a right move did not fit, but the edits do
                    return None
                if self.keeps_a_part(draft, obstacles=len(repairs)):
                    break
        return limit

    def is_sped_up(self, code: Code, start: Draft) -> bool:
        """Only a program that gave no wrong answer is."""
        if self.report.logic.verdict not in (Verdict.AC, Verdict.TLE):
            return False
        for number, finding in enumerate(self.report.findings):
            if (board := evidence_of(finding).slow_board) and finding.id != NEVER_ENDS.id:
                slow = replace(self.settings, own_boards=(board,)).own_cases()[0]
                workshop = Workshop(self.runner, self.settings, [slow])
                self.prover.excuses_slowness = False
                if any(map(self.is_proved, faster_drafts(workshop, code, start, number))):
                    return True
                self.prover.excuses_slowness = True
        return False

    def without_obstacles(self, source: Source) -> tuple[Source, list[Repair]]:
        ids, repairs = [finding.id for finding in self.report.findings], []
        for cure in (cure for cure in cures.CURES if cure.obstacle in ids):
            code = read_code(source, self.settings.parser)
            text = cures.cured(self.runner, code, cure, self.settings).text
            if text != source.text:
                repairs.append(Repair(cure.kind, source.text, text, [ids.index(cure.obstacle)]))
                source = source.changed_to(text)
        return source, repairs

    def are_gone(self, source: Source, repairs: list[Repair]) -> bool:
        """Whether that can be seen; a fault in the logic may hide it."""
        if {repair.kind for repair in repairs} <= {cure.kind for cure in cures.OF_THE_BUILD}:
            with suppress(BuildError):
                return bool(self.runner.build(source))
        if self.settings.problem:
            return False
        trial = cures.trial_of(self.runner, source, self.settings)
        return trial.is_quiet and trial.right_answers > 1

    def is_proved(self, draft: Draft) -> bool:
        if draft.text in self.refuted or DRIVER_PREFIX in without_driver(draft.text):
            return False
        has_edits = any(repair.nodes and repair.kind not in REWRITES for repair in draft.repairs)
        proof = self.prover.prove(draft.text, has_edits)
        if proof.is_proved:
            self.best = described(self.report, draft, proof.complete_on)
            return True
        self.refuted.add(draft.text)
        if proof.refuting:
            self.failing.insert(0, proof.refuting)
        if len(self.refuted) == MOST_REFUTED:
            raise OutOfBudget
        return False

    def keeps_a_part(self, draft: Draft, obstacles: int) -> bool:
        """If each edit after the obstacles' is seen to have made a wrong part right."""
        parts = parts_mended(self.runner, self.report, draft.text, self.settings)
        cured = {n for n, finding in enumerate(self.report.findings) if part_of(finding) in parts}
        repairs = [
            repair._replace(findings=[n for n in repair.findings if n in cured])
            for repair in draft.repairs[obstacles:]
        ]
        if not all(repair.findings for repair in repairs):
            return False
        kept = Draft(draft.text, [*draft.repairs[:obstacles], *repairs])
        self.publish(described(self.report, kept))
        return True
