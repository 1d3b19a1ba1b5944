import json
import os

import pytest

from tests.support import EXAMPLE, assert_refused, tilemax

BOARD = "2\n2 2\n4 0\n"


def test_show_draws_the_shortest_line():
    done = tilemax("--show", stdin=BOARD)
    assert done.stdout.splitlines()[:3] == [
        "start        1. left ←    2. up ↑",
        " 2  2         4+ .         8* .",
        " 4  .         4  .         .  .",
    ]
    assert done.stdout.endswith("8 after 2 moves: LU\n8\n")


@pytest.mark.parametrize("moves", [["LU"], ["left,up"], ["←↑"], ["l", "u"]])
def test_replay_json(moves):
    assert json.loads(tilemax("replay", "-", *moves, "--json", stdin=BOARD).stdout) == {
        "line": "LU",
        "boards": [[[2, 2], [4, 0]], [[4, 0], [4, 0]], [[8, 0], [0, 0]]],
    }


def test_replay_plain():
    assert tilemax("replay", "-", "R", "--plain", stdin=BOARD).stdout == BOARD + "2\n0 4\n0 4\n"


def test_replay_refuses_other_moves():
    assert_refused(tilemax("replay", "-", "LUX", stdin=BOARD), '"LUX" is not a move')


@pytest.mark.parametrize("encoding", ["ascii", "cp949"])
def test_narrow_consoles_get_ascii(encoding):
    done = tilemax("replay", "-", "LU", stdin=BOARD, env={"PYTHONIOENCODING": encoding})
    assert done.stdout.isascii()
    assert done.stdout.startswith("start      1. left    2. up\n")


@pytest.mark.skipif(os.name == "nt", reason="Rich takes a pipe there for an old console")
def test_colour_only_where_it_is_wanted():
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm", "COLORTERM": "truecolor"}
    assert "48;2;" in tilemax("--show", stdin=BOARD, env={**terminal, "NO_COLOR": ""}).stdout
    assert "48;2;" not in tilemax("--show", stdin=BOARD, env={**terminal, "NO_COLOR": "1"}).stdout


@pytest.mark.parametrize("command", [["solve", "-"], ["replay", "-", "L"]])
class TestOutputFile:
    @pytest.mark.parametrize(("name", "start"), [("a.svg", "<svg"), ("a.HTML", "<!doctype")])
    def test_writes_and_rewrites_its_own(self, command, name, start, tmp_path):
        for board in (BOARD, EXAMPLE):
            assert tilemax(*command, "-o", name, stdin=board, cwd=tmp_path).returncode == 0
        assert [path.name for path in tmp_path.iterdir()] == [name]
        picture = (tmp_path / name).read_text(encoding="utf-8")
        assert picture.startswith(start)
        assert "16 after 1 move" in picture

    @pytest.mark.parametrize(
        ("name", "boards", "cause"),
        [
            ("a.png", 1, "must be .svg or .html"),
            ("none/a.svg", 1, "folder does not exist"),
            ("a" * 300 + ".svg", 1, "cannot write"),
            ("a.svg", 2, "has 2 boards"),
        ],
    )
    def test_errors_leave_no_file(self, command, name, boards, cause, tmp_path):
        assert_refused(tilemax(*command, "-o", name, stdin=BOARD * boards, cwd=tmp_path), cause)
        assert not list(tmp_path.iterdir())

    def test_keeps_someone_elses_file_unless_forced(self, command, tmp_path):
        mine = tmp_path / "index.html"
        mine.write_text("my blog")
        assert_refused(tilemax(*command, "-o", mine, stdin=BOARD), "--force")
        assert mine.read_text() == "my blog"
        assert tilemax(*command, "-o", mine, "--force", stdin=BOARD).returncode == 0
        assert mine.read_text(encoding="utf-8").startswith("<!doctype")
