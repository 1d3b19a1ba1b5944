"""`tilemax gen`: a pack of tests for a judge."""

import os
import re

from tilemax.cases.contest import contest_moves
from tilemax.cases.plan import CORE_CASES
from tilemax.cli.arguments import Parser
from tilemax.cli.folders import ensure_new_folder, write_folder
from tilemax.cli.language import localized
from tilemax.cli.own_boards import own_boards
from tilemax.cli.saving import ensure_writable, save_file
from tilemax.cli.streams import SUCCESS, interrupt_on_termination, note
from tilemax.errors import escape
from tilemax.export.pack import FORMATS, Order, pack_cases, zipped
from tilemax.export.statement import statement_html
from tilemax.phrase import Phrase

DESCRIPTION = "Writes the first boards of `tilemax check`, with their answers, for a judge."
EPILOG = """\
examples:
  tilemax gen tests                       then: oj test -d tests -c "python solution.py"
  tilemax gen largesttile --format icpc   then: verifyproblem largesttile
  tilemax gen largesttile.zip --format icpc --lang ko
  tilemax gen tests.zip --format zip --boards 30 --cases mine.txt"""


def run(arguments: list[str]) -> int:
    parser = Parser("tilemax gen", DESCRIPTION, EPILOG)
    parser.add_argument(
        "folder", metavar="DIR", help="a new or empty folder; for icpc and zip, also NAME.zip"
    )
    parser.add_moves(1, 10)
    parser.add_seed()
    parser.add_boards(CORE_CASES)
    parser.add_cases()
    parser.add_argument(
        "--format",
        choices=FORMATS,
        default="oj",
        help="oj: NAME.in and NAME.out (default); icpc: a problem package; zip: 1.in, 1.out, ...",
    )
    parser.add_force()
    options = parser.read(arguments)
    name, extension = os.path.splitext(os.path.basename(os.path.realpath(options.folder)))
    is_archive = extension.lower() == ".zip" and options.format != "oj"
    if is_archive:
        ensure_writable(options.folder, options.force)
    else:
        ensure_new_folder(options.folder)
        name += extension

    interrupt_on_termination()
    # Only --lang changes the statement, so that a command gives the same pack in any locale.
    order = Order(options.seed, options.moves, options.boards, options.lang or "en")
    cases = pack_cases(order, own_boards(options.cases, contest_moves(options.moves)))
    pack = FORMATS[options.format](cases, order)
    if is_archive:
        save_file(options.folder, zipped(pack), options.force)
    elif options.format == "zip":
        statement = statement_html(order.moves, order.lang).encode()
        write_folder(options.folder, {"tests.zip": zipped(pack), "problem.html": statement})
    else:
        write_folder(options.folder, {path: text.encode() for path, text in pack.items()})
    done = Phrase(
        "Wrote {cases} cases to {folder}", cases=len(cases), folder=escape(options.folder)
    )
    print(localized(done))
    if options.format == "icpc" and not re.fullmatch("[a-z0-9]+", name):
        note("judges take the folder's name as the problem's, and allow only a-z and 0-9 in it")
    if options.format == "oj" and extension.lower() == ".zip":
        note("this is a folder; for an archive, add --format zip")
    return SUCCESS
