"""The request that a probed program reads, and the trace that it writes.

Every probe that is passed counts one step, whether it reports or not. The request has four lines:
the one variable to report, or nothing for all; the settings; the probes that report; and the
steps at which windows open and close. In a window every probe reports, with lanes too.

The trace has a line for each report: the step, the probe, the depth of calls, and then
`name=cells` for each grid and `name:cells` for each lane, or `^` for the same as before.
A name starts with a dot if all calls share the variable. A line of `!` ends a trace that is full.
"""

from collections.abc import Iterable
from typing import NamedTuple

from tilemax.watching.grids import Grid

REQUEST_FILE = "tilemax.request"
MOST_TRACE_BYTES = 8 << 20
MOST_WINDOWS = 100


class Request(NamedTuple):
    size: int
    offset: int  # of the first row and column in the program's arrays
    probes: Iterable[int] = ()
    windows: Iterable[range] = ()
    only: str = ""
    room: int = MOST_TRACE_BYTES
    may_exit: bool = False  # once nothing more will be written, if the answer is not needed

    def text(self) -> str:
        edges: list[int] = []
        for window in sorted(filter(None, self.windows), key=lambda window: window.start):
            if edges and window.start <= edges[-1]:
                edges[-1] = max(edges[-1], window.stop)
            else:
                edges += [window.start, window.stop]
        settings = (self.size, self.offset, self.room, int(self.may_exit))
        rows = (settings, sorted(self.probes), edges[: 2 * MOST_WINDOWS])
        return "\n".join([self.only, *("".join(f" {n}" for n in row) for row in rows), ""])


class Event(NamedTuple):
    step: int
    probe: int
    depth: int
    grids: dict[str, Grid]
    lanes: dict[str, Grid]


class Trace(NamedTuple):
    events: list[Event]
    complete: bool


def read_trace(text: str) -> Trace:
    events = []
    reports: dict[str, tuple[dict[str, Grid], dict[str, Grid]]] = {}
    numbers: dict[str, Grid] = {}
    report = ""
    *lines, unfinished = text.replace("\r", "").split("\n")
    for line in lines:
        try:
            step, probe, depth, *rest = line.split(" ", 3)
            if rest != ["^"]:
                report = "".join(rest)
            if report not in reports:
                reports[report] = read_report(report, numbers)
            events.append(Event(int(step), int(probe), int(depth), *reports[report]))
        except ValueError:  # the mark of a full trace, or what a stray write has left
            return Trace(events, complete=False)
    return Trace(events, complete=not unfinished)


def read_report(report: str, numbers: dict[str, Grid]) -> tuple[dict[str, Grid], dict[str, Grid]]:
    grids: dict[str, Grid] = {}
    lanes: dict[str, Grid] = {}
    for word in report.split():
        name, cells = word.split("=" if "=" in word else ":")
        if cells not in numbers:
            numbers[cells] = tuple(map(int, cells.split(",")))
        (grids if "=" in word else lanes)[name] = numbers[cells]
    return grids, lanes
