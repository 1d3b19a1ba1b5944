"""A right move for a routine: the same text judges the other parts, and is shown as a fix."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tilemax.anatomy import lanes
from tilemax.anatomy.holders import RETURNED, Holders
from tilemax.anatomy.routines import Anatomy, Choice, Routine
from tilemax.code import facts
from tilemax.code.cells import Cells, boards_in, cells_named
from tilemax.code.edits import Edit, apply
from tilemax.code.effects import Effects, effects_of
from tilemax.code.idioms import literal_for
from tilemax.code.judges import without_pauses
from tilemax.code.outline import Code
from tilemax.code.rewriting import (
    Arm,
    Delivery,
    LaneShape,
    MoveShape,
    rewritten_lane,
    rewritten_move,
)
from tilemax.code.spans import Span, items_beside
from tilemax.code.tidying import left_unused
from tilemax.code.tree import Kind
from tilemax.code.variables import variables_of
from tilemax.messages import mending as words
from tilemax.rules import DIRECTIONS
from tilemax.source import Source


class StandIn(NamedTuple):
    routine: Routine
    edit: Edit
    keeps_all_else: bool  # that the old code did

    def covers(self, routine: Routine) -> bool:
        own = self.routine
        return own is routine or (own.moves_a_lane and own.span.function in routine.span.helpers)


def stand_ins_for(anatomy: Anatomy, routines: list[Routine]) -> list[StandIn]:
    """A wrong lane function is the smaller piece, so it goes before the routines that call it."""
    found: dict[Routine, StandIn] = {}
    wrong_lanes = [lane for lane in anatomy.lane_routines if lane.is_wrong]
    of_lanes = list(filter(None, (stand_in_for(anatomy, lane) for lane in wrong_lanes)))
    for routine in routines:
        called = [own for own in of_lanes if own.routine.span.function in routine.span.helpers]
        for stand_in in called or filter(None, [stand_in_for(anatomy, routine)]):
            found[stand_in.routine] = stand_in
    return list(found.values())


def stand_in_for(anatomy: Anatomy, routine: Routine) -> StandIn | None:
    shape = lane_shape(anatomy, routine) if routine.moves_a_lane else move_shape(anatomy, routine)
    if not shape:
        return None
    edit = rewritten_lane(shape) if isinstance(shape, LaneShape) else rewritten_move(shape)
    return StandIn(routine, edit, shape.effects.are_understood) if edit else None


def lane_stand_ins(anatomy: Anatomy) -> list[StandIn]:
    """For each lane function, the wrong ones first. A result may be wanted filled up with zeros."""
    seen = {routine.span: routine for routine in anatomy.lane_routines}
    found: list[StandIn] = []
    for routine in lanes.lane_routines(anatomy.code):
        routine = seen.get(routine.span) or replace(routine, directions={(): "L"})
        if shape := lane_shape(anatomy, routine):
            sizes = dict.fromkeys((shape.size, size_at(anatomy, routine.span)))
            edits = (rewritten_lane(shape._replace(size=size)) for size in sizes)
            found += (StandIn(routine, e, shape.effects.are_understood) for e in edits if e)
    return sorted(found, key=lambda stand_in: not stand_in.routine.is_wrong)


def edits_for(code: Code, stand_ins: list[StandIn]) -> list[Edit]:
    edits = [stand_in.edit for stand_in in stand_ins]
    if code.grammar.dialect.refuses_unused_variables:
        edits += left_unused(code, edits, with_functions=False)
    return [*edits, *without_pauses(code)]


def with_right_moves(anatomy: Anatomy, crashed: list[Routine]) -> Source | None:
    """None unless each wrong move has a stand-in that does all else that it did."""
    wrong = [routine for routine in anatomy.routines if routine.is_wrong or routine in crashed]
    if anatomy.is_guessed:
        return None
    stand_ins = stand_ins_for(anatomy, wrong)
    is_whole = all(any(s.covers(routine) for s in stand_ins) for routine in wrong)
    if not wrong or not is_whole or not all(stand_in.keeps_all_else for stand_in in stand_ins):
        return None
    return with_stand_ins(anatomy.code, stand_ins)


def with_stand_ins(code: Code, stand_ins: list[StandIn]) -> Source:
    """Its lines keep the learner's numbers."""
    source = code.source
    edits = edits_for(code, stand_ins)
    numbers = [source.own_line(line) for line in range(1, source.text.count("\n") + 2)]
    for edit in sorted(edits, key=lambda edit: -edit.start):
        first, last = (source.text.count("\n", 0, place) for place in edit[:2])
        numbers[first : last + 1] = [numbers[first]] * (edit.text.count("\n") + 1)
    starts = {source.own_line(source.text.count("\n", 0, s.edit.start) + 1) for s in stand_ins}
    changed = source.changed_to(apply(source.text, edits))
    all_starts = tuple(sorted(starts.union(source.stand_ins)))
    return changed._replace(own_lines=tuple(numbers), stand_ins=all_starts)


def effects_in(anatomy: Anatomy, span: Span, *boards: str) -> Effects:
    moving = {statement for routine in anatomy.routines for statement in routine.span.reach}
    return effects_of(span, set(boards), moving.union(span.reach))


