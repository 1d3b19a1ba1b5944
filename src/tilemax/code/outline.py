"""A parsed source: its statements, and which functions call which."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import cached_property, lru_cache

from tilemax.code.edits import Edit, apply
from tilemax.code.languages import GRAMMARS
from tilemax.code.parsing import Parser, TooMuchWork, parse, parse_natively
from tilemax.code.tree import STATEMENTS, Kind, Node
from tilemax.source import Source

LONGEST_SOURCE = 200_000  # characters, some twenty times a long solution


class Code:
    def __init__(self, source: Source, root: Node) -> None:
        self.source, self.root, self.grammar = source, root, GRAMMARS[source.language]
        self.nodes = list(root.walk())
        self.statements = self.all(*STATEMENTS)
        self.contents: dict[Node | None, list[Node]] = {None: []}
        self.functions: dict[str, list[Node]] = {}
        for number, statement in enumerate(self.statements):
            statement.number = number
            for outer in statement.enclosing:
                self.contents.setdefault(outer, []).append(statement)
            if not statement.function:
                self.contents.setdefault(None, []).append(statement)
            if statement.kind is Kind.FUNCTION:
                self.functions.setdefault(statement.name, []).append(statement)

    def all(self, *kinds: Kind) -> list[Node]:
        return [node for node in self.nodes if node.kind in kinds]

    def calls(self, names: Iterable[str]) -> list[Node]:
        return [call for call in self.all(Kind.CALL) if call.name in names]

    def edited(self, edits: Iterable[Edit]) -> Source:
        """Every line keeps its number."""
        return self.source._replace(text=apply(self.source.text, edits, keep_lines=True))

    def changed(self, edits: Iterable[Edit]) -> Source:
        """Likewise, for edits that change what the program does."""
        return self.source.changed_to(self.edited(edits).text)

    def rewritten(self, edits: Iterable[Edit]) -> Source:
        """For edits that add or remove lines. Each line still knows the learner's number."""
        source, edits = self.source, list(edits)
        text = apply(source.text, edits)
        old, new = source.text.split("\n"), text.split("\n")
        matcher = SequenceMatcher(None, [*map(str.strip, old)], [*map(str.strip, new)], False)
        numbers = []
        for kind, first, stop, new_first, new_stop in matcher.get_opcodes():
            for offset in range(new_stop - new_first):
                line = min(first + offset + 1, stop) if kind != "insert" else max(first, 1)
                numbers.append(source.own_line(line))
        return source.changed_to(text)._replace(own_lines=tuple(numbers))

    def at(self, probe: int) -> Node:
        return self.statements[probe // 2]

    def is_entry(self, probe: int) -> bool:
        return self.at(probe).kind is Kind.FUNCTION

    def inside(self, outer: Node | None) -> list[Node]:
        """With None, the statements outside all functions."""
        return self.contents.get(outer, [])

    def called_by(self, statement: Node) -> list[Node]:
        """The functions that it names, since one that is passed on is called too."""
        names = () if statement.kind is Kind.FUNCTION else sorted(statement.names)
        return [function for name in names for function in self.functions.get(name, ())]

    def reached_from(self, statements: Iterable[Node]) -> set[Node]:
        reached: set[Node] = set()
        waiting = list(statements)
        while waiting:
            for function in self.called_by(waiting.pop()):
                if function not in reached:
                    reached.add(function)
                    waiting += self.inside(function)
        return reached

    @cached_property
    def recursive(self) -> list[Node]:
        return [f for f in self.all(Kind.FUNCTION) if f in self.reached_from(self.inside(f))]


@lru_cache(maxsize=8)
def read_code(source: Source, parser: Parser = parse_natively) -> Code:
    """Raises TooMuchWork."""
    if len(source.text) > LONGEST_SOURCE:
        raise TooMuchWork
    code = Code(source, parse(source.text, GRAMMARS[source.language], parser))
    for node in code.nodes:
        node.first_line = source.own_line(node.first_line)
        node.last_line = source.own_line(node.last_line)
    return code
