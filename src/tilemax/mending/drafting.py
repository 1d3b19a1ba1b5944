"""Texts that may be a fix: the other parts mended behind right moves, and then the moves."""

from collections.abc import Iterator

from tilemax.anatomy.routines import Anatomy, probes_for
from tilemax.cases.contest import Case
from tilemax.checking.budget import OutOfBudget
from tilemax.checking.report import Report
from tilemax.checking.runner import Verdict
from tilemax.code.outline import Code, read_code
from tilemax.finding import Area
from tilemax.mending.attribution import cured_by, need_for
from tilemax.mending.change import REWRITES, ProgramFacts, mended_text
from tilemax.mending.description import LOGIC, Draft, Repair, findings_in, line_in
from tilemax.mending.ladder import Ladder, tidied_text
from tilemax.mending.prunes import PruneRule
from tilemax.mending.ranking import Ranking
from tilemax.mending.scaffold import Scaffold, scaffolds_for
from tilemax.mending.search import Search
from tilemax.mending.search_rewrites import search_rewrites
from tilemax.mending.simplifying import failing_without, groups_in, simplified
from tilemax.mending.trials import Variant
from tilemax.mending.workshop import Workshop

# In the units of `Costs`.
WORK = 16_000
LADDER_WORK = 6_000  # for making the changes to the moves small
WORK_BEFORE_A_REWRITE = 5_000  # of the search
LADDERS = 2


