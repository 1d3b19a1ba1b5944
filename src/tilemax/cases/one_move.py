"""The boards on which one move is tested: seeded, each direction in turn, readable ones first."""

from collections.abc import Iterator
from itertools import count, cycle
from random import Random

from tilemax.board import from_cells
from tilemax.cases import layouts
from tilemax.cases.contest import Case
from tilemax.problems import OneMove

FIRST_SIZES = (4, 5, 3, 4, 5, 2)
LATER_SIZES = (1, 20, 4, 6, 3, 9, 5, 13, 4, 19)
# The share of cells with a tile, and the lowest and highest exponent: below 1, from the largest.
KINDS = (
    (0.75, 1, 2),
    (0.6, 1, 3),
    (0.9, -1, 0),
    (1.0, 1, 2),
    (0.4, 1, 2),
    (0.8, -3, 0),
    (0.8, 1, 0),
)


def case_for(problem: OneMove, cells: bytes, size: int, move: str) -> Case:
    board = from_cells(cells, size)
    return Case("one move", board, board.play(move).largest, problem, move)


def drawn(
    problem: OneMove, rng: Random, size: int, move: str, kind: tuple[float, int, int]
) -> Case:
    """Of the allowed size that is nearest."""
    size = min(max(size, problem.sizes[0]), problem.sizes[-1])
    share, *exponents = kind
    low, high = (e if e > 0 else problem.largest_exponent + e for e in exponents)
    return case_for(problem, layouts.scattered(rng, size, share, low, high), size, move)


def any_case(problem: OneMove, rng: Random, size: int) -> Case:
    return drawn(problem, rng, size, rng.choice(problem.directions), rng.choice(KINDS))


def first_cases(problem: OneMove, seed: int) -> Iterator[Case]:
    rng = Random(f"one move {seed}")
    turns = 4 // len(problem.directions)  # a move in one direction gets as many boards as four do
    for size, kind in zip(FIRST_SIZES * turns, cycle(KINDS)):
        yield from (drawn(problem, rng, size, move, kind) for move in problem.directions)


def later_cases(problem: OneMove, seed: int) -> Iterator[Case]:
    """Where an input holds several games, one may leave something behind for the next."""
    rng = Random(f"later moves {seed}")
    for turn, size, kind in zip(count(), cycle(LATER_SIZES), cycle(KINDS)):
        for move in problem.directions:
            case = drawn(problem, rng, size, move, kind)
            if problem.heading and turn % 3 == 2:
                before = any_case(problem, rng, size + rng.randint(0, 2))
                case = case._replace(earlier=before.games)
            yield case


def busy_cases(problem: OneMove, seed: int) -> Iterator[Case]:
    """To watch a program on: small tiles, and much to merge."""
    rng = Random(f"watch a move {seed}")
    for size, kind in zip((7, 5, 4, 4), cycle(KINDS[:2])):
        yield from (drawn(problem, rng, size, move, kind) for move in problem.directions)
