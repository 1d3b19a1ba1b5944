"""What the summary of a class says."""

from tilemax.phrase import Phrase

TITLE = Phrase("Results of the class")
COLUMNS = (
    *(Phrase("Student"), Phrase("File"), Phrase("Verdict"), Phrase("Passed"), Phrase("Points")),
    *(Phrase("Without obstacles"), Phrase("Note")),
)
FILTER = Phrase("Filter by name, verdict or mistake")
NOT_YET = Phrase("not checked yet")
NOTHING = Phrase("handed in nothing")
NO_PROGRAM = Phrase("no program in what was handed in: {files}")
OTHER_PROGRAMS = Phrase("also handed in: {files}")
ABOUT = Phrase("{student}: {note}")
LATE = Phrase("late")
SAME_AS = Phrase("the same code as {students}, apart from comments and layout")
PROGRESS = Phrase("{finished} of {files} checked")
TOTAL = Phrase("{accepted} of {students} are AC.")
UNCHECKED = Phrase("{left} more were not checked: {students}")
COMMONEST = Phrase("The commonest mistakes")
AT_LINE = Phrase("{finding}, line {line}")
UNNAMED = Phrase("{area}: {summary}")
SCORE = Phrase("Passed {passed} of {boards} boards.")
NOT_RUN = Phrase("{boards} were not run, since it took too long on others.")
SOME_NOT_RUN = Phrase("* Some boards were not run, since it took too long on others.")
REPLACED = Phrase("the newest hand-in counts, not {files}")
MARKED = Phrase("points from marks.csv")
UNMATCHED = Phrase("unmatched: it fits nobody on the roster")
UNSURE = Phrase("unmatched: it may be from {students}")
IN_DOUBT = Phrase("no grade, since an unmatched hand-in may be theirs: {files}")
UNMATCHED_TOTAL = Phrase("Unmatched hand-ins: {count}. They count for nobody yet.")
HOW_TO_MATCH = Phrase(
    "Put each owner's id or name under belongs_to in the report's marks.csv, and run it again."
)
UNGRADED = Phrase("These get no points until you grade them: {students}")
PLATFORMS = {
    "moodle": Phrase("{path}: read as Moodle's download"),
    "canvas": Phrase("{path}: read as Canvas's download"),
    "blackboard": Phrase("{path}: read as Blackboard's download"),
    "classroom": Phrase("{path}: read as Google Classroom's folder"),
    "none": Phrase("{path}: each top-level file or folder is taken for one student's"),
}
ONE_STUDENT_EACH = Phrase("{path}: each is taken for one student's")
OVERRULE = Phrase("If that is wrong, use --platform.")
GRADEBOOK = Phrase('gradebook.csv has the grades, out of {points:g}, under "{heading}".')
OTHER_COLUMN = Phrase("--column chooses one of the roster's own columns.")
OTHER_MAXIMUM = Phrase("The roster has a maximum of {points:g}, and grades are not scaled to it.")
USE_MARKS = Phrase(
    "Changes to grades.csv count nowhere else. Put points and comments in marks.csv."
)
EARLIER = Phrase("checked by an earlier tilemax; name its file again to have it checked anew")
POINTS = Phrase("{points:g} of {most:g} points")
NO_POINTS = Phrase("No points yet")
AFTER_NOTHING = Phrase("If you did hand something in, tell your teacher.")
AFTER_NO_PROGRAM = Phrase(
    "Ask your teacher whether you may hand in the source file itself, such as main.py, "
    "main.cpp or Main.java."
)
AFTER_JE = Phrase(
    "JE means that your program could not be checked, not that it is wrong. Show this page to "
    "your teacher, who can grade it another way or let you hand it in again."
)
SAVED = Phrase("Saved the summary and the feedback to {path}")
