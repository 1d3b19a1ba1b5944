"""Test packs, as the text of each file by its path in the pack."""

import io
import uuid
from collections.abc import Iterable, Iterator
from importlib.resources import files
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from tilemax.board import Board
from tilemax.cases.contest import Case, contest_moves
from tilemax.cases.layouts import SMALL
from tilemax.cases.plan import CORE_CASES
from tilemax.cases.quick_moves import rightly
from tilemax.checking.obstacles.timing import PROBLEM_LIMITS
from tilemax.checking.settings import Plan, Settings
from tilemax.errors import whole_number
from tilemax.export.statement import statement_html, statement_tex
from tilemax.export.submission import submission_source
from tilemax.messages import statement
from tilemax.mistakes import moving
from tilemax.mistakes.entry import Game, search
from tilemax.rules import DIRECTIONS, tile_of
from tilemax.search.driver import CONTEST_MOVES

SAMPLES = 2
PROBLEM_YAML = """\
name: {name}
uuid: {identity}
source: tilemax gen -k {moves} --seed {seed} --boards {boards}
limits:
  memory: {megabytes}
"""


class Order(NamedTuple):
    seed: int
    moves: int
    boards: int = CORE_CASES
    lang: str = "en"


def pack_cases(order: Order, own: Iterable[Board] = ()) -> list[Case]:
    """The first boards of `check`, each once, with names that sort in its order."""
    count, moves = whole_number("boards", order.boards, 1), contest_moves(order.moves)
    planned = list(Plan(order.seed, moves).first(count))
    given = {case.text: case for case in Settings(moves, own_boards=tuple(own)).own_cases()}
    cases = [*given.values(), *(case for case in planned if case.text not in given)]
    digits = max(3, len(str(len(cases))))
    return [
        case._replace(name=f"{number:0{digits}}-{case.name}-{case.board.size}x{case.board.size}")
        for number, case in enumerate(cases, 1)
    ]


def case_files(case: Case, stem: str, answer_suffix: str = ".out") -> dict[str, str]:
    return {f"{stem}.in": f"{case.board}\n", stem + answer_suffix: f"{case.answer}\n"}


def oj_pack(cases: list[Case], _: Order) -> dict[str, str]:
    pack: dict[str, str] = {}
    for case in cases:
        pack |= case_files(case, case.name)
    return pack


def numbered_pack(cases: list[Case], _: Order) -> dict[str, str]:
    """QingdaoU's importer counts up from 1.in and 1.out, and stops at the first gap."""
    pack: dict[str, str] = {}
    for number, case in enumerate(cases, 1):
        pack |= case_files(case, str(number))
    return pack


def icpc_pack(cases: list[Case], order: Order) -> dict[str, str]:
    seed, moves, _, lang = order
    ours = [case for case in cases if "-given-" not in case.name]  # a setter's boards are secret
    small = [case for case in ours[:CORE_CASES] if case.board.size <= 3]
    samples = small[1:][-SAMPLES:]  # some board has to stay secret
    pack = {
        "problem.yaml": PROBLEM_YAML.format(
            name=statement.NAME.say(lang),
            identity=uuid.uuid5(uuid.NAMESPACE_OID, f"tilemax {moves} {seed}"),
            megabytes=PROBLEM_LIMITS.megabytes,
            **order._asdict(),
        ),
        f"problem_statement/problem.{lang}.tex": statement_tex(moves, lang),
        # DOMjudge reads these two instead.
        "problem_statement/problem.html": statement_html(moves, lang, samples),
        ".timelimit": f"{PROBLEM_LIMITS.seconds:g}\n",
        "input_validators/validate.py": asset("validate.py"),
        "submissions/accepted/pruned.py": submission_source(moves),
    }
    if moves <= CONTEST_MOVES:  # beyond, playing every line takes too long
        pack["submissions/accepted/plain.py"] = plain_solution(moves)
    for name, source in wrong_solutions(cases, moves):
        pack[f"submissions/wrong_answer/{name}.py"] = source
    for case in cases:
        folder = "data/sample/" if case in samples else "data/secret/"
        pack |= case_files(case, folder + case.name, ".ans")
    return pack


def zipped(pack: dict[str, str]) -> bytes:
    """Without dates, so that one pack gives one archive."""
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for path, content in pack.items():
            entry = ZipInfo(path)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # a plain Unix file
            archive.writestr(entry, content, ZIP_DEFLATED)
    return data.getvalue()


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


FORMATS = {"oj": oj_pack, "icpc": icpc_pack, "zip": numbered_pack}
