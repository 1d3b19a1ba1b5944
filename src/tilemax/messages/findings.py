"""What findings about a program's moves, search and scoring say."""

from tilemax.phrase import Phrase

MOVE = Phrase("Move")
SEARCH = Phrase("Search")
SCORING = Phrase("Scoring")

AT_LINE = Phrase("line {line}")
AT_LINES = Phrase("lines {first}-{last}")
IN_FUNCTION = Phrase("{name}, {lines}, in {function}:")
OUTSIDE_FUNCTIONS = Phrase("{name}, {lines}:")

TOWARD = {
    "L": Phrase("left|as an adverb"),
    "R": Phrase("right|as an adverb"),
    "U": Phrase("up|as an adverb"),
    "D": Phrase("down|as an adverb"),
}
ROW = Phrase("row {number}")
COLUMN = Phrase("column {number}")
WRONG_MOVE = Phrase(
    "Moving {toward} turned {lane} from [{before}] into [{after}]; it should be [{expected}]."
)
PRINTED_MOVE = Phrase(
    "Asked to move {toward}, it printed {lane} [{before}] as [{after}]; it should be [{expected}]."
)
MOVED_INSTEAD = Phrase("Each time, it printed the board after a move {toward} instead.")
BEFORE = Phrase("before")
YOURS = Phrase("yours")
SHOULD_BE = Phrase("should be")
WRONG_DIRECTIONS = Phrase("Wrong directions: {directions}.")
FROM_AN_EARLIER_LANE = Phrase("{name} is left from an earlier row or column: line {line} set it.")
FROM_AN_EARLIER_MOVE = Phrase("{name} is left from an earlier move: line {line} set it.")
ROWS_ARE_ONE = Phrase("The rows of {name} are all one list, so a write to one changes them all.")
ROWS_ARE_SHARED = Phrase("{name} and {other} have the very same rows, so both change together.")
PASSED_SHARED = Phrase("What this call passes has the very same rows as {other}, so both change.")
WRITE_INSTEAD = Phrase("Write {new} in place of {old}.")
MOVED_BUT_UNUSED = Phrase("At line {line}, {name} held the moved tiles, but it was not used.")
BEHIND_MOVES = Phrase("This was seen in a copy with right moves in place of your wrong ones.")

WRONG_START_AFTER = Phrase("After trying {direction}, the next move started from the wrong board.")
WRONG_START = Phrase("A move started from the wrong board.")
NO_MOVE_UNDOES = Phrase(
    "Line {line} makes another move to go back, but no move splits merged tiles or reopens gaps."
)
TILES_ARE_SHARED = Phrase(
    "A move into {name} changed {other} too: both hold the very same tile objects."
)
ALWAYS_FROM_THE_INPUT = Phrase(
    "All {count:,} moves watched started from the input, in {name}; no result was moved again."
)
NEVER_PUT_BACK = Phrase(
    "Each of {count:,} moves went on from the result of the last; {name} was never put back."
)
UNKNOWN_START = Phrase(
    "A move started from a board that is neither the input nor any move's result."
)
MOVED_IN_PLACE = Phrase(
    "The input got only {count} of its four moves: the last changed {name} in place, and the next "
    "move started from that."
)
STARTED_FROM = Phrase("started from")
SHOULD_START_FROM = Phrase("should be|as a start")
NEVER_TRIES = Phrase("The search never moved {directions}, on any board watched.")
STOPS_EARLY = Phrase("The search stops at depth {depth}, but the problem allows {moves} moves.")
ONE_MORE_MOVE = Phrase(
    "It stopped at this board and printed {printed}; moving {toward} makes {tile}."
)
LAST_MOVE_NOT_SCORED = Phrase(
    "Boards after move {depth} do not count: it reached one with {tile}, but printed {printed}."
)
GOES_TOO_DEEP = Phrase(
    "It printed {printed}, which it made only after {depth} moves; the problem allows {moves}."
)
SKIPS_A_MOVE = Phrase(
    "It reached this board at depth {depth}, but did not go on {toward}, which leads to {tile}."
)
LEFT_BY = Phrase("The test on line {line} made it return there{values}.")
LINE_GAINS = Phrase("From there, moving {directions} takes the largest tile {tiles}.")
NEEDS_IDLE_MOVES = Phrase(
    "That line needs moves that merge nothing ({count} in a row). They bring tiles into line, so "
    "only a move that changes nothing may be skipped."
)
NEEDS_ONE_AXIS = Phrase(
    "That line stays on one axis. Tiles that a move has made can merge in the next, so such lines "
    "must be tried too."
)
DOUBLES_OFTEN = Phrase(
    "It doubles {count} more times. A bound is safe only if it lets the tile double in every move "
    "that is left."
)
SAME_MOVES = Phrase("On every board watched it played one line only: {directions}.")
MOVES_FIRST = Phrase("It always moves {toward} first, and only then begins to try directions.")
UNSCORED_SIDE = Phrase("Its answers are those of boards without their {side}.")
SIDE = {
    "L": Phrase("first column"),
    "R": Phrase("last column"),
    "U": Phrase("first row"),
    "D": Phrase("last row"),
}
REACHED_BUT_PRINTED = Phrase(
    "Your program did reach this board, with a tile of {tile}, but printed {printed}."
)
PRINTED_UNREACHED = Phrase(
    "It printed {printed}, but the largest tile on any board that it reached is {tile}."
)
INPUT = Phrase("input")
REACHED = Phrase("reached")
NEXT = Phrase("one move on")

NO_BOARD_SEEN = Phrase(
    "Only its answers were compared: the input never appeared whole in a variable of your program, "
    "or no move of it did."
)
UNCLEAR_MOVES = Phrase(
    "It made boards that no move gives, but it is unclear which direction it meant. "
    "Print your board after one move."
)
PROBES_FAILED = Phrase(
    "A copy with probes did not build or run like your program, so only its answers were compared."
)
NOTHING_SEEN = Phrase(
    "Its moves, its search and its scoring showed no fault on the boards watched."
)
NOT_WATCHED = Phrase(
    "{language} programs are not watched as they run: only its answers were compared, so there "
    "are no steps and no fix."
)
COMMAND_NOT_WATCHED = Phrase(
    "A command is not watched as it runs: only its answers were compared. Steps and fixes exist "
    "for sources in Python, C, C++, Java, JavaScript and Go."
)
ONLY_BY_ANSWERS = Phrase("Its answers fit this mistake, but the cause itself was not seen.")

UNSURE = Phrase("The evidence does not single out a line. Look first at line {line}.")
UNSURE_AMONG = Phrase(
    "The evidence does not single out a line. Look first at {line}, then at {others}."
)
STEPS = Phrase("What it did, step by step:")
STEP = Phrase("Step {number} of {count}")
OUTCOMES = {True: Phrase("the test holds"), False: Phrase("the test fails")}
