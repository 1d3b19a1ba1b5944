"""Searches without a move limit, or with a large one, against plain enumeration."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench.boards import CLASSES
from bench.boards import board as benchmark_board
from tests.support import PRUNED_ENGINES, board_of, boards, enumerate_positions, random_board
from tilemax import Board, solve
from tilemax.board import cells_of
from tilemax.search import scheduler
from tilemax.search.engines.depth_first import DepthFirst


def sum_bound(board):
    return 1 << sum(map(sum, board)).bit_length() >> 1


@given(boards((2, 3, 4)), st.sampled_from([None, 13, 30, 64, 65, 200, 10**6, 10**400]))
def test_deep_answers_match_enumeration(board, moves):
    tile, line = enumerate_positions(board, moves)
    for engine in PRUNED_ENGINES[0], "python":
        found = solve(board, moves, engine=engine, time_limit=3600)
        assert (found.tile, found.upper_bound, found.proved) == (tile, tile, True)
        assert board.play(found.line).largest == tile
        assert solve(board, moves, engine=engine, shortest=True).line == line


def boards_short_of_their_bound():
    candidates = (random_board(seed, 3, top=6) for seed in range(200))
    moving = (b for b in candidates if b.play("LURD") != b)
    return [b for b in moving if enumerate_positions(b)[0] < sum_bound(b)]


def test_a_bound_out_of_reach_is_refuted_with_or_without_room_for_a_beam(monkeypatch):
    stubborn = boards_short_of_their_bound()
    assert len(stubborn) >= 10
    tiles = [enumerate_positions(board)[0] for board in stubborn]
    assert [solve(board, None).tile for board in stubborn] == tiles
    monkeypatch.setattr(scheduler, "positions_in", lambda memory, size: 20)
    assert [solve(board, None).tile for board in stubborn] == tiles


@given(boards((3,)), st.sampled_from([2, 4, 7, None]), st.sampled_from([4, 10**6]))
def test_depth_first_is_exact_whatever_it_forgets(board, moves, capacity):
    tile, _ = enumerate_positions(board, moves)

    def walk(tile):
        limit = float("inf") if moves is None else moves
        return DepthFirst(3, capacity).find_line(cells_of(board), tile.bit_length() - 1, limit, int)

    if tile > board.largest:
        assert board.play(walk(tile)).largest == tile
        assert moves is None or len(walk(tile)) <= moves
    if tile:
        assert walk(2 * tile) is None


def test_a_stuck_board_keeps_its_tile():
    found = solve(board_of("2 4 / 4 2"), None)
    assert (found.tile, found.line, found.proved) == (4, "", True)


@pytest.mark.parametrize("name", CLASSES)
def test_benchmark_boards_reach_the_sum_of_their_tiles(name):
    board = Board(benchmark_board(name, 11))
    found = solve(board, None, engine="python")
    assert found.proved
    assert found.tile == board.play(found.line).largest == sum_bound(board)
