"""The public `check_all`: many submissions on one set of boards and one pool of workers."""

import os
import pathlib
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from queue import Empty, Queue

from tilemax.check_program import Cases, ProgressFunction, ensure_kind, settings_from
from tilemax.checking.checker import check_source
from tilemax.checking.impatience import ImpatientRunner, Slow
from tilemax.checking.projects import in_their_files
from tilemax.checking.report import DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT, Report, Stage
from tilemax.checking.runner import Verdict
from tilemax.checking.settings import DEFAULT_BOARDS, Settings
from tilemax.checking.subject import BuildsOnce
from tilemax.errors import TilemaxError
from tilemax.handins.downloads import Downloads, ensure_programs
from tilemax.handins.programs import Program
from tilemax.running.disk import DiskFull
from tilemax.running.pool import Pool, clear_errors
from tilemax.running.runner import ProcessRunner
from tilemax.running.sandbox import Sandbox
from tilemax.search.driver import CONTEST_MOVES

PROGRESS_SECONDS = 0.2

Path = str | os.PathLike[str]


def check_all(
    sources: Path | Iterable[Path],
    *,
    moves: int = CONTEST_MOVES,
    boards: int = DEFAULT_BOARDS,
    cases: Cases = (),
    seed: int = 0,
    time_limit: float = DEFAULT_TIME_LIMIT,
    memory_limit: int = DEFAULT_MEMORY_LIMIT,
    strict: bool = False,
    sandbox: bool = True,
    format: str | None = None,
    pypy: bool = False,
    progress: ProgressFunction | None = None,
    finished: Callable[[Report], object] | None = None,
) -> list[Report]:
    """Checks every program in these files, folders and archives, as `check` does, on every board.

    The reports have `file` and `passed`, and are in the order of the files. `finished` gets
    each as soon as it is ready. It and `progress` are called on the calling thread.
    """
    is_one = isinstance(sources, str | os.PathLike) or not isinstance(sources, Iterable)
    given = [sources] if is_one else list(sources)  # type: ignore[arg-type]
    paths = [os.fsdecode(path) for path in given if isinstance(path, str | os.PathLike)]
    ensure_kind("sources", sources, len(paths) == len(given), "a path or paths")
    ensure_kind("finished", finished, finished is None or callable(finished), "a function")
    settings = settings_from(
        moves, boards, cases, seed, time_limit, memory_limit, strict, progress, format, pypy
    )
    reports = {}
    with closing(Pool()) as pool:
        ensure_programs(hand_ins := Downloads(unpacking_folder(pool)).hand_ins(paths))
        programs = [program for hand_in in hand_ins for program in hand_in.programs]
        for _, report in Grading(programs, settings, pool, paths, sandbox).reports():
            reports[report.file] = report
            if finished:
                finished(report)
    return [reports[program.file] for program in programs]


def unpacking_folder(pool: Pool) -> pathlib.Path:
    pool.start()
    with clear_errors():
        (folder := pool.scratch / "handed-in").mkdir()
    return folder


class Grading:
    """Has as many programs under way as there are workers, and puts off those that are slow."""

    def __init__(
        self,
        programs: list[Program],
        settings: Settings,
        pool: Pool,
        paths: list[str],
        sandbox: bool,
    ) -> None:
        self.settings, self.pool = settings, pool
        self.sandbox = Sandbox([pool.scratch, *paths]) if sandbox else None
        self.plan = settings.plan()
        self.waiting = deque(
            (program, False) for program in programs
        )  # with whether it was put off
        self.ready: Queue[tuple[Program, Report] | DiskFull] = Queue()
        self.shares_done = {program.file: 0.0 for program in programs}

    def reports(self) -> Iterator[tuple[Program, Report]]:
        """As they are finished. Raises DiskFull, after which no result could be trusted."""
        self.settings.progress(Stage.BUILDING, 0.0)
        if self.waiting:
            self.plan.mine(self.settings.boards)
        left = total = len(self.waiting)
        for _ in range(min(self.pool.size, total)):
            threading.Thread(target=self.work, daemon=True).start()
        while left:
            self.settings.progress(Stage.TESTING, sum(self.shares_done.values()) / total)
            try:
                finished = self.ready.get(timeout=PROGRESS_SECONDS)
            except Empty:
                continue
            if isinstance(finished, DiskFull):
                raise finished
            left -= 1
            yield finished

    def work(self) -> None:
        with suppress(IndexError):
            while not self.pool.closed:
                program, was_put_off = self.waiting.popleft()
                try:
                    report = self.report_on(program, is_patient=was_put_off or not self.waiting)
                except Slow:
                    self.waiting.append((program, True))
                except DiskFull as error:
                    self.ready.put(error)
                    return
                else:
                    self.shares_done[program.file] = 1.0
                    self.ready.put((program, replace(report, file=program.file)))

    def report_on(self, program: Program, is_patient: bool) -> Report:
        def progress(stage: Stage, done: float) -> None:
            if stage is Stage.TESTING:  # it may begin again behind an obstacle
                self.shares_done[program.file] = max(done, self.shares_done[program.file])

        settings = replace(self.settings, every_board=True, progress=progress)
        try:
            if not program.source:
                raise TilemaxError(program.problem)
            with closing(ProcessRunner(self.pool, None, self.sandbox, settings.pypy)) as processes:
                runner = BuildsOnce(processes)
                first = runner if is_patient else ImpatientRunner(runner)
                report = in_their_files(check_source(first, program.source, settings, self.plan))
                if not settings.fix:
                    return report.without_anatomy()
                from tilemax.mending.mender import mend

                return mend(runner, report, settings).without_anatomy()
        except DiskFull:
            raise
        except Exception as error:  # whatever one submission brings about, the others go on
            message = error.args[0] if isinstance(error, TilemaxError) else repr(error)
            return replace(settings.blank_report(Verdict.JE), message=message)
