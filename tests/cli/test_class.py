"""`check` on a folder or several files."""

import csv
import json
import os
import re
import signal
import subprocess
import threading
import time
from urllib.parse import unquote

import pytest

from tests.support import COMMAND, HAS_SANDBOX, assert_refused, needs_sandbox, tilemax
from tilemax import TilemaxError, check_all
from tilemax.cli.report_folder import page_names
from tilemax.export.pack import plain_solution
from tilemax.handins.sheets import as_plain_text
from tilemax.handins.students import Student
from tilemax.running.pool import Pool

RIGHT = plain_solution(5)
QUICKLY = ("--boards", 4, "--time-limit", 600, *["--no-sandbox"] * (not HAS_SANDBOX))


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = write(
        tmp_path_factory.mktemp("teacher"),
        {
            "class/=1+1 [b]&.py": RIGHT + "# mark-one",
            "class/김하나/src/main.py": "def f(:  # mark-two",
            "class/lee/main.py": "input(); print(input().split()[0] + '<b>')  # mark-three",
            "class/huge.py": "#" * (2 << 20),
            "class/park/report.hwp": "",
            "class/__MACOSX/lee/._main.py": "",
            "class/lee/venv/pyvenv.cfg": "",
            "class/lee/venv/lib/six.py": "",
        },
    )
    return folder, tilemax("check", "class", "--report", "out", *QUICKLY, cwd=folder)


def test_the_table(graded):
    _, done = graded
    rows = [re.split(" {2,}", line) for line in done.stdout.replace(os.sep, "/").splitlines()]
    assert done.returncode == 1
    assert rows[:3] == [
        ["Student", "File", "Verdict", "Passed", "Points", "Without obstacles", "Note"],
        ["=1+1 [b]&", "class/=1+1 [b]&.py", "AC", "4/4", "100"],
        ["huge", "class/huge.py", "JE", "0/4", "cannot read huge.py: it is larger than 1 MB"],
    ]
    assert [row[:4] for row in rows[3:6]] == [
        ["lee", "class/lee/main.py", "WA", "0/4"],
        ["park", "JE", "0/4", "0"],
        ["김하나", "class/김하나/src/main.py", "CE", "0/4"],
    ]
    assert rows[4][-1] == "no program in what was handed in: park/report.hwp"
    assert "The compiler says: invalid syntax" in rows[5][-1]
    assert "1 of 5 are AC." in done.stdout
    assert "extra-output" in done.stdout.partition("The commonest mistakes")[2]


def test_each_page_holds_one_students_work(graded):
    out = graded[0] / "out"
    index = (out / "index.html").read_text(encoding="utf-8")
    pages = [
        (out / unquote(link)).read_text(encoding="utf-8")
        for link in re.findall('<a href="(.*?)"', index)
    ]
    assert len(pages) == len(list(out.glob("feedback/*"))) == 5
    assert "[b]&amp;.py" in index
    assert "report.hwp" in pages.pop(3)
    assert "JE means that your program could not be checked" in pages[1]
    assert "Passed 4 of 4 boards." in pages[0]
    marks = [re.findall(r"mark-(\w+)|(김하나|\blee\b|index\.html|<b>)", page) for page in pages]
    assert [set(found) for found in marks] == [
        {("one", "")},
        set(),
        {("three", ""), ("", "lee")},
        {("two", ""), ("", "김하나")},
    ]


def test_the_spreadsheet(graded):
    data = (graded[0] / "out" / "summary.csv").read_bytes()
    rows = list(csv.DictReader(data.decode("utf-8-sig").splitlines()))
    assert data.startswith(b"\xef\xbb\xbf")
    assert [(row["verdict"], row["passed"], row["boards"]) for row in rows] == [
        (verdict, "4" if verdict == "AC" else "0", "4") for verdict in ("AC", "JE", "WA", "CE")
    ]
    assert (rows[2]["mistake"], rows[3]["line"]) == ("extra-output", "1")


@pytest.mark.parametrize("cell", ["=1+1", "+a", "-1+a", "@a", " =a", "\uff1da"])
def test_no_cell_is_a_formula(cell):
    assert (as_plain_text(cell), as_plain_text("a" + cell)) == ("'" + cell, "a" + cell)


