"""A prune is changed only into a form that is known to be safe.

No set of boards can vouch for another edit of one, since it may lose a line that few boards need.
"""

from collections.abc import Iterator

from tilemax.code import facts
from tilemax.code.edits import replace, wrap
from tilemax.code.operators import KEEPING_ALL_TILES, NEGATED
from tilemax.code.outline import Code, read_code
from tilemax.code.parsing import Parser
from tilemax.code.prunes import Gate, gates_of, prunes_in, serving, without
from tilemax.code.searches import passed_by
from tilemax.code.tree import Kind, Node
from tilemax.code.writing import operand
from tilemax.explaining import places
from tilemax.mending.change import Change, ProgramFacts, mended_text, proposed
from tilemax.messages import mending as words

SAFE_FORMS = (words.DOUBLING_BOUND, words.DEPTH_IN_KEY, words.NO_PRUNE)
# Where a safe form is enough, any other edit that passes has only switched the prune off in some
# roundabout way. So these cost less than all others.
CORRECTED, REMOVED, SKIP_REMOVED = 0.0, 0.1, 3.4


class PruneRule:
    def __init__(self, code: Code, parser: Parser) -> None:
        self.source, self.parser, self.forms = code.source, parser, forms_in(code)

    def allows(self, variant: tuple[Change, ...]) -> bool:
        """Whether each prune that it leaves is as it was, or has a safe form."""
        others = [change for change in variant if change.kind not in SAFE_FORMS]
        mended = self.source._replace(text=mended_text(self.source.text, others))
        return forms_in(read_code(mended, self.parser)) <= self.forms


def forms_in(code: Code) -> set[object]:
    """Of each prune, what it tests and what serves it, and on which side of the step these lie."""
    prunes = prunes_in(code)
    forms: set[object] = set()
    for prune in prunes:
        step = prune.search.steps[0]
        parts = sorted((prune.test, *serving(prune, prunes)), key=lambda node: node.start)
        texts = tuple(("".join(node.text.split()), node.start < step.start) for node in parts)
        forms.add((prune.stops_if, texts))
    return forms


def safe_forms(program: ProgramFacts) -> Iterator[Change]:
    for prune in prunes_in(program.code):
        yield from with_the_doubling_bound(program, prune)
        yield from with_the_depth_in_its_key(program, prune)
        # A move that changes nothing may be skipped, so there the fault may well lie elsewhere.
        cost = SKIP_REMOVED if compares_two_boards(program, prune.test) else REMOVED
        yield from proposed(words.NO_PRUNE, cost, prune.branch, without(prune, program.writer))


def compares_two_boards(program: ProgramFacts, test: Node) -> bool:
    is_equality = test.kind is Kind.BINARY and test.operator in ("==", "!=")
    return is_equality and any(program.variables.rank_of(side) == 2 for side in test.children)


def with_the_doubling_bound(program: ProgramFacts, prune: Gate) -> Iterator[Change]:
    """`top * 2 <= best` becomes `(top << (5 - depth)) <= best`: a move at most doubles a tile."""
    if not (left := moves_left(program, prune)):
        return
    for scoring in places.scoring_statements(program.code):
        made = facts.assignment(scoring)
        if not made or made.name not in prune.test.names or places.overwrites(scoring):
            continue
        best = scoring.holding(Kind.ASSIGN)[0].children[0].text
        is_the_larger = made.name in made.value.names
        scored = (
            {node.text for node in made.value.parts("argument")}
            if is_the_larger
            else {made.value.text}
        )
        for top in prune.test.head[1:]:
            if top.text != best and scored & {top.text, value_of(prune, top).text}:
                test = f"({operand(top)} << {left}) {'<=' if prune.stops_if else '>'} {best}"
                yield from proposed(
                    words.DOUBLING_BOUND, CORRECTED, prune.test, replace(prune.test, test)
                )


def moves_left(program: ProgramFacts, prune: Gate) -> str | None:
    """As an operand, from the one test that ends the lines."""
    gates = [gate for gate in gates_of(prune.search) if gate.is_on_the_depth]
    if len(gates) != 1 or gates[0].compared is not gates[0].test.children[0]:
        return None
    [gate], writer = gates, program.writer
    depth, limit = gate.test.children
    stop = gate.test.operator if gate.stops_if else NEGATED.get(gate.test.operator)
    if prune.search.counters[depth.text] == "+":
        return f"({writer.shifted(limit, int(stop == '>'))} - {depth.text})"
    last = writer.shifted(limit, -int(stop == "<"))
    return depth.text if last == "0" else f"({depth.text} - ({last}))"


def value_of(prune: Gate, node: Node) -> Node:
    """What the search assigns to a name, if that is one thing; or else the node itself."""
    made = filter(None, map(facts.assignment, prune.search.statements))
    values = [one.value for one in made if one.name == node.text]
    return values[0] if len(values) == 1 else node


def with_the_depth_in_its_key(program: ProgramFacts, prune: Gate) -> Iterator[Change]:
    """`key in seen` becomes `(key, depth) in seen`: such a board has been searched as far."""
    form, search = program.dialect.key_with_depth, prune.search
    if not form or len(search.counters) != 1:
        return
    [(counter, sign)] = search.counters.items()
    for table in {table.text for table, _ in lookups_in(prune.test)}:
        uses = [key for s in search.statements for t, key in lookups_in(s) if t.text == table]
        keys = list(dict.fromkeys(key_behind(prune, use) for use in uses))
        if any(counter in value_of(prune, key).names for key in keys):
            continue
        if not all(is_the_whole_board(program, value_of(prune, key)) for key in keys):
            continue
        # One board may be stored on entry, and the next looked up before the call.
        are_apart = len({key.text for key in keys}) > 1
        edits = []
        for key in keys:
            is_next = are_apart and is_of_the_next_board(program, prune, key)
            depth = f"{counter} {sign} 1" if is_next else counter
            is_joined = not form[0] and is_next  # to a text, which would take the 1 as a digit
            edits.append(wrap(key, form[0], form[1].format(f"({depth})" if is_joined else depth)))
        yield from proposed(words.DEPTH_IN_KEY, CORRECTED, keys[0], edits)


def lookups_in(node: Node) -> Iterator[tuple[Node, Node]]:
    """Each table, with the key that is looked up or stored in it."""
    for part in node.holding(Kind.BINARY, Kind.CALL, Kind.INDEX):
        if part.kind is Kind.CALL:
            if (table := facts.receiver(part)) and (key := part.part("argument")):
                yield table, key
        elif part.kind is Kind.INDEX:
            yield part.children[0], part.children[-1]
        elif part.operator in ("in", "not in"):
            yield part.children[-1], part.children[0]


def key_behind(prune: Gate, key: Node) -> Node:
    """Where it is made, if it has a name that nothing else uses."""
    made = value_of(prune, key)
    return made if made.statement in serving(prune, [prune]) else key


def is_of_the_next_board(program: ProgramFacts, prune: Gate, key: Node) -> bool:
    passed = [pair for step in prune.search.steps for pair in passed_by(program.code, step)]
    return any(given.text in key.names and given.text != name for name, given in passed)


def is_the_whole_board(program: ProgramFacts, key: Node) -> bool:
    calls = {call.name for call in key.holding(Kind.CALL)}
    has_board = any(map(program.variables.rank_of, key.holding(Kind.NAME)))
    # Only in Python is a board itself compared by its tiles.
    is_compared_whole = bool(calls) or program.writer.is_indented
    takes_a_part = key.holding(Kind.INDEX, Kind.BINARY) or not calls <= KEEPING_ALL_TILES
    return has_board and is_compared_whole and not takes_a_part
