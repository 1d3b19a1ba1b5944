"""Runs many variants of a learner's Python program, one after another. See code/trial.py."""

import io
import os
import sys
from itertools import chain, repeat

TYPE_CHECKING = False  # each import adds to every start, so most wait until a program needs them
if TYPE_CHECKING:
    from typing import Any, NoReturn

SEPARATOR = "\x1e"
compiled: "dict[str, Any]" = {}


class Kept(io.StringIO):
    def close(self) -> None:
        """It is read after the run."""


class KeptBytes(io.BytesIO):
    def close(self) -> None:
        """It is read after the run."""


def leave(code: int) -> "NoReturn":
    raise SystemExit(code)


def quick_deepcopy(value: "Any", memo: "Any" = None) -> "Any":
    """Many programs spend most of their time here, on plain boards."""
    is_board = type(value) is list and all(type(row) is list for row in value)
    if (
        is_board
        and len(set(map(id, value))) == len(value)
        and set(map(type, chain(*value))) == {int}
    ):
        return [row[:] for row in value]
    return deepcopy(value, memo)


def code_of(text: str, name: str) -> "Any":
    if text not in compiled:
        compiled[text] = compile(text, name, "exec")
    return compiled[text]


def run(program: "Any", given: str, request: str, fuel: int) -> str:
    def stream() -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(given.encode()), "utf-8")

    def open_input(name: object, mode: str = "r", *_: object, **__: object) -> "Any":
        if name not in (0, "/dev/stdin", "input.txt"):
            return Kept()
        return stream().detach() if "b" in mode else stream()

    trace, output, ticks = Kept(), KeptBytes(), repeat(None, fuel)
    if "tilemax_probe" in program:
        probe = sys.modules["tilemax_probe"] = type(sys)("tilemax_probe")
        vars(probe)["open"] = lambda name, *_, **__: Kept(request) if "request" in name else trace
        exec(code_of(PROBE, "tilemax_probe.py"), vars(probe))
    sys.stdin, sys.stdout = stream(), io.TextIOWrapper(output, "utf-8", write_through=True)
    scope = {"__name__": "__main__", "open": open_input, "tilemax_tick": ticks.__next__}
    ended_well = True
    try:
        exec(code_of(program, "main.py"), scope)
        if threading := sys.modules.get("threading"):
            for thread in threading.enumerate():
                if thread is not threading.current_thread():
                    thread.join()
    except SystemExit as leaving:
        ended_well = not leaving.code
    except Exception:
        ended_well = False
    left = ticks.__length_hint__()
    printed = (
        output.getvalue()[-2000:].decode(errors="replace").split() if ended_well and left else []
    )
    return f"{fuel - left} {','.join(printed)}\n{trace.getvalue()}{SEPARATOR}"


with open("tilemax_probe.py", encoding="utf-8") as file:
    PROBE = file.read()
with open("tilemax.trials", encoding="utf-8", newline="") as file:
    fields = file.read().split("\0")
if "deepcopy" in fields[0]:
    import copy

    deepcopy, vars(copy)["deepcopy"] = copy.deepcopy, quick_deepcopy
vars(os)["_exit"] = leave
vars(sys)["setrecursionlimit"] = lambda depth: None  # an endless recursion is to end soon
sys.stderr = Kept()
with open("tilemax.trace", "w", encoding="utf-8") as results:
    for first in range(0, len(fields), 4):
        text, fuel, given, request = fields[first : first + 4]
        results.write(run(text, given, request, int(fuel)))
        results.flush()
