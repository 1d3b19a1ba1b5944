"""The verdicts on a program's parts in a few rows: what is alike shares one."""

from typing import NamedTuple

from tilemax.checklist import Part, PartVerdict, State, basis_of
from tilemax.messages import checklist as words
from tilemax.messages.drawing import names_of


class Row(NamedTuple):
    state: State
    label: str
    text: str
    basis: str  # on how much a part was seen to be right
    line: int | None  # where the first of its parts begins


def checklist_rows(verdicts: list[PartVerdict], lang: str) -> list[Row]:
    """The wrong ones first."""
    groups: dict[object, list[PartVerdict]] = {}
    for verdict in sorted(verdicts, key=lambda verdict: -list(State).index(verdict.state)):
        shared = {State.WRONG: verdict.part, State.RIGHT: basis_of(verdict)}.get(verdict.state)
        groups.setdefault((verdict.state, shared), []).append(verdict)
    return [row_of(group, lang) for group in groups.values()]


def row_of(group: list[PartVerdict], lang: str) -> Row:
    state, basis = group[0].state, basis_of(group[0])
    text, label = names_of_parts(group, lang), words.STATES[state].say(lang)
    if state is not State.WRONG:
        return Row(
            state, label, text, basis.say(lang) if basis and state is State.RIGHT else "", None
        )
    spans = joined({verdict.lines for verdict in group if verdict.lines})
    if not spans:
        return Row(state, label, text, "", None)
    numbers = ", ".join(f"{first}-{last}" if first < last else str(first) for first, last in spans)
    where = (words.LINE if numbers.isdecimal() else words.LINES).say(lang, lines=numbers)
    return Row(state, label, f"{text} ({where})", "", spans[0][0])


def joined(spans: set[tuple[int, int]]) -> list[tuple[int, int]]:
    """Those that overlap become one."""
    found: list[tuple[int, int]] = []
    for first, last in sorted(spans):
        if found and first <= found[-1][1]:
            found[-1] = found[-1][0], max(found[-1][1], last)
        else:
            found.append((first, last))
    return found


def names_of_parts(verdicts: list[PartVerdict], lang: str) -> str:
    directions = names_of("".join(verdict.direction or "" for verdict in verdicts))
    parts: dict[Part, None] = dict.fromkeys(verdict.part for verdict in verdicts)
    joint = "; " if Part.MOVE in parts else ", "
    return joint.join(words.PARTS[part].say(lang, directions=directions) for part in parts)
