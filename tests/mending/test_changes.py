"""The changes that are proposed, without running any."""

import ast
from functools import cache

import pytest

from tests.checking.learners import PROGRAMS, RIGHT, edited
from tilemax.code import judges
from tilemax.code.outline import read_code
from tilemax.code.schema import schema_of, sites_of
from tilemax.code.writing import laid_out
from tilemax.mending.change import ProgramFacts, mended_text
from tilemax.mending.ranking import all_changes
from tilemax.running.source_files import in_the_form_of
from tilemax.source import Source, language_of


def code_of(name, text):
    return read_code(Source(name, language_of(name), text))


@cache
def variants(name, text):
    return [mended_text(text, [c]) for c in all_changes(ProgramFacts(code_of(name, text), 5, "n"))]


@pytest.mark.parametrize("name", RIGHT)
def test_every_change_parses(name):
    text = (PROGRAMS / name).read_text()
    assert len(variants(name, text)) > 200
    for variant in variants(name, text)[::7]:
        assert not code_of(name, variant).root.has_error, variant
        if name.endswith(".py"):
            ast.parse(variant)


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("pointer.py", "range(1, n)", "range(1, n - 1)"),
        ("pointer.py", "*= 2\n                top += 1", "*= 2"),
        ("pointer.py", "board[j][i] = ", "board[i][j] = "),
        ("pointer.py", "column[j]", "column[i]"),
        ("pointer.py", "push(board[i][::-1])[::-1]", "push(board[i])"),
        ("pointer.py", "max(answer, max(map(max, board)))", "max(map(max, board))"),
        ("pointer.py", "max(map(max, board))", "max(max(board))"),
        ("turning.py", "a[i] * 2, 0\n", "a[i] * 2, 0\n            break\n"),
        ("flags.cpp", " && !done[ny][nx]", ""),
        ("flags.cpp", "int saved", "static int saved"),
        ("flags.cpp", "{-1, 0, 1, 0}", "{1, 0, 1, 0}"),
        ("flags.cpp", "[22][22]", "[19][19]"),
        ("Game.java", "v.equals(q.peek())", "v == q.peek()"),
        ("Game.java", "Math.max", "Math.min"),
    ],
)
def test_a_slip_can_be_undone_to_the_letter(name, right, wrong):
    assert (PROGRAMS / name).read_text() in variants(name, edited(name, {right: wrong}))


def test_a_missing_skip_is_added():
    scan = "for j in row:\n    out.append(b[j])\n"
    assert scan.replace("    ", "    if b[j] == 0: continue\n    ") in variants("a.py", scan)


def test_a_comment_stays_with_its_statement():
    text = "for i in b:\n\tif b[i]:\n\t\tb[i]*=2  # 합침\n"
    assert f"{text}\t\tbreak\n" in variants("a.py", text)


def test_an_error_is_traced_to_its_variant():
    code = code_of("flags.cpp", (PROGRAMS / "flags.cpp").read_text())
    changes = [c for c in all_changes(ProgramFacts(code, 5)) if sites_of(code, c.edits)]
    first = changes[0].edits[0]._replace(text="no_such_name")
    schema = schema_of(code, [], [[first], *(list(c.edits) for c in changes[1:50])])
    lines = [n for n, line in enumerate(schema.text.split("\n"), 1) if "no_such_name" in line]
    assert schema.at_lines(lines) == set(schema.choices[0])
    assert not code_of("a.cpp", schema.text).root.has_error


@pytest.mark.parametrize(
    ("name", "cure", "before", "after"),
    [
        (
            "a.cpp",
            judges.for_gcc,
            '#include "pch.h"\nvoid main() {\n scanf_s("");\n system("pause");\n return;\n}\n',
            'int main() {\n scanf("");\n return 0;\n}\n',
        ),
        (
            "a.java",
            judges.as_class_main,
            "package a;\npublic class B { static void main() { new B(); } }\n",
            "public class Main { static void main() { new Main(); } }\n",
        ),
        ("a.py", judges.without_unused_imports, "import numpy as np\nimport os\n", "import os\n"),
        ("a.py", judges.with_standard_streams, "f = open('a.txt', 'r')\n", "f = open(0)\n"),
        (
            "a.c",
            judges.with_standard_streams,
            'int main() {\n freopen("a.txt", "r", stdin);\n f();\n}\n',
            "int main() {\n f();\n}\n",
        ),
        (
            "a.py",
            judges.without_test_count,
            "T = int(input())\nfor t in range(T):\n  n = input()\n  if n:\n    f()\n",
            "n = input()\nif n:\n  f()\n",
        ),
        (
            "a.cpp",
            judges.without_test_count,
            "int main() {\n int T;\n cin >> T;\n while (T--) {\n  f();\n  g();\n }\n}\n",
            "int main() {\n f();\n g();\n}\n",
        ),
    ],
)
def test_an_obstacle_becomes_an_edit(name, cure, before, after):
    code = code_of(name, before)
    assert code.rewritten(laid_out(before, cure(code))).text == after


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding", "comment"),
    [
        *(("", encoding, "합침") for encoding in ("utf-8", "cp949")),
        *(("\ufeff", name, "합침") for name in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le")),
        ("", "latin-1", "é ÿ"),
    ],
)
def test_a_saved_fix_has_the_form_of_the_file(end, mark, encoding, comment):
    def saved(text):
        return (mark + text.format(comment).replace("\n", end)).encode(encoding)

    shown = "\ufffd \ufffd" if encoding == "latin-1" else comment
    old, new = "a = 1  # {0}\nb = 2  # {0}\nc", "a = 1  # {0}\nb = 3  # {0}\nd = 4\nc"
    assert in_the_form_of(saved(old), new.format(shown)) == saved(new)
