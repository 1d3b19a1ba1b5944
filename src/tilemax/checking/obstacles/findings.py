"""What the findings about obstacles share."""

from tilemax.finding import Evidence, Finding, Place, new_finding
from tilemax.mistakes.entry import Mistake
from tilemax.phrase import Phrase

SHOWN_LENGTH = 60
LINE_END_LENGTH = 200


def place_at(line: int | None, function: str | None = None) -> Place | None:
    return Place(line, function, line, line) if line else None


def finding_of(
    mistake: Mistake, summary: Phrase, line: int | None = None, *remarks: Phrase
) -> Finding:
    return new_finding(mistake.area, mistake.id, Evidence(summary, place_at(line), (), remarks))


def with_short_lines(message: str) -> str:
    """Only the ends of long lines, so that the time of a pattern is in proportion to the text."""
    keep = LINE_END_LENGTH
    lines = message.split("\n")
    return "\n".join(s if len(s) < 2 * keep else f"{s[:keep]} {s[-keep:]}" for s in lines)
