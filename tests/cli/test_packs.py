"""`gen` and `submission`."""

import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from bench.boards import CLASSES, board, judge_text
from tests.support import assert_refused, require, tilemax
from tilemax import Board, check, solve
from tilemax.cli import main
from tilemax.export.icpc_files.validate import fault_in


def contents(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_oj_pack(tmp_path):
    (tmp_path / "empty").mkdir()
    for folder, hash_seed in (("new/pack", "1"), ("empty", "2")):
        done = tilemax("gen", folder, cwd=tmp_path, env={"PYTHONHASHSEED": hash_seed})
        assert (done.returncode, done.stdout) == (0, f"Wrote 100 cases to {folder}\n")
    pack = contents(tmp_path / "empty")
    assert pack == contents(tmp_path / "new" / "pack")
    assert len(pack) == 200
    assert any("slow-lone-20x20" in name for name in pack)
    for name, data in pack.items():
        assert re.fullmatch(r"\d{3}-[a-z-]+-\d+x\d+\.(in|out)", name)
        if name.endswith(".in"):
            assert not fault_in(data)
            assert pack[name[:-2] + "out"] == b"%d\n" % solve(Board.parse(data)).tile


def test_a_setters_boards_come_first_once_each_and_stay_secret(tmp_path):
    tilemax("gen", "ours", "--boards", 8, cwd=tmp_path)
    ours = next((tmp_path / "ours").glob("003-*.in"))
    mine = "2\n4 4\n0 8\n"
    (tmp_path / "mine.txt").write_text(f"{mine}=> 32\n\n{mine}\n2\n2048 0\n0 0\n")
    options = ("--boards", 8, "--cases", "mine.txt", "--cases", ours)
    done = tilemax("gen", "pack", "--format", "icpc", *options, cwd=tmp_path)
    assert done.stdout == "Wrote 9 cases to pack\n"
    assert "the posted answer 32 differs" in done.stderr
    assert "skipped, since the contest has" in done.stderr
    data = tmp_path / "pack" / "data"
    assert (data / "secret" / "001-given-2x2.in").read_text() == mine
    assert (data / "secret" / "001-given-2x2.ans").read_text() == "16\n"
    assert len({path.read_text() for path in data.rglob("*.in")}) == 9
    assert [path.parent.name for path in data.rglob("*given*.in")] == ["secret", "secret"]
    assert_refused(tilemax("gen", "none", "--cases", "absent.txt", cwd=tmp_path), "absent.txt")
    assert not (tmp_path / "none").exists()


def test_a_zip_is_flat_and_numbered_without_gaps(tmp_path):
    options = ("--format", "zip", "--boards", 12, "-k", 2)
    assert tilemax("gen", "a.zip", *options, cwd=tmp_path).stdout == "Wrote 12 cases to a.zip\n"
    with ZipFile(tmp_path / "a.zip") as archive:
        assert archive.namelist() == [f"{n}.{end}" for n in range(1, 13) for end in ("in", "out")]
        assert int(archive.read("12.out")) == solve(Board.parse(archive.read("12.in")), 2).tile
    assert_refused(tilemax("gen", "a.zip", *options, cwd=tmp_path), "--force")
    tilemax("gen", "folder", *options, "--lang", "ko", cwd=tmp_path)
    pack = contents(tmp_path / "folder")
    assert pack["tests.zip"] == (tmp_path / "a.zip").read_bytes()
    assert "판을 2번까지" in pack["problem.html"].decode()


@pytest.mark.parametrize(
    ("lang", "name"), [([], "The Largest Tile"), (["--lang=ko"], "가장 큰 블록")]
)
def test_the_package_has_what_domjudge_reads(tmp_path, lang, name):
    options = ("--format", "icpc", "--boards", 3, *lang)
    tilemax("gen", tmp_path / "a.zip", *options, env={"LC_ALL": "ko_KR.UTF-8"})
    with ZipFile(tmp_path / "a.zip") as archive:
        assert archive.read(".timelimit") == b"1\n"
        assert f"name: {name}\n" in archive.read("problem.yaml").decode()
        assert f"<h1>{name}</h1>" in archive.read("problem_statement/problem.html").decode()
        folders = [path.split("/")[1] for path in archive.namelist() if path.endswith(".ans")]
    assert folders == ["secret", "sample", "sample"]


def test_refuses_what_is_in_the_way(tmp_path):
    (tmp_path / "mine").write_text("mine")
    assert_refused(tilemax("gen", tmp_path), "not empty")
    assert_refused(tilemax("gen", tmp_path / "mine"), "this is a file")
    assert_refused(tilemax("gen", tmp_path / "mine" / "below", "-k", 1), "cannot write")
    assert_refused(tilemax("gen", tmp_path / "a" / ("b" * 300) / "c", "-k", 1), "cannot write")
    assert_refused(tilemax("gen", tmp_path / "new", "-k", 0), "moves must be")
    assert_refused(tilemax("gen", tmp_path / "new", "--boards", 0), "boards must be")
    assert [path.name for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("folder", "call"), [("new", "write_bytes"), ("a/b/pack", "write_bytes"), ("", "rename")]
)
def test_an_interrupted_run_leaves_no_half_pack(folder, call, tmp_path, monkeypatch):
    real, calls = getattr(Path, call), iter(range(20))

    def interrupted_later(path, argument):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return real(path, argument)

    monkeypatch.setattr(Path, call, interrupted_later)
    monkeypatch.setattr("tilemax.cli.gen.interrupt_on_termination", lambda: None)
    assert main(["gen", str(tmp_path / folder), "-k", "1"]) == 130
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "data",
    [b"", b"1\n2", b"1\n2 \n", b"1\r\n2\r\n", b"01\n2\n", b"1\n0\n", b"1\n2048\n", b"1\n2\n\n"],
)
def test_the_validator_is_strict(data):
    assert fault_in(data)


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "ko"])
def test_verifyproblem_accepts_the_icpc_package(tmp_path, lang):
    verifier = os.environ.get("VERIFYPROBLEM") or shutil.which("verifyproblem")
    require(verifier and shutil.which("pypy3"), "verifyproblem and pypy3")
    assert (
        tilemax("gen", tmp_path / "largesttile", "--format", "icpc", "--lang", lang).returncode == 0
    )
    assert len(list(tmp_path.glob("*/submissions/wrong_answer/*.py"))) == 4
    parts = ["config", "data", "validators", "submissions"]
    done = subprocess.run(
        [verifier, tmp_path / "largesttile", "-p", *parts], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert " 0 errors" in done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("moves", [5, 10])
def test_check_clears_the_submission(moves, tmp_path):
    source = tilemax("submission", "-k", moves).stdout
    tree = ast.parse(source, feature_version=(3, 8))
    imported = {node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    assert imported <= set(sys.stdlib_module_names) | {"collections.abc"}
    (tmp_path / "one.py").write_text(source)
    assert check(tmp_path / "one.py", moves=moves, boards=100, time_limit=600).verdict == "AC"


def test_the_submission_is_written_in_utf_8_and_replaces_nothing_unasked(tmp_path):
    assert tilemax("submission", "-o", tmp_path / "one.py").stdout == ""
    assert (tmp_path / "one.py").read_bytes() == tilemax("submission").stdout.encode()
    assert_refused(tilemax("submission", "-k", 10, "-o", tmp_path / "one.py"), "--force")
    tilemax("submission", "-k", 10, "-o", tmp_path / "one.py", "--force")
    assert "MOVES = 10" in (tmp_path / "one.py").read_text()


def test_the_submission_runs_on_pypy(tmp_path):
    require(shutil.which("pypy3"), "pypy3")
    (tmp_path / "one.py").write_text(tilemax("submission").stdout)
    for rows in ([[0]], *(board(name, 0) for name in CLASSES)):
        printed = subprocess.check_output(
            ["pypy3", tmp_path / "one.py"], input=judge_text(rows).encode()
        )
        assert int(printed) == solve(rows).tile
