"""Turns a source file or a command into something that starts in any empty folder."""

import os
import shlex
import shutil
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from tilemax.errors import TilemaxError, excerpt
from tilemax.judge import toolchains
from tilemax.judge.process import MARKER, Limits, run_process

BUILD_LIMITS = Limits(seconds=120, resident_bytes=4 << 30)
SHELL_OPERATORS = {"|", "||", "&&", "&", ";", "<", ">", ">>", "2>", "2>&1"}
DATA_SUFFIXES = {".txt", ".log", ".in", ".out", ".ans"}
MOST_LINKS = 200


class Launcher(Protocol):
    def build(self, scratch: Path, cancel: threading.Event) -> str | None:
        """The compiler's message, if it fails."""

    def prepare(self, folder: Path) -> list[str]:
        """Puts what one run needs into `folder`, and gives its command."""


def environment_for(scratch: Path, folder: Path) -> dict[str, str]:
    environment = {
        **os.environ,
        **dict.fromkeys(("TMPDIR", "TEMP", "TMP", "PWD"), str(folder)),
        MARKER: str(scratch),
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONIOENCODING": "utf-8",
        "NO_COLOR": "1",
    }
    environment.pop("FORCE_COLOR", None)  # Node would colour the number that it prints
    if sys.platform == "linux":
        environment["LC_ALL"] = "C.UTF-8"  # Java cannot open Korean file names without it
    return environment


class SourceFile:
    def __init__(self, path: Path, memory_limit: int) -> None:
        text = toolchains.read_source(path)
        self.toolchain = toolchains.toolchain_for(path)
        self.name, self.source = toolchains.scratch_copy(path, text)
        self.shown_name = path.name
        language = self.toolchain.language
        self.fields = {
            "tool": toolchains.find_tool(self.toolchain.tools, language),
            "source": self.name,
            "heap": str(min(max(memory_limit, 32), 1 << 16)),
        }
        if "{java}" in self.toolchain.run:
            # The JDK's own, which is sure to run what its compiler made.
            beside = Path(self.fields["tool"]).resolve().with_name("java")
            self.fields["java"] = shutil.which(str(beside)) or toolchains.find_tool(
                ("java",), language
            )

    def command(self, template: str) -> list[str]:
        return [word.format(**self.fields) for word in template.split()]

    def build(self, scratch: Path, cancel: threading.Event) -> str | None:
        folder = scratch / "build"
        folder.mkdir()
        (folder / self.name).write_bytes(self.source)
        self.fields.update(folder=str(folder), binary=str(folder / "program.exe"))
        command, environment = self.command(self.toolchain.build), environment_for(scratch, folder)
        ending = run_process(command, folder, None, environment, BUILD_LIMITS, cancel)
        if ending.exceeded or ending.exit_code:
            message = (ending.output + ending.errors).replace(f"{folder}{os.sep}", "")
            return message.replace(self.name, self.shown_name) or "the compiler did not finish"
        if "{main_class}" in self.toolchain.run:
            main_class = toolchains.java_main_class(folder, Path(self.name).stem)
            if not main_class:
                return "no class has public static void main(String[] args)"
            self.fields["main_class"] = main_class
        return None

    def prepare(self, folder: Path) -> list[str]:
        # A script may look for input.txt beside itself.
        if "{source}" in self.toolchain.run:
            (folder / self.name).write_bytes(self.source)
        return self.command(self.toolchain.run)


class Command:
    """Runs in a scratch folder too, so that what it writes does not land among the user's files."""

    def __init__(self, text: str) -> None:
        try:
            words = shlex.split(text, posix=os.name != "nt")
        except ValueError as error:
            raise TilemaxError(f"cannot split the command into words: {error}") from None
        if os.name == "nt":
            words = [word.strip('"') for word in words]
        if not words:
            raise TilemaxError("the command to run is empty")
        if SHELL_OPERATORS.intersection(words):
            raise TilemaxError("the command runs without a shell; for pipes, use sh -c '...'")
        first = os.path.expanduser(words[0])
        program = shutil.which(first) or shutil.which(os.path.join(".", first))
        if not program:
            cause = "it is not executable" if os.path.exists(first) else "command not found"
            raise TilemaxError(f'cannot run "{excerpt(words[0])}": {cause}')
        self.words = [os.path.abspath(program), *map(anchored, words[1:])]
        # Links let `java Main` or a wrapper script find their files. Data files get none,
        # because a program would write through it.
        entries = sorted(Path.cwd().iterdir(), key=lambda path: path.stem not in text)
        self.links = [
            path
            for path in entries
            if path.suffix not in DATA_SUFFIXES or (path.name == "a.out" and path.is_file())
        ][:MOST_LINKS]

    def build(self, scratch: Path, cancel: threading.Event) -> None:
        return None

    def prepare(self, folder: Path) -> list[str]:
        with suppress(OSError):  # Windows may forbid links; paths in the command still work
            for path in self.links:
                (folder / path.name).symlink_to(path)
        return self.words


def anchored(word: str) -> str:
    """`word` as an absolute path, if it is a path to something of the user's."""
    path = os.path.expanduser(word)
    is_path = any(mark in word for mark in (".", "/", os.sep)) and os.path.exists(path)
    return os.path.abspath(path) if is_path and os.path.normpath(word) != "input.txt" else word
