"""Checking code in the page, in a real browser."""

import io
import json
import re
import zipfile

import pytest

from tests.checking.learners import PROGRAMS, edited
from tests.checking.test_one_move import FUNCTIONS, LEAVES_GAPS
from tests.running.test_running import ECHOES
from tests.support import require_toolchain
from tests.web.conftest import ROOT
from tilemax import check

pytestmark = pytest.mark.site
TURNING = (PROGRAMS / "turning.py").read_text()
LINES = 'require("fs").readFileSync("/dev/stdin").toString().trim().split("\\n")'
JAVASCRIPT = f"""const rows = {LINES}.slice(1).map((line) => line.split(" ").map(Number));
const turn = (board) => board.map((_, i) => board.map((row) => row[i]).reverse());
function slide(row) {{
  const tiles = row.filter(Boolean), out = [];
  while (tiles.length) out.push(tiles[0] === tiles[1] ? 2 * tiles.splice(0, 2)[0] : tiles.shift());
  return row.map((_, i) => out[i] || 0);
}}
function best(board, left) {{
  let top = Math.max(...board.flat());
  for (let i = 0; left && i < 4; i++, board = turn(board)) {{
    top = Math.max(top, best(board.map(slide), left - 1));
  }}
  return top;
}}
console.log(best(rows, 4));
"""


RECORD_STATUS = """() => {
  const status = document.getElementById("check-status");
  window.said = [];
  new MutationObserver(() => said.push(status.textContent)).observe(status, { childList: true });
}"""


@pytest.fixture(scope="module")
def page(open_site):
    return open_site()


def give(page, name, data):
    data = data.encode() if isinstance(data, str) else data
    page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": data})
    page.wait_for_function("!document.getElementById('file').value")


def report_of(page):
    page.wait_for_function(
        "!check.hidden && (result.firstChild || document.getElementById('check-status').innerText)"
    )
    assert page.inner_text("#check-status") == ""
    return json.loads(page.get_attribute("#result", "data-json"))


NOTE_THE_START = """() => {
  window.hasStarted = false;
  const stop = document.getElementById("check-stop");
  new MutationObserver(() => (window.hasStarted = true)).observe(stop, { attributes: true });
}"""


def check_in(page, name, data):
    """A brief check may be over before anybody looks at its Stop button."""
    give(page, name, data)
    page.evaluate(NOTE_THE_START)
    page.click("#check")
    page.wait_for_function("hasStarted")
    return report_of(page)


def assert_agrees_with_the_command(report, path):
    own = check(path, time_limit=600).to_dict()
    assert report | {"slowest_seconds": 0} == own | {"slowest_seconds": 0}


def test_the_example_is_one_click_away(page):
    page.click("#example")
    assert_agrees_with_the_command(report_of(page), ROOT / "examples" / "wrong_solution.py")
    assert "squeeze(row) for row" in page.inner_text(".cm-line.blamed")
    page.locator(".step:visible").get_by_text("Next").click()
    page.keyboard.press("ArrowRight")
    assert "tiles[0] = 8, tile = 8" in page.inner_text(".step:visible")
    assert page.frame_locator("#result iframe").locator(".tile").count() > 0
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.click("#copy")
    assert page.evaluate("navigator.clipboard.readText()") == "3\n8 2 4\n0 8 2\n4 2 4\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.c", "// 한글 😀\n" + edited("flat.c", {"first[to++ * step]": "first[to * step]"})),
        ("a.cpp", edited("flags.cpp", {"= true;": "= d != 2;", "<cstdio>": "<bits/stdc++.h>"})),
        ("a.js", JAVASCRIPT),
    ],
    ids=["c", "cpp", "js"],
)
def test_the_page_and_the_command_agree(page, tmp_path, name, text):
    require_toolchain(name)
    (tmp_path / name).write_text(text, encoding="utf-8")
    report = check_in(page, name, text)
    assert report["mistake"]
    assert_agrees_with_the_command(report, tmp_path / name)
    assert page.locator(".cm-line.blamed").count() == len(report["findings"])


def test_the_compiler_loads_only_when_needed_and_shows_its_size(open_site):
    page = open_site()
    fetched = []
    page.context.on("request", lambda sent: fetched.append(sent.url))
    page.wait_for_selector("body[data-loaded]")
    assert not any("clang" in url for url in fetched)
    page.evaluate(RECORD_STATUS)
    check_in(page, "a.c", "int main() {}")
    assert any("clang" in url for url in fetched)
    assert any(re.search(r"of \d\d MB", text) for text in page.evaluate("said"))
    page.close()


def test_a_right_program_in_cp949(page):
    text = "# 똠방각하\nimport sys\nsys.stdin = open(0)\n" + TURNING
    assert check_in(page, "풀이.py", text.encode("cp949"))["verdict"] == "AC"
    assert "똠방각하" in page.inner_text("#editor")


