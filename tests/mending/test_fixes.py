"""Fixes, from a wrong file to the proof."""

import json
from dataclasses import replace
from functools import cache

import pytest

from tests.checking.in_process import InProcess, check_in_process
from tests.checking.learners import PROGRAMS, edited
from tests.checking.test_checker import right, text_of
from tests.support import assert_refused, needs_sandbox, process_runner, require_toolchain, tilemax
from tilemax import check, solve
from tilemax.checking.budget import Budget
from tilemax.checking.runner import Limits, Outcome
from tilemax.checking.settings import Plan, Settings
from tilemax.cli import main
from tilemax.code.edits import Edit
from tilemax.code.outline import read_code
from tilemax.finding import Place, at_place
from tilemax.mending.change import Change
from tilemax.mending.mender import mend
from tilemax.mending.proof import Prover
from tilemax.mending.trials import Trial, Trials
from tilemax.source import Language, Source, language_of

slow = pytest.mark.slow
WRONG = PROGRAMS.parents[2] / "bench" / "programs" / "wrong"
FOUR_MOVES = edited("turning.py", {"go(grid, 5)": "go(grid, 4)"})
ONE_PAIR = {"a[i] * 2, 0\n": "a[i] * 2, 0\n            break\n"}


@pytest.fixture
def short_proof(monkeypatch):
    monkeypatch.setattr("tilemax.mending.proof.DEFAULT_BOARDS", 30)
    monkeypatch.setattr("tilemax.mending.proof.FURTHER_BOARDS", 4)
    monkeypatch.setattr("tilemax.mending.proof.SMALL_BOARDS", 8)


checked = cache(check_in_process)


def mended(text, **options):
    with process_runner() as runner:
        return mend(runner, checked(text), Settings(boards=5, time_limit=600, **options))


def fixed(tmp_path, name, text, **options):
    require_toolchain(name)
    (tmp_path / name).write_text(text, encoding="utf-8")
    return check(tmp_path / name, fix=True, time_limit=600, **{"boards": 30, **options})


def added(report):
    return [line[1:].strip() for line in report.fix.diff.split("\n")[2:] if line[:1] == "+"]


@slow
def test_the_fix_corrects_the_findings_line_and_not_the_verdict(short_proof):
    text = edited("turning.py", ONE_PAIR)
    misplaced = at_place(checked(text).findings[0], Place(11, "squash", 7, 14, (11, 9)))
    with process_runner() as runner:
        plain = replace(checked(text), findings=[misplaced])
        report = mend(runner, plain, Settings(boards=5, time_limit=600))
    assert report.fix.text == (PROGRAMS / "turning.py").read_text()
    assert (report.findings[0].line, report.findings[0].suspects) == (12, ())
    assert (report.verdict, report.counterexample) == ("WA", checked(text).counterexample)
    assert json.loads(json.dumps(report.to_dict()))["fix"] == {
        "complete": True,
        "edits": [
            {
                "lines": [12],
                "finding": 0,
                "kind": "edit",
                "summary": "Line 12: a statement removed. This cures finding 1. "
                + report.findings[0].summary,
            }
        ],
        "diff": report.fix.diff,
        "boards": report.fix.boards,
    }
    assert f"passes all {report.fix.boards} boards" in text_of(report)
    assert "-  12 |" in text_of(report, "ko")


@slow
@pytest.mark.parametrize(
    ("name", "edits"),
    [
        ("pointer.py", {"*= 2\n                top += 1": "*= 2", "depth == 5": "depth == 4"}),
        ("flags.cpp", {"int saved": "static int saved", "= true;": "= false;"}),
        ("flat.c", {"from < size;": "from < size - 1;"}),
        ("padded.c", {"> best) best": "< best) best"}),
        (
            "closures.js",
            {
                "board.map((row) => [...row])": "[...board]",
                "i < tiles.length;": "i < tiles.length - 1;",
            },
        ),
        ("typed.mjs", {"tile === held": "tile !== held"}),
        ("methods.go", {"for k > 0": "for k > 1"}),
    ],
)
def test_the_fix_is_the_program_as_it_was(tmp_path, short_proof, name, edits):
    report = fixed(tmp_path, name, edited(name, edits))
    assert (report.fix.complete, report.fix.text) == (True, (PROGRAMS / name).read_text())
    assert len(report.fix.edits) == len(edits)


