"""Findings on programs of our own, each broken at known lines."""

from contextlib import closing
from itertools import islice
from typing import NamedTuple

import pytest

from bench.findings import changed_lines
from tests.checking.in_process import InProcess, check_in_process, plan
from tests.checking.learners import PROGRAMS, RIGHT, edited
from tests.support import process_runner, require_toolchain
from tilemax import check
from tilemax.checking import watching
from tilemax.checking.copies import with_probes
from tilemax.checking.runner import BuildError, Input, Limits
from tilemax.checking.settings import Settings
from tilemax.checking.subject import Subject
from tilemax.code.outline import read_code
from tilemax.source import Source, language_of
from tilemax.watching.trace import REQUEST_FILE, Request, read_trace

slow = pytest.mark.slow


class Bug(NamedTuple):
    area: str
    id: str | None
    code: str  # on the line that the fix changes
    directions: str = ""
    missed: bool = False  # a known miss: another line is marked


def case(name, program, edits, *bugs, quick=False):
    return pytest.param(program, edits, bugs, id=name, marks=() if quick else slow)


def watch(program, text):
    """Only the watching, with a small board in place of a counterexample."""
    require_toolchain(program)
    return watch_source(Source(program, language_of(program), text))


def findings_behind_moves(program, text):
    seen = watch(program, text)
    behind = watch_source(seen.stood_in).findings if seen.stood_in else []
    return [*seen.findings, *(finding for finding in behind if finding.area != "move")]


def watch_source(source):
    with closing(InProcess()) if source.name.endswith(".py") else process_runner() as runner:
        settings = Settings(time_limit=600)
        subject = Subject(
            runner, source, read_code(source), runner.build(source), settings, plan(0, 5)
        )
        runs = list(subject.tester().run(islice(subject.plan, 25)))
        return watching.watch(subject, runs[10], {run.case.board: run for run in runs})


def assert_finds(findings, text, right, bugs):
    lines = text.split("\n")
    assert [(finding.area, finding.id) for finding in findings] == [bug[:2] for bug in bugs]
    for finding, bug in zip(findings, bugs, strict=True):
        if finding.area == "move":
            assert finding.direction in bug.directions
            assert finding.before.play(finding.direction) == finding.expected != finding.after
            wrong = next(r for r in finding._evidence.remarks if "Wrong" in r).partition(": ")[2]
            assert "".join(word[0] for word in wrong.upper().split()) == bug.directions
    for finding, bug in sorted(zip(findings, bugs, strict=True), key=lambda pair: pair[1].missed):
        true_lines = [n for n in changed_lines(text, right) if bug.code in lines[n - 1]]
        assert true_lines
        if bug.missed and finding.line not in true_lines:
            pytest.xfail(f"line {finding.line} is marked, and not {true_lines}")
        assert finding.line in true_lines


