"""Running a built program on boards, and judging each run."""

import re
from collections.abc import Generator, Iterable, Mapping
from contextlib import closing
from itertools import tee
from typing import NamedTuple

from tilemax.cases.contest import CONTEST_MAX_SIZE, Case
from tilemax.checking.runner import INPUT_FILE, Input, Limits, Outcome, Program, Verdict

BLANKS = " \t\n\r\f\v"  # what a judge ignores; `str.strip` would take U+3000 too
LONGEST_GOT = 2000
OUT_OF_MEMORY = re.compile(r"OutOfMemoryError|^MemoryError|heap out of memory", re.MULTILINE)


class Run(NamedTuple):
    case: Case
    verdict: Verdict
    got: str  # the output, shortened
    number: int | None  # if it ended well and printed one plain integer
    answer_among_other_text: bool
    outcome: Outcome  # without the output, since many runs are kept
    grid: tuple[int, ...] | None = None  # if one move was asked for, and it printed a board

    @property
    def failed(self) -> bool:
        return self.verdict is not Verdict.AC

    def agrees_with(self, other: "Run") -> bool:
        # Debug text may well hold a time or an address.
        return (self.verdict, self.number, self.grid) == (other.verdict, other.number, other.grid)


History = Mapping[str, Run]  # by the input


def input_for(case: Case, other_files: dict[str, str] | None = None) -> Input:
    text = case.text
    expected = case.expected if case.board.size < CONTEST_MAX_SIZE else None
    return Input(text, ((INPUT_FILE, text), *(other_files or {}).items()), expected)


def judge(case: Case, outcome: Outcome) -> Run:
    output = outcome.output.strip(BLANKS)
    if outcome.exceeded:
        verdict = outcome.exceeded
    elif outcome.exit_code:
        verdict = Verdict.MLE if OUT_OF_MEMORY.search(outcome.errors) else Verdict.RE
    else:
        verdict = Verdict.AC if case.accepts(output) else Verdict.WA
    kept = outcome._replace(output="", trace="")
    if case.problem:
        has_ended = verdict in (Verdict.AC, Verdict.WA)
        grid = case.problem.board_in(output, case.games) if has_ended else None
        return Run(case, verdict, shortened(output), None, False, kept, grid)
    is_number = verdict in (Verdict.AC, Verdict.WA) and re.fullmatch("-?[0-9]{1,30}", output)
    has_answer = (
        verdict is Verdict.WA
        and output != f"-{case.answer}"
        and re.search(f"(?<![0-9])0*{case.answer}(?![0-9])", output) is not None
    )
    number = int(output) if is_number else None
    return Run(case, verdict, shortened(output), number, has_answer, kept)


def shortened(output: str) -> str:
    """The end of a long output, with long runs of blanks cut so that they hide nothing."""
    if len(output) > LONGEST_GOT:
        output = re.sub(f"([{BLANKS}]{{2}})[{BLANKS}]{{20,}}", r"\1", output)
    return output[-LONGEST_GOT:]


class Tester:
    """Only the runs that a caller took count, however far the runner has read ahead."""

    def __init__(self, program: Program, limits: Limits, known: History | None = None) -> None:
        self.program, self.limits = program, limits
        self.history = dict(known or {})

    def try_out(
        self, cases: Iterable[Case], with_file: bool = True, may_pass: bool = True
    ) -> Generator[Run]:
        """Runs that leave no mark on the history. Unless they may pass, each gets a process."""
        to_start, to_judge = tee(cases)
        inputs: Iterable[Input] = map(input_for, to_start)
        if not with_file:
            inputs = (given._replace(files=()) for given in inputs)
        if not may_pass:
            inputs = (given._replace(expected=None) for given in inputs)
        with closing(self.program.run(inputs, self.limits)) as outcomes:
            for outcome in outcomes:
                yield judge(next(to_judge), outcome)

    def repeats(self, first: Run, with_file: bool = True, times: int = 2) -> bool:
        """Whether the program does the same on that board again."""
        if first.verdict in (Verdict.TLE, Verdict.MLE):  # near a limit, runs differ anyway
            return True
        with closing(self.try_out([first.case] * times, with_file, not first.failed)) as runs:
            return all(first.agrees_with(run) or run.verdict is Verdict.TLE for run in runs)

    def run(self, cases: Iterable[Case]) -> Generator[Run]:
        with closing(self.try_out(cases)) as runs:
            for run in runs:
                self.history[run.case.text] = run
                yield run

    def run_new(self, cases: Iterable[Case], or_with: Verdict | None = None) -> Generator[Run]:
        """Runs, once each, the boards that are new or whose last verdict was `or_with`."""
        known = {text for text, run in self.history.items() if run.verdict is not or_with}

        def new_cases() -> Generator[Case]:
            for case in cases:
                if case.text not in known:
                    known.add(case.text)
                    yield case

        return self.run(new_cases())
