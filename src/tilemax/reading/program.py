"""Takes the code out of a program. Boards are only in its comments, strings and literals.

It knows no one language, and goes line by line, since posts mix code with plain text and
comments hold code too. What is left of a line is read like any other text.
"""

import re

from tilemax.reading.cells import WORD
from tilemax.reading.lists import fold_wrapped_rows
from tilemax.reading.literals import (
    STRING,
    data_in_strings,
    declares_a_board,
    literals_in,
    unescaped,
)
from tilemax.reading.marks import BREAK, CODE, COMMENT_MARKS, QUOTED

WORDY_LINE = re.compile(f"(?<![^\n{BREAK}])[^\n{BREAK}A-Za-z\"']*[A-Za-z\"'][^\n{BREAK}]*")
# Each alternative matches once it has begun, so no text is scanned twice.
BLOCK = re.compile(
    r'(?P<opener>"""|\'\'\'|/\*|R"\(|(?<=[=(])`|(?<=[=(] )`)'
    rf"|{STRING}|//.*|#.*"
)
CLOSERS = {"/*": "*/", 'R"(': ')"'}
FENCE = f"{BREAK}```{BREAK}"
# No title, label or posted answer looks like one of these.
STATEMENT = re.compile(
    r"\s*(?:#\s*(?:include|define)\b|(?:import|from|using|package)\s+[\w.]+\s*(?:$|[;,]|import|std)"
    r"|(?:def|class|for|while|if|elif|else)\b[^\n]*[(\[][^\n]?[^(\[]*:\s*$"
    r"|[a-z_][\w.]*\(.*\)\s*$"
    r"|(?:\w+\s+){0,2}[A-Za-z_][\w.]*\s*=(?![=>])\s*[^\s\d.]"
    r"|[}A-Za-z_][^=(]*[=(].*[;{]\s*$)",
    re.ASCII,
)
# In a post, "answer = 16" is a posted answer; beside boards in comments, it is code.
ASSIGNMENT = re.compile(r"^[ \t]*[A-Za-z_]\w* ?= ?[0-9]+;? *$", re.MULTILINE)
COMMENTED_ROW = re.compile(f"(?:{QUOTED}|#|//) *[0-9]+ +[0-9]")
OPERATOR = re.compile(r"[(\[{;]|=(?!=*>)")
LONGEST_STATEMENT = 300  # characters that are looked at, from each end
REMARK = re.compile(rf"{STRING}|(?P<remark>//.*|#.*|/\*.*)")
OPEN_LIST = re.compile(r"[\[{(,]\s*$")
REST_OF_LIST = re.compile(r"""(?:[-0-9\s.,'"\[\]{}()]+|//.*){0,200}""")
ESCAPED_ROW_END = re.compile(r"[0-9] ?\\[rn]")
NAMED_MOVE = re.compile(
    r"(?i) *(?:\w+ )?(?:dir|direction|move) ?[=:] ?"
    r"""["'](?P<word>left|right|up|down|[LRUD])["'][,;]? *"""
)
NAMED_RESULT = re.compile(
    r"(?i) *(?:\w+ )?(?:answer|result|expected|output)\w* ?= ?(?=\[[\[\]0-9, ]*;? *$)"
)
STARTS_LITERAL = re.compile(r"(?:[\[(]|[=\]{]\s*\{)\s*$")


def without_code(text: str) -> tuple[str, bool]:
    """The text with its line numbers kept, and whether it is a program.

    A snippet that only declares boards is none, so whatever is wrong in it is refused.
    """
    text = fold_wrapped_rows(with_blocks_marked(text))
    is_program = any(map(is_other_code, WORDY_LINE.finditer(text))) or bool(
        COMMENTED_ROW.search(text) and ASSIGNMENT.search(text)
    )
    text = WORDY_LINE.sub(lambda match: what_remains(match[0], is_program), text)
    return text.replace(QUOTED, ""), is_program


def with_blocks_marked(text: str) -> str:
    """Puts each comment or string of several lines between fences."""
    pieces, copied, position = [], 0, 0
    while match := BLOCK.search(text, position):
        position = match.end()
        if not match["opener"]:
            continue
        closer = CLOSERS.get(match[0], match[0])
        end = text.find(closer, position)
        end = len(text) if end < 0 else end
        inside, position = text[position:end], end + len(closer)
        if "\n" in inside:
            lines = inside.lstrip("*\\").rstrip("*").split("\n")
            quoted = "\n".join(QUOTED + line if line.strip() else line for line in lines)
            pieces += [text[copied : match.start()].rstrip(" \t"), FENCE, quoted, FENCE]
            copied = position
    return "".join([*pieces, text[copied:]])


def parts_of(line: str) -> tuple[str, str, str]:
    """The marks that make it a comment, its text, and the remark after that."""
    marks = COMMENT_MARKS.match(line, line.startswith(QUOTED))
    start = marks.end() if marks else line.startswith(QUOTED)
    remark = next((m for m in REMARK.finditer(line, start) if m["remark"]), None)
    end = remark.start() if remark else len(line)
    return line[:start], line[start:end], line[end:]


def is_statement(text: str) -> bool:
    if len(text) > 2 * LONGEST_STATEMENT:
        text = text[:LONGEST_STATEMENT] + text[-LONGEST_STATEMENT:]
    return bool(STATEMENT.match(text))


def is_other_code(line: re.Match[str]) -> bool:
    """Code that declares no board."""
    marks, text, _ = parts_of(line[0])
    if NAMED_MOVE.fullmatch(text):
        return False
    if not (is_statement(text) or (marks.strip() == "#" and is_statement(line[0]))):
        return False
    if OPEN_LIST.search(text) and (rest := REST_OF_LIST.match(line.string, line.end())):
        text += REMARK.sub(lambda match: "" if match["remark"] else match[0], rest[0])
    return not (data_in_strings(text) or declares_a_board(text))


def what_remains(line: str, is_program: bool) -> str:
    marks, text, remark = parts_of(line)
    if move := NAMED_MOVE.fullmatch(text):
        return marks + move["word"]
    if (result := NAMED_RESULT.match(text)) and declares_a_board(text):
        return f"{marks}=>{BREAK}{marks}{text[result.end() :]}"
    has_letters = re.search("[A-Za-z]", text)
    is_code = is_statement(text) or (not marks and has_letters and OPERATOR.search(text))
    # A sentence may quote a row too.
    is_sentence = not is_code and "\\n" not in text and WORD.search(re.sub(STRING, "", text))
    data = [] if is_sentence else data_in_strings(text)
    if not data and not is_code and ESCAPED_ROW_END.search(text):  # a string without its quotes
        data = [piece or " " for piece in unescaped(text).split("\n")]
    if not data:
        if not (is_program and is_code):
            return line
        data = literals_in(text)
    if not data:
        return CODE + (f"{BREAK}[" if STARTS_LITERAL.search(text) else "")
    return BREAK.join(marks + piece for piece in data) + (remark and f" {remark}")
