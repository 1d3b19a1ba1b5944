"""What gets a program rejected apart from its logic. These are observed, so they have no models."""

from tilemax.finding import Area
from tilemax.mistakes.entry import Mistake
from tilemax.phrase import Phrase

VISUAL_STUDIO = Mistake(
    "visual-studio",
    Area.BUILD,
    title=Phrase("Written for Visual Studio"),
    cause=Phrase("The judge builds with GCC on Linux."),
    remedy=Phrase("Use scanf and int main, and remove stdafx.h, pch.h and the pause."),
)
JAVA_CLASS = Mistake(
    "java-class",
    Area.BUILD,
    title=Phrase("Not a plain class Main"),
    cause=Phrase("The judge saves your code as Main.java, and runs the class Main."),
    remedy=Phrase("Remove the package line, and put the main method into public class Main."),
)
THIRD_PARTY = Mistake(
    "third-party",
    Area.BUILD,
    title=Phrase("A module that the judge lacks"),
    cause=Phrase("The judge has only Python's standard library, and only your one file."),
    remedy=Phrase("Remove the import, and use plain lists."),
)
WIDE_ENCODING = Mistake(
    "utf-16",
    Area.BUILD,
    title=Phrase("An encoding that compilers refuse"),
    cause=Phrase("Windows PowerShell's > writes it, and only a converted copy was run here."),
    remedy=Phrase("Save the file again as UTF-8."),
)
OTHER_STANDARD = Mistake(
    "other-standard",
    Area.BUILD,
    title=Phrase("It needs a certain version of its language"),
    cause=Phrase("The judge offers several, and it does not build as the usual one."),
    remedy=Phrase("You pick the version beside your code on the submission page."),
)
NEWER_THAN_THE_JUDGE = Mistake(
    "newer-than-the-judge",
    Area.BUILD,
    title=Phrase("Newer than the judge's Java"),
    cause=Phrase("The judge has Java 8, 11 and 15."),
    remedy=Phrase("Write this line without the newer feature."),
)
NEWER_NODE = Mistake(
    "newer-node",
    Area.BUILD,
    title=Phrase("Newer than the judge's Node"),
    cause=Phrase("The judge runs your code as Main.js on Node 16."),
    remedy=Phrase("Write this line without the newer feature."),
)
LIBRARY_NAME = Mistake(
    "library-name",
    Area.BUILD,
    title=Phrase("A name that the library has too"),
    cause=Phrase("The judge's compiler may differ: whether the two clash depends on its headers."),
    remedy=Phrase("Give yours another name, which is safe with any compiler."),
)
SEVERAL_FILES = Mistake(
    "several-files",
    Area.BUILD,
    title=Phrase("More than one file"),
    cause=Phrase("The judge takes one file."),
    remedy=Phrase("Put all of the code into the file that has the main function."),
)
NO_MAIN = Mistake(
    "no-main",
    Area.BUILD,
    title=Phrase("No main function"),
    cause=Phrase("The judge runs a whole program; it calls no function of yours."),
    remedy=Phrase("Add a main that reads the board from standard input and prints the answer."),
)
NEEDS_FILE = Mistake(
    "needs-file",
    Area.INPUT,
    title=Phrase("It depends on a file"),
    cause=Phrase("The judge gives the board on standard input, and reads only standard output."),
    remedy=Phrase("Remove the line that opens the file before you submit."),
)
TEST_COUNT = Mistake(
    "test-count",
    Area.INPUT,
    title=Phrase("Written for several test cases"),
    cause=Phrase(
        "Here the input is one board with no count before it, and the output is one number."
    ),
    remedy=Phrase("Remove the loop over test cases, and any #1 before the answer."),
)
FIXED_INPUT = Mistake(
    "fixed-input",
    Area.INPUT,
    title=Phrase("The input is ignored"),
    cause=Phrase("A board for trying it out may have been left in the code."),
    remedy=Phrase("Read the board from standard input."),
)
EXTRA_OUTPUT = Mistake(
    "extra-output",
    Area.OUTPUT,
    title=Phrase("More than the answer is printed"),
    cause=Phrase("The judge compares all of the output with the one number."),
    remedy=Phrase("Remove prompts and debug output, or send them to standard error."),
)
NO_ANSWER = Mistake(
    "no-answer",
    Area.OUTPUT,
    title=Phrase("No number is printed"),
    cause=Phrase("The judge expects the largest tile, as one integer on standard output."),
    remedy=Phrase(
        "Check that the search is called, its result printed, and a buffered writer flushed."
    ),
)
BOARD_FORM = Mistake(
    "board-form",
    Area.OUTPUT,
    title=Phrase("The board is printed in another form"),
    cause=Phrase("The judge compares the output line by line."),
    remedy=Phrase("Print one row a line, with spaces between its numbers, and no debug output."),
)
OTHER_PROBLEM = Mistake(
    "other-problem",
    Area.INPUT,
    title=Phrase("Written for another problem"),
    cause=Phrase("Several problems have these rules, each with an input and an output of its own."),
    remedy=Phrase("Make sure that you submit it to the problem that it was written for."),
)
STALE_CASE = Mistake(
    "stale-case",
    Area.INPUT,
    title=Phrase("One test case spoils the next"),
    cause=Phrase("An array or a variable may still hold what the earlier case left in it."),
    remedy=Phrase("Clear them at the start of each case."),
)
INT_OVERFLOW = Mistake(
    "int-overflow",
    Area.MOVE,
    title=Phrase("A tile does not fit into an int"),
    cause=Phrase("An int ends at 2,147,483,647, and two tiles of 2^30 make one more than that."),
    remedy=Phrase("Hold tiles in long long, or in Java in long."),
)
NO_SEARCH = Mistake(
    "no-search",
    Area.SEARCH,
    title=Phrase("No search yet"),
    cause=Phrase("The problem asks for the largest tile that {moves} moves can make."),
    remedy=Phrase("Write the search: try all four moves on a copy of the board, {moves} deep."),
)
EMPTY_FILE = Mistake(
    "empty-file",
    Area.BUILD,
    title=Phrase("The file is empty"),
    cause=Phrase("Your editor may not have saved it yet."),
    remedy=Phrase("Save it and check again, or begin with a function that moves one row left."),
)
NO_BREAK_SPACE = Mistake(
    "no-break-space",
    Area.BUILD,
    title=Phrase("Spaces that only look like spaces"),
    cause=Phrase("Code that is copied from a blog often has them, and compilers refuse them."),
    remedy=Phrase("Replace them all with plain spaces, or copy the code as plain text."),
)
OUT_OF_RANGE = Mistake(
    "out-of-range",
    Area.CRASH,
    title=Phrase("An index is out of range"),
    cause=Phrase("An array of 20 has the indexes 0 to 19, and N goes up to 20."),
    remedy=Phrase("Test an index before using it; if you count from 1, make the array larger."),
)
ENDLESS_RECURSION = Mistake(
    "endless-recursion",
    Area.CRASH,
    title=Phrase("Endless recursion"),
    cause=Phrase("A search of {moves} moves needs only about that many calls inside one another."),
    remedy=Phrase("Pass on the depth plus one, and return once it has reached {moves}."),
)
TOO_SLOW = Mistake(
    "too-slow",
    Area.TIME,
    title=Phrase("Slower than the judge allows"),
    cause=Phrase("Machines differ, so the judge may be somewhat faster or slower than this one."),
    remedy=Phrase("Time it yourself on a full 20x20 board, and see which part takes the longest."),
)
NEVER_ENDS = Mistake(
    "never-ends",
    Area.TIME,
    title=Phrase("It does not end"),
    cause=Phrase("A loop ends only once its body has made its test fail."),
    remedy=Phrase("Look for a loop that never ends, or a read that waits for more input."),
)
