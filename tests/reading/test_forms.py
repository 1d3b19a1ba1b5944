"""Each form that the reader takes or refuses, by example."""

import json
import pickle
from pathlib import Path

import numpy
import pytest

from tests.support import board_of, random_board
from tilemax import Board, BoardError, read_boards, solve

PASTED = json.loads((Path(__file__).parent / "pasted.json").read_text(encoding="utf-8"))
ROWS = "2 0 2\n4 8 4\n0 16 8\n"
SIZED = "3\n" + ROWS
BOARD = board_of("2 0 2 / 4 8 4 / 0 16 8")
FOUR = "4\n" + "2 0 0 4\n" * 4


@pytest.mark.parametrize("case", PASTED, ids=lambda case: case["name"])
def test_pasted_examples(case):
    data = case["text"].encode(case.get("encoding", "utf-8"))
    if "refused" in case:
        with pytest.raises(BoardError, match=case["refused"]) as caught:
            read_boards(data)
        assert caught.value.line == case.get("line", caught.value.line)
        return
    boards = read_boards(data)
    assert [solve(board).tile for board in boards] == case["tiles"]
    wrong = [b.posted_answer not in (None, t) for b, t in zip(boards, case["tiles"], strict=True)]
    assert any(wrong) == case.get("warns", False)


@pytest.mark.parametrize(
    "text",
    [
        "3 / 2 0 2 / 4 8 4 / 0 16 8",
        "2 0 2 4 8 4 0 16 8",
        "[2, 0, 2, 4, 8, 4, 0, 16, 8]",
        "[2 0 2; 4 8 4; 0 16 8]",
        "2,0,2;4,8,4;0,16,8",
        "입력: 3 2 0 2 4 8 4 0 16 8",
        "N = 3\n" + ROWS,
        "3x3\n" + ROWS,
        r"입력: 3\r\n2 0 2\r\n4 8 4\r\n0 16 8\r\n",
        r"// 2\t0\t2\n4\t8\t4\n0\t16\t8",
        pytest.param("word " * 30_000 + "\n" + ROWS.replace(" ", " " * 60_000), id="long lines"),
        "3 x 3\n" + ROWS,
        "1.\n" + SIZED,
        "[1]\n" + SIZED,
        "(2)\n" + SIZED,
        "# 1\n" + SIZED,
        "## 2\n\n" + SIZED,
        "반례 2\n" + ROWS,
        "2. 2048 게임\n" + ROWS,
        "[백준 12100] 2048 (Easy)\n2021. 3. 14.\nhttps://example.org/2/4\n" + SIZED,
        "Date: 2024 12 25\nI merged at (2, 4), I think.\n" + SIZED + "Thanks!\n",
        "입출력 예\n" + SIZED,
        "/*\n * 3\n * 2 0 2\n * 4 8 4\n * 0 16 8\n */",
        "> 2 0 2\n> 4 8 4\n> 0 16 8",
        "3 // size\n2 0 2 # top\n4 8 4\n0 16 8",
        "row 1: 2 0 2\nrow 2: 4 8 4\nrow 3: 0 16 8",
        "\t3\n\t2 0 2\n\t\t\t\n\t4 8 4\n\t0 16 8\n\t\n\t\n",
        "\t2\t\t2\n\t4\t8\t4\n\t\t16\t8\n",
        "3\t\n2\t0\t2\t\n4\t8\t4\t\n0\t16\t8\t\n",
        "3,,\n2,,2\n4,8,4\n,16,8\n,,\n",
        "2, 0, 2,\n4, 8, 4,\n0, 16, 8\n",
        '"2";"";"2"\n"4";"8";"4"\n"";"16";"8"',
        "a,b,c\n2,0,2\n4,8,4\n0,16,8",
        "| 2 |  | 2 |\n|---|:-:|---|\n| 4 | 8 | 4 |\n| 0 | 16 | 8 |",
        "+---+\n|2|0|2|\n+---+\n|4|8|4|\n+---+\n|0|16|8|\n+---+",
        "2.0 0.0 2.\n4e0 8.000 +4\n0 1.6e+01 08",
        "\uff13\n\uff12\u3000\uff10\u3000\uff12\n4\u200b8\u200b4\n\u200b0 1\u200b6 8\u200b\n\x1a",
        "int board[3][3] = {\n  {2, 0, 2}, // top\n  {4, 8, 4},\n  {0, 16, 8},\n};",
        "int[][] b = new int[][]{{2,0,2},{4,8,4},{0,16,8}};",
        "vector<vector<int>> b{{2,0,2},{4,8,4},{0,16,8}};",
        "((2, 0, 2), (4, 8, 4), (0, 16, 8))",
        "3\n[2, 0, 2]\n[4, 8, 4]\n[0, 16, 8]",
        "# [[2, 0, 2],\n#  [4, 8, 4],\n#  [0, 16, 8]]",
        ">>> board = [['2', '0', '2'], ['4', '8', '4'], ['0', '16', '8']]",
        '{"size": 3, "board": [[2, 0, 2], [4, 8, 4], [0, 16, 8]], "moves": 5}',
    ],
)
def test_reads(text):
    assert read_boards(text) == [BOARD]
    assert Board.parse(text).posted_answer is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1024", ["1024"]),
        ("1 4", ["4"]),
        ("[[4]]", ["4"]),
        ("[\n  [\n    4\n  ]\n]", ["4"]),
        ("2,\n4,4", ["2 0 / 4 4"]),
        ("2,\n4,4\n,8", ["4 4 / 0 8"]),
        ("\t\n2\t4", ["0 0 / 2 4"]),
        (",\n,", ["0 0 / 0 0"]),
        ("1,024 2,048\n2 16,384", ["1024 2048 / 2 16384"]),
        ('"1,024",2\n2,2', ["1024 2 / 2 2"]),
        ("2 2 4 4 8", ["2 4 / 4 8"]),
        ("2 2 2 2 2\n" * 5, [" / ".join(["2 2 2 2 2"] * 5)]),
        ("1 2\n2 2 4 4 8\n1 8", ["2", "2 4 / 4 8", "8"]),
        ("1\n2\n1\n4\n2\n2 2\n2 2", ["2", "4", "2 2 / 2 2"]),
        ("# 1\n2\n2 2\n2 2\n# 2\n1\n8", ["2 2 / 2 2", "8"]),
        ("1\n16\n16\n2 2\n2 2", ["16", "2 2 / 2 2"]),
        ("2,2\n2,2\n,\n4,4\n4,4", ["2 2 / 2 2", "4 4 / 4 4"]),
        ("2 2\n\n2 2\n\n\n4 4\n\n4 4", ["2 2 / 2 2", "4 4 / 4 4"]),
        ("2 2\n2 2\n-----\n4 4\n4 4", ["2 2 / 2 2", "4 4 / 4 4"]),
        ("[[[2,2],[2,2]], [[4]]]", ["2 2 / 2 2", "4"]),
        ("[[2,2],[2,2]]\n[[4,4],[4,4]]", ["2 2 / 2 2", "4 4 / 4 4"]),
    ],
)
def test_reads_what_could_be_mistaken(text, expected):
    assert read_boards(text) == [board_of(board) for board in expected]


