"""Nothing after the verdict can lose or change it."""

from itertools import count

import pytest

from tests.checking.in_process import InProcess, check_in_process
from tests.checking.learners import edited
from tests.checking.test_checker import right, text_of
from tests.support import require_toolchain
from tilemax import Board
from tilemax.check_program import check_with
from tilemax.checking.runner import Outcome
from tilemax.checking.settings import Settings
from tilemax.code.edits import Edit
from tilemax.finding import Watched
from tilemax.running.runner import ProcessProgram

FOUR_MOVES = edited("turning.py", {"go(grid, 5)": "go(grid, 4)"})
NEEDS_FILE = "import os, sys\n{}\n" + edited("turning.py", {})


def fail(*_, **__):
    raise ZeroDivisionError


@pytest.mark.parametrize(
    ("broken", "stage", "findings", "mistake"),
    [
        ("checker.read_code", "parsing", [], "too-few-moves"),
        ("obstacles.building.rejections_of", "parsing", ["too-few-moves"], "too-few-moves"),
        ("shrinking.Shrinker.shrink", "shrinking", ["too-few-moves"], "too-few-moves"),
        ("inquiry.Formats", "explaining", ["too-few-moves"], "too-few-moves"),
        ("copies.with_probes", "watching", [], "too-few-moves"),
        ("inquiry.diagnose", "explaining", ["too-few-moves"], None),
    ],
)
def test_a_stage_that_fails_is_named_and_the_rest_stands(
    monkeypatch, broken, stage, findings, mistake
):
    monkeypatch.setattr(f"tilemax.checking.{broken}", fail)
    report = check_in_process(FOUR_MOVES, every_board=True, boards=10)
    assert (report.verdict, report.passed, report.mistake) == ("WA", 7, mistake)
    assert report.to_dict()["cut_short"] == {stage: "error"}
    assert [finding.id for finding in report.findings] == findings
    assert int(report.counterexample.got) < report.counterexample.expected
    assert "tilemax itself failed" in text_of(report)
    assert "내부 오류" in text_of(report, "ko")


def test_a_check_behind_an_obstacle_may_fail(monkeypatch):
    monkeypatch.setattr("tilemax.checking.checker.DetouredRunner", lambda *_: None)
    report = check_in_process(f"print('size?')\n{FOUR_MOVES}", boards=10)
    assert (report.verdict, report.to_dict()["cut_short"]) == ("WA", {"explaining": "error"})
    assert [finding.id for finding in report.findings] == ["extra-output"]


def test_a_source_that_is_too_long_to_parse_is_still_judged():
    report = check_in_process(FOUR_MOVES + "#" * 200_000, boards=10)
    assert (report.verdict, report.to_dict()["cut_short"]) == ("WA", {"parsing": "work"})


@pytest.mark.parametrize(
    "line", ["big = 0x" + "f" * 5000, "wide = f\"{'\u3000'.join('ab')}\""], ids=["hex", "wide"]
)
def test_odd_constants_are_watched_like_any(line):
    report = check_in_process(f"{line}\n{FOUR_MOVES}", boards=10)
    assert (report.cut_short, [finding.line for finding in report.findings]) == ((), [33])


def test_strict_needs_the_file_however_unstable_the_program_is():
    class Unstable(InProcess):
        def run_one(self, given):
            if given.files:
                return Outcome(str(next(self.function)))
            return Outcome("", "No such file: input.txt", exit_code=1)

    report = check_in_process(Unstable(count(1)), strict=True)
    assert (report.verdict, report.behind.symptom) == ("RE", "unstable")


def test_an_unstable_program_is_not_said_to_need_a_file():
    numbers = count(1)
    report = check_in_process(lambda board: right(board) + next(numbers), strict=True)
    assert (report.verdict, report.symptom, report.findings) == ("WA", "unstable", [])


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("title = os.name; sys.stdin = open('input.txt')", "RE"),
        ("if os.name == 'nt': pass\nsys.stdin = open('input.txt')", "RE"),
        ("if os.name != 'judge': sys.stdin = open('input.txt')", "AC"),
        ("home = os.name != 'judge'\nsys.stdin = open('input.txt' if home else 0)", "AC"),
    ],
)
def test_only_a_test_of_the_platform_around_the_file_excuses_it(line, verdict):
    assert check_in_process(NEEDS_FILE.format(line), boards=3, strict=True).verdict == verdict


def counted_starts(monkeypatch):
    starts, start = [], ProcessProgram.start
    monkeypatch.setattr(ProcessProgram, "start", lambda *given: starts.append(0) or start(*given))
    return starts


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "edits"),
    [
        ("pointer.py", {"depth == 5": "depth == 4"}),
        ("Game.java", {"== 5": "== 4"}),
        ("closures.js", {"board.map((row) => [...row])": "[...board]"}),
    ],
)
def test_warm_runs_change_only_the_count_of_processes(tmp_path, monkeypatch, name, edits):
    require_toolchain(name)
    (tmp_path / name).write_text(edited(name, edits), encoding="utf-8")
    starts, reports, counts = counted_starts(monkeypatch), [], []
    for runs_warm in (False, True):
        report = check_with(Settings(runs_warm=runs_warm), tmp_path / name, None, sandbox=False)
        reports.append({**report.to_dict(), "slowest_seconds": 0})
        counts.append(len(starts) - sum(counts))
    assert reports[0] == reports[1]
    assert reports[0]["findings"]
    assert counts[1] < counts[0]


@pytest.mark.parametrize("condition", ["True", "len(board) < 4"])
def test_a_program_that_differs_when_warm_is_reported_as_it_runs_alone(tmp_path, condition):
    """It is wrong from 4x4 on; and when warm, also on the boards of that condition."""
    text = (
        "import sys, tilemax\n"
        "board = [list(map(int, input().split())) for _ in range(int(input()))]\n"
        f"is_warm = 'trials' in sys.argv[0] and {condition}\n"
        "print(3 if is_warm or len(board) > 3 else tilemax.solve(board).tile)\n"
    )
    (tmp_path / "a.py").write_text(text)
    settings = Settings(runs_warm=True, own_boards=(Board([[2] * 4] * 4),), boards=1)
    report = check_with(settings, tmp_path / "a.py", None, sandbox=False)
    assert (report.counterexample.board.size, report.counterexample.got) == (4, "3")
    assert report.symptom != "unstable"


def test_probes_that_do_not_build_are_no_error_of_a_warm_check(tmp_path, monkeypatch):
    monkeypatch.setattr("tilemax.checking.copies.probe_edits", lambda *_: [Edit(0, 0, "(")])
    (tmp_path / "a.py").write_text(FOUR_MOVES)
    report = check_with(Settings(runs_warm=True), tmp_path / "a.py", None, sandbox=False)
    assert (report.watched, report.mistake) == (Watched.PROBES_FAILED, "too-few-moves")
    assert not report.cut_short
