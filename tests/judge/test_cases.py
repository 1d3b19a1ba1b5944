import re
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import boards, lines
from tilemax import solve
from tilemax.board import from_cells
from tilemax.judge import layouts, slides, wording
from tilemax.judge.cases import all_cases
from tilemax.judge.contest import within_limits
from tilemax.judge.models import models_of_mistakes
from tilemax.judge.pack import pack_cases
from tilemax.rules import tile_of
from tilemax.search import registry


@pytest.mark.parametrize("moves", [1, 5, 7])
def test_cases_are_what_their_names_say(moves):
    cases = list(islice(all_cases(1, moves), 110))
    assert len({case.board for case in cases}) == len(cases)
    assert {case.board.size for case in cases[:100]} == set(range(1, 21))
    for name, board, answer in cases:
        assert within_limits(board)
        assert answer == solve(board, moves).tile
        if name == "tight":
            assert solve(board, moves - 1).tile < answer
        if name == "near-miss":
            assert solve(board, moves + 1).tile > answer


def test_a_seed_gives_the_same_boards_on_the_python_engine(monkeypatch):
    native = pack_cases(7, 5)
    monkeypatch.setattr(registry, "engines", lambda: ["python"])
    assert pack_cases(7, 5) == native
    assert pack_cases(8, 2) != pack_cases(9, 2)


@pytest.mark.parametrize("seed", [0, 1])
def test_the_pack_exposes_every_model(seed):
    cases = pack_cases(seed, 5)
    for mistake, model in models_of_mistakes(5):
        answers = (
            tile_of(model(board._cells, board.size, 5)) != right for _, board, right in cases
        )
        assert any(answers), (mistake, model)


@given(boards(), lines, st.sampled_from(layouts.SYMMETRIES))
def test_quick_moves_and_symmetries_follow_the_rules(board, line, symmetry):
    cells = layouts.transformed(board._cells, board.size, symmetry)
    for move in line.translate(str.maketrans("LRUD", symmetry)):
        cells = slides.play(cells, board.size, move)
    assert cells == layouts.transformed(board.play(line)._cells, board.size, symmetry)


@given(boards((2, 4, 5)), st.integers(6, 20))
def test_spreading_keeps_the_answer(board, size):
    cells = layouts.spread(Random(size), board._cells, board.size, size)
    assert solve(from_cells(cells, size)).tile == solve(board).tile


@pytest.mark.parametrize("lang", wording.LANGUAGES)
def test_every_mistake_has_two_sentences(lang):
    mistakes = {mistake for mistake, _ in models_of_mistakes(5)}
    manual = (Path(__file__).parents[2] / "docs" / "checking.md").read_text(encoding="utf-8")
    assert mistakes == set(re.findall(r"^\| `([a-z][a-z-]+)` \|", manual, re.MULTILINE))
    for mistake in mistakes:
        text = wording.say(mistake, lang, moves=5)
        assert (text.count(". "), text.isascii()) == (1, lang == "en")
        text.encode("cp949")
