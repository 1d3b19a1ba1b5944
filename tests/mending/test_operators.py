"""Each operator, by an example: a program before its change, and after it."""

import pytest

from tests.mending.test_changes import code_of
from tilemax.mending.change import ProgramFacts, mended_text
from tilemax.mending.operators import OPERATORS

MOVE = """\
def left(a):
    for i in range(n):
        top = 0
        merged = False
        for j in range(1, n):
            if a[i][j] == 0:
                continue
            tile = a[i][j]
            a[i][j] = 0
            if a[i][top] == tile and not merged:
                a[i][top] = tile * 2
                merged = True
            elif a[i][top] != 0:
                top += 1
                a[i][top] = tile
                merged = False
    return a
"""
PAIRS = """\
def right(a):
    for i in range(n):
        for j in range(n - 1, 0, -1):
            if a[i][j] == a[i][j - 1]:
                a[i][j] *= 2
                a[i][j - 1] = 0
    return a
"""
LANE = """\
def pack(row):
    out = []
    for tile in row:
        if out and out[-1] == tile:
            out.append(out.pop() * 2)
        else:
            out.append(tile)
    return out
def back(a, i):
    tiles = pack(a[i][::-1])[::-1]
    for j in range(len(tiles)):
        a[i][j] = tiles[j]
    for j in range(len(tiles), n):
        a[i][j] = 0
"""
SEARCH = """\
def search(board, depth):
    global best
    best = max(best, max(map(max, board)))
    if depth == 5:
        return
    for d in range(4):
        after = right(left([row[:] for row in board]))
        back(after, d)
        search(after, depth + 1)
n = int(input())
start = [list(map(int, input().split())) for _ in range(n)]
best = 0
search(start, 0)
"""
PYTHON = "a.py", MOVE + PAIRS + LANE + SEARCH
C = (
    "a.cpp",
    """\
#include <cstring>
int n, best, a[20][20];
void slide(int from, int to) {
    int sum = 0;
    a[to][0] = a[from][0] + sum;
}
void search(int depth) {
    int saved[20][20];
    memcpy(saved, a, sizeof(a));
    for (int d = 0; d < 4; d++) {
        slide(depth, d);
        search(depth + 1);
        memcpy(a, saved, sizeof(a));
    }
}
int main() {
    for (int i = 0; i < n; i++) {
        scanf("%d", &a[i][0]);
    }
    search(0);
    printf("%d", best);
}
""",
)
GLOBAL = (
    "a.py",
    """\
def moved():
    return [row[::-1] for row in grid]
def search(board, depth):
    for d in range(4):
        search(moved(), depth + 1)
grid = [[0, 0], [0, 0]]
search(grid, 0)
""",
)
SCORING = "    best = max(best, max(map(max, board)))\n"
END = "    if depth == 5:\n        return\n"
SAVING = "    int saved[20][20];\n"


def slip(program, *edits):
    """The program with a slip, and as it was. `edits` are pairs of right and wrong text."""
    name, right = program
    wrong = right
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in wrong
        wrong = wrong.replace(old, new)
    return name, wrong, right


def cure(program, *edits):
    """The program as it is, and with a change."""
    name, after, before = slip(program, *edits)
    return name, before, after


