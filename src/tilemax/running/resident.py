"""A command that stays, and does one job for each line that it is sent.

It writes the line `done 0` once it is ready, and `done STATUS` after each job. A
job reads and writes files in the run's folder. Between jobs the command is suspended.
"""

import os
import sys
import threading
from contextlib import suppress
from queue import Empty, Queue

import psutil

from tilemax.running.protocol import Request

if sys.platform == "win32":
    from tilemax.running.windows import ProcessTree, open_to_append
else:
    from tilemax.running.posix import ProcessTree, open_to_append

LONGEST_REPLY = 100  # bytes


class Resident:
    def __init__(self, request: Request) -> None:
        self.command = request.command
        (stdin, orders), (replies, stdout) = os.pipe(), os.pipe()
        self.orders = open(orders, "wb", buffering=0)  # noqa: SIM115
        self.replies: Queue[bytes] = Queue()  # a SimpleQueue can outwait its timeout
        threading.Thread(target=self.read, args=(replies,), daemon=True).start()
        with (
            open(stdin, "rb") as source,
            open(stdout, "wb") as output,
            open_to_append(request.stderr) as errors,
        ):
            self.tree = ProcessTree(request.command, [source, output, errors])
        self.own_processes: set[psutil.Process] = set()  # once it is ready
        self.reply = b""

    def read(self, descriptor: int) -> None:
        """Until a line comes unasked, so that a flood is not kept."""
        with open(descriptor, "rb") as replies:
            while (line := replies.readline(LONGEST_REPLY)) and self.replies.empty():
                self.replies.put(line)
        self.replies.put(line and b"unasked")

    def has_replied(self, seconds: float) -> bool:
        with suppress(Empty):
            self.reply = self.replies.get(timeout=seconds)
            return True
        return False

    @property
    def status(self) -> int | None:
        """None if the line is not the resident's own, as when a program writes past its stream."""
        word, _, number = self.reply.strip().partition(b" ")
        return int(number) if word == b"done" and number.isdigit() else None

    def processes(self) -> set[psutil.Process]:
        self.tree.members.clear()
        self.tree.find_members()
        return set(self.tree.members)

    def send(self, order: str) -> None:
        self.own_processes = self.own_processes or self.processes()
        for process in self.own_processes:
            with suppress(psutil.Error):
                process.resume()
        with suppress(OSError):  # the missing reply tells
            self.orders.write(f"{order}\n".encode())

    def rest(self) -> bool:
        """False if the job has left a process behind."""
        for process in self.own_processes:
            with suppress(psutil.Error):
                process.suspend()
        return self.processes() == self.own_processes

    def end(self) -> int:
        """Gives its exit code."""
        self.tree.kill()
        self.orders.close()
        return self.tree.root.returncode
