"""What the catalogue knows of one mistake, and what its models play on."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import combinations, product
from typing import NamedTuple

from tilemax.cases import quick_moves
from tilemax.cases.probes import Trait
from tilemax.cases.quick_moves import Slide, rightly
from tilemax.finding import Area
from tilemax.phrase import Phrase
from tilemax.rules import DIRECTIONS
from tilemax.source import Language

# Every set of directions, the likeliest first.
DIRECTION_SETS = [
    "".join(some) for count in (4, 2, 1, 3) for some in combinations(DIRECTIONS, count)
]
remembered_play = lru_cache(maxsize=1 << 15)(quick_moves.play)


class Game:
    """A board for a model to play. It counts the moves, which measures work without a clock."""

    def __init__(self, cells: bytes, size: int, moves: int) -> None:
        self.cells, self.size, self.moves = cells, size, moves
        self.played = 0

    def play(self, cells: bytes, direction: str, slide: Slide = rightly) -> bytes:
        self.played += 1
        return remembered_play(cells, self.size, direction, slide)


# The exponent that a program with the mistake would print, or 0 where it would print
# whatever its answer variable started as.
Model = Callable[[Game], int]


class WrongSlide(NamedTuple):
    """A wrong way to move one lane, and how to probe a board for it."""

    slide: Slide
    loses: bool = False  # replay the winning lines with it, one direction at a time
    loses_together: tuple[str, ...] = ()  # search with it in each of these sets of directions
    gains_together: tuple[str, ...] = ()  # likewise, for a tile that the rules do not give


@dataclass(frozen=True)
class Mistake:
    id: str
    area: Area
    title: Phrase
    cause: Phrase
    remedy: Phrase
    slides: tuple[WrongSlide, ...] = ()
    searches: Callable[[int], Iterable[Model]] = lambda moves: ()
    traits: tuple[Trait, ...] = ()  # of the winning lines on boards that expose it
    only_in: Language | None = None
    kind_of: str | None = None  # the mistake that it is a special case of, and has its answers

    def models(self, moves: int) -> Iterator[Model]:
        for wrong, way in product(DIRECTION_SETS, self.slides):
            yield partial(search, slide=way.slide, wrong=wrong)
        yield from self.searches(moves)


def wrong_directions(model: Model) -> str:
    """Those in which the model slides wrongly."""
    return str(model.keywords.get("wrong", "")) if isinstance(model, partial) else ""


def search(
    game: Game, slide: Slide = rightly, wrong: str = "", directions: str = DIRECTIONS
) -> int:
    """The exhaustive search over `directions`, in which the `wrong` ones move by `slide`."""
    slides = {move: slide if move in wrong else rightly for move in directions}
    seen = layer = {game.cells}
    for _ in range(game.moves):
        layer = {game.play(now, move, slides[move]) for now in layer for move in directions} - seen
        seen = seen | layer
    return max(map(max, seen))
