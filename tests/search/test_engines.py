"""Every engine against `exhaustive`, and against answers worked out from the rules."""

import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import (
    PRUNED_ENGINES,
    board_of,
    boards,
    enumerate_positions,
    random_board,
    symmetries,
)
from tilemax import Board, engines, solve

VECTOR_EDGES = (1, 2, 15, 16, 17, 31, 32)
every_engine = pytest.mark.parametrize("engine", engines())


def assert_all_find(board, moves, tile, shortest_line):
    for engine in PRUNED_ENGINES:
        found = solve(board, moves, engine=engine)
        assert (found.tile, found.upper_bound, found.proved) == (tile, tile, True), engine
        assert len(found.line) <= moves
        assert board.play(found.line).largest == tile
        assert solve(board, moves, engine=engine, shortest=True).line == shortest_line, engine


def assert_all_match_exhaustive(board, moves):
    truth = solve(board, moves, engine="exhaustive", shortest=True)
    assert_all_find(board, moves, truth.tile, truth.line)


@pytest.mark.skipif(os.environ.get("TILEMAX_REQUIRE_NATIVE") != "1", reason="native is optional")
def test_native_engine_loaded():
    assert "portable" in engines()


@settings(max_examples=150)
@given(boards(), st.sampled_from([5, 4, 3, 2, 1, 0]))
def test_small_boards(board, moves):
    assert_all_match_exhaustive(board, moves)


@given(boards(VECTOR_EDGES), st.sampled_from([3, 2]))
def test_sizes_at_vector_edges(board, moves):
    assert_all_match_exhaustive(board, moves)


@pytest.mark.parametrize("size", range(1, 33))
@pytest.mark.parametrize("fill", [1.0, 0.2])
def test_every_size_at_depth(size, fill):
    board = random_board(size, size, fill, top=5)
    truth = solve(board, 7, engine="python", shortest=True)
    assert_all_find(board, 7, truth.tile, truth.line)


@pytest.mark.parametrize("size", [4, 5, 6, 9, 17])
def test_twins_that_differ_by_their_triples(size):
    """Two kinds of tile make many odd runs, of critical tiles and of their halves."""
    for seed in range(150 // size):
        assert_all_match_exhaustive(random_board(seed, size, 0.9, top=2), 3 + seed % 2)


@pytest.mark.skipif("portable" not in engines(), reason="only the native engines sweep")
@pytest.mark.parametrize("size", [9, 10, 11, 14, 17, 20])
@pytest.mark.parametrize(("fill", "top"), [(1.0, 2), (1.0, 10), (0.5, 4), (0.9, 30)])
def test_sweeps_agree_with_the_depth_first_search(size, fill, top):
    """With many kinds of tile, few moves merge, and a sweep gives up.

    Empty rows and columns at the edge change no answer, and a board of 21 is not swept."""
    for moves in (10, 11, 13):
        board = random_board(moves, size, fill, top, base=10 * (moves % 2))
        wider = [[*row, *[0] * (21 - size)] for row in board.rows] + [[0] * 21] * (21 - size)
        truth = solve(wider, moves, shortest=True)
        for engine in engines()[: engines().index("python")]:
            assert board.play(solve(board, moves, engine=engine).line[:moves]).largest == truth.tile
            assert solve(board, moves, engine=engine, shortest=True).line == truth.line


@given(boards((3, 4)), st.integers(6, 12))
def test_depths_where_the_table_matters(board, moves):
    assert_all_find(board, moves, *enumerate_positions(board, moves))


@settings(max_examples=25)
@given(boards((3, 5, 8, 17, 20)))
def test_rotations_and_reflections_agree(board):
    tiles = {solve(b, 6, engine=name).tile for b in symmetries(board) for name in PRUNED_ENGINES}
    assert len(tiles) == 1


@every_engine
@pytest.mark.parametrize(
    ("text", "moves", "tile", "line"),
    [
        ("2 2 2 / 4 4 4 / 8 8 8", 5, 16, "L"),
        ("0 0 / 0 0", 5, 0, ""),
        ("16", 5, 16, ""),
        ("2 4 / 4 2", 5, 4, ""),
        ("2 2 / 2 2", 0, 2, ""),
        ("2 2 / 2 2", 1, 4, "L"),
        ("2 2 / 2 2", 2, 8, "LU"),
        ("2 0 / 2 0", 5, 4, "U"),
        # Only a repeated direction gathers this row.
        ("2 2 4 8 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0", 3, 16, "LLL"),
    ],
)
def test_known_answers(engine, text, moves, tile, line):
    found = solve(board_of(text), moves, engine=engine, shortest=True)
    assert (found.tile, found.line, found.engine) == (tile, line, engine)


@every_engine
def test_a_direction_may_have_to_repeat(engine):
    assert solve(board_of("2 0 2 2 / 4 8 4 4 / 0 2 2 4 / 2 0 2 2"), engine=engine).tile == 32


@pytest.mark.parametrize("engine", PRUNED_ENGINES)
def test_largest_board_of_largest_tiles_doubles_every_move(engine):
    assert solve(Board([[2**40] * 32] * 32), 11, engine=engine).tile == 2**50


@every_engine
@pytest.mark.parametrize("size", [16, 17, 32])
def test_far_corners_meet(engine, size):
    rows = [[0] * size for _ in range(size)]
    rows[0][-1] = rows[-1][0] = 2
    assert [solve(rows, moves, engine=engine).tile for moves in (1, 2)] == [2, 4]
