"""64-bit integers for all that holds a tile, in C, C++ and Java."""

import re

from tilemax.code import facts, streams
from tilemax.code.edits import Edit, replace
from tilemax.code.outline import Code
from tilemax.code.searches import passed_by, pushed_to
from tilemax.code.spans import merging_of
from tilemax.code.tree import Kind, Node
from tilemax.source import Language

JAVA_WORDS = {"int": "long", "Integer": "Long", "parseInt": "parseLong", "nextInt": "nextLong"}


def with_wide_tiles(code: Code) -> list[Edit]:
    holders = tile_holders(code)
    is_java = code.source.language is Language.JAVA
    words = JAVA_WORDS if is_java else {"int": "long long"}
    edits = []
    for node in code.nodes:
        if not node.children and node.text in words and is_about(node, holders):
            edits.append(replace(node, words[node.text]))
        elif node.kind is Kind.STRING and not is_java and node.statement.names & holders:
            edits.append(replace(node, node.text.replace("%d", "%lld")))
    return edits


def is_about(word: Node, holders: set[str]) -> bool:
    """Whether the nearest declaration or assignment around it is that of a holder."""
    for outer in word.ancestors():
        named = outer.parts("declarator") or outer.parts("name")
        if outer.kind is Kind.ASSIGN or (named and outer.part("type")):
            return not holders.isdisjoint(node.name for node in named or [outer])
        if outer.kind is Kind.SIMPLE:
            return not holders.isdisjoint(pushed_to(outer))
    return False


def tile_holders(code: Code) -> set[str]:
    """The names that merges use, and all that values flow to or from."""
    flows: list[set[str]] = []
    for statement in code.statements:
        for made in statement.holding(Kind.ASSIGN):
            if not streams.reads(code, made):
                flows.append(values_in(made))
        flows += (values_in(statement) for _ in pushed_to(statement))
        flows += ({name, *values_in(argument)} for name, argument in passed_by(code, statement))
        if statement.kind is Kind.RETURN and statement.function:
            flows.append({statement.function.name, *values_in(statement)})
    holders = {name for merge in merging_of(code).merges for name in values_in(merge)}
    while more := {name for flow in flows if flow & holders for name in flow} - holders:
        holders |= more
    return holders - {"main"}


def values_in(node: Node) -> set[str]:
    """Without indexes, lengths and tests, which hold no tile."""
    is_a_length = node.role in ("index", "size", "dimensions") or node.name in ("size", "length")
    if is_a_length or facts.is_comparison(node) or re.fullmatch("type|init", node.role):
        return set()
    if node.kind is Kind.NAME:
        return {node.text}
    if node.kind is Kind.CALL and (owner := facts.receiver(node)):
        is_pushed = any(pushed_to(node))
        return values_in(owner).union(*map(values_in, node.parts("argument") if is_pushed else ()))
    if node.kind is Kind.CALL:
        return {node.name}
    return set().union(*map(values_in, node.children))
