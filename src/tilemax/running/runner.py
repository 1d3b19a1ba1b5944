"""Builds programs in a scratch folder, and runs them on all cores."""

import tempfile
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from itertools import tee
from pathlib import Path
from queue import SimpleQueue

from tilemax.checking.runner import MOST_OUTPUT, TRACE_FILE, BuildError, Input, Limits, Outcome
from tilemax.errors import Phrase, TilemaxError
from tilemax.running.build import Build
from tilemax.running.commands import Command
from tilemax.running.folders import remove
from tilemax.running.worker import Batch, Cancelled, Job, Worker, ends_of
from tilemax.search.machine import usable_cores
from tilemax.source import Source

MOST_WORKERS = 8  # each may take the whole memory limit
BUILD_LIMITS = Limits(seconds=120, megabytes=4096)


class ProcessRunner:
    def __init__(self, command: Command | None = None) -> None:
        self.command = command
        self.count = min(usable_cores(), MOST_WORKERS)
        self.pool = ThreadPoolExecutor(self.count)
        self.workers: list[Worker] = []
        self.idle: SimpleQueue[Worker] = SimpleQueue()
        self.batches: set[Batch] = set()
        with clear_errors():
            self.scratch = Path(tempfile.mkdtemp(prefix="tilemax-"))

    def close(self) -> None:
        """Ends every process and removes the scratch folder, however often it is interrupted."""
        try:
            for batch in list(self.batches):
                batch.cancel()
            self.pool.shutdown(cancel_futures=True)
            for worker in self.workers:
                worker.close()
            remove(self.scratch)
        except KeyboardInterrupt:
            self.close()
            raise

    @contextmanager
    def new_batch(self) -> Iterator[Batch]:
        batch = Batch()
        self.batches.add(batch)
        try:
            yield batch
        finally:
            batch.cancel()
            self.batches.discard(batch)

    def submit(self, work: Callable[[Worker], Outcome]) -> Future[Outcome]:
        def on_an_idle_worker() -> Outcome:
            worker = self.idle.get()
            try:
                with clear_errors():
                    return work(worker)
            finally:
                self.idle.put(worker)

        with clear_errors():
            while len(self.workers) < self.count:
                self.workers.append(Worker(self.scratch, len(self.workers)))
                self.idle.put(self.workers[-1])
        return self.pool.submit(on_an_idle_worker)

    def build(
        self, source: Source | None, meanwhile: Callable[[], bool] = bool
    ) -> "ProcessProgram":
        if source is None:
            assert self.command
            return ProcessProgram(self, self.command)
        with clear_errors():
            build = Build(source, Path(tempfile.mkdtemp(prefix="build", dir=self.scratch)))
        with self.new_batch() as batch:
            job = Job(build.build_command(), build.folder, build.environment)
            building = self.submit(lambda worker: worker.run(job, BUILD_LIMITS, batch))
            while not building.done() and meanwhile():
                continue
            outcome = building.result()
        if outcome.exceeded or outcome.exit_code:
            message = build.in_own_terms(outcome.output + outcome.errors, build.folder)
            raise BuildError(message or "the compiler did not finish")
        build.finish()
        return ProcessProgram(self, build)


class ProcessProgram:
    def __init__(self, runner: ProcessRunner, launch: Build | Command) -> None:
        self.runner, self.launch = runner, launch

    def run(self, inputs: Iterable[Input], limits: Limits) -> Generator[Outcome]:
        """A run that timed out without a whole core is repeated alone."""
        remaining = iter(inputs)
        while True:
            started, remaining = tee(remaining)
            with closing(self.run_together(started, limits)) as outcomes:
                for outcome in outcomes:
                    given = next(remaining)
                    if outcome.starved:
                        break
                    yield outcome
                else:
                    return
            yield from self.run_together([given], limits)

    def run_one(self, given: Input, limits: Limits, batch: Batch, worker: Worker) -> Outcome:
        if batch.cancelled:
            raise Cancelled
        folder = worker.folder.path
        worker.folder.reset(self.launch.files)
        for name, text in given.files:
            (folder / name).write_bytes(text.encode())
        job = Job(self.launch.command(limits), folder, self.launch.environment, given.text)
        outcome = worker.run(job, limits, batch)
        outcome = outcome._replace(errors=self.launch.in_own_terms(outcome.errors, folder))
        if (folder / TRACE_FILE).is_file():
            return outcome._replace(trace=ends_of(folder / TRACE_FILE, MOST_OUTPUT))
        return outcome

    def run_together(self, inputs: Iterable[Input], limits: Limits) -> Generator[Outcome]:
        pending: deque[Future[Outcome]] = deque()
        with self.runner.new_batch() as batch:
            for given in inputs:
                pending.append(self.runner.submit(partial(self.run_one, given, limits, batch)))
                while pending and (pending[0].done() or len(pending) >= 2 * self.runner.count):
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()


@contextmanager
def clear_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise TilemaxError(
            Phrase("cannot run the program: {error}", error=error.strerror)
        ) from None
