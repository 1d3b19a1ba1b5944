"""Split searches, on any number of threads, against unsplit ones."""

import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench.boards import board as benchmark_board
from tests.support import PRUNED_ENGINES, boards, enumerate_positions
from tilemax import Board, solve
from tilemax.search import scheduler


@given(boards((3, 4, 5)), st.integers(1, 7), st.sampled_from(PRUNED_ENGINES), st.integers(1, 4))
def test_splitting_every_question_changes_nothing(board, moves, engine, threads):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scheduler, "SOLO_NODES", 0)
        found = solve(board, moves, engine=engine, threads=threads)
        shortest = solve(board, moves, engine=engine, threads=threads, shortest=True)
    assert (found.tile, shortest.line) == enumerate_positions(board, moves)
    assert board.play(found.line).largest == found.tile


@pytest.mark.parametrize("name", ["dense", "low"])
def test_threads_and_a_full_table_change_nothing(name):
    board = Board(benchmark_board(name, 0))
    moves = 14 if PRUNED_ENGINES != ["python"] else 10
    before = threading.active_count()
    answers = {
        (found.tile, found.line)
        for threads, memory in [(1, 256), (2, 256), (5, 1)]
        for found in [solve(board, moves, shortest=True, threads=threads, memory=memory)]
    }
    [(tile, line)] = answers
    assert board.play(line).largest == tile
    assert threading.active_count() == before
