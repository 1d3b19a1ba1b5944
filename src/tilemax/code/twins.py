"""Sets one direction's code against another's, of which it is usually a near-copy."""

from collections import Counter
from difflib import SequenceMatcher
from itertools import product

from tilemax.code import facts
from tilemax.code.tree import STATEMENTS, Kind, Node

Words = tuple[str, ...]
Worded = tuple[Words, Words]  # with a blank for each name, and the names
MIRRORED = str.maketrans("->", "+<")
OTHER_NAMES, OTHER_WORDS, MIRROR = 1, 2, 5  # how much each counts against a likeness
LEAST_LIKENESS = 0.6  # under this, the two were not written alike


def differences(own: list[Node], twins: list[list[Node]]) -> list[Node]:
    """Where `own` departs from the most similar of `twins`, transposed or mirrored as needed.

    The most telling comes first. For a statement that only the twin has, that is the one before
    where it would stand.
    """
    found = []
    for twin, is_transposed, is_mirrored in product(twins, (True, False), (False, True)):
        ours = [worded(statement, False, is_mirrored) for statement in own]
        theirs = renamed([worded(s, is_transposed, is_mirrored) for s in twin], ours)
        matcher = SequenceMatcher(None, ours, theirs, autojunk=False)
        unmatched = [opcode[1:] for opcode in matcher.get_opcodes() if opcode[0] != "equal"]
        spare = [text for _, _, first, stop in unmatched for text in theirs[first:stop]]
        extra = [text for first, stop, _, _ in unmatched for text in ours[first:stop]]
        odd = {}
        for first, stop, other, other_stop in unmatched:
            for index in range(first, stop):
                if ours[index] not in spare:  # or else it only stands elsewhere
                    is_renamed = any(words == ours[index][0] for words, _ in spare)
                    odd[own[index]] = OTHER_NAMES if is_renamed else OTHER_WORDS
            if first == stop and any(text not in extra for text in theirs[other:other_stop]):
                odd[own[max(first - 1, 0)]] = OTHER_WORDS
        # A mirror hides signs and bounds, so it says less than a transposition that fits.
        if odd and matcher.ratio() >= LEAST_LIKENESS:
            ranked = sorted(odd, key=lambda s: (-odd[s], -len(s.enclosing)))
            found.append((sum(odd.values()) + (MIRROR if is_mirrored else 0), ranked))
    return min(found, key=lambda pair: pair[0])[1] if found else []


def worded(statement: Node, is_transposed: bool, is_mirrored: bool) -> Worded:
    words: list[str] = [statement.kind]
    names: list[str] = []

    def add(node: Node) -> None:
        indexes = facts.subscripts(node)
        parts = [c for c in node.children if c.kind not in (*STATEMENTS, Kind.BLOCK)]
        if len(indexes) == 2:
            parts = [node.children[0].children[0], *(indexes[::-1] if is_transposed else indexes)]
        if node.kind is Kind.NAME:
            names.append(node.text)
            words.append("")
        elif not node.children:
            words.append(node.text)
        elif node.kind in (Kind.BINARY, Kind.UNARY, Kind.ASSIGN, Kind.STEP):
            words.append(node.operator.translate(MIRRORED) if is_mirrored else node.operator)
        for part in parts:
            add(part)

    # The two ends of a lane are spelled too differently to be compared.
    is_about_an_end = (statement.kind is Kind.LOOP and not facts.is_open_loop(statement)) or (
        bool(facts.assignment(statement)) and not statement.holding(Kind.INDEX, Kind.CALL)
    )
    if not (is_mirrored and is_about_an_end):
        add(statement)
    return tuple(words), tuple(names)


def renamed(theirs: list[Worded], ours: list[Worded]) -> list[Worded]:
    """With each name replaced by the one that most often stands in its place."""
    matcher = SequenceMatcher(None, [w for w, _ in theirs], [w for w, _ in ours], autojunk=False)
    votes = Counter(
        pair
        for first, other, count in matcher.get_matching_blocks()
        for offset in range(count)
        for pair in zip(theirs[first + offset][1], ours[other + offset][1], strict=True)
    )
    new = dict(pair for pair, _ in reversed(votes.most_common()))
    return [(words, tuple(new.get(name, name) for name in names)) for words, names in theirs]
