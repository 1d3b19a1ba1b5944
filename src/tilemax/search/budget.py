"""Counts nodes, keeps the time limit and reports progress, for every kind of search."""

from __future__ import annotations

from time import monotonic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

SECONDS_BETWEEN_REPORTS = 0.1
UNLIMITED = float("inf")


class OutOfTime(Exception):
    """The caller's time limit has passed."""


class OutOfTurn(Exception):
    """One method has had its share of nodes, and another goes next."""


class Budget:
    def __init__(self, time_limit: float) -> None:
        self.started = monotonic()
        self.time_limit = time_limit
        self.report: Callable[[float], None] | None = None
        self.next_report = SECONDS_BETWEEN_REPORTS
        self.nodes = 0
        self.turn_ends = UNLIMITED  # in nodes, so that one thread always takes the same course
        self.done = 0.0  # the share of the current step

    def tick(self, nodes: int) -> None:
        self.nodes += nodes
        seconds = monotonic() - self.started
        if seconds >= self.time_limit:
            raise OutOfTime
        if self.report and seconds >= self.next_report:
            self.next_report = seconds + SECONDS_BETWEEN_REPORTS
            self.report(seconds)
        if self.nodes >= self.turn_ends:
            raise OutOfTurn

    def run_for(self, nodes: float, work: Callable[[], None]) -> bool:
        """Runs `work` for at most so many nodes, and tells whether it finished."""
        outer_end = self.turn_ends
        self.turn_ends = min(outer_end, self.nodes + nodes)
        try:
            work()
        except OutOfTurn:
            if self.nodes >= outer_end:
                raise
            return False
        finally:
            self.turn_ends = outer_end
        return True
