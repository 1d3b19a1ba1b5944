"""A helper process that runs commands within limits, one at a time, and leaves none behind.

Being their parent, it knows every process that they start. When its standard input ends, as it
does however tilemax itself ends, it stops them and removes the scratch folder.
"""

import json
import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO

import psutil

from tilemax.running.folders import holds_over, remove
from tilemax.running.protocol import Reply, Request

if sys.platform == "win32":
    from tilemax.running.windows import ProcessTree, open_to_append, prepare_supervisor
else:
    from tilemax.running.posix import ProcessTree, open_to_append, prepare_supervisor

POLL_SECONDS = 0.01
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
    while waiting := requests.get():
        try:
            reply = run(*waiting)
        except OSError as error:
            reply = Reply(error=error.strerror)
        with suppress(OSError):
            os.write(sys.stdout.fileno(), json.dumps(reply).encode() + b"\n")
    remove(Path(scratch))
    os._exit(0)  # tilemax waits for this, and there is nothing to flush


def run(request: Request, stop: threading.Event) -> Reply:
    if request.environment is not None:
        os.environ.clear()
        os.environ.update(request.environment)
    # With files in place of pipes, nothing blocks on a program that never reads or floods.
    with (
        open(request.stdin, "rb") as source,
        open_to_append(request.stdout) as output,
        open_to_append(request.stderr) as errors,
    ):
        os.chdir(request.folder)  # Windows looks for a relative command here, not in `cwd`
        started = time.monotonic()
        try:
            tree = ProcessTree(request.command, [source, output, errors])
        finally:
            os.chdir(os.sep)
        try:
            exceeded = supervise(tree, request, output, errors, started, stop)
            seconds = time.monotonic() - started
        finally:
            cpu_seconds = tree.kill()
        if not exceeded and length_of(output) > request.output_bytes:
            exceeded = "OLE"
        starved = exceeded == "TLE" and cpu_seconds < 0.9 * request.seconds
        return Reply(tree.root.returncode, exceeded, seconds, starved, cpu_seconds)


def supervise(
    tree: ProcessTree,
    request: Request,
    output: IO[bytes],
    errors: IO[bytes],
    started: float,
    stop: threading.Event,
) -> str | None:
    polls = 0
    while not tree.wait(POLL_SECONDS) and not stop.is_set():
        if polls % POLLS_PER_SEARCH == 0:
            tree.find_members()
            if request.folder_bytes and holds_over(request.folder, request.folder_bytes):
                return "OLE"
        polls += 1
        if resident_bytes(tree.members) > request.resident_bytes:
            return "MLE"
        if length_of(output) > request.output_bytes:
            return "OLE"
        if length_of(errors) > request.output_bytes:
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


def length_of(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size
