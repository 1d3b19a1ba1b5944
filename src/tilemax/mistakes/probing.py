"""Guesses cheaply which mistakes a board exposes, by replaying only the lines that matter."""

from collections.abc import Callable, Iterator
from itertools import accumulate

from tilemax.cases.contest import CONTEST_MAX_EXPONENT, Case
from tilemax.cases.layouts import SMALL
from tilemax.cases.mining import Find, Kind
from tilemax.cases.plan import all_cases
from tilemax.cases.probes import Probe, Trait
from tilemax.cases.quick_moves import Slide, play, rightly, slices_toward
from tilemax.mistakes.catalogue import CATALOGUE
from tilemax.mistakes.entry import WrongSlide
from tilemax.rules import DIRECTIONS
from tilemax.search.lanes import spare_for

WRONG_SLIDES = [way for mistake in CATALOGUE.values() for way in mistake.slides]
# Loops that stop short have too many forms for a model, so no entry asks for the border.
TRAITS = {Trait.ENDS_AT_BORDER}.union(*(mistake.traits for mistake in CATALOGUE.values()))
SEARCH_WIDTH = 24
SIDES = {"L": "UD", "R": "UD", "U": "LR", "D": "LR"}

WrongMove = Callable[[bytes], bytes]


def planned_cases(seed: int, moves: int) -> Iterator[Case]:
    """The boards that `check` runs and `gen` writes."""
    return all_cases(seed, moves, probes_of)


def probes_of(kind: Kind, find: Find) -> set[Probe]:
    return lost_by(find) if kind is Kind.TIGHT else gained_by(find)


def lost_by(find: Find) -> set[Probe]:
    """The faults under which none of the winning lines still makes the target."""
    cells, size, target, lines = find
    plays = [
        (line, list(accumulate(line, lambda now, move: play(now, size, move), initial=cells)))
        for line in lines
    ]
    shared = set.intersection(*(set(traits(size, *played)) for played in plays))
    lost = {probe for probe in shared if probe.trait in TRAITS}
    for probe, direction, wrong in wrong_moves(size):
        if all(direction in line for line in lines) and not any(
            reached(size, line, positions, direction, wrong) >= target for line, positions in plays
        ):
            lost.add(probe)
    # When several directions share a mistake, another line often wins instead,
    # and only a search can tell.
    if size <= SMALL:
        for way in WRONG_SLIDES:
            for group in way.loses_together:
                suspect = any(
                    Probe(Trait.LOSES_BY_SLIDE, move, way.slide) in lost for move in group
                )
                if suspect and not can_reach(find, len(lines[0]), way, group):
                    lost |= probes_for(Trait.LOSES_BY_SLIDE, way.slide, group)
    return lost


def traits(size: int, line: str, positions: list[bytes]) -> Iterator[Probe]:
    """What a search would have to allow in order to find this line."""
    yield Probe(Trait.NEEDS_EVERY_MOVE)
    for number, move in enumerate(line):
        before, after = positions[number : number + 2]
        yield Probe(Trait.USES, move)
        yield Probe(Trait.PLAYS_AT, move, number)
        for distance, later in enumerate(line[number + 1 : number + 3], 1):
            if distance == 1 or later == move:
                keeps_the_axis = distance == 1 and (later in "LR") == (move in "LR")
                yield Probe(Trait.PLAYS_AFTER, move + later, distance, common=keeps_the_axis)
        if before.count(0) == after.count(0):
            yield Probe(Trait.MERGES_NOTHING, detail=number, common=True)
            yield Probe(Trait.MERGES_NOTHING, move)
        if max(before) == max(after):
            yield Probe(Trait.GAINS_NOTHING, detail=number)
        else:
            yield Probe(Trait.MAKES_THE_LARGEST, move, max(after) > CONTEST_MAX_EXPONENT)
    if all(max(after) > max(positions[0]) for after in positions[1:]):
        yield Probe(Trait.GAINS_AT_ONCE)
    last, top = positions[-1], max(positions[-1])
    for side in DIRECTIONS:
        if top not in b"".join(last[lane][1:] for lane in slices_toward(side, size)):
            yield Probe(Trait.ENDS_AT_BORDER, side)


def wrong_moves(size: int) -> Iterator[tuple[Probe, str, WrongMove]]:
    def sliding(direction: str, slide: Slide) -> WrongMove:
        return lambda cells: play(cells, size, direction, slide)

    def skipping(direction: str, border: slice) -> WrongMove:
        def move(cells: bytes) -> bytes:
            after = bytearray(play(cells, size, direction))
            after[border] = cells[border]
            return bytes(after)

        return move

    for direction in DIRECTIONS:
        for slide in (way.slide for way in WRONG_SLIDES if way.loses):
            probe = Probe(Trait.LOSES_BY_SLIDE, direction, slide)
            yield probe, direction, sliding(direction, slide)
        lanes = slices_toward(direction, size)
        for side, border in zip(SIDES[direction], (lanes[0], lanes[-1]), strict=True):
            probe = Probe(Trait.LOSES_BY_SKIPPING_BORDER, direction + side)
            yield probe, direction, skipping(direction, border)


def reached(size: int, line: str, positions: list[bytes], direction: str, wrong: WrongMove) -> int:
    cells = positions[0]
    for move, before, after in zip(line, positions, positions[1:], strict=False):
        if move == direction:
            cells = wrong(cells)
        else:
            cells = after if cells == before else play(cells, size, move)
    return max(cells)


def can_reach(find: Find, moves: int, way: WrongSlide, wrong: str) -> bool:
    """Whether a narrow search makes the target when the `wrong` directions move that way."""
    cells, size, target, _ = find
    layer = [cells]
    for left in reversed(range(moves)):
        following = {
            play(now, size, move, way.slide if move in wrong else rightly)
            for now in layer
            for move in DIRECTIONS
        }
        if max(map(max, following)) >= target:
            return True
        # A tile that merges twice in a move breaks the merge-tree bound.
        layer = [
            now for now in following if way.gains_together or spare_for(now, target, left) >= 0
        ]
        layer = sorted(layer, key=lambda now: (now.count(0), now))[-SEARCH_WIDTH:]
        if not layer:
            break
    return False


def gained_by(find: Find) -> set[Probe]:
    """The faults under which the target can be made in a move less than the lines take."""
    gained = {Probe(Trait.GAINS_BY_ONE_MORE_MOVE)}
    for way in WRONG_SLIDES:
        for group in way.gains_together:
            if can_reach(find, len(find.lines[0]) - 1, way, group):
                gained |= probes_for(Trait.GAINS_BY_SLIDE, way.slide, group)
    return gained


def probes_for(trait: Trait, slide: Slide, directions: str) -> set[Probe]:
    if directions == DIRECTIONS:
        return {Probe(trait, "", slide, common=True)}
    # Turning the board may swap a pair of directions, so it goes by both orders.
    orders = (directions, directions[::-1])
    return {Probe(trait, order, slide, common=len(directions) > 1) for order in orders}
