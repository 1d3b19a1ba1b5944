"""Facts about one statement: what it assigns, compares and calls."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tilemax.code.tree import Kind, Node

COMPARISONS = {"<", "<=", ">", ">=", "==", "!=", "===", "!=="}
TEXT_OR_ORDER = {"str", "sort", "sorted", "to_string", "toString", "valueOf", "compareTo"}
TAKING = ("pop", "poll", "front", "top", "remove", "shift", "dequeue")


class Assignment(NamedTuple):
    name: str
    value: Node
    is_declaration: bool
    is_cell: bool = False  # of an array; `best[0]` is none


def assignment(statement: Node) -> Assignment | None:
    """The first that it makes, if it is a simple statement."""
    if statement.kind is not Kind.SIMPLE:
        return None
    if statement.type == "preproc_def":
        return Assignment(statement.name, statement.children[-1], is_declaration=True)
    for node in statement.holding(Kind.ASSIGN):
        if len(node.children) > 1:
            is_cell = any(n.children[-1].names for n in node.children[0].holding(Kind.INDEX))
            return Assignment(node.name, node.children[-1], is_declaration(statement), is_cell)
    return None


def is_declaration(statement: Node) -> bool:
    return statement.kind is Kind.SIMPLE and any(map(statement.part, ("type", "declarator")))


def declared_names(statement: Node) -> set[str]:
    return {declarator.name for declarator in statement.parts("declarator")}


def number_of(node: Node) -> int | None:
    if node.kind is Kind.UNARY and node.operator == "-":
        return None if (number := number_of(node.children[0])) is None else -number
    is_plain = node.kind is Kind.NUMBER and len(node.text) < 10
    return int(node.text) if is_plain and node.text.removeprefix("-").isdecimal() else None


def numbers_in(statement: Node) -> set[int | None]:
    """Without those that are indexes."""
    return {number_of(node) for node in statement.holding(Kind.NUMBER) if node.role != "index"}


def operators_in(statement: Node) -> set[str]:
    return {
        node.operator[:2] if is_comparison(node) else node.operator
        for node in statement.holding(Kind.BINARY)
    }


def is_comparison(node: Node) -> bool:
    return node.kind is Kind.BINARY and node.operator in COMPARISONS


def is_test(node: Node) -> bool:
    """Whether it is the whole condition of a branch or a loop."""
    return node.role == "condition" and node.parent is node.statement


def subscripts(node: Node) -> list[Node]:
    """`i` and `j` in `a[i][j]`."""
    return [*subscripts(node.children[0]), node.children[-1]] if node.kind is Kind.INDEX else []


def targets(statement: Node) -> list[Node]:
    """The variables and cells that it writes."""
    written = (node.children[0] for node in statement.holding(Kind.ASSIGN, Kind.STEP))
    return [t for node in written for t in (node.children if node.kind is Kind.LIST else [node])]


@lru_cache(maxsize=1 << 10)
def bound_names(statement: Node) -> set[str]:
    """Those that a function's or a loop's head gives values to."""
    roles = ("parameters", "left", "init", "declarator", "name")
    return {name for part in statement.children if part.role in roles for name in part.names}


def doubles(statement: Node) -> bool:
    """Whether it looks like a merge: it doubles something, or adds one cell to another."""
    if statement.kind is not Kind.SIMPLE:
        return False
    for node in statement.holding(Kind.BINARY, Kind.ASSIGN):
        operator, sides = node.operator.removesuffix("="), (node.children[0], node.children[-1])
        numbers = {abs(number_of(side) or 0) for side in sides}
        has_cell = any(side.kind in (Kind.INDEX, Kind.MEMBER, Kind.CALL) for side in sides)
        if (operator == "*" and 2 in numbers) or (operator == "<<" and 1 in numbers):
            return True
        if operator == "+" and has_cell and numbers == {0}:
            return True
    return False


def is_max_of_max(call: Node) -> bool:
    """`max(max(board))`."""
    inner = call.parts("argument")
    return call.name == "max" and [(n.name, len(n.parts("argument"))) for n in inner] == [
        ("max", 1)
    ]


def takes_from_a_queue(statement: Node) -> bool:
    return any(call.name.startswith(TAKING) for call in statement.holding(Kind.CALL))


def parameters(function: Node) -> list[Node]:
    listed = next((node for node in function.head if node.role == "parameters"), None)
    if not listed:
        return []
    return [name for own in listed.children for name in own.parts("name") or [own]]


def are_alike(one: Node, other: Node) -> bool:
    """Whether a call of one function might have been meant for the other."""
    results = {
        result and result.text
        for f in (one, other)
        for result in [f.part("type") or f.part("result")]
    }
    return len(parameters(one)) == len(parameters(other)) and len(results) == 1


def receiver(call: Node) -> Node | None:
    """`a` in `a.b()`."""
    callee = call.children[0]
    return call.part("object") or (callee.children[0] if callee.kind is Kind.MEMBER else None)


def is_case(node: Node) -> bool:
    """Of a switch."""
    return node.kind is Kind.BRANCH and not node.part("body")


def is_open_loop(statement: Node) -> bool:
    return statement.type in ("while_statement", "do_statement")


def counted_range(loop: Node) -> Iterator[tuple[str, str]]:
    """The counter and the bound of a loop that counts up."""
    over, condition, counter = (loop.part(role) for role in ("right", "condition", "left"))
    if over and counter and over.name == "range" and len(over.parts("argument")) == 1:
        yield counter.text, over.children[-1].text
    elif condition and condition.kind is Kind.BINARY and condition.operator == "<":
        yield condition.children[0].text, condition.children[-1].text
