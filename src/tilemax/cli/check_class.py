"""`tilemax check` on a folder or several files: the table, and the folder of `--report`."""

import os
import re
import unicodedata
from argparse import Namespace
from contextlib import closing
from itertools import takewhile
from pathlib import Path
from typing import Any

from tilemax.check_class import check_all
from tilemax.checking.report import Report
from tilemax.checking.runner import Verdict
from tilemax.cli.files import MOST_NOTES, write_file
from tilemax.cli.folders import ensure_new_folder, make_folder
from tilemax.cli.meter import Meter
from tilemax.cli.streams import INTERRUPTED, NEGATIVE, SUCCESS, note, open_console, print_json
from tilemax.errors import Phrase
from tilemax.messages import grading as words
from tilemax.running.submissions import find_submissions
from tilemax.show.class_summary import draw_index, print_summary, summary_csv
from tilemax.show.report_page import draw_report

LONGEST_NAME = 60  # characters, of which a file system takes at least 85 Korean ones


def run(options: Namespace, settings: dict[str, Any]) -> int:
    submissions = find_submissions(options.sources)
    if options.report is not None:
        ensure_new_folder(options.report)
    skipped = submissions.without_source
    for path in skipped[:MOST_NOTES]:
        note(Phrase("skipped, since it is or holds no source file: {path}", path=path))
    if skipped[MOST_NOTES:]:
        note(Phrase("and {count} more like these", count=len(skipped) - MOST_NOTES))

    results = Results(submissions.files, options)
    try:
        with closing(results.meter):
            check_all(
                options.sources,
                **settings,
                sandbox=options.sandbox,
                progress=results.show,
                finished=results.add,
            )
    except KeyboardInterrupt:
        results.conclude()
        return INTERRUPTED
    results.conclude()
    is_accepted = all(report.verdict is Verdict.AC for report in results.reports.values())
    return SUCCESS if is_accepted else NEGATIVE


class Results:
    """Prints and saves each report as soon as it can, so that little is lost to a crash."""

    def __init__(self, files: list[str], options: Namespace) -> None:
        self.files, self.lang, self.folder = files, options.lang, options.report
        self.json, self.printed = options.json, 0
        self.reports: dict[str | None, Report] = {}
        self.pages = page_names(files)
        self.unsaved: list[Report] = []
        self.meter = Meter()

    def show(self, stage: str, done: float) -> None:
        text = words.PROGRESS.say(self.lang, finished=len(self.reports), files=len(self.files))
        self.meter.show(text, done)

    def add(self, report: Report) -> None:
        self.unsaved.append(report)
        self.reports[report.file] = report
        self.save_pages()
        while self.json and self.files[self.printed :] and self.files[self.printed] in self.reports:
            self.meter.close()
            print_json(self.reports[self.files[self.printed]].to_dict(self.lang))
            self.printed += 1

    def save_pages(self) -> None:
        while self.unsaved and self.folder is not None:
            report = self.unsaved[-1]
            path = os.path.join(self.folder, self.pages[report.file])
            make_folder(os.path.dirname(path))
            write_file(path, draw_report(report, self.lang))
            self.unsaved.pop()

    def conclude(self) -> None:
        reports = [self.reports[file] for file in self.files if file in self.reports]
        unchecked = len(self.files) - len(reports)
        if self.folder is not None and reports:
            self.save_pages()
            write_file(os.path.join(self.folder, "summary.csv"), summary_csv(reports, self.lang))
            index = draw_index(reports, self.pages, unchecked, self.lang)
            write_file(os.path.join(self.folder, "index.html"), index)
        if self.json:
            for report in reports[self.printed :]:
                print_json(report.to_dict(self.lang))
        elif reports:
            print_summary(open_console(), reports, unchecked, self.lang)
        if self.folder is not None and reports:
            note(words.SAVED.say(self.lang, path=self.folder))


def page_names(files: list[str]) -> dict[str | None, str]:
    """Named after the student's own folders and file, in what every file system takes."""
    paths = [Path(os.path.abspath(file)) for file in files]
    levels = zip(*(path.parent.parts for path in paths), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    pages: dict[str | None, str] = {}
    taken: set[str] = set()
    for file, path in zip(files, paths, strict=True):
        parts = unicodedata.normalize("NFC", "_".join(path.parts[shared:]))
        name = re.sub(r"[^\w-]", "_", parts)[:LONGEST_NAME]
        if name.lower() in taken:
            name = f"{name}.{len(taken)}"  # no other name has a dot
        taken.add(name.lower())
        pages[file] = f"feedback/{name}.html"
    return pages
