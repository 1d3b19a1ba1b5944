import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench.boards import board as benchmark_board
from tests.support import PRUNED_ENGINES, board_of, boards, enumerate_positions, require
from tilemax import Board, Interrupted, TilemaxError, engines, fewest_moves, solve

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


def test_a_failed_allocation_is_a_clear_error():
    require("portable" in engines(), "the native engine")
    with pytest.raises(TilemaxError, match="set a lower memory cap"):
        solve(DENSE, 28 + 8, memory=2**50, time_limit=60)
