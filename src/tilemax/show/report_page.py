"""The report of `check` as one page that needs no other file."""

from collections.abc import Iterator
from itertools import count, groupby
from typing import NamedTuple

from tilemax.checking.report import Report
from tilemax.errors import escape
from tilemax.finding import Picture, evidence_of
from tilemax.messages import drawing, mending
from tilemax.messages import findings as finding_words
from tilemax.show.page import draw_page
from tilemax.show.palette import colours_of
from tilemax.show.rendering import render
from tilemax.show.sections import Boards, Diff, sections_of
from tilemax.source import Source, lines_of


def draw_report(report: Report, lang: str, **shown: bool) -> str:
    source = report.source
    return render(
        "report.html",
        lang,
        title=escape(source.name) if source else report.verdict,
        sections=report_html(report, lang, **shown),
        lines=list(marked_lines(report, source)) if source else [],
        other_files=other_files(source) if source else [],
    )


def report_html(report: Report, lang: str, **shown: bool) -> str:
    """Everything but the source. A link to `#line-7` means that line of it."""
    return render(
        "sections.html",
        lang,
        sections=sections_of(report, lang, **shown),
        labels=drawing.PLAYER,
        step_title=finding_words.STEP,
        new_number=count(1).__next__,
        colours_of=colours_of,
        marked_cells=marked_cells,
        sides_of=sides_of,
        mending=mending,
        draw_page=draw_page,
    )


def marked_cells(part: Boards, picture: Picture) -> Iterator[list[tuple[int, str]]]:
    """Each row's tiles, with their classes."""
    size = len(picture.rows)
    for row, tiles in enumerate(picture.rows):
        cells = []
        for column, tile in enumerate(tiles):
            kinds = ["marked"] if row * size + column in picture.marked else []
            if part.lane not in (None, row if part.direction in ("L", "R") else column):
                kinds.append("aside")
            cells.append((tile, " ".join(kinds)))
        yield cells


class SideLine(NamedTuple):
    sign: str
    number: str
    indent: int  # a page narrows it, and wraps a long line under its own start
    code: str


def sides_of(diff: Diff) -> Iterator[tuple[list[SideLine], list[SideLine]]]:
    """The old lines and the new ones of each place."""
    for is_gap, hunk in groupby(diff.lines, lambda line: "|" not in line[1]):
        if is_gap:
            continue
        lines = []
        for sign, text in hunk:
            number, _, code = text.partition("|")
            indent = len(code[1:]) - len(code[1:].lstrip(" "))
            lines.append(SideLine(sign, number.strip(), indent, code.strip()))
        old = [line for line in lines if line.sign != "+"]
        yield old, [line._replace(number="") for line in lines if line.sign != "-"]


def shown_lines(source: Source) -> list[str]:
    return [escape(line.expandtabs(4)) for line in lines_of(source)]


def marked_lines(report: Report, source: Source) -> Iterator[tuple[str, str]]:
    own = (e for e in map(evidence_of, report.findings) if e.source in (None, source))
    places = [evidence.place for evidence in own if evidence.place]
    for number, code in enumerate(shown_lines(source), 1):
        if any(place.line == number for place in places):
            yield code, "blamed"
        elif any(place.first_line <= number <= place.last_line for place in places):
            yield code, "near"
        else:
            yield code, ""


def other_files(source: Source) -> list[tuple[str, list[str]]]:
    parts = source.project.parts if source.project else ()
    return [
        (escape(part.path), shown_lines(source._replace(text=part.text)))
        for part in parts
        if part.path != source.name
    ]