def size_at(anatomy: Anatomy, span: Span) -> str | None:
    """A variable in reach that held N on every board."""
    visible = variables_of(anatomy.code).visible_at(span.first, span.first.start)
    texts = dict.fromkeys(text for (_, text), is_size in anatomy.sizes.items() if is_size)
    fitting = [
        text
        for text in sorted(texts)
        if text.partition(".")[0] in visible and anatomy.sizes.get((span.function, text), True)
    ]
    fixed = str(anatomy.fixed_size) if anatomy.fixed_size else None
    return min(fitting, key=lambda text: (text not in span.names, len(text)), default=fixed)


def move_shape(anatomy: Anatomy, routine: Routine) -> MoveShape | None:
    span, holders = routine.span, routine.holders
    if not holders and (names := boards_in(span)):
        holders = Holders(*names)
    arms = arms_of(anatomy, routine)
    if not holders or not arms or routine.turned or routine.has_hidden_choice:
        return None
    is_flat = any(holders.source in one.before.lanes for one in routine.passes[:1])
    source = cells_named(span, holders.source, is_flat, is_target=not holders.lag)
    target = cells_named(span, holders.target, is_flat, is_target=True)
    length = anatomy.code.grammar.dialect.length
    size = size_at(anatomy, span)
    if not size and length and not is_flat and not anatomy.offset:
        size = length.format(source.board)
    if not size:
        return None
    delivery = delivery_of(routine, holders, target)
    if delivery is Delivery.NEW:
        span = with_its_first_value(span, target.name)
    effects = effects_in(anatomy, span, source.name, target.name)
    comment = words.MOVE_COMMENTS["" if routine.selectors else arms[0][1]]
    return MoveShape(span, source, target, delivery, size, anatomy.offset, arms, effects, comment)


def delivery_of(routine: Routine, holders: Holders, target: Cells) -> Delivery:
    if holders.target == RETURNED:
        return Delivery.RETURNED
    span, variables = routine.span, variables_of(routine.span.code)
    written = [t for s in span.statements for t in facts.targets(s) if t.name == target.name]
    is_replaced = any(t.text == target.board or t.role == "declarator" for t in written)
    is_there = all(holders.target in one.before.grids for one in routine.passes[:8])
    if holders.source != holders.target and (
        is_replaced or not (is_there or "[]" in holders.target)
    ):
        return Delivery.NEW
    if not span.code.grammar.is_script:
        return Delivery.CELLS
    if is_replaced:
        return Delivery.REBOUND
    gets_rows = not target.is_flat and any(variables.rank_of(t) == 1 for t in written)
    return Delivery.ROWS if gets_rows else Delivery.CELLS


def with_its_first_value(span: Span, name: str) -> Span:
    """`rows = []` goes with the loop that fills it."""
    items = items_beside(span.first)
    for earlier in items[: items.index(span.first)][-1:]:
        if (made := facts.assignment(earlier)) and made.name == name and not made.is_cell:
            return Span(span.code, (earlier, *span.items))
    return span


def arms_of(anatomy: Anatomy, routine: Routine) -> list[Arm]:
    if not routine.selectors:
        return [(None, direction) for direction in routine.directions.values()]
    named = sorted(routine.directions.items(), key=lambda pair: str(pair[0]))
    arms: list[Arm] = [(condition_for(routine, choice), direction) for choice, direction in named]
    made = {direction for other in anatomy.routines for direction in other.directions.values()}
    missing = [direction for direction in DIRECTIONS if direction not in made]
    if missing:  # the search may be mended to ask for it
        arms += [(condition_for(routine, choice), "") for choice in routine.idle]
        return [*arms, (None, missing[0])]
    return [*arms, (None, "")] if routine.idle else [*arms[:-1], (None, arms[-1][1])]


def condition_for(routine: Routine, choice: Choice) -> str:
    code = routine.span.code
    tests = list(equalities(code, routine.selectors, choice))
    others = [other for other in (*routine.directions, *routine.idle) if other != choice]
    for index, test in enumerate(tests):
        if all(other[index] != choice[index] for other in others):
            return test
    return f" {code.grammar.dialect.both} ".join(tests)


def equalities(code: Code, selectors: tuple[str, ...], choice: Choice) -> Iterator[str]:
    dialect = code.grammar.dialect
    for selector, value in zip(selectors, choice, strict=True):
        if isinstance(value, bool):
            yield selector if value else dialect.negation + selector
        elif isinstance(value, int | str):
            literal = literal_for(code, value)
            form = dialect.same_text if literal.startswith('"') else ""
            yield (form or f"{{}} {dialect.equal} {{}}").format(selector, literal)


def lane_shape(anatomy: Anatomy, routine: Routine) -> LaneShape | None:
    if not routine.holders or routine.selectors or len(routine.directions) != 1 or anatomy.offset:
        return None
    lane, is_returned = routine.holders.source, routine.holders.target == RETURNED
    span, size = routine.span, size_at(anatomy, routine.span)
    lengths = [
        (len(lanes.result_of(routine, one)), one.timeline.case.board.size) for one in routine.passes
    ]
    is_filled_up = 2 * sum(length >= full for length, full in lengths) > len(lengths)
    if is_returned and is_filled_up:
        size = size or anatomy.code.grammar.dialect.length.format(lane)
    elif is_returned or not anatomy.code.grammar.dialect.has_pointers:
        size = None
    # A `global` line stays.
    span = Span(
        span.code, tuple(item for item in span.items if item.kind is not Kind.OTHER) or span.items
    )
    is_backwards = "R" in routine.directions.values()
    effects = effects_in(anatomy, span, lane)
    return LaneShape(span, lane, size, is_returned, is_backwards, effects, words.LANE_COMMENT)
