"""One place to run a command: a supervisor process, and a folder of its own."""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tilemax.checking.runner import MOST_OUTPUT, Limits, Outcome, Verdict
from tilemax.errors import TilemaxError
from tilemax.phrase import Phrase
from tilemax.reading.decode import encoding_of
from tilemax.running.disk import Disk
from tilemax.running.folders import RunFolder
from tilemax.running.protocol import RESIDENTS_INPUT, RESIDENTS_OUTPUT, Reply, Request

KEPT_ERRORS = 32 << 10  # bytes, at the start and at the end
START_SUPERVISOR = (
    "import sys; sys.path[:] = sys.argv[2:]; "
    "from tilemax.running.supervisor import serve; serve(sys.argv[1])"
)


class Job(NamedTuple):
    command: list[str]
    folder: Path
    environment: Mapping[str, str]  # besides the user's
    text: str = ""  # for standard input
    inherits_environment: bool = True
    folder_bytes: int | None = None  # the most that it may keep in its folder
    order: str | None = None  # for a command that stays; see resident.py


class Cancelled(Exception):
    """Nobody waits for this run any more."""


class Batch:
    """Runs that are cancelled together."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.cancelled = False
        self.busy: set[Worker] = set()

    def cancel(self) -> None:
        with self.lock:
            self.cancelled = True
            for worker in self.busy:
                worker.send(None)


class Worker:
    def __init__(self, scratch: Path, number: int, disk: Disk) -> None:
        self.disk = disk
        self.home = scratch / f"worker{number}"
        self.home.mkdir()
        self.folder = RunFolder(self.home / "run")
        self.streams = [self.home / name for name in ("in", "out", "err")]
        self.resident: list[str] = []  # the command that stays in it
        self.last_place: Job | None = None  # whose environment the supervisor has
        paths = [str(Path(__file__).parents[2]), *map(os.path.abspath, sys.path)]
        self.supervisor = subprocess.Popen(
            [sys.executable, "-S", "-c", START_SUPERVISOR, str(scratch), *paths],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=os.sep,
            # Ctrl-C is for tilemax alone, which then has the supervisor clean up.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),  # a console of its own
        )
        assert self.supervisor.stdin and self.supervisor.stdout
        self.requests, self.replies = self.supervisor.stdin, self.supervisor.stdout

    def close(self) -> None:
        with suppress(OSError):
            self.requests.close()
        self.supervisor.wait()
        self.replies.close()

    def send(self, request: Request | None) -> None:
        with suppress(OSError):  # the missing reply tells
            self.requests.write(json.dumps(request).encode() + b"\n")
            self.requests.flush()

    def run(self, job: Job, limits: Limits, batch: Batch) -> Outcome:
        stdin, stdout, stderr = self.streams
        if job.order is None:
            write_anew(stdout, b"")
            write_anew(stderr, b"")
        else:
            stdin, stdout = job.folder / RESIDENTS_INPUT, job.folder / RESIDENTS_OUTPUT
            stderr.write_bytes(b"")  # the resident keeps it open
        write_anew(stdin, job.text.encode())
        place = job._replace(command=[], text="", order=None)
        environment = None if place == self.last_place else environment_for(job)
        request = Request(
            job.command,
            str(job.folder),
            environment,
            str(stdin),
            str(stdout),
            str(stderr),
            limits.seconds,
            limits.megabytes << 20,
            MOST_OUTPUT,
            job.folder_bytes,
            job.order,
        )
        self.last_place = None  # unless it is asked
        reply = self.ask(request, batch)
        self.last_place = place
        errors = ends_of(stderr, KEPT_ERRORS)
        self.disk.ensure_room(self.home, errors)
        if reply.error:
            raise cannot_run(Phrase(reply.error))
        return Outcome(
            output=ends_of(stdout, KEPT_ERRORS if reply.exceeded else MOST_OUTPUT // 2),
            errors=errors,
            exit_code=reply.exit_code,
            exceeded=Verdict(reply.exceeded) if reply.exceeded else None,
            seconds=reply.seconds,
            starved=reply.starved,
            cpu_seconds=reply.cpu_seconds,
        )

    def dismiss(self) -> None:
        """Ends the command that stays in it."""
        with suppress(ValueError):  # it may have been closed
            self.send(Request([]))
        self.resident = []

    def ask(self, request: Request, batch: Batch) -> Reply:
        with batch.lock:
            if batch.cancelled:
                raise Cancelled
            self.send(request)
            batch.busy.add(self)
        answer = self.replies.readline()
        with batch.lock:
            batch.busy.remove(self)
            if batch.cancelled:
                raise Cancelled
        if not answer:
            raise TilemaxError("cannot run the program: the process that supervises it has ended")
        return Reply(*json.loads(answer))


def cannot_run(cause: str | None) -> TilemaxError:
    return TilemaxError(Phrase("cannot run the program: {error}", error=cause))


def write_anew(path: Path, data: bytes) -> None:
    """A new file, in case a process that escaped still has the last one open."""
    with suppress(OSError):
        os.unlink(path)
    path.write_bytes(data)
    os.chmod(path, 0o666)  # a sandbox's own user may open it again, as /dev/stdin


def environment_for(job: Job) -> dict[str, str]:
    environment = {
        **(os.environ if job.inherits_environment else {}),
        **job.environment,
        **dict.fromkeys(("TMPDIR", "TEMP", "TMP", "PWD"), str(job.folder)),
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONIOENCODING": "utf-8",
        "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1",
        "NO_COLOR": "1",
        "LANGUAGE": "en",  # compilers' messages are read, and this outranks the locale
    }
    environment.pop("FORCE_COLOR", None)  # Node would colour the number that it prints
    if sys.platform == "linux":
        environment["LC_ALL"] = "C.UTF-8"  # Java cannot open Korean file names without it
    return environment


def ends_of(path: Path, kept: int) -> str:
    """The text of a file; of a long one, the first and the last `kept` bytes."""
    if not path.is_file() or path.is_symlink():  # a link could lead out of the sandbox
        return ""
    with path.open("rb") as file:
        length = os.fstat(file.fileno()).st_size
        if length <= 2 * kept:
            return decoded(file.read(length))
        start = file.read(kept)
        file.seek(length - kept)
        return f"{decoded(start)}\n...\n{decoded(file.read(kept))}"


def decoded(data: bytes) -> str:
    return data.decode(encoding_of(data) or "utf_8", "replace").replace("\r\n", "\n")
