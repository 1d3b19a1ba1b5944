"""The files in folders and archives. An archive's are unpacked under numbers, never their names."""

import os
import re
import time
import unicodedata
import zlib
from collections.abc import Container, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from tilemax.errors import TilemaxError, cause_of
from tilemax.phrase import Phrase
from tilemax.reading.decode import encoding_of
from tilemax.running.disk import DiskFull, raise_if_full
from tilemax.source import HEADER_SUFFIXES, SOURCE_SUFFIXES

MOST_FILE_BYTES = 1 << 20  # sources are also parsed in this process, which all of them share
MOST_NOTEBOOK_BYTES = 16 << 20  # with its outputs
MOST_DEPTH = 3  # of archives in one another
READ_SUFFIXES = (*SOURCE_SUFFIXES, *HEADER_SUFFIXES, ".txt", ".html", ".ipynb", ".zip")
NO_ONES_WORK = re.compile(
    r"\..*|__MACOSX|__pycache__|node_modules|site-packages|CMakeFiles|cmake-build-.*"
    r"|(?i:desktop\.ini|thumbs\.db)"
)
PROJECT_SIGNS = (".idea", ".project", ".vs")  # hidden, but they tell what their folder is
IS_UTF8 = 0x800
UNDATED_YEAR = 1980  # the first that a zip can hold
WESTERN = "cp1252"  # allowed for people's names only, since Korean sources are misread with it


class Room(NamedTuple):
    entries: int
    bytes: int


CLASS_ROOM, STUDENT_ROOM = Room(200_000, 4 << 30), Room(20_000, 256 << 20)


class File(NamedTuple):
    shown: str  # its path, which goes on through any archive
    names: tuple[str, ...]  # from the folder or archive that was given
    path: str | None  # where it can be read; None for a folder's sign, or if nobody needs it
    problem: Phrase | None = None
    changed: float = 0.0  # when, in seconds since 1970


