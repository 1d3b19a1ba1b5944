"""The files that a check of one program writes: --save-fix, --save and -o."""

import os
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from tilemax.checking.report import Report
from tilemax.cli.saving import cannot_write, ensure_writable, save_file
from tilemax.cli.streams import note
from tilemax.errors import TilemaxError
from tilemax.messages import mending
from tilemax.messages.report import SAVED, SAVED_PAGE
from tilemax.phrase import Phrase
from tilemax.running.commands import split_words
from tilemax.running.source_files import MOST_SOURCE_BYTES, in_the_form_of
from tilemax.source import Language


class CheckFiles:
    """Made before the check, since the program's file may be changed or moved during it."""

    def __init__(self, options: Namespace) -> None:
        self.options = options
        named = options.sources if options.run is None else split_words(options.run)
        programs = filter(os.path.isfile, map(os.path.expanduser, named))
        self.programs = list(map(os.stat, programs))
        self.ensure_writable()
        self.original = b""
        if options.save_fix is not None:
            with suppress(OSError), Path(options.sources[0]).open("rb") as file:
                self.original = file.read(MOST_SOURCE_BYTES)  # the check names any fault

    def is_a_program(self, path: str) -> bool:
        return os.path.exists(path) and any(
            os.path.samestat(os.stat(path), program) for program in self.programs
        )

    def ensure_writable(self) -> None:
        options = self.options
        paths = [p for p in (options.save_fix, options.save, options.output) if p is not None]
        for path in filter(self.is_a_program, paths):
            raise cannot_write(path, Phrase("this is the file that is being checked"))
        for path in (options.save_fix, options.save):
            if path is not None:
                ensure_writable(path, options.force)
        if options.output is not None:
            from tilemax.cli.pictures import ensure_page_writable

            ensure_page_writable(options.output, options.force)
        if len(set(map(os.path.realpath, paths))) < len(paths):
            raise TilemaxError("two of -o, --save and --save-fix name the same file")

    def save(self, report: Report) -> None:
        """One that cannot be written does not cost the others."""
        errors = []
        for save_one in (self.save_fix, self.save_counterexample, self.save_page):
            try:
                save_one(report)
            except TilemaxError as error:
                errors.append(error)
        for earlier in errors[:-1]:
            note(earlier.args[0])
        if errors:
            raise errors[-1]

    def write(self, path: str, content: str | bytes, done: Phrase, is_ours: bool = False) -> None:
        replace = (self.options.force or is_ours) and not self.is_a_program(path)
        note(done.about(path=save_file(path, content, replace)))

    def save_fix(self, report: Report) -> None:
        path = self.options.save_fix
        if path is not None and report.fix:
            done = mending.SAVED if report.fix.complete else mending.SAVED_PARTIAL
            is_java = report.source is not None and report.source.language is Language.JAVA
            # javac, or a `coding:` line, may expect an encoding that an ASCII file does not show.
            stays_ascii = self.original.isascii() and (is_java or b"coding" in self.original[:200])
            fix = report.fix if stays_ascii else report.fix.in_language(self.options.lang)
            try:
                data = in_the_form_of(self.original, fix.text)
            except UnicodeEncodeError:  # its encoding has no letters for the comments
                data = in_the_form_of(self.original, report.fix.text)
            self.write(path, data, done)
        elif path is not None:
            note(mending.NOT_SAVED.about(path=path))

    def save_counterexample(self, report: Report) -> None:
        shown = report.logic.counterexample or report.counterexample
        if self.options.save is not None and shown:
            self.write(self.options.save, shown.input, SAVED)

    def save_page(self, report: Report) -> None:
        if (path := self.options.output) is not None:
            from tilemax.cli.pictures import is_our_picture
            from tilemax.show.report_page import draw_report

            page = draw_report(report, self.options.lang, hint=self.options.hint, offer=True)
            self.write(path, page, SAVED_PAGE, is_our_picture(path))
