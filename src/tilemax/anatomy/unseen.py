"""Code for a move that was never seen to end: it was not reached, or the program crashed in it."""

from collections.abc import Iterator

from tilemax.anatomy.routines import Routine
from tilemax.code import facts
from tilemax.code.spans import Merging, Span, items_beside
from tilemax.code.tree import Kind, Node
from tilemax.rules import DIRECTIONS


def unseen_routines(merging: Merging, seen: list[Routine]) -> Iterator[Routine]:
    """Each is given a direction that no other has: the one that its loops suggest, if it can."""
    taken = {direction for routine in seen for direction in routine.directions.values()}
    taken |= {play.on_the_input for routine in seen for play in routine.plays}
    free = [direction for direction in DIRECTIONS if direction not in taken]
    spans = dict.fromkeys(with_its_loops(merging, nest) for nest in merging.nests())
    known = [routine.span for routine in seen]
    for span in spans:
        if free and not any(overlap(span, other) for other in known):
            direction = max(free, key=lambda direction: fit(span, direction))
            free.remove(direction)
            known.append(span)
            yield Routine(span, None, directions={(): direction})


def overlap(one: Span, other: Span) -> bool:
    return bool(set(one.items) & set(other.items)) or one.includes(other) or other.includes(one)


def with_its_loops(merging: Merging, nest: Node) -> Span:
    """The loops that test or write cells just before and after it are its slides."""
    items = items_beside(nest)
    first = last = items.index(nest)

    def is_a_slide(item: Node) -> bool:
        is_apart = item in merging.cores or merging.goes_on_searching(item)
        return (
            item.kind is Kind.LOOP
            and not is_apart
            and bool(cells_written(item) or has_a_test(item))
        )

    while first and is_a_slide(items[first - 1]) and has_a_test(items[first - 1]):
        first -= 1
    while items[last + 1 :] and is_a_slide(items[last + 1]):
        last += 1
    return Span(merging.code, tuple(items[first : last + 1]))


def has_a_test(item: Node) -> bool:
    return any(node.kind is Kind.BRANCH for node in item.walk())


def cells_written(item: Node) -> list[Node]:
    statements = (node for node in item.walk() if node.kind is Kind.SIMPLE)
    return [t for s in statements for t in facts.targets(s) if t.kind is Kind.INDEX]


def fit(span: Span, direction: str) -> int:
    """Along a lane one index takes several forms, and a move starts from its own wall."""
    cells = [cell for cell in map(facts.subscripts, span.nodes(Kind.INDEX)) if len(cell) == 2]
    rows, columns = ({cell[axis].text for cell in cells} for axis in (0, 1))
    is_vertical = len(rows) > len(columns)
    heads = [loop for loop in span.nodes(Kind.LOOP) if not facts.is_open_loop(loop)][:2]
    counts_down = any(
        -1 in map(facts.number_of, loop.head) or has_a_decrement(loop) for loop in heads
    )
    return 2 * (is_vertical == (direction in "UD")) + (counts_down == (direction in "RD"))


def has_a_decrement(loop: Node) -> bool:
    return any(step.operator == "--" for step in loop.holding(Kind.STEP))
