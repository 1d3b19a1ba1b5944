"""What the boards that a program printed show of its moves, with no look inside it."""

from collections.abc import Iterator

from tilemax.anatomy.routines import Move
from tilemax.explaining.explanation import Explanation
from tilemax.explaining.move_faults import Fault, known_slide, move_finding
from tilemax.finding import Finding
from tilemax.messages import findings as words
from tilemax.mistakes.rejections import INT_OVERFLOW
from tilemax.phrase import Phrase
from tilemax.rules import DIRECTIONS
from tilemax.source import Language
from tilemax.watching.grids import moves_of, tiles_of

INT_RANGE = 1 << 32


def is_right(move: Move) -> bool:
    return move.after == moves_of(move.before)[move.direction]


def overflows(move: Move) -> bool:
    """It is right but for tiles that have become negative."""
    unsigned = tuple(tile % INT_RANGE for tile in move.after)
    return unsigned != move.after and unsigned == moves_of(move.before)[move.direction]


def findings_on(moves: list[Move], language: Language | None) -> Iterator[Finding]:
    """One for all the directions that are wrong in the same way."""
    faults: dict[object, tuple[Fault, Move, tuple[Phrase, ...]]] = {}
    for direction in DIRECTIONS:
        own = [move for move in moves if move.direction == direction]
        wrong = [move for move in own if not is_right(move)]
        if not wrong:
            continue
        name, slide = known_slide({lane for move in own for lane in move.lanes()}, language)
        if all(map(overflows, wrong)):
            name = INT_OVERFLOW.id
        taken = [d for d in DIRECTIONS if all(m.after == moves_of(m.before)[d] for m in own)]
        remarks = tuple(words.MOVED_INSTEAD.about(toward=words.TOWARD[d]) for d in taken[:1])
        example = min(wrong, key=lambda move: len(tiles_of(move.before)))
        key = name, remarks
        fault, first, _ = faults.get(key, (Fault(name, slide, "", []), example, remarks))
        example = min(first, example, key=lambda move: len(tiles_of(move.before)))
        faults[key] = fault._replace(directions=fault.directions + direction), example, remarks
    for fault, example, remarks in faults.values():
        yield move_finding(fault, example, Explanation(None, (), None, remarks), words.PRINTED_MOVE)
