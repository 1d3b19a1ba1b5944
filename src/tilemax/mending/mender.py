"""The last stage of a check, on request.

Obstacles are removed. Right moves are stood in, and the other parts are mended behind them. Then
each move's change is made as small as it can be, and the whole is proved.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tilemax.anatomy.routines import Anatomy
from tilemax.board import cells_of
from tilemax.cases.contest import case_of
from tilemax.checking.report import Cutoff, Limit, Report, Stage, limit_behind
from tilemax.checking.runner import Runner, Verdict
from tilemax.checking.settings import Settings
from tilemax.code.outline import Code, read_code
from tilemax.code.parsing import TooMuchWork
from tilemax.finding import Area
from tilemax.mending import budget
from tilemax.mending.budget import OutOfWork
from tilemax.mending.change import ProgramFacts, mended_text
from tilemax.mending.description import Repair, described, findings_in
from tilemax.mending.ladder import REWRITES, Ladder, tidied_text
from tilemax.mending.obstacles import remove_obstacles
from tilemax.mending.partial import cured_by, findings_behind
from tilemax.mending.proof import Prover
from tilemax.mending.prunes import PruneRule
from tilemax.mending.ranking import Ranking
from tilemax.mending.scaffold import Scaffold, scaffolds_for
from tilemax.mending.search import Search, State
from tilemax.mending.simplifying import groups_in, simplified, symptoms_of
from tilemax.mending.trials import Variant
from tilemax.mending.workshop import Workshop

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


class Draft(NamedTuple):
    text: str
    repairs: list[Repair]


class Mender:
    def __init__(self, runner: Runner, report: Report, settings: Settings) -> None:
        self.runner, self.report, self.settings, self.best = runner, report, settings, report
        found = report.logic.counterexample
        boards = [found.board] if found else []
        self.failing = [case_of("shrunk", cells_of(b), b.size, settings.moves) for b in boards]
        self.workshop = Workshop(runner, settings, self.failing)
        self.refuted: set[str] = set()
        self.is_scaffold_enough = False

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
        if len(source.text) > LONGEST_SOURCE:
            raise TooMuchWork
        source, repairs, are_removed = remove_obstacles(self.runner, report, source, settings)
        self.cleared, self.code = Draft(source.text, repairs), read_code(source, settings.parser)
        self.prover = Prover(self.runner, self.code, settings, self.failing)
        if settings.strict and any(finding.id in TOO_NEW for finding in report.findings):
            self.prover.is_refused = True
        if repairs and are_removed:
            self.publish(described(report, repairs, source.text))
        if report.logic.verdict is Verdict.AC and (not repairs or self.is_proved(self.cleared)):
            return None

        self.anatomy = self.anatomy_of(self.code)
        scaffold = self.best_scaffold()
        limit = None
        try:
            for draft in self.drafts(scaffold, may_keep_a_part=are_removed):
                if self.is_proved(draft):
                    return None
        except OutOfWork:
            limit = Limit.WORK
        if are_removed and self.anatomy and any(r.is_wrong for r in self.anatomy.routines):
            self.keep_right_moves()
        return limit

    def anatomy_of(self, code: Code) -> Anatomy | None:
        known = self.report.logic.anatomy
        if known and known.code.source.text == code.source.text:
            return known
        is_endless = self.report.logic.verdict in (Verdict.TLE, Verdict.MLE)
        return None if is_endless else self.workshop.anatomy_of(code)

    def best_scaffold(self) -> Scaffold:
        """The copy that passes the most boards; the program itself if no right move helps it."""
        own, anatomy = Scaffold(self.code.source, []), self.anatomy
        areas = {finding.area for finding in self.report.findings}
        is_wrong = bool(anatomy and any(routine.is_wrong for routine in anatomy.routines))
        is_suspect = Area.CRASH in areas or areas.isdisjoint((Area.SEARCH, Area.SCORING))
        if not anatomy or not (is_wrong or is_suspect or Area.MOVE in areas):
            return own
        scores: list[tuple[int, Scaffold]] = []
        for scaffold in [*([] if is_wrong else [own]), *scaffolds_for(anatomy)]:
            code = read_code(scaffold.source, self.settings.parser)
            screening = self.workshop.screening_of(
                code, self.workshop.budget_for(code, budget.WORK), None
            )
            [passed] = screening.passed_by([()])
            if screening.trials.built[()]:
                scores.append((len(passed), scaffold))
            if len(passed) == len(screening.boards) and scaffold is not own:
                self.is_scaffold_enough = True
                return scaffold
        return max(scores, key=lambda pair: pair[0], default=(0, own))[1]

    def drafts(self, scaffold: Scaffold, may_keep_a_part: bool) -> Iterator[Draft]:
        """Those that pass the screening boards, the likeliest first. Raises OutOfWork."""
        if self.is_scaffold_enough:
            yield from self.with_right_moves(self.cleared, has_answers=True)

        def draft_of(variant: Variant, fitting: dict[Variant, Repair]) -> Draft:
            own = {change: scaffold.on_own_text(change) or change for change in variant}
            text, repairs = self.cleared.text, list(self.cleared.repairs)
            for group, repair in fitting.items():
                alone = mended_text(text, [own[change]._replace(extras=()) for change in group])
                repairs.append(repair._replace(before=text, after=alone))
            return Draft(mended_text(text, own.values()), repairs)

        def keep_a_part(state: State) -> None:
            if (
                may_keep_a_part
                and not scaffold.edits
                and (cured := cured_by(search, state, self.report))
            ):
                groups = groups_in(state.variant)
                fitting = {g: Repair(g[0].kind, "", "", cured, [g[0].node]) for g in groups}
                self.keep_if_better(draft_of(state.variant, fitting))

        search = self.search_on(scaffold, keep_a_part)
        for variant in self.passing_variants(search):
            symptoms = symptoms_of(search.screening, variant)
            draft = draft_of(variant, findings_behind(self.report, symptoms, bool(scaffold.edits)))
            yield from self.with_right_moves(draft, has_answers=True) if scaffold.edits else [draft]
            for case in self.failing:
                search.screening.add(case)
        if search.budget.is_spent:
            raise OutOfWork

    def search_on(self, scaffold: Scaffold, on_progress: Callable[[State], object]) -> Search:
        code, workshop = read_code(scaffold.source, self.settings.parser), self.workshop
        is_endless = self.report.logic.verdict in (Verdict.TLE, Verdict.MLE)
        site = None if is_endless else workshop.site_of(code)
        screening = workshop.screening_of(code, workshop.budget_for(code, budget.WORK), site)
        findings = findings_in(self.report, self.cleared.text)
        if scaffold.edits:
            findings = [finding for finding in findings if finding.area is not Area.MOVE]
        program = ProgramFacts(code, self.settings.moves)
        ranking = Ranking(program, findings, screening.trials.is_costly)
        ranking.changes = list(filter(scaffold.on_own_text, ranking.changes))
        return Search(ranking, screening, on_progress, PruneRule(code, self.settings.parser))

    def passing_variants(self, search: Search) -> Iterator[Variant]:
        screening = search.screening
        is_hanging = self.report.logic.verdict is Verdict.TLE
        for passing in search.passing_variants():
            if is_hanging and search.root.passed.issuperset(screening.boards):
                return  # it does end, and is only slow
            if self.refuted and not screening.passing([passing]):
                continue
            search.budget.allow_finishing()
            for variant in dict.fromkeys((simplified(search, passing), passing)):
                if search.prune_rule.allows(variant) and screening.passing([variant]):
                    yield variant

    def with_right_moves(self, draft: Draft, has_answers: bool) -> Iterator[Draft]:
        """`draft` holds the learner's own moves."""
        code, anatomy = self.code, self.anatomy
        if draft.text != self.cleared.text:
            code = read_code(code.source.changed_to(draft.text), self.settings.parser)
            anatomy = self.workshop.anatomy_of(code)
        if not anatomy:
            return
        code, workshop = anatomy.code, self.workshop
        probes = frozenset().union(*(routine.probes for routine in anatomy.routines))
        screening = workshop.screening_of(
            code, workshop.budget_for(code, budget.LADDER_WORK), None, probes
        )
        findings = [
            f for f in findings_in(self.report, draft.text) if f.area in (Area.MOVE, Area.CRASH)
        ]
        ranking = Ranking(
            ProgramFacts(code, self.settings.moves), findings, screening.trials.is_costly
        )
        rule = PruneRule(code, self.settings.parser)
        for variant in Ladder(anatomy, ranking, screening, has_answers).climb_down():
            if rule.allows(tuple(change for change in variant if change.kind not in REWRITES)):
                repairs = [self.repair_of(group, draft.text) for group in groups_in(variant)]
                yield Draft(tidied_text(anatomy, variant), [*draft.repairs, *repairs])

    def repair_of(self, group: Variant, text: str) -> Repair:
        findings = list(enumerate(self.report.findings))
        cured = [n for n, finding in findings if finding.area is Area.MOVE]
        cured = cured or [n for n, finding in findings if finding.area is Area.CRASH]
        alone = mended_text(text, [change._replace(extras=()) for change in group])
        return Repair(group[0].kind, text, alone, cured, [change.node for change in group])

    def is_proved(self, draft: Draft) -> bool:
        if draft.text in self.refuted:
            return False
        proof = self.prover.prove(draft.text)
        if proof.is_proved:
            self.best = described(self.report, draft.repairs, draft.text, proof.complete_on)
            return True
        self.refuted.add(draft.text)
        if proof.refuting:
            self.failing.insert(0, proof.refuting)
        if len(self.refuted) == MOST_REFUTED:
            raise OutOfWork
        return False

    def keep_right_moves(self) -> None:
        """As a partial fix, if the mended text is then seen to make only right moves."""
        with suppress(OutOfWork):
            for draft in self.with_right_moves(self.cleared, has_answers=False):
                code = read_code(self.code.source.changed_to(draft.text), self.settings.parser)
                anatomy = self.workshop.anatomy_of(code)
                if anatomy and anatomy.plays and all(play.is_right for play in anatomy.plays):
                    self.keep_if_better(draft)
                    return

    def keep_if_better(self, draft: Draft) -> None:
        report = described(self.report, draft.repairs, draft.text)
        if len(cured_in(report)) > len(cured_in(self.best)):
            self.publish(report)


def cured_in(report: Report) -> set[int | None]:
    return {edit.finding for edit in report.fix.edits} - {None} if report.fix else set()
