"""Posted answers: `=> 16`, `답: 16`, or a heading above the number."""

import re

from tilemax.board import MOVES_BY_NAME
from tilemax.reading.cells import TILES, join_thousands
from tilemax.reading.items import Answer

# Posts often give the right answer beside their own program's output.
WRONG, OUTPUT, ANSWER, RIGHT = 0, 1, 2, 3
LONGEST_ANSWER_LINE = 200

VALUE = r"(?P<value>[0-9]+)(?:\.0+)?(?![0-9]|[.,\s]+[0-9])"
ARROW = r"(?:[-=]{1,20}>|[→⇒➡↓⬇]\ufe0f?)"
POINTED_AT = re.compile(rf"(?:{ARROW}|[=>])\s*{VALUE}")
SOMEONES = re.compile(rf"[^0-9]*?{ARROW}\s*{VALUE}")  # "wrong => 8", "got -> 32"
NUMBERED = re.compile(r"(?:#|(?i:case) ?#? ?)(?P<case>[0-9]{1,9})(?: +|: *)(?P<value>[0-9]+)")
BEFORE_RESULT = re.compile(
    rf"[^0-9]{{0,12}}{ARROW}[^0-9]{{0,40}}"
    r"|\W*(?:(?:sample|example|expected|예제) ?)?(?:output|result|출력|결과)[ 0-9]*(?:복사)?\W*",
    re.IGNORECASE,
)
LABEL = re.compile(
    r"(?P<before>[^0-9]{0,16}?)"
    r"(?:(?P<answer>답|기대|예상|答|(?<![a-z])(?:answer|ans|expected|correct)(?![a-z]))"
    r"|출력|결과|输出|出力|(?<![a-z])(?:output|out|result)(?![a-z]))"
    rf"(?P<between>[^0-9]{{0,12}})(?:{VALUE}|$)",
    re.IGNORECASE,
)
SOMEONE_WRONG = re.compile(
    r"(?i)\b(?:my|mine|your|wrong|incorrect|actual|got)\b|오$|내|제 |실제|틀린"
)
CALLED_RIGHT = re.compile(
    r"(?i)\b(?:correct|right|expected|real|true)\b|정답|올바른|맞는|기대|예상|正"
)


def read_answer(text: str) -> Answer | None:
    if len(text) > LONGEST_ANSWER_LINE:
        return None
    text = join_thousands(text.strip())
    if match := POINTED_AT.match(text):
        return Answer(value=int(match["value"]), trust=ANSWER)
    before_result = bool(BEFORE_RESULT.fullmatch(text))
    if not (match := LABEL.match(text)):
        if before_result:
            move = move_named_in(text)
            return Answer(value=None, trust=OUTPUT, heading=True, before_result=True, move=move)
        return Answer(value=None, trust=WRONG) if SOMEONES.match(text) else None
    value = match["value"]
    # In "Sample output 1" the number only counts the samples.
    heading = not value or not re.search("[:=>→]", match["between"])
    if heading and (value not in TILES or "#" in match["between"]):
        value = None
    trust = RIGHT if CALLED_RIGHT.search(match[0]) else ANSWER if match["answer"] else OUTPUT
    if SOMEONE_WRONG.search(match["before"].replace("예제", "")):
        trust = WRONG
    number = None if value is None else int(value)
    return Answer(value=number, trust=trust, heading=heading, before_result=before_result)


def move_named_in(text: str) -> str:
    words = re.findall(r"[^\W\d]{2,}", text.lower())
    moves = {MOVES_BY_NAME.get(word.removesuffix("으로").removesuffix("로")) for word in words}
    named = [move for move in moves if move]
    return named[0] if len(named) == 1 else ""


def read_numbered(line: str) -> Answer | None:
    """`#1 16`, as SWEA's problems have it printed, or `Case #1: 16`."""
    match = NUMBERED.fullmatch(line.strip()) if len(line) < LONGEST_ANSWER_LINE else None
    return (
        Answer(value=int(match["value"]), trust=OUTPUT, case=int(match["case"])) if match else None
    )
