"""Splits one long question into parts, which threads answer with a shared table."""

import threading
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from tilemax.search.axes import Axis, axes_after, axes_of, play_both_ways, position_key
from tilemax.search.budget import Budget
from tilemax.search.lanes import OPPOSITE, TILE, padded

if TYPE_CHECKING:
    from tilemax.search.engines.registry import Engine

PARTS_PER_THREAD = 32  # enough that no thread is left alone with a long last part
MOST_THREADS = 256
SECONDS_BETWEEN_TICKS = 0.01


def split(cells: bytes, size: int, target: int, moves: int, parts: int) -> list[tuple[str, Axis]]:
    """Lines of equal length, with their positions, of which one starts a shortest line if any."""
    layer: list[tuple[str, Axis]] = []
    frontier = [("", axes_of(cells, size))]
    seen = set()
    for _ in range(moves):
        layer = []
        for line, axes in frontier:
            for position in (after for axis in axes for after in play_both_ways(axis, target - 1)):
                if TILE[target] in position.lanes:
                    return [(line + position.ahead, position)]
                key = position_key(position.lanes)
                if key not in seen:
                    seen.add(key)
                    layer.append((line + position.ahead, position))
        if len(layer) >= parts:
            break
        frontier = [(line, axes_after(position, size)) for line, position in layer]
    return layer


class Stopped(Exception):
    """The question is settled, or the search is stopping."""


class ThreadedSearch:
    """The calling thread works too, and only it touches the budget."""

    def __init__(self, engine: "Engine", size: int, threads: int, budget: Budget) -> None:
        self.engine, self.size, self.budget = engine, size, budget
        self.threads = min(threads, MOST_THREADS)
        self.counts: deque[int] = deque()
        self.line: str | None = None
        self.failures: deque[Exception] = deque(maxlen=1)
        self.stopped = False

    def find_line(self, cells: bytes, target: int, moves: int) -> str | None:
        self.parts = deque(split(cells, self.size, target, moves, PARTS_PER_THREAD * self.threads))
        self.total = len(self.parts)
        helpers = []
        try:
            for _ in range(min(self.threads, self.total) - 1):
                helper = threading.Thread(target=self.help, args=(target, moves), daemon=True)
                try:
                    helper.start()
                except RuntimeError:  # the system has no more threads to give
                    break
                helpers.append(helper)
            self.work(target, moves, self.lead_tick)
            for helper in helpers:
                while helper.is_alive():
                    self.budget.tick(self.collect_counts())
                    helper.join(SECONDS_BETWEEN_TICKS)
        finally:
            self.stopped = True
            for helper in helpers:
                helper.join()
            self.budget.nodes += self.collect_counts()
        if self.failures:
            raise self.failures.pop()  # kept here, its traceback would hold the table in a cycle
        return self.line

    def help(self, target: int, moves: int) -> None:
        try:
            self.work(target, moves, self.tick)
        except Exception as failure:
            self.failures.append(failure)
            self.stopped = True

    def work(self, target: int, moves: int, tick: Callable[[int], None]) -> None:
        while not self.stopped:
            try:
                start, (lanes, ahead, side) = self.parts.popleft()
            except IndexError:
                return
            cells = padded(lanes, self.size)
            try:
                rest = self.engine.find_line(cells, target, moves - len(start), tick)
            except Stopped:
                return
            if rest is not None:
                as_given = str.maketrans("LRUD", ahead + OPPOSITE[ahead] + side + OPPOSITE[side])
                self.line, self.stopped = start + rest.translate(as_given), True

    def tick(self, nodes: int) -> None:
        self.counts.append(nodes)
        if self.stopped:
            raise Stopped

    def lead_tick(self, nodes: int) -> None:
        self.tick(nodes)
        self.budget.done = max(0, self.total - len(self.parts) - self.threads) / self.total
        self.budget.tick(self.collect_counts())

    def collect_counts(self) -> int:
        return sum(self.counts.popleft() for _ in range(len(self.counts)))
