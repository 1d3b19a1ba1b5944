"""Rows and results as people post them."""

import json

import pytest

from tests.support import assert_refused, tilemax
from tilemax import read_boards

LITERALS = """\
board = [[2,0,2],[0,0,0],[4,4,4]]
direction = "right"
answer = [[0,0,4],[0,0,0],[0,4,8]]"""
AFTER = "2 0\n2 4\n=> after one up\n4 4\n0 0\n"


@pytest.mark.parametrize(
    ("text", "moves", "line", "last"),
    [
        ("[2,4,4,0,16]", ["L"], "L", [2, 8, 16, 0, 0]),
        ("2 2 2 0", ["right"], "R", [0, 0, 2, 4]),
        ("[4,0,0,4] -> [8,0,0,0]", [], "L", [8, 0, 0, 0]),
        ("4 4 4 → 0 4 8", [], "R", [0, 4, 8]),
        ("Example 1:\n[4,0,0,4] -> [8,0,0,0]", [], "L", [8, 0, 0, 0]),
        ("# Saved 2026-06-12\n1. [4,0,0,4] -> [0,0,0,8]", [], "R", [0, 0, 0, 8]),
        ("\x1b[32m[4,0,0,4]\x1b[0m -> [8,0,0,0]", [], "L", [8, 0, 0, 0]),
        ("왼쪽으로: [2, 2, 4]", [], "L", [4, 4, 0]),
    ],
)
def test_a_lane_is_played(text, moves, line, last):
    done = tilemax("replay", "-", *moves, "--json", stdin=text)
    played = json.loads(done.stdout)
    assert (done.returncode, played["line"], played["lanes"][-1]) == (0, line, last)


@pytest.mark.parametrize("text", [LITERALS, AFTER, "[2,2,0] -> [4,0,0]\n[2,0,2] -> [0,0,4]"])
def test_a_posted_result_is_confirmed(text):
    done = tilemax("replay", "-", stdin=text)
    assert (done.returncode, "the posted result is right" in done.stderr) == (0, True)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[2,2,4] -> [8,0,0]", "no single move"),
        (LITERALS.replace("[0,4,8]", "[0,8,4]"), "is wrong: right"),
    ],
)
def test_a_wrong_result_is_said_to_be(text, said):
    done = tilemax("replay", "-", stdin=text)
    assert (done.returncode, said in done.stderr) == (1, True)


@pytest.mark.parametrize("text", [LITERALS, AFTER])
def test_a_result_is_no_second_board(text):
    assert len(read_boards(text)) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2 4 4 0 16", "one row of 5 cells, or a size and a board"),
        ("[2,2,0] -> [4,0]", "another length"),
        ("[2,3,0]", "not a tile"),
        ("[2,2] -> [4,0]\n[2,x,0] -> [2,0,0]", "line 2: this is not a row of tiles"),
    ],
)
def test_what_is_unclear_is_refused(text, cause):
    assert_refused(tilemax("replay", "-", "L", stdin=text), cause)


def test_a_size_above_one_row_is_no_title():
    assert_refused(tilemax("replay", "-", "U", stdin="N = 2\n2 4 2 4"), "line 2")


def test_only_the_file_is_required():
    assert_refused(tilemax("replay"), "required: FILE (")
