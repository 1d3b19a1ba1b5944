"""What a worker and its supervisor say to each other."""

from typing import NamedTuple

RESIDENTS_INPUT, RESIDENTS_OUTPUT = "tilemax.in", "tilemax.out"


class Request(NamedTuple):
    """One line of JSON. A line of `null` stops the command that was last asked for."""

    command: list[str]
    folder: str
    environment: dict[str, str] | None  # None keeps the last, which saves a good part of a run
    stdin: str
    stdout: str
    stderr: str
    seconds: float
    resident_bytes: int
    output_bytes: int
    folder_bytes: int | None
    order: str | None  # for the command as a resident.py; with no command, that only ends the last


class Reply(NamedTuple):
    exit_code: int = 0
    exceeded: str | None = None  # a verdict
    seconds: float = 0.0
    starved: bool = False
    cpu_seconds: float = 0.0
    error: str | None = None  # why it could not be started
