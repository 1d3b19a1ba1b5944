"""The request that a probed program reads, and the trace that it writes.

Every probe that is passed counts one step, whether it reports or not. The request has five lines:
the one variable to report, or nothing for all; the settings; the probes that report; the steps at
which windows open and close; and the only grids to report, or nothing for any.

The trace has a line for each report: the step, the probe, the depth of calls, and then
`name=cells` for each grid, or `^` for the same as before. A name starts with a dot if all calls
share the variable. A line of `!` ends a trace that is full.

In a window every probe reports, also `name:cells` for each lane and `name@places` for where a grid
and its first two rows lie in memory. A line `~node value` is written for each value that is read:
a number, T or F, `"` before a number that is held as text, `'` before a short word, `[` before the
numbers of a lane, or `?` for anything else. With `reads`, a report outside the windows has its
lanes too, and is followed by that many of these lines.

With PROFILING for `reads`, a run ends after 0.6 s. It then reports each probe that it passed, at
its last step, with `spent:count,nanoseconds`: how often, and the time since the probes before.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tilemax.watching.grids import Grid

REQUEST_FILE = "tilemax.request"
MOST_TRACE_BYTES = 8 << 20
MOST_WINDOWS = 100
PROFILING = -1
Value = int | bool | str | Grid | None
Report = tuple[dict[str, Grid], dict[str, Grid], dict[str, Grid]]


class Text(int):
    """A number that the program holds as text."""

    def __str__(self) -> str:
        return f'"{self:d}"'


class Request(NamedTuple):
    size: int
    offset: int  # of the first row and column in the program's arrays
    probes: Iterable[int] = ()
    windows: Iterable[range] = ()
    only: str = ""
    room: int = MOST_TRACE_BYTES
    may_exit: bool = False  # once nothing more will be written, if the answer is not needed
    wanted: Iterable[Grid] = ()
    reads: int = 0

    def text(self) -> str:
        edges: list[int] = []
        for window in sorted(filter(None, self.windows), key=lambda window: window.start):
            if edges and window.start <= edges[-1]:
                edges[-1] = max(edges[-1], window.stop)
            else:
                edges += [window.start, window.stop]
        settings = (self.size, self.offset, self.room, self.reads, int(self.may_exit))
        rows = (settings, sorted(self.probes), edges[: 2 * MOST_WINDOWS])
        lines = ("".join(f" {n}" for n in row) for row in rows)
        grids = " ".join(",".join(map(str, grid)) for grid in self.wanted)
        return "\n".join([self.only, *lines, grids, ""])

    @staticmethod
    def allows_exit(text: str) -> bool:
        return text.split("\n")[1].endswith("1")


class Event(NamedTuple):
    step: int
    probe: int
    depth: int
    grids: dict[str, Grid]
    lanes: dict[str, Grid]
    places: dict[str, Grid]
    reads: Sequence[tuple[int, Value]] = ()  # since the event before


class Trace(NamedTuple):
    events: list[Event]
    complete: bool


def read_trace(text: str) -> Trace:
    events = []
    reports: dict[str, Report] = {}
    numbers: dict[str, Grid] = {}
    reads: list[tuple[int, Value]] = []
    known_reads: dict[str, tuple[int, Value]] = {}
    report = ""
    *lines, unfinished = text.replace("\r", "").split("\n")
    for line in lines:
        if line in known_reads:  # as most lines are
            reads.append(known_reads[line])
            continue
        try:
            if line.startswith("~"):
                node, value = line[1:].split(" ")
                known_reads[line] = int(node), read_value(value)
                reads.append(known_reads[line])
                continue
            step, probe, depth, *rest = line.split(" ", 3)
            if rest != ["^"]:
                report = "".join(rest)
            if report not in reports:
                reports[report] = read_report(report, numbers)
            events.append(Event(int(step), int(probe), int(depth), *reports[report], (*reads,)))
            reads.clear()
        except ValueError:  # the mark of a full trace, or what a stray write has left
            return Trace(events, complete=False)
    return Trace(events, complete=not unfinished)


def read_value(word: str) -> Value:
    if word.startswith('"'):
        return Text(word[1:])
    if word.startswith("'"):
        return word[1:]
    if word.startswith("["):
        return tuple(int(number) for number in word[1:].split(",") if number)
    return {"T": True, "F": False, "?": None}[word] if word in ("T", "F", "?") else int(word)


def read_report(report: str, numbers: dict[str, Grid]) -> Report:
    parts: Report = {}, {}, {}
    for word in report.split():
        part = 0 if "=" in word else 1 if ":" in word else 2
        name, cells = word.split("=:@"[part])
        if cells not in numbers:
            numbers[cells] = tuple(map(int, cells.split(",")))
        parts[part][name] = numbers[cells]
    return parts
