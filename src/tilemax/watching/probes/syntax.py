"""Syntax trees from tree-sitter, as plain data."""

from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from tilemax.source import Language

if TYPE_CHECKING:
    import tree_sitter

GRAMMARS = {
    Language.C: "tree_sitter_c",
    Language.CPP: "tree_sitter_cpp",
    Language.JAVA: "tree_sitter_java",
}


class Node(NamedTuple):
    type: str
    role: str | None  # the field of its parent that it fills
    start: int  # in bytes
    end: int
    first_line: int
    last_line: int
    has_error: bool
    children: list["Node"]  # without punctuation, keywords and comments

    def fields(self, role: str) -> list["Node"]:
        return [child for child in self.children if child.role == role]

    def field(self, role: str) -> "Node | None":
        return next(iter(self.fields(role)), None)

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


def parse(data: bytes, language: Language) -> Node:
    """The web page puts its own in this one's place."""
    import tree_sitter

    grammar = tree_sitter.Language(import_module(GRAMMARS[language]).language())
    return converted(tree_sitter.Parser(grammar).parse(data).root_node, None)


def converted(node: "tree_sitter.Node", role: str | None) -> Node:
    children = [
        converted(child, node.field_name_for_child(index))
        for index, child in enumerate(node.children)
        if child.is_named and not child.type.endswith("comment")
    ]
    lines = (node.start_point[0] + 1, node.end_point[0] + 1)
    return Node(node.type, role, node.start_byte, node.end_byte, *lines, node.has_error, children)
