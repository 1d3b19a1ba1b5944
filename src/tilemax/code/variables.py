"""The variables of a source: where each can be used, and what shape of value it holds."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tilemax.code import facts
from tilemax.code.languages.grammar import Binding
from tilemax.code.outline import Code
from tilemax.code.tree import Kind, Node

CONTAINERS = ("vector", "array", "deque", "queue", "stack", "List", "Deque", "Queue", "Stack")
# These give a list of the rank of their first argument, and these of what they are called on.
LIKE_THEIR_ARGUMENT = {"deepcopy", "copy", "list", "reversed", "structuredClone", "append", "from"}
LIKE_THEIR_OWNER = {"copy", "clone", "slice", "concat", "filter", "reverse", "map", "splice"}
MAKE_A_LIST = re.compile(r"list|tuple|split|\w*Array")
INTEGERS = {"int", "long", "short", "unsigned", "ll", "Integer"}
INFERENCE_ROUNDS = 3  # a board seldom passes through more names before it is indexed


class Variable(NamedTuple):
    name: str
    rank: int  # the indexes that it takes: 0 for a number, 1 for a lane, 2 for a board
    type: str  # of its items; empty where the language does not say
    declarator: Node
    scope: Node

    @property
    def declaration(self) -> Node:
        return self.declarator.statement

    @property
    def is_number(self) -> bool:
        return not self.rank and self.type in ("", "int")

    @property
    def is_global(self) -> bool:
        return self.scope.function is None


class Variables:
    def __init__(self, code: Code) -> None:
        self.code = code
        self.ranks: Counter[object] = Counter()  # by `key_of`
        self.bound: dict[Node, Node] = {}  # for a name where it is declared, its scope
        self.visible: dict[tuple[Node, int | None], dict[str, Variable]] = {}
        self.by_scope: dict[Node, list[Variable]] = {}
        bindings = code.grammar.bindings
        self.hold(self.inferred(list(bindings(code.root))) if bindings else self.declared())
        self.names = {variable.name for own in self.by_scope.values() for variable in own}
        hosts = {outer for f in code.all(Kind.FUNCTION) for outer in f.ancestors()}
        self.hosts = hosts.difference(code.recursive)

    def hold(self, variables: Iterable[Variable]) -> None:
        self.by_scope, self.visible = {}, {}
        for variable in variables:
            self.by_scope.setdefault(variable.scope, []).append(variable)

    def is_shared(self, variable: Variable) -> bool:
        """By all calls: it is global, or belongs to a function around the others."""
        return variable.is_global or variable.scope.function in self.hosts

    def visible_at(self, node: Node, place: int | None = None) -> dict[str, Variable]:
        """With a `place`, just before or after the node and not within it."""
        if (node, place) in self.visible:
            return self.visible[node, place]
        found: dict[str, Variable] = {}
        innermost = [node] if place is None else []
        for scope in (*innermost, *node.ancestors()):
            # A function runs later than it is written, so it may see what is declared after it.
            is_ordered = scope.kind is not Kind.COMPREHENSION and (
                scope.function is node.function
                or (scope.function is not None and not self.code.grammar.is_script)
            )
            for variable in self.by_scope.get(scope, ()):
                if not is_ordered or variable.declarator.end <= (place or node.start):
                    found.setdefault(variable.name, variable)
        self.visible[node, place] = found
        return found

    def key_of(self, node: Node) -> object:
        """Where a block is no scope, variables of one name mostly hold the same kind of value."""
        if node.kind is not Kind.NAME or self.code.grammar.is_indented:
            return node.name
        known = self.visible_at(node).get(node.text)
        scope = self.bound.get(node) or (known and known.scope)
        return (scope, node.text) if scope else node.text

    def rank_of(self, node: Node) -> int:
        """Of an expression; 0 also where it is not known."""
        if node.kind in (Kind.NAME, Kind.MEMBER):
            return self.ranks[self.key_of(node)]
        if node.kind is Kind.INDEX:
            return max(0, self.rank_of(node.children[0]) - (not is_slice(node)))
        if node.kind in (Kind.LIST, Kind.COMPREHENSION):
            item = node.part("body") or next(iter(node.children), None)
            return 1 + (self.rank_of(item) if item else 0)
        if node.kind in (Kind.BINARY, Kind.GROUP) and node.children:
            return self.rank_of(node.children[0]) if node.operator in ("+", "*", "", "()") else 0
        if node.type == "spread_element":
            return max(0, self.rank_of(node.children[0]) - 1)
        if node.type == "composite_literal":
            return self.rank_of_type(node.children[0])
        return self.rank_of_call(node) if node.kind is Kind.CALL else 0

    def rank_of_call(self, call: Node) -> int:
        owner, arguments = facts.receiver(call), call.parts("argument")
        if call.name in self.code.functions:
            return self.ranks[call.name, "result"]
        if call.name == "make" and arguments:
            return self.rank_of_type(arguments[0])
        if call.name == "fill" and arguments:
            return 1 + self.rank_of(arguments[0])
        if call.name in ("map", "from") and call.children[-1].kind is Kind.COMPREHENSION:
            return self.rank_of(call.children[-1])
        alike = arguments[:1] if call.name in LIKE_THEIR_ARGUMENT else []
        alike += [owner] if owner and call.name in LIKE_THEIR_OWNER else []
        return max((bool(MAKE_A_LIST.fullmatch(call.name)), *map(self.rank_of, alike)))

    def gives_a_list(self, function: Node) -> bool:
        result = function.part("type") or function.part("result")
        if result:
            return "[" in result.text or "<" in result.text
        exits = (s for s in self.code.inside(function) if s.kind is Kind.RETURN and s.children)
        return any(self.rank_of(s.children[0]) or s.children[0].kind is Kind.CALL for s in exits)

    def rank_of_type(self, node: Node) -> int:
        return node.text.count("[") + self.ranks[node.text.lstrip("*[]")]

    def declared(self) -> list[Variable]:
        found = []
        for node in self.code.nodes:
            its_type, head_of_macro = node.part("type"), node.part("condition")
            if (
                node.kind is Kind.LOOP and node.type == "if_statement" and head_of_macro
            ):  # REP(i, n)
                counter = head_of_macro.holding(Kind.NAME)[:1]
                found += [Variable(name.text, 0, "int", name, node) for name in counter]
            if not its_type or node.kind in (Kind.FUNCTION, Kind.CALL, Kind.CLASS):
                continue
            scope = node if node.kind is Kind.LOOP else node.parent
            if scope and scope.role == "parameters":
                scope = scope.function
            for declarator in node.parts("declarator") or node.parts("name"):
                value = declarator.part("value")
                head = node.source_text[declarator.start : value.start if value else declarator.end]
                words = [part.text for part in its_type.walk() if not part.children]
                rank = f"{its_type.text}{head}".count("[") + head.partition("[")[0].count("*")
                rank += sum(word.endswith(CONTAINERS) for word in words)
                items = "int" if INTEGERS.intersection(its_type.text.split() + words) else words[-1]
                self.ranks[declarator.name] = self.ranks[scope, declarator.name] = rank
                if scope and (scope.function or "(" not in head):
                    found.append(Variable(declarator.name, rank, items, declarator, scope))
        return found

    def inferred(self, bindings: list[Binding]) -> list[Variable]:
        """A variable's rank is the most that any use of it needs."""

        def variables() -> list[Variable]:
            return [
                Variable(n.text, self.rank_of(n), type_of(made), made, at)
                for n, made, at in bindings
            ]

        def type_of(declarator: Node) -> str:
            """Go's readers and writers are made by functions of such names."""
            is_made = any(call.name.startswith("New") for call in declarator.holding(Kind.CALL))
            return "object" if is_made else ""

        self.bound = {binding.name: binding.scope for binding in bindings}
        self.hold(variables())
        for _ in range(INFERENCE_ROUNDS):
            for node in self.code.nodes:
                for name, rank in self.least_ranks(node):
                    if name.kind is Kind.FUNCTION:
                        key: object = name.name, "result"
                    elif name.kind in (Kind.NAME, Kind.FIELD, Kind.MEMBER):
                        key = self.key_of(name)
                    else:
                        continue
                    self.ranks[key] = max(self.ranks[key], min(rank, 3))
        return variables()

    def least_ranks(self, node: Node) -> list[tuple[Node, int]]:
        left, right, its_type = node.part("left"), node.part("right"), node.part("type")
        if node.kind is Kind.INDEX:
            depth = 0
            while node.kind is Kind.INDEX:
                depth, node = depth + (not is_slice(node)), node.children[0]
            return [(node, max(depth, 1))]
        if its_type and node.part("name"):
            return [(name, self.rank_of_type(its_type)) for name in node.parts("name")]
        if node.kind is Kind.ASSIGN and len(node.children) > 1:
            left, right = node.children[0], node.children[-1]
            return [(left, self.rank_of(right)), (right, self.rank_of(left))]
        if left and right and node.kind is not Kind.BINARY:  # a loop over `right`
            return [(left, self.rank_of(right) - 1), (right, self.rank_of(left) + 1)]
        if node.kind is Kind.RETURN and node.children and node.function:
            is_own = not self.code.grammar.is_indented and all(
                loop.role != "argument" for loop in node.loops
            )
            return [(node.function, self.rank_of(node.children[0]))] if is_own else []
        if node.kind is not Kind.CALL:
            return []
        owner, arguments = facts.receiver(node), node.parts("argument")
        if owner and arguments and node.name in ("append", "push"):
            return [(owner, self.rank_of(arguments[0]) + 1)]
        if owner and arguments and node.name in ("map", "forEach", "filter"):
            return [(item, self.rank_of(owner) - 1) for item in facts.parameters(arguments[0])[:1]]
        pairs = [
            pair
            for function in self.code.functions.get(node.name, ())
            for pair in zip(facts.parameters(function), arguments, strict=False)
        ]
        return [(one, self.rank_of(other)) for pair in pairs for one, other in (pair, pair[::-1])]


@lru_cache(maxsize=8)
def variables_of(code: Code) -> Variables:
    return Variables(code)


def is_slice(index: Node) -> bool:
    return index.type == "slice_expression" or index.children[-1].type == "slice"


def is_written(node: Node) -> bool:
    parent = node.parent
    if parent and parent.kind is Kind.LIST:
        return is_written(parent)
    return bool(parent and parent.kind in (Kind.ASSIGN, Kind.STEP) and node is parent.children[0])


def is_variable(name: Node) -> bool:
    """Whether this name is the use of a variable, and neither a function's nor a declaration."""
    parent = name.parent
    if (
        not parent
        or name.role in ("name", "declarator", "function", "init")
        or parent.role == "parameters"
    ):
        return False
    is_loops_own = name.role == "left" and parent.kind not in (Kind.ASSIGN, Kind.BINARY)
    return (
        not is_loops_own
        and name.statement.kind is not Kind.FUNCTION
        and name.statement.number >= 0
        and parent.type != "global_statement"
    )
