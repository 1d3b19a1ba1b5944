"""The folders that programs run in."""

import os
import shutil
import stat
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

BLOCK_BYTES = 4096


class Link(NamedTuple):
    target: str


class RunFolder:
    """Holds copies of some files, and is put back to just these before each run."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.files: Mapping[str, Path | Link] = {}
        self.stamps: dict[str, tuple[int, ...]] = {}

    def reset(self, files: Mapping[str, Path | Link]) -> None:
        if files is not self.files:
            self.files, self.stamps = files, {}
        self.path.mkdir(exist_ok=True)
        self.path.chmod(0o755)
        unchanged = self.remove_changes(self.path, "")
        for name in files.keys() - unchanged:
            self.copy(name)

    def remove_changes(self, folder: Path, prefix: str) -> set[str]:
        unchanged = set()
        for entry in list(os.scandir(folder)):
            name = prefix + entry.name
            if self.stamps.get(name) != stamp_of(entry.path):
                remove(Path(entry.path))
                continue
            unchanged.add(name)
            if entry.is_dir(follow_symlinks=False):
                unchanged |= self.remove_changes(Path(entry.path), name + os.sep)
        return unchanged

    def copy(self, name: str) -> None:
        original, copy = self.files[name], self.path / name
        for folder in reversed(Path(name).parents[:-1]):
            (self.path / folder).mkdir(exist_ok=True)
            self.stamps[str(folder)] = stamp_of(self.path / folder)
        with suppress(FileNotFoundError):  # an editor's temporary file may be gone by now
            if isinstance(original, Link):
                copy.symlink_to(original.target)
            elif original.is_dir():
                copy.mkdir(exist_ok=True)
            else:
                shutil.copy2(original, copy)
            self.stamps[name] = stamp_of(copy)


def stamp_of(path: str | Path) -> tuple[int, ...]:
    """Differs after any write, since a copy has the old time of its original."""
    status = os.lstat(path)
    if stat.S_ISDIR(status.st_mode):
        return (status.st_mode,)
    return status.st_mode, status.st_ino, status.st_size, status.st_mtime_ns


def holds_over(folder: str, most_bytes: int) -> bool:
    """An entry counts as a block at least, and a folder that cannot be read as too much."""
    waiting = [folder]
    try:
        while waiting and most_bytes >= 0:
            with suppress(FileNotFoundError), os.scandir(waiting.pop()) as entries:
                for entry in entries:
                    most_bytes -= max(entry.stat(follow_symlinks=False).st_size, BLOCK_BYTES)
                    if entry.is_dir(follow_symlinks=False):
                        waiting.append(entry.path)
    except OSError:
        return True
    return most_bytes < 0


def is_folder(path: Path) -> bool:
    """Neither a link nor, on Windows, a junction."""
    status = path.lstat()
    return stat.S_ISDIR(status.st_mode) and not getattr(status, "st_reparse_tag", 0)


def remove(path: Path) -> None:
    """Removes a file or a tree, however deep or read-only a program made it. Follows no link."""
    with suppress(OSError):
        if not is_folder(path):
            if os.name == "nt":
                path.chmod(0o600)
            path.unlink()
            return
        path.chmod(0o700)
        entries: set[Path] = set()
        while entries != (entries := set(path.iterdir())):  # until a round changes nothing
            for entry in entries:
                with suppress(OSError):
                    remove_or_lift(entry, path)
        path.rmdir()


def remove_or_lift(path: Path, top: Path) -> None:
    """A folder's own folders move up into `top`, since a path can only be so long."""
    if not is_folder(path):
        remove(path)
        return
    path.chmod(0o700)
    for entry in list(path.iterdir()):
        if is_folder(entry):
            entry.chmod(0o700)
            entry.rename(top / os.urandom(8).hex())
        else:
            remove(entry)
    path.rmdir()
