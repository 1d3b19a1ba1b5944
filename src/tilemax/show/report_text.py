"""The report of `check` as text."""

from collections.abc import Iterator

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from tilemax.checking.report import Report
from tilemax.finding import Picture
from tilemax.messages.drawing import names_of
from tilemax.show.palette import colours_of
from tilemax.show.sections import (
    Block,
    Boards,
    Checklist,
    Diff,
    Prose,
    Quotation,
    Section,
    ShownStep,
    Steps,
    WinningLine,
    sections_of,
)
from tilemax.show.terminal import GUTTER, print_lines, print_story, side_by_side

INDENT = "   "
LARGEST_DRAWN = 8  # rows; the page draws any board
TITLE_STYLES = {"accepted": "bold green", "rejected": "bold red"}
STATE_STYLES = {"wrong": "bold red", "right": "green", "unseen": "dim"}
DIFF_STYLES = {"-": "red", "+": "green", " ": "dim"}


def print_report(console: Console, report: Report, lang: str, **shown: bool) -> None:
    print_sections(console, sections_of(report, lang, **shown), lang)


def print_sections(console: Console, sections: list[Section], lang: str) -> None:
    is_full = any(section.kind == "finding" for section in sections)
    for number, (kind, title, parts) in enumerate(s for s in sections if s.title or s.parts):
        heading = [Text(title, TITLE_STYLES.get(kind, "bold"))] if title else []
        print_lines(console, [Text(), *heading] if number else heading)
        indent = INDENT if kind in ("checklist", "finding", "fix") else ""
        for part in parts:
            if isinstance(part, WinningLine) and not is_full and part.story.size <= LARGEST_DRAWN:
                print_lines(console, [Text(), Text(part.heading)])
                print_story(console, part.story, lang)
            elif lines := list(lines_of(part, lang, console.width - len(indent))):
                print_lines(console, [Text(indent) + line if line else line for line in lines])


def lines_of(part: Block, lang: str, width: int) -> Iterator[Text]:
    if isinstance(part, Prose):
        yield from map(Text, part.text.split("\n"))
        if part.style == "input":
            yield Text()
    elif isinstance(part, Boards):
        drawn = (picture for picture in part.pictures if len(picture.rows) <= LARGEST_DRAWN)
        # One lane is in the summary and the steps already.
        if part.lane is None and (panels := [panel_of(picture, lang) for picture in drawn]):
            yield from (Text(), *laid_out(panels, width))
    elif isinstance(part, Checklist):
        room = max(cell_len(row.label) for row in part.rows) + 2
        for row in part.rows:
            label = row.label + " " * (room - cell_len(row.label))
            basis = f": {row.basis}" if row.basis else ""
            yield Text.assemble((label, STATE_STYLES[row.state]), row.text, (basis, "dim"))
    elif isinstance(part, Diff):
        yield Text()
        yield from (Text(f"{sign} {line}", DIFF_STYLES[sign]) for sign, line in part.lines)
    elif isinstance(part, Quotation):
        yield from (Text(), Text(part.heading))
        for number, code in part.lines.items():
            mark, style = ("?", "") if number in part.marked else (" ", "dim")
            mark, style = (">", "bold") if number == part.marked[0] else (mark, style)
            yield Text(f"{mark} {number:>{len(str(max(part.lines)))}} | {code}", style)
    elif isinstance(part, Steps):
        yield from (Text(), Text(part.heading), *step_lines(part.steps))
    else:
        yield Text(f"{part.heading} {names_of(part.line).say(lang)}")


def step_lines(steps: list[ShownStep]) -> Iterator[Text]:
    """The lane after each step is on the left, so that its changes line up."""
    width = max(len(str(tile)) for step in steps for tile in step.lane)
    cells = (" ".join(str(tile or ".").rjust(width) for tile in step.lane) for step in steps)
    lanes = [f"{step.lane_name} [{own}]".strip() for step, own in zip(steps, cells, strict=True)]
    room, digits = max(map(cell_len, lanes)), max(len(str(step.line)) for step in steps)
    for lane, step in zip(lanes, steps, strict=True):
        yield Text(f"{' ' * (room - cell_len(lane))}{lane}  {step.line:>{digits}} | {step.code}")
        for said in filter(None, (step.values, *step.notes)):
            yield Text(
                f"{'':{room + digits + 2}} |   {said}", "dim" if said is step.values else "bold"
            )


def panel_of(picture: Picture, lang: str) -> list[Text]:
    size = len(picture.rows)
    width = max(len(str(tile)) for row in picture.rows for tile in row) + 2
    return [Text(picture.caption.say(lang), "bold")] + [
        Text.assemble(
            *(cell_of(tile, y * size + x in picture.marked, width) for x, tile in enumerate(row))
        )
        for y, row in enumerate(picture.rows)
    ]


def cell_of(tile: int, marked: bool, width: int) -> tuple[str, str]:
    digits = str(tile or ".")
    if marked:
        return f"[{digits}]".rjust(width), "bold white on red"
    fill, ink = colours_of(tile)
    return f"{digits} ".rjust(width), f"{ink} on {fill}" if tile else "dim"


def laid_out(panels: list[list[Text]], room: int) -> Iterator[Text]:
    width = max(line.cell_len for panel in panels for line in panel)
    abreast = max(1, (room + GUTTER) // (width + GUTTER))
    for first in range(0, len(panels), abreast):
        yield from side_by_side(panels[first : first + abreast], width)