@slow
@pytest.mark.parametrize(
    ("name", "lines", "edits"),
    [
        (
            "remerge_shallow.py",
            ["p += 1", "p -= 1"] * 2 + ["dfs(move([row[:] for row in b], d), cnt + 1)"],
            2,
        ),
        ("lone_tile_lost.py", [], 1),  # not a test that can never hold
        ("global_backup.cpp", ["int temp[25][25];"], 1),
        (
            "shallow_copy.go",
            ["for row := range board {", "next[row] = append([]int(nil), board[row]...)", "}"],
            1,
        ),
        (
            "text_tiles.js",
            ["const start = lines.slice(1, n + 1).map((line) => line.split(' ').map(Number));"],
            1,
        ),
        ("stale_flags.java", ["merged = new boolean[N][N];"], 1),
    ],
)
def test_the_edit_is_a_teachers(tmp_path, short_proof, name, lines, edits):
    report = fixed(tmp_path, name, (WRONG / name).read_text(encoding="utf-8"))
    assert (report.fix.complete, added(report), len(report.fix.edits)) == (True, lines, edits)


@slow
@needs_sandbox
def test_obstacles_and_logic_are_one_fix_in_the_sandbox(tmp_path, short_proof):
    slips = {
        "Math.max": "Math.min",
        "        play(map, 0);": '        System.out.println("go");\n        play(map, 0);',
    }
    report = fixed(tmp_path, "Game.java", edited("Game.java", slips), sandbox=True)
    as_main = {"package study.week3;\n": "", "public class Game": "public class Main"}
    assert (report.fix.complete, report.fix.text) == (True, edited("Game.java", as_main))


@slow
def test_what_is_cured_is_kept_when_the_rest_is_not():
    text, seen = edited("turning.py", ONE_PAIR | {"print(best)": "print(best * 7 // 9 + 3)"}), []
    report = mended(text, on_report=seen.append)
    assert (report.fix.complete, [edit.lines for edit in report.fix.edits]) == (False, [(12,)])
    assert "does not pass yet" in text_of(report)
    assert "Mended: moving left, right, up, down." in text_of(report)
    assert "No change that was tried mends: scoring." in text_of(report)
    assert (seen[0].fix, seen[-1].fix) == (None, report.fix)


def test_the_print_that_is_kept_is_the_answers(short_proof):
    right = (PROGRAMS / "turning.py").read_text()
    assert mended(f"{right}print('max time', N * 1000 + grid[0][0])\n").fix.text == right


def test_no_fix_says_what_resisted(monkeypatch):
    monkeypatch.setattr("tilemax.mending.drafting.WORK", 1)
    report = mended("import sys\nprint(max(map(int, sys.stdin.read().split()[1:])))")
    assert (report.fix, report.to_dict()["cut_short"]) == (None, {"mending": "work"})
    assert "No fix was found.\n   It is not known which" in text_of(report)
    command = mend(None, check_in_process(lambda board: 3), Settings())
    assert "No change to its logic was tried" in text_of(command)


def test_a_fault_in_mending_leaves_the_report(monkeypatch):
    monkeypatch.setattr("tilemax.mending.drafting.ProgramFacts", None)
    report = mended(FOUR_MOVES)
    assert replace(report, is_fix_sought=False, cut_short=()) == checked(FOUR_MOVES)
    assert report.to_dict()["cut_short"] == {"mending": "error"}


class Functions(InProcess):
    """Builds the function that a text names."""

    def build(self, source, meanwhile=bool):
        return InProcess(self.function[source.text])


def taking(seconds):
    return lambda board: Outcome(str(right(board)), cpu_seconds=seconds * (board.size == 20))


def test_a_proof_needs_unseen_boards_and_the_judges_time():
    default = {case.board for case in Plan(0, 5).first(200)}
    runner = Functions(
        {
            "quick": taking(1),
            "slow": taking(6),
            "learnt": lambda b: solve(b, 4 + (b in default)).tile,
        }
    )

    def proof(original, text):
        return Prover(
            runner, read_code(Source("a.py", Language.PYTHON, original)), Settings(), []
        ).prove(text)

    assert proof("quick", "quick") == (250, True, None, False)
    assert proof("quick", "learnt").refuting.board not in default
    assert (proof("quick", "slow").is_proved, proof("slow", "slow").is_proved) == (False, True)


