import re
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from release.opening import faults_at_any_size, unnamed_faults
from tests.checking.in_process import plan
from tests.support import boards, lines
from tilemax import solve
from tilemax.board import cells_of, from_cells
from tilemax.cases import layouts, quick_moves, stored
from tilemax.cases.contest import within_limits
from tilemax.checking.settings import DEFAULT_BOARDS
from tilemax.cli.language import LANGUAGES
from tilemax.export.pack import Order, pack_cases
from tilemax.mistakes.catalogue import CATALOGUE
from tilemax.mistakes.entry import Game
from tilemax.mistakes.probing import planned_cases
from tilemax.rules import tile_of
from tilemax.search.engines import registry


@pytest.mark.parametrize("moves", [1, 5, 7])
def test_cases_are_what_their_names_say(moves):
    cases = list(islice(plan(1, moves), 110))
    assert len({case.board for case in cases}) == len(cases)
    assert {case.board.size for case in cases[:100]} == set(range(1, 21))
    for name, board, answer, *_ in cases:
        assert within_limits(board)
        assert answer == solve(board, moves).tile
        if name == "tight":
            assert solve(board, moves - 1).tile < answer
        if name == "near-miss":
            assert solve(board, moves + 1).tile > answer


@pytest.mark.slow
def test_a_seed_gives_the_same_boards_on_the_python_engine(monkeypatch):
    native = pack_cases(Order(7, 5))
    monkeypatch.setattr(registry, "engines", lambda: ["python"])
    assert pack_cases(Order(7, 5)) == native
    assert pack_cases(Order(8, 2)) != pack_cases(Order(9, 2))


def exposes(case, model):
    return tile_of(model(Game(case.cells, case.board.size, 5))) != case.answer


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
def test_the_first_twenty_boards_expose_every_model(seed):
    cases = list(islice(plan(seed, 5), 20))
    for mistake in CATALOGUE.values():
        for model in mistake.models(5):
            assert any(exposes(case, model) for case in cases), (mistake.id, model)


def test_the_small_boards_expose_faults_that_have_no_name():
    cases = list(plan(0, 5).small())
    for fault in unnamed_faults():
        assert any(exposes(case, fault) for case in cases), fault


@pytest.mark.slow
@pytest.mark.parametrize("size", range(4, 21))
def test_a_common_fault_at_one_size_and_in_one_direction_is_exposed(size):
    cases = [case for case in islice(plan(0, 5), 100) if case.board.size == size]
    for fault in faults_at_any_size():
        assert any(exposes(case, fault) for case in cases), fault


@pytest.mark.parametrize("moves", stored.STORED_MOVES)
def test_the_stored_boards_are_those_that_are_mined(moves):
    """If this fails after a change to the mining, run `make boards`."""
    assert stored.load(f"{moves}-moves") == list(islice(planned_cases(0, moves), DEFAULT_BOARDS))


@given(boards(), lines, st.sampled_from(layouts.SYMMETRIES))
def test_quick_moves_and_symmetries_follow_the_rules(board, line, symmetry):
    cells = layouts.transformed(cells_of(board), board.size, symmetry)
    for move in line.translate(str.maketrans("LRUD", symmetry)):
        cells = quick_moves.play(cells, board.size, move)
    assert cells == layouts.transformed(board.play(line)._cells, board.size, symmetry)


@given(boards((2, 4, 5)), st.integers(6, 20))
def test_spreading_keeps_the_answer(board, size):
    cells = layouts.spread(Random(size), cells_of(board), board.size, size)
    assert solve(from_cells(cells, size)).tile == solve(board).tile


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_mistake_has_a_title_and_two_sentences(lang):
    manual = (Path(__file__).parents[2] / "docs" / "mistakes.md").read_text(encoding="utf-8")
    assert set(CATALOGUE) == set(re.findall(r"^\| `([a-z][a-z0-9-]+)` \|", manual, re.MULTILINE))
    for mistake in CATALOGUE.values():
        for part in (mistake.title, mistake.cause, mistake.remedy):
            text = part.say(lang, moves=5)
            assert (text.count(". "), text.isascii()) == (0, lang == "en")
            text.encode("cp949")
