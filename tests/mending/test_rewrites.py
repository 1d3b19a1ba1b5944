"""Programs with the bugs that real ones have: what the report says of them, and their fixes."""

import pickle

import pytest

from tests.checking.in_process import check_in_process
from tests.checking.learners import edited
from tests.checking.test_checker import text_of
from tests.mending.test_fixes import WRONG, added, fixed, short_proof  # noqa: F401
from tests.support import require_toolchain, tilemax
from tilemax import check
from tilemax.cli import main

pytestmark = pytest.mark.usefixtures("short_proof")
slow = pytest.mark.slow


def own(name):
    return (WRONG / name).read_text(encoding="utf-8")


def wrong_parts(report):
    return " ".join(p.direction or p.part for p in report.parts if p.state == "wrong")


@pytest.mark.parametrize(
    ("name", "parts", "words"),
    [
        ("right_is_mirrored_left.py", "R D", "Moving right turned"),
        ("far_pair_unprinted.py", "R D output", "It printed nothing"),
        *(
            pytest.param(*row, marks=slow)
            for row in [
                ("idle_first_call.cpp", "search", "stops at depth 4"),
                ("moves_the_global.py", "restoring", "started from the wrong board"),
                ("undo_by_opposite.cpp", "restoring", "no move splits merged tiles"),
                ("shared_tiles.java", "L R U D restoring", "the very same tile objects"),
                ("remerge_overwritten.cpp", "U scoring", "with right moves in place of"),
                ("one_cell_shallow_rows.py", "L R U D restoring scoring", "(max-of-rows)"),
                ("last_move_unscored.py", "search", "do not count"),
                ("boxed_tiles.java", "L R U D", "(integer-identity)"),
            ]
        ),
    ],
)
def test_just_the_wrong_parts_are_called_wrong(name, parts, words):
    require_toolchain(name)
    report = check(WRONG / name, boards=30, time_limit=600)
    assert wrong_parts(report) == parts
    assert words in text_of(report)


def test_a_board_that_is_moved_in_place_among_its_siblings_is_not_a_missing_direction():
    text = edited("pointer.py", {}).partition("def dfs")[0] + (
        "boards = [start]\n"
        "for _ in range(5):\n"
        "    made = []\n"
        "    for board in boards:\n"
        "        for d in range(4):\n"
        "            made.append(move(board if d == 2 else copy.deepcopy(board), d))\n"
        "    boards = made\n"
        "print(max(max(map(max, board)) for board in boards))\n"
    )
    assert wrong_parts(check_in_process(text)) == "restoring"


@slow
def test_the_steps_reach_the_wrong_merge_where_tiles_move_a_cell_at_a_time():
    text = own("step_until_still.py")
    [finding] = check_in_process(text).findings
    merges = [step for step in finding.steps if "*= 2" in text.split("\n")[step.line - 1]]
    assert (finding.id, len(merges), merges[-1]) == ("double-merge", 2, finding.steps[-1])


@slow
def test_nine_moves_of_ten_are_too_few(tmp_path):
    require_toolchain("flags.cpp")
    text = edited("flags.cpp", {"cnt >= 5": "cnt >= 9"})
    (tmp_path / "a.cpp").write_text(text)
    [finding] = check(tmp_path / "a.cpp", moves=10, boards=20, time_limit=600).findings
    assert finding.id == "too-few-moves"
    assert "cnt >= 9" in text.split("\n")[finding.line - 1]


@slow
@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("right_is_mirrored_left.py", ["edit"]),
        ("remerge_overwritten.cpp", ["edit", "edit"]),
        ("travels_after_merge.cpp", ["rewrite"]),
        ("far_pair_unprinted.py", ["rewrite", "edit"]),
        ("merges_across_global.java", ["edit", "rewrite"]),
        ("undo_by_opposite.cpp", ["edit"]),
        ("three_bugs.py", ["rewrite", "rewrite"]),
    ],
)
def test_each_wrong_part_gets_the_smallest_change_that_passes(tmp_path, name, kinds):
    report = fixed(tmp_path, name, own(name))
    assert report.fix.complete
    assert [edit["kind"] for edit in report.to_dict()["fix"]["edits"]] == kinds


def test_a_rewrite_leaves_the_right_moves_and_has_its_comment_in_the_reports_language(tmp_path):
    text = own("far_pair_unprinted.py")
    report = fixed(tmp_path, "a.py", text)
    for name in ("moveLeft", "moveUp"):
        assert text[text.index(f"def {name}") :].partition("\ndef ")[0] in report.fix.text
    assert "# Slide each row to the right; a tile merges at most once." in added(report)
    assert "# 각 행을 오른쪽으로 민다." in report.to_dict("ko")["fix"]["diff"]


@slow
def test_a_hint_spells_nothing_out():
    plain = tilemax("check", WRONG / "shallow_slice.py", "--time-limit", 600).stdout
    hinted = tilemax("check", WRONG / "shallow_slice.py", "--time-limit", 600, "--hint").stdout
    assert "[:] for" in plain
    assert "a real copy" in hinted
    assert "[:] for" not in hinted


def test_the_loops_inside_a_loop_over_rows_are_not_taken_for_the_move():
    text = own("step_until_still.py").partition("def move")[0] + (
        "def move(board):\n"
        "    done = set()\n"
        "    for i in range(N - 1, -1, -1):\n"
        "        for j in range(N):\n"
        "            x = i\n"
        "            while x < N - 1 and board[x + 1][j] in (0, board[x][j]):\n"
        "                if (x + 1, j) in done or (x, j) in done:\n"
        "                    break\n"
        "                if board[x + 1][j]:\n"
        "                    done.add((x + 1, j))\n"
        "                board[x + 1][j] += board[x][j]\n"
        "                board[x][j] = 0\n"
        "                x += 1\n"
        "    return board\n"
        "def best(board, left):\n"
        "    top = max(map(max, board))\n"
        "    for _ in range(4 if left else 0):\n"
        "        board = [list(row) for row in zip(*board[::-1])]\n"
        "        top = max(top, best(move([row[:] for row in board]), left - 1))\n"
        "    return top\n"
        "print(best(arr, 4))\n"
    )
    assert wrong_parts(check_in_process(text)) == "search"


def test_a_report_keeps_no_traces():
    report = check(WRONG / "right_is_mirrored_left.py", boards=30, time_limit=600)
    assert len(pickle.dumps(report)) < 100_000


@slow
@pytest.mark.parametrize(("head", "is_ascii"), [("", False), ("# coding: cp949\n", True)])
def test_a_saved_comment_suits_the_files_encoding(tmp_path, head, is_ascii):
    text = head + own("far_pair_unprinted.py").encode("ascii", "ignore").decode()
    (tmp_path / "a.py").write_text(text)
    options = ["--save-fix", str(tmp_path / "b.py"), "--boards", "30", "--time-limit", "600"]
    main(["check", str(tmp_path / "a.py"), "--lang", "ko", *options])
    saved = (tmp_path / "b.py").read_bytes()
    assert (b"can_merge" in saved, saved.isascii()) == (True, is_ascii)
