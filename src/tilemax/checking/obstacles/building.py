"""Why the judge would not build or start a source."""

import ast
import re
from collections.abc import Iterator
from sys import stdlib_module_names
from typing import NamedTuple

from tilemax.checking.obstacles.code import STRING, Code, finding_of, place_at
from tilemax.checking.runner import Verdict
from tilemax.errors import excerpt
from tilemax.finding import Area, Evidence, Finding, new_finding
from tilemax.messages import obstacles as words
from tilemax.mistakes import rejections
from tilemax.source import Language, Source, parse_python

OWN_MAIN = "void tilemax_main(); int main() { tilemax_main(); return 0; } void tilemax_main()"
VOID_MAIN, PAUSE = r"\bvoid\s+main\s*\(\s*(?:void)?\s*\)", r'\bsystem\s*\(\s*"(?i:pause)[^"]*"\s*\)'
# Each habit, and what does the same under GCC.
VISUAL_STUDIO = {
    r'#\s*include\s*["<](?i:stdafx|pch|windows|conio|tchar)\.h[">]': "",
    r"\b(scanf|printf|fscanf|sscanf)_s\b": r"\1",
    r"\b__int64\b": "long long",
    r"\b_getch\s*\(\s*\)": "0",
    VOID_MAIN: OWN_MAIN,
    PAUSE: "0",
}
DEFINITION = r"#\s*define\s+{name}|\btypedef\b[^;]*\b{name}\s*;|\b(?:int|void)\s+{name}\s*\("
LACKS_MAIN = re.compile(
    r"unresolved external symbol _?main\b|entry point must be defined|"
    r"undefined (?:reference to|symbol:?) [`'\"]?_*(?:main|WinMain)|\"_main\", referenced"
    r"|no class has public static void main|function main is undeclared|`main` function not found"
)
ERROR = re.compile(r"^.*(?:\berror\b[^:\n]*|Error): *(.+)|^.*\.go:\d+:\d+: (.+)", re.MULTILINE)


class Rejection(NamedTuple):
    finding: Finding
    verdict: Verdict | None = None  # the judge's, where `check` is more lenient
    repaired: Source | None = None


def rejections_of(source: Source, compiles: bool) -> list[Rejection]:
    code, found = Code(source), []
    if source.wide_encoding:
        summary = words.IS_WIDE.about(encoding=source.wide_encoding)
        found.append(Rejection(finding_of(rejections.WIDE_ENCODING, summary), Verdict.CE))
    if source.language in (Language.C, Language.CPP):
        found += visual_studio(code, compiles)
    elif source.language is Language.JAVA:
        found += java_class(code)
    elif source.language is Language.PYTHON and compiles:
        found += third_party(source)
    return found


def visual_studio(code: Code, compiles: bool) -> Iterator[Rejection]:
    """A compiler on Windows takes most of these, so that the source compiles says nothing."""
    strings = [match.span() for match in code.find(STRING)]
    edits = [
        (match, match.expand(replacement))
        for habit, replacement in VISUAL_STUDIO.items()
        for match in code.find(habit, unconditional=True)
        if not code.first(DEFINITION.format(name=re.escape(match[0])))
        and not any(start < match.start() < end for start, end in strings)
    ]
    if edits:
        matches = sorted((match for match, _ in edits), key=re.Match.start)
        things = ", ".join(dict.fromkeys(" ".join(match[0].split()) for match in matches))
        summary = words.USES.about(things=things)
        finding = finding_of(rejections.VISUAL_STUDIO, summary, code.line_of(matches[0]))
        is_refused = compiles and any(m.re.pattern not in (VOID_MAIN, PAUSE) for m in matches)
        yield Rejection(finding, Verdict.CE if is_refused else None, code.replaced(edits))


def java_class(code: Code) -> Iterator[Rejection]:
    outer, depth, has_main = [], 0, None
    declaration = r"(?P<public>\bpublic\s+(?:\w+\s+)?)?\b(?:class|enum|record)\s+(?P<name>\w+)"
    for match in code.find(rf""""(?:\\.|[^"\\\n])*"|'[{{}}]'|[{{}}]|{declaration}|void\s+main\b"""):
        depth += {"{": 1, "}": -1}.get(match[0], 0)
        if match["name"] and depth == 0:
            outer.append(match)
        elif (
            match[0].startswith("void") and outer and not (has_main and has_main["name"] == "Main")
        ):
            has_main = outer[-1]
    misnamed = next((m for m in outer if m["public"] and m["name"] != "Main"), None)
    package = code.first(r"\bpackage\s+([\w.]+)\s*;")

    problems = []
    if package:
        problems.append((words.HAS_PACKAGE.about(name=package[1]), package))
    if has_main and has_main["name"] != "Main":
        problems.append((words.OTHER_CLASS.about(name=has_main["name"]), has_main))
    elif misnamed:
        problems.append((words.OTHER_PUBLIC_CLASS.about(name=misnamed["name"]), misnamed))
    if problems:
        (summary, first), *others = problems
        remarks = tuple(sentence for sentence, _ in others)
        evidence = Evidence(summary, place_at(code.line_of(first)), remarks=remarks)
        finding = new_finding(Area.BUILD, rejections.JAVA_CLASS.id, evidence)
        yield Rejection(finding, Verdict.CE if misnamed else Verdict.RE)


def third_party(source: Source) -> Iterator[Rejection]:
    """Only imports that always run; one under `try` or `if` may be for use at home."""
    try:
        statements = parse_python(source.text).body
    except (SyntaxError, ValueError, RecursionError):
        return
    for node in statements:
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        names += [node.module or "."] if isinstance(node, ast.ImportFrom) else []
        for name in names:
            if name.partition(".")[0] not in {*stdlib_module_names, "__pypy__"}:
                summary = words.IMPORTS.about(name=excerpt(name))
                yield Rejection(
                    finding_of(rejections.THIRD_PARTY, summary, node.lineno), Verdict.RE
                )
                return


def compile_error(source: Source, message: str) -> Finding:
    if LACKS_MAIN.search(message):
        return finding_of(rejections.NO_MAIN, words.LACKS_MAIN.about())
    error = ERROR.search(message)
    text = (error[1] or error[2]) if error else message.strip().partition("\n")[0]
    place = re.compile(rf"{re.escape(source.name)}(?::|\(|\", line |, line )(\d+)")
    # Warnings may come first, and Python and Node give the place before the error.
    line = place.search(error[0] if error else "") or place.search(message)
    summary = words.COMPILER_SAYS.about(error=text[:200])
    remarks = (words.FIRST_ERROR_FIRST.about(),)
    return new_finding(
        Area.BUILD, None, Evidence(summary, place_at(int(line[1]) if line else None), (), remarks)
    )
