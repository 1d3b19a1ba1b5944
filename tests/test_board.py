import base64
import copy
import itertools
import pickle

import numpy
import pytest

from tilemax import Board, BoardError, PostedBoard, TilemaxError

ROWS = [[2, 0], [2, 4]]
FIRST_RELEASE_PICKLE = (
    "gASVbAAAAAAAAABdlCiMDXRpbGVtYXguYm9hcmSUjAVCb2FyZJSTlCmBlEMEAQABApRLAoaUYowXdGlsZW1heC5y"
    "ZWFkaW5nLmNvbnRlc3SUjAtQb3N0ZWRCb2FyZJSTlCmBlChDBAEAAQKUSwJLAUsIdJRiZS4="
)


def test_is_an_immutable_value():
    board = Board(ROWS)
    assert board == Board(((2, 0), (2, 4))) == pickle.loads(pickle.dumps(board))
    assert board == copy.deepcopy(board) == eval(repr(board))
    assert len({board, Board(ROWS), board.play("U")}) == 2
    with pytest.raises(AttributeError):
        board.size = 3
    assert (board.size, board.largest, str(board)) == (2, 4, "2\n2 0\n2 4")


def test_becomes_a_numpy_array():
    assert numpy.asarray(Board(ROWS)).tolist() == ROWS
    assert numpy.asarray(Board([[2**40]])).dtype == numpy.int64
    assert numpy.array(Board(ROWS), float).dtype == float


def test_boards_pickled_by_the_first_release_open():
    plain, posted = pickle.loads(base64.b64decode(FIRST_RELEASE_PICKLE))
    assert plain == posted == Board(ROWS)
    assert (type(posted), posted.line_number, posted.posted_answer) == (PostedBoard, 1, 8)


@pytest.mark.parametrize("kind", ["int64", "uint8", "float32"])
def test_takes_numpy_arrays(kind):
    assert Board(numpy.array(ROWS, kind)) == Board(ROWS)
    assert Board([list(row) for row in numpy.array(ROWS, kind)]) == Board(ROWS)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([], "at least one row"),
        ([[2, 2]], "not square"),
        ([[2, 2], [2]], "row 2 has 1 cell"),
        ([[1]], "1 is not a tile"),
        ([[-2]], "-2 is not a tile"),
        ([[4.5]], "4.5 is not a tile"),
        ([[2**41]], "not a tile"),
        ([[10**5000]], "not a tile"),
        ([[float("nan")]], "not a tile"),
        ([["2"]], "not a number"),
        ([[False]], "not a number"),
        (numpy.zeros((1, 1), bool), "not a number"),
        ([[None]], "not a number"),
        ([[[2]]], "not a number"),
        ([2], "must be a sequence"),
        ("2", "must be a sequence"),
        (None, "must be a sequence"),
        ([[2] * 33] * 33, "larger than 32x32"),
        (itertools.repeat([2]), "larger than 32x32"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refuses_what_is_no_board(rows, cause):
    with pytest.raises(BoardError, match=cause):
        Board(rows)


@pytest.mark.parametrize("line", ["UR", "ur", "up,right", "Up Right", "↑→", "⬆️, r", "위 오른쪽"])
def test_reads_lines_as_people_write_them(line):
    assert Board(ROWS).play(line) == Board([[0, 8], [0, 0]])


@pytest.mark.parametrize("line", ["LX", "lefty", "1", "L;R", None])
def test_refuses_other_lines(line):
    with pytest.raises(TilemaxError, match="move"):
        Board(ROWS).play(line)
