"""The problem statement of a pack. Backticks mark code."""

from tilemax.phrase import Phrase

NAME = Phrase("The Largest Tile")
STORY = (
    Phrase(
        "Numbered tiles lie on a square grid. You may tilt the grid left, right, up or down, "
        "and every tile then slides that way until the edge or another tile stops it."
    ),
    Phrase(
        "When a tile runs into one with the same number, the two become a single tile with twice "
        "that number. A tile that was made during a tilt does not combine again in that tilt. "
        "Where three or more equal tiles line up, they pair off starting from the edge that they "
        "slide toward. So tilting the row `2 2 2 0 4` to the right gives `0 0 2 4 4`. "
        "No other tiles ever appear, and a tilt that changes nothing is allowed."
    ),
    Phrase(
        "What is the largest number that a tile can show if the number of tilts is at most {moves}?"
    ),
)
SECTIONS = {
    Phrase("Input"): Phrase(
        "The first line holds the side length N of the grid, from 1 to 20. Each of the next N "
        "lines holds one row as N integers. An empty cell is 0, and a tile is a power of two from "
        "2 to 1024. There is at least one tile."
    ),
    Phrase("Output"): Phrase("Print the largest number that can be reached."),
}
SAMPLE_INPUT = Phrase("Sample input {number}")
SAMPLE_OUTPUT = Phrase("Sample output {number}")