class Drafter:
    def __init__(self, workshop: Workshop, report: Report, code: Code, start: Draft) -> None:
        """`code` is that of `start`, which is the learner's text without its obstacles."""
        self.workshop, self.settings, self.report = workshop, workshop.settings, report
        self.code, self.start, self.without_obstacles = code, start, start
        self.anatomy = self.first_anatomy()
        self.scaffold = Scaffold(code.source, [])
        self.search: Search | None = None

    def first_anatomy(self) -> Anatomy | None:
        known = self.report.logic.anatomy
        seen = known.code.source if known else None
        if seen and seen.text == self.code.source.text and not seen.own_lines:
            return known
        is_endless = self.report.logic.verdict in (Verdict.TLE, Verdict.MLE)
        return None if is_endless else self.workshop.anatomy_of(self.code)

    @property
    def has_wrong_moves(self) -> bool:
        return bool(self.anatomy and any(routine.is_wrong for routine in self.anatomy.routines))

    @property
    def is_guessing(self) -> bool:
        return bool(self.anatomy and self.anatomy.is_guessed)

    def code_of(self, text: str) -> Code:
        return read_code(self.code.source.changed_to(text), self.settings.parser)

    def drafts(self) -> Iterator[Draft]:
        """Those that pass the screening boards, the likeliest first. Raises OutOfBudget."""
        self.scaffold, is_enough = self.best_scaffold()
        if is_enough:
            yield from self.with_proved_moves(self.start)
        elif self.has_wrong_moves and not self.scaffold.edits and not self.is_guessing:
            # Nothing can stand in for these moves, so they are mended first.
            self.start = next(self.with_right_moves(self.start, has_answers=False), self.start)
            self.code = self.code_of(self.start.text)
            self.scaffold = Scaffold(self.code.source, [])
            yield self.start

        search = self.search = self.search_on(self.scaffold)
        for variant in self.passing_variants(search):
            draft = self.draft_of(failing_without(search.screening, variant))
            if self.scaffold.edits:
                yield from self.with_proved_moves(draft)
            else:
                yield draft
            for case in self.workshop.failing:
                search.screening.add(case)
        if search.budget.is_spent:
            raise OutOfBudget

    def partial_drafts(self) -> Iterator[Draft]:
        """Where none is complete: with the edits that passed the most boards, and without."""
        best = self.search.best.variant if self.search else ()
        if self.search and len(groups_in(best)) > 1:  # another check cannot tell which one helped
            best = tuple(c for c in best if self.search.ranking.is_a_new_cure((c,), ()))
        for variant in dict.fromkeys((best, ())):
            draft = self.draft_of(dict.fromkeys(groups_in(variant)))
            if self.scaffold.edits:
                draft = next(self.with_right_moves(draft, has_answers=False), draft)
            is_for_findings = all(repair.findings for repair in draft.repairs)
            if is_for_findings and draft.text != self.without_obstacles.text:
                yield draft

    def best_scaffold(self) -> tuple[Scaffold, bool]:
        """The copy that passes the most boards, and whether those are all.

        It is the program itself if no right move helps it.
        """
        own = self.scaffold
        areas = {finding.area for finding in self.report.findings}
        is_explained = Area.SEARCH in areas or Area.SCORING in areas
        is_suspect = Area.CRASH in areas or Area.MOVE in areas or not is_explained
        if not self.anatomy or not (self.has_wrong_moves or is_suspect):
            return own, False
        rivals = list(scaffolds_for(self.anatomy))
        if rivals and not self.has_wrong_moves:
            rivals.insert(0, own)
        best, most_passed = own, -1
        for scaffold in rivals:
            code = read_code(scaffold.source, self.settings.parser)
            screening = self.workshop.screening_of(code, WORK)
            [passed] = screening.passed_by([()])
            if len(passed) == len(screening.boards) and scaffold is not own:
                return scaffold, True
            if screening.trials.built[()] and len(passed) > most_passed:
                best, most_passed = scaffold, len(passed)
        return own if self.is_guessing else best, False

    def search_on(self, scaffold: Scaffold) -> Search:
        code = read_code(scaffold.source, self.settings.parser)
        screening = self.workshop.screening_of(code, WORK)
        findings = findings_in(self.report, self.start.text)
        areas = {Area.SEARCH, Area.SCORING}
        if scaffold.edits:
            findings = [finding for finding in findings if finding.area is not Area.MOVE]
        elif self.has_wrong_moves or not any(finding.area in areas for finding in findings):
            areas.add(Area.MOVE)
        program = ProgramFacts(code, self.settings.moves, self.size_name())
        ranking = Ranking(program, findings, screening.trials.is_costly)
        ranking.changes = list(filter(scaffold.on_own_text, ranking.changes))
        return Search(ranking, screening, PruneRule(code, self.settings.parser), areas)

    def size_name(self) -> str | None:
        return self.anatomy.size_name if self.anatomy else None

    def passing_variants(self, search: Search) -> Iterator[Variant]:
        """Edits, then the search rewritten, and then edits that take longer to find."""
        screening, code = search.screening, search.program.code
        rewrites = search_rewrites(code, self.anatomy, self.settings.moves)
        waiting: list[Variant] = [(c,) for c in rewrites if self.scaffold.on_own_text(c)]
        for batch in search.passing_batches():
            if search.root.passed.issuperset(screening.boards):
                return  # the fault is elsewhere, or it is only slow
            for passing in batch:
                yield from self.simplest_of(search, passing)
            if search.budget.spent > WORK_BEFORE_A_REWRITE:
                yield from screening.passing(waiting)[:1]
                waiting = []
        yield from screening.passing(waiting)[:1]

    def simplest_of(self, search: Search, passing: Variant) -> Iterator[Variant]:
        if not search.screening.passing([passing]):  # a proof has added boards
            return
        search.budget.allow_finishing()
        for variant in dict.fromkeys((simplified(search, passing), passing)):
            if search.prune_rule.allows(variant) and search.screening.passing([variant]):
                yield variant

    def draft_of(self, groups: dict[Variant, Case | None]) -> Draft:
        """From edits of the scaffold, each with a board that fails without it."""
        text, repairs, changes = self.start.text, list(self.start.repairs), []
        assert self.report.source
        areas = set(LOGIC) - {Area.MOVE} if self.scaffold.edits else LOGIC
        findings = {n: f for n, f in enumerate(self.report.findings) if f.area in areas}
        for group, failing in groups.items():
            own = [self.scaffold.on_own_text(change) or change for change in group]
            alone = mended_text(text, [change._replace(extras=()) for change in own])
            line = line_in(text, self.report.source.text, group[0].node.first_line)
            cured = cured_by(group[0].kind, line, findings, is_alone=len(groups) == 1)
            nodes = [group[0].node]
            repairs.append(Repair(group[0].kind, text, alone, cured, nodes, need_for(failing)))
            changes += own
        return Draft(mended_text(text, changes), repairs)

    def with_proved_moves(self, draft: Draft) -> Iterator[Draft]:
        """A move that looked right may fail on a board that a proof has found since."""
        for _ in range(LADDERS):
            known = len(self.workshop.failing)
            yield from self.with_right_moves(draft, has_answers=True)
            if len(self.workshop.failing) == known:
                return

    def with_right_moves(self, draft: Draft, has_answers: bool) -> Iterator[Draft]:
        """`draft` holds the learner's own moves."""
        anatomy = self.anatomy
        if draft.text != self.without_obstacles.text:
            anatomy = self.workshop.anatomy_of(self.code_of(draft.text))
        if not anatomy:
            return
        code = anatomy.code
        probes = probes_for(anatomy.routines)
        screening = self.workshop.screening_of(code, LADDER_WORK, probes)
        findings = findings_in(self.report, draft.text)
        findings = [finding for finding in findings if finding.area in (Area.MOVE, Area.CRASH)]
        program = ProgramFacts(code, self.settings.moves, anatomy.size_name)
        ranking = Ranking(program, findings, screening.trials.is_costly)
        rule = PruneRule(code, self.settings.parser)
        for variant in Ladder(anatomy, ranking, screening, has_answers).climb_down():
            if rule.allows(tuple(change for change in variant if change.kind not in REWRITES)):
                repairs = [self.repair_of(group, draft.text) for group in groups_in(variant)]
                if len(repairs) == 1 and draft is self.without_obstacles and self.workshop.failing:
                    repairs = [repairs[0]._replace(reason=need_for(self.workshop.failing[-1]))]
                yield Draft(tidied_text(anatomy, variant), [*draft.repairs, *repairs])

    def repair_of(self, group: Variant, text: str) -> Repair:
        findings = list(enumerate(self.report.findings))
        cured = [n for n, finding in findings if finding.area is Area.MOVE]
        cured = cured or [n for n, finding in findings if finding.area is Area.CRASH]
        alone = mended_text(text, [change._replace(extras=()) for change in group])
        return Repair(group[0].kind, text, alone, cured, [change.node for change in group])
