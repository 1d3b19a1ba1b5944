"""The `-o` option of `solve`, `replay` and `check`."""

import os
from collections.abc import Callable
from contextlib import suppress

from tilemax.cli.language import language
from tilemax.cli.saving import cannot_write, ensure_writable, save_file
from tilemax.errors import TilemaxError
from tilemax.phrase import Phrase
from tilemax.show.page import draw_page
from tilemax.show.steps import Story
from tilemax.show.svg import draw_strip

DRAWERS: dict[str, Callable[[Story, str], str]] = {
    ".svg": draw_strip,
    ".html": draw_page,
    ".htm": draw_page,
}
OUR_MARK = b'data-generator="tilemax"'


def extension(path: str) -> str:
    return os.path.splitext(path)[1].lower()


def ensure_drawable(path: str, boards: int, force: bool) -> None:
    if extension(path) not in DRAWERS:
        raise cannot_write(path, Phrase("the extension must be .svg or .html"))
    if boards > 1:
        raise TilemaxError(
            Phrase("-o draws one board, but the input has {boards} boards", boards=boards)
        )
    ensure_writable(path, replace=force or is_our_picture(path))


def ensure_page_writable(path: str, force: bool) -> None:
    if DRAWERS.get(extension(path)) is not draw_page:
        raise cannot_write(path, Phrase("the extension must be .html"))
    ensure_drawable(path, 1, force)


def is_our_picture(path: str) -> bool:
    if os.path.isfile(path):
        with suppress(OSError), open(path, "rb") as file:
            return OUR_MARK in file.read(100)
    return False


def write_picture(path: str, story: Story, force: bool) -> None:
    picture = DRAWERS[extension(path)](story, language())
    save_file(path, picture, replace=force or is_our_picture(path))
