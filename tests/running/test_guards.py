"""A changed copy can do nothing to the machine that the program as written did not."""

import json
import os
import shutil

import pytest

from tests.checking.learners import PROGRAMS, edited
from tests.support import process_runner, require, require_toolchain
from tilemax import check
from tilemax.checking.runner import Input, Limits
from tilemax.code.guards import GUARDS, WouldAct, guarded
from tilemax.running.source_files import read_source
from tilemax.show.report_words import cutoffs
from tilemax.source import Source, language_of

slow = pytest.mark.slow
FRAMES = {
    "a.py": "import os, pathlib, shutil, subprocess, sys\n%s\nprint(1)",
    "a.js": 'const fs = require("fs");\n%s;\nconsole.log(1);',
    "a.mjs": 'import { unlinkSync } from "fs";\n%s;\nconsole.log(1);',
    "a.c": '#include <stdio.h>\n#include <stdlib.h>\nint main() {\n%s;\nputs("1"); }',
    "a.cpp": "#include <algorithm>\n#include <cstdio>\n#include <fstream>\n#include <vector>\n"
    'using namespace std;\nint main() {\n%s;\nputs("1"); }',
    "Main.java": "import java.io.*;\nimport java.nio.file.*;\npublic class Main {\n"
    "public static void main(String[] a) throws Exception {\n%s;\nSystem.out.println(1); } }",
    "a.go": 'package main\nimport "fmt"\nimport "os"\nfunc main() {\n%s\nfmt.Println(1) }',
}
posix = pytest.mark.skipif(os.name != "posix", reason="needs sh")


def outcome_of(name, statement, mine, is_changed, pypy=False):
    require_toolchain(name)
    require(not pypy or shutil.which("pypy3"), "pypy3")
    text = FRAMES[name] % statement.replace("MINE", json.dumps(mine.as_posix()))
    with process_runner(pypy=pypy) as runner:
        program = runner.build(Source(name, language_of(name), text, is_changed=is_changed))
        return next(program.run([Input("")], Limits(600, 512)))


@pytest.mark.parametrize(
    ("name", "statement"),
    [
        ("a.py", "pathlib.Path(MINE).write_text('')"),
        ("a.py", "os.remove(MINE)"),
        ("a.py", "os.close(os.open(MINE, os.O_WRONLY | os.O_TRUNC))"),
        ("a.py", "try: shutil.move(MINE, MINE + '2')\nexcept BaseException: pass"),
        ("a.py", "os.chdir(os.path.dirname(MINE)); open('mine.txt', 'w')"),
        ("a.py", "subprocess.run([sys.executable, '-c', 'open(%r, \"w\")' % MINE])"),
        pytest.param("a.py", "os.system('rm ' + MINE)", marks=posix),
        ("a.js", "fs.writeFileSync(MINE, '')"),
        ("a.js", "fs.createWriteStream(MINE)"),
        ("a.js", "fs.promises.rm(MINE)"),
        ("a.js", "fs.openSync(MINE, 'w')"),
        pytest.param("a.js", "require('child_process').execSync('rm ' + MINE)", marks=posix),
        ("a.mjs", "unlinkSync(MINE)"),
        ("a.c", 'if (1) freopen(MINE, "w", stderr); else puts("2")'),
        ("a.c", "#define CLEAN() WIPE(MINE)\n#define WIPE(name) remove(name)\nCLEAN()"),
        ("a.c", 'const char *name = MINE, *mode = "w"; fopen(name, mode)'),
        pytest.param("a.c", 'if (0) {} else if (system("rm " MINE)) {}', marks=posix),
        pytest.param("a.cpp", "ofstream log(MINE)", marks=slow),
        pytest.param("a.cpp", "ofstream log; log.open(MINE)", marks=slow),
        pytest.param("a.cpp", "std::remove(MINE)", marks=slow),
        pytest.param("Main.java", "new PrintWriter(MINE).close()", marks=slow),
        pytest.param("Main.java", "try { new File(MINE).delete(); } finally {}", marks=slow),
        pytest.param("Main.java", "Files.write(Paths.get(MINE), new byte[0])", marks=slow),
        pytest.param("a.go", "os.Remove(MINE)", marks=slow),
        pytest.param("a.go", "if _, e := os.Create(MINE); e != nil { return }", marks=slow),
    ],
)
def test_what_the_plain_text_does_to_a_file_a_changed_copy_does_not(tmp_path, name, statement):
    mine = tmp_path / "mine.txt"
    mine.write_text("mine")
    with pytest.raises(WouldAct):
        outcome_of(name, statement, mine, is_changed=True)
    assert mine.read_text() == "mine"
    outcome_of(name, statement, mine, is_changed=False)
    assert not mine.exists() or not mine.read_text()


