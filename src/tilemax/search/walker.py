"""An engine for any number of moves in bounded memory: the last resort when no beam fits."""

from __future__ import annotations

from tilemax.search.axes import axes_after, axes_of, axis_key, play_both_ways
from tilemax.search.pruned import PAIR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from tilemax.search.pruned import Axis


class Walker:
    def __init__(self, size: int, capacity: int) -> None:
        self.size = size
        self.capacity = capacity

    def find_line(
        self, cells: bytes, target: int, moves: float, tick: Callable[[int], None]
    ) -> str | None:
        """Depth first, on a stack of its own. `moves` may be infinite."""
        entered: dict[bytes, float] = {}  # the most moves left with which an axis was entered
        stack = [(b"", "", iter([("", axis) for axis in axes_of(cells, self.size)]))]
        while stack:
            step = next(stack[-1][2], None)
            if step is None:
                stack.pop()
                continue
            move, axis = step
            left = moves - len(stack) + 1
            key = axis_key(axis[0])
            if entered.get(key, 0) >= left:
                continue
            if PAIR[target - 1] in axis[0]:
                return "".join(earlier for _, earlier, _ in stack) + move + axis[1]
            if len(entered) >= self.capacity + len(stack):
                # Keeping the current path keeps the walk out of circles.
                entered = {on_path: entered[on_path] for on_path, _, _ in stack[1:]}
            entered[key] = left
            tick(2)
            stack.append((key, move, self.steps_from(axis, target)))
        return None

    def steps_from(self, axis: Axis, target: int) -> Iterator[tuple[str, Axis]]:
        for position in play_both_ways(axis, target - 2):
            for following in axes_after(position, self.size):
                yield position[1], following
