"""Picks mined boards so that together they expose as many mistakes as possible."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tilemax.cases import layouts
from tilemax.cases.mining import Find, Kind, Miner
from tilemax.cases.probes import Probe, Prober, orientations

FULL_WORTH = 1 << 12


class Option(NamedTuple):
    find: Find
    symmetry: str
    probes: list[Probe]


class Worth(dict[Probe, int]):
    """What one more board with a probe is worth: far less with each that already has it."""

    def __init__(self, *counters: Counter[Probe]) -> None:
        self.counters = counters

    def __missing__(self, probe: Probe) -> int:
        worth = sum(FULL_WORTH >> 3 * covered[probe] for covered in self.counters)
        self[probe] = 3 * worth if probe.common else worth
        return self[probe]

    def of(self, option: Option) -> int:
        return sum(map(self.__getitem__, option.probes))


class Chooser:
    """Remembers what the chosen boards expose, at any size and at each size on its own."""

    def __init__(self, prober: Prober) -> None:
        self.prober = prober
        self.anywhere: Counter[Probe] = Counter()
        self.by_size: dict[int, Counter[Probe]] = {}

    def options_of(self, kind: Kind, find: Find) -> Iterator[Option]:
        turned = list(map(orientations, self.prober(kind, find))) if find.lines else []
        for index, symmetry in enumerate(layouts.SYMMETRIES):
            yield Option(find, symmetry, [probes[index] for probes in turned])

    def choose(
        self, miner: Miner, finds: Iterable[Find], count: int, nudges: int = 0
    ) -> Iterator[Find]:
        """The best board and orientation, `count` times, each after trying `nudges` changes."""
        here = self.by_size.setdefault(miner.size, Counter())
        options = [option for find in finds for option in self.options_of(miner.kind, find)]
        for _ in range(count):
            worth = Worth(self.anywhere, here)
            best = max(options, key=worth.of)
            options.remove(best)
            for _ in range(nudges):
                cells = layouts.nudged(miner.rng, best.find.cells)
                if cells != best.find.cells:
                    changed = self.options_of(miner.kind, miner.examine(cells))
                    best = max(*changed, best, key=worth.of)
            self.anywhere.update(best.probes)
            here.update(best.probes)
            find, symmetry, _ = best
            yield find._replace(
                cells=layouts.transformed(find.cells, find.size, symmetry),
                lines=tuple(layouts.turned_line(line, symmetry) for line in find.lines),
            )
