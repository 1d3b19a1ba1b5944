"""What a result depends on besides its program and the options: tilemax itself, and the tools."""

import os
from functools import cache
from hashlib import sha256
from pathlib import Path

from tilemax.errors import TilemaxError
from tilemax.running.shims import without_shim
from tilemax.running.toolchains import find_toolchain
from tilemax.source import Language

PACKAGE = Path(__file__).parents[1]


@cache
def checker_identity() -> str:
    """Of our code and our boards, since a version number can be forgotten."""
    whole = sha256()
    for path in sorted(PACKAGE.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            whole.update(path.relative_to(PACKAGE).as_posix().encode())
            whole.update(path.read_bytes())
    return whole.hexdigest()


@cache
def toolchain_identity(language: Language, pypy: bool) -> str:
    """Differs once another compiler or interpreter is installed or chosen."""
    try:
        found = find_toolchain(language, pypy=pypy).tool
        tool = os.path.realpath(without_shim(found, is_sandboxed=False))
        status = os.stat(tool)
    except (TilemaxError, OSError):
        return ""
    return f"{tool} {status.st_size} {status.st_mtime_ns}"
