"""Nothing that was typed or played is lost: by a tab, a reload, a link or a replacement."""

import json

import pytest

from tests.checking.learners import edited
from tests.web.conftest import ROOT, QuietHandler, serving
from tests.web.test_check import check_in, give
from tests.web.test_programs import paste
from tests.web.test_solve import answer_is

pytestmark = pytest.mark.site
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
LINK = "#solve?board=2/2+2/4+8"
CPP = "#include <cstdio>\nint main() {}"


@pytest.fixture
def opened(open_site):
    pages = []

    def opened(*link, **options):
        pages.append(open_site(*link, **options))
        return pages[-1]

    yield opened
    for page in pages:
        page.context.close()


def code_in(page):
    return "\n".join(page.locator(".cm-line").all_text_contents())


def has_played(page, moves):
    page.wait_for_function(
        "moves => document.querySelector('#hand:not([hidden]) #hand-moves')?.textContent === moves",
        arg=moves,
    )


def test_two_tabs_keep_their_own_work(opened):
    one = opened()
    paste(one, "# old")
    other = one.context.new_page()
    other.goto(one.url)
    paste(one, "# new")
    one.click("#solve-tab")
    one.fill("#board-text", "1\n64")
    other.click("#theme")
    other.type(".cm-content", "x")
    other.click("#solve-tab")
    other.fill("#board-text", "1\n8")
    one.reload()
    assert (code_in(one), one.input_value("#board-text")) == ("# new", "1\n64")
    one.close()
    other.click("#my-board")
    other.click("#check-tab")
    other.click("#my-code")
    assert (code_in(other), other.input_value("#board-text")) == ("# new", "1\n64")


def test_a_fix_is_undone_after_a_check_and_a_reload(opened):
    page, own = opened(**PHONE), edited("turning.py", {"go(grid, 5)": "go(grid, 4)"})
    check_in(page, "a.py", own)
    for button in ("#hint", "#show-fix", "#apply", "#check"):
        page.click(button)
    page.wait_for_selector("#result h1.accepted")
    assert page.is_visible("#undo-fix")
    page.reload()
    page.click("#undo-fix")
    assert page.evaluate("JSON.parse(localStorage['tilemax.v1']).code") == own


def test_every_replaced_text_comes_back_with_its_language(opened):
    page = opened()
    paste(page, "# typed")
    give(page, "mine.cc", CPP)
    page.click("#example")
    page.click(".cm-content")
    page.keyboard.press("Control+Z")
    assert (code_in(page), page.inner_text("#language option")) == (CPP, "C++ (detected)")
    page.keyboard.press("Control+Shift+Z")
    assert "Python" in page.inner_text("#language option")
    paste(page, "# pasted")
    page.reload()
    seen = []
    for _ in range(3):
        page.click("#my-code")
        seen.append(code_in(page))
    assert seen == [CPP, "# typed", "# pasted"]
    page.select_option("#my-code-list", "1")
    assert code_in(page) == "# typed"


def test_what_the_first_release_set_aside_comes_back(opened):
    aside = [{"code": "int x;", "name": "a.c", "language": "", "moves": "10"}]
    state = json.dumps(
        {"code": "x", "earlier_code": json.dumps(aside), "loaded": '["earlier_code"]'}
    )
    page = opened(script=f"localStorage['tilemax.v1'] ??= {json.dumps(state)}")
    page.click("#my-code")
    assert (code_in(page), page.input_value("#problem")) == ("int x;", "10")


def test_a_game_is_kept(opened):
    page = opened(LINK + "&played=lu.")
    has_played(page, "left, up")
    page.click("#hand button[value=R]")
    page.reload()
    has_played(page, "left, up, right")
    page.click("#solve")
    answer_is(page, "in 5 moves is 16.")
    page.click("#check-tab")
    page.go_back()
    page.click("#by-hand")
    has_played(page, "left, up, right")
    page.locator("#grid input").first.fill("4")
    assert page.is_hidden("#hand")
    page.click("#my-board")
    has_played(page, "left, up, right")


def test_a_links_moves_outlast_a_failed_download(opened):
    stored = json.loads((ROOT / "site" / "files.json").read_text())["tilemax.zip"]["stored"]

    class Failing(QuietHandler):
        is_failing = True

        def do_GET(self):
            if Failing.is_failing and self.path.endswith(stored):
                return self.send_error(503)
            return super().do_GET()

    with serving(Failing) as address:
        page = opened(LINK + "&played=LU", address=address)
        page.wait_for_selector("#solve-status:has-text('download failed')")
        Failing.is_failing = False
        page.click("#by-hand")
        has_played(page, "left, up")


def test_pasted_text_outlasts_the_grid_and_a_link(opened):
    page = opened("#solve")
    page.fill("#board-text", typo := "2\n2 2\n4 7")
    page.wait_for_selector("#bad-line:has-text('3 | 4 7')")
    page.locator("#grid input").first.fill("8")
    page.wait_for_selector("#board-note:has-text('The grid counts')")
    assert page.input_value("#board-text") == typo
    page.fill("#board-text", several := "1\n2\n\n1\n4")
    page.select_option("#board-number", "1")
    page.click("#share")
    page.wait_for_url("**board=1/4&moves=5")
    page.reload()
    answer_is(page, "is 4.")
    assert page.input_value("#board-text") == several


def test_links_as_people_send_them(opened):
    page = opened(LINK + "&amp;moves=10).")
    answer_is(page, "in 10 moves is 16.")
    page.locator("#grid input").first.fill("3")
    page.evaluate("hash => location.hash = hash", "#solve%3Fboard%3D2/2+2/4+8%26moves%3D1")
    answer_is(page, "in one move is 8.")
    for rest, cause in (("&moves=ten", '"ten"'), ("&played=LX", '"LX"')):
        page.evaluate("hash => location.hash = hash", LINK + rest)
        page.wait_for_selector(f"#link-note:has-text('{cause}')")


def test_an_input_error_is_said_once_at_its_place(opened):
    page = opened("#solve", **PHONE)
    page.locator("#grid input").nth(1).fill("3")
    page.click("#solve")
    page.wait_for_selector("#grid input[aria-invalid=true]:focus")
    page.click("#lang")
    page.wait_for_selector("#board-note:has-text('1행')")
    assert page.inner_text("#solve-status") == ""
    page.locator("#grid input").nth(1).fill(str(2**40))
    assert page.locator("#grid input").nth(1).evaluate("one => one.scrollWidth <= one.clientWidth")
    page.click("#clear")
    assert set(page.locator("#grid input").evaluate_all("all => all.map(one => one.value)")) == {""}
    page.click("#my-board")
    assert page.locator("#grid input").nth(1).input_value() == str(2**40)


def test_a_pinch_is_no_move(opened):
    page = opened(LINK + "&played=L", **PHONE)
    page.wait_for_selector("#hand-board:focus")
    touch, box = page.context.new_cdp_session(page), page.locator("#hand-board").bounding_box()

    def drag(*fingers):
        for kind, step in (("touchStart", 0), ("touchMove", 1)):
            points = [{"x": finger[step], "y": box["y"] + 90} for finger in fingers]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    drag((120, 220))
    has_played(page, "left, right")
    drag((160, 100), (200, 260))
    page.keyboard.press("ArrowUp")
    has_played(page, "left, right, up")
