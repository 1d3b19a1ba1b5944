"""A user's program in its scratch folder: runs it on boards, in parallel, and gives verdicts."""

import re
import shutil
import tempfile
import threading
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import tee
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from tilemax.board import Board
from tilemax.errors import TilemaxError
from tilemax.judge.contest import Case
from tilemax.judge.launching import Launcher, environment_for
from tilemax.judge.process import Ending, Limits, kill_strays, run_process
from tilemax.search.team import usable_cores

MOST_WORKERS = 8  # each may take the whole memory limit
OUT_OF_MEMORY = re.compile(r"OutOfMemoryError|^MemoryError|heap out of memory", re.MULTILINE)


class Run(NamedTuple):
    case: Case
    verdict: str
    ending: Ending

    @property
    def failed(self) -> bool:
        return self.verdict != "AC"

    @property
    def got(self) -> str:
        return self.ending.output.strip()

    @property
    def number(self) -> int | None:
        """What the program answered, if it ended well and printed one plain integer."""
        plain = self.verdict in ("AC", "WA") and re.fullmatch("-?[0-9]{1,30}", self.got)
        return int(self.got) if plain else None

    @property
    def has_answer_among_other_text(self) -> bool:
        found = re.search(f"(?<![0-9])0*{self.case.answer}(?![0-9])", self.got)
        return self.verdict == "WA" and bool(found) and self.got != f"-{self.case.answer}"

    def agrees_with(self, other: "Run") -> bool:
        # Debug text may well hold a time or an address.
        return (self.verdict, self.number) == (other.verdict, other.number)


def verdict_of(ending: Ending, answer: int) -> str:
    if ending.exceeded:
        return ending.exceeded
    if ending.exit_code:
        return "MLE" if OUT_OF_MEMORY.search(ending.errors) else "RE"
    return "AC" if ending.output.strip() == str(answer) else "WA"


class Program:
    def __init__(self, launcher: Launcher, limits: Limits) -> None:
        self.launcher, self.limits = launcher, limits
        self.workers = min(usable_cores(), MOST_WORKERS)
        self.pool = ThreadPoolExecutor(self.workers)
        self.scratch = Path(tempfile.mkdtemp(prefix="tilemax-"))
        self.cancels = [threading.Event()]
        self.history: dict[Board, Run] = {}

    def close(self) -> None:
        for cancel in self.cancels:
            cancel.set()
        self.pool.shutdown(cancel_futures=True)
        kill_strays(self.scratch)
        shutil.rmtree(self.scratch, ignore_errors=True)

    def start_build(self) -> Future[str | None]:
        return self.pool.submit(self.launcher.build, self.scratch, self.cancels[0])

    def run_once(self, case: Case, cancel: threading.Event, limits: Limits, with_file: bool) -> Run:
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        stdin = folder / ("input.txt" if with_file else "board")
        try:
            stdin.write_bytes(f"{case.board}\n".encode())
            command = self.launcher.prepare(folder)
            environment = environment_for(self.scratch, folder)
            ending = run_process(command, folder, stdin, environment, limits, cancel)
        except OSError as error:
            raise TilemaxError(f"cannot run the program: {error.strerror}") from None
        finally:
            shutil.rmtree(folder, ignore_errors=True)
        return Run(case, verdict_of(ending, case.answer), ending)

    def run_alone(self, case: Case, limits: Limits | None = None, with_file: bool = True) -> Run:
        arguments = (case, self.cancels[0], limits or self.limits, with_file)
        return self.pool.submit(self.run_once, *arguments).result()

    def run_all(self, cases: Iterable[Case]) -> Generator[Run]:
        """Runs in the order of `cases`, whichever ends first. Closing it ends those under way."""
        cancel = threading.Event()
        self.cancels.append(cancel)
        pending: deque[Future[Run]] = deque()
        try:
            for case in cases:
                pending.append(self.pool.submit(self.run_once, case, cancel, self.limits, True))
                while pending and (pending[0].done() or len(pending) >= 2 * self.workers):
                    yield self.remember(pending.popleft().result())
            while pending:
                yield self.remember(pending.popleft().result())
        finally:
            cancel.set()
            self.cancels.remove(cancel)
            for future in pending:
                future.cancel()

    def run_fairly(self, cases: Iterable[Case]) -> Generator[Run]:
        """Like `run_all`, but a run that timed out without a whole core is repeated alone."""
        remaining = iter(cases)
        while True:
            started, remaining = tee(remaining)
            with closing(self.run_all(started)) as runs:
                for run in runs:
                    next(remaining)
                    if run.ending.starved:
                        break
                    yield run
                else:
                    return
            yield self.remember(self.run_alone(run.case))

    def remember(self, run: Run) -> Run:
        self.history[run.case.board] = run
        return run

    def run_new(self, cases: Iterable[Case], deadline: float) -> Generator[Run]:
        """Like `run_all`, but only on boards not yet run, and only until the deadline."""
        with closing(self.run_all(c for c in cases if c.board not in self.history)) as runs:
            for run in runs:
                yield run
                if monotonic() > deadline:
                    return
