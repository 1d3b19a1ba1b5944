"""The `Runner` on real processes: builds one learner's programs, and runs them on a pool."""

import tempfile
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from functools import partial
from itertools import tee
from pathlib import Path

from tilemax.checking.exit_codes import describe_exit
from tilemax.checking.runner import MOST_OUTPUT, TRACE_FILE, BuildError, Input, Limits, Outcome
from tilemax.code.guards import STOPPED, WouldAct
from tilemax.errors import TilemaxError
from tilemax.running.build import Build
from tilemax.running.commands import Command
from tilemax.running.folders import remove
from tilemax.running.health import BrokenToolchain
from tilemax.running.pool import Pool, clear_errors
from tilemax.running.samples import OUTPUT, sample_in
from tilemax.running.sandbox import Enclosure, Sandbox
from tilemax.running.shims import without_shim
from tilemax.running.toolchains import Installed, find_toolchain
from tilemax.running.worker import Batch, Cancelled, Job, Worker, ends_of
from tilemax.source import Language, Source

BUILD_LIMITS = Limits(seconds=120, megabytes=4096)
READ_AHEAD = 4
SHARED_MISSES = 8  # by which a program's shared runs may fail more often than they pass
QUICK_SECONDS, QUICK_FROM = 0.5, 3  # a usual start takes up to about twice as long as a quick one


class ProcessRunner:
    def __init__(
        self,
        pool: Pool,
        command: Command | None = None,
        sandbox: Sandbox | None = None,
        pypy: bool = False,
    ) -> None:
        self.pool, self.command, self.sandbox, self.pypy = pool, command, sandbox, pypy
        self.folders: list[Path] = []
        self.jvm: list[str] | None = None  # without a sandbox, one resident serves every build
        pool.users.add(self)

    def close(self) -> None:
        self.pool.users.discard(self)
        self.pool.dismiss(self.folders)
        for folder in self.folders:
            remove(folder)

    def build(
        self, source: Source | None, meanwhile: Callable[[], bool] = bool
    ) -> "ProcessProgram":
        if source is None:
            assert self.command
            enclosure = self.sandbox.around(self.command.words[0]) if self.sandbox else None
            return ProcessProgram(self.pool, self.command, enclosure)
        health = self.pool.health
        # Probes and trials are many short runs, which PyPy starts too slowly.
        pypy = self.pypy and not source.companions
        try:
            installed = find_toolchain(source.language, health.faults, pypy)
        except TilemaxError as missing:
            raise health.fault_in(source.language) or missing from None
        prove = partial(self.prove, source.language, installed)
        try:
            if self.sandbox and source.language is Language.GO:
                prove()  # which fills the cache
            try:
                return self.build_with(installed, source, meanwhile, prove)
            except BuildError:
                prove()
                raise
        except BrokenToolchain:
            return self.build(source, meanwhile)  # another may be installed

    def prove(self, language: Language, installed: Installed) -> None:
        """Raises BrokenToolchain unless it builds and runs a program of ours."""

        def fault() -> str | None:
            try:
                program = self.build_with(installed, sample_in(language))
                self.folders.pop()  # it may hold a cache, so it stays as long as the pool
                [outcome] = program.run([Input("")], BUILD_LIMITS._replace(megabytes=512))
            except BuildError as error:
                return str(error)
            if isinstance(program.launch, Build) and self.sandbox:
                self.sandbox.share_go_cache(program.launch.folder)
            is_right = not outcome.exit_code and outcome.output.strip() == OUTPUT
            return None if is_right else outcome.errors or describe_exit(outcome.exit_code)

        self.pool.health.prove(language, installed, fault)

    def build_with(
        self,
        installed: Installed,
        source: Source,
        meanwhile: Callable[[], bool] = bool,
        prove: Callable[[], None] | None = None,
    ) -> "ProcessProgram":
        installed = installed._replace(tool=without_shim(installed.tool, bool(self.sandbox)))
        with self.pool.kept_open():
            self.folders.append(Path(tempfile.mkdtemp(prefix="build", dir=self.pool.scratch)))
            build = Build(source, installed, self.folders[-1], self.jvm)
        enclosure = self.sandbox.around(installed.tool, build.folder) if self.sandbox else None
        program = ProcessProgram(self.pool, build, enclosure, prove)
        if source.is_trial and build.files:  # a script of our own, which needs no syntax check
            return program

        with self.pool.new_batch() as batch:
            building = self.pool.submit(partial(self.compile, build, program, batch))
            while not building.done() and meanwhile():
                continue
            outcome = building.result()
        if outcome.exceeded or outcome.exit_code:
            message = build.in_own_terms(outcome.output + outcome.errors, build.folder)
            raise BuildError(message or "the compiler did not finish")
        with clear_errors():
            build.finish()
        self.jvm = None if self.sandbox else self.jvm or build.jvm
        return program

    def compile(
        self, build: Build, program: "ProcessProgram", batch: Batch, worker: Worker
    ) -> Outcome:
        """A compiler that has started once takes a third of the time for each later source."""
        if build.jvm:
            with self.pool.host_for(build.jvm) as host:
                host.folder.reset({})
                order = build.order_to_compile()
                job = Job(build.jvm, host.folder.path, build.environment, order=order)
                outcome = host.run(job, BUILD_LIMITS, batch)
            if not outcome.exceeded and (not outcome.exit_code or outcome.output):
                return outcome
        job = Job(build.build_command(), build.folder, build.environment)
        return program.start(job, BUILD_LIMITS, batch, worker)


