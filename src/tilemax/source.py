"""A learner's source file, as text."""

import os
import re
import shlex
from typing import NamedTuple

from tilemax.errors import TilemaxError
from tilemax.phrase import Phrase
from tilemax.word import Word


class Language(Word):
    PYTHON = "Python"
    C = "C"
    CPP = "C++"
    JAVA = "Java"
    GO = "Go"
    RUST = "Rust"
    JAVASCRIPT = "JavaScript"


SUFFIXES = {
    Language.PYTHON: (".py",),
    Language.C: (".c",),
    Language.CPP: (".cpp", ".cc", ".cxx", ".c++"),
    Language.JAVA: (".java",),
    Language.GO: (".go",),
    Language.RUST: (".rs",),
    Language.JAVASCRIPT: (".js", ".mjs", ".cjs"),
}
SOURCE_SUFFIXES = tuple(suffix for suffixes in SUFFIXES.values() for suffix in suffixes)
# For each suffix: the language, the command that builds a file, and the one that then runs it.
BUILT_BY_HAND = {
    ".kt": ("Kotlin", "kotlinc {} -include-runtime -d main.jar", "java -jar main.jar"),
    ".swift": ("Swift", "swiftc -O {} -o main", "./main"),
    ".cs": (
        "C#",
        "dotnet build {} -o out -p:AssemblyName=main -p:PublishAot=false",
        "dotnet out/main.dll",
    ),
}
HEADER_SUFFIXES = (".h", ".hpp", ".hh")


class ProjectFile(NamedTuple):
    path: str  # within its project, with slashes
    text: str
    offset: int  # the lines before it in the joined text


class Project(NamedTuple):
    """A program of several files. They are built as they are, and watched as one text."""

    parts: tuple[ProjectFile, ...]  # the one with the main function is last
    joined: str

    def part_at(self, line: int) -> ProjectFile:
        return next((part for part in reversed(self.parts) if part.offset < line), self.parts[-1])


class Source(NamedTuple):
    name: str  # without its folder
    language: Language
    text: str
    companions: tuple[tuple[str, str], ...] = ()  # names and texts of files to build with it
    sanitized: bool = False  # to be built with checks on every access to memory, if C or C++
    wide_encoding: str | None = None  # of its file, if that is UTF-16 or UTF-32
    is_trial: bool = False  # many variants of a source, to be built fast rather than to run fast
    standard: int | None = None  # of C++, or Java's release, if it is not to be the usual one
    # Patterns and their replacements, for a compiler that refuses what the judge's may take.
    rewrites: tuple[tuple[str, str], ...] = ()
    project: Project | None = None  # whose joined text this is, or was before an edit
    is_changed: bool = False  # it may do what the learner's own would not, so it runs under guard
    # In a copy with right moves put in: the learner's number for each line, and where those begin.
    own_lines: tuple[int, ...] = ()
    stand_ins: tuple[int, ...] = ()

    def own_line(self, line: int) -> int:
        return self.own_lines[min(line, len(self.own_lines)) - 1] if self.own_lines else line

    def changed_to(self, text: str) -> "Source":
        return self._replace(text=text, is_changed=True)


def rewritten(source: Source) -> Source:
    text = source.text
    for pattern, replacement in source.rewrites:
        text = re.sub(pattern, replacement, text)
    return source._replace(text=text, rewrites=())


def lines_of(source: Source) -> list[str]:
    """Split as compilers count them, which `str.splitlines` does not."""
    return source.text.removesuffix("\n").split("\n")


def own_build_needed(name: str) -> Phrase | None:
    """For a source in one of the BUILT_BY_HAND."""
    if not (known := BUILT_BY_HAND.get(os.path.splitext(name)[1].lower())):
        return None
    language, build, run = known
    return Phrase(
        "{name} is {language}, which tilemax does not build. Build it with `{build}`, and then "
        'test it with `tilemax check --run "{run}"`',
        name=name,
        language=language,
        build=build.format(as_an_argument(name)),
        run=run,
    )


def as_an_argument(name: str) -> str:
    """Double quotes serve in every shell, unless the name holds what one of them would expand."""
    if re.fullmatch(r"\w[\w.+-]*", name):
        return name
    return (
        f'"{name}"' if re.fullmatch(r"[\w(\[][\w .()\[\]+-]*", name) else shlex.quote(f"./{name}")
    )


def language_of(name: str) -> Language:
    for language, suffixes in SUFFIXES.items():
        if name.lower().endswith(suffixes):
            return language
    if refusal := own_build_needed(name):
        raise TilemaxError(refusal)
    known = " ".join(suffixes[0] for suffixes in SUFFIXES.values())
    raise TilemaxError(
        Phrase(
            'cannot tell the language of {name}: use one of {known}, or --run "COMMAND"',
            name=name,
            known=known,
        )
    )
