"""The benchmark's sections. Each yields the rows of one table, heading first."""

import shlex
import statistics
import sys
import time
import tracemalloc
from pathlib import Path

import tilemax
from bench.boards import CLASSES
from bench.checking import check, fix, grading, library, wrong
from bench.measure import (
    REPEATS,
    Setup,
    Table,
    agree,
    milliseconds,
    ratio,
    text_of,
    time_process,
    time_search,
)
from tilemax.search.machine import usable_cores

COMMAND = [str(Path(sys.executable).with_name("tilemax"))]
BARE = [sys.executable, "-c", "pass"]
DEEPEST_SECONDS = 10


def speed(setup: Setup) -> Table:
    """Search time on one thread: times as fast as the baseline (mean nodes)."""
    names = [name for name in tilemax.engines() if name != "exhaustive"]
    yield ["moves", "class", "baseline", *names]
    for moves in (5, 10):
        for kind in CLASSES:
            positions, base = setup.boards_of(kind), 0.0
            seconds, nodes = dict.fromkeys(names, 0.0), dict.fromkeys(names, 0)
            for position in positions:
                taken, tile = setup.baseline.run(position, moves)
                base += taken
                for name in names:
                    taken, found = time_search(position, moves, engine=name, threads=1)
                    agree(name, found.tile, tile, position)
                    seconds[name] += taken
                    nodes[name] += found.nodes
            count = len(positions)
            cells = [f"{ratio(base / seconds[n])} ({nodes[n] // count:,})" for n in names]
            yield [str(moves), kind, milliseconds(base / count), *cells]


def against(setup: Setup) -> Table:
    """Search time on one thread: times as fast as the earlier commit."""
    if not setup.earlier:
        sys.exit("this section needs --against COMMIT")
    names = [name for name in tilemax.engines() if name != "exhaustive"]
    yield ["moves", "class", *names]
    versions = (setup.earlier, setup.this)

    def gain(kind: str, moves: int, engine: str, turns: int, repeats: int) -> str:
        theirs = ours = 0.0
        for position in setup.boards_of(kind):
            # By turns, so that both meet the same noise.
            runs = [v.time_search(position, moves, engine, repeats) for v in versions * turns]
            agree("the earlier commit", runs[0][1], runs[1][1], position)
            theirs, ours = theirs + min(runs[::2])[0], ours + min(runs[1::2])[0]
        return f"{theirs / ours:.2f}x"

    for kind in CLASSES:
        runs = {name: (1, 1) if name == "python" else (15, REPEATS) for name in names}
        yield ["10", kind, *(gain(kind, 10, name, *runs[name]) for name in names)]
    yield ["16", "dense", gain("dense", 16, names[0], 2, 1), *[""] * (len(names) - 1)]


def deep(setup: Setup) -> Table:
    """Proved answers with default threads: mean time at 15 moves, slowest without a limit."""
    yield ["class", "15 moves", "of the baseline's 10", "nodes", "no limit", "no limit, python"]
    for kind in CLASSES:
        positions = setup.boards_of(kind)
        base = statistics.mean(setup.baseline.run(position, 10)[0] for position in positions)
        runs = [time_search(position, 15, 1) for position in positions]
        mean = statistics.mean(taken for taken, _ in runs)
        nodes = sum(found.nodes for _, found in runs) // len(runs)
        unlimited = [
            milliseconds(max(time_search(p, None, 1, engine=engine)[0] for p in positions))
            for engine in ("auto", "python")
        ]
        yield [kind, milliseconds(mean), ratio(mean / base), f"{nodes:,}", *unlimited]


def threads(setup: Setup) -> Table:
    """One thread against all cores, on the first four `dense` boards."""
    cores = usable_cores()
    yield ["moves", "1 thread", f"{cores} threads", "gain"]
    for moves, repeats in ((10, 5), (13, 3), (18, 1)):
        one = many = 0.0
        positions = setup.boards_of("dense")[:4]
        for position in positions:
            alone, truth = time_search(position, moves, repeats, threads=1)
            together, found = time_search(position, moves, repeats, threads=cores)
            agree("the threaded search", found.tile, truth.tile, position)
            one, many = one + alone / len(positions), many + together / len(positions)
        yield [str(moves), milliseconds(one), milliseconds(many), f"{one / many:.2f}x"]


