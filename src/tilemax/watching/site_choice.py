"""Most sites show half-made moves. This picks the one whose boards most often follow the rules."""

from tilemax.code import facts
from tilemax.code.outline import Code
from tilemax.code.tree import Kind
from tilemax.watching.grids import Grid, is_move, shape_of
from tilemax.watching.positions import Position, positions_at
from tilemax.watching.sites import Form, Site, queue_sites, recursion_sites, sequence_sites
from tilemax.watching.trace import Event

# A site of the usual form is believed even if every move is wrong. Three legal moves are what the
# other sites of a right program show by chance.
USUAL_BONUS = 3
LEAST_SHARE = 0.5  # of legal moves at any other site; the loop over lanes has a few too
CONVINCING = 12  # at this score no queue is looked for, which takes the longest to read


def shows_board(events: list[Event], start: Grid) -> bool:
    """At a wrong offset, part of the board would look like a board with wrong moves."""
    return any(shape_of(start) in map(shape_of, event.grids.values()) for event in events)


def choose_site(
    code: Code, events: list[Event], start: Grid, moves: int
) -> tuple[Site | None, bool]:
    """With whether it was seen long enough to be sure."""
    by_probe: dict[int, list[Event]] = {}
    for event in events:
        by_probe.setdefault(event.probe, []).append(event)

    def read(site: Site) -> list[Position]:
        own = sorted(event for probe in site.probes for event in by_probe.get(probe, ()))
        return positions_at(site, own, start)

    sites = [*recursion_sites(code, by_probe, start), *sequence_sites(code, by_probe, start)]
    scores = {site: score_of(site, read(site), moves) for site in sites}
    if max(scores.values(), default=0) < CONVINCING:
        queues = queue_sites(code, by_probe, start)
        scores |= {site: score_of(site, read(site), moves) for site in queues}
    best = max(scores, key=scores.__getitem__, default=None)
    if not best or not scores[best]:
        return None, False
    return best, len(changes_in(read(best))) >= CONVINCING


def changes_in(positions: list[Position]) -> list[tuple[Grid, Grid]]:
    steps = {(p.parent.grid, p.grid) for p in positions if p.parent}
    edges = {(shape_of(before), shape_of(after)) for before, after in steps}
    return [(before, after) for before, after in edges if before != after]


def score_of(site: Site, positions: list[Position], moves: int) -> float:
    changes = changes_in(positions)
    is_entry = site.statement.kind is Kind.FUNCTION and site.shows_start
    if len(changes) < 2:  # a move may wipe the board, whatever its direction
        return 1.0 if changes and is_entry and not any(changes[0][1]) else 0.0
    legal = sum(is_move(*change) for change in changes)
    share = legal / len(changes)
    if site.form is Form.RECURSION:
        is_usual = is_entry
    elif site.form is Form.SEQUENCE:
        is_usual = max(position.depth for position in positions) == moves
    else:
        is_usual = facts.takes_from_a_queue(site.statement)
    if is_usual:
        return legal * share + USUAL_BONUS
    return legal * share if share >= LEAST_SHARE else 0
