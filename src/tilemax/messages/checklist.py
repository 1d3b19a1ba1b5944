"""What the checklist at the head of a report says."""

from tilemax.phrase import Phrase

TITLE = Phrase("Part by part:")
STATES = {
    "wrong": Phrase("WRONG|as a part's state"),
    "right": Phrase("right|as a part's state"),
    "unseen": Phrase("not seen|as a part's state"),
}
PARTS = {
    "input": Phrase("input|as a part"),
    "move": Phrase("moving {directions}"),
    "restoring": Phrase("restoring|as a part"),
    "search": Phrase("search|as a part"),
    "scoring": Phrase("scoring|as a part"),
    "output": Phrase("output|as a part"),
}
INPUT_SEEN = Phrase("the board was seen whole")
MOVES_WATCHED = Phrase("among {count:,} moves watched")
SEARCHES_WATCHED = Phrase("watched on {count} boards")
ANSWERS_RIGHT = Phrase("by its answers on {count} boards")
ONE_NUMBER = Phrase("it printed one number")
WITH_STAND_INS = Phrase("{basis}, with right moves put in")
LINE = Phrase("line {lines}")
LINES = Phrase("lines {lines}")
