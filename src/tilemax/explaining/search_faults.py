"""Findings about the search, judged by the positions that were really reached."""

from itertools import chain, islice

from tilemax.anatomy.routines import Anatomy, Play
from tilemax.explaining import places
from tilemax.explaining.searches import Searches, from_input, printed, with_largest
from tilemax.finding import Area, Finding, Picture
from tilemax.messages import findings as words
from tilemax.messages.drawing import names_of
from tilemax.phrase import Phrase
from tilemax.rules import DIRECTIONS
from tilemax.search.driver import solve
from tilemax.watching.grids import Grid, moves_of, rows_of, shape_of, tells_directions_apart
from tilemax.watching.sites import Form


def depth_finding(
    seen: Searches, name: str, summary: Phrase, *pictures: Picture, remark: Phrase | None = None
) -> Finding:
    test = places.place_among(places.depth_setters(seen.code, seen.site, seen.moves))
    return seen.finding(Area.SEARCH, name, summary, test, *pictures, remark=remark)


def too_deep(seen: Searches) -> Finding | None:
    if seen.site.form is Form.QUEUE and not seen.moves_are_right:
        return None  # a wrong move to a known board goes unseen, so depths may be too great
    if not any(n.legal and n.parent and n.grid != n.parent.grid for n in seen.nodes):
        return None  # nothing shows that a step at this site is one move
    for search in seen.searches:
        if search.complete:
            allowed = search.largest(seen.moves)
        else:
            allowed = search.case.answer if seen.moves_are_right else printed(search)
        deeper = [node for node in search.nodes if max(node.grid) == search.printed]
        if deeper and printed(search) > allowed:
            node = min(deeper, key=lambda node: node.depth)
            summary = words.GOES_TOO_DEEP.about(
                printed=search.printed, depth=node.depth, moves=seen.moves
            )
            return depth_finding(seen, "too-many-moves", summary, *from_input(search, node))
    return None


def too_shallow(seen: Searches) -> Finding | None:
    if seen.deepest >= seen.moves or not seen.sees_all:
        return None
    for search in seen.whole:
        for node in (node for node in search.nodes if node.depth == seen.deepest):
            for direction, after in moves_of(node.grid).items():
                if max(after) > max(search.largest(), printed(search)):
                    return depth_finding(
                        seen,
                        "too-few-moves",
                        words.STOPS_EARLY.about(depth=seen.deepest, moves=seen.moves),
                        Picture(words.REACHED, rows_of(node.grid)),
                        with_largest(words.NEXT, after),
                        remark=words.ONE_MORE_MOVE.about(
                            printed=search.printed,
                            toward=words.TOWARD[direction],
                            tile=max(after),
                        ),
                    )
    return None


def too_shallow_by_its_answers(seen: Searches) -> Finding | None:
    if seen.deepest >= seen.moves or not answers_as_with_fewer_moves(seen):
        return None
    summary = words.STOPS_EARLY.about(depth=seen.deepest, moves=seen.moves)
    return depth_finding(seen, "too-few-moves", summary)


def answers_as_with_fewer_moves(seen: Searches) -> bool:
    """For searches that are too long to record whole. A queue's beginning is shallow anyway."""
    if seen.site.form is Form.QUEUE or len(seen.whole) == len(seen.searches):
        return False
    if all(search.printed == search.case.answer for search in seen.searches):
        return False
    return all(s.printed == solve(s.case.board, seen.deepest).tile for s in seen.searches)


def one_move_only(seen: Searches, plays: list[Play]) -> Finding | None:
    """`plays` are all that it made on one board. So few are too few to find the site by."""
    starts = {shape_of(play.before) for play in plays}
    if seen.moves == 1 or len(starts) != 1 or not 1 < len(plays) <= len(DIRECTIONS):
        return None
    return depth_finding(seen, "too-few-moves", words.STOPS_EARLY.about(depth=1, moves=seen.moves))


