"""The steps as text. Rows are laid out here, so that Rich never wraps or cuts a number."""

import os
from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from tilemax.messages import drawing
from tilemax.show.palette import colours_of
from tilemax.show.steps import Step, Story, Tile

GUTTER = 4

Panel = list[Text]


def print_lines(console: Console, lines: list[Text]) -> None:
    for line in lines:
        if not console.is_terminal:
            line.rstrip()
    console.print(Text("\n").join(lines), soft_wrap=True)


def print_story(console: Console, story: Story, lang: str = "en") -> None:
    # A file or a pipe has no edge to wrap at.
    limited = console.is_terminal or "COLUMNS" in os.environ
    widths = column_widths(story, console.width if limited else None)
    bands = list(split_columns(widths, console.width if limited else sum(widths)))

    panels = []
    for step in story.steps:
        for band in bands:
            caption = step.caption(lang, arrow=console.encoding.startswith("utf"))
            if len(bands) > 1:
                caption += " " + drawing.COLUMNS.say(lang, first=band.start + 1, last=band.stop)
            panels.append([Text(caption, "bold"), *draw_rows(step, band, widths)])
    width = max(line.cell_len for panel in panels for line in panel)
    abreast = max(1, (console.width + GUTTER) // (width + GUTTER)) if len(bands) == 1 else 1
    for first in range(0, len(panels), abreast):
        print_lines(console, [*side_by_side(panels[first : first + abreast], width), Text()])
    print_lines(console, [Text(drawing.LEGEND.say(lang), "dim")])


def column_widths(story: Story, room: int | None) -> list[int]:
    """Equal columns if they fit; otherwise each is as wide as its own tiles need."""
    widths = [3] * story.size
    for step in story.steps:
        for tile in step.tiles:
            column = tile.cell % story.size
            widths[column] = max(widths[column], len(str(tile.value)) + 2)
    if room is None or max(widths) * story.size <= room:
        return [max(widths)] * story.size
    return [min(width, room) for width in widths]


def split_columns(widths: list[int], room: int) -> Iterator[range]:
    """The fewest groups of columns that fit, about equal in count."""
    for count in range(1, len(widths) + 1):
        edges = [len(widths) * band // count for band in range(count + 1)]
        bands = list(map(range, edges, edges[1:]))
        if all(sum(widths[column] for column in band) <= room for band in bands):
            yield from bands
            return


def draw_rows(step: Step, columns: range, widths: list[int]) -> Panel:
    tiles, size = {tile.cell: tile for tile in step.tiles}, len(widths)
    return [
        Text.assemble(*(draw_cell(tiles.get(row * size + col), widths[col]) for col in columns))
        for row in range(size)
    ]


def draw_cell(tile: Tile | None, width: int) -> tuple[str, str]:
    if tile is None:
        return ". ".rjust(width), "dim"
    digits = str(tile.value)
    if len(digits) + 2 > width:
        digits = f"2^{tile.value.bit_length() - 1}"
    fill, ink = colours_of(tile.value)
    mark, emphasis = (
        ("*", "bold underline") if tile.wins else ("+", "bold") if tile.merged else (" ", "")
    )
    return (digits + mark).rjust(width), f"{emphasis} {ink} on {fill}"


def side_by_side(panels: list[Panel], width: int) -> Iterator[Text]:
    for lines in zip(*panels, strict=True):
        joined = Text()
        for place, line in enumerate(lines):
            joined.append(" " * (place * (width + GUTTER) - joined.cell_len))
            joined.append_text(line)
        yield joined
