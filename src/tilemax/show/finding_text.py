"""One finding as lines of terminal text."""

from collections.abc import Iterator

from rich.text import Text

from tilemax.checking.report import Report
from tilemax.errors import escape
from tilemax.finding import Finding, Picture, Place, evidence_of
from tilemax.show import report_words
from tilemax.show.palette import colours_of
from tilemax.show.terminal import GUTTER, side_by_side
from tilemax.source import Source, lines_of

INDENT = "   "
LARGEST_DRAWN = 8  # rows; the page draws any board
CONTEXT = 2  # lines on each side of the one pointed at


def finding_lines(
    finding: Finding, number: int, report: Report, lang: str, width: int
) -> Iterator[Text]:
    evidence = evidence_of(finding)
    yield Text(f"{number}. {report_words.title_of(finding, lang)}", "bold")
    body = [Text(escape(evidence.summary.say(lang)))]
    panels = [
        panel_of(picture, finding.direction, evidence.lane, lang)
        for picture in evidence.pictures
        if len(picture.rows) <= LARGEST_DRAWN
    ]
    if panels:
        body += [Text(), *laid_out(panels, width - len(INDENT)), Text()]
    body += map(Text, report_words.remarks_on(finding, report, lang))
    if evidence.place and report.source:
        body += [Text(), *quote(report.source, evidence.place, lang)]
    yield from (Text(INDENT) + line if line else line for line in body)


def panel_of(picture: Picture, direction: str | None, lane: int | None, lang: str) -> list[Text]:
    size = len(picture.rows)
    rows = [lane] if lane is not None and direction in ("L", "R") else range(size)
    columns = [lane] if lane is not None and direction in ("U", "D") else range(size)
    width = max(len(str(picture.rows[row][column])) for row in rows for column in columns) + 2
    return [Text(picture.caption.say(lang), "bold")] + [
        Text.assemble(
            *(
                cell_of(picture.rows[row][column], row * size + column in picture.marked, width)
                for column in columns
            )
        )
        for row in rows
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


def quote(source: Source, place: Place, lang: str) -> Iterator[Text]:
    yield Text(report_words.describe_place(place, source.name, lang))
    first = min(max(place.first_line, place.line - CONTEXT), place.line)
    last = max(min(place.last_line, place.line + CONTEXT), place.line)
    lines = [line.expandtabs(4).rstrip() for line in lines_of(source)[first - 1 : last]]
    margin = min((len(line) - len(line.lstrip(" ")) for line in lines if line), default=0)
    for number, line in enumerate(lines, first):
        mark, style = (">", "bold") if number == place.line else (" ", "dim")
        code = report_words.one_line(line[margin:])
        yield Text(f"{mark} {number:>{len(str(last))}} | {code}", style)
