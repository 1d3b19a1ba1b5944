"""Errors, help and pages in Korean."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

from tests.support import EXAMPLE, assert_refused, tilemax
from tilemax.cli import SUBCOMMANDS, main
from tilemax.cli.arguments import COMPLAINTS
from tilemax.messages.korean import KOREAN
from tilemax.phrase import Phrase

PACKAGE = Path(__file__).parents[2] / "src" / "tilemax"
SAYING = {"Phrase", "TilemaxError", "BoardError", "note", "error", "whole_number", "seconds"}
# These can be met only through the library.
FOR_PROGRAMMERS = re.compile(
    r"\{type\}$|progress must|cases must|its array|command to run$|NUL|no file can"
)


def said_in_the_source():
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in SAYING:
                for argument in node.args[:1]:
                    assert not isinstance(argument, ast.JoinedStr), (path, node.lineno)
                    yield from literals_in(argument)


def literals_in(node):
    if isinstance(node, ast.IfExp):
        return literals_in(node.body) + literals_in(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


def test_every_message_has_its_korean():
    said = {text for text in said_in_the_source() if not FOR_PROGRAMMERS.search(text)}
    assert len(said) > 400
    assert {*said, *COMPLAINTS} - set(KOREAN) == set()
    for english, korean in KOREAN.items():
        fields = [
            {name for _, name, _, _ in Formatter().parse(t) if name} for t in (english, korean)
        ]
        assert fields[0] == fields[1]
        assert english.isascii() or korean == "English"
        korean.encode("cp949")


def test_a_users_own_words_are_not_translated():
    assert Phrase("It printed: {output}", output="move").say("ko") == "출력한 내용: move"
    assert Phrase("a|b {c}").say("ko") == "a|b {c}"


@pytest.mark.parametrize("command", SUBCOMMANDS)
def test_help_has_no_english_sentence(command, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    with pytest.raises(SystemExit):
        main([command, "--help", "--lang", "ko"])
    text = capsys.readouterr().out
    assert text.startswith("사용법:")
    assert not re.search(r"\b(the|a|to|of|for|or|default)\b", text)


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["--lang", "ko"], "2\n2 2\n3 2\n", "표준 입력: 3번 줄: 블록이 될 수 없는 값입니다: 3"),
        (["--lang=ko"], "2\n2 2\n2\n", "2개가 필요한데 칸 1개입니다"),
        (["--lang", "ko", "-k", "x"], "", '0 이상의 정수가 아닙니다: "x"'),
        (["check", "--lang", "ko"], "", "가운데 하나만 지정하세요"),
        (["check", "--run", "x", "--fix", "--lang", "ko"], "", "소스 파일이 필요합니다"),
        (["check", "a.py", "b.py", "-o", "x", "--lang", "ko"], "", "프로그램 하나를 검사할 때"),
        (["check", "a.py", "b.py", "--save-fix", "x", "--lang", "ko"], "", "파일 하나에만"),
        (["--lang", "ko", "gen"], "", "다음 인자가 필요합니다: DIR"),
        (["replay", "move", "L", "--lang", "ko"], "", "move 파일을 읽을 수 없습니다: 그런 파일"),
        (["submission", "-k", "99", "--lang", "ko"], "", "64 이하여야"),
    ],
)
def test_errors(arguments, stdin, cause):
    assert_refused(tilemax(*arguments, stdin=stdin), cause)


def test_a_missing_jdk_has_a_remedy_in_the_locales_language(tmp_path):
    (tmp_path / "Main.java").write_text("")
    done = tilemax("check", tmp_path / "Main.java", env={"PATH": "", "LC_ALL": "ko_KR.UTF-8"})
    assert_refused(done, "JDK를 설치한 뒤")


@pytest.mark.parametrize("name", ["a.html", "a.svg"])
def test_pictures(name, tmp_path):
    done = tilemax("--show", "-o", tmp_path / name, "--lang", "ko", stdin=EXAMPLE)
    assert "1번 움직여 16" in done.stdout
    assert "1번 움직여 16" in (tmp_path / name).read_text(encoding="utf-8")
