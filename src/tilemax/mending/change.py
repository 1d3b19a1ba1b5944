"""A candidate change to a source, and what the operators that propose them know of it."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from tilemax.code import streams
from tilemax.code.answers import live_statements
from tilemax.code.edits import Edit, apply
from tilemax.code.outline import Code
from tilemax.code.spans import merging_of
from tilemax.code.tree import Kind, Node
from tilemax.code.variables import Variable, variables_of
from tilemax.code.writing import Writer, laid_out
from tilemax.messages import mending as words
from tilemax.phrase import Phrase

REWRITES = (words.MOVE_REWRITTEN, words.LANE_REWRITTEN, words.SEARCH_REWRITTEN)
REWRITE_COST = 12  # more than any few edits that a teacher would prefer to it


class Change(NamedTuple):
    """`cost` is how unlikely a teacher is to make it: about 1 for the commonest slips, and one
    more for each halving of the odds."""

    kind: Phrase
    cost: float
    node: Node  # that it is made at
    edits: tuple[Edit, ...]
    pattern: str = ""  # alike for the same change in another direction
    extras: tuple[Edit, ...] = ()  # an import that it needs, or a declaration that it leaves unused

    def __hash__(self) -> int:
        return hash(self.edits)

    @property
    def signature(self) -> tuple[str, ...]:
        if self.pattern == "rewrite":
            return (self.kind,)
        return self.kind, self.pattern, self.node.role, shape(self.node.statement)

    def clashes_with(self, other: "Change") -> bool:
        """Whether one would undo the other, or act on what the other replaces."""
        return self.edits == other.edits or any(
            ours != theirs
            and (covers(ours, theirs) or covers(theirs, ours) or crosses(ours, theirs))
            for ours in self.edits
            for theirs in other.edits
        )


def covers(outer: Edit, inner: Edit) -> bool:
    return outer.closing is None and outer.start <= inner.start <= inner.end <= outer.end


def crosses(one: Edit, other: Edit) -> bool:
    first, second = sorted((one[:2], other[:2]))
    return first[0] < second[0] < first[1] < second[1]


def proposed(
    kind: Phrase,
    cost: float,
    node: Node,
    *parts: Edit | list[Edit] | None,
    pattern: str = "",
    extras: Iterable[Edit] = (),
) -> Iterator[Change]:
    """One change, or none if a part of it could not be written."""
    edits = [edit for part in parts for edit in (part if isinstance(part, list) else [part])]
    if edits and None not in edits:
        yield Change(kind, cost, node, tuple(filter(None, edits)), pattern, tuple(extras))


def with_its_blank(rewrite: Edit, code: Code) -> Edit:
    """It then begins before its first statement, so that no probe is put around it."""
    blank = code.source.text[rewrite.start - 1 : rewrite.start]
    return (
        Edit(rewrite.start - 1, rewrite.end, blank + rewrite.text) if blank.isspace() else rewrite
    )


def edits_of(changes: Iterable[Change]) -> list[Edit]:
    """Once each, since changes may share a declaration or a pair of braces."""
    return list(dict.fromkeys(edit for change in changes for edit in change.edits))


def mended_text(text: str, changes: Iterable[Change]) -> str:
    whole = (change._replace(edits=change.edits + change.extras) for change in changes)
    return apply(text, laid_out(text, edits_of(whole)))


@lru_cache(maxsize=1 << 12)
def shape(statement: Node) -> str:
    """What is left of it without names, numbers, signs and offsets, as in a mirrored copy."""
    kept = statement.holding(Kind.ASSIGN, Kind.STEP, Kind.INDEX, Kind.CALL)
    return " ".join(node.kind for node in (statement, *kept))


class ProgramFacts:
    """A source, with all that operators ask about it."""

    def __init__(self, code: Code, moves: int, size: str | None = None) -> None:
        """`size` is the variable that was seen to hold the board's size."""
        self.code, self.moves, self.size = code, moves, size
        self.variables, self.writer = variables_of(code), Writer(code)
        self.dialect = self.writer.dialect

    @cached_property
    def statements(self) -> list[Node]:
        """Those that can run, in functions that some other code names."""
        own = live_statements(self.code)
        return [s for s in own if not any(node.has_error for node in s.head[1:])]

    def sharing(self, variable: Variable, statement: Node) -> list[Edit]:
        """What lets a statement put here assign the variable."""
        return self.writer.sharing(variable.name, statement.function) if variable.is_global else []

    def nodes(self, *kinds: Kind) -> Iterator[Node]:
        return (node for statement in self.statements for node in statement.holding(*kinds))

    @cached_property
    def reading(self) -> list[Node]:
        """The statements that read the input."""
        return [s for s in self.statements if s.kind is Kind.SIMPLE and streams.reads(self.code, s)]

    @cached_property
    def indexes(self) -> set[str]:
        """The names that stand for a place, and not for a tile."""
        inside = (node.children[-1] for node in self.nodes(Kind.INDEX))
        return {name for index in inside for name in index.names} | {self.size or ""}

    @cached_property
    def flags(self) -> set[str]:
        """The names that hold truths."""
        known = (own for scope in self.variables.by_scope.values() for own in scope)
        flags = {variable.name for variable in known if variable.type.startswith("bool")}
        for made in self.nodes(Kind.ASSIGN):
            value = made.children[-1]
            is_a_list_of_truths = value.holding(Kind.TRUTH) and not value.holding(Kind.INDEX)
            if value.kind is Kind.TRUTH or (self.code.grammar.is_script and is_a_list_of_truths):
                flags.add(made.name)
        return flags

    @cached_property
    def merges(self) -> list[Node]:
        merging = {merge.statement for merge in merging_of(self.code).merges}
        return [statement for statement in self.statements if statement in merging]
