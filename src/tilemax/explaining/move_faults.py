"""Findings about wrong moves."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tilemax.anatomy.routines import Anatomy, Move, Play
from tilemax.board import EXPONENTS, Board
from tilemax.cases.quick_moves import Slide
from tilemax.code.spans import merging_of
from tilemax.explaining.copies import has_its_cure
from tilemax.explaining.examples import smallest_example
from tilemax.explaining.explanation import Explanation, explain
from tilemax.finding import Area, Evidence, Finding, Picture, new_finding
from tilemax.messages import findings as words
from tilemax.messages.drawing import names_of
from tilemax.mistakes.catalogue import mistakes_in
from tilemax.phrase import Phrase
from tilemax.rules import DIRECTIONS
from tilemax.source import Language
from tilemax.watching.grids import (
    Grid,
    has_only_tiles,
    lanes_of,
    moves_of,
    rows_of,
    size_of,
    slid,
    tiles_of,
)
from tilemax.watching.observer import Observe


class Fault(NamedTuple):
    """Directions that are wrong in the same way."""

    id: str | None
    slide: Slide | None  # its model
    directions: str  # on the input
    examples: list[Play]  # the plainest first


def move_findings(anatomy: Anatomy, observe: Observe) -> Iterator[Finding]:
    plays = anatomy.plays
    right_ones = {p.direction: p for p in sorted(plays, key=code_run_by) if p.is_right}
    wrong = {play.direction for play in plays if not play.is_right}

    causes: dict[object, tuple[Fault, Play, Explanation]] = {}
    for fault in sorted(faults_in(anatomy), key=lambda fault: not fault.id):
        play = smallest_example(anatomy, observe, fault.examples, fault.slide) or fault.examples[0]
        compared = [p for d, p in right_ones.items() if d not in wrong or d == play.direction]
        explained = explain(anatomy, observe, play, fault.examples, compared, varies(fault, plays))
        cause: object = explained.trap or (explained.place.line if explained.place else fault.id)
        if not fault.id and explained.place and explained.place.suspects:
            # With neither a name nor a sure line, it is no news about code that has a finding.
            same_code = (known for known, (_, own, _) in causes.items() if shares_code(own, play))
            cause = next(same_code, cause)
        first, play, explained = causes.get(cause, (fault, play, explained))
        both = "".join(d for d in DIRECTIONS if d in first.directions + fault.directions)
        causes[cause] = first._replace(directions=both), play, explained
    for fault, play, explained in causes.values():
        yield move_finding(fault, play, explained)


def shares_code(one: Play, other: Play) -> bool:
    """Whether one routine with a single merge made both."""
    reach = one.routine.span.reach
    merges = [m for m in merging_of(one.routine.span.code).merges if m.statement in reach]
    return one.routine is other.routine and len({merge.statement for merge in merges}) == 1


def code_run_by(play: Play) -> tuple[bool, int]:
    """The move with the most merges runs most of its direction's code; a large one is costly."""
    return size_of(play.before) <= 5, play.after.count(0) - play.before.count(0)


def varies(fault: Fault, plays: list[Play]) -> bool:
    """A lane that is moved now rightly and now wrongly depends on what came before it."""
    failing = {(play.direction, play.wrong_lane().before) for play in fault.examples}
    lanes = ((play.direction, *lane) for play in plays for lane in play.lanes())
    return any((way, before) in failing and after == slid(before) for way, before, after in lanes)


def faults_in(anatomy: Anatomy) -> list[Fault]:
    faults: dict[str | None, Fault] = {}
    for direction in DIRECTIONS:
        for routine in anatomy.routines:
            own = [play for play in routine.plays if play.direction == direction]
            wrong = list({(p.before, p.after): p for p in reversed(own) if not p.is_right}.values())
            if not wrong:
                continue
            lanes = {lane for play in own for lane in play.lanes()}
            name, slide = known_slide(lanes, anatomy.code.source.language)
            known = faults.get(name, Fault(name, slide, "", []))
            directions = known.directions + anatomy.served_by(routine, direction)
            examples = known.examples + sorted(wrong, key=effort)
            faults[name] = known._replace(directions=directions, examples=examples)
    return list(faults.values())


def effort(play: Play) -> tuple[int, ...]:
    """What it takes a reader to follow this example."""
    lane = play.wrong_lane()
    is_ambiguous = lanes_of(play.before, play.direction).count(lane.before) > 1
    return (
        not has_only_tiles(play.after),
        play.after == play.before,
        max(len(lane.before), 5),
        is_ambiguous,
        max(lane.before) > 16,
        len(tiles_of(lane.before)) or len(lane.before),
        play.steps.start,
    )


def known_slide(
    lanes: set[tuple[Grid, Grid]], language: Language | None
) -> tuple[str, Slide] | tuple[None, None]:
    """The known mistake that slides all these lanes as the program did."""
    for mistake in mistakes_in(language):
        for way in mistake.slides:
            if all(slides_alike(way.slide, *lane) for lane in lanes):
                return mistake.id, way.slide
    return None, None


def slides_alike(slide: Slide, before: Grid, after: Grid) -> bool:
    return has_only_tiles(after) and slide(exponents(before)) == exponents(after)


def exponents(lane: Grid) -> bytes:
    return bytes(EXPONENTS[tile] for tile in lane)


def move_finding(
    fault: Fault, play: Move, explained: Explanation, sentence: Phrase = words.WRONG_MOVE
) -> Finding:
    direction, index = play.direction, play.plainest_wrong_lane()
    grids = play.before, play.after, moves_of(play.before)[direction]
    before, after, expected = map(rows_of, grids)
    reading_order = "L" if direction in "LR" else "U"
    shown = [" ".join(map(str, lanes_of(grid, reading_order)[index])) for grid in grids]
    summary = sentence.about(
        toward=words.TOWARD[direction],
        lane=(words.ROW if direction in "LR" else words.COLUMN).about(number=index + 1),
        **dict(zip(("before", "after", "expected"), shown, strict=True)),
    )
    marked = frozenset(cell for cell, tile in enumerate(grids[2]) if play.after[cell] != tile)
    pictures = (
        Picture(words.BEFORE, before),
        Picture(words.YOURS, after, marked),
        Picture(words.SHOULD_BE, expected),
    )
    wrong_directions = words.WRONG_DIRECTIONS.about(directions=names_of(fault.directions))
    remarks = (*explained.remarks, wrong_directions)
    evidence = Evidence(summary, explained.place, pictures, remarks, index, explained.steps)
    evidence = evidence._replace(is_usual=not has_its_cure(remarks))
    return replace(
        new_finding(Area.MOVE, explained.trap or fault.id, evidence),
        direction=direction,
        before=Board(before),
        after=Board(after) if has_only_tiles(play.after) else after,
        expected=Board(expected),
    )
