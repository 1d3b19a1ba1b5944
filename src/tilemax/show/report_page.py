"""The report of `check` as one page that needs no other file."""

from collections.abc import Iterator
from html import escape
from string import Template

from tilemax.checking.report import Counterexample, Report
from tilemax.checking.runner import Verdict
from tilemax.errors import escape as spelled_out
from tilemax.finding import Finding, Picture, evidence_of
from tilemax.messages import report as words
from tilemax.show import report_words
from tilemax.show.page import asset, draw_page
from tilemax.show.palette import colours_of
from tilemax.show.steps import tell_story
from tilemax.source import Source, lines_of


def draw_report(report: Report, lang: str) -> str:
    source = "".join(source_section(report, report.source)) if report.source else ""
    title = spelled_out(report.source.name) if report.source else report.verdict
    return whole_page(title, report_html(report, lang), lang, source)


def whole_page(title: str, body: str, lang: str, source: str = "") -> str:
    """`title` is text; `body` and `source` are HTML."""
    return Template(asset("report.html")).substitute(
        lang=lang,
        title=escape(title),
        style=asset("theme.css") + asset("report.css"),
        report=body,
        source=source,
    )


def report_html(report: Report, lang: str) -> str:
    """Everything but the source. A link to `#line-7` means that line of it."""
    outcome = "accepted" if report.verdict is Verdict.AC else "rejected"
    parts = [tag("h1", report_words.headline(report, lang), outcome)]
    parts += (tag("p", sentence) for sentence in report_words.score(report, lang))
    for number, finding in enumerate(report.findings, 1):
        parts += finding_section(finding, number, report, lang)
    if sentence := report_words.behind_obstacles(report, lang):
        parts.append(tag("h2", sentence))
    report = report.behind or report
    if mistake := report_words.likely_mistake(report, lang):
        parts.append(tag("h2", mistake))
    parts += (tag("p", sentence) for sentence in report_words.advice(report, lang))
    if message := report_words.message_lines(report, lang):
        parts.append(tag("pre", "\n".join(message)))
    if report.counterexample:
        parts += counterexample_section(report, report.counterexample, lang)
    return "\n".join(parts)


def tag(name: str, text: str, kind: str = "") -> str:
    attribute = f' class="{kind}"' if kind else ""
    return f"<{name}{attribute}>{escape(text)}</{name}>"


def finding_section(finding: Finding, number: int, report: Report, lang: str) -> Iterator[str]:
    evidence = evidence_of(finding)
    yield '<section class="finding">'
    yield tag("h2", f"{number}. {report_words.title_of(finding, lang)}")
    yield tag("p", spelled_out(evidence.summary.say(lang)), "summary")
    yield '<div class="boards">'
    for picture in evidence.pictures:
        yield "".join(board_table(picture, finding.direction, evidence.lane, lang))
    yield "</div>"
    yield from (tag("p", remark) for remark in report_words.remarks_on(finding, report, lang))
    if (place := evidence.place) and report.source:
        where = report_words.describe_place(place, report.source.name, lang)
        yield f'<p><a href="#line-{place.line}">{escape(where)}</a></p>'
        code = "".join(lines_of(report.source)[place.line - 1 : place.line]).strip()
        yield tag("pre", f"{place.line} | {report_words.one_line(code)}", "blamed")
    yield "</section>"


def board_table(
    picture: Picture, direction: str | None, lane: int | None, lang: str
) -> Iterator[str]:
    size = len(picture.rows)
    yield f'<table class="board{" large" * (size > 6)}">{tag("caption", picture.caption.say(lang))}'
    for row, tiles in enumerate(picture.rows):
        yield "<tr>"
        for column, tile in enumerate(tiles):
            is_aside = lane is not None and lane != (row if direction in ("L", "R") else column)
            kinds = "marked " * (row * size + column in picture.marked) + "aside" * is_aside
            fill, ink = colours_of(tile)
            style = f' style="background:{fill};color:{ink}"' if tile else ""
            yield f'<td class="{kinds.strip()}"{style}>{tile or ""}</td>'
        yield "</tr>"
    yield "</table>"


def counterexample_section(report: Report, found: Counterexample, lang: str) -> Iterator[str]:
    yield '<section class="counterexample">'
    yield from (tag("h2", s) for s in report_words.counterexample_heading(report, found, lang))
    yield tag("pre", str(found.board), "input")
    yield tag("pre", "\n".join(report_words.answer_lines(report, found, lang)))
    if report.verdict is Verdict.WA and found.line:
        heading = words.HOW_TO_MAKE.say(lang, expected=found.expected)
        page = draw_page(tell_story(found.board, found.line), lang)
        yield tag("h2", heading)
        yield f'<iframe title="{escape(heading)}" srcdoc="{escape(page)}"></iframe>'
    elif report.verdict is Verdict.WA:
        yield tag("p", words.NO_LINE.say(lang))
    yield "</section>"


def source_section(report: Report, source: Source) -> Iterator[str]:
    places = list(filter(None, (evidence_of(finding).place for finding in report.findings)))
    yield f'<section class="source">{tag("h2", spelled_out(source.name))}<ol>'
    for number, line in enumerate(lines_of(source), 1):
        is_near = any(place.first_line <= number <= place.last_line for place in places)
        kind = "blamed" if any(place.line == number for place in places) else "near" * is_near
        code = escape(spelled_out(line.expandtabs(4)))
        yield f'<li id="line-{number}" class="{kind}">{code}</li>\n'
    yield "</ol></section>"
