"""Findings in the terminal and on the page."""

import io
import json
from dataclasses import replace
from functools import cache
from html.parser import HTMLParser

import pytest
from rich.console import Console

from tests.checking.in_process import check_in_process
from tests.checking.learners import edited
from tilemax.board import cells_of
from tilemax.mistakes.entry import Game, search
from tilemax.mistakes.moving import far_pair_first
from tilemax.show.report_page import draw_report
from tilemax.show.report_text import print_report

HOSTILE = "</ol><script>alert(1)</script>[bold]\x1b[2J"


@cache
def report():
    edits = {"a[i] * 2, 0\n": f"a[i] * 2, 0  # {HOSTILE}\n            break  # {HOSTILE}\n"}
    return check_in_process(edited("turning.py", edits))


def text_of(report, lang):
    console = Console(file=io.StringIO(), width=100)
    print_report(console, report, lang)
    return console.file.getvalue()


@pytest.mark.parametrize(("lang", "title"), [("en", "Only the first pair"), ("ko", "첫 쌍만")])
def test_the_terminal_leads_with_the_checklist_and_then_the_finding(lang, title):
    text = text_of(report(), lang)
    lines = text.splitlines()
    assert title in lines[lines.index("", 2) + 1]
    assert lines.index("", 2) <= 9
    assert len(lines) <= 46
    [pointed] = [line for line in lines if line.startswith("   >")]
    assert pointed.endswith(HOSTILE.replace("\x1b", r"\x1b"))


def test_json_has_the_boards_of_a_move():
    [finding] = json.loads(json.dumps(report().to_dict("ko")))["findings"]
    assert list(finding) == [
        *("area", "id", "summary", "line", "function", "suspects", "steps"),
        *("direction", "before", "after", "expected"),
    ]
    assert (finding["id"], finding["line"], finding["function"]) == (report().mistake, 12, "squash")
    assert finding["before"] == [list(row) for row in report().findings[0].before]
    assert not finding["summary"].isascii()


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def test_the_page_is_whole_and_keeps_code_as_text():
    source = report().source._replace(name="<script>.py")
    html = draw_report(replace(report(), source=source), "ko")
    page = Page(html)
    assert 'data-generator="tilemax"' in html[:100]
    assert "script" not in [tag for tag, _ in page.tags]
    assert "<script>alert(1)</script>" in page.text
    assert ("li", {"id": "line-12", "class": "blamed"}) in page.tags
    assert not any("src" in attributes for _, attributes in page.tags)
    [player] = [attributes["srcdoc"] for tag, attributes in page.tags if tag == "iframe"]
    assert "재생" in Page(player).text


def test_a_mistake_that_was_not_watched_names_its_directions():
    def wrong_going_down(board):
        return 1 << search(Game(cells_of(board), board.size, 5), far_pair_first, "D")

    text = text_of(check_in_process(wrong_going_down), "en")
    assert "(far-pair-first)" in text
    assert "when moving down." in text


@pytest.mark.slow
def test_the_stepper_follows_buttons_and_keys_on_a_phone(browser, tmp_path):
    (tmp_path / "a.html").write_text(draw_report(report(), "en"), encoding="utf-8")
    page = browser.new_page(viewport={"width": 360, "height": 640})
    page.goto((tmp_path / "a.html").as_uri())
    steps, shown = report().findings[0].to_dict()["steps"], page.locator(".step:visible")

    def assert_shows(number):
        assert shown.locator("pre a").inner_text() == str(steps[number]["line"])
        cells = shown.locator("td").all_inner_texts()
        assert [int(cell or 0) for cell in cells] == steps[number]["lane"]
        box = shown.bounding_box()
        assert box["x"] + box["width"] <= 360
        assert box["height"] < 500

    assert_shows(0)
    shown.get_by_text("Next").click()
    assert_shows(1)
    page.keyboard.press("ArrowRight")
    assert_shows(2)
    shown.get_by_text("Back").click()
    assert_shows(1)
    page.close()
