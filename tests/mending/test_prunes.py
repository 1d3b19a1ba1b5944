"""A prune is changed only into a form that is known to be safe, and no cure is an amputation."""

import pytest

from tests.mending.test_fixes import WRONG, added, fixed, short_proof  # noqa: F401
from tilemax.code.edits import Edit
from tilemax.code.outline import read_code
from tilemax.code.parsing import parse_natively
from tilemax.mending.change import Change, ProgramFacts, mended_text
from tilemax.mending.prunes import PruneRule, safe_forms
from tilemax.messages import mending as words
from tilemax.source import Source, language_of

slow = pytest.mark.slow
RECURSIVE = """\
def move(board, d):
    board[0][0] *= 2
def key_of(board):
    return sum(map(sum, board))
def dfs(board, depth, idle):
    global best
    top = max(map(max, board))
    best = max(best, top)
    if depth == 5:
        return
    %s
    for d in range(4):
        after = move(board, d)
        dfs(after, depth + 1, idle + 1 if after == board else 0)
seen, best = set(), 0
dfs(start, 0, 0)
print(best)
"""
BOUND = RECURSIVE % "if top * 2 <= best: return"
VISITED = RECURSIVE % "key = str(board)\n    if key in seen: return\n    seen.add(key)"
POOR_KEY = RECURSIVE % "if key_of(board) in seen: return\n    seen.add(key_of(board))"
IDLE = RECURSIVE % "if idle == 2: return"
QUEUE = """\
while queue:
    board, made = queue.pop()
    if made < 5:
        for d in range(4):
            if d != last[made]:
                queue.append((move(board, d), made + 1))
"""
JAVA = """\
class Main { static void go(int[][] map, int left) {
    int top = largest(map);
    if (top > best) best = top;
    if (left == 0 || top + left <= best) return;
    if (!seen.add(Arrays.deepToString(map))) return;
    for (int d = 0; d < 4; d++) go(move(map, d), left - 1);
    System.out.println(best);
} }
"""
ON_THE_CHILD = """\
function dfs(board, depth) {
  if (depth === 5) return 0;
  seen.add(board.join());
  for (let d = 0; d < 4; d++) {
    const next = [...board];
    next[0] = board[1];
    if (!seen.has(next.join()) && dfs(next, depth + 1) > best) best++;
  }
}
"""


def code_of(text, name="a.py"):
    return read_code(Source(name, language_of(name), text))


@pytest.mark.parametrize(
    ("text", "old", "new", "is_allowed"),
    [
        (BOUND, "<= best", "< best", False),
        (BOUND, "<= best", "<= depth", False),
        (BOUND, "top * 2", "top * 3", False),
        (BOUND, "if top * 2 <= best: return", "pass", True),
        (BOUND, "depth == 5", "depth == 4", True),
        (BOUND, "depth == 5", "depth == 5 or top == 64", False),
        (BOUND, "range(4)", "range(3)", True),
        (BOUND, "board[0][0] *= 2", "board[0][1] *= 2", True),
        (BOUND, "max(best, top)", "min(best, top)", True),
        (BOUND, "after = move", "if d == idle: break\n        after = move", False),
        (VISITED, "str(board)", "str(board[::-1])", False),
        (VISITED, "seen.add(key)", "seen.add(str(start))", False),
        (VISITED, "seen.add(key)", "pass", False),
        (POOR_KEY, "map(sum,", "map(max,", False),
        (IDLE, "idle == 2", "idle == 3", False),
        (IDLE, "idle + 1", "idle - 1", False),
        (IDLE, "dfs(start, 0, 0)", "dfs(start, 0, -1)", False),
        (IDLE, "dfs(start, 0, 0)", "dfs(start, 1, 0)", True),
        (QUEUE, "last[made]", "last[made - 1]", False),
        (QUEUE, "made < 5", "made < 6", True),
    ],
)
def test_no_other_edit_may_make_or_change_a_prune(text, old, new, is_allowed):
    code, start = code_of(text), text.index(old)
    change = Change(words.OPERATOR, 1, code.root, (Edit(start, start + len(old), new),))
    assert PruneRule(code, parse_natively).allows((change,)) == is_allowed


@pytest.mark.parametrize(
    ("name", "text", "forms"),
    [
        ("a.py", BOUND, [["if (top << (5 - depth)) <= best: return"], []]),
        ("a.py", VISITED, [["key = (str(board), depth)"], []]),
        ("a.py", POOR_KEY, [[]]),  # the depth would not make that key safe
        (
            "Main.java",
            JAVA,
            [
                ["if (left == 0 || (top << left) <= best) return;"],
                ["if (left == 0) return;"],
                ['if (!seen.add(Arrays.deepToString(map) + "/" + left)) return;'],
                [],
            ],
        ),
        (
            "a.js",
            ON_THE_CHILD,
            [
                [
                    'seen.add(board.join() + "/" + depth);',
                    'if (!seen.has(next.join() + "/" + (depth + 1)) && dfs(next, depth + 1) > best)'
                    " best++;",
                ],
                ["if (dfs(next, depth + 1) > best) best++;"],
            ],
        ),
    ],
)
def test_the_safe_forms(name, text, forms):
    changes = safe_forms(ProgramFacts(code_of(text, name), 5))
    texts = dict.fromkeys(mended_text(text, [change]) for change in changes)
    old = text.split("\n")
    assert [[line.strip() for line in new.split("\n") if line not in old] for new in texts] == forms


@slow
@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("half_bound.py", ["if (top << (5 - depth)) <= best:"]),
        ("linear_bound.cpp", ["if ((top << (5 - depth)) <= best) return;"]),
        ("two_idle_moves.py", ["if depth == 5:"]),
    ],
)
def test_the_fix_of_a_prune_is_a_safe_form(tmp_path, short_proof, name, lines):  # noqa: F811
    report = fixed(tmp_path, name, (WRONG / name).read_text(encoding="utf-8"), boards=100)
    assert (report.fix.complete, added(report)) == (True, lines)
