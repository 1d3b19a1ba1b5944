"""Picks mined boards so that together they expose as many mistakes as possible."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tilemax.judge import layouts
from tilemax.judge.mining import TIGHT, Find, Miner
from tilemax.judge.probes import COMMON, gained_by, lost_by
from tilemax.rules import DIRECTIONS

FULL_WORTH = 1 << 12
TRANSLATIONS = {turn: str.maketrans(DIRECTIONS, turn) for turn in layouts.SYMMETRIES}


class Option(NamedTuple):
    find: Find
    symmetry: str
    exposes: list[str]


class Worth(dict[str, int]):
    """What one more board that exposes a mistake is worth: far less with each that already does."""

    def __init__(self, *counters: Counter[str]) -> None:
        self.counters = counters

    def __missing__(self, name: str) -> int:
        self[name] = sum(FULL_WORTH >> 3 * covered[name] for covered in self.counters)
        if name.startswith(COMMON):
            self[name] *= 3
        return self[name]

    def of(self, option: Option) -> int:
        return sum(map(self.__getitem__, option.exposes))


def options_of(kind: str, find: Find) -> Iterator[Option]:
    probe = lost_by if kind == TIGHT else gained_by
    names = " / ".join(probe(find.cells, find.size, find.target, find.lines)) if find.lines else ""
    for symmetry, translation in TRANSLATIONS.items():
        yield Option(find, symmetry, names.translate(translation).split(" / ") if names else [])


class Chooser:
    """Remembers what the chosen boards expose, at any size and at each size on its own."""

    def __init__(self) -> None:
        self.anywhere: Counter[str] = Counter()
        self.by_size: dict[int, Counter[str]] = {}

    def choose(
        self, miner: Miner, finds: Iterable[Find], count: int, nudges: int = 0
    ) -> Iterator[Find]:
        """The best board and orientation, `count` times, each after trying `nudges` changes."""
        here = self.by_size.setdefault(miner.size, Counter())
        options = [option for find in finds for option in options_of(miner.kind, find)]
        for _ in range(count):
            worth = Worth(self.anywhere, here)
            best = max(options, key=worth.of)
            options.remove(best)
            for _ in range(nudges):
                cells = layouts.nudged(miner.rng, best.find.cells)
                if cells != best.find.cells:
                    changed = options_of(miner.kind, miner.examine(cells))
                    best = max(*changed, best, key=worth.of)
            self.anywhere.update(best.exposes)
            here.update(best.exposes)
            find, symmetry, _ = best
            yield find._replace(
                cells=layouts.transformed(find.cells, find.size, symmetry),
                lines=tuple(line.translate(TRANSLATIONS[symmetry]) for line in find.lines),
            )
