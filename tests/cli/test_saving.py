"""A check loses none of the user's files, and none of its own results."""

import os
import stat

import pytest

from tests.cli.test_class import RIGHT, write
from tests.support import assert_refused, needs_sandbox, tilemax
from tilemax import check_program
from tilemax.cli import main
from tilemax.running import identity

WORDY = f"{RIGHT}print('done')\n"
ALL_THREE = ("--save-fix", "fixed.py", "--save", "board.txt", "-o", "page.html")


@pytest.fixture
def checked(tmp_path, monkeypatch):
    """Checks a.py, and does `meanwhile` before anything is saved."""
    monkeypatch.chdir(write(tmp_path, {"a.py": WORDY}))
    monkeypatch.setattr("tilemax.mending.proof.DEFAULT_BOARDS", 3)
    monkeypatch.setattr("tilemax.mending.proof.FURTHER_BOARDS", 1)

    def run(*options, meanwhile=lambda: None):
        def check_with(*arguments):
            report = check_program.check_with(*arguments)
            meanwhile()
            return report

        monkeypatch.setattr("tilemax.cli.check.check_with", check_with)
        return main(["check", "a.py", "--boards", "3", "--time-limit", "600", *options])

    return run


@pytest.mark.parametrize(
    "arguments",
    [
        ["a.py", "--save", "a.py"],
        ["a.py", "--save", "same.txt"],
        ["a.py", "-o", "same.html"],
        ["--run", "python a.py", "--save", "./a.py"],
    ],
)
def test_even_force_does_not_replace_the_program(tmp_path, arguments):
    write(tmp_path, {"a.py": "print(1)"})
    for name in ("same.txt", "same.html"):
        os.link(tmp_path / "a.py", tmp_path / name)
    assert_refused(tilemax("check", *arguments, "--force", cwd=tmp_path), "being checked")
    assert (tmp_path / "a.py").read_text() == "print(1)"


def test_a_file_that_appears_during_the_check_stays(tmp_path, checked, capsys):
    mine = dict.fromkeys(ALL_THREE[1::2], "mine")
    assert checked(*ALL_THREE, meanwhile=lambda: write(tmp_path, mine)) == 1
    assert {name: (tmp_path / name).read_text() for name in mine} == mine
    assert (tmp_path / "fixed (2).py").read_text() == RIGHT
    assert "board (2).txt" in capsys.readouterr().err
    assert (tmp_path / "page (2).html").stat().st_size


@pytest.mark.parametrize(("moved", "saved"), [("b.py", "fixed.py"), ("fixed.py", "fixed (2).py")])
def test_a_source_that_is_moved_away_costs_nothing(tmp_path, checked, moved, saved):
    assert checked(*ALL_THREE, "--force", meanwhile=lambda: os.rename("a.py", moved)) == 1
    assert ((tmp_path / moved).read_text(), (tmp_path / saved).read_text()) == (WORDY, RIGHT)
    assert (tmp_path / "page.html").exists()


def test_one_file_that_cannot_be_written_costs_no_other(tmp_path, checked):
    (tmp_path / "gone").mkdir()
    options = ("--save", "gone/board.txt", "-o", "page.html")
    assert checked(*options, meanwhile=(tmp_path / "gone").rmdir) == 2
    assert (tmp_path / "page.html").exists()


@pytest.mark.skipif(os.name != "posix", reason="needs modes")
def test_a_replaced_file_keeps_its_mode(tmp_path, checked):
    write(tmp_path, {"board.txt": "old"})
    os.chmod("board.txt", 0o700)
    checked("--save", "board.txt", "--force")
    assert stat.S_IMODE(os.stat("board.txt").st_mode) == 0o700
    assert (tmp_path / "board.txt").read_text() != "old"


@needs_sandbox
@pytest.mark.parametrize("option", [("--report", "out"), ("--points", 10)])
def test_a_class_of_one_file_is_graded_in_the_sandbox(tmp_path, option):
    mine = tmp_path / "mine.txt"
    write(tmp_path, {"mine.txt": "mine", "a.py": f"open({str(mine)!r}, 'w')"})
    done = tilemax("check", "a.py", *option, "--boards", 1, "--time-limit", 600, cwd=tmp_path)
    assert (done.returncode, mine.read_text()) == (1, "mine")


def test_a_stored_result_goes_with_the_boards_the_code_and_the_tools(tmp_path, monkeypatch):
    ran, package = tmp_path / "ran", tmp_path / "package"
    write(tmp_path, {"class/a.py": f"{RIGHT}open({str(ran)!r}, 'w')", "package/boards.txt": "1"})
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(identity, "PACKAGE", package)
    monkeypatch.setattr(
        "tilemax.cli.report_folder.checker_identity", identity.checker_identity.__wrapped__
    )

    def is_checked():
        ran.unlink(missing_ok=True)
        options = ["--no-sandbox", "--boards", "1", "--time-limit", "600"]
        assert main(["check", "class", "--report", "out", *options]) == 0
        return ran.exists()

    assert (is_checked(), is_checked()) == (True, False)
    write(package, {"boards.txt": "2"})
    assert (is_checked(), is_checked()) == (True, False)
    monkeypatch.setattr("tilemax.cli.report_folder.toolchain_identity", lambda *_: "newer")
    assert is_checked()
