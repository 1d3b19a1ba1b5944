"""Splits one long question into parts, which threads answer with a shared table."""

from __future__ import annotations

import os
import threading
from collections import deque

from tilemax.search.axes import axes_after, axes_of, play_both_ways, position_key
from tilemax.search.pruned import OPPOSITE, TILE, cells_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tilemax.search.pruned import Axis
    from tilemax.search.registry import Engine
    from tilemax.search.watch import Watch

PARTS_PER_THREAD = 32  # enough that no thread is left alone with a long last part
MOST_THREADS = 256
SECONDS_BETWEEN_TICKS = 0.01


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def split(cells: bytes, size: int, target: int, moves: int, parts: int) -> list[tuple[str, Axis]]:
    """Lines of equal length, with their positions, of which one starts a shortest line if any."""
    layer: list[tuple[str, Axis]] = []
    frontier = [("", axes_of(cells, size))]
    seen = set()
    for _ in range(moves):
        layer = []
        for line, axes in frontier:
            for position in (after for axis in axes for after in play_both_ways(axis, target - 1)):
                if TILE[target] in position[0]:
                    return [(line + position[1], position)]
                key = position_key(position[0])
                if key not in seen:
                    seen.add(key)
                    layer.append((line + position[1], position))
        if len(layer) >= parts:
            break
        frontier = [(line, axes_after(position, size)) for line, position in layer]
    return layer


class Dismissed(Exception):
    """The question is settled, or the search is stopping."""


class Team:
    """The calling thread works too, and only it touches the watch."""

    def __init__(self, engine: Engine, size: int, threads: int, watch: Watch) -> None:
        self.engine, self.size, self.watch = engine, size, watch
        self.threads = min(threads, MOST_THREADS)
        self.counts: deque[int] = deque()
        self.line: str | None = None
        self.failure: Exception | None = None
        self.dismissed = False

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
                    self.watch.tick(self.collect_counts())
                    helper.join(SECONDS_BETWEEN_TICKS)
        finally:
            self.dismissed = True
            for helper in helpers:
                helper.join()
            self.watch.nodes += self.collect_counts()
        if self.failure:
            raise self.failure
        return self.line

    def help(self, target: int, moves: int) -> None:
        try:
            self.work(target, moves, self.tick)
        except Exception as failure:
            self.failure, self.dismissed = failure, True

    def work(self, target: int, moves: int, tick: Callable[[int], None]) -> None:
        while not self.dismissed:
            try:
                start, (lines, ahead, side) = self.parts.popleft()
            except IndexError:
                return
            cells = cells_of(lines, self.size)
            try:
                rest = self.engine.find_line(cells, target, moves - len(start), tick)
            except Dismissed:
                return
            if rest is not None:
                as_given = str.maketrans("LRUD", ahead + OPPOSITE[ahead] + side + OPPOSITE[side])
                self.line, self.dismissed = start + rest.translate(as_given), True

    def tick(self, nodes: int) -> None:
        self.counts.append(nodes)
        if self.dismissed:
            raise Dismissed

    def lead_tick(self, nodes: int) -> None:
        self.tick(nodes)
        self.watch.done = max(0, self.total - len(self.parts) - self.threads) / self.total
        self.watch.tick(self.collect_counts())

    def collect_counts(self) -> int:
        return sum(self.counts.popleft() for _ in range(len(self.counts)))
