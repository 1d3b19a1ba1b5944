"""The command of `--run`. It runs among copies of the user's files, so that none can change."""

import os
import re
import shlex
import threading
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from tilemax.checking.runner import INPUT_FILE, Limits
from tilemax.errors import TilemaxError, excerpt
from tilemax.phrase import Phrase
from tilemax.running.copying import ELSEWHERE, Files, files_to_copy, is_environment, name_of_copy
from tilemax.running.discovery import WINDOWS, find_program
from tilemax.running.shims import without_shim

SHELL_OPERATORS = {"|", "||", "&&", "&", ";", "<", ">", ">>", "2>", "2>&1"}
TOOL_FOLDERS = ("bin", "Scripts")
# A path that leaves the current folder, within a shell's line, an option or a list of paths.
INNER_PATH = re.compile(r"""(?<![^\s'"=:;])(?:/|~/|\.\.[/\\]|[A-Za-z]:\\)[^\s'":;|&<>]+""")


class Command:
    def __init__(self, text: str, is_sandboxed: bool = False) -> None:
        first, *arguments = split_words(text)
        program = Path(without_shim(program_named(first), is_sandboxed))
        self.home = Path.cwd().resolve()
        self.environment: Mapping[str, str] = {}
        self.named: list[Path] = []
        is_tool = self.is_installed(program, bool(arguments))
        self.words = [str(program) if is_tool else self.copy_of(program)]
        self.words += map(self.leading_to_copies, arguments)
        self.listing = partial(files_to_copy, self.home, text, self.named)
        self.files, self.is_complete = self.listing(everything=False), False
        self.lock = threading.Lock()

    def command(self, limits: Limits) -> list[str]:
        return self.words

    def with_all_files(self) -> Files:
        """From now on. These are the very same `files` if none was left out."""
        with self.lock:
            if not self.is_complete and (more := self.listing(everything=True)) != self.files:
                self.files = more
            self.is_complete = True
        return self.files

    def in_own_terms(self, message: str, folder: Path) -> str:
        message = message.replace(f"{folder}{os.sep}", "")
        return re.sub(rf"(\.[/\\])?{re.escape(ELSEWHERE)}", "", message)

    def is_installed(self, program: Path, has_arguments: bool) -> bool:
        """Whether it is a tool that works only from its own place, and not the user's program."""
        real = program.resolve()
        if is_environment(program.parent.parent):
            return True
        if real.is_relative_to(self.home):
            return False
        return real.parent.name in TOOL_FOLDERS or (has_arguments and not is_script(real))

    def copy_of(self, path: Path) -> str:
        self.named.append(path)
        return os.path.join(".", name_of_copy(path, self.home))

    def leading_to_copies(self, word: str) -> str:
        path = users_path(word)
        if not path:
            return INNER_PATH.sub(self.inner_path_of_copy, word)
        copy = self.copy_of(path)
        # A bare word may as well be the name of a module or of a class.
        is_bare = not any(mark in word for mark in (".", "/", os.sep))
        return word if is_bare or os.path.normpath(word) == os.path.normpath(copy) else copy

    def inner_path_of_copy(self, match: re.Match[str]) -> str:
        path = users_path(match[0])
        is_tool = path and path.is_file() and os.access(path, os.X_OK)
        if not path or (is_tool and self.is_installed(path, has_arguments=False)):
            return match[0]
        return self.copy_of(path)


def program_named(word: str) -> str:
    name = os.path.expanduser(word)
    if program := find_program(name) or find_program(os.path.join(".", name)):
        return os.path.abspath(program)
    cause = Phrase("it is not executable") if os.path.exists(name) else Phrase("command not found")
    raise TilemaxError(Phrase('cannot run "{first}": {cause}', first=excerpt(word), cause=cause))


def users_path(word: str) -> Path | None:
    """The file or folder that a word names, unless each run has one of its own by that name."""
    path = os.path.expanduser(word)
    if os.path.normpath(word) == INPUT_FILE or word.startswith(("/dev/std", "/dev/fd/", "/proc/")):
        return None
    return Path(path) if os.path.isfile(path) or os.path.isdir(path) else None


def is_script(program: Path) -> bool:
    if program.suffix.lower() in (".bat", ".cmd"):
        return True
    try:
        with program.open("rb") as file:
            return file.read(2) == b"#!"
    except OSError:
        return False


def split_words(text: str) -> list[str]:
    try:
        words = shlex.split(text, posix=not WINDOWS)
    except ValueError as error:
        raise TilemaxError(
            Phrase("cannot split the command into words: {error}", error=error)
        ) from None
    if not words:
        raise TilemaxError("the command to run is empty")
    if "\0" in text:
        raise TilemaxError("the command holds a NUL character")
    if SHELL_OPERATORS.intersection(words):
        raise TilemaxError("the command runs without a shell; for pipes, use sh -c '...'")
    return [word[1:-1] if word[0] in "'\"" else word for word in words] if WINDOWS else words
