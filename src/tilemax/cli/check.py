"""`tilemax check`: a small board that breaks a program, and why."""

import gc
import os
from argparse import BooleanOptionalAction, Namespace
from contextlib import closing
from dataclasses import replace
from typing import Any

from tilemax.cases.contest import contest_moves
from tilemax.check_program import check_with, settings_from
from tilemax.checking.report import DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT, Report, Stage
from tilemax.checking.runner import Verdict
from tilemax.checking.settings import DEFAULT_BOARDS
from tilemax.cli.arguments import Parser, megabytes, points, seconds
from tilemax.cli.check_files import CheckFiles
from tilemax.cli.files import (
    expand_patterns,
)
from tilemax.cli.language import language
from tilemax.cli.meter import Meter
from tilemax.cli.own_boards import own_boards
from tilemax.cli.streams import (
    INTERRUPTED,
    NEGATIVE,
    SUCCESS,
    interrupt_on_termination,
    open_console,
    print_json,
)
from tilemax.messages.grading import PLATFORMS
from tilemax.phrase import Phrase
from tilemax.problems import PROBLEMS
from tilemax.search.driver import CONTEST_MOVES
from tilemax.show.report_text import print_report, print_sections
from tilemax.show.report_words import STAGES, first_failure_lines
from tilemax.show.sections import fix_section, notes_on

DESCRIPTION = """\
Tests your solution, and shows a small board that breaks it, what goes wrong and at which line.
One file runs with your own rights. Whatever is graded as a class runs in a sandbox."""
EPILOG = """\
examples:
  tilemax check my_solution.py
  tilemax check my_solution.py --fix
  tilemax check Main.java --lang ko --save counterexample.txt
  tilemax check my_solution.py -o report.html
  tilemax check -k 10 solution.py --pypy
  tilemax check --format swea Solution.java
  tilemax check --run "ruby solution.rb"
  tilemax check class.zip --report results

exit codes: 0 AC, 1 any other verdict, 2 bad usage, 3 unmatched hand-ins, 130 interrupted"""
OBJECTS_BETWEEN_COLLECTIONS = 100_000  # traces are many small objects, and hold no garbage


def read_options(arguments: list[str]) -> Namespace:
    parser = Parser("tilemax check", DESCRIPTION, EPILOG)
    add = parser.add_argument
    languages = "Python, C, C++, Java, Go, Rust or JavaScript files, folders or a zip"
    add("sources", nargs="*", metavar="SOURCE", help=languages)
    add("--run", metavar="COMMAND", help="test this command instead of a source file")
    parser.add_moves(1, 10)
    add("--format", choices=PROBLEMS, help="test it against this one-move problem instead")
    add("--pypy", action="store_true", help="run Python with PyPy")
    parser.add_seed()
    parser.add_boards(DEFAULT_BOARDS)
    for flag, kind, default, unit, what in (
        ("--time-limit", seconds, DEFAULT_TIME_LIMIT, "SECONDS", Phrase("for each board")),
        ("--memory-limit", megabytes, DEFAULT_MEMORY_LIMIT, "MB", Phrase("resident memory")),
    ):
        add(
            flag,
            type=kind,
            default=default,
            metavar=unit,
            help=Phrase("{what} (default {default:g})", what=what, default=default),
        )
    add("--fix", action="store_true", help="look for a small fix, and test it")
    add("--hint", action="store_true", help="give only the place and the kind of that fix")
    add("--save-fix", metavar="FILE", help="write the mended program to FILE")
    parser.add_cases()
    add("--strict", action="store_true", help="give the verdict that the contest would")
    add("--sandbox", action=BooleanOptionalAction, help="run it in bubblewrap, or with your rights")
    add("--json", action="store_true", help="print one JSON object for each program")
    add("--save", metavar="FILE", help="write the counterexample to FILE")
    add("-o", "--output", metavar="FILE", help="write the report as a page to FILE.html")
    add("--report", metavar="DIR", help="write a class's summary and feedback pages to DIR")
    add("--roster", metavar="FILE", help="the class list or gradebook, as CSV or .xlsx")
    add("--column", metavar="HEADING", help="the roster's column for the grades")
    add("--platform", choices=PLATFORMS, help="whose download it is, if that is mistaken")
    add(
        "--points",
        type=points,
        metavar="N",
        help="for passing every board (default the roster's, or 100)",
    )
    parser.add_force()
    options: Namespace = parser.read(arguments)
    if bool(options.sources) == (options.run is not None):
        parser.error('name either a source file or --run "COMMAND"')
    options.sources = expand_patterns(options.sources)
    are_several = len(options.sources) > 1 or any(
        os.path.isdir(path) or path.lower().endswith(".zip") for path in options.sources
    )
    for_a_class = (options.report, options.roster, options.column, options.platform, options.points)
    options.is_class = are_several or set(for_a_class) != {None}
    if options.is_class and {options.run, options.save, options.output} != {None}:
        parser.error("--run, --save and -o are for one program, and --report is for a class")
    options.is_mending = options.fix or options.hint or options.save_fix is not None
    if options.is_mending and options.run is not None:
        parser.error("--fix, --hint and --save-fix need a source file")
    if options.is_class and options.save_fix is not None:
        parser.error("--save-fix is for one source file")
    if options.format and options.moves not in (1, CONTEST_MOVES):
        parser.error("--format is for problems of one move, so -k does not go with it")
    options.hint = options.hint and not options.fix
    options.sandbox = options.is_class if options.sandbox is None else options.sandbox
    options.lang = language()
    return options


def run(arguments: list[str]) -> int:
    options = read_options(arguments)
    files = CheckFiles(options)
    names = ("moves", "boards", "seed", "time_limit", "memory_limit", "strict", "format", "pypy")
    settings = {name: getattr(options, name) for name in names}
    problem = PROBLEMS.get(options.format)
    settings["cases"] = own_boards(options.cases, contest_moves(options.moves), problem)
    interrupt_on_termination()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    if options.is_class:
        from tilemax.cli import check_class

        return check_class.run(options, settings)
    return check_one(options, settings, files)


def check_one(options: Namespace, arguments: dict[str, Any], files: CheckFiles) -> int:
    def show_stage(stage: str, done: float) -> None:
        meter.show(STAGES[Stage(stage)].say(options.lang), done)

    def show_failure(report: Report) -> None:
        so_far[:] = [report]
        meter.heading = first_failure_lines(report, options.lang)

    so_far: list[Report] = []
    source = options.sources[0] if options.sources else None
    settings = settings_from(**arguments, progress=show_stage)
    settings = replace(settings, on_report=show_failure, fix=options.is_mending)
    try:
        with closing(Meter()) as meter:
            report = check_with(settings, source, options.run, options.sandbox)
    except KeyboardInterrupt:
        if so_far and so_far[0].is_fix_sought:  # the check itself was finished
            give(so_far[0], options)
            files.save(so_far[0])
        return INTERRUPTED
    give(report, options)
    files.save(report)
    return SUCCESS if report.verdict is Verdict.AC else NEGATIVE


def give(report: Report, options: Namespace) -> None:
    lang, hint = options.lang, options.hint
    if options.json:
        print_json(report.to_dict(lang, hint))
        unmended = [] if report.fix else [fix_section(report, lang, hint)]
        print_sections(open_console(stderr=True), [*notes_on(report, lang), *unmended], lang)
    else:
        print_report(open_console(), report, lang, hint=hint, offer=True)
