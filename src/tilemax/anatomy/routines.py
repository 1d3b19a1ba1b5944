"""The anatomy of a program: the code that makes its moves, and the moves that it made."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tilemax.anatomy import judge
from tilemax.anatomy.holders import Holders
from tilemax.anatomy.passes import Pass
from tilemax.cases.contest import Case
from tilemax.code.outline import Code
from tilemax.code.spans import Span
from tilemax.rules import DIRECTIONS, lanes_toward
from tilemax.watching.grids import Grid, lanes_of, size_of, slid, tiles_of
from tilemax.watching.trace import Value

Choice = tuple[Value, ...]  # the values of a routine's selectors; () if it has none


@dataclass(eq=False)
class Routine:
    """A span that makes a move: in one direction, or in the one that its selectors choose."""

    span: Span
    holders: Holders | None  # None if it was not seen to run to its end
    probes: frozenset[int] = frozenset()
    moves_a_lane: bool = False  # it is a function's body, and its calls are stacked into boards
    selectors: tuple[str, ...] = ()
    directions: dict[Choice, str] = field(default_factory=dict)  # on the board that it is given
    has_hidden_choice: bool = False  # no value tells its direction, so each move's boards must
    idle: list[Choice] = field(default_factory=list)  # with these it makes no move
    turned: set[Choice] = field(default_factory=set)  # with these its result is held turned
    is_finished_later: bool = False  # its caller closes the gaps, or clears marks
    is_seen_in_part: bool = False  # after some passes, its board could not be read
    plays: list["Play"] = field(default_factory=list)
    passes: list[Pass] = field(default_factory=list)

    @property
    def is_wrong(self) -> bool:
        return not all(play.is_right for play in self.plays)

    @property
    def was_seen_to_move(self) -> bool:
        """Otherwise its boards and its directions are guesses."""
        return any(any(play.after) and play.after != play.before for play in self.plays)

    @property
    def lines(self) -> tuple[int, int]:
        """With the functions that it calls."""
        parts = [*self.span.items, *self.span.helpers]
        return min(n.first_line for n in parts), max(n.last_line for n in parts)


def probes_for(routines: list[Routine]) -> frozenset[int]:
    return frozenset().union(*(routine.probes for routine in routines))


class WrongLane(NamedTuple):
    cells: tuple[int, ...]  # from the wall
    before: Grid
    after: Grid


@dataclass(eq=False)
class Move:
    direction: str
    before: Grid
    after: Grid

    def lanes(self) -> Iterator[tuple[Grid, Grid]]:
        before, after = lanes_of(self.before, self.direction), lanes_of(self.after, self.direction)
        return zip(before, after, strict=True)

    def plainest_wrong_lane(self) -> int:
        wrong = [(i, lane) for i, (lane, after) in enumerate(self.lanes()) if after != slid(lane)]
        # An empty lane that got a tile shows less than the lane that lost it.
        return min(wrong, key=lambda pair: len(tiles_of(pair[1])) or len(pair[1]) + 1)[0]

    def wrong_lane(self) -> WrongLane:
        index = self.plainest_wrong_lane()
        cells = lanes_toward(self.direction, size_of(self.before))[index]
        return WrongLane(tuple(cells), *list(self.lanes())[index])


@dataclass(eq=False)
class Play(Move):
    """One move that a routine made, as the routine holds the board."""

    routine: Routine
    case: Case
    steps: range
    is_right: bool
    on_the_input: str = ""  # its direction on the board as it was given, where that is known


def play_of(routine: Routine, one: Pass, choice: Choice, before: Grid, after: Grid) -> Play:
    direction = routine.directions[choice]
    is_right = routine.is_finished_later or judge.is_right(
        before, after, direction, may_be_turned=choice in routine.turned
    )
    return Play(direction, before, after, routine, one.timeline.case, one.steps, is_right)


@dataclass(eq=False)
class Anatomy:
    code: Code
    offset: int  # of the first row and column in the program's arrays
    routines: list[Routine]
    sizes: dict[tuple[object, str], bool]  # by function and name: whether it always held N
    reads: int  # that must be reported after a probe, for a direction to be known
    lane_routines: list[Routine] = field(default_factory=list)  # that wrong routines call
    fixed_size: int | None = None  # of a problem whose boards all have one

    @property
    def plays(self) -> list[Play]:
        return [play for routine in self.routines for play in routine.plays]

    @property
    def is_guessed(self) -> bool:
        """Whether a routine that moved nothing may be meant for several directions."""
        is_one_each = len(self.routines) == len(DIRECTIONS)
        return not is_one_each and not all(routine.was_seen_to_move for routine in self.routines)

    @property
    def size_name(self) -> str | None:
        """The variable that held the board's size in the most functions."""
        names = Counter(sorted(name for (_, name), is_size in self.sizes.items() if is_size))
        return next((name for name, _ in names.most_common(1)), None)

    def plays_on(self, case: Case) -> list[Play]:
        """In the order of time."""
        return sorted((p for p in self.plays if p.case == case), key=lambda p: p.steps.start)

    def served_by(self, routine: Routine, direction: str) -> str:
        """The directions on the input for which a routine moves in this one."""
        asked = {play.case.move for play in routine.plays if play.direction == direction}
        if any(asked):
            return "".join(d for d in DIRECTIONS if d in asked)
        if self.routines == [routine] and len(routine.directions) == 1 and not routine.selectors:
            return DIRECTIONS
        served = ""
        for on_the_input in DIRECTIONS:
            # Two lines of moves may give a board and its mirror image, so a few are misplaced.
            votes = Counter(
                (p.routine, p.direction) for p in self.plays if p.on_the_input == on_the_input
            )
            if votes and 2 * votes[routine, direction] > votes.total():
                served += on_the_input
        return served or direction