@pytest.mark.parametrize("kind", ["int32", "float64"])
@pytest.mark.parametrize("write", [str, repr, lambda array: json.dumps(array.tolist(), indent=1)])
def test_reads_wrapped_rows(kind, write):
    board = random_board(0, 20, 0.8, top=9)
    assert Board.parse(write(numpy.array(board.rows, kind))) == board


@pytest.mark.parametrize(
    ("after", "answer"),
    [
        ("→ 32", 32),
        ("답 32", 32),
        ("정답은 32입니다.", 32),
        ("Answer = 100", 100),
        ("expected output: 1,024", 1024),
        ("// 32", 32),
        ("예제 출력 1 복사\n32", 32),
        ("Sample Output 2\n```\n32\n```", 32),
        ("**Output**\n\n32", 32),
        ("Ausgabe\n32", 32),
        ("output: 16\nanswer: 32", 32),
        ("정답: 32\n오답: 16", 32),
        ("답: 16\n정답: 32", 32),
        ("=> 16\nright answer: 32", 32),
        ("expected: 32\nanswer: 16", 32),
        ("incorrect answer: 16", None),
        ("내 출력\n16", None),
        ("4", 4),
    ],
)
@pytest.mark.parametrize("more", ["", "\n\n" + SIZED, "\n\n" + ROWS])
def test_keeps_a_posted_answer(after, answer, more):
    boards = read_boards(SIZED + after + more)
    assert boards == [BOARD] * (1 + bool(more))
    assert [board.posted_answer for board in boards] == [answer, None][: len(boards)]


