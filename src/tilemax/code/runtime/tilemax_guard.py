"""Runs a changed copy of a Python program, and ends it before it acts outside its own folder."""

import builtins
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Audit events that change nothing outside the process. Every other one is stopped.
HARMLESS = (
    *("import", "exec", "compile", "builtins.", "sys.", "object.", "code.", "function."),
    *("cpython.", "marshal.", "pickle.", "array.", "gc.", "time.", "_thread.", "mmap."),
    *("os.listdir", "os.scandir", "os.walk", "os.chdir", "glob.", "pathlib."),
    *("os.putenv", "os.unsetenv", "resource.setrlimit"),
    *("os.add_dll_directory", "ctypes.dlopen", "winreg.Open", "winreg.Query"),
)
ACTING = (
    *("remove", "unlink", "rename", "replace", "rmdir", "mkdir", "link", "symlink", "truncate"),
    *("chmod", "chown", "lch", "utime", "setxattr", "system", "exec", "spawn", "posix_spawn"),
    *("fork", "kill", "startfile"),
)
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
STREAMS = (os.devnull, "/dev/stdout", "/dev/stderr")
OWN_FOLDER = os.path.join(os.path.realpath(os.curdir), "")


def stop(*_: object, **__: object) -> None:
    os.write(2, b"\ntilemax stopped this copy\n")
    os._exit(1)


def is_own(path: "Any") -> bool:
    if isinstance(path, int):  # it was open already
        return True
    name = os.fsdecode(path)
    return name in STREAMS or os.path.realpath(name).startswith(OWN_FOLDER)


def is_writing(mode: "str | None", flags: int) -> bool:
    """Beside a mode, PyPy's flags are not the system's."""
    return bool(set(mode) & set("wax+") if mode else flags & WRITING)


def audit(event: str, arguments: "tuple[Any, ...]") -> None:
    if event.startswith(HARMLESS):
        return
    if event == "open" and (not is_writing(*arguments[1:]) or is_own(arguments[0])):
        return
    if event == "ctypes.dlsym" and arguments[1] == "GetLastError":  # as importing ctypes does
        return
    stop()


if os.name == "posix":  # these raise no event
    import _posixsubprocess

    vars(os).update(mkfifo=stop, mknod=stop)
    vars(_posixsubprocess).update(fork_exec=stop)
if sys.implementation.name == "pypy":  # whose `os` raises hardly any
    import _socket

    sys.dont_write_bytecode = True
    system, open_descriptor = sys.modules[os.name], os.open

    def audited_open(path: "Any", flags: int, *rest: "Any", **options: "Any") -> int:
        audit("open", (path, None, flags))
        return open_descriptor(path, flags, *rest, **options)

    for space in (vars(os), vars(system)):
        space.update({name: stop for name in space if name.startswith(ACTING)}, open=audited_open)
    vars(_socket)["socket"] = type("socket", (), {"__init__": stop})
del sys.argv[0]
main = sys.modules["__main__"] = type(sys)("__main__")
main.__file__ = os.path.abspath(sys.argv[0])
with open(main.__file__, "rb") as file:
    program = compile(file.read(), main.__file__, "exec")
# Each call of `id` is an event, and `deepcopy` makes two a cell. This tells objects apart as well.
vars(builtins)["id"] = object.__hash__
sys.addaudithook(audit)
exec(program, vars(main))