def last_moves_unscored(seen: Searches) -> Finding | None:
    """Every answer is the best of fewer moves than it makes."""
    depth = min(seen.deepest, seen.moves) - 1
    if seen.keeps_only_the_last() or any(s.printed != s.largest(depth) for s in seen.whole):
        return None
    for search, node in seen.unscored():
        summary = words.LAST_MOVE_NOT_SCORED.about(
            depth=node.depth, tile=max(node.grid), printed=search.printed
        )
        return depth_finding(seen, "too-few-moves", summary, *from_input(search, node))
    return None


def missing_direction(seen: Searches) -> Finding | None:
    clear = [n for n in seen.nodes if n.parent and tells_directions_apart(n.parent.grid)]
    if not seen.whole or len(clear) < 8 or not all(n.directions or n.legal for n in clear[:8]):
        return None
    tried = {direction for node in clear for direction in node.directions}
    missing = "".join(direction for direction in DIRECTIONS if direction not in tried)
    from_each: dict[Grid, set[str]] = {}
    for node in clear:
        assert node.parent
        from_each.setdefault(node.parent.grid, set()).update(node.directions)
    # A search that picks among the directions may pass one over by chance.
    if not missing or tried not in from_each.values():
        return None
    return never_moves(seen, missing)


def never_played(seen: Searches, anatomy: Anatomy) -> Finding | None:
    """By the moves themselves, where a program has code or a code for each direction."""
    has_spare_code = any(routine.idle or not routine.plays for routine in anatomy.routines)
    played = {play.direction for play in anatomy.plays}
    missing = "".join(direction for direction in DIRECTIONS if direction not in played)
    if not has_spare_code or not missing or any(play.on_the_input for play in anatomy.plays):
        return None
    return never_moves(seen, missing)


def never_moves(seen: Searches, directions: str) -> Finding:
    summary = words.NEVER_TRIES.about(directions=names_of(directions))
    loop = places.direction_loop(seen.code, seen.site)
    return seen.finding(Area.SEARCH, "missing-direction", summary, places.place_among([loop]))


def always_the_same_moves(seen: Searches) -> Finding | None:
    """One line of moves is played, whatever the board."""
    paths = [
        s.nodes[-1].path() for s in seen.whole if len({n.grid for n in s.nodes}) <= seen.moves + 1
    ]
    if len(paths) < max(len(seen.whole), 3) or not seen.moves_are_right:
        return None
    choices = [set(DIRECTIONS) for _ in range(seen.deepest)]
    for path in paths:
        for choice, node in zip(choices, path, strict=False):
            choice &= set(node.directions)
    if any(len(choice) != 1 for choice in choices):
        return None
    summary = words.SAME_MOVES.about(directions=names_of("".join(map("".join, choices))))
    place = places.place_among(places.moving_calls(seen.code, seen.site))
    return seen.finding(Area.SEARCH, None, summary, place)


def move_before_the_search(seen: Searches) -> Finding | None:
    """Every line begins with the same move, and only then does the search branch."""
    firsts = [search.nodes[0].children for search in seen.whole]
    branches = any(len(first[0].children) > 1 for first in firsts if first)
    if not branches or any(len(first) != 1 or not first[0].legal for first in firsts):
        return None
    directions = set(DIRECTIONS).intersection(*(first[0].directions for first in firsts))
    search, [node] = seen.whole[0], firsts[0]
    if len(directions) != 1:
        return None
    actions = seen.recorder.actions(search.case, node.position.steps)
    least = min((action.event.depth for action in actions), default=0)
    outside = [a for a in actions if a.event.depth == least and a.outcome is None]
    made = (a.statement for a in outside if node.position.grid in a.event.grids.values())
    calls = (
        s for s in seen.code.statements if seen.site.statement.function in seen.code.called_by(s)
    )
    first_call = (s for s in calls if s.function not in seen.code.recursive)
    place = places.place_among([*islice(chain(made, first_call), 1)], is_sure=True)
    summary = words.MOVES_FIRST.about(toward=words.TOWARD[directions.pop()])
    name = "too-many-moves" if seen.deepest > seen.moves else None
    pictures = from_input(search, node)
    return seen.finding(Area.SEARCH, name, summary, place, *pictures, is_usual=False)
