"""Findings about the search and the scoring, judged by the positions that were really reached."""

from collections.abc import Iterator

from tilemax.finding import Area, Evidence, Finding, Picture, new_finding
from tilemax.messages import Sentence, Text
from tilemax.messages import findings as words
from tilemax.messages.drawing import names_of
from tilemax.rules import DIRECTIONS
from tilemax.search.driver import solve
from tilemax.watching import places
from tilemax.watching.grids import Grid, moves_of, rows_of, shape_of, tells_directions_apart
from tilemax.watching.observer import Search
from tilemax.watching.outline import Outline, Statement
from tilemax.watching.sites import Form, Site
from tilemax.watching.tree import Node


class Coverage:
    def __init__(self, outline: Outline, site: Site, searches: list[Search], moves: int) -> None:
        self.outline, self.site, self.moves = outline, site, moves
        answered = [search for search in searches if search.printed is not None]
        self.searches = sorted(answered, key=lambda search: search.case.board.size == 1)
        self.whole = [search for search in self.searches if search.complete]
        self.nodes = [node for search in searches for node in search.nodes]
        self.moves_are_right = all(node.legal for node in self.nodes)
        self.deepest = max((node.depth for node in self.nodes), default=0)
        # A program may work out its last move without making it.
        self.sees_all = all(printed(s) <= max(s.largest(), 2) for s in self.whole)

    def findings(self) -> Iterator[Finding]:
        unscored = self.last_moves_unscored()
        search = [self.too_deep() or self.too_shallow() or unscored, self.missing_direction()]
        yield from filter(None, search if any(search) else [self.skipped_move()])
        if not unscored and (scoring := self.too_low() or self.too_high()):
            yield scoring

    def scoring_only(self) -> list[Finding]:
        return list(filter(None, [self.too_low()]))

    def finding(
        self,
        area: Area,
        name: str | None,
        summary: Sentence,
        statement: Statement | None,
        *pictures: Picture,
        remark: Sentence | None = None,
    ) -> Finding:
        remarks = (remark, words.MOVES_ARE_RIGHT.about() if self.moves_are_right else None)
        place = places.place_of(statement) if statement else None
        evidence = Evidence(summary, place, pictures, tuple(filter(None, remarks)))
        return new_finding(area, name, evidence)

    def depth_finding(
        self, name: str, summary: Sentence, *pictures: Picture, remark: Sentence | None = None
    ) -> Finding:
        test = places.depth_test(self.outline, self.site, self.moves)
        return self.finding(Area.SEARCH, name, summary, test, *pictures, remark=remark)

    def too_deep(self) -> Finding | None:
        if self.site.form is Form.QUEUE and not self.moves_are_right:
            return None  # a wrong move to a known board goes unseen, so depths may be too great
        if not any(
            n.legal and n.parent and n.grid != n.parent.grid and n.depth == 1 for n in self.nodes
        ):
            return None  # nothing shows that a step at this site is one move
        for search in self.searches:
            if search.complete:
                allowed = search.largest(self.moves)
            else:
                allowed = search.case.answer if self.moves_are_right else printed(search)
            deeper = [node for node in search.nodes if max(node.grid) == search.printed]
            if deeper and printed(search) > allowed:
                node = min(deeper, key=lambda node: node.depth)
                summary = words.GOES_TOO_DEEP.about(
                    printed=search.printed, depth=node.depth, moves=self.moves
                )
                return self.depth_finding("too-many-moves", summary, *from_input(search, node))
        return None

    def too_shallow(self) -> Finding | None:
        if self.deepest >= self.moves or not self.sees_all:
            return None
        for search in self.whole:
            for node in (node for node in search.nodes if node.depth == self.deepest):
                for direction, after in moves_of(node.grid).items():
                    if max(after) > max(search.largest(), printed(search)):
                        return self.depth_finding(
                            "too-few-moves",
                            words.STOPS_EARLY.about(depth=self.deepest, moves=self.moves),
                            Picture(words.REACHED, rows_of(node.grid)),
                            with_largest(words.NEXT, after),
                            remark=words.ONE_MORE_MOVE.about(
                                printed=search.printed,
                                toward=words.TOWARD[direction],
                                tile=max(after),
                            ),
                        )
        return None

    def last_moves_unscored(self) -> Finding | None:
        """Every answer is the best of fewer moves than it makes."""
        depth = min(self.deepest, self.moves) - 1
        if self.keeps_only_the_last() or any(s.printed != s.largest(depth) for s in self.whole):
            return None
        for search, node in self.unscored():
            summary = words.LAST_MOVE_NOT_SCORED.about(
                depth=node.depth, tile=max(node.grid), printed=search.printed
            )
            return self.depth_finding("too-few-moves", summary, *from_input(search, node))
        return None

    def keeps_only_the_last(self) -> bool:
        return all(search.printed == max(search.nodes[-1].grid) for search in self.whole)

    def missing_direction(self) -> Finding | None:
        clear = [n for n in self.nodes if n.parent and tells_directions_apart(n.parent.grid)]
        if not self.whole or len(clear) < 8 or not all(n.directions or n.legal for n in clear[:8]):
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
        summary = words.NEVER_TRIES.about(directions=names_of(missing))
        loop = places.direction_loop(self.outline, self.site)
        return self.finding(Area.SEARCH, "missing-direction", summary, loop)

    def skipped_move(self) -> Finding | None:
        """The first move of a winning line that the search did not follow."""
        for search in self.whole if self.moves_are_right else ():
            if max(search.largest(self.moves), printed(search)) >= search.case.answer:
                continue
            soonest: dict[Grid, int] = {}
            for node in sorted(search.nodes, key=lambda node: -node.depth):
                soonest[shape_of(node.grid)] = node.depth
            grid = search.nodes[0].grid
            for depth, move in enumerate(solve(search.case.board, self.moves, shortest=True).line):
                after = moves_of(grid)[move]
                if soonest.get(shape_of(after), self.moves + 1) > depth + 1:
                    if not self.sees_all and depth >= self.deepest:
                        break
                    summary = words.SKIPS_A_MOVE.about(
                        depth=depth, toward=words.TOWARD[move], tile=search.case.answer
                    )
                    test = places.pruning_test(self.outline, self.site, self.moves)
                    pictures = (
                        Picture(words.REACHED, rows_of(grid)),
                        Picture(words.NEXT, rows_of(after)),
                    )
                    return self.finding(Area.SEARCH, None, summary, test, *pictures)
                grid = after
        return None

    def unscored(self) -> Iterator[tuple[Search, Node]]:
        """Positions that were reached by right moves, and hold more than was printed."""
        for search in self.searches:
            # After a wrong move, a tile may be gone before the program looks for it.
            ends = (
                node
                for node in search.nodes
                if max(node.grid) > printed(search)
                and (node.depth == self.moves or (node.depth < self.moves and not node.children))
                and (search.complete or node.depth == self.moves)
                and all(step.legal for step in node.path())
            )
            if best := max(ends, key=lambda node: max(node.grid), default=None):
                yield search, best

    def too_low(self) -> Finding | None:
        witnesses = list(self.unscored())
        if not witnesses:
            return None
        search, node = min(witnesses, key=lambda pair: abs(pair[0].case.board.size - 3))
        name = None
        if self.whole and self.keeps_only_the_last():
            name = "answer-overwritten"
        elif all(node.depth < self.moves for _, node in witnesses) and self.skips_idle_moves():
            name = "stuck-board"
        summary = words.REACHED_BUT_PRINTED.about(tile=max(node.grid), printed=search.printed)
        statement = places.scoring_statement(self.outline, name == "answer-overwritten")
        return self.finding(Area.SCORING, name, summary, statement, *from_input(search, node))

    def skips_idle_moves(self) -> bool:
        """Whether it leaves out moves that change nothing, and scores only after the last."""
        for search in self.whole:
            last = [max(node.grid) for node in search.nodes if node.depth == self.moves]
            if printed(search) > max(last, default=2):
                return False
        return self.deepest == self.moves

    def too_high(self) -> Finding | None:
        for search in self.whole if self.moves_are_right and self.deepest >= self.moves else ():
            # One move that was not seen would explain it as well.
            unseen = {max(after) for node in search.nodes for after in moves_of(node.grid).values()}
            if printed(search) > max(search.case.answer, *unseen):
                summary = words.PRINTED_UNREACHED.about(
                    printed=search.printed, tile=search.largest()
                )
                best = max(search.nodes, key=lambda node: max(node.grid))
                statement = places.scoring_statement(self.outline, overwritten=False)
                return self.finding(
                    Area.SCORING, None, summary, statement, *from_input(search, best)
                )
        return None


def printed(search: Search) -> int:
    return search.printed or 0


def with_largest(caption: Text, grid: Grid) -> Picture:
    largest = frozenset(cell for cell, tile in enumerate(grid) if tile == max(grid))
    return Picture(caption, rows_of(grid), largest)


def from_input(search: Search, node: Node) -> list[Picture]:
    given = search.nodes[0].grid
    if node.grid == given:
        return [with_largest(words.INPUT, given)]
    return [Picture(words.INPUT, rows_of(given)), with_largest(words.REACHED, node.grid)]
