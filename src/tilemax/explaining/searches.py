"""The recorded searches together: what findings about the search and the scoring rest on."""

from collections.abc import Iterator

from tilemax.finding import Area, Evidence, Finding, Picture, Place, new_finding
from tilemax.messages import findings as words
from tilemax.phrase import Phrase
from tilemax.watching.grids import Grid, rows_of
from tilemax.watching.observer import Search
from tilemax.watching.recording import Recorder
from tilemax.watching.tree import SearchNode


class Searches:
    """What the program did on all the boards that it answered."""

    def __init__(
        self, recorder: Recorder, searches: list[Search], moves: int, has_right_moves: bool
    ) -> None:
        """`has_right_moves` if the code of its moves was seen at work, and made no wrong one."""
        self.recorder, self.moves = recorder, moves
        self.code, self.site = recorder.code, recorder.site
        answered = [search for search in searches if search.printed is not None]
        self.searches = sorted(answered, key=lambda search: search.case.board.size == 1)
        self.whole = [search for search in self.searches if search.complete]
        self.nodes = [node for search in searches for node in search.nodes]
        self.has_right_moves = has_right_moves
        self.moves_are_right = all(node.legal for node in self.nodes)
        self.deepest = max((node.depth for node in self.nodes), default=0)
        # A program may work out its last move without making it.
        self.sees_all = all(printed(s) <= max(s.largest(), 2) for s in self.whole)

    def finding(
        self,
        area: Area,
        name: str | None,
        summary: Phrase,
        place: Place | None,
        *pictures: Picture,
        remark: Phrase | None = None,
        possible: tuple[str, ...] = (),
        is_usual: bool = True,
    ) -> Finding:
        evidence = Evidence(summary, place, pictures, (remark,) if remark else ())
        return new_finding(area, name, evidence._replace(possible=possible, is_usual=is_usual))

    def keeps_only_the_last(self) -> bool:
        return all(search.printed == max(search.nodes[-1].grid) for search in self.whole)

    def unscored(self) -> Iterator[tuple[Search, SearchNode]]:
        """Positions that were reached by right moves, and hold more than was printed."""
        for search in self.searches:
            # After a wrong move, a tile may be gone before the program looks for it.
            ends = (
                node
                for node in search.nodes
                if max(node.grid) > printed(search)
                and (node.depth == self.moves or (node.depth < self.moves and not node.children))
                and (search.complete or node.depth == self.moves)
                and (self.has_right_moves or all(step.legal for step in node.path()))
            )
            if best := max(ends, key=lambda node: max(node.grid), default=None):
                yield search, best


def printed(search: Search) -> int:
    return search.printed or 0


def with_largest(caption: Phrase, grid: Grid) -> Picture:
    largest = frozenset(cell for cell, tile in enumerate(grid) if tile == max(grid))
    return Picture(caption, rows_of(grid), largest)


def from_input(search: Search, node: SearchNode) -> list[Picture]:
    given = search.nodes[0].grid
    if node.grid == given:
        return [with_largest(words.INPUT, given)]
    return [Picture(words.INPUT, rows_of(given)), with_largest(words.REACHED, node.grid)]
