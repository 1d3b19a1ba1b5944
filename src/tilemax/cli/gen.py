"""`tilemax gen`: a pack of tests for a judge."""

import os
import re
import shutil
from contextlib import ExitStack, suppress
from pathlib import Path

from tilemax.cli.arguments import Parser
from tilemax.cli.files import cannot_write, staging_name
from tilemax.cli.language import localized
from tilemax.cli.streams import SUCCESS, interrupt_on_termination, note
from tilemax.errors import Phrase, escape
from tilemax.export.pack import FORMATS

DESCRIPTION = "Writes the first 100 boards of `tilemax check`, with their answers, to a new folder."
EPILOG = """\
examples:
  tilemax gen tests                       then: oj test -d tests -c "python solution.py"
  tilemax gen largesttile --format icpc   then: verifyproblem largesttile"""


def run(arguments: list[str]) -> int:
    parser = Parser("tilemax gen", DESCRIPTION, EPILOG)
    parser.add_argument("folder", metavar="DIR", help="a new or empty folder")
    parser.add_moves(1, 10)
    parser.add_seed()
    parser.add_argument(
        "--format",
        choices=FORMATS,
        default="oj",
        help="oj: NAME.in and NAME.out (default); icpc: a problem package",
    )
    options = parser.read(arguments)
    if not options.folder:
        parser.error("the folder's name is empty")
    folder = Path(os.path.realpath(options.folder))
    interrupt_on_termination()
    try:
        ensure_empty(folder, options.folder)
        pack = FORMATS[options.format](options.seed, options.moves)
        ensure_empty(folder, options.folder)  # again, since mining takes seconds
        write_folder(folder, pack)
    except OSError as error:
        raise cannot_write(options.folder, error.strerror) from None
    cases = sum(path.endswith(".in") for path in pack)
    print(
        localized(
            Phrase("Wrote {cases} cases to {folder}", cases=cases, folder=escape(options.folder))
        )
    )
    if options.format == "icpc" and not re.fullmatch("[a-z0-9]+", folder.name):
        note("judges take the folder's name as the problem's, and allow only a-z and 0-9 in it")
    return SUCCESS


def ensure_empty(folder: Path, name: str) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        cause = "the folder is not empty" if folder.is_dir() else "this is a file, not a folder"
        raise cannot_write(name, cause)


def write_folder(folder: Path, pack: dict[str, str]) -> None:
    """Writes everything out of sight first. An existing folder stays, as it may be in use."""
    exists = folder.exists()
    staging = (folder if exists else folder.parent) / staging_name()
    with ExitStack() as undo:
        for parent in reversed(folder.parents):
            if not parent.exists():
                parent.mkdir()
                undo.callback(remove_if_empty, parent)
        undo.callback(remove, staging)
        for name, text in pack.items():
            (staging / name).parent.mkdir(parents=True, exist_ok=True)
            (staging / name).write_bytes(text.encode())
        if exists:
            for entry in list(staging.iterdir()):
                undo.callback(remove, folder / entry.name)
                entry.rename(folder / entry.name)
            staging.rmdir()
        else:
            staging.rename(folder)
        undo.pop_all()


def remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def remove(path: Path) -> None:
    if os.path.isfile(path):
        path.unlink()
    else:
        shutil.rmtree(path, ignore_errors=True)
