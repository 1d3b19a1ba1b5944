"""The test of a fix: its plain text, built afresh, on every default board and on further ones."""

from collections.abc import Iterator
from contextlib import closing
from functools import cached_property
from itertools import chain, cycle, islice
from random import Random
from typing import NamedTuple

from tilemax.cases.contest import Case
from tilemax.cases.plan import fresh_case
from tilemax.checking.copies import warmed
from tilemax.checking.obstacles import building, files
from tilemax.checking.obstacles.timing import is_too_slow
from tilemax.checking.report import Stage
from tilemax.checking.runner import BuildError, Program, Runner, Verdict
from tilemax.checking.runs import Run, Tester
from tilemax.checking.settings import DEFAULT_BOARDS, Settings
from tilemax.checking.subject import Subject
from tilemax.code.outline import Code, read_code
from tilemax.search.driver import CONTEST_MOVES
from tilemax.source import Source

FURTHER_BOARDS, FURTHER_SIZES = 50, (4, 3, 4, 5, 4, 6, 4, 7)
SMALL_BOARDS = 400
SANITIZED_BOARDS = 8


class Proof(NamedTuple):
    passed: int
    is_proved: bool = False
    refuting: Case | None = None
    is_refused: bool = False  # by the judge, for an obstacle that is left

    @property
    def complete_on(self) -> int:
        """The number of boards, if the fix is complete."""
        return self.passed if self.is_proved and not self.is_refused else 0


def first_failure(subject: Subject, cases: list[Case]) -> Case | None:
    """Among many small boards. A script runs them warm, and a failure is then repeated alone."""
    if subject.code and subject.code.grammar.is_script:
        subject = warmed(subject, list(subject.tester().try_out(cases[:2])))
    with closing(subject.warm_tester({}).try_out(cases)) as runs:
        suspect = next((run.case for run in runs if run.failed), None)
    is_repeated = suspect and any(run.failed for run in subject.tester().try_out([suspect]))
    return suspect if is_repeated else None


class Prover:
    def __init__(self, runner: Runner, code: Code, settings: Settings, known: list[Case]) -> None:
        """`known` boards, which refuted the original, go first."""
        self.runner, self.settings, self.known = runner, settings, known
        self.original = code.source._replace(wide_encoding=None)
        self.with_file = files.opening_of(code) is files.Opening.BY_PLATFORM
        self.is_refused = bool(building.rejections_of(self.original, code))
        if settings.checks_a_move_alone:  # a driver reads the file, and nothing is submitted yet
            self.with_file, self.is_refused = True, False
        self.has_pointers = code.grammar.dialect.has_pointers and settings.moves <= CONTEST_MOVES
        self.default = settings.plan(seed=0)
        self.asked = settings.plan() if settings.seed else self.default
        self.has_refuted = False
        self.excuses_slowness = True  # where the original is as slow
        self.further: list[Case] = []
        self.rng = Random(f"prove {settings.seed}")

    def boards(self) -> Iterator[Case]:
        settings, seen = self.settings, set()
        planned = chain(self.default.first(DEFAULT_BOARDS), self.asked.first(settings.boards))
        for case in chain(self.known, settings.own_cases(), planned, self.further_boards()):
            if case.text not in seen:
                seen.add(case.text)
                yield case

    def further_boards(self) -> Iterator[Case]:
        for index, size in enumerate(islice(cycle(FURTHER_SIZES), FURTHER_BOARDS)):
            if index == len(self.further):
                self.further.append(self.default.fresh(self.rng, size))
            yield self.further[index]

    def prove(self, text: str, has_edits: bool = True) -> Proof:
        """`has_edits` if its logic was changed by more than right parts from the templates."""
        mended = self.original.changed_to(text)
        try:
            program = self.runner.build(mended)
        except BuildError:
            return Proof(0)
        proof = self.test(program)
        if not proof.is_proved or not has_edits:
            return proof
        if refuting := self.rare_failure(mended, program):
            self.known, self.has_refuted = [refuting, *self.known], True
            return Proof(proof.passed, refuting=refuting)
        if self.leaves_an_array(mended) and not self.original_leaves_an_array:
            return Proof(proof.passed)
        return proof

    def rare_failure(self, source: Source, program: Program) -> Case | None:
        """An edit may suit nearly all boards by chance. Small ones are quick to run."""
        settings = self.settings
        if not settings.runs_warm or settings.moves > CONTEST_MOVES or settings.problem:
            return None
        # Edits that were fitted to a board which refuted others are the likeliest to be so.
        count = SMALL_BOARDS * (5 if self.has_refuted else 1)
        rng, sizes = Random(f"sweep {settings.seed}"), islice(cycle((3, 3, 3, 4)), count)
        cases = [fresh_case(rng, size, settings.moves) for size in sizes]
        code = read_code(source, settings.parser)
        subject = Subject(self.runner, source, code, program, settings, self.default)
        return first_failure(subject, cases)

    def leaves_an_array(self, source: Source) -> bool:
        """In C, an edit such as `<=` for `<` may pass by what happens to lie behind an array."""
        if not self.has_pointers:
            return False
        try:
            program = self.runner.build(source._replace(sanitized=True))
        except BuildError:  # the compiler has no sanitizers
            return False
        cases = islice(self.default.small(), SANITIZED_BOARDS)
        tester = Tester(program, self.settings.limits._replace(megabytes=2048))
        with closing(tester.try_out(cases, self.with_file)) as runs:
            return any(run.verdict is Verdict.RE for run in runs)

    @cached_property
    def original_leaves_an_array(self) -> bool:
        return self.leaves_an_array(self.original)

    def test(self, program: Program) -> Proof:
        passed, may_be_slow = 0, False
        with closing(
            Tester(program, self.settings.limits).try_out(self.boards(), self.with_file)
        ) as runs:
            for run in runs:
                if run.failed:
                    self.known, self.has_refuted = [run.case, *self.known], True
                    return Proof(passed, refuting=run.case)
                is_slow = not may_be_slow and is_too_slow(run, self.original.language)
                if is_slow and not (
                    may_be_slow := self.excuses_slowness and self.was_too_slow(run)
                ):
                    return Proof(passed)
                passed += 1
                self.settings.progress(
                    Stage.PROVING, min(passed / (DEFAULT_BOARDS + FURTHER_BOARDS), 1.0)
                )
        return Proof(passed, is_proved=True, is_refused=self.is_refused)

    def was_too_slow(self, run: Run) -> bool:
        tester = Tester(self.runner.build(self.original), self.settings.limits)
        return any(is_too_slow(old, self.original.language) for old in tester.try_out([run.case]))
