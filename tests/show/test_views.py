import io
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from rich.console import Console

from tests.support import board_of, boards, lines, random_board
from tilemax import fewest_moves, solve
from tilemax.show.palette import COLOURS
from tilemax.show.steps import tell_story
from tilemax.show.svg import draw_strip
from tilemax.show.terminal import print_story


def tiles_at_each_step(board, line):
    return [
        tile for n in range(len(line) + 1) for row in board.play(line[:n]) for tile in row if tile
    ]


@given(boards(), lines)
def test_the_marked_tiles_add_up_to_the_winning_tile_at_every_step(board, line):
    story = tell_story(board, line)
    assert [t.value for step in story.steps for t in step.tiles] == tiles_at_each_step(board, line)
    for step in story.steps:
        assert sum(tile.value for tile in step.tiles if tile.feeds) == board.play(line).largest
    assert sum(tile.wins for step in story.steps for tile in step.tiles) == bool(board.largest)


@pytest.mark.parametrize("width", [30, 80, 139, 140, 300])
def test_a_wide_board_is_never_wrapped_or_cut(width, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(width))
    board = random_board(0, 20, 0.9, top=2, base=13)
    out = io.StringIO()
    print_story(Console(file=out, width=width), tell_story(board, "L"))
    assert max(map(len, out.getvalue().splitlines())) <= width
    drawn = map(int, re.findall(r"[0-9]{3,}", out.getvalue()))
    assert sorted(drawn) == sorted(tiles_at_each_step(board, "L"))
    assert ("columns" in out.getvalue()) == (width < 140)


def numbers_in(svg):
    texts = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return [int(text.text) for text in texts if text.text.isdigit()]


@given(boards(), lines)
def test_the_picture_shows_every_step(board, line):
    assert numbers_in(draw_strip(tell_story(board, line))) == tiles_at_each_step(board, line)


def test_notebooks():
    board = board_of("2 2 / 4 0")
    assert numbers_in(board._repr_svg_()) == [2, 2, 4]
    assert numbers_in(solve(board, shortest=True)._repr_svg_()) == [2, 2, 4, 4, 4, 8]
    assert numbers_in(fewest_moves(board, 8)._repr_svg_()) == [2, 2, 4, 4, 4, 8]
    assert fewest_moves(board, 16)._repr_svg_() is None


def test_an_unproved_picture_says_so():
    assert "not proved" in draw_strip(tell_story(board_of("2"), "", proved=False))


def luminance(colour):
    channels = [value / 255 for value in bytes.fromhex(colour[1:])]
    red, green, blue = (((c + 0.055) / 1.055) ** 2.4 if c > 0.04 else c / 12.92 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("pair", COLOURS)
def test_digits_have_enough_contrast(pair):
    darker, lighter = sorted(map(luminance, pair))
    assert (lighter + 0.05) / (darker + 0.05) >= 4.5
