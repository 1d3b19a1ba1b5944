"""Which boards are tested, and in what order: seeded, and small ones first."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, cycle
from random import Random

from tilemax.board import Board, from_cells
from tilemax.cases import layouts, stored
from tilemax.cases.choosing import Chooser
from tilemax.cases.contest import CONTEST_MAX_EXPONENT, CONTEST_MAX_SIZE, Case, case_of
from tilemax.cases.mining import Find, Kind, Miner
from tilemax.cases.probes import Prober
from tilemax.search.driver import CONTEST_MOVES

TIGHT, NEAR_MISS = Kind.TIGHT, Kind.NEAR_MISS
CORE_CASES = 100
# For each small size and kind: boards to keep, boards to choose from, changes to try on each.
SMALL_PLAN = {
    2: {TIGHT: (2, 2, 0), NEAR_MISS: (1, 1, 0)},
    3: {TIGHT: (5, 20, 20), NEAR_MISS: (1, 3, 0)},
    4: {TIGHT: (11, 60, 30), NEAR_MISS: (3, 8, 0)},
    5: {TIGHT: (3, 30, 100), NEAR_MISS: (1, 10, 20)},
}
# At five moves, the stored opening does the work of most of these.
PLAN_AFTER_OPENING = {
    2: {TIGHT: (1, 2, 0)},
    3: {TIGHT: (2, 20, 20), NEAR_MISS: (1, 3, 0)},
}
# At ten moves no board below 4x4 is tight, so those make room for the boards against shortcuts.
PLAN_WITH_SHORTCUTS = {
    2: {TIGHT: (0, 0, 0), NEAR_MISS: (0, 0, 0)},
    3: {TIGHT: (1, 1, 0), NEAR_MISS: (0, 0, 0)},
    4: {TIGHT: (9, 60, 30), NEAR_MISS: (3, 8, 0)},
}
OPENING_SIZE, SHARPEST = 4, 3  # its first boards expose the commonest faults in every direction
LATER_SIZES = (3, 4, 4, 5, 4, 6, 4, 5, 7, None)  # None is any larger size


def all_cases(seed: int, moves: int, prober: Prober) -> Iterator[Case]:
    """An endless stream, of which the first CORE_CASES are planned to expose any mistake."""
    rng, seen = Random(f"later {seed}"), set()
    sizes = (size or rng.randint(8, CONTEST_MAX_SIZE) for size in cycle(LATER_SIZES))
    later = (fresh_case(rng, size, moves) for size in sizes)
    core_rng = Random(f"core {seed}")
    # What the stored boards expose in every direction, they expose however they are turned.
    symmetry = core_rng.choice(layouts.SYMMETRIES)
    first = turned(stored.against_shortcuts(moves, "first"), symmetry)
    spare = turned(stored.against_shortcuts(moves, "spare"), symmetry)
    if moves == CONTEST_MOVES:
        opening = turned(stored.load("opening"), symmetry)
        core = cases_with_opening(core_rng, Chooser(prober), opening, first)
    else:
        core = mined_cases(core_rng, Chooser(prober), moves, first)
    for case in chain(core, spare, later):
        if case.board not in seen:
            seen.add(case.board)
            yield case


def turned(cases: list[Case], symmetry: str) -> list[Case]:
    def board_of(case: Case) -> Board:
        return from_cells(
            layouts.transformed(case.cells, case.board.size, symmetry), case.board.size
        )

    return [case._replace(board=board_of(case)) for case in cases]


def cases_with_opening(
    rng: Random, chooser: Chooser, opening: list[Case], against_shortcuts: list[Case]
) -> Iterator[Case]:
    moves, sharpest = CONTEST_MOVES, [case.cells for case in opening[:SHARPEST]]
    yield from chain(special_cases(rng, 1, moves), special_cases(rng, 2, moves), opening)
    for size in range(2, CONTEST_MAX_SIZE + 1):
        if size > 2:
            yield from special_cases(rng, size, moves)
        for kind, counts in PLAN_AFTER_OPENING.get(size, {}).items():
            finds = mine_and_choose(chooser, Miner(rng, kind, size, moves), *counts)
            yield from (case_from(find, kind, moves) for find in finds)
        if size > OPENING_SIZE:
            for cells in (*map(layouts.raised, sharpest[:-1]), sharpest[-1]):
                yield case_of("sharp", layouts.spread(rng, cells, OPENING_SIZE, size), size, moves)
        yield from (case for case in against_shortcuts if case.board.size == size)


def mined_cases(
    rng: Random, chooser: Chooser, moves: int, against_shortcuts: list[Case]
) -> Iterator[Case]:
    sharpest: dict[Kind, list[Find]] = {TIGHT: [], NEAR_MISS: []}
    plan = SMALL_PLAN | PLAN_WITH_SHORTCUTS if against_shortcuts else SMALL_PLAN
    for size in range(1, CONTEST_MAX_SIZE + 1):
        yield from special_cases(rng, size, moves)
        if size == 1:
            continue
        for kind in (TIGHT, NEAR_MISS):
            miner = Miner(rng, kind, size, moves)
            if size in plan:
                finds = mine_and_choose(chooser, miner, *plan[size][kind])
            else:
                finds = large_finds(chooser, miner, sharpest[kind], bool(against_shortcuts))
            for find in finds:
                if size == layouts.SMALL:
                    sharpest[kind].append(find)
                yield case_from(find, kind, moves)
        yield from (case for case in against_shortcuts if case.board.size == size)


def case_from(find: Find, kind: Kind, moves: int) -> Case:
    return case_of(kind if find.lines else "random", find.cells, find.size, moves)


def mine_and_choose(
    chooser: Chooser, miner: Miner, keep: int, choices: int, nudges: int = 0
) -> Iterator[Find]:
    if miner.moves > CONTEST_MOVES + 1:  # long lines cost more to mine, and break more easily
        choices, nudges = max(keep, choices // 3), 0
    return chooser.choose(miner, [miner.mine() for _ in range(choices)], keep, nudges)


def large_finds(
    chooser: Chooser, miner: Miner, sharpest: list[Find], leaves_room: bool
) -> Iterator[Find]:
    """The sharpest small boards spread out to this size, and crowded boards of its own."""
    size = miner.size
    for find in sharpest[: 1 if leaves_room else 2]:
        yield find._replace(cells=layouts.spread(miner.rng, find.cells, find.size, size), size=size)
    if miner.kind == TIGHT and size == CONTEST_MAX_SIZE:
        yield from mine_and_choose(chooser, miner, keep=2 if leaves_room else 3, choices=9)
    elif miner.kind == TIGHT and not leaves_room:
        yield miner.mine()


def special_cases(rng: Random, size: int, moves: int) -> Iterator[Case]:
    return (case_of(name, cells, size, moves) for name, cells in special_boards(rng, size))


def special_boards(rng: Random, size: int) -> Iterator[tuple[str, bytes]]:
    cells = size * size
    if size == 1:
        yield "one-cell", bytes([rng.randint(2, 4)])
        yield "one-cell", bytes([CONTEST_MAX_EXPONENT])
    elif size == 2:
        yield "one-tile", bytes(rng.sample([1, 0, 0, 0], cells))
        yield "nothing-moves", layouts.stuck_board(rng, size, cells - 1)
        yield "all-equal", bytes([CONTEST_MAX_EXPONENT] * cells)
    elif size == 3:
        yield "nothing-moves", layouts.stuck_board(rng, size, 0)
        yield "nothing-merges", layouts.unmergeable_board(rng, size)
    elif size == 4:
        small = layouts.scattered(rng, size, 0.8, 1, 2)
        yield "largest-never-merges", bytes([*small[:-1], CONTEST_MAX_EXPONENT])
    elif size == CONTEST_MAX_SIZE:
        yield "largest-answer", bytes([CONTEST_MAX_EXPONENT] * cells)
        yield "slow-dense", layouts.scattered(rng, size, 1.0, 1, CONTEST_MAX_EXPONENT)
        # One tile far above the rest defeats the usual "doubles at most" prune.
        lone = bytearray(layouts.scattered(rng, size, 1.0, 1, 3))
        lone[rng.randrange(cells)] = CONTEST_MAX_EXPONENT
        yield "slow-lone", bytes(lone)


@lru_cache(maxsize=4)
def full_case(seed: int, moves: int) -> Case:
    """Of the largest size. Its answer comes from the ends of rows, which a smaller array loses."""
    size = CONTEST_MAX_SIZE
    cells = bytearray(layouts.scattered(Random(f"full {seed}"), size, 1.0, 1, 3))
    # In C these spill into a later row, and are overwritten when that is read.
    cells[size - 2 : size] = [CONTEST_MAX_EXPONENT - 1] * 2
    cells[2 * size - 1] = CONTEST_MAX_EXPONENT
    return case_of("full", bytes(cells), size, moves)


def fresh_case(rng: Random, size: int, moves: int) -> Case:
    """One board of a random kind."""
    kind = rng.choice((TIGHT, TIGHT, NEAR_MISS, None)) if size > 2 else None
    if kind is None:
        return case_of("random", layouts.any_board(rng, size), size, moves)
    return case_of(kind, Miner(rng, kind, size, moves).mine().cells, size, moves)
