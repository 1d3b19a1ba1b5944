"""What the report of `check` says, apart from its findings."""

from tilemax.phrase import Phrase

FIRST_BOARD = Phrase("board 1")
NTH_BOARD = Phrase("board {number}")
ACCEPTED = Phrase(
    "AC: right on all {boards} boards, up to {size}x{size}, the slowest in {seconds:.2f} s. "
    "That is good evidence, not proof."
)
WRONG_ANSWER = Phrase("WA: wrong answer on {board}.")
RUNTIME_ERROR = Phrase("RE: runtime error on {board} ({exit}).")
OVER_TIME = Phrase("TLE: over the time limit of {time_limit:g} s on {board}.")
TOO_SLOW = Phrase("TLE: too slow on {board}.")
OVER_MEMORY = Phrase("MLE: over the memory limit of {memory_limit} MB on {board}.")
OVER_OUTPUT = Phrase("OLE: far too much output on {board}.")
COMPILE_ERROR = Phrase("CE: the program does not compile.")
MOVES_ALONE = Phrase("{verdict}: not a whole solution yet, so its moves were checked alone.")
NOT_CHECKED = Phrase("JE: the file could not be checked.")
EXIT_CODE = Phrase("exit code {code}")

WINDOWS_CRASH = Phrase("{crash}, 0x{code:X}")
ACCESS_VIOLATION = Phrase("access violation")
STACK_OVERFLOW = Phrase("stack overflow")
DIVISION_BY_ZERO = Phrase("division by zero")
INTEGER_OVERFLOW = Phrase("integer overflow")
ILLEGAL_INSTRUCTION = Phrase("illegal instruction")
HEAP_CORRUPTION = Phrase("heap corruption")
ABORTED = Phrase("abort or stack buffer overrun")
UNCAUGHT_EXCEPTION = Phrase("uncaught C++ exception")
BREAKPOINT = Phrase("breakpoint or failed check")
NO_MEMORY = Phrase("out of memory")
MISSING_DLL = Phrase("a DLL is missing")
WRONG_DLL = Phrase("a DLL does not fit the program")

SHRUNK = Phrase("The smallest failing input found:")
UNSHRUNK = Phrase("A failing input (a smaller one may exist):")
EXPECTED = Phrase("Expected:")
PRINTED = Phrase("Printed: ")
NOTHING = Phrase("(nothing)")
ERRORS = Phrase("The end of standard error:")
HOW_TO_MAKE = Phrase("How to make {expected}:")
NO_LINE = Phrase("No move makes a larger tile.")
LIKELY_MISTAKE = Phrase("Likely mistake: {mistake}")
FITS_DIRECTIONS = Phrase(
    "Its answers are those of a program that makes it when moving {directions}."
)
SAVED = Phrase("Saved the input to {path}")
SAVED_PAGE = Phrase("Saved the report to {path}")

BUILDING = Phrase("building")
TESTING = Phrase("testing")
SHRINKING = Phrase("shrinking the board")
WATCHING = Phrase("watching its board")
EXPLAINING = Phrase("looking for the mistake")

PARSING_CUT = Phrase(
    "The source could not be read as code, so only its runs were judged: {reason}."
)
TESTING_CUT = Phrase("The other boards were skipped: {reason}.")
SHRINKING_CUT = Phrase("Shrinking the board was cut short: {reason}.")
WATCHING_CUT = Phrase("Watching was cut short, so there may be more to find: {reason}.")
EXPLAINING_CUT = Phrase("The search for the cause was cut short, and rules none out: {reason}.")
OUT_OF_WORK = Phrase("it needs more work than its budget")
OWN_FAULT = Phrase("tilemax itself failed at it")
OUT_OF_TIME = Phrase("the program's runs took too long")

NO_KNOWN_MISTAKE = Phrase("No one known mistake explains all its answers.")
TOO_HIGH = (
    Phrase("Its wrong answers were all too high."),
    Phrase("Look for merges that the rules forbid, tiles left behind as copies, or extra moves."),
)
TOO_LOW = (
    Phrase("Its wrong answers were all too low."),
    Phrase("Look for lost tiles, missed merges, loop bounds, or pruning that cuts too much."),
)
HIGH_AND_LOW = (
    Phrase("It answers too high on some boards and too low on others."),
    Phrase("Print your board after each move, and compare it with `tilemax replay`."),
)
EXTRA_OUTPUT = (
    Phrase("The right answer is there, but among other output."),
    Phrase("Print only the integer, and remove debug output or send it to standard error."),
)
NO_OUTPUT = (
    Phrase("Your program printed nothing."),
    Phrase("Print the answer on standard output."),
)
NOT_A_NUMBER = (
    Phrase("The output is not one integer."),
    Phrase("Print the largest tile and nothing else."),
)
UNSTABLE = (
    Phrase("Your program answers differently on the same board from run to run."),
    Phrase("Look for uninitialised variables, indexes out of range, or randomness."),
)
