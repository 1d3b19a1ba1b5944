"""What a fix says: the kinds of change, and how far it is proved."""

from tilemax.phrase import Phrase

NUMBER = Phrase("another number")
OFF_BY_ONE = Phrase("one more or one less")
INDEX = Phrase("another index")
SWAPPED_INDEXES = Phrase("row and column swapped")
OPERATOR = Phrase("another operator")
VALUE = Phrase("another value")
VARIABLE = Phrase("another variable")
FUNCTION = Phrase("another function")
JUMP = Phrase("another way out of the loop")
DOUBLING = Phrase("a merged tile doubled")
NEGATION = Phrase("the opposite condition")
MORE_CONDITIONS = Phrase("one more condition")
TURNED_LOOP = Phrase("a loop from the other end")
REVERSAL = Phrase("a row or column in the other order")
INSERTED = Phrase("a missing statement added")
DELETED = Phrase("a statement removed")
MOVED = Phrase("a statement moved")
REAL_COPY = Phrase("a real copy, with rows of its own")
OWN_COPY = Phrase("an array of its own for each call")
BACKUP = Phrase("the board saved and put back")
EQUALS = Phrase("values compared, not objects")
AS_NUMBERS = Phrase("tiles as numbers, not as text")
RESET = Phrase("an old value cleared first")
MERGE_FLAG = Phrase("a flag for tiles that have merged")
OTHER_TILE = Phrase("the other tile of the pair kept")
CLEARED = Phrase("the rest of the row or column emptied")
LARGEST = Phrase("the larger value kept")
ALL_ROWS = Phrase("the largest tile of every row")
INPUT_COUNTS = Phrase("the input's own tiles counted")
LARGER_ARRAY = Phrase("a larger array")
WIDER_TYPE = Phrase("a type that holds larger tiles")
FIRST_VALUE = Phrase("a first value for a variable")
DOUBLING_BOUND = Phrase("a bound that lets the largest tile double with every move that is left")
DEPTH_IN_KEY = Phrase("a board skipped only if it was seen at the same depth")
NO_PRUNE = Phrase("a shortcut of the search removed")
DEPTH = Phrase("as many moves as the problem allows")
DIRECTION_CODES = Phrase("the loop over directions given the four codes that the move expects")
BOARD_PASSED = Phrase("the search's own board passed in, in place of a global one")
ANSWER_PRINTED = Phrase("the answer printed")
MOVE_REWRITTEN = Phrase(
    "the move rewritten, to take each row's or column's tiles from the wall and merge each once"
)
LANE_REWRITTEN = Phrase("the function rewritten, to skip empty cells and merge each tile once")
SEARCH_REWRITTEN = Phrase(
    "the search rewritten around your own moves, to score every board and put it back after a move"
)
BOARD_RETURNED = Phrase("the moved board returned")
GAPS_CLOSED = Phrase("the gaps that merges leave closed")
PLAIN_COPY = Phrase("the board copied row by row")
ONE_COPY_A_MOVE = Phrase("one copy for each move, not for each row or column")
SHARED_BEGINNINGS = Phrase("each board kept and moved on, not replayed from the start")
MERGE_TREE_BOUND = Phrase("a return where the tiles that can still matter add up to too little")
PLAIN_SPACES = Phrase("plain spaces")
FOR_GCC = Phrase("nothing that only Visual Studio takes")
CLASS_MAIN = Phrase("a class Main with no package")
NO_IMPORT = Phrase("an unused import removed")
STANDARD_STREAMS = Phrase("standard input and output only")
ONE_BOARD = Phrase("one board, with no count of cases")
ONLY_THE_ANSWER = Phrase("only the answer printed")

MOVE_COMMENTS = {
    "L": Phrase("Slide each row to the left; a tile merges at most once."),
    "R": Phrase("Slide each row to the right; a tile merges at most once."),
    "U": Phrase("Slide each column up; a tile merges at most once."),
    "D": Phrase("Slide each column down; a tile merges at most once."),
    "": Phrase("Take each row or column from the wall it moves to; a tile merges at most once."),
}
LANE_COMMENT = Phrase("Skip the empty cells; a tile merges at most once.")
SEARCH_COMMENT = Phrase("Score this board; then try each move, and put the board back after it.")
BOUND_COMMENT = Phrase("A tile at most doubles in a move, so only these can be part of a new best.")
COMMENTS = (*MOVE_COMMENTS.values(), LANE_COMMENT, SEARCH_COMMENT, BOUND_COMMENT)

LINE = Phrase("Line {lines}")
LINES = Phrase("Lines {lines}")
HINT = Phrase("{where}: {change}.")
CURES = Phrase("{hint} This cures finding {number}. {reason}")
IS_NEEDED = Phrase("{hint} {reason}")
FAILS_WITHOUT = Phrase("Without it, the program does not print {answer} for [{board}].")
NOW_TAKES = Phrase("It then takes {seconds:.2f} s on that board; the judge allows {limit:g} s.")
NOT_ENOUGH = Phrase("Alone, that is not enough.")
CURES_MORE = Phrase("{hint} This cures a fault that no finding shows.")

COMPLETE = Phrase("Fix: with this change, your program passes all {boards} boards tried.")
PARTIAL = Phrase("Partial fix: this cures what it names, but your program does not pass yet.")
COMPLETE_HINT = Phrase(
    "Hint: a change of this kind makes your program pass all {boards} boards tried."
)
PARTIAL_HINT = Phrase(
    "Hint: a change of this kind cures a part, but your program does not pass yet."
)
MOVES_MENDED = Phrase("Fix: with this change, your moves are right on all {boards} boards tried.")
MOVES_MENDED_HINT = Phrase(
    "Hint: a change of this kind makes your moves right on all {boards} boards tried."
)
NONE_FOUND = Phrase("No fix was found.")
NONE_YET = Phrase("The search for a fix was stopped before it had one.")
YOURS, REWRITTEN = Phrase("Your code"), Phrase("Rewritten")
NOW_WORKING = Phrase("Mended: {parts}.")
RESISTED = Phrase("No change that was tried mends: {parts}.")
NO_PART_KNOWN = Phrase("It is not known which other part is wrong.")
NOT_TRIED = Phrase(
    "No change to its logic was tried. That needs one source file that is watched as it runs, and "
    "that builds and gives a wrong answer, crashes or is too slow."
)
OFFER = Phrase("Add --hint to learn where to look, or --fix for a tested change to your code.")
MENDING = Phrase("looking for a fix")
PROVING = Phrase("testing a fix")
MENDING_CUT = Phrase("The search for a fix ended early: {reason}.")
STOPPED = Phrase("it was stopped")
GUARDED = Phrase(
    "your program writes outside its folder, deletes a file or starts a process, which a changed "
    "copy of it may not do"
)
SAVED = Phrase("Saved the mended program to {path}")
SAVED_PARTIAL = Phrase("Saved the partly mended program to {path}")
NOT_SAVED = Phrase("there is no fix, so {path} was not written")
