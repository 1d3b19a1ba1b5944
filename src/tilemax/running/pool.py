"""A worker for each core, and the scratch folder that they share."""

import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue

from tilemax.checking.runner import Outcome
from tilemax.errors import cause_of
from tilemax.running.disk import Disk, raise_if_full
from tilemax.running.folders import remove
from tilemax.running.health import Health
from tilemax.running.worker import Batch, Cancelled, Worker, cannot_run
from tilemax.search.machine import usable_cores

MOST_WORKERS = 8  # each may take the whole memory limit
HOSTS_PER_CORE = 3  # in a class, a program's runs may go to every core in turn


class Pool:
    """Several threads may use it, and any may close it under the others."""

    def __init__(self) -> None:
        self.size = min(usable_cores(), MOST_WORKERS)
        self.threads = ThreadPoolExecutor(self.size)
        self.workers: list[Worker] = []
        self.idle: SimpleQueue[Worker] = SimpleQueue()
        self.hosts: list[Worker] = []  # idle ones for residents, the longest idle first
        self.batches: set[Batch] = set()
        self.users: set[object] = set()
        self.health, self.disk = Health(), Disk()
        self.lock, self.closed = threading.Lock(), False
        with clear_errors():
            self.scratch = Path(tempfile.mkdtemp(prefix="tilemax-")).resolve()

    def close(self) -> None:
        """Ends every process and removes the scratch folder, however often it is interrupted."""
        try:
            with self.lock:
                self.closed = True
            for batch in list(self.batches):
                batch.cancel()
            self.threads.shutdown()
            for worker in self.workers:
                worker.close()
            remove(self.scratch)
        except KeyboardInterrupt:
            self.close()
            raise

    @contextmanager
    def kept_open(self) -> Iterator[None]:
        with self.lock, clear_errors():
            if self.closed:
                raise Cancelled
            yield

    @property
    def share(self) -> int:
        """How many runs one user may have under way. Alone, it may queue some as well."""
        users = len(self.users)
        return -(-self.size // users) if users > 1 else 2 * self.size

    @contextmanager
    def new_batch(self) -> Iterator[Batch]:
        batch = Batch()
        with self.kept_open():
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

        self.start()
        with self.kept_open():
            return self.threads.submit(on_an_idle_worker)

    def start(self) -> None:
        """From now on the scratch folder is removed even if this process is killed."""
        with self.kept_open():
            while len(self.workers) < self.size:
                self.idle.put(self.new_worker())

    def new_worker(self) -> Worker:
        self.workers.append(Worker(self.scratch, len(self.workers), self.disk))
        return self.workers[-1]

    @contextmanager
    def host_for(self, command: list[str]) -> Iterator[Worker]:
        """A further worker, for one that is at work. The command may stay in it already."""
        with self.kept_open():
            # Always in this order, so that one JVM does the compiling and only that one warms up.
            fitting = [host for host in self.workers if host.resident == command]
            fitting = [host for host in fitting if host in self.hosts]
            fitting = fitting or [host for host in self.hosts if not host.resident]
            is_full = len(self.workers) >= self.size * (1 + min(len(self.users), HOSTS_PER_CORE))
            if idle := fitting or (self.hosts if is_full else []):
                self.hosts.remove(host := idle[0])
            else:
                host = self.new_worker()
        host.resident = command
        try:
            yield host
        finally:
            with self.lock:
                self.hosts.append(host)

    def dismiss(self, builds: list[Path]) -> None:
        """Ends the residents that were started from these folders."""
        with self.lock:
            for host in self.hosts:
                if not self.closed and any(str(b) in "".join(host.resident) for b in builds):
                    host.dismiss()


@contextmanager
def clear_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise_if_full(error)
        raise cannot_run(cause_of(error)) from None