EXAMPLES = {
    "safe_forms": slip(PYTHON, END, END + "    if best > 64:\n        return\n"),
    "real_copies": slip(PYTHON, "[row[:] for row in board]", "board[:]"),
    "tiles_as_numbers": cure(("a.js", "best = tiles.sort();\n"), "sort()", "sort((a, b) => a - b)"),
    "own_backups": slip(C, SAVING, "", "void search", "int saved[20][20];\nvoid search"),
    "resets": cure(
        PYTHON, "            if a[i][j] == 0:", "            top = 0\n            if a[i][j] == 0:"
    ),
    "merge_flags": cure(
        PYTHON,
        "    for tile in row:\n        if out and out[-1] == tile:\n",
        "    just_merged = False\n    for tile in row:\n"
        "        if out and out[-1] == tile and not just_merged:\n",
        "* 2)\n",
        "* 2)\n            just_merged = True\n",
        "append(tile)\n",
        "append(tile)\n            just_merged = False\n",
    ),
    "near_pairs": slip(
        PYTHON,
        "a[i][j] *= 2\n                a[i][j - 1] = 0",
        "a[i][j - 1] *= 2\n                a[i][j] = 0",
    ),
    "cleared_lanes": slip(PYTHON, "    for j in range(len(tiles), n):\n        a[i][j] = 0\n", ""),
    "larger_scores": cure(
        ("a.py", "for a in boards:\n    best = top(a)\nprint(best)\n"),
        "top(a)",
        "max(best, top(a))",
    ),
    "scored_inputs": cure(
        ("a.py", PYTHON[1] + "print(best)\n"),
        "search(start, 0)",
        "best = max(best, max(map(max, start)))\nsearch(start, 0)",
    ),
    "closed_gaps": cure(
        (
            "a.py",
            "t = [x for x in row if x]\nfor i in r:\n    if t[i] == t[i + 1]:\n        t[i] *= 2\n",
        ),
        "*= 2\n",
        "*= 2\nt = [x for x in t if x]\n",
    ),
    "more_room": slip(C, "[20][20]", "[10][10]"),
    "first_values": slip(C, "sum = 0", "sum"),
    "depths": slip(PYTHON, "depth == 5", "depth == n"),
    "direction_codes": slip(PYTHON, "d in range(4)", "d in range(1, n)"),
    "passed_boards": cure(GLOBAL, "def moved()", "def moved(grid)", "(moved()", "(moved(board)"),
    "restored_boards": cure(
        GLOBAL,
        "        search(moved(), depth + 1)\n",
        "        saved = [row[:] for row in grid]\n"
        "        search(moved(), depth + 1)\n        grid[:] = saved\n",
    ),
    "returned_boards": slip(PYTHON, "False\n    return a\n", "False\n"),
    "numbers": slip(PYTHON, "range(1, n)", "range(2, n)"),
    "sizes_for_numbers": slip(PYTHON, "range(1, n)", "range(1, 4)"),
    "offsets": slip(PYTHON, "range(1, n)", "range(1, n - 1)"),
    "other_operators": slip(PYTHON, "top += 1", "top -= 1"),
    "other_truths": slip(PYTHON, "merged = True", "merged = False"),
    "other_jumps": slip(PYTHON, "continue", "break"),
    "turned_loops": slip(PYTHON, "range(n - 1, 0, -1)", "range(1, n)"),
    "reversals": slip(PYTHON, "pack(a[i][::-1])[::-1]", "pack(a[i])"),
    "other_functions": slip(PYTHON, "max(best,", "min(best,"),
    "other_variables": slip(PYTHON, "tile = a[i][j]", "tile = a[j][j]"),
    "swapped_indexes": slip(PYTHON, "tile = a[i][j]", "tile = a[j][i]"),
    "other_values": slip(PYTHON, "tile * 2", "tile"),
    "negations": slip(PYTHON, "not merged", "merged"),
    "flag_tests": slip(PYTHON, " and not merged", ""),
    "deletions": slip(PYTHON, "merged = True\n", "merged = True\n                break\n"),
    "relocations": slip(
        PYTHON, "    for i in range(n):\n        top = 0\n", "    top = 0\n    for i in range(n):\n"
    ),
    "hoisted_bodies": slip(
        PYTHON, SCORING + END, f"    if depth == 5:\n    {SCORING}        return\n"
    ),
    "new_assignments": slip(PYTHON, "                a[i][j - 1] = 0\n", ""),
    "new_jumps": cure(PYTHON, "merged = True\n", "merged = True\n                break\n"),
    "new_removals": cure(PYTHON, "append(tile)\n", "append(tile)\n            out.pop()\n"),
    "mirrored_statements": slip(
        ("a.py", "".join(f"for i in b:\n    if {x}:\n        f(i)\n        g(i)\n" for x in "xy")),
        "y:\n        f(i)\n        g(i)\n",
        "y:\n        f(i)\n",
    ),
}


@pytest.mark.parametrize("operator", OPERATORS, ids=lambda operator: operator.__name__)
def test_an_operator_makes_its_example(operator):
    name, before, after = EXAMPLES[operator.__name__]
    changes = operator(ProgramFacts(code_of(name, before), 5, "n"))
    assert before != after
    assert after in [mended_text(before, [change]) for change in changes]