class ProcessProgram:
    def __init__(
        self,
        pool: Pool,
        launch: Build | Command,
        enclosure: Enclosure | None,
        prove: Callable[[], None] | None = None,
    ) -> None:
        """`prove` tests its toolchain, which is done if its first run fails."""
        self.pool, self.launch, self.enclosure, self.prove = pool, launch, enclosure, prove
        self.tries_quick_start = isinstance(launch, Build) and bool(
            launch.toolchain.quick_run and not launch.source.is_trial
        )
        self.chances_to_share = SHARED_MISSES
        # Among many variants, one that is stopped has only failed.
        self.stands_for_a_program = (
            isinstance(launch, Build) and launch.source.is_changed and not launch.source.is_trial
        )

    def run(self, inputs: Iterable[Input], limits: Limits) -> Generator[Outcome]:
        """A run that timed out without a whole core is repeated, with no other of its own."""
        remaining = iter(inputs)
        while True:
            started, remaining = tee(remaining)
            with closing(self.run_together(started, limits)) as outcomes:
                for outcome in outcomes:
                    given = next(remaining)
                    if outcome.starved:
                        break
                    if self.prove and outcome.exit_code and not outcome.exceeded:
                        self.prove()
                    self.prove = None
                    yield outcome
                else:
                    return
            yield from self.run_together([given], limits)

    def run_together(self, inputs: Iterable[Input], limits: Limits) -> Generator[Outcome]:
        pending: deque[Future[Outcome]] = deque()
        with self.pool.new_batch() as batch:
            for given in inputs:
                pending.append(self.pool.submit(partial(self.run_one, given, limits, batch)))
                while pending:
                    under_way = [future for future in pending if not future.done()]
                    # Behind a slow run the others go on, though not without end.
                    if pending[0].done() or len(pending) >= READ_AHEAD * self.pool.share:
                        yield pending.popleft().result()
                    elif len(under_way) >= self.pool.share:
                        wait(under_way, return_when=FIRST_COMPLETED)
                    else:
                        break
            while pending:
                yield pending.popleft().result()

    def run_one(self, given: Input, limits: Limits, batch: Batch, worker: Worker) -> Outcome:
        """A quick start counts only if it ends well, far below any limit."""
        launch = self.launch
        if shared := self.run_shared(given, limits, batch):
            return shared
        if isinstance(launch, Build) and self.tries_quick_start and limits.seconds >= QUICK_FROM:
            command, brief = launch.command(limits, quick=True), limits._replace(seconds=1)
            outcome = self.run_command(command, given, brief, batch, worker)
            if not (outcome.exceeded or outcome.exit_code or outcome.cpu_seconds > QUICK_SECONDS):
                return outcome
            self.tries_quick_start = False
        if isinstance(launch, Command):
            files = launch.files
            outcome = self.run_command(launch.words, given, limits, batch, worker)
            has_failed = not outcome.exceeded and (outcome.exit_code or not outcome.output.strip())
            if not has_failed or files is launch.with_all_files():
                return outcome
        return self.run_command(launch.command(limits), given, limits, batch, worker)

    def run_shared(self, given: Input, limits: Limits, batch: Batch) -> Outcome | None:
        """In a process that stays. A board counts only if it passes, far below any limit."""
        build = self.launch
        if not isinstance(build, Build) or self.chances_to_share <= 0:
            return None
        is_harness = build.source.is_trial and not given.text  # whose runs are in a file
        is_board = given.expected is not None and not build.source.companions
        if not is_harness and not (is_board and limits.seconds >= QUICK_FROM):
            return None
        if not (resident := build.resident(limits, bool(self.enclosure))):
            return None
        command, order = resident
        brief = limits if is_harness else limits._replace(seconds=QUICK_SECONDS)
        with self.pool.host_for(command) as host:
            outcome = self.run_command(command, given, brief, batch, host, order)
        is_right = is_harness or words_in(outcome.output) == words_in(given.expected or "")
        if is_right and not (outcome.exceeded or outcome.exit_code):
            self.chances_to_share += 1
            return outcome
        self.chances_to_share = 0 if outcome.exceeded else self.chances_to_share - 1
        return None

    def run_command(
        self,
        command: list[str],
        given: Input,
        limits: Limits,
        batch: Batch,
        worker: Worker,
        order: str | None = None,
    ) -> Outcome:
        if batch.cancelled:
            raise Cancelled
        folder = worker.folder.path
        worker.folder.reset(self.launch.files)
        for name, text in given.files:
            (folder / name).write_bytes(text.encode())
        job = Job(command, folder, self.launch.environment, given.text, order=order)
        outcome = self.start(job, limits, batch, worker)
        outcome = outcome._replace(errors=self.launch.in_own_terms(outcome.errors, folder))
        if STOPPED in outcome.errors and self.stands_for_a_program:
            raise WouldAct
        return outcome._replace(trace=ends_of(folder / TRACE_FILE, MOST_OUTPUT))

    def start(self, job: Job, limits: Limits, batch: Batch, worker: Worker) -> Outcome:
        if self.enclosure:
            return self.enclosure.run(job, limits, batch, worker)
        return worker.run(job, limits, batch)


def words_in(text: str) -> list[bytes]:
    """Split at the blanks that a judge ignores, and at no others."""
    return text.encode().split()
