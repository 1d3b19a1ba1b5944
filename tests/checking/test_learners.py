"""`check` on programs written as learners write them."""

import pytest

from tests.checking.in_process import as_function, check_in_process
from tests.checking.learners import PROGRAMS, RIGHT, SLIPS
from tests.support import require_toolchain
from tilemax import Board, check, solve
from tilemax.cases.plan import CORE_CASES

END_TO_END = ("stuck-board-Game.java",)  # the other languages have theirs among the findings


def assert_caught_shrunk_and_explained(report, slip):
    found = report.counterexample
    watched = [finding.id for finding in report.findings if finding.area == "move"]
    mistake = slip.mistake or next(iter(watched), None)
    assert (report.verdict, report.mistake, report.cut_short) == ("WA", mistake, ())
    assert bool(report.symptom) != bool(mistake)
    assert found.board.size <= slip.smallest
    assert found.board.play(found.line).largest == found.expected != int(found.got)
    assert found.expected == solve(found.board).tile


@pytest.mark.slow
@pytest.mark.parametrize("name", RIGHT)
def test_a_right_program_is_cleared(name):
    require_toolchain(name)
    report = check(PROGRAMS / name, boards=100, time_limit=600)
    assert (report.verdict, report.boards_run, report.first_failure) == ("AC", 100, None)
    assert not report.reads_input_file


@pytest.mark.parametrize(
    "slip",
    [
        pytest.param(slip, id=slip.name, marks=[pytest.mark.slow] * ("too-many" in slip.name))
        for slip in SLIPS
        if slip.program.endswith(".py")
    ],
)
def test_a_slip_in_process(slip):
    assert_caught_shrunk_and_explained(check_in_process(as_function(slip.text)), slip)


@pytest.mark.parametrize(
    "slip",
    [
        pytest.param(slip, id=slip.name, marks=() if slip.name in END_TO_END else pytest.mark.slow)
        for slip in SLIPS
    ],
)
def test_a_slip_end_to_end(slip, tmp_path):
    require_toolchain(slip.program)
    path = tmp_path / slip.program
    path.write_text(slip.text)
    report = check(path, boards=CORE_CASES, time_limit=600)  # so the pack rejects it too
    assert_caught_shrunk_and_explained(report, slip)
    assert report.watched == "yes"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.slow
def test_no_tile_of_a_counterexample_can_be_removed():
    example = (PROGRAMS.parents[2] / "examples" / "wrong_solution.py").read_text()
    report = check_in_process(as_function(example), seed=4)
    assert (report.mistake, report.fully_shrunk) == ("far-pair-first", True)
    rows = [list(row) for row in report.counterexample.board]
    for row in rows:
        for column, tile in enumerate(row):
            row[column] = 0
            printed = as_function(example)(Board(rows)).output
            assert (int(printed) == solve(rows).tile) == bool(tile)
            row[column] = tile


@pytest.mark.slow
def test_ten_moves():
    nine = (PROGRAMS / "turning.py").read_text().replace("go(grid, 5)", "go(grid, 9)")
    report = check_in_process(nine, moves=10)
    assert (report.mistake, len(report.counterexample.line)) == ("too-few-moves", 10)
    assert report.counterexample.board.size <= 4
