"""The folders that programs run in."""

import os
import shutil
import stat
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path


class RunFolder:
    """Holds copies of some files, and is put back to just these before each run."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.files: Mapping[str, Path] = {}
        self.stamps: dict[str, tuple[int, ...]] = {}

    def reset(self, files: Mapping[str, Path]) -> None:
        if files is not self.files:
            self.files, self.stamps = files, {}
        self.path.mkdir(exist_ok=True)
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
            if entry.is_dir():
                unchanged |= self.remove_changes(Path(entry.path), name + os.sep)
        return unchanged

    def copy(self, name: str) -> None:
        original, copy = self.files[name], self.path / name
        for folder in reversed(Path(name).parents[:-1]):
            (self.path / folder).mkdir(exist_ok=True)
            self.stamps[str(folder)] = stamp_of(self.path / folder)
        with suppress(FileNotFoundError):  # an editor's temporary file may be gone by now
            if original.is_dir():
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


def remove(path: Path) -> None:
    """Removes a file or a tree, even one that a program made read-only. It follows no link."""
    with suppress(OSError):
        if not path.is_symlink() and path.is_dir():
            path.chmod(0o700)
            for entry in list(path.iterdir()):
                remove(entry)
            path.rmdir()
        else:
            if os.name == "nt":
                path.chmod(0o600)
            path.unlink()
