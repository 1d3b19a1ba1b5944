"""Edits that leave a program's answers as they are, and take the usual waste out of it."""

import re
from collections.abc import Iterator

from tilemax.code import facts
from tilemax.code.answers import live_statements, maximums_in
from tilemax.code.edits import Edit, replace
from tilemax.code.layout import Layout
from tilemax.code.outline import Code
from tilemax.code.search_rewriting import end_of_the_lines
from tilemax.code.searches import counted_by, makes_moves, searches_by_line
from tilemax.code.spans import Span, merging_of
from tilemax.code.tidying import whole_lines
from tilemax.code.tree import Kind, Node
from tilemax.code.variables import variables_of
from tilemax.code.writing import Writer, body_of, margin_of, operand, rewritten

COPYING = re.compile(r"(?i)copy|clone|memcpy|stringify")


def is_a_copy(statement: Node) -> bool:
    """Of a board: by a library, by slices, cell by cell, or as a value."""
    made = facts.assignment(statement)
    is_of_a_cell = made and made.is_cell and made.value.kind is Kind.INDEX
    is_plain = is_of_a_cell and statement.enclosing[:2] == statement.loops[:2]
    is_of_a_vector = made and made.value.kind is Kind.NAME and "vector" in statement.text
    calls = (call.name for call in statement.holding(Kind.CALL))
    return any(map(COPYING.search, calls)) or bool(
        is_plain or is_of_a_vector or "[:] for" in statement.text
    )


def deep_copies(statement: Node) -> list[tuple[Node, Node]]:
    """Each call that copies any value at all, with what it copies."""
    found = []
    for call in statement.holding(Kind.CALL):
        inner = call.part("argument")
        if inner and call.name in ("deepcopy", "structuredClone"):
            found.append((call, inner))
        elif inner and call.name == "parse" and inner.name == "stringify":
            found += ((call, value) for value in inner.parts("argument"))
    return found


def with_plain_copies(code: Code) -> list[Edit]:
    dialect, edits = code.grammar.dialect, []
    for call, value in (pair for s in live_statements(code) for pair in deep_copies(s)):
        is_a_row = variables_of(code).rank_of(value) == 1 and value.kind is Kind.INDEX
        form = dialect.row_copy if is_a_row else dialect.board_copy
        edits.append(replace(call, form.format(operand(value))))
    return edits


def lane_loop_around(code: Code, statement: Node) -> Node | None:
    """The loop over rows or columns at whose top it copies a whole board."""
    made, merging = facts.assignment(statement), merging_of(code)
    if not made or made.is_cell or not statement.loops or not is_a_copy(statement):
        return None
    loop = statement.loops[0]
    is_over_lanes = merging.moves_a_board(loop) and not merging.goes_on_searching(loop)
    counters = counted_by(loop)
    indexes = {name for n in loop.walk() if n.role == "index" for name in n.names}
    is_the_same_each_turn = statement.enclosing[0] is loop and not counters & statement.names
    return loop if is_over_lanes and counters & indexes and is_the_same_each_turn else None


def with_one_copy_a_move(code: Code) -> list[Edit]:
    edits = []
    for statement in live_statements(code):
        if loop := lane_loop_around(code, statement):
            edits += Writer(code).insert(statement.text, loop, after=False) or []
            edits.append(whole_lines(statement))
    return edits