class Unpacker:
    def __init__(self, scratch: Path, passed_over: Container[str]) -> None:
        """`passed_over` are real paths."""
        self.scratch, self.passed_over, self.numbers = scratch, passed_over, count()
        self.room = CLASS_ROOM

    def contents(self, path: str) -> list[File]:
        """Of a folder or an archive that the teacher named, so its faults are errors."""
        if os.path.isdir(path):
            return list(self.in_folder(path))
        self.room = CLASS_ROOM
        try:
            return list(self.in_archive(File(path, (), path)))
        except DiskFull:
            raise
        except TilemaxError as error:
            cause = Phrase("cannot read {path}: {cause}", path=path, cause=error.args[0])
            raise TilemaxError(cause) from None

    def in_folder(self, top: str) -> Iterator[File]:
        waiting = [File(top, (), top)]
        while waiting:
            entry = waiting.pop()
            path, is_link = entry.shown, bool(entry.names) and os.path.islink(entry.shown)
            if os.path.isdir(path) and not is_link and entry.path:
                inside = self.entries_of(entry)
                waiting += reversed(inside)
                if not inside and len(entry.names) == 1:
                    yield entry._replace(path=None)
            elif entry.path and (is_link or not os.path.isfile(path)):
                yield entry._replace(path=None, problem=Phrase("this is not an ordinary file"))
            else:
                yield entry._replace(changed=os.lstat(path).st_mtime)

    def entries_of(self, folder: File) -> list[File]:
        entries = []
        with suppress(OSError):
            for name in sorted(os.listdir(folder.shown), key=readable):
                path = os.path.join(folder.shown, name)
                is_environment = os.path.exists(os.path.join(path, "pyvenv.cfg"))
                is_ours = not os.path.islink(path) and os.path.realpath(path) in self.passed_over
                if name in PROJECT_SIGNS:
                    entries.append(File(path, (*folder.names, name), None))
                elif not (NO_ONES_WORK.fullmatch(name) or is_environment or is_ours):
                    entries.append(File(path, (*folder.names, readable(name)), path))
        return entries

    def opened(self, files: list[File]) -> list[File]:
        """One student's, with the contents of archives in their place. A fault is theirs alone."""
        self.room, found = STUDENT_ROOM, []
        waiting = [(file, 1) for file in reversed(files)]
        while waiting:
            file, depth = waiting.pop()
            if not file.path or not file.shown.lower().endswith(".zip"):
                found.append(file)
            elif depth > MOST_DEPTH:
                found.append(
                    file._replace(path=None, problem=Phrase("archives lie too deep in it"))
                )
            else:
                try:
                    inside = list(self.in_archive(file)) or [file._replace(path=None)]
                    waiting += ((inner, depth + 1) for inner in reversed(inside))
                except DiskFull:
                    raise
                except TilemaxError as error:
                    found.append(file._replace(path=None, problem=error.args[0]))
        return found

    def in_archive(self, archive: File) -> Iterator[File]:
        try:
            with ZipFile(archive.path or "") as opened:
                named = named_entries(opened)
                environments = {names[:-1] for names, _ in named if names[-1:] == ("pyvenv.cfg",)}
                for names, entry in sorted(named, key=lambda pair: pair[0]):
                    hidden = next((n for n in names if NO_ONES_WORK.fullmatch(n)), None)
                    if hidden in PROJECT_SIGNS:
                        names = names[: names.index(hidden) + 1]
                    elif hidden or any(names[:n] in environments for n in range(1, len(names))):
                        continue
                    self.take(entries=1)
                    file = File(os.path.join(archive.shown, *names), archive.names + names, None)
                    file = file._replace(changed=time_of(entry))
                    if names and (hidden or (entry.is_dir() and len(names) == 1)):
                        yield file
                    elif names and not entry.is_dir():
                        yield self.unpacked(opened, entry, file)
        except (BadZipFile, OSError, EOFError, UnicodeError, NotImplementedError) as error:
            raise_if_full(error)
            cause = cause_of(error) if isinstance(error, OSError) else Phrase("it is no zip file")
            raise TilemaxError(cause) from None

    def unpacked(self, archive: ZipFile, entry: ZipInfo, file: File) -> File:
        name = file.shown.lower()
        if not name.endswith(READ_SUFFIXES) and "." in file.names[-1]:
            return file
        most = MOST_NOTEBOOK_BYTES if name.endswith(".ipynb") else MOST_FILE_BYTES
        most = STUDENT_ROOM.bytes if name.endswith(".zip") else most
        if entry.file_size > most:
            return file._replace(problem=Phrase("it is larger than {most} MB", most=most >> 20))
        self.take(size=entry.file_size)  # no more than that is ever read from it
        path = self.scratch / str(next(self.numbers))
        try:
            with archive.open(entry) as packed, path.open("xb") as copy:
                while chunk := packed.read(1 << 16):
                    copy.write(chunk)
        except (BadZipFile, RuntimeError, EOFError, zlib.error):
            return file._replace(problem=Phrase("it is damaged, or has a password"))
        return file._replace(path=str(path))

    def take(self, entries: int = 0, size: int = 0) -> None:
        self.room = Room(self.room.entries - entries, self.room.bytes - size)
        if min(self.room) < 0:
            raise TilemaxError(Phrase("it holds too many files, or too much"))


def time_of(entry: ZipInfo) -> float:
    year, *_ = entry.date_time
    return time.mktime((*entry.date_time, 0, 0, -1)) if year > UNDATED_YEAR else 0.0


def named_entries(archive: ZipFile) -> list[tuple[tuple[str, ...], ZipInfo]]:
    """Without the mark of UTF-8, macOS still means that, and Korean Windows means CP949."""
    entries = archive.infolist()
    unmarked = {e: e.orig_filename.encode("cp437") for e in entries if not e.flag_bits & IS_UTF8}
    encoding = encoding_of(b"\n".join(unmarked.values())) or "cp437"
    named = []
    for entry in entries:
        path = unmarked[entry].decode(encoding) if entry in unmarked else entry.orig_filename
        names = [name for name in re.split(r"[/\\]", path) if name not in ("", ".", "..")]
        named.append((tuple(readable(name).replace(":", "_") for name in names), entry))
    return named


def readable(name: str) -> str:
    """macOS hands Korean names over letter by letter, and `unzip` leaves them in CP949."""
    if re.search("[\udc80-\udcff]", name):
        data = name.encode(errors="surrogateescape")
        name = data.decode(encoding_of(data, WESTERN) or "utf_8", "backslashreplace")
    return unicodedata.normalize("NFC", name)
