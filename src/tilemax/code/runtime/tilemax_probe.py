"""Runs inside a probed Python program. The files' formats are described in trace.py."""

from __future__ import annotations

import atexit
import os
import sys
from collections import deque
from functools import lru_cache
from itertools import islice
from time import perf_counter_ns

TYPE_CHECKING = False  # importing `typing` would add to every run
if TYPE_CHECKING:
    from typing import Any

MOST_ITEMS = 12  # of a list that may hold boards
MOST_NESTING = 2
PROFILE_NANOSECONDS = 600_000_000
GENERATOR = 0x20  # among the flags of a code object

with open("tilemax.request", encoding="utf-8") as file:
    only, settings, switched_on, edges, wanted = (line.split() for line in file)
size, offset, room, reads, may_exit = map(int, settings)
probes = set(map(int, switched_on))
window_edges = deque(map(int, edges))
trace = open("tilemax.trace", "w", encoding="utf-8")  # noqa: SIM115
atexit.register(trace.close)

step = reads_left = began = last_time = 0
spent: dict[int, tuple[int, int, int]] = {}  # for each probe: its last step, its count and its time
next_edge = window_edges[0] if window_edges else 0
in_window = False
last_report = ""
without_boards: set[type] = {int}  # learnt as they are met, since most variables are of these


def probe(number: int, returned: Any = None) -> Any:
    global step, in_window, next_edge
    step += 1
    if reads < 0:
        profile(number)
    if step == next_edge:
        in_window = not in_window
        window_edges.popleft()
        next_edge = window_edges[0] if window_edges else 0
        if not window_edges:
            stop("")
    if in_window or number in probes:
        frame = sys._getframe(1)
        found: list[str] = []
        if (local := frame.f_locals) is not frame.f_globals:
            see_variables("", {**local, "return": returned}, found)
        see_variables(".", frame.f_globals, found)
        if found or not wanted:
            write(number, depth_of(frame), "".join(found))
    return returned


def profile(number: int) -> None:
    global began, last_time
    now = perf_counter_ns()
    began = began or now
    _, count, time = spent.get(number, (0, 0, 0))
    spent[number] = step, count + 1, time + now - (last_time or now)
    if now - began > PROFILE_NANOSECONDS:
        stop("".join("{1} {0} 0 spent:{2},{3}\n".format(n, *own) for n, own in spent.items()))
    last_time = perf_counter_ns()


def read(number: int, value: Any) -> Any:
    global room, reads_left
    if in_window or reads_left > 0:
        reads_left -= 1
        room -= trace.write(f"~{number} {spelled(value)}\n")
    return value


def spelled(value: Any) -> str:
    if isinstance(value, bool) or type(value).__name__ in ("bool_", "bool"):
        return "FT"[bool(value)]
    if hasattr(type(value), "__index__") and getattr(value, "ndim", 0) == 0:
        return written((value.__index__(),)) or "?"
    if isinstance(value, str):
        return f"'{value}" if len(value) < 9 and value.isascii() and value.isalnum() else "?"
    items = items_of(value)
    if items is not None and len(items) <= size + offset and set(map(type, items)) <= {int}:
        return f"[{written(tuple(items)) if items else ''}"
    return "?"


def depth_of(frame: Any) -> int:
    """A generator's caller goes on while it is open, so it adds no depth."""
    depth, own_globals = 0, frame.f_globals
    while frame:
        code = frame.f_code
        is_call = code.co_name[0] != "<" and not code.co_flags & GENERATOR
        depth += is_call and frame.f_globals is own_globals
        frame = frame.f_back
    return depth


def write(number: int, depth: int, report: str) -> None:
    global last_report, room, reads_left
    reads_left = reads
    line = f"{step} {number} {depth}{' ^' if report == last_report else report}\n"
    last_report = report
    trace.write(line)
    room -= len(line)
    if room < 0:
        stop("!\n")


def stop(mark: str) -> None:
    global in_window
    trace.write(mark)
    trace.flush()
    if may_exit:
        os._exit(0)
    probes.clear()
    in_window = False


def see_variables(prefix: str, variables: dict[str, Any], found: list[str]) -> None:
    for name, value in variables.items():
        if type(value) not in without_boards and (not only or only[0].startswith(prefix + name)):
            see(prefix + name, value, found, 0)


def see(name: str, value: Any, found: list[str], nesting: int) -> None:
    items = items_of(value)
    if in_window and items and len(items) > offset + 1 and type(items[offset]) is list:
        found.append(f" {name}@{id(value)},{id(items[offset])},{id(items[offset + 1])}")
    if items is None:
        if type(value).__module__ != "__main__" and type(value).__name__ != "ndarray":
            without_boards.add(type(value))
        if nesting < MOST_NESTING:
            for field, member in fields_of(value).items():
                see(f"{name}.{field}", member, found, nesting + 1)
    elif items and type(items[0]) is int and type(items[-1]) is int:
        if len(items) >= size * size:
            add(f" {name}=", items[: size * size], found)
        if in_window or reads:
            add(f" {name}:", items[: size + offset], found)
    elif cells := cells_of(items):
        add(f" {name}=", cells, found)
    elif nesting < MOST_NESTING and len(items) <= MOST_ITEMS and not name.endswith("]"):
        for index, item in enumerate(items):
            see(f"{name}[{index}]", item, found, nesting + 1)


def add(label: str, cells: Any, found: list[str]) -> None:
    text = written(tuple(cells)) if set(map(type, cells)) == {int} else ""
    if text and (not wanted or text in wanted):
        found.append(label + text)


@lru_cache(maxsize=1 << 12)
def written(cells: tuple[int, ...]) -> str:
    return ",".join(map(str, cells)) if max(map(abs, cells)).bit_length() < 64 else ""


def items_of(value: Any) -> Any:
    if isinstance(value, (list, tuple)):  # noqa: UP038, RUF100
        return value
    if isinstance(value, deque):
        return list(islice(value, size * size + MOST_ITEMS))
    return value.tolist() if type(value).__name__ == "ndarray" and value.ndim else None


def fields_of(value: Any) -> dict[str, Any]:
    is_learners = type(value).__module__ == "__main__"
    return dict(getattr(value, "__dict__", {})) if is_learners else {}


def cells_of(rows: Any) -> list[Any] | None:
    cells: list[Any] = []
    end = offset + size
    for row in rows[offset:end]:
        cells += (row if type(row) is list else items_of(row) or ())[offset:end]
    if len(cells) != size * size:
        return None
    if type(cells[0]) is not int:
        cells = list(map(tile_in, cells))
    return cells if type(cells[0]) is int else None


def tile_in(cell: Any) -> Any:
    """A cell may be a tile with a flag, as a pair or an object."""
    parts = items_of(cell) or list(fields_of(cell).values())
    return parts[0] if 0 < len(parts) < max(size, 3) else None
