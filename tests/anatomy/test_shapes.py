"""Each shape of a solution is dissected, and the right parts that are written for it do work."""

import pytest

from tests.anatomy.shapes import LANGUAGES, SHAPES, in_language
from tests.support import process_runner, require_toolchain
from tilemax import check
from tilemax.checking.settings import Settings
from tilemax.code.outline import read_code
from tilemax.mending.search_rewrites import search_rewrites
from tilemax.mending.workshop import Workshop
from tilemax.source import Source, language_of

QUICK = [("a number", "a.c"), ("a rotation", "a.c"), ("a lane function", "a.js")]


def cases(shapes):
    return [
        pytest.param(shape, name, marks=() if (shape, name) in QUICK else pytest.mark.slow)
        for shape in shapes
        for name in LANGUAGES
    ]


@pytest.mark.parametrize(("shape", "name"), cases(SHAPES))
def test_wrong_moves_are_found_and_the_rest_passes_behind_right_ones(tmp_path, shape, name):
    require_toolchain(name)
    text = in_language(SHAPES[shape], name)
    (tmp_path / name).write_text(text)
    report = check(tmp_path / name, boards=24, time_limit=600)
    assert [finding.id for finding in report.findings] == ["double-merge"]
    wrong = [part for part in report.parts if part.state != "right"]
    assert [(part.part, part.direction, part.state) for part in wrong] == [
        ("move", direction, "wrong") for direction in "LRUD"
    ]
    for first, last in (part.lines for part in wrong):
        assert "tile * 2" in "".join(text.split("\n")[first - 1 : last])
    assert report.boards_behind_moves == 24


@pytest.mark.parametrize(
    ("shape", "name"), cases(["a number", "a letter", "four functions", "a rotation", "from 1"])
)
def test_a_search_is_rewritten_around_the_learners_moves(shape, name):
    require_toolchain(name)
    shared, functions, main = SHAPES[shape]
    moves, search = functions.split("func search")
    lines = []
    for line in moves.split("\n"):
        lines.append(line)
        if line.endswith("tile * 2"):
            lines.append(line.replace(line.strip(), "top = top + 1"))
    unrestored = search.replace("a[y][x] = saved[y][x]", "saved[y][x] = a[y][x]")
    shape = shared, "\n".join(lines) + "func search" + unrestored.replace("== 5", "== 3"), main
    code = read_code(Source(name, language_of(name), in_language(shape, name)))
    with process_runner() as runner:
        workshop = Workshop(runner, Settings(time_limit=600), [])
        rewrites = [(change,) for change in search_rewrites(code, workshop.anatomy_of(code), 5)]
        passing = workshop.screening_of(code, 100_000).passing([(), *rewrites])
    assert passing
    assert () not in passing