def test_json_has_a_line_for_each_file_and_0_means_all_are_accepted(tmp_path):
    write(tmp_path, {"=a.py": RIGHT, "b.py": RIGHT})
    done = tilemax("check", "b.py", "*.py", "--json", "--report", "out", *QUICKLY, cwd=tmp_path)
    lines = list(map(json.loads, done.stdout.splitlines()))
    assert done.returncode == 0
    assert [(line["file"], line["passed"]) for line in lines] == [("b.py", 4), ("=a.py", 4)]
    alone = json.loads(tilemax("check", "b.py", "--json", *QUICKLY, cwd=tmp_path).stdout)
    assert set(lines[0]) == {*alone, "file", "passed"}
    assert '"\'=a.py"' in (tmp_path / "out" / "summary.csv").read_text(encoding="utf-8")


def test_pages_get_names_of_their_own():
    students = list(map(Student, ["b c", "b_c", "B_C", "x" * 300, "x" * 301]))
    names = page_names(students)
    assert len({name.lower() for name in names.values()}) == 5
    assert names[students[0]] == "feedback/b_c.html"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["class", "--report", "class"], "the folder is not empty"),
        (["class", "--report", "class/a.py/out"], "this is a file"),
        (["class", "--report", ""], "name is empty"),
        (["class", "-o", "a.html"], "are for one program"),
        (["--run", "x", "--report", "out"], "are for one program"),
        (["class", "--points", "0"], "not a number above 0"),
        (["class", "--roster", "class/a.py"], "no column of names"),
        (["class", "--save-fix", "b.py"], "for one source file"),
        (["class", "missing.py"], "cannot read missing.py"),
        (["class", "--report", "out"], "use --no-sandbox"),
        (["class/a.py", "--sandbox"], "use --no-sandbox"),
    ],
)
def test_bad_usage(tmp_path, arguments, cause):
    write(tmp_path, {"class/a.py": RIGHT})
    assert_refused(tilemax("check", *arguments, cwd=tmp_path, env={"PATH": ""}), cause)
    assert os.listdir(tmp_path) == ["class"]


def test_a_missing_toolchain_or_a_fault_stops_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr("tilemax.running.toolchains.find_program", lambda *_: None)
    monkeypatch.setattr("tilemax.running.discovery.find_program", lambda n: n * ("python" in n))
    monkeypatch.setattr("tilemax.running.runner.BuildError", KeyError)
    write(tmp_path, {"a.go": "", "b.py": "(", "c.py": RIGHT})
    reports = check_all(tmp_path, boards=2, sandbox=False, time_limit=600)
    assert [report.verdict for report in reports] == ["JE", "JE", "AC"]
    assert "Go programs need go" in reports[0].message


@needs_sandbox
def test_a_link_in_a_folder_is_not_followed(tmp_path):
    write(tmp_path, {"kim/a.py": RIGHT, "lee/notes": ""})
    (tmp_path / "lee" / "a.py").symlink_to(tmp_path / "kim" / "a.py")
    os.mkfifo(tmp_path / "lee" / "b.py")
    reports = check_all([tmp_path], boards=2, time_limit=600)
    assert [(r.verdict, bool(r.source)) for r in reports] == [("AC", True), *[("JE", False)] * 2]


def test_endless_submissions_hold_up_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr("tilemax.running.pool.usable_cores", lambda: 2)
    write(tmp_path, {f"a{n}.py": "while True: pass" for n in range(2)})
    write(tmp_path, {f"b{n}.py": RIGHT for n in range(3)})
    seen, pools, threads = [], [], threading.active_count()
    monkeypatch.setattr("tilemax.check_class.Pool", lambda: pools.append(Pool()) or pools[0])

    def finished(report):
        seen.append(report.verdict)
        if len(seen) == 3:
            assert len(list(pools[0].scratch.glob("build*"))) <= 2
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        check_all(tmp_path, boards=3, sandbox=False, time_limit=3600, finished=finished)
    assert seen == ["AC"] * 3
    assert not pools[0].scratch.exists()
    while threading.active_count() > threads:
        time.sleep(0.01)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_an_interrupt_keeps_what_is_finished(tmp_path):
    write(tmp_path, {"class/a.py": RIGHT, "class/b.py": "while True: pass"})
    command = [*COMMAND, "check", "class", "--report", "out", "--lang", "en", *map(str, QUICKLY)]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        while not list(tmp_path.glob("out/feedback/*.html")) and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGTERM)
        assert "1 of 1 are AC.\n1 more were not checked: b" in process.stdout.read()
    assert process.returncode == 130
    assert "1 more were not checked" in (tmp_path / "out" / "index.html").read_text()
    assert len((tmp_path / "out" / "summary.csv").read_text().splitlines()) == 2


@pytest.mark.parametrize("sources", [1, [1], None])
def test_the_library_names_a_bad_argument(sources):
    with pytest.raises(TilemaxError, match="sources must be a path or paths"):
        check_all(sources)
