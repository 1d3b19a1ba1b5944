"""The calls by which a source's moves can be made, if it has no search to make them."""

import builtins
import re
from collections.abc import Iterator
from typing import NamedTuple

from tilemax.code import facts
from tilemax.code.outline import Code
from tilemax.code.searches import searches_in
from tilemax.code.spans import merging_of
from tilemax.code.streams import content, reads
from tilemax.code.tree import Kind, Node
from tilemax.code.variables import Variable, is_variable, variables_of
from tilemax.code.writing import body_of

SIZE_NAME = re.compile(r"(?i)n|sz|len|length|(board|grid|map)?_?size")
DIRECTION_NAME = re.compile(r"(?i)d|\w*dir\w*|way|move|side|key|command|cmd")
LENGTHS = {"len", "size", "length"}
COUNTS_OF_A_SEARCH = {5, 10, 1024}
FAMILIES = ("left right up down", "LEFT RIGHT UP DOWN", "L R U D", "l r u d")
GIVEN, SIZE = "tilemax_given", "tilemax_size"


class MoveCall(NamedTuple):
    function: Node
    rank: int  # 1 if it moves a lane, and 2 if a board
    tiles: Variable | None  # the parameter or the global that takes it; None if it is undefined
    name: str  # of that
    is_passed: bool
    arguments: tuple[str, ...]
    sizes: tuple[str, ...]  # the global names that must hold the board's size
    fixed_size: int | None
    direction_word: str = ""  # among its arguments

    @property
    def shown(self) -> str:
        names = {GIVEN: self.name, SIZE: "N"}
        return f"{self.function.name}({', '.join(names.get(a, a) for a in self.arguments)})"

    @property
    def named_direction(self) -> str | None:
        word = self.direction_word.strip("'\"").upper()
        if word in ("L", "R", "U", "D"):
            return word
        text = word + self.function.name.upper()
        named = [name[0] for name in FAMILIES[1].split() if name in text]
        return named[0] if len(named) == 1 else None


def has_only_moves(code: Code) -> bool:
    """Whether it merges tiles, and nothing in it looks like a search."""
    merging = merging_of(code)
    loops = [node for node in merging.loops if node.kind is Kind.LOOP]
    over_directions = [loop for loop in loops if 4 in facts.numbers_in(loop)]
    is_nested = any(len(set(loop.loops) & set(over_directions)) > 3 for loop in loops)
    counts_moves = any(facts.numbers_in(loop) & COUNTS_OF_A_SEARCH for loop in loops)
    has_a_search = searches_in(code) or merging.searches or is_nested or counts_moves
    return bool(merging.merges) and not has_a_search


def move_calls(code: Code) -> list[MoveCall]:
    """Of the outermost functions that can be called. They all move a board, or all a lane."""
    merging = (f for f in code.all(Kind.FUNCTION) if f in merging_of(code).loops)
    calls = {function: list(calls_of(code, function)) for function in merging}
    usable = [function for function in calls if calls[function]]
    inner = code.reached_from(s for function in usable for s in code.inside(function))
    outermost = [f for f in usable if f not in inner or f in code.recursive]
    found = [call for function in outermost for call in calls[function]]
    return [call for call in found if call.rank == max(other.rank for other in found)]


def calls_of(code: Code, function: Node) -> Iterator[MoveCall]:
    """None where it is unclear what the function expects, since a wrong call would accuse it."""
    body = body_of(function.part("body"))
    helpers = code.reached_from(code.inside(function))
    reach = [s for f in (function, *helpers) for s in code.inside(f)]
    if not body or function.name in ("", "main") or any(reads(code, s) for s in reach):
        return
    visible = variables_of(code).visible_at(body[0], body[0].start)
    names = [p.name for p in facts.parameters(function) if p.name not in ("self", "")]
    outside = outside_names(code, reach)
    sizes = [name for name in (*names, *outside) if SIZE_NAME.fullmatch(name)]
    others = [name for name in names if name not in sizes]
    if any(name not in visible for name in others) or counts_from_one(reach, sizes):
        return

    boards = [name for name in outside if rank_by_use(code, reach, name) == 2]
    passed = [name for name in others if visible[name].rank]
    if code.grammar.is_script and not passed and not boards:  # its uses need not show a list
        passed = others[:1]
    choosing = [name for name in others if name not in passed]
    if len(passed or boards) != 1 or len(choosing) > 1 or set(choosing) & indexes_of_cells(reach):
        return
    if choosing and not chooses_a_direction(reach, choosing[0]):
        return
    [name] = passed or boards
    rank = max(rank_by_use(code, reach, name), visible[name].rank if name in visible else 0)
    moves_every_lane = function not in merging_of(code).lane_functions
    if code.grammar.is_script and moves_every_lane and merging_of(code).loops[function] > 1:
        rank = 2

    constants = {size: constant_value(code, size) for size in sizes if size not in names}
    free = tuple(size for size, value in constants.items() if value is None)
    is_free = bool(free) or any(size in names for size in sizes)
    fixed = None if is_free else fixed_size(reach, [v for v in constants.values() if v])
    for word in direction_words(reach, choosing[0]) if choosing else [""]:
        arguments = tuple(SIZE if n in sizes else GIVEN if n == name else word for n in names)
        tiles = visible.get(name)
        yield MoveCall(
            function, max(rank, 1), tiles, name, bool(passed), arguments, free, fixed, word
        )


