"""Other ways to build C++ that this compiler refuses, and one of the judge's may take."""

import re
from collections.abc import Iterator

from tilemax.source import Language, Source, lines_of

OTHER_STANDARDS = (20, 14)  # of C++, which the judge offers beside 17
# No other standard mends these.
PLAIN_ERROR = re.compile(r"expected .;.|undefined|unresolved|No such file|file not found")
TYPED_MAIN = r"(?m)^([ \t]*)main(?=\s*\()", r"\1int main"
ALL_ZEROS = r"\s*=\s*\{[ {]*(?:0|false)?[ ,}]*\}\s*;"
# Names that GCC 11's library declares only in these headers, and newer libraries in many more.
HOMES = {
    "array tuple tie ignore get ref function": "array tuple functional map unordered_map memory",
    "count merge reverse rotate search sort unique remove": "algorithm",
    "deque queue stack vector list map set": "",
    "chrono ratio exchange": "chrono utility",
}
HOLDERS = {"deque": "queue stack", "vector": "queue"}

RENAMED = "_own"


def other_ways(source: Source, message: str, first_error: str) -> list[Source]:
    if source.language is not Language.CPP or source.standard or source.rewrites:
        return []
    rewrites = list(for_clang(source, message))
    ambiguous = dict.fromkeys(re.findall(r"reference to .(\w+). is ambiguous", message))
    rewrites += [renaming(name) for name in ambiguous if may_be_free(name, source.text)]
    bridged = source._replace(rewrites=tuple(rewrites))
    is_plain = PLAIN_ERROR.search(first_error)
    others = [] if is_plain else [bridged._replace(standard=number) for number in OTHER_STANDARDS]
    return [bridged, *others] if rewrites else others


def for_clang(source: Source, message: str) -> Iterator[tuple[str, str]]:
    """It refuses a `main` without a type, and a first value for an array of variable length."""
    if "type specifier is required" in message:
        yield TYPED_MAIN
    for number in re.findall(r":(\d+):\d+: error: variable-sized object", message):
        line = "".join(lines_of(source)[int(number) - 1 :][:1])
        for name, sizes in re.findall(rf"(\w+)((?:\[[^][]*\])+){ALL_ZEROS}", line):
            cleared = rf"\1; __builtin_memset({name}, 0, sizeof {name});"
            yield rf"\b({re.escape(name + sizes)}){ALL_ZEROS}", cleared


def renaming(name: str) -> tuple[str, str]:
    """Not as a header, a qualified name, a probe's label or a method."""
    before = r'(?<![\w"])(?<!::)(?<!"\.)(?<!include<)(?<!include <)'
    return rf"{before}(?:(?<![.>]){name}\b|{name}\b(?!\s*\())", name + RENAMED


def may_be_free(name: str, text: str) -> bool:
    """Whether the judge's headers may leave this name to the program."""
    homes = next((headers for names, headers in HOMES.items() if name in names.split()), None)
    included = set(re.findall(r"#\s*include\s*[<\"]([^>\"]+)", text))
    declaring = f"{homes} {name} {HOLDERS.get(name, '')} bits/stdc++.h".split()
    return homes is not None and included.isdisjoint(declaring)