@pytest.mark.parametrize(
    ("name", "text", "verdict", "finding"),
    [
        ("a.py", "while True: print('flood' * 1000)", "OLE", "extra-output"),
        (
            "a.py",
            "import sys\nsys.setrecursionlimit(10**6)\ndef f(): f()\nf()",
            "RE",
            "endless-recursion",
        ),
        (
            "a.py",
            "from functools import cache\n@cache\ndef f(n): f(n + 1)\nf(0)",
            "RE",
            "endless-recursion",
        ),
        ("a.py", "a = [b'x' * 10**7 + bytes(n) for n in range(500)]", "MLE", None),
        ("a.py", "while True: pass", "TLE", "never-ends"),
        ("a.py", "if", "CE", None),
        (
            "a.c",
            "int f(int n) { return f(n + 1) / 3 + n; }\nint main() { return f(0); }",
            "RE",
            "endless-recursion",
        ),
        (
            "a.c",
            '#include <stdio.h>\nint main() { for (;;) puts("flood flood"); }',
            "OLE",
            "extra-output",
        ),
        ("a.cpp", "int solve() { return 0; }", "CE", "no-main"),
        ("a.js", "console.log(1);\nconst f = () => f() + 1;\nf();", "RE", "endless-recursion"),
        ("a.js", "for (;;) console.log('flood flood');", "OLE", "extra-output"),
    ],
)
def test_runaway_programs_end_in_a_verdict(page, name, text, verdict, finding):
    report = check_in(page, name, text)
    assert report["verdict"] == verdict
    assert [found["id"] for found in report["findings"] if found["id"]] == [finding] * bool(finding)


@pytest.mark.parametrize(
    ("name", "edits", "area", "mistake"),
    [
        ("closures.js", {"let top = 0": "let tiles = 0"}, "build", None),
        ("typed.mjs", {"this.rows[y][x]": "this.row[y][x]"}, "crash", None),
        ("closures.js", {"board.map((row) => [...row])": "[...board]"}, "search", "shared-rows"),
    ],
)
def test_javascript_has_its_line(page, name, edits, area, mistake):
    text, [new] = edited(name, edits), edits.values()
    [found] = (f for f in check_in(page, name, text)["findings"] if f["id"] != "newer-node")
    line = text[: text.index(new)].count("\n") + 1
    assert (found["area"], found["id"], found["line"]) == (area, mistake, line)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.js", "console.log(typeof fetch + typeof XMLHttpRequest + typeof WebSocket)"),
        (
            "a.py",
            "import js\nfor name in ('fetch', 'XMLHttpRequest', 'WebSocket'):\n"
            "    print(getattr(js, name, 'undefined'), end='')",
        ),
    ],
)
def test_programs_have_no_network(page, name, text):
    assert check_in(page, name, text)["counterexample"]["got"] == "undefined" * 3


def test_output_stays_text(page):
    check_in(page, "<b>.py", "print('<img src=x onerror=alert(1)>')")
    assert "<img src=x" in page.inner_text("#result")
    assert page.locator("#result img, #result b").count() == 0


def test_stop_works_and_the_code_survives_a_reload(page):
    give(page, "a.py", "while True: pass  # mine")
    page.click("#check")
    page.wait_for_selector("#check-status:has-text('building'), #check-status:has-text('testing')")
    page.click("#check-stop")
    page.wait_for_selector("#check-status:has-text('Stopped')")
    assert check_in(page, "a.py", ECHOES["a.py"][1] + "# mine")["verdict"] == "WA"
    page.reload()
    assert "# mine" in page.inner_text("#editor")


def test_java_gets_the_recipe_and_the_boards(page):
    page.click(".cm-content")
    page.keyboard.press("Control+A")
    page.keyboard.insert_text((PROGRAMS / "Game.java").read_text())
    recipe = page.inner_text("#recipe")
    assert "tilemax check Main.java" in recipe
    source = page.request.get(re.search(r"pip install (\S+)", recipe)[1]).body()
    assert "tilemax/src/tilemax/cli/check.py" in zipfile.ZipFile(io.BytesIO(source)).namelist()
    with page.expect_download() as download:
        page.click("#recipe-boards")
    names = zipfile.ZipFile(io.BytesIO(download.value.path().read_bytes())).namelist()
    assert len(names) == 200
    assert f"java Main.java < {names[0]}" in recipe


def test_the_first_screen_needs_no_python_and_follows_the_browsers_language(open_site):
    no_workers = "window.Worker = class { postMessage() {} addEventListener() {} };"
    no_waiting = "delete WebAssembly.Suspending; delete Navigator.prototype.serviceWorker"
    page = open_site(locale="ko-KR", script=no_workers + no_waiting)
    assert page.inner_text("#check") == "검사하기"
    assert "HTTPS" in page.inner_text("#old-browser:visible")
    page.click("#lang")
    assert page.inner_text("#check") == "Check"
    page.close()


def test_state_saved_by_the_first_release_opens(open_site):
    state = {
        "code": "int x;",
        "name": "a.c",
        "language": "C",
        "moves": "10",
        "lang": "ko",
        "theme": "dark",
    }
    page = open_site(script=f"localStorage.setItem('tilemax.v1', {json.dumps(state)!r})")
    assert page.inner_text(".cm-content") == "int x;"
    assert (page.input_value("#language"), page.input_value("#problem")) == ("C", "10")
    assert page.locator("html.dark[lang=ko]").count() == 1
    page.close()


