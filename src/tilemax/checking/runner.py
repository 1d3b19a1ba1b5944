"""The question that a runner answers: what does this source print for this input?"""

from collections.abc import Callable, Generator, Iterable
from typing import NamedTuple, Protocol

from tilemax.source import Source
from tilemax.word import Word

MOST_OUTPUT = 8 << 20  # bytes
STACK_BYTES = 256 << 20  # the judge bounds the stack only by the memory limit
INPUT_FILE, TRACE_FILE = "input.txt", "tilemax.trace"


class Verdict(Word):
    AC = "AC"
    WA = "WA"
    RE = "RE"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    CE = "CE"
    JE = "JE"  # one of a class could not be checked


class Limits(NamedTuple):
    seconds: float
    megabytes: int
    is_fresh: bool = False  # where runs share an interpreter, this one must not


class Input(NamedTuple):
    text: str
    files: tuple[tuple[str, str], ...] = ()  # names and texts, for the program's folder
    expected: str | None = None  # if a run that prints this need not have a process of its own


class Outcome(NamedTuple):
    output: str  # all of it
    errors: str = ""  # its start and its end, with the source under the name that it was given
    exit_code: int = 0
    exceeded: Verdict | None = None  # TLE, MLE or OLE
    seconds: float = 0.0
    starved: bool = False  # it ran out of time without having had a core to itself
    cpu_seconds: float = 0.0
    trace: str = ""  # what it wrote to TRACE_FILE


class BuildError(Exception):
    """The source does not compile. The text is the compiler's."""


class Program(Protocol):
    def run(self, inputs: Iterable[Input], limits: Limits) -> Generator[Outcome]:
        """An outcome for each input, in order; no run sees what another left behind.

        It may read ahead in `inputs`. Closing the generator ends the runs under way.
        """


class Runner(Protocol):
    def build(self, source: Source | None, meanwhile: Callable[[], bool] = bool) -> Program:
        """Raises BuildError. Without a source, it is the command that the runner was made for.

        While it waits, it may call `meanwhile` to use the time, until that returns False.
        """


class Ahead(Protocol):
    """A runner that can begin a build which may be asked for later."""

    def prepare(self, make_source: Callable[[], Source | None]) -> None: ...

    def abandon(self) -> None:
        """It is unlikely to be needed."""
