"""How suspect each statement is, from the findings and from what it does."""

from collections.abc import Sequence

from tilemax.code import facts
from tilemax.code.tree import Kind, Node
from tilemax.explaining import places
from tilemax.finding import Area, Finding, evidence_of
from tilemax.mending.change import ProgramFacts

# What is added to a change's cost, by where it is made. One more halves the odds.
MARKED, NEXT_TO_IT, IN_ITS_RANGE, RELATED, IN_THE_AREA, ELSEWHERE = 0, 0.5, 1, 2, 2.5, 4.5
READING = 5.5
FOREIGN = 1.5  # near a finding, but in an area that holds no fault


class Suspicion:
    def __init__(self, program: ProgramFacts) -> None:
        self.program, code = program, program.code
        self.reading = {outer for s in program.reading for outer in (s, *s.loops)}
        scoring = places.scoring_statements(code)
        self.scoring = {s for inner in scoring for s in (inner, *inner.enclosing[:3])}
        self.moving: set[Node] = set()
        for merge in program.merges:
            is_apart = merge.function and merge.function not in code.recursive
            outer = merge.function if is_apart else (merge.loops[:3] or [merge])[-1]
            self.moving.update(code.inside(outer) if outer else (), [outer or merge])

    def area_of(self, statement: Node) -> set[Area]:
        """Code that does not clearly score or merge may turn or copy the board for a move."""
        if statement in self.scoring:
            return {Area.SCORING} if statement.kind is Kind.SIMPLE else {Area.SCORING, Area.SEARCH}
        return {Area.MOVE} if statement in self.moving else {Area.SEARCH, Area.MOVE}

    def penalties(self, findings: Sequence[Finding], areas: set[Area]) -> dict[Node, float]:
        """For each statement, given the findings and the areas that are still open."""
        code, penalties = self.program.code, {}
        for statement in code.statements:
            fits = areas & self.area_of(statement)
            penalties[statement] = (
                READING if statement in self.reading else IN_THE_AREA if fits else ELSEWHERE
            )
            if Area.SCORING in areas and statement in self.program.reading:
                penalties[statement] = IN_THE_AREA
        for place in filter(None, (evidence_of(finding).place for finding in findings)):
            near = [
                s for s in code.statements if place.first_line <= s.first_line <= place.last_line
            ]
            marked = [s for s in near if s.first_line == place.line]
            called = {f for s in near for f in code.called_by(s) if f not in code.recursive}
            related = [s for f in (*called, *(s.function for s in marked)) for s in code.inside(f)]
            names = {name for s in near for name in s.names}
            related += [
                s for s in code.inside(None) if (made := facts.assignment(s)) and made.name in names
            ]
            around = [
                s
                for inner in marked
                for outer in inner.enclosing[:1]
                for s in (outer, *code.inside(outer)[:8])
            ]
            for group, penalty in (
                (related, RELATED),
                (near, IN_ITS_RANGE),
                (around, NEXT_TO_IT),
                (marked, MARKED),
            ):
                for statement in group:
                    is_foreign = not areas & self.area_of(statement) and statement not in marked
                    own = penalty + FOREIGN if is_foreign else penalty
                    penalties[statement] = min(penalties[statement], own)
        return penalties
