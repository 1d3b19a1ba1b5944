import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import boards, lines
from tilemax import Board
from tilemax.board import cells_of
from tilemax.rules import trace_move


def first_row_after(row, move):
    return list(Board([row] + [[0] * len(row)] * (len(row) - 1)).play(move).rows[0])


@pytest.mark.parametrize(
    ("row", "move", "after"),
    [
        ([2, 2, 2, 2], "L", [4, 4, 0, 0]),
        ([2, 2, 4], "L", [4, 4, 0]),
        ([4, 2, 2], "L", [4, 4, 0]),
        ([2, 2, 2], "L", [4, 2, 0]),
        ([2, 2, 2], "R", [0, 2, 4]),
        ([2, 0, 0, 2], "R", [0, 0, 0, 4]),
        ([2, 4, 2], "L", [2, 4, 2]),
        ([4, 2, 2, 8], "L", [4, 4, 8, 0]),
        ([2**40, 2**40], "L", [2**41, 0]),
    ],
)
def test_one_row(row, move, after):
    assert first_row_after(row, move) == after


@given(boards(), lines)
def test_moves_keep_the_sum_and_at_most_double(board, line):
    after = board.play(line)
    assert sum(map(sum, after)) == sum(map(sum, board))
    assert board.largest <= after.largest <= board.largest << len(line)


@given(boards(), lines)
def test_rules_are_the_same_in_every_direction(board, line):
    def turned(board):
        return Board(zip(*board.rows[::-1], strict=True))

    small = Board([[min(tile, 1024) for tile in row] for row in board])
    clockwise = line.translate(str.maketrans("LURD", "URDL"))
    assert turned(small).play(clockwise) == turned(small.play(line))


@given(boards(), st.sampled_from("LRUD"))
def test_trace_accounts_for_every_tile_once(board, move):
    before = [tile for row in board for tile in row]
    after = [tile for row in board.play(move) for tile in row]
    trace = trace_move(cells_of(board), board.size, move)
    sources = sorted(source for group in trace.values() for source in group)
    assert sources == [cell for cell, tile in enumerate(before) if tile]
    assert after == [sum(before[s] for s in trace.get(cell, ())) for cell in range(len(after))]
