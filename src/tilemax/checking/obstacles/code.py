"""Searching and editing a source, with its comments out of the way and its line numbers kept."""

import re
from collections.abc import Iterator

from tilemax.finding import Evidence, Finding, Place, new_finding
from tilemax.messages import Sentence
from tilemax.mistakes.entry import Mistake
from tilemax.source import Language, Source

STRING = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
BRACE_COMMENTS = re.compile(rf"(?P<code>{STRING})|//.*|/\*[\s\S]*?(?:\*/|\Z)")
PYTHON_COMMENTS = re.compile(rf"\"\"\"[\s\S]*?\"\"\"|'''[\s\S]*?'''|(?P<code>{STRING})|#.*")
CONDITIONAL = re.compile(r"^[ \t]*#[ \t]*if[\s\S]*?(?:^[ \t]*#[ \t]*endif|\Z)", re.MULTILINE)


class Code:
    def __init__(self, source: Source) -> None:
        self.source = source
        comments = PYTHON_COMMENTS if source.language is Language.PYTHON else BRACE_COMMENTS
        self.text = comments.sub(lambda match: match["code"] or blanked(match[0]), source.text)

    def find(self, pattern: str, unconditional: bool = False) -> Iterator[re.Match[str]]:
        """With `unconditional`, only outside `#if`, whose lines the judge may never see."""
        text = self.text
        if unconditional and self.source.language in (Language.C, Language.CPP):
            text = CONDITIONAL.sub(lambda match: blanked(match[0]), text)
        return re.finditer(pattern, text, re.MULTILINE)

    def first(self, pattern: str) -> re.Match[str] | None:
        return next(self.find(pattern), None)

    def line_of(self, match: re.Match[str]) -> int:
        return self.text.count("\n", 0, match.start()) + 1

    def replaced(self, edits: list[tuple[re.Match[str], str]]) -> Source:
        text = self.source.text
        for match, new in sorted(edits, key=lambda edit: -edit[0].start()):
            text = text[: match.start()] + new + "\n" * match[0].count("\n") + text[match.end() :]
        return self.source._replace(text=text)


def blanked(text: str) -> str:
    return re.sub("[^\n]", " ", text)


def place_at(line: int | None, function: str | None = None) -> Place | None:
    return Place(line, function, line, line) if line else None


def finding_of(mistake: Mistake, summary: Sentence, line: int | None = None) -> Finding:
    return new_finding(mistake.area, mistake.id, Evidence(summary, place_at(line)))
