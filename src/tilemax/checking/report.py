"""What checking a program found."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from tilemax.board import Board, nested_lists
from tilemax.cases.contest import Case
from tilemax.checking.runner import Verdict
from tilemax.checklist import PartVerdict
from tilemax.code.guards import WouldAct
from tilemax.code.parsing import TooMuchWork
from tilemax.finding import Area, Finding, Watched, evidence_of, with_remarks
from tilemax.fix import Fix
from tilemax.messages import findings as words
from tilemax.problems import OneMove
from tilemax.search.driver import CONTEST_MOVES
from tilemax.source import Source
from tilemax.word import Word

if TYPE_CHECKING:  # a right program need not wait for it
    from tilemax.anatomy.routines import Anatomy

DEFAULT_TIME_LIMIT = 10.0
DEFAULT_MEMORY_LIMIT = 512
# The ids of findings that no edit is looked for.
UNFINISHED = ("no-search", "other-problem", "empty-file")
OF_THE_SUBMISSION = (
    *("utf-16", "other-standard", "newer-than-the-judge", "newer-node"),
    *("library-name", "several-files"),
)
UNMENDED = (*UNFINISHED, *OF_THE_SUBMISSION)
# Of those that may stand beside any verdict, and explain none.
ASIDES = (*OF_THE_SUBMISSION, "java-class", "third-party", "visual-studio", "too-slow")


class Symptom(Word):
    TOO_HIGH = "too-high"
    TOO_LOW = "too-low"
    HIGH_AND_LOW = "high-and-low"
    EXTRA_OUTPUT = "extra-output"
    NO_OUTPUT = "no-output"
    NOT_A_NUMBER = "not-a-number"
    UNSTABLE = "unstable"  # it answers differently on the same board


class Stage(Word):
    PARSING = "parsing"
    BUILDING = "building"
    TESTING = "testing"
    SHRINKING = "shrinking"
    WATCHING = "watching"
    EXPLAINING = "explaining"
    MENDING = "mending"
    PROVING = "proving"


class Limit(Word):
    WORK = "work"  # the same on every machine
    TIME = "time"  # a safety limit, which a faster machine may not meet
    ERROR = "error"  # a fault of tilemax's own
    STOPPED = "stopped"  # by the user
    GUARD = "guard"  # a changed copy would have acted on the machine


def limit_behind(error: Exception) -> Limit:
    if isinstance(error, TooMuchWork):
        return Limit.WORK
    return Limit.GUARD if isinstance(error, WouldAct) else Limit.ERROR


class Cutoff(NamedTuple):
    stage: Stage
    limit: Limit


@dataclass(frozen=True)
class Counterexample:
    board: Board
    expected: int | str  # in a one-move problem, the whole output
    got: str  # what the program printed; of a long output, the end
    line: str  # the shortest line that makes `expected`, or the one move
    case: Case | None = field(default=None, compare=False, repr=False)

    @property
    def input(self) -> str:
        """As the program reads it."""
        is_judges = self.case and self.case.problem and self.case.problem.name
        return self.case.text if self.case and is_judges else f"{self.board}\n"

    def to_dict(self) -> dict[str, object]:
        fields = {"expected": self.expected, "got": self.got, "line": self.line}
        own_form = {"input": self.input} if self.case and self.case.problem else {}
        return {"board": nested_lists(self.board), **fields, **own_form}


@dataclass(frozen=True)
class Report:
    """`verdict` is AC, WA, RE, TLE, MLE, OLE, CE or, in a class, JE. AC is evidence, not proof."""

    verdict: Verdict
    boards_run: int
    first_failure: int | None = None  # counted from 1
    counterexample: Counterexample | None = None
    mistake: str | None = None
    symptom: Symptom | None = None  # where no mistake is named
    message: str = ""  # the compiler's, or the end of standard error
    exit_code: int = 0
    slowest_seconds: float = field(default=0.0, compare=False)
    fully_shrunk: bool = True
    reads_input_file: bool = False
    cut_short: tuple[Cutoff, ...] = ()
    moves: int = CONTEST_MOVES
    time_limit: float = DEFAULT_TIME_LIMIT
    memory_limit: int = DEFAULT_MEMORY_LIMIT
    findings: list[Finding] = field(default_factory=list, hash=False)  # what to fix first, first
    mistake_directions: str = ""  # of the model of a wrong move, where no finding gives them
    watched: Watched | None = None  # None if it was not tried
    smaller_boards_passed: int = 0  # if it fails only on large boards
    behind: "Report | None" = None  # the check of its logic, with obstacles stepped around
    source: Source | None = field(default=None, repr=False)
    boards: int = 0  # that were to be run
    file: str | None = None  # from `check_all` only, as is `passed`
    passed: int | None = None
    fix: Fix | None = None  # only on request
    is_fix_sought: bool = field(default=False, repr=False)
    largest_size: int = 0  # of the boards that were run
    parts: list[PartVerdict] = field(default_factory=list, hash=False)  # of a program that fails
    anatomy: "Anatomy | None" = field(default=None, compare=False, repr=False)
    boards_behind_moves: int = 0  # all passed by a copy with right moves put in
    problem: OneMove | None = None  # if it was not asked for the largest tile

    @property
    def is_a_move_alone(self) -> bool:
        return bool(self.logic.problem and not self.logic.problem.name)

    @property
    def logic(self) -> "Report":
        """The check that got as far as the program's logic."""
        return self.behind or self

    @property
    def stand_ins(self) -> tuple[int, ...]:
        return self.source.stand_ins if self.source else ()

    @property
    def is_explained(self) -> bool:
        """Whether a finding accounts for the verdict."""
        asides = (*ASIDES, "needs-file") if self.reads_input_file else ASIDES
        return any(finding.id not in asides for finding in self.findings)

    @property
    def likely_mistake(self) -> str | None:
        """What the answers alone suggest, where no finding says more."""
        return None if self.logic.is_explained else self.logic.mistake

    @property
    def can_be_mended(self) -> bool:
        """Whether there is a fault of a kind that a fix is looked for."""
        has_fault = any(finding.id not in UNMENDED for finding in self.findings)
        if all(finding.id not in UNFINISHED for finding in self.findings):
            has_fault = has_fault or self.verdict is not Verdict.AC
        is_one_file = not (self.source and self.source.project)
        return (
            has_fault
            and is_one_file
            and self.logic.verdict is not Verdict.CE
            and self.can_be_watched
        )

    @property
    def was_fix_stopped(self) -> bool:
        return Cutoff(Stage.MENDING, Limit.STOPPED) in self.cut_short

    @property
    def can_be_watched(self) -> bool:
        from tilemax.code.probes import INSTRUMENTS  # a right program need not wait for it

        return self.source is not None and self.source.language in INSTRUMENTS

    @property
    def boards_not_run(self) -> int:
        is_partial = self.passed is not None and Stage.TESTING in dict(self.cut_short)
        return self.boards - self.boards_run if is_partial else 0

    def without_anatomy(self) -> "Report":
        """To keep: the anatomy holds whole traces, and only the mender needs it."""
        return replace(self, anatomy=None, behind=self.behind and self.behind.without_anatomy())

    def extended(
        self, more: Iterable[Finding], behind: "Report | None", cut_short: Iterable[Cutoff]
    ) -> "Report":
        """With further findings and those from behind an obstacle, in the order to fix them."""
        hidden = behind.findings if behind else []
        report = self
        if behind and behind.stand_ins != self.stand_ins:
            told = {finding.summary for finding in self.findings}
            hidden = [f for f in hidden if f.area is not Area.TIME and f.summary not in told]
            hidden = list(map(seen_behind_moves, hidden))
            is_right = behind.logic.verdict is Verdict.AC
            boards = behind.logic.boards_run if is_right else behind.boards_behind_moves
            report = replace(
                self, boards_behind_moves=boards, mistake=None if hidden else self.mistake
            )
        elif behind:
            report = replace(
                self, behind=behind.logic, boards_behind_moves=behind.boards_behind_moves
            )
        findings = list(self.findings)
        for group in (hidden, more):
            known = {finding.id for finding in findings if finding.id}
            findings += [finding for finding in group if finding.id not in known]
        findings.sort(key=lambda finding: list(Area).index(finding.area))
        later = [c for c in behind.cut_short if c.stage is not Stage.TESTING] if behind else []
        cutoffs = tuple(Cutoff(*pair) for pair in dict([*cut_short, *later]).items())
        parts = [*self.parts, *(behind.parts if behind else ())]
        return replace(report, findings=findings, parts=parts, cut_short=cutoffs)

    def to_dict(self, lang: str = "en", hint: bool = False) -> dict[str, object]:
        """What `tilemax check --json` prints."""
        return {
            **({} if self.file is None else {"file": self.file, "passed": self.passed}),
            "verdict": str(self.verdict),
            "boards_run": self.boards_run,
            "first_failure": self.first_failure,
            "counterexample": self.counterexample and self.counterexample.to_dict(),
            "mistake": self.mistake,
            "symptom": self.symptom and str(self.symptom),
            "message": str(self.message),
            "slowest_seconds": round(self.slowest_seconds, 3),
            "parts": [part.to_dict() for part in self.parts],
            "findings": [finding.to_dict(lang) for finding in self.findings],
            "cut_short": {str(stage): str(limit) for stage, limit in self.cut_short},
            "fix": self.fix and self.fix.to_dict(lang, hint),
        }


def seen_behind_moves(finding: Finding) -> Finding:
    remarks = [r for r in evidence_of(finding).remarks if r != words.BEHIND_MOVES]
    return with_remarks(finding, (*remarks, words.BEHIND_MOVES))