def outside_names(code: Code, reach: list[Node]) -> list[str]:
    """The variables that it uses and that are global, or are defined nowhere."""
    found = []
    for name in (n for s in reach for n in s.holding(Kind.NAME) if is_variable(n)):
        known = variables_of(code).visible_at(name).get(name.text)
        is_built_in = code.grammar.is_indented and hasattr(builtins, name.text)
        if known.is_global if known else not is_built_in:
            found.append(name.text)
    return list(dict.fromkeys(found))


def rank_by_use(code: Code, reach: list[Node], name: str) -> int:
    """Of an array whose cells are written; a table of steps is only read."""
    written = (cell for statement in reach for cell in facts.targets(statement))
    cells = [cell for cell in written if cell.name == name and cell.kind is Kind.INDEX]
    holds_flags = any(cell.statement.holding(Kind.TRUTH) for cell in cells)
    ranks = (variables_of(code).rank_of(cell) + len(facts.subscripts(cell)) for cell in cells)
    return 0 if holds_flags else max(ranks, default=0)


def indexes_of_cells(reach: list[Node]) -> set[str]:
    cells = (cell for statement in reach for cell in facts.targets(statement))
    return {index.text for cell in cells for index in facts.subscripts(cell)}


def counts_from_one(reach: list[Node], sizes: list[str]) -> bool:
    heads = " ".join(n.text for s in reach if s.kind is Kind.LOOP for n in s.head[1:])
    return any(re.search(rf"<=\s*{n}\b(?!\s*-)|\b{n}\s*\+\s*1\b", heads) for n in sizes)


def constant_value(code: Code, name: str) -> int | None:
    for statement in code.inside(None):
        made = facts.assignment(statement)
        is_constant = re.search(r"\b(const|constexpr|final|define)\b", statement.text)
        if made and made.name == name and is_constant:
            return facts.number_of(made.value) or int(re.sub(r"\D", "", made.value.text) or 0)
    return None


def fixed_size(reach: list[Node], constants: list[int]) -> int | None:
    """Of a function that is told no size."""
    if constants:
        return constants[0]
    numbers = {number for statement in reach for number in facts.numbers_in(statement)}
    asks_for_it = any(statement.names & LENGTHS for statement in reach)
    sizes = (size for size in (8, 4) if size in numbers or size - 1 in numbers)
    is_padded = any(re.search(r"\b[48]\s*-\s*\w*\W?(len|size|length)", s.text) for s in reach)
    return None if asks_for_it and not is_padded else next(sizes, None)


def chooses_a_direction(reach: list[Node], name: str) -> bool:
    """Unlike a count of moves, or the number of a row."""
    tests = [s for s in reach if s.kind is Kind.BRANCH and name in s.names]
    return len(tests) > 1 or bool(DIRECTION_NAME.fullmatch(name))


def direction_words(reach: list[Node], name: str) -> list[str]:
    """Those that its tests name, and those that an `else` may stand for."""
    tests = [s for s in reach if name in s.names or facts.is_case(s)]
    literals = [n for s in tests for n in s.head if n.text[:1] in "'\"" and len(n.text) > 2]
    for family in map(str.split, FAMILIES):
        if quoted := next((node.text for node in literals if content(node) in family), None):
            return [f"{quoted[0]}{word}{quoted[0]}" for word in family]
    if literals:
        return list(dict.fromkeys(node.text for node in literals))[:4]
    heads = (s for s in tests if s.kind is Kind.BRANCH)
    numbers = {number for statement in heads for number in facts.numbers_in(statement)}
    return list("1234" if 4 in numbers and 0 not in numbers else "0123")
