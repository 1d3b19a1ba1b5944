"""The usual prunes that a slow search was seen to lack."""

from tilemax.cases.contest import Case
from tilemax.code.outline import Code
from tilemax.errors import Phrase
from tilemax.messages import obstacles as words
from tilemax.watching.observer import Observe, Search
from tilemax.watching.recording import SEARCH_BYTES, Recorder, find_site
from tilemax.watching.sites import Form


def advice(code: Code, observe: Observe, cases: list[Case], moves: int) -> list[Phrase]:
    site = find_site(code, observe, cases[0], moves)
    if not site or site.form is not Form.RECURSION:
        return []
    searches = Recorder(code, observe, site).brief_searches(cases, SEARCH_BYTES // 8)
    seen = {
        words.FOLLOWS_IDLE_MOVES: any(map(follows_an_idle_move, searches)),
        words.FOLLOWS_HOPELESS_LINES: any(goes_on_without_hope(s, moves) for s in searches),
    }
    return [text.about() for text, is_missing in seen.items() if is_missing]


def follows_an_idle_move(search: Search) -> bool:
    return any(
        node.children and node.parent and node.position.grid == node.parent.position.grid
        for node in search.nodes
    )


def goes_on_without_hope(search: Search, moves: int) -> bool:
    """Only boards after the last move count as scored, since many programs score no others."""
    best = 0
    for node in search.nodes:
        if node.depth >= moves:
            best = max(best, *node.grid)
        elif node.children and max(node.grid) << moves - node.depth <= best:
            return True
    return False