MERGES_AGAIN = {"*= 2\n                top += 1": "*= 2"}
FAR_PAIR = {"push(board[i][::-1])[::-1]": "sorted(push(board[i]), key=bool)"}
OVERWRITES = {"max(answer, max(map(max, board)))": "max(map(max, board))"}
CASES = [
    case(
        "two-bugs",
        "pointer.py",
        FAR_PAIR | {"depth == 5": "depth == 4"},
        Bug("move", "far-pair-first", "sorted(", "R"),
        Bug("search", "too-few-moves", "depth == 4"),
        quick=True,
    ),
    case(
        "three-areas",
        "pointer.py",
        MERGES_AGAIN | OVERWRITES | {"range(4)": "range(3)"},
        Bug("move", "double-merge", "*= 2", "LRU"),
        Bug("search", "missing-direction", "range(3)"),
        Bug("scoring", "answer-overwritten", "answer = max(map"),
    ),
    case(
        "shallow-copy",
        "pointer.py",
        {"copy.deepcopy(board)": "board[:]"},
        Bug("search", "shared-rows", "board[:]"),
    ),
    case(
        "shared-rows",
        "pointer.py",
        {"copy.deepcopy(board)": "board[:]", "push(board[i])": "push(board[i][:])"},
        Bug("search", "shared-rows", "board[:]"),
    ),
    case(
        "greedy",
        "turning.py",
        {"in children(g):": "in [max(children(g), key=lambda c: max(map(max, c)))]:"},
        Bug("search", None, "[max(children", missed=True),
    ),
    case(
        "made-before-tried",
        "pointer.py",
        FAR_PAIR
        | {
            "    for d in range(4):\n        after = move(copy.deepcopy(board), d)": (
                "    made = [move(copy.deepcopy(board), d) for d in range(4)]\n"
                "    for d, after in enumerate(reversed(made)):"
            )
        },
        Bug("move", "far-pair-first", "sorted(", "R"),
    ),
    case(
        "no-tile",
        "pointer.py",
        {"*= 2": "+= 2"},
        Bug("move", None, "+= 2", "LRUD"),
    ),
    case(
        "turning",
        "turning.py",
        {"a[i] * 2, 0\n": "a[i] * 2, 0\n            break\n"},
        Bug("move", "first-pair-only", "break", "LRUD"),
    ),
    case(
        "pruned",
        "turning.py",
        {"(g, left) in": "g in", "add((g, left))": "add(g)"},
        Bug("search", None, "in visited"),
    ),
    case(
        "one-direction",
        "flags.cpp",
        {"= true;": "= d != 2;"},
        Bug("move", "double-merge", "d != 2", "D"),
    ),
    case(
        "static-backup",
        "flags.cpp",
        {"int saved": "static int saved"},
        Bug("search", "global-backup", "static int"),
    ),
    case(
        "short-restore",
        "flags.cpp",
        {"memcpy(a, saved, sizeof a)": "memcpy(a, saved, (n - 1) * sizeof a[0])"},
        Bug("search", "board-not-restored", "memcpy(a, saved"),
    ),
    case(
        "starts-at-one",
        "flags.cpp",
        {"solve(0)": "solve(1)"},
        Bug("search", "too-few-moves", "solve(1)"),
    ),
    case(
        "six-moves",
        "flags.cpp",
        {"cnt >= 5": "cnt > 5"},
        Bug("search", "too-many-moves", "cnt > 5"),
    ),
    case(
        "row-unscored",
        "flags.cpp",
        {"i < n; i++) ans": "i < n - 1; i++) ans"},
        Bug("scoring", None, "ans = max"),
    ),
    case(
        "integer",
        "Game.java",
        {"v.equals(q.peek())": "v == q.peek()"},
        Bug("move", "integer-identity", "v == q.peek()", "LRUD"),
    ),
    case(
        "stuck",
        "Game.java",
        {"play(next,": "if (!Arrays.deepEquals(map, next)) play(next,"},
        Bug("scoring", "stuck-board", "deepEquals", missed=True),
    ),
    case(
        "sequence",
        "Orders.java",
        {
            " || to.merged)": ")",
            "x < n; x++) best": "x < n - 1; x++) best",
        },
        Bug("move", "double-merge", "!= from.value", "LRUD", missed=True),
        Bug("scoring", None, "best = Math.max"),
    ),
    case(
        "queue",
        "queued.cpp",
        {"&& !fresh": "&& (!fresh || way == 1)"},
        Bug("move", "double-merge", "way == 1", "R", missed=True),
    ),
    case(
        "queue-directions",
        "queued.cpp",
        {"way = 0; way < 4": "way = 1; way < 4"},
        Bug("search", "missing-direction", "way < 4"),
    ),
    case(
        "flat",
        "flat.c",
        {"first[to++ * step]": "first[to * step]"},
        Bug("move", "double-merge", "*= 2", "LRUD"),
        quick=True,
    ),
    case(
        "counted-from-one",
        "padded.c",
        {"j = 2; j <= n; j++": "j = 2; j <= n - (way == 3); j++"},
        Bug("move", "end-cell-skipped", "way == 3", "D"),
    ),
    case(
        "moves-on-entry",
        "padded.c",
        {"int kept": "static int kept"},
        Bug("search", "board-not-restored", "static int", missed=True),
    ),
    case(
        "spread",
        "closures.js",
        {"board.map((row) => [...row])": "[...board]"},
        Bug("search", "shared-rows", "[...board]"),
    ),
    case(
        "filled-with-one-row",
        "typed.mjs",
        {"Array.from({ length: n }, () => new Int32Array(n))": "Array(n).fill(new Int32Array(n))"},
        Bug("move", "shared-rows", ".fill(", "LRUD"),
    ),
    case(
        "left-as-text",
        "closures.js",
        {".map(Number))": ")", "!== 0": "!= 0"},
        Bug("move", "tiles-as-text", "split", "LRUD"),
    ),
    case(
        "copied-slices",
        "slices.go",
        {
            "for i := range board {\n\t\t\tnext[i]": "copy(next, board)",
            " = append([]int(nil), board[i]...)\n\t\t}": "",
        },
        Bug("search", "shared-rows", "copy("),
    ),
    case(
        "flag-never-set",
        "methods.go",
        {"merged[k-1][x] = true": "merged[k-1][x] = false"},
        Bug("move", "double-merge", "= false", "LRUD"),
    ),
    case(
        "short-copy",
        "flat.c",
        {
            "malloc(n * n * sizeof(int)), n": "calloc(n * n, sizeof(int)), n",
            "n * n; i++) next": "n * n - n; i++) next",
        },
        Bug("search", "board-not-restored", "n * n - n"),
    ),
]