@pytest.mark.parametrize(
    ("name", "statement"),
    [
        ("a.py", "open(MINE).read(); open('log.txt', 'w'); open(os.devnull, 'w')"),
        (
            "a.py",
            "import copy, threading, typing; threading.Thread(target=copy.copy, args=[1]).start()",
        ),
        ("a.py", "assert (__name__, sys.argv[1:]) == ('__main__', []) and 'main' in __file__"),
        ("a.js", "fs.readFileSync(MINE); fs.writeFileSync('log.txt', ''); fs.writeSync(2, '')"),
        ("a.c", 'fopen(MINE, "r"); fopen("log.txt", "w"); /* system("ls") */ if (0) system("ls")'),
        pytest.param("a.cpp", "vector<int> v; remove(v.begin() + 0, v.end(), 0)", marks=slow),
        pytest.param(
            "Main.java",
            "OutputStream s = System.err; new PrintWriter(s); new StringBuilder().delete(0, 0)",
            marks=slow,
        ),
        pytest.param("a.go", "os.Open(MINE); os.Stdout.Sync()", marks=slow),
    ],
)
def test_a_changed_copy_may_read_and_use_its_own_folder(tmp_path, name, statement):
    (tmp_path / "mine.txt").write_text("mine")
    outcome = outcome_of(name, statement, tmp_path / "mine.txt", is_changed=True)
    assert (outcome.output.strip(), outcome.exit_code) == ("1", 0)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.cpp", 'std::ofstream log("/mine");\nint main() {}'),
        ("a.java", 'class A { static Object log = ON ? new FileWriter("/mine") : null; }'),
        ("a.go", 'package main\nimport o "os"\nfunc main() { o.Remove("/mine") }'),
        ("a.rs", 'fn main() { std::fs::remove_file("/mine"); }'),
    ],
)
def test_a_copy_in_which_no_stop_can_stand_is_not_built(name, text):
    with pytest.raises(WouldAct):
        guarded(text, language_of(name))


def test_usual_programs_need_no_stop():
    paths = [*PROGRAMS.glob("*.*"), *PROGRAMS.parents[2].glob("bench/programs/*/*.*")]
    compiled = [source for source in map(read_source, paths) if source.language in GUARDS]
    own_remove = "void remove(int row) {}\nint main() { remove(1); }"
    for source in (*compiled, Source("a.cpp", language_of("a.cpp"), own_remove)):
        assert guarded(source.text, source.language) == source.text


def hinted(tmp_path, monkeypatch, name, text):
    require_toolchain(name)
    monkeypatch.setattr("tilemax.mending.proof.DEFAULT_BOARDS", 20)
    monkeypatch.setattr("tilemax.mending.proof.FURTHER_BOARDS", 2)
    mine = tmp_path / "mine.txt"
    mine.write_text("mine")
    (tmp_path / name).write_text(text.replace("MINE", json.dumps(mine.as_posix())))
    return check(tmp_path / name, fix=True, boards=20, time_limit=600), mine


@slow
@pytest.mark.parametrize(
    ("name", "edits"),
    [
        (
            "pointer.py",
            {
                "depth == 5": "depth == 4",
                "def dfs(": "DEBUG = False\nif DEBUG:\n    __import__('os').remove(MINE)\ndef dfs(",
            },
        ),
        (
            "flags.cpp",
            {
                "int saved": "static int saved",
                "int main() {": "int main() {\nbool debug = false;\n"
                'if (debug) freopen(MINE, "w", stderr);',
            },
        ),
    ],
)
def test_no_variant_wakes_sleeping_code(tmp_path, monkeypatch, name, edits):
    monkeypatch.setattr("tilemax.mending.search.Search.next_batch", every_change)
    report, mine = hinted(tmp_path, monkeypatch, name, edited(name, edits))
    assert (report.fix.complete, len(report.fix.edits), mine.read_text()) == (True, 1, "mine")


def every_change(search, state):
    """The likeliest, and each change to the sleeping code, however unlikely."""
    state.waiting = state.waiting or search.ranked(state)
    waking = [(c,) for c in search.ranking.changes if "debug" in c.node.statement.text.lower()]
    assert waking
    return [*waking, *(variant for _, variant in zip(range(60), state.waiting, strict=False))]


def test_a_copy_that_gets_past_a_crash_is_stopped_and_the_report_says_so(tmp_path, monkeypatch):
    text = "import os, sys\nsys.stdin = open('gone.txt')\nos.remove(MINE)\nprint(2)\n"
    report, mine = hinted(tmp_path, monkeypatch, "a.py", text)
    assert (report.verdict, report.fix, mine.read_text()) == ("RE", None, "mine")
    assert report.to_dict()["cut_short"] == {"explaining": "guard", "mending": "guard"}
    assert "deletes a file" in "".join(cutoffs(report, "en"))


@slow
@pytest.mark.parametrize(
    "statement",
    [
        "open(MINE, 'w')",
        "pathlib.Path(MINE).unlink()",
        "shutil.move(MINE, MINE + '2')",
        "os.open(MINE, os.O_WRONLY | os.O_TRUNC)",
        "os.system('rm ' + MINE)",
        "subprocess.run(['rm', MINE])",
    ],
)
def test_pypy_is_guarded_too(tmp_path, statement):
    (mine := tmp_path / "mine.txt").write_text("kept")
    naming = "print(sys.implementation.name)"
    assert outcome_of("a.py", naming, mine, is_changed=True, pypy=True).output == "pypy\n1\n"
    with pytest.raises(WouldAct):
        outcome_of("a.py", statement, mine, is_changed=True, pypy=True)
    assert mine.read_text() == "kept"
