"""What a board puts to the test, in a form that can be turned along with the board."""

from collections.abc import Callable
from enum import IntEnum, auto
from functools import cache
from typing import NamedTuple

from tilemax.cases.layouts import SYMMETRIES, turned_line
from tilemax.cases.mining import Find, Kind
from tilemax.cases.quick_moves import Slide


class Trait(IntEnum):
    """The comments say what a probe's directions and detail are."""

    NEEDS_EVERY_MOVE = auto()
    GAINS_BY_ONE_MORE_MOVE = auto()
    USES = auto()  # the direction
    PLAYS_AT = auto()  # the direction; the move's number
    PLAYS_AFTER = auto()  # the earlier and the later direction; how many moves apart
    MERGES_NOTHING = auto()  # the direction, or the move's number
    GAINS_NOTHING = auto()  # the move's number
    GAINS_AT_ONCE = auto()
    MAKES_THE_LARGEST = auto()  # the direction; whether the tile is above any in an input
    ENDS_AT_BORDER = auto()  # the side
    LOSES_BY_SKIPPING_BORDER = auto()  # the direction, and the side
    LOSES_BY_SLIDE = auto()  # the wrong directions, or none for all; the slide
    GAINS_BY_SLIDE = auto()  # likewise


class Probe(NamedTuple):
    trait: Trait
    directions: str = ""
    detail: int | Slide | None = None
    common: bool = False  # many learners make the mistakes that it exposes


Prober = Callable[[Kind, Find], set[Probe]]


@cache
def orientations(probe: Probe) -> tuple[Probe, ...]:
    """The probe on the board under each of the SYMMETRIES."""
    return tuple(
        probe._replace(directions=turned_line(probe.directions, symmetry))
        for symmetry in SYMMETRIES
    )
