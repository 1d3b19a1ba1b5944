"""The programs among one student's files."""

import re
from typing import NamedTuple

from tilemax.code.projects import programs_among
from tilemax.errors import TilemaxError
from tilemax.handins.documents import RECEIPT, language_in, notebook_code, online_text, receipt_text
from tilemax.handins.files import MOST_FILE_BYTES, MOST_NOTEBOOK_BYTES, File
from tilemax.phrase import Phrase, as_phrase
from tilemax.running.source_files import read_text
from tilemax.source import (
    BUILT_BY_HAND,
    HEADER_SUFFIXES,
    SOURCE_SUFFIXES,
    Language,
    Source,
    language_of,
    own_build_needed,
)

MADE_BY_TOOLS = re.compile(r"(?i)(pch|stdafx)\.c(pp)?|(module|package)-info\.java|CMake\w+\.\w+")
CODE_SUFFIXES = (*SOURCE_SUFFIXES, *BUILT_BY_HAND, ".ipynb")
MAY_BE_CODE = re.compile(r"(?i)\.txt$|text\.html$|^[^.]+$")
MOST_SOURCES = 200  # of one student


class Program(NamedTuple):
    file: str  # of its main function, as reports name it
    source: Source | None
    problem: Phrase | None = None  # why it cannot be checked


def programs_in(files: list[File]) -> list[Program]:
    """Text and pages count only where there is no other code, since they may just describe it."""
    files = [file for file in files if not MADE_BY_TOOLS.fullmatch(file.names[-1])]
    code = [file for file in files if name_of(file).lower().endswith(CODE_SUFFIXES)]
    if len(code) > MOST_SOURCES:
        many = Phrase("more than {most} source files were handed in", most=MOST_SOURCES)
        return [Program(code[0].shown, None, many)]
    if not code:
        texts = [f for f in files if MAY_BE_CODE.search(f.names[-1])]
        return [program for program in map(read_program, texts[:MOST_SOURCES]) if program.source]

    headers = [file for file in files if name_of(file).lower().endswith(HEADER_SUFFIXES)]
    read = {path_of(file): read_program(file) for file in (*code, *headers[:MOST_SOURCES])}
    whole = programs_among({path: p.source for path, p in read.items() if p.source})
    paths = dict.fromkeys(map(path_of, code))
    found = [read[p]._replace(source=whole.get(p)) for p in paths if p in whole or read[p].problem]
    # Two files may have one name, as when Canvas numbers those that were handed in again.
    known = {program.file for program in read.values()}
    return found + [read_program(file) for file in code if file.shown not in known]


def name_of(file: File) -> str:
    """Notepad saves `main.py` as `main.py.txt`."""
    name = file.names[-1]
    inner = name[: -len(".txt")]
    return (
        inner if name.lower().endswith(".txt") and inner.lower().endswith(SOURCE_SUFFIXES) else name
    )


def path_of(file: File) -> str:
    """In characters that every file system takes."""
    return "/".join(
        re.sub(r'[<>:"|?*\\\0-\x1f]', "_", n) for n in (*file.names[:-1], name_of(file))
    )


def read_program(file: File) -> Program:
    name = name_of(file)
    try:
        if refusal := own_build_needed(name):
            raise TilemaxError(refusal)
        if not file.path:
            raise TilemaxError(file.problem or Phrase("this is not an ordinary file"))
        is_notebook = name.lower().endswith(".ipynb")
        most = MOST_NOTEBOOK_BYTES if is_notebook else MOST_FILE_BYTES
        text, wide = read_text(file.path, most, name)
        language: Language | None
        if is_notebook:
            text, language = notebook_code(text)[:MOST_FILE_BYTES], Language.PYTHON
        elif name.lower().endswith(SOURCE_SUFFIXES):
            language = language_of(name)
        elif name.lower().endswith(HEADER_SUFFIXES):
            language = Language.CPP
        else:
            text = online_text(text) if name.lower().endswith(".html") else text
            text = receipt_text(text) if name == RECEIPT and "\nComments:" in text else text
            language = None if "\0" in text else language_in(text)
    except TilemaxError as error:
        return Program(file.shown, None, as_phrase(error.args[0]))
    return Program(
        file.shown, Source(name, language, text, wide_encoding=wide) if language else None
    )
