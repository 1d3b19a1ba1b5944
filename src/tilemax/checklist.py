"""The parts of a solution, and the verdict on each."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tilemax.phrase import Phrase
from tilemax.rules import DIRECTIONS
from tilemax.word import Word


class Part(Word):
    INPUT = "input"  # puts the given board in a variable
    MOVE = "move"  # turns a board into its move, in one direction
    RESTORING = "restoring"  # starts each move from its parent's board
    SEARCH = "search"  # reaches every line of moves that could win
    SCORING = "scoring"  # keeps the largest tile of every board reached
    OUTPUT = "output"  # prints that, and nothing else


class State(Word):
    """The later overrules the earlier."""

    UNSEEN = "unseen"
    RIGHT = "right"
    WRONG = "wrong"


@dataclass(frozen=True)
class PartVerdict:
    part: Part
    direction: str | None  # of a move
    state: State
    lines: tuple[int, int] | None = None  # the first and the last
    _basis: Phrase | None = field(default=None, compare=False, repr=False)  # what was seen

    def to_dict(self) -> dict[str, object]:
        return {
            "part": str(self.part),
            "direction": self.direction,
            "state": str(self.state),
            "lines": list(self.lines) if self.lines else None,
        }


def basis_of(verdict: PartVerdict) -> Phrase | None:
    return verdict._basis


def checklist_of(verdicts: Iterable[PartVerdict]) -> list[PartVerdict]:
    """One for each part and direction: of those with the strongest state, the first."""
    given, checklist = list(verdicts), []
    for part in Part:
        for direction in DIRECTIONS if part is Part.MOVE else [None]:
            own = [v for v in given if (v.part, v.direction) == (part, direction)]
            unseen = PartVerdict(part, direction, State.UNSEEN)
            chosen = max(own, key=lambda v: list(State).index(v.state), default=unseen)
            lines = chosen.lines or next((verdict.lines for verdict in own if verdict.lines), None)
            checklist.append(PartVerdict(part, direction, chosen.state, lines, chosen._basis))
    return checklist
