"""The engines, behind one question: which line of at most k moves makes this tile, if any?"""

from __future__ import annotations

from tilemax.errors import TilemaxError, excerpt
from tilemax.phrase import Phrase
from tilemax.search.machine import within_memory

try:
    from tilemax.search.engines import _native
except ImportError:
    NATIVE_NAMES = []
else:
    NATIVE_NAMES = _native.builds()

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    class Engine(Protocol):
        """Made for one board size. It may remember what it refuted between questions."""

        def find_line(
            self, cells: bytes, target: int, moves: int, tick: Callable[[int], None]
        ) -> str | None:
            """A line of at most `moves` moves that makes a tile of at least 2^target, or None.

            Calls `tick` every few milliseconds with the nodes since the last call;
            an exception from it ends the search.
            """


MAX_ENGINE_MOVES = 64  # the longest line that an engine is asked for
NATIVE_SPEED = 128  # about how many native nodes take as long as one in Python


class Native:
    """The C kernel. Threads may share one, and with it the table."""

    def __init__(self, name: str, size: int, table_bytes: int) -> None:
        self.name = name
        self.size = size
        self.table = _native.new_table(table_bytes)

    def find_line(
        self, cells: bytes, target: int, moves: int, tick: Callable[[int], None]
    ) -> str | None:
        line, nodes = _native.find_line(
            self.name, self.table, cells, self.size, target, moves, tick
        )
        tick(nodes)
        return line


def engines() -> list[str]:
    """The names of the engines that run on this machine, fastest first."""
    return [*NATIVE_NAMES, "python", "exhaustive"]


def resolve_engine(name: str) -> str:
    if name == "auto":
        return engines()[0]
    if name not in engines():
        usable = ", ".join(engines())
        raise TilemaxError(
            Phrase(
                'no engine "{name}" on this machine; it has: auto, {usable}',
                name=excerpt(name),
                usable=usable,
            )
        )
    return name


def positions_in(memory: int, size: int) -> int:
    """How many positions Python can keep in `memory` bytes, with their dict entries and tuples."""
    return within_memory(memory) // (size * size + size + 300)


def create_engine(name: str, size: int, moves: int, memory: int) -> Engine:
    """An engine whose table suits searches of `moves` moves and takes at most `memory` bytes."""
    if name in NATIVE_NAMES:
        # Touching a large table for the first time would cost more than a short search.
        return Native(name, size, within_memory(min(memory, 64 << moves)))
    if name == "python":
        from tilemax.search.engines.pruned import Pruned

        return Pruned(size, positions_in(memory, size))
    from tilemax.search.engines.exhaustive import Exhaustive

    return Exhaustive(size)
