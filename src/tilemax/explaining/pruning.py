"""The safe prunes that a slow search was seen to have, and the next one that it lacks."""

from collections.abc import Iterator

from tilemax.cases.contest import Case
from tilemax.code.outline import Code
from tilemax.messages import obstacles as words
from tilemax.phrase import Phrase
from tilemax.watching.grids import moves_of
from tilemax.watching.observer import Observe, Search
from tilemax.watching.recording import SEARCH_BYTES, Recorder, find_site
from tilemax.watching.sites import Form
from tilemax.watching.tree import SearchNode


def advice(code: Code, observe: Observe, cases: list[Case], moves: int) -> Iterator[Phrase]:
    site = find_site(code, observe, cases[0], moves)
    if not site or site.form is not Form.RECURSION:
        yield words.MERGE_TREE_BOUND.about()
        return
    searches = Recorder(code, observe, site).brief_searches(cases, SEARCH_BYTES // 8)
    nodes = [node for search in searches for node in search.nodes]
    if any(n.children and n.parent and n.position.grid == n.parent.position.grid for n in nodes):
        yield words.FOLLOWS_IDLE_MOVES.about()
    elif any(node.children and node.grid in moves_of(node.grid).values() for node in nodes):
        yield words.SKIPS_IDLE_MOVES.about()

    visits = [visit for search in searches for visit in with_the_best_before(search, moves)]
    hopeless = [node for node, best in visits if max(node.grid) << moves - node.depth <= best]
    if any(node.children for node in hopeless):
        yield words.FOLLOWS_HOPELESS_LINES.about()
    elif hopeless:
        yield words.STOPS_HOPELESS_LINES.about()
    short = [node for node, best in visits if useful_sum(node, best, moves) < 2 * best]
    if any(node.children for node in short) or not short:
        yield words.MERGE_TREE_BOUND.about()
    else:
        yield words.HAS_EVERY_PRUNE.about()


def with_the_best_before(search: Search, moves: int) -> Iterator[tuple[SearchNode, int]]:
    """Only boards after the last move count as scored, since many programs score no others."""
    best = 0
    for node in search.nodes[:-1]:  # the trace ends before the last one's moves
        if node.depth >= moves:
            best = max(best, *node.grid)
        else:
            yield node, best


def useful_sum(node: SearchNode, best: int, moves: int) -> int:
    return sum(tile for tile in node.grid if tile << moves - node.depth > best)
