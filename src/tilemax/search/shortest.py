"""The shortest line to a tile, first in L, R, U, D order, from any engine's yes-or-no answers."""

from __future__ import annotations

from tilemax.rules import DIRECTIONS, play_move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilemax.search.scheduler import Scheduler

QUICK_MOVES = 8  # lengths up to this are cheap to rule out one by one


class Shortest:
    """`line` is the best so far, and none is shorter than `least`, even if `find` is stopped."""

    def __init__(self, scheduler: Scheduler, cells: bytes, target: int, line: str | None) -> None:
        self.scheduler, self.cells, self.target = scheduler, cells, target
        self.line = line
        self.least = 0

    def find(self, moves: int | None) -> None:
        while self.line is None or self.least < len(self.line):
            length: int | None = self.least
            if self.least > QUICK_MOVES:
                # From above, only one length has to be refuted, and the line improves meanwhile.
                length = moves if self.line is None else len(self.line) - 1
            found = self.scheduler.find_line(self.cells, self.target, length)
            if found is not None:
                self.line = found
            elif length is None or length == moves:
                return
            else:
                self.least = length + 1
        self.put_first_in_order(self.line)

    def put_first_in_order(self, line: str) -> None:
        cells, size = self.cells, self.scheduler.size
        for played in range(len(line)):
            for direction in DIRECTIONS:
                after = play_move(cells, size, direction)
                if direction == line[played]:
                    break
                rest = self.scheduler.find_line(after, self.target, len(line) - played - 1)
                if rest is not None:
                    self.line = line = line[:played] + direction + rest
                    break
            cells = after
