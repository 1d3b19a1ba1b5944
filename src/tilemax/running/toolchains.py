"""The commands that build and start a source in each language, on this machine."""

import os
import sys
from collections.abc import Container, Mapping
from typing import NamedTuple

from tilemax.checking.runner import STACK_BYTES
from tilemax.errors import TilemaxError
from tilemax.phrase import Phrase
from tilemax.running.discovery import (
    GCC_FOLDERS,
    JDK_FOLDERS,
    WINDOWS,
    find_program,
    find_tool,
    output_of,
    version_in,
    visual_studio,
)
from tilemax.source import Language


class Toolchain(NamedTuple):
    """Commands are split at spaces first, so that the {fields} may hold any path."""

    tools: tuple[str, ...]  # the first that is installed becomes {tool}
    build: str
    run: str = "{binary}"
    quick_run: str = ""  # starts sooner, but is no measure of a long run
    folders: tuple[str, ...] = ()  # where to look besides PATH
    remedy: str = ""  # if it is not installed
    sanitizers: str = ""
    copy_build: str = ""  # further options, for a copy with probes
    quick_build: str = ""  # further options, for a program that need not run fast
    standard: str = ""  # the option for a standard, with {} for its number
    usual_standard: int | None = None
    guard: str = ""  # for a script, the words before {source} that load it; the last is its file
    host: str = ""  # the file of a program that makes many runs in one process; see resident.py


class Installed(NamedTuple):
    toolchain: Toolchain
    tool: str
    environment: Mapping[str, str]  # what its commands need besides the user's


