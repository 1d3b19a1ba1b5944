"""The folder of `--report`. It keeps results for later runs, and replaces only its own files."""

import json
import os
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from tilemax.checking.report import Limit
from tilemax.checking.runner import Verdict
from tilemax.cli.folders import ensure_new_folder, make_folder
from tilemax.cli.saving import KEPT, cannot_write, numbered_names, write_file
from tilemax.cli.streams import note
from tilemax.errors import cause_of
from tilemax.handins.programs import Program
from tilemax.handins.students import Student
from tilemax.running.identity import checker_identity, toolchain_identity
from tilemax.show.grades import Result

OWN = ".tilemax"
LONGEST_NAME = 60  # characters, of which a file system takes at least 85 Korean ones


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


class ReportFolder:
    def __init__(self, name: str, options: dict[str, object]) -> None:
        self.path, self.options = Path(name), options
        # A line for each file, added before the file is written, so that a kill disowns none.
        self.journal = self.path / OWN / "written"
        self.ours: dict[str, set[str]] = {}
        self.current: set[str] = set()
        self.kept_from_us: set[str] = set()
        self.for_this_run: dict[Program, tuple[Result, str]] = {}
        if not name or not self.journal.parent.is_dir():
            ensure_new_folder(name)
        with suppress(OSError):
            for line in self.journal.read_text("utf-8", "replace").splitlines():
                content, _, file = line.partition(" ")
                self.ours.setdefault(file, set()).add(content)

    def record_of(self, program: Program) -> Path:
        pypy = bool(self.options["pypy"])
        tools = program.source and toolchain_identity(program.source.language, pypy)
        grounds = program.source, program.problem, self.options, checker_identity(), tools
        key = digest(ascii(grounds).encode())
        return self.path / OWN / f"{key}.json"

    def recall(self, program: Program) -> tuple[Result, str] | None:
        """With its page."""
        if program in self.for_this_run:
            return self.for_this_run[program]
        try:
            *fields, page = json.loads(self.record_of(program).read_bytes())
            result = Result(*fields)
        except (OSError, ValueError, TypeError):
            return None
        return result._replace(json=result.json | {"file": program.file}), page

    def keep(self, program: Program, result: Result, page: str) -> None:
        """Trouble of ours, such as a missing compiler, may be over by the next run."""
        if result.verdict == Verdict.JE or Limit.ERROR in result.json["cut_short"].values():
            self.for_this_run[program] = result, page
            return
        make_folder(str(self.journal.parent))
        write_file(str(self.record_of(program)), json.dumps([*result, page]))

    def content_of(self, name: str) -> str | None:
        path = self.path / name
        if not os.path.lexists(path):
            return None
        with suppress(OSError):
            return "a link" if path.is_symlink() else digest(path.read_bytes())
        return "unreadable"

    def is_own(self, name: str) -> bool:
        """Whether the file is as it was written."""
        return self.content_of(name) in self.ours.get(name, ())

    def write(self, name: str, content: str | bytes) -> str:
        """Gives the name that it got: another, if somebody has changed or made this file."""
        data = content.encode(errors="replace") if isinstance(content, str) else content
        names = numbered_names(name)
        free = next(n for n in names if self.content_of(n) in (None, *self.ours.get(n, ())))
        if free != name and name not in self.kept_from_us:
            self.kept_from_us.add(name)
            note(KEPT.about(name=name, new=free))
        self.current.add(free)
        if self.content_of(free) != digest(data):
            self.ours.setdefault(free, set()).add(digest(data))
            for folder in (self.journal.parent, (self.path / free).parent):
                make_folder(str(folder))
            try:
                with self.journal.open("a", encoding="utf-8") as journal:
                    journal.write(f"\n{digest(data)} {free}")
            except OSError as error:
                raise cannot_write(str(self.journal), cause_of(error)) from None
            write_file(str(self.path / free), data)
        return free

    def tidy_up(self) -> None:
        """Removes its own files that this run has not written, such as pages of other options."""
        for name in self.ours.keys() - self.current:
            is_inside = name and not os.path.isabs(name) and ".." not in Path(name).parts
            if is_inside and self.is_own(name):
                with suppress(OSError):
                    (self.path / name).unlink()
        lines = (f"\n{self.content_of(n)} {n}" for n in self.current if self.is_own(n))
        write_file(str(self.journal), "".join(lines))


def page_names(students: list[Student]) -> dict[Student, str]:
    """In what every file system takes."""
    pages: dict[Student, str] = {}
    taken = {"con", "prn", "aux", "nul"}
    for student in students:
        name = re.sub(r"[^\w-]", "_", f"{student.name[:LONGEST_NAME]} {student.id[:20]}".strip())
        if name.lower() in taken:
            name = f"{name}_.{len(taken)}"  # no other name has a dot
        taken.add(name.lower())
        pages[student] = f"feedback/{name}.html"
    return pages