@pytest.mark.parametrize(("program", "edits", "bugs"), CASES)
def test_each_bug_is_found_at_its_line(program, edits, bugs):
    text = edited(program, edits)
    assert_finds(findings_behind_moves(program, text), text, (PROGRAMS / program).read_text(), bugs)


@pytest.mark.parametrize(
    "program", [name if name == "turning.py" else pytest.param(name, marks=slow) for name in RIGHT]
)
def test_a_right_program_is_followed_and_not_accused(program):
    assert watch(program, (PROGRAMS / program).read_text())[1:3] == ("yes", [])


@slow
def test_a_move_that_is_wrong_only_on_large_boards(tmp_path):
    require_toolchain("flags.cpp")
    text = edited("flags.cpp", {"= true;": "= n != 7;"})
    (tmp_path / "a.cpp").write_text(text)
    [finding] = check(tmp_path / "a.cpp", time_limit=600).findings
    assert (finding.area, finding.before.size, finding.function) == ("move", 7, "tilt")


class Counting(InProcess):
    builds = 0

    def build(self, source, meanwhile=bool):
        self.builds += 1
        return super().build(source, meanwhile)


def test_a_right_program_is_never_probed():
    runner = Counting()
    report = check_in_process((PROGRAMS / "turning.py").read_text(), runner, boards=8)
    assert (report.verdict, report.watched, report.findings, runner.builds) == ("AC", None, [], 1)


FOUR_MOVES = edited("turning.py", {"go(grid, 5)": "go(grid, 4)"})


def test_a_copy_that_does_not_build_leaves_it_to_the_models():
    class Refusing(InProcess):
        def build(self, source, meanwhile=bool):
            if source.companions:
                raise BuildError
            return super().build(source, meanwhile)

    report = check_in_process(FOUR_MOVES, Refusing())
    assert (report.watched, report.findings) == ("probes-failed", [])
    assert report.mistake == "too-few-moves"


def test_a_copy_that_answers_differently_is_not_believed():
    text = FOUR_MOVES.replace("print(best)", "print(best + ('tilemax_probe' in globals()))")
    assert watch("turning.py", text)[1:3] == ("probes-failed", [])


def test_a_board_that_cannot_be_seen_is_no_finding():
    text = "import sys\nprint(max(map(int, sys.stdin.read().split()[1:])))"
    assert watch("a.py", text)[1:3] == ("no-board", [])


@pytest.mark.parametrize(
    "program",
    ["turning.py", "flat.c", "typed.mjs", "slices.go", pytest.param("Game.java", marks=slow)],
)
def test_a_full_trace_ends_and_the_program_goes_on(program):
    require_toolchain(program)
    code = read_code(Source(program, language_of(program), (PROGRAMS / program).read_text()))
    request = Request(2, 0, range(2 * len(code.statements)), room=2000)
    given = Input("2\n2 2\n4 0\n", ((REQUEST_FILE, request.text()),))
    with process_runner() as runner:
        [outcome] = runner.build(with_probes(code)).run([given], Limits(600, 512))
    trace = read_trace(outcome.trace)
    assert (outcome.output, trace.complete) == ("8\n", False)
    assert 2000 < len(outcome.trace) < 2500
    assert any((2, 2, 4, 0) in event.grids.values() for event in trace.events)
