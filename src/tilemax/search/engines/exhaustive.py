"""The plainest solver: play all 4^K lines. The other engines are tested against it."""

from collections.abc import Callable, Iterator

from tilemax.rules import DIRECTIONS, play_move


def every_line(cells: bytes, size: int, moves: int, line: str = "") -> Iterator[tuple[str, bytes]]:
    """Each line of at most `moves` moves, with the cells that it leads to."""
    yield line, cells
    if moves > 0:
        for direction in DIRECTIONS:
            after = play_move(cells, size, direction)
            yield from every_line(after, size, moves - 1, line + direction)


class Exhaustive:
    def __init__(self, size: int) -> None:
        self.size = size

    def find_line(
        self, cells: bytes, target: int, moves: int, tick: Callable[[int], None]
    ) -> str | None:
        for line, after in every_line(cells, self.size, moves):
            tick(1)
            if max(after) >= target:
                return line
        return None
