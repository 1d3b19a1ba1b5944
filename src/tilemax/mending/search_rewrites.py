"""The last rung for the search, its restoring and its scoring: the function's body rewritten."""

from itertools import islice

from tilemax.anatomy.routines import Anatomy
from tilemax.code.idioms import literal_for
from tilemax.code.outline import Code
from tilemax.code.search_rewriting import SearchShape, rewritten_searches
from tilemax.code.tidying import left_unused
from tilemax.mending.change import REWRITE_COST, Change, with_its_blank
from tilemax.messages import mending as words
from tilemax.rules import DIRECTIONS

MOST_REWRITES = 4  # each takes a build of its own


def search_rewrites(code: Code, anatomy: Anatomy | None, moves: int) -> list[Change]:
    """`code` may be a copy of the anatomy's, with right moves put in."""
    if not anatomy or not anatomy.size_name:
        return []
    codes = direction_codes(anatomy)
    shape = SearchShape(anatomy.size_name, anatomy.offset, codes, moves, words.SEARCH_COMMENT)
    changes = []
    for function, edit in islice(rewritten_searches(code, shape), MOST_REWRITES):
        unused = tuple(left_unused(code, [edit], with_functions=True))
        changes.append(
            Change(
                words.SEARCH_REWRITTEN,
                REWRITE_COST,
                function,
                (with_its_blank(edit, code),),
                "rewrite",
                unused,
            )
        )
    return changes


def direction_codes(anatomy: Anatomy) -> list[tuple[str, ...]]:
    """Those that one routine takes, or that the tests around four routines compare with."""
    codes = {
        tuple(literal_for(anatomy.code, value) for value in choice if isinstance(value, int | str))
        for routine in anatomy.routines
        for choice in routine.directions
    }
    if len(codes) != len(DIRECTIONS):
        tests = [test for r in anatomy.routines for test in r.span.first.enclosing[:1]]
        conditions = filter(None, (test.part("condition") for test in tests))
        codes = {(condition.children[-1].text,) for condition in conditions if condition.children}
        if codes == {("1",), ("2",), ("3",)}:  # and an `else`, which takes 0 as well as 4
            codes.add(("0",))
    return sorted(codes) if len(codes) == len(DIRECTIONS) else []
