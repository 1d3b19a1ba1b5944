"""Tells a move that starts from the wrong board from a move that is itself wrong.

The first move from a position shows which variables hold that position while it is played.
If one of them never holds it during a later move, and that move fits what it held instead,
the board was not restored.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tilemax.checklist import Part
from tilemax.code import facts
from tilemax.code.outline import Code
from tilemax.code.tree import Kind, Node
from tilemax.explaining import places
from tilemax.explaining.copies import Trap, has_its_cure, shared_rows
from tilemax.finding import Area, Evidence, Finding, Picture, new_finding
from tilemax.messages import drawing
from tilemax.messages import findings as words
from tilemax.phrase import Phrase
from tilemax.watching.actions import actions_in
from tilemax.watching.grids import (
    Grid,
    has_only_tiles,
    is_move,
    lanes_of,
    rows_of,
    shape_of,
    turned,
)
from tilemax.watching.observer import DetailedTrace, Edge, Search, Variable, variables_at
from tilemax.watching.recording import Recorder
from tilemax.watching.sites import Site
from tilemax.watching.trace import Event

EDGES_EXAMINED = 6  # on one board: the three later directions, at two depths
BOARDS_EXAMINED = 2
History = dict[Grid, list[Event]]  # a variable's values in order, with the events that showed them


class WrongStart(NamedTuple):
    edge: Edge
    grid: Grid  # as the program held it
    shared_backup: bool = False
    suspects: Sequence[Node] = ()
    trap: Trap | None = None


def histories(code: Code, window: list[Event]) -> dict[Variable, History]:
    values: dict[Variable, History] = {}
    for event in window:
        for variable, grid in variables_at(code, event).items():
            values.setdefault(variable, {}).setdefault(grid, []).append(event)
    return values


def is_at_rest(code: Code, event: Event) -> bool:
    """Whether the event lies outside the loops over cells."""
    statement = code.at(event.probe)
    in_loops = len(statement.loops) + (statement.kind is Kind.LOOP and event.probe % 2 == 0)
    return in_loops <= 1


def wrong_starts(recorder: Recorder, edges: list[Edge]) -> list[WrongStart]:
    chosen: dict[Search, dict[object, Edge]] = {}
    for edge in sorted(edges, key=lambda s: (s.node.depth, abs(s.search.case.board.size - 4))):
        # A first move that changes nothing cannot show which variables are moved.
        first_child = edge.parent.children[0]
        if edge.node.legal or shape_of(first_child.grid) == shape_of(edge.parent.grid):
            continue
        if len(chosen) < BOARDS_EXAMINED or edge.search in chosen:
            here = chosen.setdefault(edge.search, {})
            if len(here) < EDGES_EXAMINED:
                here.setdefault((min(len(edge.earlier_siblings), 3), edge.node.depth), edge)
    wanted = {
        search: [node for s in here.values() for node in (s.parent.children[0], s.node)]
        for search, here in chosen.items()
    }
    detail = recorder.in_detail(wanted)
    examined = [edge for here in chosen.values() for edge in here.values()]
    starts = [wrong_start(recorder.code, recorder.site, detail, edge) for edge in examined]
    found = list(filter(None, starts))
    # A wrong move may now and then look like a right one from another board.
    return found if 3 * len(found) >= len(examined) else []


def wrong_start(code: Code, site: Site, detail: DetailedTrace, edge: Edge) -> WrongStart | None:
    start = None if edge.node.position.follows_parent else unrestored(code, site, detail, edge)
    start = start or incomplete_copy(code, detail.window(edge.search, edge.node), edge)
    windows = (detail.window(edge.search, node) for node in (edge.parent.children[0], edge.node))
    # Rows may be shared with the position, or with the backup from which it is put back.
    grids = (edge.parent.position.grid, *([start.grid] if start else []))
    traps = (shared_rows(code, actions_in(code, window), grids) for window in windows)
    return start and start._replace(trap=next(filter(None, traps), None))


def unrestored(code: Code, site: Site, detail: DetailedTrace, edge: Edge) -> WrongStart | None:
    first_child = edge.parent.children[0]
    parent, after = edge.parent.position.grid, edge.node.position.grid
    window = detail.window(edge.search, edge.node)
    first = histories(code, detail.window(edge.search, first_child))
    later = histories(code, window)
    if any(holds(history, after) for history in first.values()):
        return None  # it was made earlier, along with its siblings
    lost = [
        variable
        for variable, history in later.items()
        if holds(first.get(variable, {}), parent) and not holds(history, parent)
    ]
    start = best_start(code, [later[variable] for variable in lost], edge)
    if not start:
        return None

    # A backup is given the position before the first move, and is never moved itself.
    for variable in lost:
        history = first[variable]
        saves = [history[grid][0] for grid in history if shape_of(grid) == shape_of(parent)]
        was_given = saves[0] is not next(iter(history.values()))[0]
        is_backup = (
            was_given and not holds(history, first_child.grid) and start.grid in later[variable]
        )
        if is_backup and variable[0].startswith("."):
            return start._replace(
                shared_backup=True,
                suspects=around_a_backup(code, variable[0], code.at(saves[0].probe)),
            )

    # A board that was never a position is the work of a faulty restore.
    earlier = edge.search.nodes[: edge.search.nodes.index(edge.node)]
    made = next(event for event in window if start.grid in event.grids.values())
    is_new = all(shape_of(node.grid) != shape_of(start.grid) for node in earlier)
    if is_new and made is not window[0] and not code.is_entry(made.probe):
        return start._replace(suspects=of_a_copy(code, made, start.grid, parent))
    return start._replace(suspects=copying_statements(code, site, first, parent))


def around_a_backup(code: Code, name: str, saving: Node) -> list[Node]:
    declaring = (s for s in code.all(Kind.SIMPLE) if name.lstrip(".") in facts.declared_names(s))
    return [*declaring, saving]


def of_a_copy(code: Code, made: Event, copy: Grid, right: Grid) -> list[Node]:
    """The statement that made a wrong copy; if that lacks a border, first the loop along it."""
    statement = code.at(made.probe)
    if statement.kind is Kind.LOOP:  # a copy that writes nothing new is first seen at its end
        statement = code.inside(statement)[-1]
    searching = {loop for s in code.statements if code.called_by(s) for loop in s.loops}
    loops = [loop for loop in statement.loops[:2] if loop not in searching]
    side = differing_border(copy, right)
    if not side or len(loops) < 2:
        return [statement, *loops]
    return [*(loops if side in "LR" else loops[::-1]), statement]


def holds(history: History, grid: Grid) -> bool:
    return shape_of(grid) in map(shape_of, history)


def best_start(code: Code, lost: list[History], edge: Edge) -> WrongStart | None:
    """Of the boards that these variables held, the first of which it is a right move."""
    after, ranked = edge.node.position.grid, {}
    for history in lost:
        for order, (grid, events) in enumerate(history.items()):
            at_rest = [event for event in events if is_at_rest(code, event)]
            # The result can be the start too only if it was there first, and the move was idle.
            is_result = shape_of(grid) == shape_of(after)
            if not at_rest or (is_result and order > 0):
                continue
            if is_move(grid, after):
                ranked[WrongStart(edge, grid)] = is_result, at_rest[0].step
    return min(ranked, key=ranked.__getitem__, default=None)


def copying_statements(
    code: Code, site: Site, first: dict[Variable, History], parent: Grid
) -> list[Node]:
    """The last statement of the search that put the position into a variable of its own."""
    copies = [values[parent][0] for values in first.values() if parent in values]
    statements = [code.at(event.probe) for event in sorted(copies, key=lambda e: e.step)[1:]]
    function = site.statement.function
    own = [s for s in statements if s.function is function and s.kind is Kind.SIMPLE]
    return [*own[-1:], places.next_move(code, site)]


def incomplete_copy(code: Code, window: list[Event], edge: Edge) -> WrongStart | None:
    """A copy that lacks a border of the position, and was then moved rightly."""
    parent, after = edge.parent.position.grid, edge.node.position.grid
    for values in histories(code, window).values():
        if parent in values:
            continue
        for grid, events in values.items():
            is_copy = differing_border(grid, parent) and not is_move(parent, grid)
            # In the midst of a move, a board may differ in one lane too.
            is_whole = is_copy and any(is_at_rest(code, event) for event in events)
            if is_whole and grid != after and is_move(grid, after):
                return WrongStart(edge, grid, suspects=of_a_copy(code, events[0], grid, parent))
    return None


def differing_border(one: Grid, other: Grid) -> str | None:
    def inner(grid: Grid, side: str) -> list[Grid]:
        return [lane[1:] for lane in lanes_of(grid, side)]

    return next((s for s in "LRUD" if one != other and inner(one, s) == inner(other, s)), None)


def restoring_finding(
    code: Code, site: Site, starts: list[WrongStart], undoing: Node | None
) -> Finding:
    """`undoing` is a statement that makes a move where the board should be put back."""

    def plainness(start: WrongStart) -> tuple[int, ...]:
        is_odd = not has_only_tiles(start.grid)
        return (
            not start.shared_backup,
            not start.trap,
            is_odd,
            len(start.grid),
            len(start.edge.earlier_siblings),
        )

    start = min(starts, key=plainness)
    edge = start.edge
    right, wrong = edge.parent.grid, turned(start.grid, edge.parent.turn)
    tried = edge.earlier_siblings[-1] if edge.earlier_siblings else None
    summary = words.WRONG_START.about()
    if (
        tried
        and tried.legal
        and len(tried.directions) == 1
        and site.statement.kind is not Kind.LOOP
    ):
        summary = words.WRONG_START_AFTER.about(direction=drawing.DIRECTION[tried.directions])
    marked = frozenset(cell for cell in range(len(right)) if right[cell] != wrong[cell])
    pictures = (
        Picture(words.STARTED_FROM, rows_of(wrong), marked),
        Picture(words.SHOULD_START_FROM, rows_of(right)),
    )
    if (trap := start.trap) and not start.shared_backup:
        place = places.place_among([trap.statement], is_sure=True)
        is_usual = not has_its_cure(trap.remarks)
        evidence = Evidence(
            summary, place, pictures, trap.remarks, is_usual=is_usual, part=Part.RESTORING
        )
        return new_finding(Area.SEARCH, trap.id, evidence)
    place = places.place_among(start.suspects or [places.next_move(code, site)])
    remarks: tuple[Phrase, ...] = ()
    if undoing:
        place = places.place_among([undoing], is_sure=True)
        remarks = (words.NO_MOVE_UNDOES.about(line=undoing.first_line),)
    name = "global-backup" if start.shared_backup else "board-not-restored"
    evidence = Evidence(summary, place, pictures, remarks, part=Part.RESTORING)
    return new_finding(Area.SEARCH, name, evidence)
