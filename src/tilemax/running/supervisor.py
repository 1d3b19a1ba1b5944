"""A helper process that runs commands within limits, one at a time, and leaves none behind.

Being their parent, it knows every process that they start. When its standard input ends, as it
does however tilemax itself ends, it stops them and removes the scratch folder.
"""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO, NamedTuple

from tilemax.running.folders import remove
from tilemax.running.process_tree import ProcessTree, adopt_orphans

POLL_SECONDS = 0.01
POLLS_PER_SEARCH = 5  # finding descendants reads the whole process table


class Request(NamedTuple):
    """One line of JSON. A line of `null` stops the command that was last asked for."""

    command: list[str]
    folder: str
    environment: dict[str, str]
    stdin: str
    stdout: str
    stderr: str
    seconds: float
    resident_bytes: int
    output_bytes: int


class Reply(NamedTuple):
    exit_code: int = 0
    exceeded: str | None = None  # a verdict
    seconds: float = 0.0
    starved: bool = False
    cpu_seconds: float = 0.0
    error: str | None = None  # why it could not be started


def serve(scratch: str) -> None:
    adopt_orphans()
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


def run(request: Request, stop: threading.Event) -> Reply:
    # With files in place of pipes, nothing blocks on a program that never reads or floods.
    with (
        open(request.stdin, "rb") as source,
        open(request.stdout, "ab", buffering=0) as output,
        open(request.stderr, "ab", buffering=0) as errors,
    ):
        os.chdir(request.folder)  # Windows looks for a relative command here, not in `cwd`
        started, cpu_before = time.monotonic(), cpu_of_children()
        try:
            root = subprocess.Popen(
                request.command,
                stdin=source,
                stdout=output,
                stderr=errors,
                env=request.environment,
                start_new_session=True,
            )
        finally:
            os.chdir(os.sep)
        tree = ProcessTree(root)
        try:
            exceeded = supervise(tree, request, output, errors, started, stop)
            seconds = time.monotonic() - started
            cpu_seconds = tree.cpu_seconds()
        finally:
            tree.kill()
        if not exceeded and length_of(output) > request.output_bytes:
            exceeded = "OLE"
        # Only a process that has been reaped counts here, and none does on Windows.
        cpu_seconds = max(cpu_seconds, cpu_of_children() - cpu_before)
        starved = exceeded == "TLE" and cpu_seconds < 0.9 * request.seconds
        return Reply(root.returncode, exceeded, seconds, starved, cpu_seconds)


def cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def supervise(
    tree: ProcessTree,
    request: Request,
    output: IO[bytes],
    errors: IO[bytes],
    started: float,
    stop: threading.Event,
) -> str | None:
    polls = 0
    while not tree.ended.wait(POLL_SECONDS) and not stop.is_set():
        if polls % POLLS_PER_SEARCH == 0:
            tree.find_members()
        polls += 1
        if tree.resident_bytes() > request.resident_bytes:
            return "MLE"
        if length_of(output) > request.output_bytes:
            return "OLE"
        if length_of(errors) > request.output_bytes:
            errors.truncate(0)  # judges ignore standard error, so only the disk needs guarding
        if time.monotonic() - started > request.seconds:
            return "TLE"
    return None


def length_of(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size
