"""A progress bar on standard error, drawn only on a terminal."""

from __future__ import annotations

import sys

from tilemax.cli.streams import open_console

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rich.progress import Progress


class Meter:
    """Appears at the first `show`, and leaves nothing behind when closed."""

    def __init__(self) -> None:
        self.bar: Progress | None = None

    def show(self, text: str, done: float) -> None:
        if not sys.stderr.isatty():
            return
        if self.bar is None:
            from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

            self.bar = Progress(
                TextColumn("{task.description}", markup=False),
                BarColumn(bar_width=16),
                TaskProgressColumn(),
                console=open_console(stderr=True),
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
            )
            self.task = self.bar.add_task(text, total=1.0)
            self.bar.start()
        self.bar.update(self.task, description=text, completed=done, refresh=True)

    def close(self) -> None:
        if self.bar:
            self.bar.stop()
            self.bar = None
