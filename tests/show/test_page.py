"""The animated page, in a real browser."""

import importlib.util
import shutil

import pytest

from tests.support import board_of, random_board, require
from tilemax.show.page import draw_page
from tilemax.show.steps import tell_story

pytestmark = pytest.mark.slow

BOARD, LINE = board_of("2 0 2 / 4 8 4 / 0 16 8"), "LDL"
# Cells are read from where the tiles are drawn, not from what the script says of them.
READ_TILES = """size => {
  const board = document.getElementById("board").getBoundingClientRect();
  return [...document.querySelectorAll(".tile, .ghost")].map((tile) => {
    const box = tile.getBoundingClientRect(), pitch = board.width / size;
    const cell = Math.round((box.top - board.top) / pitch) * size
      + Math.round((box.left - board.left) / pitch);
    const marks = ["merged", "feeds", "wins"].map((mark) => tile.classList.contains(mark));
    return [cell, Number(tile.textContent), ...marks];
  });
}"""


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    require(chromium and importlib.util.find_spec("playwright"), "Chromium and Playwright")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_page(browser, tmp_path):
    problems, pages = [], []

    def open_page(story, **options):
        path = tmp_path / "steps.html"
        path.write_text(draw_page(story), encoding="utf-8")
        page = browser.new_page(**options)
        pages.append(page)
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda sent: sent.url == path.as_uri() or problems.append(sent.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not problems


def assert_shows(page, story, number):
    page.wait_for_function("!document.getAnimations().length && !document.querySelector('.ghost')")
    tiles = story.steps[number].tiles
    expected = [[tile.cell, tile.value, tile.merged, tile.feeds, tile.wins] for tile in tiles]
    assert page.evaluate(READ_TILES, story.size) == expected
    assert page.input_value("#scrubber") == str(number)


@pytest.mark.parametrize("board", [BOARD, random_board(0, 20, 0.8, top=10)], ids=["3x3", "20x20"])
def test_stepping_shows_the_trace(open_page, board):
    story = tell_story(board, LINE)
    page = open_page(story)
    assert_shows(page, story, 0)
    for key, number in [("ArrowRight", 1), ("ArrowRight", 2), ("End", 3), ("ArrowLeft", 2)]:
        page.keyboard.press(key)
        assert_shows(page, story, number)
    page.click("#back")
    assert_shows(page, story, 1)
    page.fill("#scrubber", "3")
    page.keyboard.press("ArrowLeft")
    assert_shows(page, story, 2)


def test_tiles_slide_from_where_they_were(open_page):
    story = tell_story(BOARD, LINE)
    page = open_page(story)
    page.evaluate("next.click(); document.getAnimations().forEach((motion) => motion.pause())")
    drawn = [tile[:2] for tile in page.evaluate(READ_TILES, 3) if not tile[2]]
    assert sorted(drawn) == [[tile.cell, tile.value] for tile in story.steps[0].tiles]


def test_plays_pauses_and_stops_at_the_end(open_page):
    story = tell_story(BOARD, LINE)
    page = open_page(story, reduced_motion="reduce")
    page.clock.install()
    page.evaluate("play.click(); play.click()")
    assert page.evaluate("document.getAnimations().length") == 0
    page.clock.run_for(10_000)
    assert page.input_value("#scrubber") == "1"
    page.keyboard.press("Space")
    page.clock.run_for(10_000)
    assert (page.input_value("#scrubber"), page.inner_text("#play")) == ("3", "Play")


def test_fits_a_phone_in_light_and_dark(open_page):
    story = tell_story(random_board(0, 20, top=10), LINE)
    papers = set()
    for scheme in ("light", "dark"):
        page = open_page(story, viewport={"width": 340, "height": 700}, color_scheme=scheme)
        assert page.evaluate("document.documentElement.scrollWidth") <= 340
        papers.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(papers) == 2
