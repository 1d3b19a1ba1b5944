"""Steps, named traps, and claims that a report must not make."""

from functools import cache

import pytest

from bench.findings import OWN
from tests.checking.in_process import check_in_process
from tests.checking.learners import edited
from tests.show.test_report import text_of
from tests.support import require_toolchain
from tests.watching.test_findings import watch
from tilemax import check
from tilemax.finding import evidence_of

slow = pytest.mark.slow
COPY = "copy.deepcopy(board)"
HELD = """n = int(input())
start = [list(map(int, input().split())) for _ in range(n)]


def left(board):
    out = [[0] * n for _ in range(n)]
    for y in range(n):
        held = 0
        free = 0
        for tile in board[y]:
            if not tile:
                continue
            if tile == held:
                out[y][free - 1] = 2 * tile
                held = 0
            else:
                out[y][free] = tile
                held = tile
                free += 1
    return out


def search(board, depth):
    if depth == 5:
        return max(map(max, board))
    best = 0
    for _ in range(4):
        best = max(best, search(left(board), depth + 1))
        board = [list(row) for row in zip(*board[::-1])]
    return best


print(search(start, 0))
"""


def text_with(program, edits):
    if program != "held.py":
        return edited(program, edits)
    text = HELD
    for old, new in edits.items():
        assert old in text
        text = text.replace(old, new)
    return text


def own(name):
    return (OWN / "wrong" / name).read_text(encoding="utf-8")


def said(finding):
    notes = (note for step in finding.steps for note in step.notes)
    return " ".join((finding.summary, *evidence_of(finding).remarks, *notes))


def trap(name, program, edits, code, words, quick=False):
    marks = () if quick else slow
    return pytest.param(name, program, edits, code, words, id=f"{name} {code}", marks=marks)


TRAPS = [
    trap("shared-rows", "pointer.py", {COPY: "board[:]"}, "board[:]", "row[:] for", quick=True),
    trap(
        "shared-rows",
        "pointer.py",
        {f"after = move({COPY}, d)": "mine = list(board)\n        after = move(mine, d)"},
        "list(board)",
        "in place of list(board)",
    ),
    trap(
        "shared-rows",
        "pointer.py",
        {f"after = move({COPY}, d)": "mine = board\n        after = move(mine, d)"},
        "mine = board",
        "mine and board have the very same rows",
    ),
    trap(
        "shared-rows",
        "held.py",
        {"[[0] * n for _ in range(n)]": "[[0] * n] * n"},
        "] * n] * n",
        "[[0] * n for _ in range(n)]",
    ),
    trap(
        "shared-rows",
        "Game.java",
        {
            "next = new int[n][n]": "next = map.clone()",
            "if (v != 0) q.add(v);": "if (v != 0) q.add(v);\n"
            "if (dir < 2) next[i][k] = 0; else next[k][i] = 0;",
        },
        "map.clone()",
        "int[]::clone",
    ),
    trap(
        "stale-flags",
        "flags.cpp",
        {"    bool done[22][22] = {};\n": "", "int n, ans,": "bool done[22][22];\nint n, ans,"},
        "void tilt",
        "done[ny][nx] is left from an earlier move: line 20 set it",
    ),
    trap(
        "stale-flags",
        "held.py",
        {"    for y in range(n):\n        held = 0\n": "    held = 0\n    for y in range(n):\n"},
        "for y in",
        "held is left from an earlier row or column: line 18 set it",
        quick=True,
    ),
    trap("cells-not-cleared", "flat.c", {"        first[from * step] = 0;\n": ""}, "int tile", ""),
    trap(
        "moved-copy-discarded",
        "pointer.py",
        {"dfs(after,": "dfs(board,"},
        "dfs(board, depth + 1",
        "no result was moved again",
        quick=True,
    ),
    trap("moved-copy-discarded", "Game.java", {"play(next,": "play(map,"}, "play(map, count", ""),
    trap(
        "moved-copy-discarded",
        "pointer.py",
        {"board[i] = push(board[i][::-1])[::-1]": "push(board[i][::-1])"},
        "push(board[i][::-1])",
        "",
    ),
    trap("max-of-rows", "pointer.py", {"max(map(max, board))": "max(max(board))"}, "max(max(", ""),
    trap(
        "sorted-as-text",
        "pointer.py",
        {"max(map(max, board))": "int(sorted(str(t) for row in board for t in row)[-1])"},
        "sorted(",
        "",
    ),
]


