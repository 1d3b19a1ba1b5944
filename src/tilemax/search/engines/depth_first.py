"""An engine for any number of moves in bounded memory: the last resort when no beam fits."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from tilemax.search.axes import Axis, axes_after, axes_of, axis_key, play_both_ways
from tilemax.search.lanes import PAIR


class Step(NamedTuple):
    move: str  # empty at the start
    axis: Axis  # along which the next move goes


class Frame(NamedTuple):
    key: bytes
    move: str  # that led here
    untried: Iterator[Step]


class DepthFirst:
    def __init__(self, size: int, capacity: int) -> None:
        self.size = size
        self.capacity = capacity

    def find_line(
        self, cells: bytes, target: int, moves: float, tick: Callable[[int], None]
    ) -> str | None:
        """Searches on a stack of its own. `moves` may be infinite."""
        entered: dict[bytes, float] = {}  # the most moves left with which an axis was entered
        first_steps = (Step("", axis) for axis in axes_of(cells, self.size))
        stack = [Frame(key=b"", move="", untried=first_steps)]
        while stack:
            step = next(stack[-1].untried, None)
            if step is None:
                stack.pop()
                continue
            left = moves - len(stack) + 1
            key = axis_key(step.axis.lanes)
            if entered.get(key, 0) >= left:
                continue
            if PAIR[target - 1] in step.axis.lanes:
                return "".join(frame.move for frame in stack) + step.move + step.axis.ahead
            if len(entered) >= self.capacity + len(stack):
                # Keeping the current path keeps the search out of circles.
                entered = {frame.key: entered[frame.key] for frame in stack[1:]}
            entered[key] = left
            tick(2)
            stack.append(Frame(key, step.move, self.steps_from(step.axis, target)))
        return None

    def steps_from(self, axis: Axis, target: int) -> Iterator[Step]:
        # Merging tiles of 2^(target - 1) would already have ended the search.
        for position in play_both_ways(axis, target - 2):
            for following in axes_after(position, self.size):
                yield Step(position.ahead, following)
