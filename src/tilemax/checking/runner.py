"""The question that a runner answers: what does this source print for this input?"""

from collections.abc import Callable, Generator, Iterable
from typing import NamedTuple, Protocol

from tilemax.source import Source
from tilemax.word import Word

MOST_OUTPUT = 8 << 20  # bytes


class Verdict(Word):
    AC = "AC"
    WA = "WA"
    RE = "RE"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    CE = "CE"


class Limits(NamedTuple):
    seconds: float
    megabytes: int


class Outcome(NamedTuple):
    output: str  # all of it
    errors: str = ""  # its start and its end
    exit_code: int = 0
    exceeded: Verdict | None = None  # TLE, MLE or OLE
    seconds: float = 0.0
    starved: bool = False  # it ran out of time without having had a core to itself


class BuildError(Exception):
    """The source does not compile. The text is the compiler's."""


class Program(Protocol):
    def run(
        self, inputs: Iterable[str], limits: Limits, with_file: bool = True
    ) -> Generator[Outcome]:
        """An outcome for each input, in order; no run sees what another left behind.

        It may read ahead in `inputs`. Closing the generator ends the runs under way.
        `with_file` offers the input as input.txt too.
        """


class Runner(Protocol):
    def build(self, source: Source | None, meanwhile: Callable[[], bool] = bool) -> Program:
        """Raises BuildError. Without a source, it is the command that the runner was made for.

        While it waits, it may call `meanwhile` to use the time, until that returns False.
        """