@pytest.mark.parametrize(
    ("name", "slip"),
    [
        ("turning.py", {"go(grid, 5)": "go(grid, 4)"}),
        ("flat.c", {"from < size;": "from < size - 1;"}),
        ("closures.js", {"depth === 5": "depth === 4"}),
    ],
)
def test_a_hint_then_the_diff_then_apply_and_undo(page, name, slip):
    def saved_code():
        return page.evaluate("JSON.parse(localStorage['tilemax.v1']).code")

    assert check_in(page, name, edited(name, slip))["fix"] is None
    page.click("#hint")
    page.wait_for_selector("#show-fix")
    assert "pass all" in page.inner_text(".fix")
    assert not page.locator(".diff").count()
    page.click("#show-fix")
    assert next(iter(slip)) in page.inner_text(".diff ins")
    page.click("#apply")
    assert saved_code() == edited(name, {})
    page.click("#undo-fix")
    assert saved_code() == edited(name, slip)
    assert page.is_visible("#apply")
    page.type(".cm-content", " ")
    assert page.is_hidden("#apply")


def test_the_checklist_leads_and_a_rewrite_is_applied_in_the_pages_language(open_site):
    page = open_site(locale="ko-KR")
    text = (ROOT / "bench" / "programs" / "wrong" / "one_scan_order.py").read_text("utf-8")
    parts = check_in(page, "a.py", text)["parts"]
    assert [part["direction"] for part in parts if part["state"] == "wrong"] == ["R", "D"]
    kinds = page.locator("#result section").evaluate_all("all => all.map(one => one.className)")
    assert "checklist" in kinds[1]
    page.locator(".checklist .right a").first.click()
    assert "input" in "".join(page.locator(".cm-line.chosen-part.right-part").all_inner_texts())
    page.click("#hint")
    page.click("#show-fix")
    old, new = (page.locator(".sides pre").nth(n) for n in range(2))
    assert old.bounding_box()["y"] == new.bounding_box()["y"]
    page.set_viewport_size({"width": 360, "height": 640})
    assert new.evaluate("one => one.scrollWidth <= one.clientWidth && one.clientWidth > 260")
    page.click("#apply")
    code = page.evaluate("JSON.parse(localStorage['tilemax.v1']).code")
    assert "블록은 한 번만 합쳐진다." in code
    page.close()


def test_stop_keeps_the_report_and_a_partial_fix(page):
    # It is right on small boards, so removing the prompt can be seen to help.
    wrong = TURNING.replace("print(best)", "print(best % (7 + 9999 // N**7 * 999))")
    check_in(page, "a.py", "print('size?')\n" + wrong)
    page.click("#hint")
    page.wait_for_function("JSON.parse(document.getElementById('result').dataset.json).fix")
    page.click("#check-stop")
    page.wait_for_selector("#show-fix")
    report = json.loads(page.get_attribute("#result", "data-json"))
    assert (report["verdict"], report["fix"]["complete"]) == ("WA", False)
    assert report["cut_short"]["mending"] == "stopped"
    assert "it was stopped" in page.inner_text(".fix")
    assert page.inner_text("#hint:visible") == "Go on looking for a fix"


def test_a_stopped_fix_is_no_failure_and_can_go_on(page):
    check_in(page, "a.py", edited("turning.py", {"go(grid, 5)": "go(grid, 4)"}))
    page.click("#hint")
    page.wait_for_function("JSON.parse(result.dataset.json).cut_short.mending")
    page.click("#check-stop")
    page.wait_for_selector(".fix:has-text('was stopped')")
    assert "No fix was found" not in page.inner_text("#result")
    page.click("#hint")
    page.wait_for_selector(".fix:has-text('pass all')")


def test_a_one_move_problem_is_chosen_and_no_flag_is_advised(page):
    page.select_option("#problem", "swea")
    [finding] = check_in(page, "a.py", TURNING)["findings"]
    assert (finding["id"], "--" in page.inner_text("#result")) == ("other-problem", False)
    page.select_option("#problem", "5")


@pytest.mark.parametrize("name", ["a.py", "lane.js", "lane.c"])
def test_a_function_alone_is_checked(page, name):
    text = FUNCTIONS[name].replace("FLAG", "count > 0") if name in FUNCTIONS else LEAVES_GAPS
    move, search = check_in(page, name, text)["findings"]
    assert (move["area"], bool(move["steps"]), search["id"]) == ("move", True, "no-search")


@pytest.mark.parametrize(
    ("text", "build"),
    [
        ("fun main() {}", "kotlinc main.kt"),
        ("let n = Int(readLine()!)!", "swiftc -O main.swift"),
        ("using System;\nclass A { static void Main(string[] a) {} }", "dotnet build main.cs"),
    ],
)
def test_a_language_that_tilemax_does_not_build_gets_its_commands(page, text, build):
    give(page, "pasted.txt", text)
    assert build in page.inner_text("#recipe")
    assert 'tilemax check --run "' in page.inner_text("#recipe")