@pytest.mark.parametrize(
    "text", [SIZED.strip() + " => 32", SIZED.strip() + " // 답: 32", f"{BOARD!r} -> 32"]
)
def test_keeps_an_answer_on_the_last_row(text):
    board = pickle.loads(pickle.dumps(Board.parse(text)))
    assert (board, board.posted_answer, board.line_number) == (BOARD, 32, 1)


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ("3\n2 0 2 4\n8 4\n0 16 8", "4 cells where 3 are needed", 2),
        (SIZED + "2 2 2", "4 rows where 3 are needed", 5),
        (SIZED + ROWS, "6 rows where 3 are needed", 5),
        (SIZED + "2 2 O", "O is not a number", 5),
        (SIZED + "\n2 2 2", "1 row of 3 cells", 6),
        (SIZED + "4\n" + ROWS, "3 cells where 4 are needed", 6),
        (SIZED + "\n4\n2 0 0 4\n", "1 row where 4 are needed", 7),
        (SIZED + "=> 32\n8", "neither a size nor an answer", 6),
        ("3\n2 0 2\n4 8 4\n" + SIZED, "1 cell where 3 are needed", 4),
        ("3\n2 0 2\nfour eight 4\n0 16 8", "four is not a number", 3),
        ("2 2\n2 2\n2 2\n2 2", "4 rows of 2 cells", 3),
        ("2 2 2 2 2\n" * 4, "4 rows of 5 cells", 4),
        ("2 2 4 4", "1 row of 4 cells", 1),
        ("3 2 0 2 4 8 4 0 16", "3 is not a tile", 1),
        ("2,2,2\n2,2\n2,2,2", "2 cells where 3 are needed", 2),
        (",2,4,\n,4,2,\n,2,2,", "unclear which empty columns", 1),
        ("2,\n4,4\n,\n8,8\n8,8", "size or its first tile", 1),
        ("1\n" + FOUR * 2, "number in a list", 1),
        ("16", "0 rows where 16 are needed", 1),
        ("0\n", "not a board size", 1),
        ("-2\n2 2\n2 2", "not a board size", 1),
        ("1\nO", "O is not a number", 2),
        ("2\n2 2\n4.5 0", "4.5 is not a tile", 3),
        ("2\n2 2\n4.00000000000000000001 0", "is not a tile", 3),
        ("2\n2 2\n\u22124 0", "-4 is not a tile", 3),
        ("2\n2 2\n2\xb2 0", "is not a number", 3),
        ("2\n2 2\n1_6 0", "1_6 is not a number", 3),
        (f"1\n{2**41}", "is not a tile", 2),
        ("[[2, 2],\n [2]]", "1 cell where 2 are needed", 2),
        ("[[2, 2],\n [2, 2],\n [2]\n]", "3 rows of 2 cells", 3),
        ("[[2, 2], [], [2, 2]]", "0 cells where 2 are needed", 1),
        ("[[2, 2], 4, [2, 2]]", "stands between", 1),
        ("[[2, 2], [2, 2], 4]", "stands between", 1),
        ("[[2, , 2], [2, 2, 2], [2, 2, 2]]", "comma with no number", 1),
        ("[[2, null], [2, 2]]", "null is not a number", 1),
        ("[[2,2,2,2],[2,2,2,2]] [[2,2,2,2],[2,2,2,2]]", "2 rows of 4 cells", 1),
        ("[[2,\n2],\n[2,\n3]]", "3 is not a tile", 3),
        ("title\n" + "[" * 10**5, "nested over 8 deep", 2),
        ("1\n" + "1" * 10**5, "over 64 digits", 2),
        ("2 " * 10**5, "larger than 32x32", 1),
        (("2," * 32 + "2\n") * 33, "larger than 32x32", 1),
        (str([[2] * 2000] * 2), "larger than 32x32", 1),
        ("[" + "2," * 10**5 + "]", "larger than 32x32", 1),
        ("1" + "(a)" * 10**5, "too much that is not a row", 1),
        ("n/a,0,2\n4,8,4\n0,16,8", "n/a is not a number", 1),
        ("2\n2 2\n2 \x00", "binary data", 3),
        (b"\x89PNG\r\n\x1a\n\x00", "binary data", None),
        (b"2\n2 2\n2 \xff\xff", "not UTF-8", None),
        (b"\xff\xfe2", "not UTF-8", None),
        (b" " * (2**24 + 1), "larger than 16 MB", None),
        (None, "str or bytes", None),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_refuses(text, cause, line):
    with pytest.raises(BoardError, match=cause) as caught:
        read_boards(text)
    assert caught.value.line == pickle.loads(pickle.dumps(caught.value)).line == line


def test_messages_quote_little_and_escape_it():
    with pytest.raises(BoardError) as caught:
        read_boards("3\n2 2 2\n2 2 \x1b[2J" + "x" * 500)
    assert "\\x1b[2J" in str(caught.value)
    assert len(str(caught.value)) < 80


def test_parse_takes_one_board_only():
    with pytest.raises(BoardError, match="line 5: a second board"):
        Board.parse(SIZED + SIZED)
