"""What probing C, C++ and Java has in common: the walk over statements, and the insertions."""

from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Iterator
from contextlib import contextmanager

from tilemax.source import Language
from tilemax.watching.outline import Kind, Outline, Statement
from tilemax.watching.probes import syntax
from tilemax.watching.probes.syntax import Node

BLOCKS = {"compound_statement", "block", "constructor_body"}
LOOPS = {
    *("for_statement", "while_statement", "do_statement"),
    *("for_range_loop", "enhanced_for_statement"),
}
SWITCHES = {"switch_statement", "switch_expression"}
DECLARATIONS = {"declaration", "local_variable_declaration"}
JUMPS = {"break_statement", "continue_statement"}
WITH_BLOCKS = {"try_statement", "try_with_resources_statement", "catch_clause", "finally_clause"}


class BraceProbes(ABC):
    def __init__(self, text: str, language: Language) -> None:
        self.data = text.encode(errors="replace")
        self.root = syntax.parse(self.data, language)
        self.outline = Outline()
        self.insertions: list[tuple[int, str]] = []
        # For each name in scope, the code that reports it, or "" if it can hold no board.
        self.scope: ChainMap[str, str] = ChainMap()

    @abstractmethod
    def probe(self, number: int) -> str:
        """One statement that reports what is in scope."""

    @abstractmethod
    def declare(self, node: Node) -> None:
        """Adds the variables of a declaration, a parameter or a loop's head to the scope."""

    @abstractmethod
    def definitions(self, node: Node, parent: Statement | None) -> None:
        """Probes the functions that are defined in `node`."""

    def around_loop(self, end_probe: str) -> tuple[str, str]:
        return "", end_probe

    def result(self) -> tuple[str, Outline]:
        self.definitions(self.root, None)
        pieces, done = [], 0
        for place, text in sorted(self.insertions, key=lambda insertion: insertion[0]):
            pieces += [self.data[done:place].decode(), text]
            done = place
        return "".join(pieces) + self.data[done:].decode(), self.outline

    def text(self, node: Node | None) -> str:
        return self.data[node.start : node.end].decode() if node else ""

    def insert(self, place: int, text: str) -> None:
        self.insertions.append((place, f" {text} "))

    @contextmanager
    def inner_scope(self) -> Iterator[None]:
        outer, self.scope = self.scope, self.scope.new_child()
        yield
        self.scope = outer

    def add(
        self, kind: Kind, node: Node, parent: Statement | None, body: Node | None = None
    ) -> Statement:
        text = self.data[node.start : body.start if body else node.end].decode()
        return self.outline.add(kind, (node.first_line, node.last_line), text.strip(), parent)

    def statements(self, nodes: list[Node], parent: Statement) -> None:
        with self.inner_scope():
            for node in nodes:
                self.statement(node, parent)

    def braced(self, node: Node, parent: Statement, first: str = "") -> None:
        """A body may be one statement without braces, and needs them to hold a probe."""
        self.insert(node.start, "{" + first)
        self.statements([node], parent)
        self.insert(node.end, "}")

    def statement(self, node: Node, parent: Statement, label: Node | None = None) -> None:
        if node.type in BLOCKS:
            self.statements(node.children, parent)
        elif node.type in LOOPS:
            self.loop(node, parent, label)
        elif node.type == "if_statement":
            self.branch(node, parent)
        elif node.type in SWITCHES:
            self.switch(node, parent)
        elif node.type == "labeled_statement":
            self.statement(node.children[-1], parent, label or node)
        elif node.type in WITH_BLOCKS:
            self.statements(node.children, parent)
        elif node.has_error:  # a macro, most likely, whose end is unknown
            return
        elif node.type == "return_statement":
            self.insert(node.start, self.probe(self.add(Kind.RETURN, node, parent).start_probe))
        elif node.type in JUMPS:
            self.add(Kind.JUMP, node, parent)
        elif node.type in DECLARATIONS or node.type == "expression_statement":
            simple = self.add(Kind.SIMPLE, node, parent)
            self.definitions(node, parent)
            if node.type in DECLARATIONS:
                self.declare(node)
            self.insert(node.end, self.probe(simple.end_probe))
        else:
            self.definitions(node, parent)

    def loop(self, node: Node, parent: Statement, label: Node | None) -> None:
        body = node.field("body")
        if not body:
            return
        loop = self.add(Kind.LOOP, node, parent, body)
        opening, closing = self.around_loop(self.probe(loop.end_probe))
        self.insert((label or node).start, opening)
        with self.inner_scope():
            for part in (node, *node.children):
                if part.type in DECLARATIONS or (part is node and node.field("type")):
                    self.declare(part)
            self.braced(body, loop, self.probe(loop.start_probe))
        self.insert(node.end, closing)

    def branch(self, node: Node, parent: Statement) -> None:
        then, otherwise = node.field("consequence"), node.field("alternative")
        branch = self.add(Kind.BRANCH, node, parent, then)
        if otherwise and otherwise.type == "else_clause":
            otherwise = otherwise.children[-1]
        for body in filter(None, (then, otherwise)):
            if not body.has_error or body.type in BLOCKS:
                self.braced(body, branch)

    def switch(self, node: Node, parent: Statement) -> None:
        body = node.field("body")
        for case in body.children if body else ():
            if case.type in ("case_statement", "switch_block_statement_group", "switch_rule"):
                branch = self.add(Kind.BRANCH, case, parent)
                branch.text = "case"
                if case.type == "switch_rule":
                    self.braced(case.children[-1], branch)
                else:
                    self.statements(case.children, branch)
