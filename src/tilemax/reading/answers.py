"""Posted answers: `=> 16`, `답: 16`, or a heading above the number."""

import re

from tilemax.reading.cells import TILES, join_thousands
from tilemax.reading.items import Answer

# Posts often give the right answer beside their own program's output.
WRONG, OUTPUT, RIGHT = 0, 1, 2
LONGEST_ANSWER_LINE = 200

VALUE = r"(?P<value>[0-9]+)(?:\.0+)?(?![0-9]|[.,\s]+[0-9])"
ARROW = re.compile(rf"(?:[-=]*>|[=→⇒➡]\ufe0f?)\s*{VALUE}")
LABEL = re.compile(
    r"(?P<before>[^0-9]{0,16}?)"
    r"(?:(?P<right>답|기대|예상|答|(?<![a-z])(?:answer|ans|expected|correct)(?![a-z]))"
    r"|출력|결과|输出|出力|(?<![a-z])(?:output|out|result)(?![a-z]))"
    rf"(?P<between>[^0-9]{{0,12}})(?:{VALUE}|$)",
    re.IGNORECASE,
)
SOMEONE_WRONG = re.compile(r"(?i)\b(?:my|your|wrong|actual)\b|오$|내|제 |실제|틀린")


def read_answer(text: str) -> Answer | None:
    if len(text) > LONGEST_ANSWER_LINE:
        return None
    text = join_thousands(text.strip())
    if match := ARROW.match(text):
        return Answer(value=int(match["value"]), trust=RIGHT)
    if not (match := LABEL.match(text)):
        return None
    value = match["value"]
    # In "Sample output 1" the number only counts the samples.
    heading = not value or not re.search("[:=>→]", match["between"])
    if heading and (value not in TILES or "#" in match["between"]):
        value = None
    trust = RIGHT if match["right"] else OUTPUT
    if SOMEONE_WRONG.search(match["before"].replace("예제", "")):
        trust = WRONG
    return Answer(value=None if value is None else int(value), trust=trust, heading=heading)
