"""From the paths that a teacher names to hand-ins, which are not yet anybody's."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from tilemax.errors import TilemaxError, cause_of
from tilemax.handins.files import PROJECT_SIGNS, File, Unpacker, readable
from tilemax.handins.matching import Index, keys_in_label
from tilemax.handins.platforms import (
    CANVAS_TEST_STUDENTS,
    SUFFIX,
    Label,
    Platform,
    entries_of,
    platform_of,
)
from tilemax.handins.programs import Program, programs_in
from tilemax.phrase import Phrase
from tilemax.source import HEADER_SUFFIXES, SOURCE_SUFFIXES

MOST_PROJECT_FILES = 20  # with more, a folder is taken for a class without reading them all
PROJECT_FILE = re.compile(r"CMakeLists\.txt|pom\.xml|build\.gradle.*|.+\.(sln|vcxproj|iml)")


@dataclass(eq=False)
class HandIn:
    label: Label
    files: list[File] = field(default_factory=list)
    programs: list[Program] = field(default_factory=list)
    download: str = ""  # its absolute path; empty for what was named alone
    run: int = 0  # of those into one report


class Downloads:
    def __init__(
        self,
        scratch: Path,
        passed_over: Iterable[str] = (),
        known: Index | None = None,
        platform: Platform | None = None,
    ) -> None:
        """`known` holds who is known to be in the class. `platform` overrules the evidence."""
        self.unpacker = Unpacker(scratch, set(map(os.path.realpath, passed_over)))
        self.known, self.platform = known or Index([]), platform
        self.decisions: dict[str, Platform | None] = {}  # None for a path that is one student's

    def hand_ins(self, paths: list[str]) -> list[HandIn]:
        """Of several paths each is a student's, unless it shows itself to be a download."""
        once = {os.path.normcase(os.path.abspath(path)): path for path in paths}
        found, alone = [], []
        for path in once.values():
            ensure_readable(path)
            is_container = os.path.isdir(path) or path.lower().endswith(".zip")
            files = self.unpacker.contents(path) if is_container else []
            name, inner = label_of(path, list(map(os.path.abspath, paths))), self.unwrapped(files)
            if is_container and self.is_download(name, inner, is_only_path=len(once) == 1):
                self.decisions[path] = platform = self.platform_of(inner)
                found += self.grouped(inner, platform, os.path.abspath(path))
            elif is_container:
                self.decisions[path] = None
                own = [file._replace(names=(name, *file.names)) for file in files]
                alone += own or [File(path, (name,), None)]
            else:
                alone.append(File(path, (name,), path, changed=os.path.getmtime(path)))
        if (platform := self.platform_of(alone)) is not Platform.NONE:
            self.decisions = {p: told for p, told in self.decisions.items() if told}
            self.decisions[f"{alone[0].shown}, ..."] = platform
        found += self.grouped(alone, platform, "")
        seen: set[str] = set()
        for hand_in in found:  # a file may have been named, and found in a folder too
            hand_in.programs = [p for p in hand_in.programs if os.path.abspath(p.file) not in seen]
            seen.update(os.path.abspath(program.file) for program in hand_in.programs)
        return found

    def platform_shown_by(self, files: list[File]) -> Platform:
        names = {file.names[0].rpartition("/")[2] for file in files}
        return platform_of(names, self.known.canvas_ids)

    def platform_of(self, files: list[File]) -> Platform:
        return self.platform if files and self.platform else self.platform_shown_by(files)

    def is_known(self, name: str) -> bool:
        return bool(self.known.fitting(keys_in_label(Label(SUFFIX.sub("", name)))))

    def unwrapped(self, files: list[File]) -> list[File]:
        """Without any folder around the whole class. A late download may hold one student's."""
        while len(tops := {file.names[0] for file in files}) == 1:
            inner = [file._replace(names=file.names[1:]) for file in files if file.names[1:]]
            if self.platform_shown_by(files) is not Platform.NONE or self.is_known(*tops):
                break
            if not self.names_students(inner) and (len(inner) < 2 or is_one_project(inner)):
                break
            files = inner
        return files

    def names_students(self, files: list[File]) -> bool:
        has_platform = self.platform_shown_by(files) is not Platform.NONE
        return has_platform or any(map(self.is_known, {file.names[0] for file in files}))

    def is_download(self, name: str, files: list[File], is_only_path: bool) -> bool:
        if self.platform_shown_by(files) is not Platform.NONE:
            return True
        if self.platform:
            return self.platform_shown_by([File(name, (name,), None)]) is Platform.NONE
        if is_only_path:
            return self.names_students(files) or not is_one_project(files)
        return self.names_students(files) and not self.is_known(name)

    def grouped(self, files: list[File], platform: Platform, download: str) -> list[HandIn]:
        """Entries with one name and no id are one hand-in only if no program is then outdone."""
        files = [file for file in files if file.names[0] not in PROJECT_SIGNS]
        entries = entries_of(platform, files)
        groups: dict[Label, dict[str, list[File]]] = {}
        for file in files:
            top, *below = file.names
            label, own_name = entries[top]
            names = tuple(filter(None, (own_name, *below))) or (top,)
            groups.setdefault(label, {}).setdefault(top, []).append(file._replace(names=names))
        found: list[HandIn] = []
        for label, group in groups.items():
            if label.platform is Platform.CANVAS and label.name in CANVAS_TEST_STUDENTS:
                continue
            opened = {top: self.unpacker.opened(own) for top, own in group.items()}
            parts = {label: [file for own in opened.values() for file in own]}
            is_unsure = len(group) > 1 and not label.id and label.platform is not Platform.MOODLE
            if is_unsure and sum(bool(programs_in(own)) for own in opened.values()) > 1:
                parts = {label._replace(name=top): own for top, own in opened.items()}
            found += (HandIn(one, own, programs_in(own), download) for one, own in parts.items())
        return sorted(found, key=lambda hand_in: hand_in.label.attempt)


def ensure_programs(hand_ins: list[HandIn]) -> None:
    if not any(hand_in.programs for hand_in in hand_ins):
        known = " ".join(SOURCE_SUFFIXES)
        raise TilemaxError(Phrase("found no source file ({known})", known=known))


def ensure_readable(path: str) -> None:
    """A mistyped name is the teacher's error, not a student's."""
    try:
        os.listdir(path) if os.path.isdir(path) else os.stat(path)
    except (OSError, ValueError) as error:
        cause = cause_of(error)
        raise TilemaxError(Phrase("cannot read {path}: {cause}", path=path, cause=cause)) from None


def label_of(path: str, all_paths: list[str]) -> str:
    """Its name, after those of its folders that the others do not share."""
    levels = zip(*(Path(other).parent.parts for other in all_paths), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    return readable("/".join(Path(os.path.abspath(path)).parts[shared:]))


def is_one_project(files: list[File]) -> bool:
    """A tool's own file lies at the top, or the sources there or in `src` make one program."""
    names = (file.names[0] for file in files if len(file.names) == 1)
    has_sign = any(name in PROJECT_SIGNS or PROJECT_FILE.fullmatch(name) for name in names)
    sources = [f for f in files if f.shown.lower().endswith((*SOURCE_SUFFIXES, *HEADER_SUFFIXES))]
    tops = {file.names[0] for file in sources}
    if len(tops) == 1 and (has_sign or tops != {"src"}):
        return has_sign
    programs = programs_in(files) if 1 < len(sources) < MOST_PROJECT_FILES else []
    return len(programs) == 1 and bool(programs[0].source and programs[0].source.project)
