"""Characters that the steps leave for each other. Normalized text has none of its own."""

import re

FOLD = "\v"  # a line end inside a row: it counts as a line, but ends nothing
BREAK = "\f"  # the opposite, as for "\n" in a string literal
CODE = "\x01"  # a line that was code
QUOTED = "\x02"  # starts each line of a comment or a string that has several

LINE = re.compile(f"[^\n{BREAK}]+")
COMMENT_MARKS = re.compile(r"(?:[ \t]*(?://+|#+|/\*+|\*+(?=\s)|>+)){1,8} ?")