@pytest.mark.parametrize(("name", "program", "edits", "code", "words"), TRAPS)
def test_a_trap_is_named_at_its_line(name, program, edits, code, words):
    text = text_with(program, edits)
    [finding] = watch(program, text).findings
    assert finding.id == name
    assert code in text.split("\n")[finding.line - 1]
    assert words in said(finding)


@pytest.mark.parametrize(
    ("program", "edits", "last", "values", "lane"),
    [
        ("held.py", {"2 * tile": "4 * tile"}, "4 * tile", {"tile": 8, "free": 1}, [32, 0, 0]),
        ("flat.c", {"first[to++ *": "first[to *"}, "*= 2", {"tile": 16}, [32, 0, 0]),
        pytest.param("flags.cpp", {"*= 2": "+= 2"}, "+= 2", {}, None, marks=slow),
        pytest.param(
            "Game.java",
            {"v.equals(q.peek())": "v == q.peek()"},
            "v == q.peek()",
            {"v": 256, "q.peek()": 256},
            None,
            marks=slow,
        ),
    ],
)
def test_the_steps_end_where_the_lane_goes_wrong(program, edits, last, values, lane):
    text = text_with(program, edits)
    [finding] = watch(program, text).findings
    steps = finding.to_dict()["steps"]
    assert 2 <= len(steps) <= 8
    assert sum(tile > 0 for row in finding.before for tile in row) <= 3
    assert last in text.split("\n")[steps[-1]["line"] - 1]
    assert steps[-1]["values"].items() >= values.items()
    assert lane is None or steps[-1]["lane"] == lane


@slow
def test_rows_that_are_shared_only_until_they_are_replaced_are_not_accused():
    edits = {
        "[[0] * n for _ in range(n)]": "[[0] * n] * n",
        "for y in range(n):": "for y in reversed(range(n)):\n        out[y] = [0] * n",
        "2 * tile": "4 * tile",
    }
    [finding] = watch("held.py", text_with("held.py", edits)).findings
    assert (finding.id, finding.line, finding.suspects) == (None, 15, ())


@cache
def report_on(name):
    return check_in_process(own(name))


@slow
@pytest.mark.parametrize(
    ("name", "true", "false"),
    [
        ("fixed_sequence.py", "one line only: up, right, down, left, down", "greedy"),
        ("extra_move.py", "always moves left first", "depth test"),
        ("lone_tile_lost.py", "into [0]; it should be [8]", "rotates"),
        ("half_bound.py", "It doubles 2 more times. A bound is safe only if", "WRONG moving"),
        ("three_bugs.py", "(no-slide)", "Every move watched was correct"),
        ("debug_print.py", "WRONG moving left, right, up, down (lines 3-14)", "showed no fault"),
    ],
)
def test_a_report_claims_only_what_was_seen(name, true, false):
    text = " ".join(text_of(report_on(name), "en").split())
    assert true in text
    assert false not in text


@slow
def test_a_prune_is_found_in_a_search_too_long_to_record(tmp_path):
    require_toolchain("flags.cpp")
    prune = "if (cnt >= 10) return;\n    if (top << (9 - cnt) <= ans) return;"
    edits = {
        "if (cnt >= 5) return;": prune,
        "    for (int i = 0; i < n; i++) ans = max(ans,": "    int top = 0;\n"
        "    for (int i = 0; i < n; i++) top = max(top,",
        "a[i] + n));\n": "a[i] + n));\n    ans = max(ans, top);\n",
    }
    text = edited("flags.cpp", edits)
    (tmp_path / "a.cpp").write_text(text)
    [finding] = check(tmp_path / "a.cpp", moves=10, time_limit=600).findings
    assert "9 - cnt" in text.split("\n")[finding.line - 1]
    assert "made it return there (top = " in said(finding)


def test_a_line_that_is_not_singled_out_says_so():
    text = text_with("held.py", {"[free - 1]": "[free]"})
    report = check_in_process(text)
    assert report.findings[0].to_dict()["suspects"][0] == report.findings[0].line == 14
    assert "does not single out a line" in text_of(report, "en")
