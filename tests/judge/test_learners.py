"""`check` on programs written as learners write them."""

import shutil
import subprocess
import sys

import pytest

from tests.judge.learners import PROGRAMS, RIGHT, SLIPS, TOOLS
from tests.support import require
from tilemax import Board, check, solve
from tilemax.judge.cases import CORE_CASES


def require_toolchain(path):
    tool = TOOLS.get(path.suffix, sys.executable)
    require(shutil.which(tool), tool)


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_program_is_cleared(name):
    require_toolchain(PROGRAMS / name)
    report = check(PROGRAMS / name, boards=100)
    assert (report.verdict, report.boards_run, report.first_failure) == ("AC", 100, None)
    assert not report.reads_input_file


@pytest.mark.parametrize("slip", SLIPS, ids=lambda slip: slip.name)
def test_a_wrong_program_is_caught_shrunk_and_explained(slip, tmp_path):
    path = slip.write(tmp_path)
    require_toolchain(path)
    report = check(path, boards=CORE_CASES)  # so the pack rejects it too
    found = report.counterexample
    assert (report.verdict, report.mistake) == ("WA", slip.mistake)
    assert bool(report.symptom) != bool(slip.mistake)
    assert found.board.size <= slip.smallest
    assert found.board.play(found.line).largest == found.expected != int(found.got)
    assert found.expected == solve(found.board).tile
    assert list(tmp_path.iterdir()) == [path]


def test_no_tile_of_a_counterexample_can_be_removed():
    example = PROGRAMS.parents[2] / "examples" / "wrong_solution.py"
    report = check(example, seed=4)
    assert (report.mistake, report.fully_shrunk) == ("far-pair-first", True)
    rows = [list(row) for row in report.counterexample.board]
    for row in rows:
        for column, tile in enumerate(row):
            row[column] = 0
            printed = subprocess.check_output(
                [sys.executable, example], input=f"{Board(rows)}\n".encode()
            )
            assert (int(printed) == solve(rows).tile) == bool(tile)
            row[column] = tile


def test_ten_moves(tmp_path):
    path = tmp_path / "nine.py"
    path.write_text((PROGRAMS / "turning.py").read_text().replace("go(grid, 5)", "go(grid, 9)"))
    report = check(path, moves=10)
    assert (report.mistake, len(report.counterexample.line)) == ("too-few-moves", 10)
    assert report.counterexample.board.size <= 4
