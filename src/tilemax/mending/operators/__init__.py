"""The operators: each proposes one kind of change, wherever it can be made."""

from collections.abc import Callable, Iterator

from tilemax.mending import prunes
from tilemax.mending.change import Change, ProgramFacts
from tilemax.mending.operators import (
    conditions,
    cures,
    expressions,
    insertions,
    names,
    search_cures,
    statements,
)

OPERATORS: tuple[Callable[[ProgramFacts], Iterator[Change]], ...] = (
    prunes.safe_forms,
    *cures.OPERATORS,
    *search_cures.OPERATORS,
    *expressions.OPERATORS,
    *names.OPERATORS,
    *conditions.OPERATORS,
    *statements.OPERATORS,
    *insertions.OPERATORS,
)
