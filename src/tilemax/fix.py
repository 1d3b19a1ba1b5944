"""A change to a learner's source, and how far it is proved."""

from dataclasses import dataclass, field, replace
from difflib import unified_diff

from tilemax.messages.mending import COMMENTS
from tilemax.phrase import Phrase
from tilemax.source import Source

CONTEXT = 2  # lines on each side of a change


@dataclass(frozen=True)
class FixEdit:
    """One change, which may be repeated in several directions."""

    lines: tuple[int, ...]  # of the learner's file
    finding: int | None  # the index in the report's findings of the one that it cures
    kind: str  # edit or rewrite
    _hint: Phrase = field(compare=False, repr=False)
    _sentence: Phrase = field(compare=False, repr=False)

    @property
    def summary(self) -> str:
        return str(self._sentence)

    def say(self, lang: str, hint: bool = False) -> str:
        return (self._hint if hint else self._sentence).say(lang)

    def to_dict(self, lang: str, hint: bool) -> dict[str, object]:
        summary = self.say(lang, hint)
        return {
            "lines": [*self.lines],
            "finding": self.finding,
            "kind": self.kind,
            "summary": summary,
        }


@dataclass(frozen=True)
class Fix:
    """`complete` if the mended program passed all `boards`; otherwise it cures only a part."""

    complete: bool
    edits: tuple[FixEdit, ...]
    text: str = field(repr=False)  # the mended program
    _original: Source = field(compare=False, repr=False)
    boards: int = 0

    @property
    def diff(self) -> str:
        """Unified."""
        name = self._original.name
        old, new = (
            text.removesuffix("\n").split("\n") for text in (self._original.text, self.text)
        )
        lines = unified_diff(old, new, name, name, n=CONTEXT, lineterm="")
        return "".join(f"{line}\n" for line in lines)

    def in_language(self, lang: str) -> "Fix":
        """With the comments of its rewrites in that language."""
        text = self.text
        for comment in COMMENTS:
            if comment not in self._original.text:
                text = text.replace(comment, comment.say(lang))
        return replace(self, text=text)

    def to_dict(self, lang: str = "en", hint: bool = False) -> dict[str, object]:
        edits = [edit.to_dict(lang, hint) for edit in self.edits]
        diff = None if hint else self.in_language(lang).diff
        return {"complete": self.complete, "edits": edits, "diff": diff, "boards": self.boards}
