"""The one-file contest solution: the `python` engine's own source, and a few lines to run it."""

from importlib.resources import files

from tilemax.errors import TilemaxError, excerpt, whole_number
from tilemax.phrase import Phrase
from tilemax.search.engines.registry import MAX_ENGINE_MOVES

HEADER = '''\
#!/usr/bin/env python3
"""The largest tile that at most {moves} moves of 2048 can make when no new tiles appear.

Reads the size and the rows from standard input. Asks of each next larger tile whether some
line of moves makes it, and leaves a line as soon as the tiles left cannot add up to it.
Written by `tilemax submission`; runs on CPython 3.8 or later, and on PyPy3.
"""

from __future__ import annotations

from collections.abc import Callable

'''
MAIN = """

MOVES = {moves}


def main() -> None:
    size = int(input())
    tiles = [int(word) for _ in range(size) for word in input().split()]
    cells = bytes([max(tile.bit_length() - 1, 0) for tile in tiles])
    search = Pruned(size, capacity=200_000)
    best = max(cells)
    while search.find_line(cells, best + 1, MOVES, tick=lambda nodes: None):
        best += 1
    print(2**best if best else 0)


if __name__ == "__main__":
    main()
"""


def submission_source(moves: int) -> str:
    if whole_number("moves", moves, 0) > MAX_ENGINE_MOVES:
        raise TilemaxError(
            Phrase(
                "moves must be at most {most} here, not {moves}",
                most=MAX_ENGINE_MOVES,
                moves=excerpt(moves),
            )
        )
    lanes = source_from("lanes.py", "# A tile is")
    engine = source_from("engines/pruned.py", "NODES_BETWEEN_TICKS =")
    return f"{HEADER}{lanes}\n\n{engine}{MAIN}".replace("{moves}", str(moves))


def source_from(module: str, start: str) -> str:
    """A module of the search without its docstring and imports, which end at `start`."""
    text = files("tilemax.search").joinpath(module).read_text(encoding="utf-8")
    return text[text.index(start) :]