def deepest(setup: Setup) -> Table:
    """The most moves proved on all ten `dense` boards within 10 s each, and a partial answer."""
    yield ["moves", "limit", "proved", "slowest", "smallest tile"]

    def attempt(moves: int, limit: int) -> tuple[bool, list[str]]:
        runs = [time_search(p, moves, 1, time_limit=limit) for p in setup.boards_of("dense")]
        proved = sum(found.proved for _, found in runs)
        slowest, tile = max(taken for taken, _ in runs), min(found.tile for _, found in runs)
        cells = [str(moves), f"{limit} s", f"{proved} of 10", milliseconds(slowest), str(tile)]
        return proved == len(runs), cells

    moves, all_proved = 16, True
    while all_proved:
        all_proved, cells = attempt(moves, DEEPEST_SECONDS)
        yield cells
        moves += 1
    yield attempt(28, 4)[1]


def process(setup: Setup) -> Table:
    """Whole processes at five moves, as multiples of `python -c pass` (medians)."""
    submission = setup.baseline.binary.with_name("submission.py")
    submission.write_text(time_process([*COMMAND, "submission"])[1])
    commands = [BARE, COMMAND, [sys.executable, str(submission)]]
    yield ["class", "python -c pass", "tilemax", "submission", "peak memory at 10 moves"]
    for kind in CLASSES:
        times: list[list[float]] = [[] for _ in commands]
        for position in setup.boards_of(kind) * 3:
            for command, its_times in zip(commands, times, strict=True):
                taken, printed = time_process(command, text_of(position))
                its_times.append(taken)
                if command is not BARE:
                    agree(command[-1], int(printed), tilemax.solve(position).tile, position)
        bare, *others = map(statistics.median, times)
        yield [
            kind,
            milliseconds(bare),
            *(ratio(t / bare) for t in others),
            peak_memory(setup.boards_of(kind)[0]),
        ]


def peak_memory(position: tilemax.Board) -> str:
    # A child's peak starts at its parent's size, so a fresh, small parent measures it.
    parent = (
        "import os, sys; child = os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]);"
        "print(os.wait4(child, 0)[2].ru_maxrss >> (20 if sys.platform == 'darwin' else 10))"
    )
    command = [sys.executable, "-S", "-c", parent, *COMMAND, "-k", "10"]
    return time_process(command, text_of(position))[1].split()[-1] + " MB"


def reading(setup: Setup) -> Table:
    """Reading a list of 20x20 boards with titles and answers."""
    yield ["boards", "input", "time", "peak memory"]
    one = f"Case\n{text_of(setup.boards_of('dense')[0])}=> 4096\n\n"
    tilemax.read_boards(one)
    for count in (1000, 10000):
        data = (one * count).encode()
        started = time.perf_counter()
        tilemax.read_boards(data)
        taken = time.perf_counter() - started
        tracemalloc.start()
        tilemax.read_boards(data)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        yield [
            f"{count:,}",
            f"{len(data) / 2**20:.1f} MB",
            milliseconds(taken),
            f"{peak / 2**20:.1f} MB",
        ]


def peer(setup: Setup, template: str, all_moves: list[int]) -> Table:
    """Whole processes: another solver against the `tilemax` command."""
    yield ["moves", "class", "peer", "tilemax", "times as fast"]
    for moves in all_moves:
        command = [word.replace("{moves}", str(moves)) for word in shlex.split(template)]
        for kind in CLASSES:
            positions, theirs, ours = setup.boards_of(kind), 0.0, 0.0
            for position in positions:
                their_time, their_tile = time_process(command, text_of(position))
                our_time, our_tile = time_process([*COMMAND, "-k", str(moves)], text_of(position))
                agree("the peer", int(their_tile), int(our_tile), position)
                theirs, ours = (
                    theirs + their_time / len(positions),
                    ours + our_time / len(positions),
                )
            yield [str(moves), kind, milliseconds(theirs), milliseconds(ours), ratio(theirs / ours)]


SECTIONS = {
    run.__name__: run
    for run in (
        speed,
        against,
        deep,
        process,
        threads,
        reading,
        deepest,
        check,
        wrong,
        fix,
        library,
        grading,
    )
}