def with_shared_beginnings(code: Code) -> list[Edit]:
    """Lines from `product` become a stack of boards, so that each board is made once."""
    for search in searches_by_line(code):
        [outer] = search.scopes
        items = body_of(outer.part("body"))
        inner = next((s for s in items if s.kind is Kind.LOOP and s in search.steps[0].loops), None)
        repeats = [n.children[-1] for n in outer.head if n.type == "keyword_argument"]
        product = next(call for call in outer.holding(Kind.CALL) if call.name == "product")
        if not inner or not repeats or not (way := inner.part("left")):
            continue
        before, after = items[: items.index(inner)], items[items.index(inner) + 1 :]
        starts = [made for made in map(facts.assignment, before) if made]
        if len(before) != 1 or not starts:
            continue
        [start], writer = starts, Writer(code)
        given = next((n for n in start.value.holding(Kind.NAME) if is_a_board(code, n)), None)
        if not given:
            continue
        waiting, parent, depth = map(writer.fresh_name, ("waiting", "parent", "depth"))
        turn = [
            rewritten(before[0], [replace(given, parent)]),
            *(rewritten(s, []) for s in (*body_of(inner.part("body")), *after)),
            f"if {depth} + 1 < {repeats[0].text}:",
            f"{writer.tab}{waiting}.append(({start.name}, {depth} + 1))",
        ]
        lines = [
            f"{waiting} = [({given.text}, 0)]",
            f"while {waiting}:",
            f"{writer.tab}{parent}, {depth} = {waiting}.pop()",
            f"{writer.tab}for {way.text} in {product.parts('argument')[0].text}:",
            *(2 * writer.tab + line for text in turn for line in text.split("\n")),
        ]
        return [replace(outer, f"\n{margin_of(outer)}".join(lines))]
    return []


def is_a_board(code: Code, name: Node) -> bool:
    known = variables_of(code).visible_at(name).get(name.text)
    return bool(known and known.scope.kind is not Kind.COMPREHENSION and name.role != "function")


def with_the_merge_tree_bound(
    code: Code, moves: int, size: str, offset: int, comment: str
) -> list[Edit]:
    """At the top of a recursive search that keeps its best tile in a global. See docs/search.md."""
    for function in merging_of(code).searches:
        body, end = body_of(function.part("body")), end_of_the_lines(code, function, moves)
        visible = variables_of(code).visible_at(body[0], body[0].start) if body else {}
        own = [parameter.name for parameter in facts.parameters(function)]
        used = Span(code, tuple(body)).names if body else set()
        boards = [v.name for v in visible.values() if v.rank == 2 and v.type in ("", "int")]
        boards = sorted((name for name in boards if name in used), key=lambda name: name not in own)
        kept = maximums_in(live_statements(code))
        best = [name for name in kept if name in visible and visible[name].is_global]
        if not end or not boards or not best or not makes_moves(code, function):
            continue
        layout = Layout(Span(code, (body[0],)))
        names, writer = layout.names([size, *own], keeps_counters=False), layout.writer
        total, tile = writer.fresh_name("useful"), f"{boards[0]}[{names['i']}][{names['j']}]"
        left = f"({end.last} - {end.depth})" if end.step == "+" else f"({end.depth} - {end.last})"
        if layout.is_indented:
            tiles = f"tile for row in {boards[0]} for tile in row"
            lines = [f"{total} = sum({tiles} if tile << {left} > {best[0]})"]
        else:
            adding = [(f"({tile} << {left}) > {best[0]}", [writer.statement(f"{total} += {tile}")])]
            stop = f"{size} + 1" if offset else size
            row = layout.loop(names["j"], offset, stop, layout.choice([*adding]))
            lines = [
                layout.dialect.number.format(total, 0),
                *layout.loop(names["i"], offset, stop, row),
            ]
        leaving = layout.choice([(f"{total} < 2 * {best[0]}", [writer.statement("return")])])
        text = "\n".join(map(layout.indented, [layout.comment(comment), *lines, *leaving]))
        return writer.insert(text, body[0], after=False) or []
    return []


def unused_imports(code: Code) -> Iterator[Edit]:
    """Those of Python that the edits above may leave behind."""
    used = {node.text for node in code.all(Kind.NAME) if node.statement.number >= 0}
    for node in code.all(Kind.IMPORT):
        imported = {part.name for part in node.parts("name")}
        if imported and imported <= {"copy", "deepcopy", "product", "itertools"} - used:
            yield whole_lines(node)