def test_a_proof_meets_a_fault_that_few_boards_show(monkeypatch):
    monkeypatch.setattr("tilemax.mending.proof.warmed", lambda subject, runs: subject)
    code = read_code(Source("a.py", Language.PYTHON, "right"))
    met = {case.board for case in Prover(None, code, Settings(), []).boards()}
    runner = Functions({"rare": lambda board: right(board) * (1 if board in met else 2)})
    prover = Prover(runner, code, Settings(runs_warm=True), [])
    assert prover.prove("rare", has_edits=False).is_proved
    assert prover.prove("rare").refuting.board not in met


@slow
def test_no_proof_holds_for_an_edit_that_reads_past_an_array(short_proof):
    require_toolchain("flags.cpp")
    text = (PROGRAMS / "flags.cpp").read_text()
    past = edited("flags.cpp", {"solve(0)": "volatile int k = n + 21, sink = a[k][0]; solve(0)"})
    with process_runner() as runner:
        code = read_code(Source("a.cpp", Language.CPP, text))
        prover = Prover(runner, code, Settings(boards=1, time_limit=600), [])
        assert (prover.prove(f"{text}\n").is_proved, prover.prove(past).is_proved) == (True, False)


@pytest.mark.parametrize(
    ("name", "old", "endless", "broken"),
    [
        ("pointer.py", "range(4)", "iter(int, 1)", "range("),
        ("flat.c", "way++", "way += 0", "unknown++"),
        pytest.param("Game.java", "dir++", "dir += 0", "unknown++", marks=slow),
    ],
)
def test_a_variant_that_loops_or_does_not_build_harms_no_other(name, old, endless, broken):
    require_toolchain(name)
    code = read_code(Source(name, language_of(name), (PROGRAMS / name).read_text()))
    start, case = code.source.text.index(old), next(iter(Plan(0, 5)))
    variants = [
        (Change(None, 0, code.root, (Edit(start, start + len(old), text),)),)
        for text in (endless, broken, old)
    ]
    with process_runner() as runner:
        budget = Budget(100_000)
        trials = Trials(runner, code, frozenset(), Limits(600, 512), budget)
        results = trials.run([Trial(variant, case, 100_000) for variant in (*variants, ())])
    assert [result.printed for result in results] == ["", "", *[str(case.answer)] * 2]
    assert results[0].ticks >= 100_000 > results[3].ticks > 0
    assert (trials.limits_for(100_000).seconds < 3) == (name == "flat.c")


def test_the_command(tmp_path, short_proof, capsys):
    source, saved = tmp_path / "풀이.py", tmp_path / "fixed.py"
    source.write_bytes(data := f"# 풀이\n{FOUR_MOVES}".replace("\n", "\r\n").encode("cp949"))
    options = ["check", str(source), "--boards", "9", "--time-limit", "600", "--lang", "en"]
    assert main([*options, "--hint", "--save-fix", str(saved)]) == 1
    assert capsys.readouterr().out.endswith("Line 33: another number.\n")
    assert saved.read_bytes() == data.replace(b"grid, 4", b"grid, 5")
    assert source.read_bytes() == data


def test_without_the_flags_the_last_line_offers_them(tmp_path):
    (tmp_path / "a.py").write_text("print(1 // 0)")
    assert "--fix" in tilemax("check", tmp_path / "a.py").stdout.splitlines()[-1]
    assert json.loads(tilemax("check", tmp_path / "a.py", "--json").stdout)["fix"] is None


@slow
def test_ctrl_c_keeps_the_report(tmp_path, monkeypatch, capsys):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("tilemax.mending.drafting.ProgramFacts", interrupt)
    (tmp_path / "a.py").write_text(f"print('size?')\n{FOUR_MOVES}")
    assert main(["check", str(tmp_path / "a.py"), "--fix", "--json", "--time-limit", "600"]) == 130
    report = json.loads(capsys.readouterr().out)
    assert (report["verdict"], report["cut_short"]) == ("WA", {"mending": "stopped"})
    assert (report["fix"]["complete"], report["fix"]["edits"][0]["lines"]) == (False, [1])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("a.py --save-fix b.py", "add --force"),
        ("a.py --save-fix ./a.py --force", "being checked"),
        ("a.py --save-fix c --save c", "the same file"),
        ("a.py b.py --save-fix c.py", "one"),
        ("--run python --hint", "need a source file"),
    ],
)
def test_nothing_is_overwritten_or_ignored(tmp_path, arguments, cause):
    for name in ("a.py", "b.py"):
        (tmp_path / name).write_text("print(2)")
    assert_refused(tilemax("check", *arguments.split(), cwd=tmp_path), cause)
