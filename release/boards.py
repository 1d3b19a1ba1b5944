"""Writes the stored boards. With --opening it first searches for that anew, for some minutes."""

import sys
from itertools import islice
from pathlib import Path

from opening import opening

from tilemax.cases import stored
from tilemax.checking.settings import DEFAULT_BOARDS
from tilemax.mistakes.probing import planned_cases

DATA = Path(__file__).parents[1] / "src" / "tilemax" / "cases" / "data"

if __name__ == "__main__":
    if "--opening" in sys.argv:
        (DATA / "opening.txt").write_bytes(stored.as_text(opening()).encode())
    for moves in stored.STORED_MOVES:
        cases = islice(planned_cases(0, moves), DEFAULT_BOARDS)
        (DATA / f"{moves}-moves.txt").write_bytes(stored.as_text(cases).encode())
