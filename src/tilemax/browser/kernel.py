"""The kernel as WebAssembly. In the page, this module stands in for `engines._native`."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

kernel: Any = import_module("tilemax_kernel")
ticks: list[Callable[[int], None]] = []
failures: list[BaseException] = []


class Table:
    def __init__(self, address: int) -> None:
        self.address = address

    def __del__(self) -> None:
        kernel.freeTable(self.address)


def builds() -> list[str]:
    return ["portable"]


def new_table(most_bytes: int) -> Table:
    address = kernel.newTable(min(most_bytes, 1 << 28))
    if not address:
        raise MemoryError
    return Table(address)


def keep_going(nodes: int) -> bool:
    """An exception cannot pass through the kernel, so it waits until that has returned."""
    try:
        ticks[-1](nodes)
    except BaseException as failure:
        failures.append(failure)
    return not failures


def find_line(
    build: str,
    table: Table,
    cells: bytes,
    size: int,
    target: int,
    moves: int,
    tick: Callable[[int], None],
) -> tuple[str | None, int]:
    ticks[:] = [tick]
    answer = kernel.findLine(table.address, cells.decode("ascii"), size, target, moves)
    ticks.clear()
    if failures:
        raise failures.pop()
    nodes, found, line = answer.partition(":")
    return line if found else None, int(nodes)


kernel.onTick(import_module("pyodide.ffi").create_proxy(keep_going))
