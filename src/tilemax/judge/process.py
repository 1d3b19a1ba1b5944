"""Runs one command within limits, and leaves none of its processes behind."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

import psutil

MOST_OUTPUT = 8 << 20
KEPT_OUTPUT = 64 << 10
POLL_SECONDS = 0.01
POLLS_PER_CENSUS = 5  # finding a process's children reads the whole process table
MARKER = "TILEMAX_SCRATCH"


class Limits(NamedTuple):
    seconds: float
    resident_bytes: float


class Ending(NamedTuple):
    exceeded: str | None  # "TLE", "MLE" or "OLE"
    exit_code: int
    output: str
    errors: str
    seconds: float
    starved: bool = False  # it ran out of time without having a core to itself


class Cancelled(Exception):
    """Nobody waits for this run any more."""


def run_process(
    command: list[str],
    folder: Path,
    stdin: Path | None,
    environment: dict[str, str],
    limits: Limits,
    cancel: threading.Event,
) -> Ending:
    # With files in place of pipes, nothing blocks on a program that never reads or floods.
    with (
        open(stdin or os.devnull, "rb") as source,
        tempfile.TemporaryFile("a+b", buffering=0, dir=folder.parent) as output,
        tempfile.TemporaryFile("a+b", buffering=0, dir=folder.parent) as errors,
    ):
        started = time.monotonic()
        process = subprocess.Popen(
            command,
            stdin=source,
            stdout=output,
            stderr=errors,
            cwd=folder,
            env=environment,
            start_new_session=True,
        )
        family = Family(process)
        try:
            exceeded = supervise(family, output, errors, started, limits, cancel)
            seconds = time.monotonic() - started
            starved = exceeded == "TLE" and family.cpu_seconds() < 0.9 * limits.seconds
        finally:
            family.kill()
        if not exceeded and length_of(output) > MOST_OUTPUT:
            exceeded = "OLE"
        return Ending(exceeded, process.returncode, tail(output), tail(errors), seconds, starved)


class Family:
    """A process and its descendants."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self.process = process
        self.members: set[psutil.Process] = set()
        self.ended = threading.Event()
        threading.Thread(target=self.wait, daemon=True).start()

    def wait(self) -> None:
        self.process.wait()
        self.ended.set()

    def take_census(self) -> None:
        with suppress(psutil.Error):
            root = psutil.Process(self.process.pid)
            self.members |= {root, *root.children(recursive=True)}

    def resident_bytes(self) -> int:
        total = 0
        for member in list(self.members):
            try:
                total += member.memory_info().rss
            except psutil.Error:
                self.members.discard(member)
        return total

    def cpu_seconds(self) -> float:
        total = 0.0
        for member in self.members:
            with suppress(psutil.Error):
                total += sum(member.cpu_times()[:2])
        return total

    def kill(self) -> None:
        if not self.ended.is_set():
            self.take_census()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        for member in self.members:
            with suppress(psutil.Error):
                member.kill()
        self.process.kill()
        self.ended.wait()


def supervise(
    family: Family,
    output: IO[bytes],
    errors: IO[bytes],
    started: float,
    limits: Limits,
    cancel: threading.Event,
) -> str | None:
    polls = 0
    while not family.ended.wait(POLL_SECONDS):
        if cancel.is_set():
            raise Cancelled
        if polls % POLLS_PER_CENSUS == 0:
            family.take_census()
        polls += 1
        if family.resident_bytes() > limits.resident_bytes:
            return "MLE"
        if length_of(output) > MOST_OUTPUT:
            return "OLE"
        if length_of(errors) > MOST_OUTPUT:
            errors.truncate(0)  # judges ignore standard error, so only the disk needs guarding
        if time.monotonic() - started > limits.seconds:
            return "TLE"
    return None


def length_of(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def tail(file: IO[bytes]) -> str:
    file.seek(max(0, length_of(file) - KEPT_OUTPUT))
    data = file.read(KEPT_OUTPUT)
    for encoding in ("utf-8", "cp949"):
        with suppress(UnicodeDecodeError):
            return data.decode(encoding).replace("\r\n", "\n")
    return data.decode(errors="replace")


def kill_strays(scratch: Path) -> None:
    """Ends processes that left their group and their parent, by a mark in their environment."""
    strays = []
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.environ().get(MARKER) == str(scratch):
                process.kill()
                strays.append(process)
    psutil.wait_procs(strays, timeout=1)
