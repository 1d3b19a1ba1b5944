"""The words around drawn boards."""

from tilemax.phrase import Phrase

DIRECTION = {
    "L": Phrase("left"),
    "R": Phrase("right"),
    "U": Phrase("up"),
    "D": Phrase("down"),
}
START = Phrase("start")
COLUMNS = Phrase("columns {first}-{last}")
LEGEND = Phrase("+ merged   * largest")
MERGED = Phrase("merged")
LARGEST = Phrase("largest")
AFTER_ONE_MOVE = Phrase("{tile} after {moves} move")
AFTER_MOVES = Phrase("{tile} after {moves} moves")
NOT_PROVED_BEST = Phrase("{headline} (not proved best)")

PLAYER = {
    "back": Phrase("Back"),
    "play": Phrase("Play"),
    "pause": Phrase("Pause"),
    "next": Phrase("Next"),
    "previous_step": Phrase("Previous step"),
    "next_step": Phrase("Next step"),
    "step": Phrase("Step"),
    "moves": Phrase("Moves"),
    "controls": Phrase("Controls"),
    "largest_tile": Phrase("largest tile"),
    "trail": Phrase("Pick out the tiles that end up in the winning tile"),
    "zoom": Phrase("Large tiles (Tab to the board to scroll it)"),
    "feeds": Phrase("ends up in the winning tile"),
    "merged": Phrase("merged in this move"),
    "wins": Phrase("the winning tile"),
    "keys": Phrase("Keys: the arrows step, Space plays, Home and End jump."),
    "no_script": Phrase("This page needs JavaScript to draw the board."),
}


def names_of(directions: str) -> Phrase:
    template = ", ".join(f"{{{direction}}}" for direction in directions)
    return Phrase(template, **DIRECTION)
