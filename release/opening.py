"""Searches for the few small boards that together expose every known fault at five moves.

It plays each fault's model in full, which is far too slow for `check` itself.
"""

from functools import partial
from itertools import islice, product
from random import Random

from tilemax.cases import layouts
from tilemax.cases.contest import Case, case_of
from tilemax.cases.mining import Kind, Miner
from tilemax.cases.plan import OPENING_SIZE, SHARPEST, special_cases
from tilemax.cases.quick_moves import slices_toward
from tilemax.mistakes import moving, searching
from tilemax.mistakes.catalogue import CATALOGUE
from tilemax.mistakes.entry import Game, Model, search
from tilemax.rules import DIRECTIONS, tile_of
from tilemax.search.driver import CONTEST_MOVES
from tilemax.search.lanes import OPPOSITE

AIMED_AT = 30  # faults at a time
STARTS, NUDGES = 120, 1500
# Gaps make no difference to these, so a board exposes them at any size that it is spread to.
BLIND_TO_GAPS = (
    moving.new_tile_takes_the_next,
    moving.far_pair_first,
    moving.one_merge_only,
    moving.rigid_pairs,
)


def never_plays(game: Game, banned: str) -> int:
    """A search that leaves out every line with these moves in a row."""
    layer = {(game.cells, "")}
    for _ in range(game.moves):
        steps = ((now, line + move) for now, line in layer for move in DIRECTIONS)
        layer = {(game.play(now, line[-1]), line[-2:]) for now, line in steps if banned not in line}
    return max(max(now) for now, _ in layer)


def skips_a_lane(game: Game, direction: str, index: int) -> int:
    lane = slices_toward(direction, game.size)[index]

    def play(now: bytes, move: str) -> bytes:
        after = bytearray(game.play(now, move))
        after[lane] = now[lane] if move == direction else after[lane]
        return bytes(after)

    layer = {game.cells}
    for _ in range(game.moves):
        layer = {play(now, move) for now in layer for move in DIRECTIONS}
    return max(map(max, layer))


def faults_at_any_size() -> list[Model]:
    return [
        *(partial(search, slide=s, wrong=move) for s, move in product(BLIND_TO_GAPS, DIRECTIONS)),
        *(partial(search, directions=DIRECTIONS.replace(move, "")) for move in DIRECTIONS),
        *(partial(searching.with_moves, moves=CONTEST_MOVES + more) for more in (-1, 1)),
    ]


def named_faults() -> list[Model]:
    return [model for mistake in CATALOGUE.values() for model in mistake.models(CONTEST_MOVES)]


def unnamed_faults() -> list[Model]:
    in_a_row = [(move * 2, move * 3, move + OPPOSITE[move]) for move in DIRECTIONS]
    return [
        *(partial(never_plays, banned=moves) for some in in_a_row for moves in some),
        *(partial(skips_a_lane, direction=d, index=i) for d, i in product(DIRECTIONS, (0, -1))),
    ]


def exposes(case: Case, fault: Model) -> bool:
    return tile_of(fault(Game(case.cells, case.board.size, CONTEST_MOVES))) != case.answer


class Climber:
    def __init__(self, faults: list[Model], rng: Random) -> None:
        self.faults, self.rng = faults, rng
        self.miners = [Miner(rng, kind, OPENING_SIZE, CONTEST_MOVES) for kind in Kind]
        self.best, self.worth = self.case(bytes([1] * OPENING_SIZE**2)), 0

    def case(self, cells: bytes) -> Case:
        return case_of("sharp", cells, OPENING_SIZE, CONTEST_MOVES)

    def consider(self, cells: bytes) -> None:
        case, worth = self.case(cells), len(self.faults)
        for fault in self.faults:
            worth -= not exposes(case, fault)
            if worth < self.worth:
                return
        self.best, self.worth = case, worth

    def climb(self, known: list[Case]) -> Case:
        """Also from the known boards, since a turned board exposes the turned faults."""
        for case, symmetry in product(known, layouts.SYMMETRIES):
            self.consider(layouts.transformed(case.cells, OPENING_SIZE, symmetry))
        for attempt in range(STARTS * AIMED_AT // len(self.faults)):
            if self.worth < len(self.faults):
                self.consider(self.miners[attempt % 4 == 0].mine().cells)
        for _ in range(NUDGES):
            cells = layouts.nudged(self.rng, self.best.cells)
            if self.worth < len(self.faults) and any(m.examine(cells).lines for m in self.miners):
                self.consider(cells)
        return self.best


def needs_a_move_three_times(rng: Random) -> Case:
    """Too rare for the climber to meet, so this climbs by the share of such winning lines."""
    miner = Miner(rng, Kind.TIGHT, OPENING_SIZE, CONTEST_MOVES)

    def share(cells: bytes) -> float:
        target = case_of("", cells, OPENING_SIZE, CONTEST_MOVES).answer.bit_length() - 1
        lines = list(islice(miner.winning_lines(cells, target, CONTEST_MOVES), 50))
        return max(sum(move * 3 in line for line in lines) for move in DIRECTIONS) / len(lines)

    while True:
        cells = miner.mine().cells
        best = share(cells)
        for _ in range(NUDGES if best else 0):
            changed = layouts.nudged(rng, layouts.nudged(rng, cells))
            if (worth := share(changed)) >= best:
                cells, best = changed, worth
            if best == 1:
                return case_of("sharp", cells, OPENING_SIZE, CONTEST_MOVES)


def opening() -> list[Case]:
    """The first SHARPEST aim at faults that they will also expose on larger boards."""
    rng = Random("opening")
    tiny = [case for size in (1, 2) for case in special_cases(rng, size, CONTEST_MOVES)]
    rare = [needs_a_move_three_times(rng)]
    found: list[Case] = []
    for faults in (faults_at_any_size(), named_faults(), unnamed_faults()):
        while left := [f for f in faults if not any(exposes(case, f) for case in tiny + found)]:
            aims = rng.sample(left, min(AIMED_AT, len(left)))
            found.append(Climber(aims, rng).climb(found + rare))
            print(f"board {len(found)} aimed at {len(left)} faults", flush=True)
            faults = left if len(found) != SHARPEST else []
    return found
