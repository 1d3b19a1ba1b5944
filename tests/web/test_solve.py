"""Solving and playing a board in the page, in a real browser."""

import pytest

from bench.boards import board as benchmark_board
from bench.boards import judge_text
from tilemax import Board

pytestmark = pytest.mark.site


@pytest.fixture(scope="module")
def page(open_site):
    page = open_site(
        "#solve?board=3/2+0+2/4+8+4/0+16+8&moves=all", viewport={"width": 360, "height": 740}
    )
    yield page
    page.close()


def answer_is(page, text):
    page.wait_for_selector(f"#answer:visible:has-text('{text}')")


def test_a_link_of_the_first_release_opens_solved_and_fits_a_phone(page):
    answer_is(page, "in any number of moves is 32.")
    page.frame_locator("#player").locator(".tile").first.wait_for()
    box = page.frame_locator("#player").locator("#board").bounding_box()
    assert 0 < box["y"] < 740 - box["height"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_any_form_is_read_and_a_bad_one_is_explained(page):
    page.fill("#board-text", "[[2, 2], [4, <b>]]")
    page.wait_for_selector("#board-note:has-text('<b>')")
    page.fill("#board-text", "예제 1\n[[2, 2], [4, 0]]")
    page.wait_for_function("document.querySelectorAll('#grid input').length === 4")
    page.locator("#grid input").last.fill("8")
    page.select_option("#moves", "3")
    page.click("#solve")
    answer_is(page, "is 16.")
    page.click("#share")
    page.wait_for_url("**/#solve?board=2/2+2/4+8&moves=3")


def test_playing_by_hand(page):
    board = Board([[2, 2, 0], [4, 0, 8], [0, 0, 8]])

    def shows(line):
        page.wait_for_function(
            "text => document.getElementById('hand-text').textContent === text",
            arg=str(board.play(line)),
        )

    page.fill("#board-text", str(board))
    page.click("#by-hand")
    page.wait_for_selector("#hand-board:focus")
    page.keyboard.press("ArrowLeft")
    shows("L")
    page.click("#hand button[value=D]")
    shows("LD")
    page.click("#hand button[value=undo]")
    shows("L")
    page.locator("#hand-board").scroll_into_view_if_needed()
    box = page.locator("#hand-board").bounding_box()
    page.mouse.move(box["x"] + 50, box["y"] + 150)
    page.mouse.down()
    page.mouse.move(box["x"] + 200, box["y"] + 160)
    page.mouse.up()
    shows("LR")
    assert page.frame_locator("#hand-player").locator(".tile").count() == 4


def test_a_link_keeps_the_moves_played_by_hand_and_a_large_board_can_be_read(page):
    page.fill("#board-text", judge_text(benchmark_board("dense", 0)))
    page.click("#by-hand")
    page.wait_for_selector("#hand-board:focus")
    page.keyboard.press("ArrowUp")
    page.click("#share")
    page.wait_for_url("**&played=U")
    page.reload()
    page.wait_for_selector("#hand-moves:has-text('up')")
    digits = page.frame_locator("#hand-player").locator(".tile span")
    sizes = digits.evaluate_all("all => all.map(one => parseFloat(getComputedStyle(one).fontSize))")
    assert min(sizes) >= 9.9
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.uncheck("#hand-zoom")
    last = page.frame_locator("#hand-player").locator(".empty").last.bounding_box()
    frame = page.locator("#hand-player").bounding_box()
    assert last["x"] < frame["x"] + frame["width"]
    assert last["y"] < frame["y"] + frame["height"]


def test_stop_gives_the_best_so_far_and_never_an_earlier_answer(page):
    page.fill("#board-text", "[[2, 2], [2, 2]]")
    page.click("#solve")
    answer_is(page, "is 8.")
    page.fill("#board-text", judge_text(benchmark_board("dense", 0)))
    assert page.is_hidden("#answer")
    page.select_option("#moves", "30")
    assert "1 minute" in page.inner_text("#seconds option:checked")
    page.dblclick("#solve")
    page.wait_for_selector("#solve-status:has-text('so far')")
    page.click("#share")
    page.wait_for_url("**&moves=30")
    page.dblclick("#solve-stop")
    answer_is(page, "Stopped, so not proved")
    page.frame_locator("#player").locator(".tile").first.wait_for()
    page.click("#check-tab")
    page.go_back()
    answer_is(page, "Stopped, so not proved")
    page.reload()
    answer_is(page, "Stopped, so not proved")
    assert page.is_hidden("#solve-stop")
    page.fill("#board-text", "3 3")
    assert page.is_hidden("#answer")


def test_each_of_several_boards_and_its_posted_answer(page):
    page.fill("#board-text", "2\n2 2\n0 0\nanswer: 4\n\n2\n4 4\n4 4\nanswer: 8")
    page.select_option("#moves", "5")
    page.select_option("#board-number", "1")
    page.click("#solve")
    answer_is(page, "is 16.")
    assert "8, differs" in page.inner_text("#posted")


def test_the_grid_names_its_cell_follows_the_arrows_and_loses_nothing(page):
    def cell(row, column):
        return page.get_by_label(f"row {row}, column {column}", exact=True)

    page.fill("#board-text", "3\n2 0 0\n0 0 0\n0 0 64")
    page.wait_for_function("document.querySelectorAll('#grid input').length === 9")
    cell(1, 2).focus()
    for key in ("ArrowDown", "ArrowLeft", "3"):
        page.keyboard.press(key)
    page.wait_for_selector("#board-note:has-text('Row 2, column 1')")
    page.select_option("#size", "2")
    page.reload()
    page.select_option("#size", "3")
    assert (cell(2, 1).input_value(), cell(3, 3).input_value()) == ("3", "64")
    page.evaluate("location.hash = '#solve?board=1/8&moves=5'")
    answer_is(page, "is 8.")
    page.go_back()
    page.click("#my-board")
    assert cell(3, 3).input_value() == "64"
