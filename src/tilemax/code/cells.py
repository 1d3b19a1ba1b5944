"""How a source spells a board and its cells."""

import re
from collections import Counter
from typing import NamedTuple

from tilemax.code import facts
from tilemax.code.outline import Code
from tilemax.code.spans import Span, merging_of
from tilemax.code.tree import Kind, Node
from tilemax.code.variables import is_written, variables_of

WIDE_TYPES = re.compile(r"\b(long long|long|int64|int32)\b")


class Cells(NamedTuple):
    board: str
    is_flat: bool = False
    field: str = ""  # after a cell that is an object or a pair, to reach its tile
    maker: str = ""  # of a new cell, with {} for its tile, where cells are references

    @property
    def name(self) -> str:
        return re.split(r"\.|->", self.board.partition("[")[0])[-1]


def cells_named(span: Span, name: str, is_flat: bool, is_target: bool) -> Cells:
    """`name` is as in a trace: `.game.cells`, or `boards[]` for one of an array of them."""
    board = spelled(span, name.lstrip("."), is_target)
    field = "" if is_flat else field_of(span, board)
    return Cells(board, is_flat, field, maker_of(span.code) if field.startswith(".") else "")


def spelled(span: Span, name: str, is_target: bool) -> str:
    nodes = [node for s in span.reach for node in s.holding(Kind.NAME, Kind.MEMBER, Kind.INDEX)]
    if "[]" in name:
        array = name.partition("[")[0]
        elements = [n for n in nodes if n.kind is Kind.INDEX and n.children[0].text == array]
        written = {n.text for n in elements if any(map(is_written, n.ancestors()))}
        fitting = (n.text for n in elements if (n.text in written) == is_target)
        return next(fitting, elements[0].text if elements else name)
    texts = {node.text.replace("->", "."): node.text for node in nodes}
    return texts.get(name) or name.removeprefix("this.")


def field_of(span: Span, board: str) -> str:
    """What follows its cells, above all in a merge."""
    code, found = span.code, Counter[str]()
    merges = [merge for merge in merging_of(code).merges if merge.statement in span.reach]
    for cell in code.all(Kind.INDEX):
        row, outer = cell.children[0], cell.parent
        if row.kind is not Kind.INDEX or row.children[0].text != board or not outer:
            continue
        is_part = outer.kind in (Kind.MEMBER, Kind.INDEX) and cell is outer.children[0]
        if is_part and outer.role != "function":
            is_merged = any(merge.statement is cell.statement for merge in merges)
            found[outer.text.removeprefix(cell.text)] += 100 if is_merged else 1
    if not found and maker_of(code):
        doubled = (merge.children[0] for merge in merges if merge.children[0].kind is Kind.MEMBER)
        found.update(f".{member.name}" for member in doubled)
    return next((field for field, _ in found.most_common(1)), "")


def maker_of(code: Code) -> str:
    """A call of a class of the source whose result goes into a cell."""
    if code.grammar.name in ("c", "cpp", "go"):
        return ""
    classes = {node.name for node in code.all(Kind.CLASS)}
    for call in code.calls(classes):
        user, arguments = call.parent, call.parts("argument")
        if user and arguments and len(facts.subscripts(user.children[0])) == 2:
            text, tile = call.source_text, arguments[0]
            return f"{text[call.start : tile.start]}{{}}{text[tile.end : call.end]}"
    return ""


def tile_type(span: Span, cells: Cells) -> str:
    board = variables_of(span.code).visible_at(span.first).get(cells.name)
    if not board:
        return "int"
    declarator = board.declarator
    declared = (declarator.parent or declarator).part("type") or declarator.part("type")
    wide = WIDE_TYPES.search(declared.text) if declared else None
    return wide[0] if wide else "int"


def boards_in(span: Span) -> tuple[str, str] | None:
    """By the text alone: the board that it reads, and the one that it writes."""
    variables = variables_of(span.code)
    visible = variables.visible_at(span.first, span.first.start)
    used = [n for s in span.reach for n in s.holding(Kind.NAME) if n.text in visible]
    boards = [n for n in used if variables.rank_of(n) == 2 and visible[n.text].type in ("", "int")]
    written = Counter(n.text for n in boards if is_given_a_tile(n))
    read = Counter(n.text for n in boards if not is_given_a_tile(n))
    made = filter(None, map(facts.assignment, span.items))
    target = next(iter(written or [one.name for one in made]), None)
    source = max(read, key=read.__getitem__, default=None)
    return (source, target) if source and target else None


def is_given_a_tile(name: Node) -> bool:
    cell = name
    while cell.parent and cell.parent.kind is Kind.INDEX and cell is cell.parent.children[0]:
        cell = cell.parent
    value = cell.parent.children[-1] if cell.parent else cell
    return is_written(cell) and value.kind is not Kind.TRUTH and facts.number_of(value) != 1
