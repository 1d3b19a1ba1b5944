"""The steps as one picture. It uses no style sheet, which would leak into a notebook or a blog."""

from collections.abc import Iterator

from tilemax.board import Board
from tilemax.messages import drawing
from tilemax.show.palette import INK, colours_of
from tilemax.show.steps import Step, Story, Tile, tell_story

MARGIN, GUTTER, CAPTION, HEADER, LEGEND = 20, 22, 26, 36, 30
COLUMN_WIDTH = 900  # of a blog; two boards always share a row
PAPER, WELL, EMPTY, MUTED = "#fbfcfd", "#2b3344", "#3a4458", "#566074"
WINNER = "#ffd84d"
FONT = "Verdana, 'DejaVu Sans', sans-serif"
DIGIT_WIDTH = 0.72  # in ems, for the bold of both fonts
GAP = 4


def draw_board(board: Board) -> str:
    story = tell_story(board, "")
    pitch = pitch_of(story)
    plain = [tile._replace(wins=False) for tile in story.steps[0].tiles]
    side = pitch * story.size + GAP
    return document(side, side, "A board", list(draw_grid(plain, story.size, pitch)))


def draw_strip(story: Story, lang: str = "en") -> str:
    headline = story.headline(lang)
    pitch = pitch_of(story)
    side = pitch * story.size + GAP
    most_abreast = max(2, (COLUMN_WIDTH - 2 * MARGIN + GUTTER) // (side + GUTTER))
    rows = -(-len(story.steps) // most_abreast)
    abreast = -(-len(story.steps) // rows)
    row_height = CAPTION + side + GUTTER
    width = max(abreast * (side + GUTTER) - GUTTER, 11 * columns_of(headline), 200) + 2 * MARGIN
    height = HEADER + rows * row_height - GUTTER + LEGEND + 2 * MARGIN
    shapes = [
        f'<rect width="{width}" height="{height}" rx="12" fill="{PAPER}"/>',
        text(MARGIN, MARGIN + 16, headline, 18, INK, 'font-weight="bold"'),
    ]
    for step in story.steps:
        row, column = divmod(step.number, abreast)
        x, y = MARGIN + column * (side + GUTTER), MARGIN + HEADER + row * row_height
        shapes += draw_step(step, story.size, pitch, x, y, lang)
    shapes += draw_legend(MARGIN, height - MARGIN, lang)
    return document(width, height, headline, shapes)


def columns_of(words: str) -> int:
    return sum(1 if char.isascii() else 2 for char in words)


def pitch_of(story: Story) -> int:
    digits = max((len(str(tile.value)) for tile in story.steps[-1].tiles), default=1)
    return max(46 if story.size <= 6 else 32, round(digits * DIGIT_WIDTH * 9) + 2 * GAP)


def draw_step(step: Step, size: int, pitch: int, x: int, y: int, lang: str) -> Iterator[str]:
    yield text(x, y + 16, step.caption(lang), 14, MUTED)
    yield f'<g transform="translate({x} {y + CAPTION})">'
    yield from draw_grid(step.tiles, size, pitch)
    yield "</g>"


def draw_grid(tiles: list[Tile], size: int, pitch: int) -> Iterator[str]:
    side, by_cell = pitch - GAP, {tile.cell: tile for tile in tiles}
    yield square(0, 0, pitch * size + GAP, WELL)
    yield '<g text-anchor="middle" font-weight="bold">'
    for cell in range(size * size):
        x, y = GAP + cell % size * pitch, GAP + cell // size * pitch
        tile = by_cell.get(cell)
        if tile is None:
            yield square(x, y, side, EMPTY)
            continue
        fill, ink = colours_of(tile.value)
        font = round(min(side * 0.42, (side - GAP) / DIGIT_WIDTH / len(str(tile.value))), 1)
        yield square(x, y, side, fill)
        yield text(x + side / 2, y + side / 2 + font * 0.36, str(tile.value), font, ink)
        if tile.merged:
            yield corner(x + side, y, side // 4, ink)
        if tile.wins:
            yield square(x - 2, y - 2, side + 4, "none", f'stroke="{WINNER}" stroke-width="3"')
    yield "</g>"


def draw_legend(x: int, y: int, lang: str) -> Iterator[str]:
    yield square(x, y - 14, 16, "#c9d2e0")
    yield corner(x + 16, y - 14, 7, INK)
    yield text(x + 22, y - 2, drawing.MERGED.say(lang), 12, MUTED)
    yield square(x + 92, y - 16, 20, WELL)
    yield square(x + 95, y - 13, 14, "none", f'stroke="{WINNER}" stroke-width="2"')
    yield text(x + 118, y - 2, drawing.LARGEST.say(lang), 12, MUTED)


def corner(right: int, top: int, side: int, fill: str) -> str:
    return f'<path d="M{right - 2} {top + 2}v{side}l-{side} -{side}z" fill="{fill}"/>'


def square(x: int, y: int, side: int, fill: str, extra: str = "") -> str:
    return f'<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="4" fill="{fill}" {extra}/>'


def text(x: float, y: float, words: str, size: float, fill: str, extra: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size}" fill="{fill}" {extra}>{words}</text>'


def document(width: int, height: int, title: str, shapes: list[str]) -> str:
    root = (
        f'<svg xmlns="http://www.w3.org/2000/svg" data-generator="tilemax" role="img" '
        f'width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{FONT}">'
    )
    return "\n".join([root, f"<title>{title}</title>", *shapes, "</svg>\n"])
