"""What findings about a program's build, input, output, crashes and time say."""

from tilemax.phrase import Phrase

BUILD = Phrase("Build")
INPUT = Phrase("Input")
OUTPUT = Phrase("Output")
CRASH = Phrase("Crash")
TIME = Phrase("Time")

USES = Phrase("It uses {things}.")
HAS_PACKAGE = Phrase("It is in the package {name}.")
OTHER_CLASS = Phrase("Its main method is in the class {name}.")
OTHER_PUBLIC_CLASS = Phrase("Its public class is {name}.")
IMPORTS = Phrase("It imports {name}.")
IS_WIDE = Phrase("The file is saved as {encoding}.")
IS_EMPTY = Phrase("There is no code in it.")
HAS_ODD_SPACES = Phrase("It has no-break or wide spaces where plain ones belong: {count}.")
LACKS_MAIN = Phrase("The compiler found no main function.")
COMPILER_SAYS = Phrase("The compiler says: {error}")
FIRST_ERROR_FIRST = Phrase("Fix the first error first; later ones often follow from it.")
JUDGE_MAY_DIFFER = Phrase("The judge builds with GCC 10 or 11, which may differ on this.")
IS_MADE_OF = Phrase("It is made of {files}.")
UNDEFINED = Phrase("{name} is used, but it is defined nowhere.")
NEEDS_STANDARD = Phrase("It builds as {standard}, so choose {standard} when you submit it.")
TOO_NEW = Phrase("As {standard}, the compiler says: {error}")
NODE_LACKS = Phrase("Node 16 has no {name}, and without it the program stopped.")
IS_A_MODULE = Phrase(
    "Only a module may have import, export, or await outside a function; use require instead."
)
NAME_IS_TAKEN = Phrase(
    "This compiler's library also has the name {name}, so a renamed copy was run."
)

OPENS_FILE = Phrase("It opens {name}, and does not answer without it.")
WRITES_FILE = Phrase("It writes its answer to {name}.")
READS_COUNT = Phrase("It answers only when a count of test cases comes before the board.")
LABELS_ANSWER = Phrase("It numbers its answer, as in: {output}")
SAME_ANSWER = Phrase("It printed {output} for {boards} different boards, and for no input at all.")
PRINTS_MORE = Phrase("It prints more than one number, such as: {output}")
FLOODS = Phrase("It printed more than {megabytes} MB.")
PRINTS_NOTHING = Phrase("It printed nothing.")
PRINTS_NO_NUMBER = Phrase("It printed: {output}")
OTHER_FORM = Phrase('It printed the line "{got}" where one like "{right}" belongs.')
RIGHT_ALONE = Phrase("It gets the last case of this input right alone, but not after the first.")
SEEMS_TO_SOLVE = Phrase("It reads and prints as {title} asks.")
ADD_FORMAT = Phrase("To check it against that problem, add --format {name}.")
SEEMS_TO_SEARCH = Phrase("It prints the largest tile, as Baekjoon 12100 asks.")
DROP_FORMAT = Phrase("To check it against that problem, leave --format out.")
PRINTS_A_MOVE = Phrase("It prints the board after one move ({direction}), so that was checked.")
WAS_CALLED = Phrase("No search was found in it, so its moves were called directly: {calls}.")
NEXT_DIRECTIONS = Phrase(
    "Before that, write the other directions ({directions}). Reverse a row to move it the other "
    "way, and treat columns as rows."
)

STOPPED_WITH = Phrase("It stopped with: {error}")
BAD_INDEX = Phrase("It used index {index} of an array of {length}.")
OUTSIDE_ARRAY = Phrase("It read or wrote outside an array ({error}).")
NO_RETURN = Phrase("A function that must return a value reached its end without one.")
STACK_FULL = Phrase("It went on calling itself until the stack was full.")
CHECK_THE_LINE = Phrase("Run it on the input below, and print the values that this line uses.")
CHECK_THE_EXIT = Phrase(
    "The judge takes any exit code but 0 as an error, so end main with return 0."
)
CHECK_THE_STACK = Phrase("Look for a recursion that never ends, or a very large local array.")

TOOK = Phrase(
    "On a {size}x{size} board it took {seconds:.2f} s of CPU time; the judge allows {limit:g} s."
)
UNFINISHED = Phrase(
    "On a {size}x{size} board it was stopped after {seconds:g} s; the judge allows {limit:g} s."
)
MANY_LINES = Phrase(
    "The search is too large: {moves} moves make {lines:,} lines, and most must be left out."
)
SKIPS_IDLE_MOVES = Phrase("Good: it skips a move that changes nothing.")
STOPS_HOPELESS_LINES = Phrase("Good: it stops where even the largest tile cannot double enough.")
MERGE_TREE_BOUND = Phrase(
    "The next safe prune looks at all tiles. To beat the best so far, it must make 2 * best. "
    "A tile at most doubles in a move, so only those with tile * 2^(moves left) > best can become "
    "part of that. Return when these add up to less than 2 * best."
)
HAS_EVERY_PRUNE = Phrase(
    "Good: it stops where the large tiles add up to too little. What is left is to make each move "
    "cheaper."
)
HOT_LINE = Phrase(
    "In the first moments of a timed copy, line {line} ran {runs:,} times and took about "
    "{share:.0%} of the time. It is part of {part}, which took about {part_share:.0%}."
)
THE_MOVE = Phrase("the move|as a part")
COPYING = Phrase("copying the board|as a part")
DEEP_COPIES = Phrase("A deep copy examines every number. {copy} copies a board far faster.")
COPIES_FOR_EACH_LANE = Phrase(
    "Line {line} copies the whole board for each row or column. Once for each move is enough."
)
SEARCH_TOO_LARGE = Phrase(
    "The search is too large: it made at least {made:,} moves on a small board, and {needed:,} "
    "reach every line."
)
REPLAYS_LINES = Phrase(
    "That is every line replayed from the start. Keep the board after each move, and go on from it."
)
MOVE_TOO_COSTLY = Phrase(
    "Each move costs too much. The search is not too large: it made {made:,} moves on a small "
    "board, and {needed:,} reach every line."
)
ALSO_TOO_COSTLY = Phrase("Each move costs too much as well: even {needed:,} would take too long.")
SPINS = Phrase("The loop on line {line} had made {turns:,} turns, and had not been left.")
TRY_PYPY = Phrase("Most learners submit Python as PyPy3, which is faster. --pypy tests it so.")
FLAGS = (ADD_FORMAT, DROP_FORMAT, TRY_PYPY)  # for a reader who has the command
FOLLOWS_IDLE_MOVES = Phrase("It searched on after a move that changed nothing; skip such a move.")
FOLLOWS_HOPELESS_LINES = Phrase(
    "It searched on where it could not gain. A tile at most doubles in a move: "
    "return when largest * 2^(moves left) <= best so far."
)

OTHERWISE_RIGHT = Phrase("With that set aside, it is right on all {boards} boards tried.")
MOVES_RIGHT = Phrase("The moves that it has are right on all {boards} boards tried.")
MOVES_WRONG = Phrase("Mend the moves before you write the search.")
OTHERWISE = Phrase("With that set aside: {headline}")
ONLY_FROM_SIZE = Phrase(
    "It fails only from N = {size}: it was right on all {boards} smaller boards tried."
)