BINARY = "program.exe"
JAVAC_OPTIONS = (
    "-J-Duser.language=en -J-Dfile.encoding=UTF-8 -J-Dstderr.encoding=UTF-8 "
    "-J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -J-XX:CICompilerCount=1 -J-XX:+UseSerialGC"
)
JAVA = "{java} -Xms16m -Xmx{heap}m -Xss64m -XX:-UsePerfData -DONLINE_JUDGE=1 -DBOJ=1"
# Only the quick compiler, and the collector for which a JVM has its start-up objects ready.
JAVA_QUICK_START = (
    "-XX:+IgnoreUnrecognizedVMOptions -XX:TieredStopAtLevel=1 -XX:CICompilerCount=1 "
    "-XX:+UseG1GC -XX:ParallelGCThreads=1 -XX:ConcGCThreads=1 -XX:-UseContainerSupport"
)
# Only checks whose failure can change an answer. An overflow of bits is often meant.
SANITIZERS = (
    "-O0 -g -fsanitize=address,bounds,return,null,integer-divide-by-zero -fno-sanitize-recover=all"
)
# Another libstdc++ on PATH would crash the program, and so would Windows' stack of 1 or 2 MB.
# On macOS too, only the linker can grant a stack that large.
LINKING = {
    "win32": f"-static -Wl,--stack={STACK_BYTES}",
    "darwin": f"-Wl,-stack_size,{STACK_BYTES:#x}",
}.get(sys.platform, "")
GCC = f"{{tool}} -O2 -DONLINE_JUDGE -DBOJ -include tilemax_judge.h {{source}} -o {BINARY} {LINKING}"
# The judge's, in KB, as far as the system's stack allows; on Windows, node.exe fixes that.
NODE_STACK = {"win32": "", "darwin": "--stack-size=60000"}.get(sys.platform, "--stack-size=65536")
MSVC = (
    "{tool} /nologo /O2 /utf-8 /DONLINE_JUDGE /DBOJ /D_CRT_SECURE_NO_WARNINGS /I. "
    f"{{source}} /Fe{BINARY} /F{STACK_BYTES}"
)
GET_GCC = Phrase(
    "install GCC (on Windows, MSYS2 has it), or build it yourself and use --run program.exe"
)
TOOLCHAINS = {
    Language.PYTHON: Toolchain(
        (sys.executable,),
        "{tool} -I -S -W ignore -m py_compile {source}",
        "{tool} {source}",
        remedy=Phrase("install Python and tilemax again"),
        guard="tilemax_guard.py",
        host="tilemax_host.py" if hasattr(os, "fork") else "",
    ),
    Language.C: Toolchain(
        ("gcc", "clang", "cc"),
        f"{GCC} -std=gnu11 -lm",
        folders=GCC_FOLDERS,
        remedy=GET_GCC,
        sanitizers=SANITIZERS,
        copy_build="-O1",
        quick_build="-O0 -w",
    ),
    Language.CPP: Toolchain(
        ("g++", "clang++", "c++"),
        f"{GCC} -idirafter .",
        standard="-std=gnu++{}",
        usual_standard=17,
        folders=GCC_FOLDERS,
        remedy=GET_GCC,
        sanitizers=SANITIZERS,
        copy_build="-O1",
        quick_build="-O0 -w",
    ),
    Language.JAVA: Toolchain(
        ("javac",),
        f"{{tool}} {JAVAC_OPTIONS} -encoding UTF-8 -d . {{source}}",
        f"{JAVA} -XX:+UseSerialGC",
        quick_run=f"{JAVA} {JAVA_QUICK_START}",
        standard="--release {}",
        host="TilemaxHost.java",
        folders=JDK_FOLDERS,
        remedy=Phrase("install a JDK, such as Temurin, and open a new terminal"),
    ),
    Language.GO: Toolchain(
        ("go",),
        f"{{tool}} build -o {BINARY} {{source}}",
        remedy=Phrase("install Go, and open a new terminal"),
        quick_build="-gcflags=-e -ldflags=-w",  # every error, and no debugging information
    ),
    Language.RUST: Toolchain(
        ("rustc",),
        f"{{tool}} -O --edition 2021 {{source}} -o {BINARY}",
        remedy=Phrase("install Rust with rustup, and open a new terminal"),
    ),
    Language.JAVASCRIPT: Toolchain(
        ("node",),
        "{tool} --check {source}",
        f"{{tool}} {NODE_STACK} {{source}}",
        remedy=Phrase("install Node.js, and open a new terminal"),
        guard="--require ./tilemax_guard.cjs",
    ),
}
PYPY = TOOLCHAINS[Language.PYTHON]._replace(
    tools=("pypy3", "pypy"), remedy=Phrase("install PyPy from pypy.org, and add it to PATH")
)
# The last resort, since it refuses some of what the judge's GCC takes, such as `int a[n]`.
VISUAL_STUDIO = {
    Language.C: Toolchain(("cl",), MSVC),
    Language.CPP: Toolchain(("cl",), f"{MSVC} /EHsc", standard="/std:c++{}", usual_standard=17),
}


def find_toolchain(
    language: Language, broken: Container[str] = (), pypy: bool = False
) -> Installed:
    toolchain = PYPY if pypy and language is Language.PYTHON else TOOLCHAINS[language]
    if tool := find_tool(toolchain.tools, toolchain.folders, broken):
        return on_windows(toolchain, tool) if WINDOWS else Installed(toolchain, tool, {})
    environment = visual_studio() if language in VISUAL_STUDIO else None
    if environment and (tool := find_program("cl", environment.get("PATH"))) and tool not in broken:
        return Installed(VISUAL_STUDIO[language], tool, {**environment, "VSLANG": "1033"})
    raise TilemaxError(
        Phrase(
            "{language} programs need {tools}, which is neither on PATH nor in a usual folder; "
            "{remedy}",
            language=language,
            tools=toolchain.tools[0],
            remedy=toolchain.remedy,
        )
    )


def on_windows(toolchain: Toolchain, tool: str) -> Installed:
    folder, name = os.path.split(tool.lower())
    # Dev-C++ comes with GCC 4.9, from before C++17.
    if name.startswith("g++") and version_in(str(output_of([tool, "-dumpversion"])))[:1] == [4]:
        toolchain = toolchain._replace(standard="-std=gnu++1y")
    # A compiler's parts find their DLLs through PATH.
    return Installed(toolchain, tool, {"PATH": f"{folder};{os.environ.get('PATH', '')}"})
