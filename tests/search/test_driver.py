import gc
import pickle
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench.boards import board as benchmark_board
from tests.support import PRUNED_ENGINES, board_of, boards, enumerate_positions, require
from tilemax import Board, Interrupted, TilemaxError, engines, fewest_moves, solve
from tilemax.search import machine
from tilemax.search.budget import OutOfTime
from tilemax.search.engines import registry

DENSE = Board(benchmark_board("dense", 0))


def test_solution_is_a_value():
    found = solve([[2, 2], [4, 0]])
    assert found == solve(numpy.array([[2, 2], [4, 0]]), numpy.int64(5))
    assert pickle.loads(pickle.dumps(found)) == found
    assert found.engine == engines()[0]
    assert repr(found).startswith("Solution(tile=8, line=")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"moves": -1}, "moves must be"),
        ({"moves": 2.5}, "moves must be"),
        ({"moves": True}, "moves must be"),
        ({"engine": "gpu"}, 'no engine "gpu"'),
        ({"threads": 0}, "threads must be"),
        ({"memory": 0}, "memory"),
        ({"time_limit": 0}, "time limit must be"),
        ({"time_limit": float("nan")}, "time limit must be"),
        ({"time_limit": "1"}, "time limit must be"),
        ({"progress": True}, "progress must be"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    with pytest.raises(TilemaxError, match=cause):
        solve([[2]], **arguments)


def test_callers_on_several_threads_get_their_own_answers():
    many = [benchmark_board("mid", seed) for seed in range(16)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda rows: solve(rows, 9), many)) == [solve(b, 9) for b in many]


@given(boards((2, 3, 4)), st.sampled_from(PRUNED_ENGINES))
def test_fewest_moves_matches_enumeration(board, engine):
    tile, line = enumerate_positions(board)
    if tile:
        route = fewest_moves(board, tile, engine=engine)
        assert (route.line, route.moves, route.lower_bound) == (line, len(line), len(line))
        assert route.proved
    beyond = fewest_moves(board, max(2, 2 * tile), engine=engine)
    assert (beyond.line, beyond.moves, beyond.proved) == (None, None, True)
    if line:
        assert fewest_moves(board, tile, len(line), engine=engine).line == line
        assert fewest_moves(board, tile, len(line) - 1, engine=engine).line is None


def test_a_larger_tile_meets_the_target():
    assert fewest_moves(board_of("8 0 / 0 0"), 4).moves == 0


@pytest.mark.parametrize("target", [0, 1, 6, -2, "2", None])
def test_target_must_be_a_tile(target):
    with pytest.raises(TilemaxError, match="target must be"):
        fewest_moves([[2]], target)


@pytest.mark.parametrize("engine", engines())
def test_time_limit_gives_an_honest_partial_answer(engine):
    found = solve(DENSE, 26, engine=engine, time_limit=0.3)
    assert not found.proved
    assert DENSE.play(found.line).largest == found.tile < found.upper_bound
    assert len(found.line) <= 26


def test_an_unfinished_count_is_not_proved():
    route = fewest_moves(DENSE, 65536, time_limit=0.3)
    assert not route.proved
    assert route.moves is None or route.lower_bound < route.moves


def test_an_unfinished_shortest_line_is_not_proved():
    assert not solve(DENSE, None, shortest=True, time_limit=0.3).proved


def test_progress_reports_and_an_interrupt_keeps_the_best():
    reports = []

    def interrupt_third(progress):
        reports.append(progress)
        if len(reports) == 3:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as caught:
        solve(DENSE, 20, progress=interrupt_third)
    best = caught.value.result
    assert not best.proved
    assert DENSE.play(best.line).largest == best.tile == reports[-1].tile
    assert reports[0].nodes < reports[-1].nodes
    assert all(0 <= report.done <= 1 and report.tile < report.upper_bound for report in reports)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space")
def test_a_failed_allocation_is_a_clear_error():
    require("portable" in engines(), "the native engine")
    script = f"""
import resource, tilemax
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + (48 << 20),) * 2)
try:
    tilemax.solve({DENSE.rows}, 22, memory=128, threads=1)
except tilemax.TilemaxError as error:
    print(error)
"""
    assert b"set a lower memory cap" in subprocess.check_output([sys.executable, "-c", script])


@pytest.fixture
def tables(monkeypatch):
    """The size of each table that the kernel was given, and a weak reference to its engine."""
    require("portable" in engines(), "the native engine")
    made = []

    class Recorded(registry.Native):
        def __init__(self, name, size, table_bytes):
            super().__init__(name, size, min(table_bytes, 1 << 20))
            made.append((table_bytes, weakref.ref(self)))

    monkeypatch.setattr(registry, "Native", Recorded)
    return made


def test_no_table_is_larger_than_the_machine(tables, monkeypatch):
    assert 0 < machine.within_memory(2**70) < psutil.virtual_memory().total
    monkeypatch.setattr(machine, "memory_limits", lambda: [8 << 30, 300 << 20])
    engine = registry.create_engine("portable", 20, 36, 2**70)
    assert [(size, reference()) for size, reference in tables] == [(100 << 20, engine)]
    assert registry.positions_in(2**70, 20) == registry.positions_in(100 << 20, 20)


@pytest.mark.parametrize("ending", [None, OutOfTime, KeyboardInterrupt, ValueError])
def test_a_table_is_freed_without_the_garbage_collector(tables, monkeypatch, ending):
    monkeypatch.setattr("tilemax.search.budget.SECONDS_BETWEEN_REPORTS", 0)

    def progress(_):
        if ending:
            raise ending

    gc.disable()
    try:
        with suppress(KeyboardInterrupt, ValueError):
            solve(DENSE, 10, shortest=True, progress=progress)
        assert {reference() for _, reference in tables} == {None}
    finally:
        gc.enable()


@pytest.mark.parametrize("kind", [MemoryError, OverflowError])
def test_a_callbacks_own_error_is_passed_on(kind):
    def progress(_):
        raise kind("mine")

    with pytest.raises(kind, match="mine"):
        solve(DENSE, 26, progress=progress)


def test_results_turn_into_dictionaries():
    found = solve([[2, 2], [0, 0]], engine="python").to_dict()
    assert list(found) == ["tile", "line", "proved", "upper_bound", "nodes", "engine"]
    assert (found["tile"], found["line"]) == (4, "L")
    assert fewest_moves([[2, 2], [0, 0]], 4).to_dict()["moves"] == 1
