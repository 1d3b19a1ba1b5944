"""A copy with right moves put in, on which the other parts are mended."""

from collections.abc import Iterator
from typing import NamedTuple

from tilemax.anatomy.routines import Anatomy
from tilemax.anatomy.stand_ins import edits_for, lane_stand_ins, stand_in_for, with_stand_ins
from tilemax.code.edits import Edit
from tilemax.mending.change import Change
from tilemax.source import Source


class Scaffold(NamedTuple):
    source: Source
    edits: list[Edit]  # that made it of the learner's text

    def place_before(self, place: int) -> int | None:
        """In the learner's text. None within a right move."""
        shift = 0
        for start, end, text, _ in sorted(self.edits, key=lambda edit: edit.start):
            if place <= start + shift:
                break
            if place < start + shift + len(text):
                return None
            shift += len(text) - (end - start)
        return place - shift

    def on_own_text(self, change: Change) -> Change | None:
        """The same change of the learner's text. None if it touches a right move."""
        moved: list[Edit] = []
        for edit in (*change.edits, *change.extras):
            start, end = self.place_before(edit.start), self.place_before(edit.end)
            if start is None or end is None:
                return None
            if edit.closing is None and end - start != edit.end - edit.start:
                return None
            moved.append(edit._replace(start=start, end=end))
        count = len(change.edits)
        return change._replace(edits=tuple(moved[:count]), extras=tuple(moved[count:]))


def scaffolds_for(anatomy: Anatomy) -> Iterator[Scaffold]:
    """Right moves are replaced too, since a fault in one may be rare; the ladder puts them back."""
    whole = [stand_in_for(anatomy, routine) for routine in anatomy.routines]
    needed = [s for s in whole if s and (s.keeps_all_else or s.routine.is_wrong)]
    for stand_ins in (needed, *([lane] for lane in lane_stand_ins(anatomy))):
        if stand_ins:
            code = anatomy.code
            yield Scaffold(with_stand_ins(code, stand_ins), edits_for(code, stand_ins))
