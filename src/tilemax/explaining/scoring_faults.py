"""Findings about the scoring: the printed number against the positions that were reached."""

from collections.abc import Callable
from functools import cache

from tilemax.code import facts
from tilemax.code.tree import Kind, Node
from tilemax.explaining import places
from tilemax.explaining.searches import Searches, from_input, printed
from tilemax.finding import Area, Finding
from tilemax.messages import findings as words
from tilemax.rules import DIRECTIONS, lanes_toward
from tilemax.watching.grids import Grid, moves_of, rows_of, size_of


def too_low(seen: Searches) -> Finding | None:
    witnesses = list(seen.unscored())
    if not witnesses:
        return None
    search, node = min(witnesses, key=lambda pair: abs(pair[0].case.board.size - 3))
    name, blind_side = None, None
    if seen.whole and seen.keeps_only_the_last():
        name = "answer-overwritten"
    elif all(node.depth < seen.moves for _, node in witnesses) and skips_idle_moves(seen):
        name = "stuck-board"
    suspects = places.scoring_suspects(seen.code, name == "answer-overwritten")
    if not name and (trap := usual_trap(seen, suspects)):
        name, suspects = trap[0], [trap[1]]
    elif not name and (
        blind_side := next((s for s in DIRECTIONS if scores_by(seen, without(s))), None)
    ):
        loops = next((s.loops[:2] for s in suspects if s.loops), [])
        suspects = [*(loops if blind_side in "LR" else loops[::-1]), *suspects]
    is_unmerged = all(max(node.grid) == max(s.nodes[0].grid) for s, node in witnesses)
    return seen.finding(
        Area.SCORING,
        name,
        words.REACHED_BUT_PRINTED.about(tile=max(node.grid), printed=search.printed),
        places.place_among(suspects, is_sure=len(suspects) == 1),
        *from_input(search, node),
        remark=words.UNSCORED_SIDE.about(side=words.SIDE[blind_side]) if blind_side else None,
        possible=("max-only-on-merge",) if is_unmerged else (),
    )


def usual_trap(seen: Searches, suspects: list[Node]) -> tuple[str, Node] | None:
    """A way of scoring that gives every answer, and the statement that scores so."""
    nested = (s for s in suspects if any(map(facts.is_max_of_max, s.holding(Kind.CALL))))
    if (statement := next(nested, None)) and scores_by(seen, lambda grid: max(max(rows_of(grid)))):
        return "max-of-rows", statement
    for overall in (None, str):
        if suspects and scores_by(seen, lambda grid: max(grid, key=str), overall):
            as_text = (s for s in suspects if s.names & facts.TEXT_OR_ORDER)
            return "sorted-as-text", next(as_text, suspects[0])
    return None


def without(side: str) -> Callable[[Grid], int]:
    return lambda grid: max(map(grid.__getitem__, cells_off(side, size_of(grid))), default=0)


@cache
def cells_off(side: str, size: int) -> list[int]:
    return [cell for lane in lanes_toward(side, size) for cell in lane[1:]]


def scores_by(seen: Searches, score: Callable[[Grid], int], order: type[str] | None = None) -> bool:
    """Whether each answer is the best such score: of its last boards, or of all of them."""
    searches = [search for search in seen.whole if search.case.board.size > 1]
    return bool(searches) and any(
        all(
            printed(search) == best or (not best and printed(search) <= 2)
            for search in searches
            for scores in [
                set(map(score, {n.position.grid for n in search.nodes if n.depth >= least}))
            ]
            for best in [max(scores or {0}, key=order or int)]
        )
        for least in (seen.deepest, 1, 0)
    )


def skips_idle_moves(seen: Searches) -> bool:
    """Whether it leaves out moves that change nothing, and scores only after the last."""
    for search in seen.whole:
        last = [max(node.grid) for node in search.nodes if node.depth == seen.moves]
        if printed(search) > max(last, default=2):
            return False
    return seen.deepest == seen.moves


def too_high(seen: Searches) -> Finding | None:
    if not seen.moves_are_right or seen.deepest < seen.moves:
        return None
    for search in seen.whole:
        # One move that was not seen would explain it as well.
        unseen = {max(after) for node in search.nodes for after in moves_of(node.grid).values()}
        if printed(search) > max(search.case.answer, *unseen):
            summary = words.PRINTED_UNREACHED.about(printed=search.printed, tile=search.largest())
            best = max(search.nodes, key=lambda node: max(node.grid))
            place = places.place_among(places.scoring_suspects(seen.code, overwritten=False))
            return seen.finding(Area.SCORING, None, summary, place, *from_input(search, best))
    return None
