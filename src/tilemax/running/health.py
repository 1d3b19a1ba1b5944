"""Which toolchains have been seen to work, and which not."""

import threading
from collections import defaultdict
from collections.abc import Callable

from tilemax.errors import TilemaxError
from tilemax.phrase import Phrase
from tilemax.running.toolchains import Installed
from tilemax.source import Language


class BrokenToolchain(TilemaxError):
    pass


class Health:
    def __init__(self) -> None:
        self.working: set[str] = set()
        self.faults: dict[str, tuple[Language, Phrase]] = {}
        self.locks: dict[str, threading.Lock] = defaultdict(threading.Lock)

    def prove(
        self, language: Language, installed: Installed, find_fault: Callable[[], str | None]
    ) -> None:
        """Each is tried once. Raises BrokenToolchain."""
        tool = installed.tool
        with self.locks[tool]:
            if tool not in self.working and tool not in self.faults:
                if fault := find_fault():
                    message = Phrase(
                        "{tool} fails even on a tiny program of ours ({cause}), so this says "
                        "nothing about your program; {remedy}",
                        tool=tool,
                        cause=" ".join(fault.split())[:300],
                        remedy=installed.toolchain.remedy,
                    )
                    self.faults[tool] = language, message
                else:
                    self.working.add(tool)
        if tool in self.faults:
            raise BrokenToolchain(self.faults[tool][1])

    def fault_in(self, language: Language) -> TilemaxError | None:
        faults = list(self.faults.values())
        return next((TilemaxError(message) for own, message in faults if own is language), None)
