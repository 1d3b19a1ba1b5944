"""A helper process that runs commands within limits, one at a time, and leaves none behind.

Being their parent, it knows every process that they start. When its standard input ends, as it
does however tilemax itself ends, it stops them and removes the scratch folder.
"""

import json
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue

import psutil

from tilemax.running.folders import holds_over, remove
from tilemax.running.protocol import Reply, Request
from tilemax.running.resident import Resident

if sys.platform == "win32":
    from tilemax.running.windows import ProcessTree, open_to_append, prepare_supervisor
else:
    from tilemax.running.posix import ProcessTree, open_to_append, prepare_supervisor

POLL_SECONDS = 0.01
START_SECONDS = 5  # for a resident
POLLS_PER_SEARCH = 5  # for descendants and files, which takes longer


def serve(scratch: str) -> None:
    prepare_supervisor()
    requests: SimpleQueue[tuple[Request, threading.Event] | None] = SimpleQueue()

    def read_requests() -> None:
        stop = threading.Event()
        with suppress(ValueError):  # half a line, from a parent that was killed
            for fields in map(json.loads, sys.stdin.buffer):
                stop.set()
                if fields:
                    stop = threading.Event()
                    requests.put((Request(*fields), stop))
        stop.set()
        requests.put(None)

    threading.Thread(target=read_requests, daemon=True).start()
    resident = None
    while waiting := requests.get():
        request, stop = waiting
        if resident and resident.command != request.command:
            resident.end()
            resident = None
        if not request.command:
            continue
        if request.environment is not None:
            os.environ.clear()
            os.environ.update(request.environment)
        try:
            if request.order is None:
                reply = run(request, stop)
            else:
                reply, resident = run_in(resident, request, stop)
        except OSError as error:
            reply = Reply(error=error.strerror)
        with suppress(OSError):
            os.write(sys.stdout.fileno(), json.dumps(reply).encode() + b"\n")
    if resident:
        resident.end()
    remove(Path(scratch))
    os._exit(0)  # tilemax waits for this, and there is nothing to flush


def run(request: Request, stop: threading.Event) -> Reply:
    # With files in place of pipes, nothing blocks on a program that never reads or floods.
    with (
        open(request.stdin, "rb") as source,
        open_to_append(request.stdout) as output,
        open_to_append(request.stderr) as errors,
    ):
        started = time.monotonic()
        with working_in(request.folder):
            tree = ProcessTree(request.command, [source, output, errors])
        try:
            exceeded = supervise(tree, tree.wait, request, started, stop)
            seconds = time.monotonic() - started
        finally:
            cpu_seconds = tree.kill()
        if not exceeded and length_of(request.stdout) > request.output_bytes:
            exceeded = "OLE"
        starved = exceeded == "TLE" and cpu_seconds < 0.9 * request.seconds
        return Reply(tree.root.returncode, exceeded, seconds, starved, cpu_seconds)


def run_in(
    resident: Resident | None, request: Request, stop: threading.Event
) -> tuple[Reply, Resident | None]:
    """With the resident, unless it had to end."""
    started, exceeded = time.monotonic(), None
    if not resident:
        with working_in(request.folder):
            resident = Resident(request)
        # Its start is no part of the job.
        start = request._replace(seconds=request.seconds + START_SECONDS)
        exceeded = supervise(resident.tree, resident.has_replied, start, started, stop)
        if exceeded or resident.status != 0:
            return Reply(resident.end() or 1, exceeded), None
    started, resident.reply = time.monotonic(), b""
    resident.send(request.order or "")
    exceeded = supervise(resident.tree, resident.has_replied, request, started, stop)
    seconds = time.monotonic() - started
    if resident.status is not None and resident.rest():
        return Reply(resident.status, None, seconds, cpu_seconds=seconds), resident
    if not (exceeded or resident.reply or stop.is_set()):  # the program has ended its host too
        exceeded = supervise(resident.tree, resident.tree.wait, request, started, stop)
    return Reply(resident.end(), exceeded, seconds, cpu_seconds=seconds), None


@contextmanager
def working_in(folder: str) -> Iterator[None]:
    """Windows looks for a relative command here, not in `cwd`."""
    os.chdir(folder)
    try:
        yield
    finally:
        os.chdir(os.sep)


def supervise(
    tree: ProcessTree,
    has_ended: Callable[[float], bool],
    request: Request,
    started: float,
    stop: threading.Event,
) -> str | None:
    polls = 0
    while not has_ended(POLL_SECONDS) and not stop.is_set():
        if polls % POLLS_PER_SEARCH == 0:
            tree.find_members()
            if request.folder_bytes and holds_over(request.folder, request.folder_bytes):
                return "OLE"
        polls += 1
        if resident_bytes(tree.members) > request.resident_bytes:
            return "MLE"
        if length_of(request.stdout) > request.output_bytes:
            return "OLE"
        if length_of(request.stderr) > request.output_bytes:
            os.truncate(request.stderr, 0)  # judges ignore it, so only the disk needs guarding
        if time.monotonic() - started > request.seconds:
            return "TLE"
    return None


def resident_bytes(members: set[psutil.Process]) -> int:
    """Forgets those that have ended."""
    total = 0
    for member in list(members):
        try:
            total += member.memory_info().rss
        except psutil.Error:
            members.discard(member)
    return total


def length_of(path: str) -> int:
    with suppress(OSError):
        return os.stat(path).st_size
    return 0
