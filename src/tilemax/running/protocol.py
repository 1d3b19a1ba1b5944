"""What a worker and its supervisor say to each other."""

from typing import NamedTuple

RESIDENTS_INPUT, RESIDENTS_OUTPUT = "tilemax.in", "tilemax.out"


class Request(NamedTuple):
    """One line of JSON. A line of `null` stops the command that was last asked for."""

    command: list[str]  # an empty one only ends the resident, and gets no reply
    folder: str = ""
    environment: dict[str, str] | None = None  # None keeps the last, which saves much of a run
    stdin: str = ""
    stdout: str = ""
    stderr: str = ""
    seconds: float = 0.0
    resident_bytes: int = 0
    output_bytes: int = 0
    folder_bytes: int | None = None
    order: str | None = None  # for the command as a resident; see resident.py


class Reply(NamedTuple):
    exit_code: int = 0
    exceeded: str | None = None  # a verdict
    seconds: float = 0.0
    starved: bool = False
    cpu_seconds: float = 0.0
    error: str | None = None  # why it could not be started
