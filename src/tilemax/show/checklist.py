"""The verdicts on a program's parts in a few rows: what is alike shares one."""

from collections.abc import Container
from typing import NamedTuple

from tilemax.checklist import Part, PartVerdict, State, basis_of
from tilemax.messages import checklist as words
from tilemax.messages.drawing import names_of


class Link(NamedTuple):
    text: str
    spans: list[tuple[int, int]]  # the first and the last line of each


class Row(NamedTuple):
    state: State
    label: str
    links: list[Link]  # one for each part
    basis: str  # on how much a part was seen to be right
    joint: str

    @property
    def text(self) -> str:
        return self.joint.join(link.text for link in self.links)


def checklist_rows(verdicts: list[PartVerdict], lang: str) -> list[Row]:
    """The wrong ones first."""
    groups: dict[object, list[PartVerdict]] = {}
    for verdict in sorted(verdicts, key=lambda verdict: -list(State).index(verdict.state)):
        shared = {State.WRONG: verdict.part, State.RIGHT: basis_of(verdict)}.get(verdict.state)
        groups.setdefault((verdict.state, shared), []).append(verdict)
    return [row_of(group, lang) for group in groups.values()]


def row_of(group: list[PartVerdict], lang: str) -> Row:
    state, basis = group[0].state, basis_of(group[0])
    parts: dict[Part, list[PartVerdict]] = {}
    for verdict in group:
        parts.setdefault(verdict.part, []).append(verdict)
    return Row(
        state,
        words.STATES[state].say(lang),
        [link_to(verdicts, lang) for verdicts in parts.values()],
        basis.say(lang) if basis and state is State.RIGHT else "",
        joint_for(parts),
    )


def link_to(verdicts: list[PartVerdict], lang: str) -> Link:
    """To one part. A wrong one's lines are named too."""
    text = names_of_parts(verdicts, lang)
    spans = joined({verdict.lines for verdict in verdicts if verdict.lines})
    if not spans or verdicts[0].state is not State.WRONG:
        return Link(text, spans)
    numbers = ", ".join(f"{first}-{last}" if first < last else str(first) for first, last in spans)
    where = (words.LINE if numbers.isdecimal() else words.LINES).say(lang, lines=numbers)
    return Link(f"{text} ({where})", spans)


def joint_for(parts: Container[Part]) -> str:
    return "; " if Part.MOVE in parts else ", "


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
    names = (words.PARTS[part].say(lang, directions=directions) for part in parts)
    return joint_for(parts).join(names)
