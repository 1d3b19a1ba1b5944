"""Builds the probed copy on a spare core, while the program itself is being built."""

import threading
from collections.abc import Callable
from contextlib import suppress

from tilemax.checking.runner import Program, Runner
from tilemax.running.worker import Cancelled
from tilemax.source import Source

POLL_SECONDS = 0.01


class BuildsAhead:
    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.built: dict[Source | None, Program] = {}
        self.helper: threading.Thread | None = None
        self.abandoned = threading.Event()

    def prepare(self, make_source: Callable[[], Source | None]) -> None:
        def work() -> None:
            with suppress(Exception):  # if the copy is needed, it will fail again in the open
                if (source := make_source()) and source not in self.built:
                    self.built[source] = self.runner.build(source, self.go_on)

        if not (self.helper and self.helper.is_alive()):
            self.abandoned.clear()
            self.helper = threading.Thread(target=work, daemon=True)
            self.helper.start()

    def go_on(self) -> bool:
        if self.abandoned.wait(POLL_SECONDS):
            raise Cancelled
        return True

    def abandon(self) -> None:
        self.abandoned.set()

    def build(self, source: Source | None, meanwhile: Callable[[], bool] = bool) -> Program:
        while source and source.companions and self.helper and self.helper.is_alive():
            self.helper.join(POLL_SECONDS)  # on Windows, Ctrl-C does not end a wait
        return self.built.get(source) or self.runner.build(source, meanwhile)
