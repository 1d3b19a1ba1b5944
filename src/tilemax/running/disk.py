"""Whether the scratch folder's disk has room. Without it, a run says nothing about a program."""

import errno
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from tilemax.errors import TilemaxError
from tilemax.phrase import Phrase

PROBE_BYTES = 16 << 10  # a few blocks; a disk that has fewer may have refused a write
BUILD_BYTES = 64 << 20  # a compiler that fills the disk removes its files again
LEAST_FREE_BYTES = 16 * PROBE_BYTES  # so that no worker's probe takes the room that a run needs
OUT_OF_ROOM = (errno.ENOSPC, errno.EDQUOT)
SAYS_SO = re.compile(r"(?i)no space left on device|quota exceeded|not enough space on the disk")


class DiskFull(TilemaxError):
    """Our trouble, and never a learner's verdict."""

    def __init__(self) -> None:
        super().__init__(
            Phrase(
                "the disk of the temporary folder is full, which says nothing about the program; "
                "free some space, or set {variable} to a folder on another disk",
                variable="TEMP" if os.name == "nt" else "TMPDIR",
            )
        )


def raise_if_full(error: Exception) -> None:
    """The error of a copied tree has no number, only the words."""
    if isinstance(error, OSError) and (error.errno in OUT_OF_ROOM or SAYS_SO.search(str(error))):
        raise DiskFull from None


class Disk:
    """Once full, it counts as full for good, since any run under way may have met that."""

    def __init__(self) -> None:
        self.was_full = False

    def ensure_room(self, folder: Path, messages: str) -> None:
        """After a run. It writes, since quotas and inodes do not show in the free space."""
        total, _, free = shutil.disk_usage(folder)
        if free < LEAST_FREE_BYTES < total:  # some file systems tell neither
            self.was_full = True
        probe = folder / "room"
        try:
            probe.write_bytes(bytes(BUILD_BYTES if SAYS_SO.search(messages) else PROBE_BYTES))
        except OSError as error:
            self.was_full = self.was_full or error.errno in OUT_OF_ROOM
        with suppress(OSError):
            probe.unlink()
        if self.was_full:
            raise DiskFull
