"""A right move, written from a language's template with the learner's own names."""

import re
from pkgutil import get_data
from typing import NamedTuple

from tilemax.code import facts
from tilemax.code.cells import Cells, tile_type
from tilemax.code.edits import Edit
from tilemax.code.effects import Effects
from tilemax.code.idioms import keeping_the_larger
from tilemax.code.layout import Layout
from tilemax.code.spans import Span
from tilemax.code.tree import Kind
from tilemax.source import SUFFIXES
from tilemax.word import Word

Arm = tuple[str | None, str]  # a condition, or None for all else; a direction, or "" for no move


class Delivery(Word):
    """How the moved tiles get to the rest of the program."""

    CELLS = "cells"  # into a board that is there
    NEW = "new"  # into a board that the span makes
    REBOUND = "rebound"  # a new board takes the old one's name
    ROWS = "rows"  # new rows go into the old board
    RETURNED = "returned"


class MoveShape(NamedTuple):
    span: Span
    source: Cells
    target: Cells
    delivery: Delivery
    size: str
    offset: int
    arms: list[Arm]
    effects: Effects
    comment: str


class LaneShape(NamedTuple):
    span: Span  # a function's body
    lane: str
    size: str | None  # to which a result is filled up; None if it holds only the tiles
    is_returned: bool
    is_backwards: bool
    effects: Effects
    comment: str


class Rewriter:
    def __init__(self, span: Span, effects: Effects, needed: list[str]) -> None:
        self.span, self.effects, self.layout = span, effects, Layout(span)
        self.dialect, self.statement = self.layout.dialect, self.layout.writer.statement
        kept = [effect.text for effect in (*effects.maximums, *effects.signals)]
        self.names = self.layout.names([*needed, *kept])
        self.tiles, self.count, self.place = (self.names[n] for n in ("tiles", "count", "j"))

    def gathering(self, holes: dict[str, str]) -> list[str]:
        """The lines that merge a lane's tiles into `tiles`."""
        suffix = SUFFIXES[self.span.code.source.language][0]
        template = (get_data("tilemax.code", f"templates/lane{suffix}") or b"").decode()
        words = self.names | holes
        on_merge = self.kept(f"{self.tiles}[{self.count} - 1]", is_on_a_merge=True)
        on_merge += (signal.text for signal in self.effects.signals if signal.is_on_a_merge)
        lines: list[str] = []
        for line in template.splitlines():
            if line.endswith("ON_MERGE"):
                lines += (line.replace("ON_MERGE", own) for own in on_merge)
            else:
                lines.append(re.sub(r"\w+", lambda word: words.get(word[0], word[0]), line))
        return lines

    def kept(self, tile: str, is_on_a_merge: bool) -> list[str]:
        own = (kept for kept in self.effects.maximums if kept.is_on_a_merge == is_on_a_merge)
        return [keeping_the_larger(self.span.code, maximum.text, tile) for maximum in own]

    def writing_back(self, stop: str, old: str, new: str, maker: str = "") -> list[str]:
        """The loop that puts `tiles` into the cells `new`, which held `old`."""
        tile, lines = f"{self.tiles}[{self.place}]", []
        if signals := [signal.text for signal in self.effects.signals if not signal.is_on_a_merge]:
            lines += self.layout.choice([(f"{old} {self.dialect.unequal} {tile}", signals)])
        if new:
            lines.append(self.statement(f"{new} = {maker.replace('{}', tile) or tile}"))
        lines += self.kept(tile, is_on_a_merge=False)
        return self.layout.loop(self.place, 0, stop, lines) if lines else []

    def edit(self, lines: list[str]) -> Edit:
        """A Python function must declare a global that a helper of the old code assigned."""
        function = self.span.function
        kept = (effect.variable for effect in (*self.effects.maximums, *self.effects.signals))
        shared = [v.name for v in kept if v.is_global and not v.rank]
        missing = [name for name in shared if self.layout.writer.sharing(name, function)]
        return self.layout.in_place_of_the_span([*(f"global {name}" for name in missing), *lines])


def rewritten_move(shape: MoveShape) -> Edit | None:
    """None if the language has no way to make such a board."""
    needed = [shape.source.board, shape.target.board, shape.size, *(c or "" for c, _ in shape.arms)]
    own = Rewriter(shape.span, shape.effects, needed)
    layout, size, tile = own.layout, shape.size, tile_type(shape.span, shape.source)
    is_apart = shape.delivery not in (Delivery.CELLS, Delivery.NEW)
    target = shape.target._replace(board=own.names["moved"]) if is_apart else shape.target
    start, row, column = lane_start(own, shape)
    old = cell_of(shape.source, size, row, column) + shape.source.field
    new = cell_of(target, size, row, column) + ("" if target.maker else target.field)
    lane = [
        *start,
        *own.gathering({"SIZE": size, "LENGTH": size, "CELL": old, "TILE": tile}),
        *own.writing_back(size, old, new, target.maker),
    ]
    stop = f"{size} + 1" if shape.offset else size
    lines = [layout.comment(shape.comment), *layout.loop(own.names["i"], shape.offset, stop, lane)]
    if shape.delivery is Delivery.CELLS:
        return own.edit([*declarations_kept(shape.span), *lines])
    form = own.dialect.new_flat_board if target.is_flat else own.dialect.new_board
    if not form or target.field:
        return None
    empty = form.format(f"({stop})" if shape.offset else size, tile)
    is_declared = is_apart or target.name in names_declared(shape.span)
    making = (own.dialect.declaration if is_declared else "{0} = {1}").format(
        target.board, empty, tile
    )
    return own.edit([own.statement(making), *lines, *handing_over(own, shape, target.board)])


