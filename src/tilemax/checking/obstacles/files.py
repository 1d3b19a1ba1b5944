"""Where a source opens files or fakes its input, and the same source without that."""

import ast
import re
from typing import NamedTuple

from tilemax.checking.obstacles.code import Code
from tilemax.checking.runner import INPUT_FILE
from tilemax.source import Language, Source, parse_python

FILE_NAME = r"""(?<=["'`])[^"'`\n]*\.(?i:txt|in|inp|dat|data|input|out|text)(?=["'`])"""
OPENED = r"""(?:open|File|FileInputStream|FileReader|readFileSync|ifstream\s+\w+) *\( *r?["'`]"""
TO_A_FILE = (
    r"\bfreopen\s*\([^;]*stdout\s*\)|\bsys\.stdout\s*=\s*open\(.*\)|\bSystem\.setOut\s*\(.*\)"
)
PLATFORM_TEST = (
    r"process\.platform|sys\.platform|os\.name|platform\.system|_WIN32|__linux__|__APPLE__"
)
READS_INPUT = (
    r"\b(?:input|scanf|getchar|fgets|gets|fread|read|readFileSync|Scan\w*)\b|\bcin\b"
    r"|stdin|Stdin|System\.in|open\(0"
)
FAKE_INPUT = r"StringIO\(|StringReader\(|ByteArrayInputStream\(|new Scanner\(\s*\"|stringstream"


class FileUse(NamedTuple):
    name: str
    line: int
    repaired: Source  # reads input.txt, and writes to standard output
    writes: bool


def file_use(source: Source) -> FileUse | None:
    code = Code(source)
    outputs = list(code.find(TO_A_FILE))
    starts = {match.end() for match in code.find(OPENED)}
    opened = (m for m in code.find(r"""(?<=["'`])[^"'`\n]+(?=["'`])""") if m.start() in starts)
    names = {m.start(): m for m in (*code.find(FILE_NAME), *opened)}
    inputs = [
        match
        for _, match in sorted(names.items())
        if not match[0].startswith("/dev/")
        and not any(output.start() <= match.start() < output.end() for output in outputs)
        and not re.match(r""".\s*,\s*["'][wa]""", code.text[match.end() :])
    ]
    nothing = {Language.PYTHON: "pass", Language.JAVA: ""}.get(source.language, "0")
    edits = [(match, nothing) for match in outputs]
    for match in inputs:
        is_appended = code.text[: match.start() - 1].rstrip().endswith("+")
        edits.append((match, "/" * (is_appended and match[0][0] in "/\\") + INPUT_FILE))
    if not edits:
        return None
    first = (inputs or outputs)[0]
    name = first[0] if inputs else "".join(re.findall(FILE_NAME, first[0])[:1]) or "a file"
    return FileUse(name, code.line_of(first), code.replaced(edits), writes=not inputs)


def tests_its_platform(source: Source) -> bool:
    """Then it may open a file here that it would not open on the judge."""
    return Code(source).first(PLATFORM_TEST) is not None


def looks_fixed(source: Source) -> bool:
    code = Code(source)
    return not code.first(READS_INPUT) or code.first(FAKE_INPUT) is not None


def fake_input_line(source: Source) -> int | None:
    code = Code(source)
    match = code.first(FAKE_INPUT) or code.first(r"[\[{]\s*[\[{]\s*\d+\s*,\s*\d+\s*,\s*\d+")
    return code.line_of(match) if match else None


def with_real_input(source: Source) -> Source | None:
    """A Python source without its `sys.stdin = ...`."""
    if source.language is not Language.PYTHON:
        return None
    lines = source.text.split("\n")
    for node in ast.walk(parse_python(source.text)):
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "sys.stdin":
            first, last = node.lineno - 1, node.end_lineno or node.lineno
            start = lines[first].encode()[: node.col_offset].decode()
            lines[first:last] = [start + "pass", *[""] * (last - first - 1)]
            return source._replace(text="\n".join(lines))
    return None
