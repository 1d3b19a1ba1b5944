"""A started command and all its descendants, as the supervisor sees them."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

import psutil

PR_SET_CHILD_SUBREAPER = 36


def adopt_orphans() -> None:
    """Makes this process the parent of any descendant that detaches itself, where Linux allows."""
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


class ProcessTree:
    """Every descendant of this process counts as the command's, so there is one at a time."""

    def __init__(self, root: subprocess.Popen[bytes]) -> None:
        self.root = root
        self.members: set[psutil.Process] = set()
        self.ended = threading.Event()
        threading.Thread(target=self.wait_without_reaping, daemon=True).start()

    def wait_without_reaping(self) -> None:
        """Until the root is reaped, no other process or group can be given its number."""
        with suppress(OSError, psutil.Error):
            if sys.platform == "win32":  # the open handle keeps the number
                self.root.wait()
            elif hasattr(os, "waitid"):
                os.waitid(os.P_PID, self.root.pid, os.WEXITED | os.WNOWAIT)
            else:
                while psutil.Process(self.root.pid).status() != psutil.STATUS_ZOMBIE:
                    time.sleep(0.002)
        self.ended.set()

    def find_members(self) -> None:
        with suppress(psutil.Error):
            self.members.update(psutil.Process().children(recursive=True))

    def resident_bytes(self) -> int:
        total = 0
        for member in list(self.members):
            try:
                total += member.memory_info().rss
            except psutil.Error:
                self.members.discard(member)
        return total

    def cpu_seconds(self) -> float:
        total = 0.0
        for member in self.members:
            with suppress(psutil.Error):
                total += sum(member.cpu_times()[:2])
        return total

    def kill(self) -> None:
        if not self.ended.is_set():
            self.find_members()
        if sys.platform == "win32":
            self.root.kill()
        else:
            for kill in (os.killpg, os.kill):
                with suppress(OSError):
                    kill(self.root.pid, signal.SIGKILL)
        self.kill_members()
        self.ended.wait()
        self.root.wait()
        while sys.platform != "win32" and has_children():
            self.find_members()
            self.kill_members()

    def kill_members(self) -> None:
        while self.members:
            with suppress(psutil.Error):
                self.members.pop().kill()  # psutil first checks that the number is still theirs


def has_children() -> bool:
    """Reaps those that have ended."""
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            continue
    except ChildProcessError:
        return False
    return True
