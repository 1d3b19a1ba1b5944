"""Runs a script once for each line that it reads, each time in a fork. See running/resident.py."""

import atexit
import gc
import os
import sys
from os import _exit  # the harness replaces it in `os`

assert sys.platform != "win32"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

# Slow to load and without effects. Each is loaded here only if the program names it.
LIBRARIES = ("collections", "copy", "functools", "heapq", "itertools", "math", "queue", "typing")


def compiled(name: str) -> "CodeType":
    with open(name, "rb") as file:
        return compile(file.read(), os.path.abspath(name), "exec")


def serve() -> None:
    """Returns only in a fork."""
    os.write(1, b"done 0\n")
    while os.read(0, 4096):
        if not (child := os.fork()):
            return
        os.write(1, b"done %d\n" % os.waitpid(child, 0)[1])
    _exit(0)


def leave_early() -> None:
    """The last exit handler. Taking the host's modules apart would outlast most runs."""
    if has_ended_well:
        sys.stdout.flush()
        vars(main).clear()  # which closes the program's own files
        gc.collect()
        for stream in filter(None, (sys.stdout, sys.__stdout__)):
            stream.flush()
        _exit(0)


del sys.argv[0]
sys.path[0] = os.getcwd()
program = compiled(sys.argv[0])
for library in set(LIBRARIES).intersection(compiled(sys.argv[-1]).co_names):
    __import__(library)
gc.freeze()  # so that no fork copies what is here already
serve()

os.close(0)
os.close(1)
for name, flags in ("tilemax.in", os.O_RDONLY), ("tilemax.out", os.O_WRONLY | os.O_CREAT):
    os.set_inheritable(os.open(name, flags), True)  # each gets the lowest free number
main = sys.modules["__main__"] = type(sys)("__main__")
main.__file__ = program.co_filename
has_ended_well = False
atexit.register(leave_early)
try:
    exec(program, vars(main))
    has_ended_well = True
except SystemExit as leaving:
    has_ended_well = repr(leaving.code) in ("None", "0")
    raise
