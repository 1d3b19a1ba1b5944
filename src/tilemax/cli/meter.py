"""A progress bar on standard error, drawn only on a terminal."""

from __future__ import annotations

import sys
from time import monotonic

from tilemax.cli.streams import open_console

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rich.live import Live

SECONDS_BETWEEN_DRAWINGS = 0.05  # a drawing takes as long as several runs of a compiled program


class Meter:
    """Appears at the first `show`, and leaves nothing behind when closed."""

    def __init__(self) -> None:
        self.heading: list[str] = []  # lines above the bar
        self.live: Live | None = None
        self.text, self.drawn_at = "", 0.0

    def show(self, text: str, done: float) -> None:
        is_fresh = text == self.text and monotonic() - self.drawn_at < SECONDS_BETWEEN_DRAWINGS
        if is_fresh or not sys.stderr.isatty():
            return
        from rich.console import Group
        from rich.live import Live
        from rich.progress_bar import ProgressBar
        from rich.table import Table
        from rich.text import Text

        if self.live is None:
            console = open_console(stderr=True)
            self.live = Live(
                console=console, auto_refresh=False, transient=True, redirect_stdout=False
            )
            self.live.start()
        bar = Table.grid(padding=(0, 1))
        bar.add_row(Text(text), ProgressBar(1.0, done, width=16), Text(f"{done:.0%}"))
        room = max(0, self.live.console.height - 2)
        lines = [Text(line, no_wrap=True) for line in self.heading[:room]]
        self.live.update(Group(*lines, bar), refresh=True)
        self.text, self.drawn_at = text, monotonic()

    def close(self) -> None:
        if self.live:
            self.live.stop()
            self.live = None
