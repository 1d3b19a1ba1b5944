"""Runs of neighbouring statements, and which of them lead to a merge."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from tilemax.code import facts
from tilemax.code.operators import EQUAL
from tilemax.code.outline import Code
from tilemax.code.tree import STATEMENTS, Kind, Node

WHOLE_BOARD = 2  # loops around a merge: one over the lanes, and one over a lane's cells
EQUALITIES = {"==", "!=", "is", "in"}


@dataclass(frozen=True)
class Span:
    code: Code
    items: tuple[Node, ...]  # statements of one block; a switch or a `try` counts as one

    @property
    def first(self) -> Node:
        return self.items[0]

    @property
    def last(self) -> Node:
        return self.items[-1]

    @property
    def function(self) -> Node | None:
        return self.first.function

    def holds(self, node: Node) -> bool:
        return self.first.start <= node.start and node.end <= self.last.end

    def nodes(self, *kinds: Kind) -> list[Node]:
        return [node for item in self.items for node in item.walk() if node.kind in kinds]

    @cached_property
    def statements(self) -> list[Node]:
        return self.nodes(*STATEMENTS)

    @cached_property
    def helpers(self) -> set[Node]:
        """The functions that it calls, and those that they call."""
        return self.code.reached_from(self.statements) - {self.function}

    @cached_property
    def reach(self) -> list[Node]:
        """Its statements and those of its helpers."""
        return [s for s in self.code.statements if self.holds(s) or s.function in self.helpers]

    @cached_property
    def names(self) -> set[str]:
        return {name for statement in self.reach for name in statement.names}

    def includes(self, other: "Span") -> bool:
        is_within = self.holds(other.first) and self.holds(other.last)
        return other != self and (is_within or other.function in self.helpers)


def items_beside(item: Node) -> list[Node]:
    """Those of its block, itself among them."""
    if item.role in ("body", "alternative") or not item.parent:
        return [item]
    return [node for node in item.parent.children if is_an_item(node)]


def is_an_item(node: Node) -> bool:
    parent = node.parent
    if not parent or node.kind in (Kind.FUNCTION, Kind.CLASS, Kind.BLOCK) or facts.is_case(node):
        return False
    if node.role in ("body", "alternative"):
        return node.kind in STATEMENTS and node.kind is not Kind.BRANCH
    if not (parent.kind is Kind.BLOCK or parent.parent is None or facts.is_case(parent)):
        return False
    inner = {part.kind for part in node.walk()}
    return node.kind in STATEMENTS or (Kind.FUNCTION not in inner and bool(inner & STATEMENTS))


def merges_in(code: Code) -> list[Node]:
    """The expressions that double a value or add two, near a test for equal values."""
    indexes = {name for index in code.all(Kind.INDEX) for name in index.children[-1].names}
    found = []
    for node in code.all(Kind.BINARY, Kind.ASSIGN):
        if node.statement.kind not in (Kind.SIMPLE, Kind.RETURN) or node.is_in_a_driver:
            continue
        if not may_double(node) and not is_a_wrong_doubling(node):
            continue
        is_a_place = any(outer.role == "index" for outer in (node, *node.ancestors()))
        plain_targets = {made.children[0].text for made in node.statement.holding(Kind.ASSIGN)}
        if not is_a_place and plain_targets.isdisjoint(indexes) and is_near_an_equality(code, node):
            found.append(node)
    return found


def may_double(node: Node) -> bool:
    if len(node.children) < 2:
        return False
    operator, sides = node.operator.removesuffix("="), (node.children[0], node.children[-1])
    numbers = {abs(facts.number_of(side) or 0) for side in sides}
    if operator == "+":
        return numbers == {0} and not any(side.holding(Kind.STRING, Kind.LIST) for side in sides)
    return (operator == "*" and 2 in numbers) or (operator == "<<" and 1 in numbers)


def is_a_wrong_doubling(node: Node) -> bool:
    """Other arithmetic on a cell, right under a test that two values are equal."""
    if node.kind is not Kind.ASSIGN or node.children[0].kind is not Kind.INDEX:
        return False
    value = node.children[-1]
    is_arithmetic = value.kind is Kind.BINARY and not facts.is_comparison(value)
    tests = (test for outer in node.statement.enclosing[:1] for test in outer.holding(Kind.BINARY))
    equal = [t for t in tests if t.operator in EQUAL and all(side.names for side in t.children)]
    return bool(equal) and (is_arithmetic or node.operator != "=")


def is_near_an_equality(code: Code, node: Node) -> bool:
    region = next(iter(node.loops), node.function)
    nearby = [region, *code.inside(region)] if region else []
    return any(facts.operators_in(s) & EQUALITIES or "equals" in s.names for s in nearby)


class Merging:
    """For each node that leads to a merge, the most loops that lie between the two."""

    def __init__(self, code: Code) -> None:
        self.code, self.merges = code, merges_in(code)
        self.loops: dict[Node, int] = {}
        self.uses: dict[str, list[Node]] = {}
        for name in code.all(Kind.NAME, Kind.FIELD):
            if name.text in code.functions and name.statement.kind is not Kind.FUNCTION:
                self.uses.setdefault(name.text, []).append(name)
        for merge in self.merges:
            self.climb(merge, 0, frozenset())
        self.least_loops = WHOLE_BOARD
        # One loop may go over all cells, as over a queue of the tiles.
        if not self.find_cores() and any(has_cells(m.function or code.root) for m in self.merges):
            self.least_loops = 1
        self.cores = self.find_cores()

    def climb(self, start: Node, loops: int, callees: frozenset[Node]) -> None:
        for node in (start, *start.ancestors()):
            loops += node.kind in (Kind.LOOP, Kind.COMPREHENSION)
            if self.loops.get(node, -1) >= loops:
                return
            self.loops[node] = loops
            if node.kind is Kind.FUNCTION:
                self.climb_to_callers(node, loops, callees | {node})
                return

    def climb_to_callers(self, function: Node, loops: int, callees: frozenset[Node]) -> None:
        if function in self.code.recursive:
            loops = max(loops, 1)
        for use in self.uses.get(function.name, ()):
            if use.function not in callees:
                is_mapped = use.role == "argument"
                self.climb(use, loops + is_mapped, callees)

    def moves_a_board(self, node: Node) -> bool:
        return self.loops.get(node, 0) >= self.least_loops

    @property
    def searches(self) -> set[Node]:
        return {function for function in self.code.recursive if self.moves_a_board(function)}

    def goes_on_searching(self, item: Node) -> bool:
        if any(node.type in ("yield", "yield_expression") for node in item.walk()):
            return True
        statements = (node for node in item.walk() if node.kind in STATEMENTS)
        return not self.searches.isdisjoint(self.code.reached_from(statements))

    def find_cores(self) -> list[Node]:
        """The items that may be a whole move, or its merging part."""
        live = live_functions(self.code)
        items = (n for n in self.code.nodes if self.moves_a_board(n) and is_an_item(n))
        own = (item for item in items if item.function in live and not item.is_in_a_driver)
        return [item for item in own if not self.goes_on_searching(item)]

    @cached_property
    def lane_functions(self) -> list[Node]:
        """Those with a merge in just one loop, or in two that work on a lane."""
        own = {merge.function for merge in self.merges} & live_functions(self.code)
        return [f for f in self.code.all(Kind.FUNCTION) if f in own and not has_cells(f)]

    def nests(self) -> Iterator[Node]:
        """Where the moves are by the text alone: the loops over all lanes and cells."""
        for core in self.cores:
            span = Span(self.code, (core,))
            if not any(span.includes(Span(self.code, (other,))) for other in self.cores):
                while (outer := core.enclosing[:1]) and self.is_over_lanes(outer[0]):
                    core = outer[0]
                yield core

    def is_over_lanes(self, statement: Node) -> bool:
        counts_moves = any(number and number > 2 for number in facts.numbers_in(statement))
        is_only_a_nest = not any(s.kind is Kind.BRANCH for s in self.cores if statement in s.loops)
        is_a_loop = statement.kind is Kind.LOOP and statement in self.cores
        return is_a_loop and is_only_a_nest and not counts_moves and core_is_indexed_by(statement)


def core_is_indexed_by(loop: Node) -> bool:
    indexes = (node for node in loop.walk() if node.role == "index")
    return any(index.names & facts.bound_names(loop) for index in indexes)


def has_cells(function: Node) -> bool:
    return any(len(facts.subscripts(node)) > 1 for node in function.walk())


def live_functions(code: Code) -> set[Node | None]:
    """Those that some running code names; None is the top of the file."""
    outside = [s for s in code.inside(None) if s.kind is not Kind.FUNCTION]
    mains = [f for name in ("main", "init", "") for f in code.functions.get(name, ())]
    called = code.reached_from([*outside, *(s for f in mains for s in code.inside(f))])
    return {None, *mains, *called}


@lru_cache(maxsize=8)
def merging_of(code: Code) -> Merging:
    return Merging(code)
