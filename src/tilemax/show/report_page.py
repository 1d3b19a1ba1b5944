"""The report of `check` as one page that needs no other file."""

from collections.abc import Iterator
from html import escape
from string import Template

from tilemax.checking.report import Report
from tilemax.errors import escape as spelled_out
from tilemax.finding import Picture, evidence_of
from tilemax.messages import drawing
from tilemax.messages import findings as finding_words
from tilemax.show.page import asset, draw_page
from tilemax.show.palette import colours_of
from tilemax.show.sections import (
    Block,
    Boards,
    Checklist,
    Diff,
    Prose,
    Quotation,
    Steps,
    Verbatim,
    sections_of,
)
from tilemax.source import Source, lines_of

DIFF_TAGS = {"-": "del", "+": "ins", " ": "span"}


def draw_report(report: Report, lang: str, **shown: bool) -> str:
    source = "".join(source_section(report, report.source)) if report.source else ""
    title = spelled_out(report.source.name) if report.source else report.verdict
    return whole_page(title, report_html(report, lang, **shown), lang, source)


def whole_page(title: str, body: str, lang: str, source: str = "") -> str:
    """`title` is text; `body` and `source` are HTML."""
    return Template(asset("report.html")).substitute(
        lang=lang,
        title=escape(title),
        style=asset("theme.css") + asset("report.css"),
        report=body,
        source=source,
    )


def report_html(report: Report, lang: str, **shown: bool) -> str:
    """Everything but the source. A link to `#line-7` means that line of it."""
    pieces = []
    for number, (kind, title, parts) in enumerate(sections_of(report, lang, **shown)):
        pieces.append(f'<section class="{kind if number else "verdict"}">')
        pieces += [tag("h2", title) if number else tag("h1", title, kind)] if title else []
        pieces += ("".join(html_of(part, lang, number)) for part in parts)
        pieces.append("</section>")
    return "\n".join(pieces)


def tag(name: str, text: str, kind: str = "") -> str:
    attribute = f' class="{kind}"' if kind else ""
    return f"<{name}{attribute}>{escape(text)}</{name}>"


def html_of(part: Block, lang: str, section: int) -> Iterator[str]:
    if isinstance(part, Prose):
        yield tag("pre" if isinstance(part, Verbatim) else "p", part.text, part.style)
    elif isinstance(part, Boards):
        yield '<div class="boards">'
        for picture in part.pictures:
            yield from board_table(picture, part.direction, part.lane, lang)
        yield "</div>"
    elif isinstance(part, Checklist):
        yield "<table>"
        for row in part.rows:
            name = escape(row.text)
            link = f'<a href="#line-{row.line}">{name}</a>' if row.line else name
            basis = f" {tag('small', row.basis)}" if row.basis else ""
            yield f'<tr class="{row.state}">{tag("th", row.label)}<td>{link}{basis}</td></tr>'
        yield "</table>"
    elif isinstance(part, Diff):
        yield '<pre class="diff">'
        yield from (tag(DIFF_TAGS[sign], f"{sign} {line}\n") for sign, line in part.lines)
        yield "</pre>"
    elif isinstance(part, Quotation):
        yield f'<p><a href="#line-{part.marked[0]}">{escape(part.heading)}</a></p><pre>'
        for number, code in part.lines.items():
            line = f"{number:>{len(str(max(part.lines)))}} | {code}\n"
            kind = "blamed" if number == part.marked[0] else "suspect" * (number in part.marked)
            yield tag("span", line, kind)
        yield "</pre>"
    elif isinstance(part, Steps):
        yield from stepper(part, lang, f"steps-{section}")
    else:
        page = draw_page(part.story, lang)
        yield tag("h2", part.heading)
        yield f'<iframe title="{escape(part.heading)}" srcdoc="{escape(page)}"></iframe>'


def stepper(part: Steps, lang: str, group: str) -> Iterator[str]:
    """Radio buttons choose the step, so arrow keys work and the page needs no script."""
    count = len(part.steps)
    yield f'<fieldset class="stepper">{tag("legend", part.heading)}'
    for number, step in enumerate(part.steps, 1):
        title = finding_words.STEP.say(lang, number=number, count=count)
        yield f'<input type="radio" name="{group}" id="{group}-{number}" aria-label="{title}"'
        yield f'{" checked" * (number == 1)}><label for="{group}-{number}">{number}</label>'
        yield f'<div class="step"><pre><a href="#line-{step.line}">{step.line}</a> | '
        yield f"{escape(step.code)}</pre>{tag('p', step.values, 'values')}"
        yield from (tag("p", note, "summary") for note in step.notes)
        old = part.steps[max(number - 2, 0)]
        is_same_list = old.lane_name == step.lane_name
        changed = (i for i, tile in enumerate(step.lane) if is_same_list and old.lane[i] != tile)
        yield f'<div class="boards"><table class="board">{tag("caption", step.lane_name)}<tr>'
        yield from cells_of(step.lane, dict.fromkeys(changed, "changed"))
        yield '</tr></table></div><p class="turn">'
        for other, name in ((number - 1, "back"), (number + 1, "next")):
            target = f' for="{group}-{other}"' if 0 < other <= count else ""
            yield f"<label{target}>{drawing.PLAYER[name].say(lang)}</label>"
        yield f"{title}</p></div>"
    yield "</fieldset>"


def cells_of(tiles: tuple[int, ...], kinds: dict[int, str]) -> Iterator[str]:
    for index, tile in enumerate(tiles):
        fill, ink = colours_of(tile)
        style = f' style="background:{fill};color:{ink}"' if tile else ""
        yield f'<td class="{kinds.get(index, "").strip()}"{style}>{tile or ""}</td>'


def board_table(
    picture: Picture, direction: str | None, lane: int | None, lang: str
) -> Iterator[str]:
    size = len(picture.rows)
    yield f'<table class="board{" large" * (size > 6)}">{tag("caption", picture.caption.say(lang))}'
    for row, tiles in enumerate(picture.rows):
        kinds = {}
        for column in range(size):
            is_aside = lane is not None and lane != (row if direction in ("L", "R") else column)
            kinds[column] = "marked " * (row * size + column in picture.marked) + "aside" * is_aside
        yield from ("<tr>", *cells_of(tiles, kinds), "</tr>")
    yield "</table>"


def source_section(report: Report, source: Source) -> Iterator[str]:
    own = (e for e in map(evidence_of, report.findings) if e.source in (None, source))
    places = [evidence.place for evidence in own if evidence.place]
    yield f'<section class="source">{tag("h2", spelled_out(source.name))}<ol>'
    for number, line in enumerate(lines_of(source), 1):
        is_near = any(place.first_line <= number <= place.last_line for place in places)
        kind = "blamed" if any(place.line == number for place in places) else "near" * is_near
        code = escape(spelled_out(line.expandtabs(4)))
        yield f'<li id="line-{number}" class="{kind}">{code}</li>\n'
    yield "</ol>"
    for part in source.project.parts if source.project else ():
        if part.path != source.name:
            lines = lines_of(source._replace(text=part.text))
            yield f"<details>{tag('summary', spelled_out(part.path))}<ol>"
            yield from (tag("li", spelled_out(line.expandtabs(4))) for line in lines)
            yield "</ol></details>"
    yield "</section>"
