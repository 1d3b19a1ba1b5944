"""Runs a learner's Python program in an interpreter that has run others, as if it were new.

This is all that the worker for such programs loads, so it imports nothing of tilemax.
"""

import atexit
import builtins
import io
import json
import linecache
import os
import shutil
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

FOLDER, STDIN = Path("/tmp/run"), Path("/tmp/stdin")
MOST_RECURSION = 3000  # much deeper calls would end the interpreter
KEPT_ERRORS = 32 << 10


class Flood(BaseException):
    pass


class Exit(BaseException):
    pass


class Capture(io.BytesIO):
    def __init__(self, most: int) -> None:
        super().__init__()
        self.most = most

    def write(self, data: Any) -> int:
        if self.tell() > self.most:
            raise Flood
        return super().write(data)

    def close(self) -> None:
        """It is read after the program has ended."""


def exit_at_once(code: int) -> NoReturn:
    raise Exit(code)


def prepare(source: dict[str, Any], job: dict[str, Any]) -> None:
    os.chdir("/")
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir()
    os.chdir(FOLDER)
    for name, text in (*source["companions"], *job["files"]):
        Path(name).write_text(text, encoding="utf-8")
    STDIN.write_text(job["text"], encoding="utf-8")
    descriptor = os.open(STDIN, os.O_RDONLY)
    if descriptor:
        os.dup2(descriptor, 0)
        os.close(descriptor)
    os.unlink("/dev/stdin")
    os.symlink(STDIN, "/dev/stdin")


@contextmanager
def restored_afterwards() -> Iterator[None]:
    modules, path, depth = dict(sys.modules), list(sys.path), sys.getrecursionlimit()
    changed = [(vars(module), dict(vars(module))) for module in (builtins, sys, os, threading)]
    try:
        yield
    finally:
        for names, before in changed:
            for name in names.keys() - before.keys():
                del names[name]
            names.update(before)
        sys.path[:] = path
        sys.setrecursionlimit(depth)
        sys.modules["__main__"] = modules["__main__"]
        for name in sys.modules.keys() - modules.keys() - sys.stdlib_module_names:
            if name.partition(".")[0] not in sys.stdlib_module_names:
                del sys.modules[name]


class SameThread(threading.Thread):
    """Programs start a thread only to get a larger stack, and the page has no threads."""

    def start(self) -> None:
        self.run()

    def join(self, timeout: float | None = None) -> None:
        pass


def execute(name: str, text: str) -> int:
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = name
    linecache.cache[name] = (len(text), None, text.splitlines(keepends=True), name)
    try:
        exec(compile(text, name, "exec", dont_inherit=True), vars(main))
    except (SystemExit, Exit) as leaving:
        code = leaving.args[0] if leaving.args else None
        if isinstance(code, int | None):
            return code or 0
        print(code, file=sys.stderr)
        return 1
    except Exception as error:
        own_frames = error.__traceback__ and error.__traceback__.tb_next
        traceback.print_exception(type(error), error, own_frames)
        return 1
    finally:
        atexit._run_exitfuncs()
    return 0


def run(source_json: str, job_json: str) -> str:
    source, job = json.loads(source_json), json.loads(job_json)
    prepare(source, job)
    output, errors = Capture(job["mostOutput"]), Capture(sys.maxsize)
    stdout, stderr = (io.TextIOWrapper(stream, "utf-8") for stream in (output, errors))
    set_limit, exit_code = sys.setrecursionlimit, 0
    with restored_afterwards(), open(0, encoding="utf-8", closefd=False) as stdin:
        vars(sys).update(stdin=stdin, stdout=stdout, stderr=stderr, argv=[source["name"]])
        vars(sys)["setrecursionlimit"] = lambda depth: set_limit(min(depth, MOST_RECURSION))
        vars(os)["_exit"] = exit_at_once
        vars(threading).update(Thread=SameThread, stack_size=lambda size=0: 0)
        sys.path.insert(0, str(FOLDER))
        sys.path_importer_cache.pop(str(FOLDER), None)
        sys.dont_write_bytecode = True
        try:
            exit_code = execute(source["name"], source["text"])
            stdout.flush()
        except Flood:
            pass
        stderr.flush()
    trace, text = FOLDER / job["traceFile"], errors.getvalue().decode(errors="replace")
    flooded = output.tell() > output.most
    return json.dumps(
        {
            "output": output.getvalue()[: KEPT_ERRORS if flooded else None].decode(
                errors="replace"
            ),
            "errors": text if len(text) < 2 * KEPT_ERRORS else text[-KEPT_ERRORS:],
            "exitCode": exit_code,
            "exceeded": "OLE" if flooded else None,
            "trace": trace.read_text(encoding="utf-8") if trace.exists() else "",
        }
    )
