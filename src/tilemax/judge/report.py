"""What checking a program found."""

from dataclasses import dataclass

from tilemax.board import Board


@dataclass(frozen=True)
class Counterexample:
    board: Board
    expected: int
    got: str  # what the program printed; of a long output, the end
    line: str  # the shortest line that makes `expected`


@dataclass(frozen=True)
class Report:
    """`verdict` is AC, WA, RE, TLE, MLE, OLE or CE. AC is evidence, not proof."""

    verdict: str
    boards_run: int
    first_failure: int | None = None  # counted from 1
    counterexample: Counterexample | None = None
    mistake: str | None = None
    # Where no mistake is named: too-high, too-low, high-and-low, extra-output, no-output,
    # not-a-number, or unstable for a program that answers differently on the same board.
    symptom: str | None = None
    message: str = ""  # the compiler's, or the end of standard error
    exit_code: int = 0
    slowest_seconds: float = 0.0
    fully_shrunk: bool = True
    reads_input_file: bool = False
