"""The statements of a source, in the same form for every language."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from tilemax.word import Word

NAME = re.compile(r"[^\W\d]\w*")


class Kind(Word):
    FUNCTION = "function"
    LOOP = "loop"
    BRANCH = "branch"
    RETURN = "return"
    JUMP = "jump"  # break or continue
    SIMPLE = "simple"


@dataclass(eq=False)
class Statement:
    number: int
    kind: Kind
    first_line: int
    last_line: int
    text: str  # of a function, a loop or a branch, only the head
    parent: "Statement | None"
    name: str = ""  # a function's

    @property
    def start_probe(self) -> int:
        """On entering a function, at the top of each turn of a loop, or before a return."""
        return 2 * self.number

    @property
    def end_probe(self) -> int:
        """After a simple statement or a whole loop."""
        return 2 * self.number + 1

    @cached_property
    def names(self) -> set[str]:
        return set(NAME.findall(self.text))

    def enclosing(self) -> Iterator["Statement"]:
        """From the nearest outward, up to and with its function."""
        outer = None if self.kind is Kind.FUNCTION else self.parent
        while outer:
            yield outer
            outer = None if outer.kind is Kind.FUNCTION else outer.parent

    @cached_property
    def function(self) -> "Statement | None":
        return next((s for s in (self, *self.enclosing()) if s.kind is Kind.FUNCTION), None)

    @cached_property
    def loops(self) -> list["Statement"]:
        return [outer for outer in self.enclosing() if outer.kind is Kind.LOOP]


class Outline:
    def __init__(self) -> None:
        self.statements: list[Statement] = []

    def add(
        self, kind: Kind, lines: tuple[int, int], text: str, parent: Statement | None
    ) -> Statement:
        self.statements.append(Statement(len(self.statements), kind, *lines, text, parent))
        return self.statements[-1]

    def at(self, probe: int) -> Statement:
        return self.statements[probe // 2]

    def is_entry(self, probe: int) -> bool:
        return self.at(probe).kind is Kind.FUNCTION

    def inside(self, outer: Statement) -> list[Statement]:
        return self.contents.get(outer, [])

    def body_of(self, function: Statement | None) -> list[Statement]:
        """With None, the statements outside all functions."""
        if function:
            return self.inside(function)
        return [statement for statement in self.statements if not statement.function]

    @cached_property
    def contents(self) -> dict[Statement, list[Statement]]:
        contents: dict[Statement, list[Statement]] = {}
        for statement in self.statements:
            for outer in statement.enclosing():
                contents.setdefault(outer, []).append(statement)
        return contents

    @cached_property
    def functions(self) -> list[Statement]:
        return [statement for statement in self.statements if statement.kind is Kind.FUNCTION]

    def called_by(self, statement: Statement) -> list[Statement]:
        """The functions that it names, since one that is passed on is called too."""
        if statement.kind is Kind.FUNCTION:
            return []
        return [function for function in self.functions if function.name in statement.names]

    def reached_from(self, statements: list[Statement]) -> set[Statement]:
        reached: set[Statement] = set()
        waiting = list(statements)
        while waiting:
            for function in self.called_by(waiting.pop()):
                if function not in reached:
                    reached.add(function)
                    waiting += self.inside(function)
        return reached

    @cached_property
    def recursive(self) -> list[Statement]:
        return [f for f in self.functions if f in self.reached_from(self.inside(f))]