def cell_of(cells: Cells, size: str, row: str, column: str) -> str:
    if cells.is_flat:
        return f"{cells.board}[{f'({row})' if ' ' in row else row} * {size} + {column}]"
    return f"{cells.board}[{row}][{column}]"


def lane_start(own: Rewriter, shape: MoveShape) -> tuple[list[str], str, str]:
    """The lines that choose the direction, and the row and column of a lane's cell."""
    lane, place, first = own.names["i"], own.place, str(shape.offset)
    last = shape.size if shape.offset else f"{shape.size} - 1"
    if len(shape.arms) == 1:
        direction = shape.arms[0][1]
        along = f"{last} - {place}" if direction in "RD" else place + " + 1" * shape.offset
        return ([], lane, along) if direction in "LR" else ([], along, lane)

    y, x, dy, dx = names = [own.names[name] for name in ("y", "x", "dy", "dx")]
    walls = {
        "L": (lane, first, "0", "1"),
        "R": (lane, last, "0", "-1"),
        "U": (first, lane, "1", "0"),
        "D": (last, lane, "-1", "0"),
    }

    def assigning(direction: str) -> list[str]:
        if not direction:
            return [own.statement("continue")]
        if own.layout.is_indented or not own.dialect.end:
            return [f"{', '.join(names)} = {', '.join(walls[direction])}"]
        pairs = zip(names, walls[direction], strict=True)
        return [" ".join(f"{name} = {value};" for name, value in pairs)]

    declared = [own.dialect.numbers.format(", ".join(names))] if own.dialect.numbers else []
    arms = [(condition, assigning(direction)) for condition, direction in shape.arms]
    return [*declared, *own.layout.choice(arms)], f"{y} + {place} * {dy}", f"{x} + {place} * {dx}"


def handing_over(own: Rewriter, shape: MoveShape, moved: str) -> list[str]:
    if own.layout.is_indented and "tuple" in shape.span.last.names:
        moved = f"tuple({moved})" if shape.target.is_flat else f"tuple(map(tuple, {moved}))"
    if shape.delivery is Delivery.RETURNED:
        return [own.statement(f"return {moved}")]
    if shape.delivery is Delivery.REBOUND:
        return [own.statement(f"{shape.target.board} = {moved}")]
    if shape.delivery is Delivery.ROWS and own.dialect.backup:
        return [own.dialect.backup[1].format(moved, shape.target.board)]
    return []


def names_declared(span: Span) -> set[str]:
    return {name for item in span.items for name in facts.declared_names(item)}


def declarations_kept(span: Span) -> list[str]:
    """Those of its own that the code after it uses."""
    block = span.first.parent or span.last
    later = {n.text for n in block.walk() if n.kind is Kind.NAME and n.start > span.last.end}
    return [item.text for item in span.items if facts.declared_names(item) & later]


def rewritten_lane(shape: LaneShape) -> Edit | None:
    """None if its lane or its result is of a type that the template does not cover."""
    span, lane = shape.span, shape.lane
    own = Rewriter(span, shape.effects, [lane, shape.size or ""])
    assert span.function
    declared = span.function.part("type") or span.function.part("result")
    result_type = re.sub(r"std::|\s", "", declared.text) if declared else ""
    form = dict(own.dialect.lane_results).get(result_type)
    is_a_pointer = own.dialect.has_pointers and "vector" not in head_of(span)
    length = shape.size if is_a_pointer else own.dialect.length.format(lane)
    gives_nothing = result_type in ("", "void")
    if not length or not (form or gives_nothing) or "List" in head_of(span):
        return None

    cell = f"{lane}[{length} - 1 - {own.place}]" if shape.is_backwards else f"{lane}[{own.place}]"
    size = shape.size or length
    holes = {"SIZE": size, "LENGTH": length, "CELL": cell, "TILE": "int"}
    lines = [own.layout.comment(shape.comment), *own.gathering(holes)]
    if not shape.is_returned:
        lines += own.writing_back(length, cell, cell)
        returns = (s.text for s in span.items[-1:] if s.kind is Kind.RETURN and lane in s.names)
        return own.edit([*lines, *returns])

    if not form or shape.is_backwards:
        return None
    result = form.format(own.tiles, size if shape.size else own.count)
    if not shape.size and result == own.tiles:
        result = own.dialect.first_items.format(own.tiles, own.count)
    if own.layout.is_indented and "tuple" in span.last.names:
        result = f"tuple({result})"
    return own.edit(
        [*lines, *own.writing_back(length, cell, ""), own.statement(f"return {result}")]
    )


def head_of(body: Span) -> str:
    """The text of its function's parameters."""
    assert body.function
    return "".join(node.text for node in body.function.head if node.role == "parameters")
