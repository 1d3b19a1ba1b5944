"""Why the judge would not build or start a source."""

import re
from collections.abc import Iterator
from sys import stdlib_module_names
from typing import NamedTuple

from tilemax.checking.obstacles.diagnostics import first_error
from tilemax.checking.obstacles.findings import SHOWN_LENGTH, finding_of, place_at, with_short_lines
from tilemax.checking.runner import Verdict
from tilemax.code import judges
from tilemax.code.languages import c, java, python
from tilemax.code.outline import Code
from tilemax.errors import excerpt
from tilemax.finding import Area, Evidence, Finding, new_finding
from tilemax.messages import obstacles as words
from tilemax.mistakes import rejections
from tilemax.phrase import Phrase
from tilemax.source import Language, Source

LACKS_MAIN = re.compile(
    r"unresolved external symbol _?main\b|entry point must be defined|"
    r"undefined (?:reference to|symbol:?) [`'\"]?_*(?:main|WinMain)|\"_main\", referenced"
    r"|no class has public static void main|function main is undeclared|`main` function not found"
)
# Signs of a compiler other than GCC, and errors that depend on a library's version.
MAY_DIFFER = re.compile(
    r"\d+ errors? generated|error C\d{4}|is ambiguous|is defined in header|is not a member of .std"
)


class Rejection(NamedTuple):
    finding: Finding
    verdict: Verdict | None = None  # the judge's, where `check` is more lenient
    repaired: Source | None = None


def rejections_of(source: Source | None, code: Code | None) -> list[Rejection]:
    found = []
    if source and source.wide_encoding:
        summary = words.IS_WIDE.about(encoding=source.wide_encoding)
        found.append(Rejection(finding_of(rejections.WIDE_ENCODING, summary), Verdict.CE))
    if code and code.source.language in RULES:
        found += RULES[code.source.language](code)
    return found


def visual_studio(code: Code) -> Iterator[Rejection]:
    """A compiler on Windows takes most of these, so that the source compiles says nothing."""
    if habits := list(c.visual_studio_habits(code.root)):
        things = ", ".join(dict.fromkeys(habit.shown[:SHOWN_LENGTH] for habit in habits))
        summary, line = words.USES.about(things=things), habits[0].node.first_line
        yield Rejection(
            finding_of(rejections.VISUAL_STUDIO, summary, line),
            Verdict.CE if any(habit.is_refused for habit in habits) else None,
            code.changed(habit.edit for habit in habits),
        )


def java_class(code: Code) -> Iterator[Rejection]:
    misnamed = [outer for outer in java.public_classes(code.root) if outer.name != "Main"]
    package, main = java.package(code.root), java.main_class(code.root)
    problems = []
    if package:
        problems.append((words.HAS_PACKAGE.about(name=package.children[-1].text), package))
    if main and main.name != "Main":
        problems.append((words.OTHER_CLASS.about(name=main.name), main))
    elif misnamed:
        problems.append((words.OTHER_PUBLIC_CLASS.about(name=misnamed[0].name), misnamed[0]))
    if problems:
        (summary, *remarks), line = (text for text, _ in problems), problems[0][1].first_line
        finding = finding_of(rejections.JAVA_CLASS, summary, line, *remarks)
        yield Rejection(finding, Verdict.CE if misnamed else Verdict.RE)


def third_party(code: Code) -> Iterator[Rejection]:
    for name, node in python.imports(code.root):
        if name.partition(".")[0] not in stdlib_module_names and name not in (
            "__pypy__",
            "__main__",
        ):
            summary = words.IMPORTS.about(name=excerpt(name))
            yield Rejection(
                finding_of(rejections.THIRD_PARTY, summary, node.first_line), Verdict.RE
            )
            return


RULES = {
    Language.C: visual_studio,
    Language.CPP: visual_studio,
    Language.JAVA: java_class,
    Language.PYTHON: third_party,
}


def emptiness(source: Source | None) -> Finding | None:
    is_empty = source is not None and not source.text.strip()
    return finding_of(rejections.EMPTY_FILE, words.IS_EMPTY.about()) if is_empty else None


def odd_spaces(code: Code) -> Rejection | None:
    """Only for a source that does not build, since they do no harm in strings and comments."""
    if not (edits := judges.with_plain_spaces(code)):
        return None
    line = code.source.text.count("\n", 0, edits[0].start) + 1
    summary = words.HAS_ODD_SPACES.about(count=len(edits))
    return Rejection(
        finding_of(rejections.NO_BREAK_SPACE, summary, line), None, code.changed(edits)
    )


def error_of(source: Source, code: Code | None, message: str) -> Finding:
    if finding := emptiness(source):
        return finding
    if LACKS_MAIN.search(with_short_lines(message)):
        return finding_of(rejections.NO_MAIN, words.LACKS_MAIN.about())
    error = first_error(source.name, message)
    if name := error.undefined_name:
        calls = code.calls({name.rpartition("::")[2]}) if code else []
        place = place_at(calls[0].first_line if calls else error.line)
        return new_finding(Area.BUILD, None, Evidence(words.UNDEFINED.about(name=name), place))
    remarks: tuple[Phrase, ...] = (words.FIRST_ERROR_FIRST.about(),)
    if source.language in (Language.C, Language.CPP) and MAY_DIFFER.search(message):
        remarks += (words.JUDGE_MAY_DIFFER.about(),)
    summary = words.COMPILER_SAYS.about(error=error.text)
    return new_finding(Area.BUILD, None, Evidence(summary, place_at(error.line), (), remarks))
