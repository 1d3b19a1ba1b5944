"""A syntax tree in terms that all languages share."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from tilemax.word import Word


class Kind(Word):
    FUNCTION = "function"
    LOOP = "loop"
    BRANCH = "branch"  # an `if`, or a case of a switch
    RETURN = "return"
    JUMP = "jump"  # break or continue
    SIMPLE = "simple"  # an expression or a declaration, as a statement
    CLASS = "class"
    BLOCK = "block"
    IMPORT = "import"
    OPTIONAL = "optional"  # `#if`, whose lines a compiler may never see
    ASSIGN = "assign"  # also `+=`, and a variable with its first value
    STEP = "step"  # ++ or --
    CALL = "call"
    BINARY = "binary"
    UNARY = "unary"
    CHOICE = "choice"  # a ? b : c
    INDEX = "index"
    MEMBER = "member"
    GROUP = "group"  # in parentheses
    LIST = "list"
    COMPREHENSION = "comprehension"
    NAME = "name"
    FIELD = "field"  # the name of a member
    NUMBER = "number"
    STRING = "string"
    TRUTH = "truth"
    OTHER = "other"


DRIVER_PREFIX = "tilemax_"  # of its names
DRIVER_START, DRIVER_END = "tilemax driver begins", "tilemax driver ends"
STATEMENTS = {Kind.FUNCTION, Kind.LOOP, Kind.BRANCH, Kind.RETURN, Kind.JUMP, Kind.SIMPLE}


@dataclass(eq=False, repr=False)
class Node:
    kind: Kind
    role: str  # in its parent, such as condition, body, alternative, argument or name
    type: str  # the grammar's own word, for use in this package alone
    source_text: str
    start: int
    end: int
    first_line: int
    last_line: int
    has_error: bool
    children: list["Node"] = field(default_factory=list)  # without punctuation and comments
    parent: "Node | None" = None
    number: int = -1  # of a statement, in the order of the text

    @property
    def text(self) -> str:
        return self.source_text[self.start : self.end]

    def parts(self, role: str) -> list["Node"]:
        return [child for child in self.children if child.role == role]

    def part(self, role: str) -> "Node | None":
        return next((child for child in self.children if child.role == role), None)

    def put_into(self, kind: Kind) -> "Node":
        """A new node that takes its place and its role, and holds it alone."""
        outer = replace(self, kind=kind, type=kind, children=[self])
        if self.parent:
            self.parent.children[self.parent.children.index(self)] = outer
        self.parent, self.role = outer, ""
        return outer

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    @cached_property
    def name(self) -> str:
        """Of what it defines, calls or refers to: `c` for `a.b.c(d)[e]`."""
        if not self.children:
            return self.text if self.kind in (Kind.NAME, Kind.FIELD) else ""
        return (self.part("name") or self.part("declarator") or self.children[0]).name

    @property
    def operator(self) -> str:
        """What stands between its first two parts, or beside its only one."""
        first, *others = self.children
        if others:
            return self.source_text[first.end : others[0].start].strip()
        return (self.text[: first.start - self.start] + self.text[first.end - self.start :]).strip()

    @cached_property
    def head(self) -> list["Node"]:
        """Its nodes, without the statements and blocks that it holds."""
        own = (c for c in self.children if c.kind not in STATEMENTS and c.kind is not Kind.BLOCK)
        return [self, *(node for child in own for node in child.head)]

    def holding(self, *kinds: Kind) -> list["Node"]:
        return [node for node in self.head if node.kind in kinds]

    @cached_property
    def names(self) -> set[str]:
        return {node.text for node in self.holding(Kind.NAME, Kind.FIELD)}

    @cached_property
    def enclosing(self) -> list["Node"]:
        """The statements around it from the nearest outward, up to and with its function."""
        if self.kind is Kind.FUNCTION or not self.parent:
            return []
        if self.parent.kind in STATEMENTS:
            return [self.parent, *self.parent.enclosing]
        return self.parent.enclosing

    @property
    def statement(self) -> "Node":
        return self if self.kind in STATEMENTS else next(iter(self.enclosing), self)

    @cached_property
    def function(self) -> "Node | None":
        return next((s for s in (self, *self.enclosing) if s.kind is Kind.FUNCTION), None)

    @cached_property
    def loops(self) -> list["Node"]:
        return [outer for outer in self.enclosing if outer.kind is Kind.LOOP]

    @property
    def is_in_a_driver(self) -> bool:
        """Then it is no code of the learner's. See drivers.py."""
        start, end = (self.source_text.rfind(m, 0, self.start) for m in (DRIVER_START, DRIVER_END))
        return start > end

    @property
    def indent(self) -> str | None:
        """None unless it begins its line."""
        before = self.source_text[self.source_text.rfind("\n", 0, self.start) + 1 : self.start]
        return None if before.strip() else before

    @property
    def start_probe(self) -> int:
        """On entering a function, at the top of each turn of a loop, or before a return."""
        return 2 * self.number

    @property
    def end_probe(self) -> int:
        """After a simple statement or a whole loop."""
        return 2 * self.number + 1
