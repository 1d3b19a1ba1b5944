"""Where a slow program's time goes, and the cures. No test depends on how long anything takes."""

from collections import Counter

import pytest

from tests.checking.in_process import InProcess, as_function
from tests.checking.test_one_move import PLAIN, READ, SLIDE
from tests.mending.test_changes import code_of
from tests.support import process_runner, random_board, require_toolchain
from tilemax import solve
from tilemax.checking import runs
from tilemax.checking.copies import build_copies
from tilemax.checking.settings import Settings
from tilemax.checking.watching import ProbedCopy
from tilemax.code import speedups
from tilemax.code.edits import apply
from tilemax.explaining import pruning, slowness
from tilemax.messages import obstacles as words
from tilemax.watching.profile import Profile, profile_of, spinning_loop

WASTEFUL = f"""\
import copy
from itertools import product
{READ}{SLIDE}
def left(board):
    for i in range(n):
        board = copy.deepcopy(board)
        board[i] = slide(board[i])
    return board
best = 0
for line in product(range(4), repeat=3):
    now = copy.deepcopy(board)
    for turns in line:
        for _ in range(turns):
            now = [list(row) for row in zip(*now[::-1])]
        now = left(now)
    best = max(best, max(map(max, now)))
print(best)
"""
SEARCH = PLAIN[: PLAIN.index("def search")] + READ
SEARCH += """\
best = 0
def search(board, depth):
    global best
    best = max(best, max(map(max, board)))
    if depth == 7:
        return
    BOUND
    for direction in ("left", "right", "up", "down"):
        after = move(board, direction)
        IDLE
        search(after, depth + 1)
search(board, 0)
print(best)
"""
DOUBLING = "if max(map(max, board)) << 7 - depth <= best: return"
PRUNED = SEARCH.replace("BOUND", DOUBLING).replace("IDLE", "if after == board: continue")
ENDLESS = {
    "a.py": "n = int(input())\nfor i in range(n):\n    k = 0\n    while k < n:\n        k *= 2\n",
    "a.js": "const n = 2;\nfor (let i = 0; i < n; i++) {\nlet k = 0;\nwhile (k < n) k *= 2;\n}\n",
    "a.c": "int main() {\nfor (int i = 0; i < 2; i++) {\nint k = 0;\nwhile (k < 2) k *= 2;\n}\n}\n",
    "Main.java": "public class Main {\npublic static void main(String[] a) {\nint k = 0;\n"
    "while (k < 2) k *= 2;\n}\n}\n",
    "a.go": "package main\nfunc main() {\nk := 0\nfor k < 2 {\nk *= 2\n}\n}\n",
}


def with_the_bound(code):
    return speedups.with_the_merge_tree_bound(code, 7, "n", 0, "why")


def observer(runner, code, settings):
    copies = build_copies(runner, code)
    return ProbedCopy(copies, runs.Tester(copies[0], settings.limits)).observe


@pytest.mark.parametrize(
    ("text", "moves", "cure", "sign"),
    [
        (WASTEFUL, 3, speedups.with_plain_copies, "board = [row[:] for row in board]"),
        (WASTEFUL, 3, speedups.with_one_copy_a_move, "deepcopy(board)\n    for i in"),
        (WASTEFUL, 3, speedups.with_shared_beginnings, "waiting.append((now, depth + 1))"),
        (PRUNED, 7, with_the_bound, "if useful < 2 * best:"),
    ],
    ids=["deepcopy", "copy for each lane", "replay", "prune"],
)
def test_a_cure_keeps_every_answer(text, moves, cure, sign):
    cured = apply(text, cure(code_of("a.py", text)))
    assert sign in cured
    for seed in range(12):
        board = random_board(seed, 2 + seed % 3, 0.8)
        assert as_function(cured)(board).output == f"{solve(board, moves).tile}\n"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            SEARCH.replace("BOUND", "").replace("IDLE", ""),
            [words.FOLLOWS_IDLE_MOVES, words.FOLLOWS_HOPELESS_LINES, words.MERGE_TREE_BOUND],
        ),
        (PRUNED, [words.SKIPS_IDLE_MOVES, words.STOPS_HOPELESS_LINES, words.MERGE_TREE_BOUND]),
    ],
    ids=["none", "both"],
)
def test_prunes_are_acknowledged_and_the_next_is_taught(text, said):
    code, settings = code_of("a.py", text), Settings(moves=7)
    observe = observer(InProcess(), code, settings)
    assert list(pruning.advice(code, observe, settings.plan().busy()[:3], 7)) == said


def test_the_hot_line_is_named_with_its_share_its_count_and_its_cause():
    code = code_of("a.py", WASTEFUL)
    copying = next(s for s in code.statements if s.text == "board = copy.deepcopy(board)")
    other = next(s for s in code.statements if s.text.startswith("best = max"))
    profile = Profile(Counter({copying: 75, other: 25}), Counter({copying: 1234}), set())
    hot, deep, each = slowness.where_it_goes(code, profile, copying)
    assert f"line {copying.first_line} ran 1,234 times and took about 75%" in hot
    assert "copying the board" in hot
    assert (deep.template, each.template) == (words.DEEP_COPIES, words.COPIES_FOR_EACH_LANE)


@pytest.mark.parametrize(
    ("made", "seconds", "said"),
    [
        (1364, 8, [words.MOVE_TOO_COSTLY]),
        (5120, 8, [words.SEARCH_TOO_LARGE, words.REPLAYS_LINES]),
        (5460, 30, [words.SEARCH_TOO_LARGE, words.ALSO_TOO_COSTLY]),
    ],
)
def test_a_large_search_is_told_from_a_costly_move(made, seconds, said):
    found = slowness.size_or_cost(made, slowness.SlowRun(None, seconds, 5, False), 5)
    assert [remark.template for remark in found] == said


@pytest.mark.slow
@pytest.mark.parametrize("name", ENDLESS)
def test_an_endless_loop_gets_its_line(name):
    require_toolchain(name)
    code, settings = code_of(name, ENDLESS[name]), Settings()
    with process_runner() as runner:
        profile = profile_of(code, observer(runner, code, settings), settings.plan().busy()[0])
    assert spinning_loop(code, profile).first_line == 4
