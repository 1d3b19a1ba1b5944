"""Which way a routine moves the tiles, and which values choose that."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations, permutations
from statistics import fmean
from typing import NamedTuple

from tilemax.anatomy import judge
from tilemax.anatomy.passes import Pass, Timeline
from tilemax.anatomy.routines import Choice, Play, Routine
from tilemax.code import facts
from tilemax.code.spans import Span
from tilemax.code.tree import Kind
from tilemax.code.variables import variables_of
from tilemax.rules import DIRECTIONS
from tilemax.watching.grids import Grid, Turn, moves_of, shape_of, size_of, turned, turns, views_of
from tilemax.watching.trace import Value

MOVES_SCORED = 90
MOST_CHOICES = 9
CLEAR_LIKENESS = 0.7
GAIN = 1.15  # in likeness, that one more selector must bring


class Seen(NamedTuple):
    """A pass, with its boards."""

    one: Pass
    before: Grid
    after: Grid


class Way(NamedTuple):
    """All the passes of a routine with one choice."""

    routine: Routine
    choice: Choice
    seen: list[Seen]

    @property
    def effort(self) -> float:
        return fmean(len(one.one.steps) for one in self.seen)

    @property
    def is_idle(self) -> bool:
        """A second array that nothing is written to stays empty."""
        return all(after == before or not any(after) for _, before, after in self.seen)

    @property
    def is_mixed(self) -> bool:
        """Whether many passes are right one way and many another, by a choice that went unseen."""
        changes = [(before, after) for _, before, after in self.seen if before != after]
        counts = Counter(map(judge.only_direction, changes))
        return sum(counts[direction] > len(changes) / 6 for direction in DIRECTIONS) > 1

    def right_directions(self, may_be_turned: bool) -> list[str]:
        return [
            direction
            for direction in DIRECTIONS
            if all(judge.is_right(b, a, direction, may_be_turned) for _, b, a in self.seen)
        ]


def likeness_of(seen: Iterable[Seen]) -> dict[str, float]:
    changes = [judge.likeness(before, after) for _, before, after in seen if before != after]
    return {direction: sum(one[direction] for one in changes) for direction in DIRECTIONS}


def selectors_of(span: Span, seen: list[Seen], ways: int = 0) -> tuple[str, ...]:
    """The fewest values by which its passes fall into groups that each move one way.

    With `ways`, its moves are too wrong to tell, and the values that it reads must make so many.
    """
    sample = [one for one in seen if one.before != one.after][:MOVES_SCORED]
    values = [one.values(span) for one, _, _ in sample]

    def score(texts: tuple[str, ...]) -> float:
        groups: dict[Choice, list[Seen]] = {}
        for one, own in zip(sample, values, strict=True):
            groups.setdefault(tuple(map(own.get, texts)), []).append(one)
        if len(groups) > MOST_CHOICES:
            return 0
        known = (group for choice, group in groups.items() if None not in choice)
        return sum(max(likeness_of(group).values()) for group in known)

    def is_the_size(text: str) -> bool:
        sizes = (size_of(one.before) for one in sample)
        return all(own.get(text) == size for own, size in zip(values, sizes, strict=True))

    candidates = [text for text in given_values(span) if is_a_code([v.get(text) for v in values])]
    candidates = [text for text in candidates if not is_the_size(text)]
    if ways:
        read = {node.text for statement in span.reach for node in statement.head}
        own = [text for text in candidates if text in read]
        options = (texts for count in (1, 2) for texts in combinations(own, count))
        fitting = (t for t in options if len({tuple(map(v.get, t)) for v in values}) == ways)
        return max(fitting, key=score, default=())
    best: tuple[str, ...] = ()
    for count in (1, 2):
        rival = max(combinations(candidates, count), key=score, default=())
        if score(rival) > GAIN * max(score(best), 0):
            best = rival
    return best


def given_values(span: Span) -> list[str]:
    """The variables and cells that its function reads and that it is handed, the plainest first."""
    code = span.code
    visible = variables_of(code).visible_at(span.first, span.first.start)
    own = {target.name for statement in span.statements for target in facts.targets(statement)}
    own |= {name for loop in span.nodes(Kind.LOOP) for name in facts.bound_names(loop)}
    read = [n for n in code.all(Kind.NAME, Kind.INDEX, Kind.MEMBER) if n.function is span.function]
    usable = [
        node
        for node in read
        if node.start < span.last.end
        and all(n.text in visible and n.text not in own for n in node.holding(Kind.NAME))
    ]
    usable.sort(key=lambda node: (node.kind is not Kind.NAME, not span.holds(node)))
    return list(dict.fromkeys(node.text for node in usable))


def is_a_code(values: list[Value]) -> bool:
    distinct = set(values) - {None}
    return 1 < len(distinct) <= MOST_CHOICES and not any(isinstance(v, tuple) for v in distinct)


def ways_of(routine: Routine, seen: list[Seen]) -> list[Way]:
    groups: dict[Choice, list[Seen]] = {}
    for one in seen:
        groups.setdefault(choice_in(routine, one), []).append(one)
    return [Way(routine, choice, own) for choice, own in groups.items() if None not in choice]


def choice_in(routine: Routine, seen: Seen) -> Choice:
    if routine.has_hidden_choice:
        likeness = judge.likeness(seen.before, seen.after)
        nearest = max(DIRECTIONS, key=likeness.__getitem__)
        return (nearest if likeness[nearest] > CLEAR_LIKENESS else None,)
    values = seen.one.values(routine.span) if routine.selectors else {}
    return tuple(map(values.get, routine.selectors))


def name_directions(ways: list[Way], turns_the_board: bool) -> None:
    """Gives each way the direction in which it is right, or else the one that it comes nearest to.

    Unless the program turns the board, its ways are meant to differ.
    """
    taken: set[str] = set()
    waiting = []
    for way in ways:
        # One that works as hard as the others is meant to be a move.
        if way.is_idle and way.choice and way.effort < max(other.effort for other in ways) / 3:
            way.routine.idle.append(way.choice)
        elif right := way.right_directions(may_be_turned=False):
            way.routine.directions[way.choice] = right[0]
            taken.update(right if len(right) == 1 else ())
        else:
            waiting.append(way)

    wrong = []
    for way in waiting:
        right = way.right_directions(may_be_turned=True)
        # The mirror image of a move that another way makes is a slip, and no way of its own.
        if right and not way.is_idle and right[0] not in taken:
            way.routine.directions[way.choice] = right[0]
            way.routine.turned.add(way.choice)
            taken.add(right[0])
        else:
            wrong.append(way)

    likeness = [likeness_of(way.seen[:MOVES_SCORED]) for way in wrong]
    for way, own in zip(wrong, likeness, strict=True):
        # Names come last: they decide only where the moves are like none.
        named = None if way.choice else direction_in_its_name(way.routine.span)
        asked = {one.one.timeline.case.move for one in way.seen}
        named = min(asked) if len(asked) == 1 and any(asked) else named
        if named and max(own.values()) < CLEAR_LIKENESS * len(way.seen[:MOVES_SCORED]):
            own[named] += len(way.seen[:MOVES_SCORED]) / 2
    free = [direction for direction in DIRECTIONS if direction not in taken]
    options: Iterable[tuple[str, ...]] = permutations(free, len(wrong))
    if len(wrong) > len(free) or (turns_the_board and len(ways) > 2):
        options = [tuple(max(DIRECTIONS, key=own.__getitem__) for own in likeness)]

    def fit(meant: tuple[str, ...]) -> float:
        return sum(own[direction] for own, direction in zip(likeness, meant, strict=True))

    for way, direction in zip(wrong, max(options, key=fit), strict=True):
        way.routine.directions[way.choice] = direction


def direction_in_its_name(span: Span) -> str | None:
    name = span.function.name.lower() if span.function else ""
    named = [word[0].upper() for word in ("left", "right", "up", "down") if word in name]
    return named[0] if len(named) == 1 else None


def is_finished_later(way: Way) -> bool:
    """Whether the right board appears after nearly each of its wrong ones, before the next move."""
    direction = way.routine.directions[way.choice]
    wrong = [one for one in way.seen if not judge.is_right(one.before, one.after, direction, True)]
    if not wrong:
        return False
    starts = {(one.timeline, one.first) for one in way.routine.passes}
    finished = 0
    for one, before, _ in wrong:
        right = shape_of(moves_of(before)[direction])
        finished += right != shape_of(before) and right in shapes_after(one, starts)
    return finished >= 0.8 * len(wrong)


def shapes_after(one: Pass, starts: set[tuple[Timeline, int]]) -> Iterator[Grid]:
    for index, event in enumerate(one.timeline.events[one.last :][:4], one.last):
        yield from map(shape_of, event.grids.values())
        if (one.timeline, index) in starts:
            return


class Orientations:
    """How each board of one run lay before the program turned it."""

    def __init__(self, start: Grid) -> None:
        self.unturned = turns(size_of(start))[0]
        self.turn_of = {start: self.unturned}
        self.as_given = {shape_of(start): start}

    def follow(self, before: Grid, after: Grid) -> Turn | None:
        """The turn that brings this move's boards back, if only one does."""
        given, views = self.as_given.get(shape_of(before)), views_of(before)
        turn = self.turn_of.get(before)
        if not turn and given:
            turn = turns(size_of(before))[views.index(given)]
        if not turn:
            return None
        self.turn_of[after] = turn
        self.as_given[shape_of(after)] = turned(after, turn)
        return turn if len(set(views)) == len(views) else None


def turns_the_board(seen: list[Seen]) -> bool:
    """`seen` are the moves of one run, in the order of time."""
    if not seen:
        return False
    orientations = Orientations(seen[0].one.timeline.start)
    found = [orientations.follow(before, after) for _, before, after in seen]
    return 8 * sum(turn not in (None, orientations.unturned) for turn in found) > len(found)


def place_on_the_input(plays: list[Play], start: Grid) -> None:
    """`plays` are those of one run, in the order of time."""
    orientations = Orientations(start)
    for play in plays:
        if turn := orientations.follow(play.before, play.after):
            right = turned(moves_of(play.before)[play.direction], turn)
            fitting = [
                d for d, grid in moves_of(turned(play.before, turn)).items() if grid == right
            ]
            play.on_the_input = fitting[0] if len(fitting) == 1 else ""
