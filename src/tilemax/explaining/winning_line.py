"""Follows one winning line through a search, to the test that left it."""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from operator import not_
from typing import NamedTuple

from tilemax.code.prunes import prunes_in
from tilemax.code.tree import Kind, Node
from tilemax.explaining import places
from tilemax.explaining.search_faults import depth_finding
from tilemax.explaining.searches import Searches, printed
from tilemax.finding import Area, Finding, Picture, with_remarks
from tilemax.messages import findings as words
from tilemax.messages.drawing import names_of
from tilemax.phrase import Phrase
from tilemax.search.driver import solve
from tilemax.watching.actions import Action
from tilemax.watching.grids import Grid, moves_of, rows_of, shape_of, size_of, turned, turns
from tilemax.watching.observer import Search
from tilemax.watching.recording import Recorder, request_at
from tilemax.watching.sites import Form

STEPS_AFTER = 6000  # in which a call makes its first move, or returns


class Visit(NamedTuple):
    depth: int
    step: int


def skipped_move(seen: Searches) -> Finding | None:
    """The first move of a winning line that the search did not follow."""
    if not seen.moves_are_right:
        return None
    too_low = [s for s in seen.searches if printed(s) < s.case.answer]
    for search in sorted(too_low, key=lambda search: search.case.board.size)[:3]:
        line = solve(search.case.board, seen.moves, shortest=True).line
        grids = [search.nodes[0].grid]
        for move in line:
            grids.append(moves_of(grids[-1])[move])
        visits = visits_to(seen.recorder, search, grids)
        if not visits or search.largest(seen.moves) >= search.case.answer:
            continue
        soonest = [visits.get(shape_of(grid), Visit(seen.moves + 1, 0)) for grid in grids]
        depth = next((d for d in range(len(line)) if soonest[d + 1].depth > d + 1), None)
        if depth is None or (not seen.sees_all and depth >= seen.deepest):
            continue
        test = leaving_test(seen, search, soonest[depth].step)
        is_pruned = test and any(prune.branch is test.statement for prune in prunes_in(seen.code))
        if depth == seen.deepest and not is_pruned:
            summary = words.STOPS_EARLY.about(depth=depth, moves=seen.moves)
            reached = Picture(words.REACHED, rows_of(grids[depth]))
            return depth_finding(seen, "too-few-moves", summary, reached)
        summary = words.SKIPS_A_MOVE.about(
            depth=depth, toward=words.TOWARD[line[depth]], tile=search.case.answer
        )
        pictures = (
            Picture(words.REACHED, rows_of(grids[depth])),
            Picture(words.NEXT, rows_of(grids[depth + 1])),
        )
        place = (
            places.place_among([test.statement], True)
            if test
            else places.pruning_tests(seen.code, seen.site, seen.moves)
        )
        remark = (
            words.LEFT_BY.about(line=test.statement.first_line, values=values_of(test))
            if test
            else None
        )
        possible = causes(seen, is_met_later=shape_of(grids[depth + 1]) in visits)
        finding = seen.finding(Area.SEARCH, None, summary, place, *pictures, possible=possible)
        reasons = why_it_wins(line, grids, depth)
        return with_remarks(finding, (remark, *reasons) if remark else tuple(reasons))
    return None


def why_it_wins(line: str, grids: list[Grid], depth: int) -> Iterator[Phrase]:
    """What the line that was left does, which a shortcut takes for a sign of no hope."""
    largest = [max(grid) for grid in grids[depth:]]
    tiles = " -> ".join(map(str, largest))
    yield words.LINE_GAINS.about(directions=names_of(line[depth:]), tiles=tiles)
    merges = [after.count(0) > before.count(0) for before, after in pairwise(grids)]
    idle = len(list(takewhile(not_, reversed(merges[:depth]))))
    idle += len(list(takewhile(not_, merges[depth:])))
    axis = "LR" if line[depth] in "LR" else "UD"
    if idle:
        yield words.NEEDS_IDLE_MOVES.about(count=idle)
    elif depth and line[depth - 1] in axis:
        yield words.NEEDS_ONE_AXIS.about()
    doublings = sum(after > before for before, after in pairwise(largest))
    if doublings > 1:
        yield words.DOUBLES_OFTEN.about(count=doublings)


def visits_to(recorder: Recorder, search: Search, grids: list[Grid]) -> dict[Grid, Visit]:
    """The shallowest visit to each shape. Of a search too long to record, only those to `grids`."""
    site = recorder.site
    found = [(n.grid, Visit(n.depth, n.position.steps.stop - 1)) for n in search.nodes]
    if not search.complete:
        wanted = {turned(grid, turn): None for grid in grids for turn in turns(size_of(grid))}
        request = request_at(site, search.case)._replace(wanted=wanted)
        [seen] = (
            recorder.observe([(search.case, request)]) if site.form is Form.RECURSION else [None]
        )
        if not seen or not seen.trace.complete or not seen.trace.events or not site.shows_start:
            return {}
        outermost, found = seen.trace.events[0].depth, []
        for event in seen.trace.events:
            depth = (event.depth - outermost) // site.calls_per_move
            grid = event.grids.get(site.variable.replace("[]", f"[{depth + site.first_index}]"))
            found += [(grid, Visit(depth, event.step))] if grid else []
    return {
        shape_of(grid): visit
        for grid, visit in sorted(found, key=lambda pair: pair[1], reverse=True)
    }


def leaving_test(seen: Searches, search: Search, step: int) -> Action | None:
    """The test that made the call at this step return before it had tried any move."""
    if seen.site.form is not Form.RECURSION:
        return None
    actions = (
        seen.recorder.actions(search.case, range(max(step, 1), step + STEPS_AFTER))
        if step > 0
        else []
    )
    if not actions:
        return None
    searching, last = places.search_functions(seen.code, seen.site), None
    for action in actions[1:]:
        statement = action.statement
        if statement.function not in searching:
            continue
        if statement.kind is Kind.FUNCTION or action.event.depth < actions[0].event.depth:
            return None
        if statement.kind is Kind.RETURN:
            return last if last and is_guard(last.statement, statement) else None
        last = action if action.outcome is not None else last
    return None


def is_guard(test: Node, leaving: Node) -> bool:
    return test.kind is Kind.BRANCH and test in leaving.enclosing


def values_of(test: Action) -> str:
    named = {node.text: value for node, value in test.numbers.items() if len(node.text) < 25}
    listed = ", ".join(f"{name} = {value}" for name, value in named.items())
    return f" ({listed})" if listed else ""


def causes(seen: Searches, is_met_later: bool) -> tuple[str, ...]:
    """The known mistakes that the positions themselves bear out."""
    steps = [(n.parent, n) for n in seen.nodes if n.parent and len(n.directions) == 1]
    repeats = any(parent.directions == node.directions for parent, node in steps)
    has_one_line = all(len({c.grid for c in node.children}) < 2 for node in seen.nodes)
    fits = {
        "never-repeats": not repeats and not has_one_line,
        "seen-without-depth": is_met_later and repeats,
        "missing-direction": all(len(n.children) < 4 for n in seen.nodes) and not has_one_line,
        "greedy": has_one_line,
    }
    return tuple(name for name in fits if fits[name])
