"""Test packs, as the text of each file by its path in the pack."""

import uuid
from collections.abc import Iterator
from importlib.resources import files
from itertools import islice

from tilemax.cases.contest import Case, contest_moves
from tilemax.cases.layouts import SMALL
from tilemax.cases.plan import CORE_CASES
from tilemax.cases.quick_moves import rightly
from tilemax.export.submission import submission_source
from tilemax.mistakes import moving
from tilemax.mistakes.entry import Game, search
from tilemax.mistakes.probing import planned_cases
from tilemax.rules import DIRECTIONS, tile_of
from tilemax.search.driver import CONTEST_MOVES

SAMPLES = 2
PROBLEM_YAML = """\
name: The Largest Tile
uuid: {identity}
source: tilemax gen -k {moves} --seed {seed}
limits:
  memory: 512
"""


def pack_cases(seed: int, moves: int) -> list[Case]:
    """The first boards of `check`, with names that sort in its order."""
    cases = islice(planned_cases(seed, contest_moves(moves)), CORE_CASES)
    return [
        case._replace(name=f"{number:03}-{case.name}-{case.board.size}x{case.board.size}")
        for number, case in enumerate(cases, 1)
    ]


def case_files(case: Case, folder: str, answer_suffix: str) -> dict[str, str]:
    stem = folder + case.name
    return {f"{stem}.in": f"{case.board}\n", stem + answer_suffix: f"{case.answer}\n"}


def oj_pack(seed: int, moves: int) -> dict[str, str]:
    pack: dict[str, str] = {}
    for case in pack_cases(seed, moves):
        pack |= case_files(case, "", ".out")
    return pack


def icpc_pack(seed: int, moves: int) -> dict[str, str]:
    cases = pack_cases(seed, moves)
    identity = uuid.uuid5(uuid.NAMESPACE_OID, f"tilemax {moves} {seed}")
    pack = {
        "problem.yaml": PROBLEM_YAML.format(identity=identity, moves=moves, seed=seed),
        "problem_statement/problem.en.tex": asset("problem.tex").replace("@MOVES@", str(moves)),
        "input_validators/validate.py": asset("validate.py"),
        "submissions/accepted/pruned.py": submission_source(moves),
    }
    if moves <= CONTEST_MOVES:  # beyond, playing every line takes too long
        pack["submissions/accepted/plain.py"] = plain_solution(moves)
    for name, source in wrong_solutions(cases, moves):
        pack[f"submissions/wrong_answer/{name}.py"] = source
    samples = [case for case in cases if case.board.size == 3][-SAMPLES:]
    for case in cases:
        pack |= case_files(case, "data/sample/" if case in samples else "data/secret/", ".ans")
    return pack


def asset(name: str) -> str:
    return files("tilemax.export.icpc_files").joinpath(name).read_text(encoding="utf-8")


def plain_solution(moves: int) -> str:
    return asset("plain.py").replace("MOVES = 5", f"MOVES = {moves}")


def wrong_solutions(cases: list[Case], moves: int) -> Iterator[tuple[str, str]]:
    """Those that a small board rejects; with very few moves, some mistakes do no harm."""
    merges_again = ("*= 2\n            can_merge = False", "*= 2")
    gap_blocks = ("== 0:\n", "== 0:\n            can_merge = False\n")
    for name, its_moves, slide, edit in (
        ("too_few_moves", moves - 1, rightly, ("", "")),
        ("too_many_moves", moves + 1, rightly, ("", "")),
        ("double_merge", moves, moving.new_tile_takes_the_next, merges_again),
        ("no_merge_across_gap", moves, moving.merges_before_sliding, gap_blocks),
    ):
        if any(
            tile_of(search(Game(case.cells, case.board.size, its_moves), slide, DIRECTIONS))
            != case.answer
            for case in cases
            if case.board.size <= SMALL
        ):
            yield name, plain_solution(its_moves).replace(*edit)


FORMATS = {"oj": oj_pack, "icpc": icpc_pack}
