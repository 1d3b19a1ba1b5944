"""Builds and runs inside bubblewrap. docs/grading.md says what that does and does not stop."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from glob import glob
from itertools import cycle
from pathlib import Path
from random import randrange
from typing import NamedTuple

from tilemax.checking.exit_codes import SIGNALS
from tilemax.checking.runner import Limits, Outcome
from tilemax.errors import TilemaxError
from tilemax.phrase import Phrase
from tilemax.running.discovery import find_tool
from tilemax.running.pool import clear_errors
from tilemax.running.worker import Batch, Job, Worker, cannot_run

SYSTEM = ("/usr", "/bin", "/sbin", "/lib*", "/nix/store")
SETTINGS = ("/etc/alternatives", "/etc/ld.so.cache", "/etc/java*", "/etc/crypto-policies")
SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin"
ISOLATION = (
    "--unshare-pid --unshare-net --unshare-ipc --unshare-uts --die-with-parent --cap-drop ALL "
    "--proc /proc --dev /dev --remount-ro /dev"
)
OWN_ERRORS = ("bwrap: ", "prlimit: ", "setpriv: ")
MOST_PROCESSES = 512  # threads count too, and a compiler starts some for each core
MOST_FILE_BYTES, MOST_FOLDER_BYTES = 64 << 20, 256 << 20
APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
APPARMOR_REMEDY = (
    "sudo apt install apparmor-profiles && "
    "sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/ && "
    "sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict"
)
SPARE_USERS = range(60600, 61100)  # numbers that neither distributions nor systemd hand out


class Sandbox:
    def __init__(self, private: Iterable[str | Path]) -> None:
        """`private` files and folders stay hidden, even if they lie in a toolchain's folder."""
        is_root = user_on_linux() == 0
        self.private = {Path(os.path.realpath(path)) for path in (Path.home(), *private)}
        self.bwrap, self.prlimit = required("bwrap"), required("prlimit")
        # Root is exempt from the bound on processes, so each program becomes a user of its own.
        self.setpriv = required("setpriv") if is_root else None
        first = randrange(len(SPARE_USERS))
        self.users = cycle([*SPARE_USERS[first:], *SPARE_USERS[:first]])
        self.system = [Path(path) for pattern in (*SYSTEM, *SETTINGS) for path in glob(pattern)]
        self.go_cache: Path | None = None
        self.try_out()

    def share_go_cache(self, build: Path) -> None:
        """That of a build of ours, for later ones to read, since Go compiles its library too."""
        if (cache := build / ".cache" / "go-build").is_dir():
            for path in (cache, *cache.rglob("*")):
                path.chmod(0o755)
            self.go_cache = cache

    def try_out(self) -> None:
        with clear_errors(), tempfile.TemporaryDirectory(prefix="tilemax-") as folder:
            job = self.around("/bin/sh").enclosed(
                Job(["/bin/sh", "-c", "(exit) & wait $!"], Path(folder), {})
            )
            done = subprocess.run(
                job.command, env=job.environment, stdin=subprocess.DEVNULL, capture_output=True
            )
        cause = done.stderr.decode(errors="replace").strip()[:200]
        if done.returncode and is_stopped_by_apparmor():
            raise TilemaxError(
                Phrase(
                    "AppArmor stops the sandbox ({cause}); allow bubblewrap alone with: {commands}",
                    cause=cause,
                    commands=APPARMOR_REMEDY,
                )
            )
        if done.returncode:
            raise no_sandbox(cause)

    def around(self, tool: str, build: Path | None = None) -> "Enclosure":
        """For one program, which may read its toolchain and its own build."""
        real = os.path.realpath(tool) if os.path.isabs(tool) else tool
        # A link may also lie among the folders, as sdkman's `current` does.
        installation = sorted({*installation_of(tool), *installation_of(real)})
        visible, cache = [*self.system], self.go_cache if Path(tool).name == "go" else None
        for path in installation:
            if not any(map(path.is_relative_to, visible)):
                visible.append(path)
        hidden: list[Path] = []
        for path in sorted(self.private.difference(visible)):
            if any(map(path.is_relative_to, visible)) and not any(map(path.is_relative_to, hidden)):
                hidden.append(path)
        # A toolchain may in turn lie in a hidden folder.
        visible += [p for p in installation if any(map(p.is_relative_to, hidden))]

        options = [self.bwrap, *ISOLATION.split()]
        for path in sorted({*visible, *hidden, *filter(None, [build, cache])}):
            options += way_to(path) + (hiding(path) if path in hidden else self.showing(path))
        entry = [self.prlimit, f"--nproc={MOST_PROCESSES}", f"--fsize={MOST_FILE_BYTES}", "--"]
        user = next(self.users) if self.setpriv else None
        if self.setpriv:
            options += ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
            entry[:0] = [self.setpriv, f"--reuid={user}", f"--regid={user}", "--clear-groups"]
        sealed = ["/", *(str(path) for path in hidden if path.is_dir())]
        closing = [word for path in sealed for word in ("--remount-ro", path)]
        environment = {"PATH": f"{os.path.dirname(tool)}:{SYSTEM_PATH}"}
        # Go 1.19 would take a package that it cannot add to its index there for a missing one.
        environment |= {"GOCACHE": str(cache), "GODEBUG": "goindex=0"} if cache else {}
        return Enclosure(options, [*closing, "--", *entry], environment, user)

    def showing(self, path: Path) -> list[str]:
        if path in self.system and path.is_symlink() and path.parent == Path("/"):
            return ["--symlink", os.readlink(path), str(path)]  # a mount costs more, on every run
        return ["--ro-bind-try", str(path), str(path)]


class Enclosure(NamedTuple):
    before_folder: list[str]  # of the command line
    after_folder: list[str]
    environment: dict[str, str]
    user: int | None

    def enclosed(self, job: Job) -> Job:
        folder = str(job.folder)
        if self.user and sys.platform == "linux":
            os.chmod(folder, 0o755)
            for parent, folders, files in os.walk(folder):
                for name in (".", *folders, *files):
                    os.chown(os.path.join(parent, name), self.user, -1, follow_symlinks=False)
        mount = [*way_to(job.folder), "--bind", folder, folder, "--chdir", folder]
        return job._replace(
            command=[*self.before_folder, *mount, *self.after_folder, *job.command],
            environment={**self.environment, "HOME": folder},
            folder_bytes=MOST_FOLDER_BYTES,
            inherits_environment=False,
        )

    def run(self, job: Job, limits: Limits, batch: Batch, worker: Worker) -> Outcome:
        outcome = worker.run(self.enclosed(job), limits, batch)
        if outcome.exit_code and outcome.errors.startswith(OWN_ERRORS):  # it never started
            raise cannot_run(outcome.errors[:200])
        signal = outcome.exit_code - 128  # bubblewrap passes a signal on as shells do
        return outcome._replace(exit_code=-signal) if signal in SIGNALS else outcome


def no_sandbox(cause: str) -> TilemaxError:
    return TilemaxError(
        Phrase(
            "there is no sandbox here ({cause}); to run the code with your own rights, "
            "use --no-sandbox",
            cause=cause,
        )
    )


def is_stopped_by_apparmor() -> bool:
    """As on Ubuntu from 24.04."""
    return APPARMOR_SWITCH.is_file() and APPARMOR_SWITCH.read_text().strip() == "1"


def user_on_linux() -> int:
    if sys.platform == "linux":
        return os.geteuid()
    raise no_sandbox(Phrase("it needs Linux"))


def required(name: str) -> str:
    if found := find_tool([name]):
        return found
    package = "bubblewrap" if name == "bwrap" else "util-linux"
    raise no_sandbox(Phrase("{package} is not installed", package=package))


def way_to(path: Path) -> list[str]:
    """The folders that bubblewrap would make by itself are closed to another user."""
    return [word for folder in reversed(path.parents[:-1]) for word in ("--dir", str(folder))]


def hiding(path: Path) -> list[str]:
    return ["--tmpfs", str(path)] if path.is_dir() else ["--ro-bind", os.devnull, str(path)]


def installation_of(tool: str) -> Iterator[Path]:
    """What a program needs to start: the folder above its `bin`, for each link that leads to it."""
    if not os.path.isabs(tool):
        return
    if tool == sys.executable:
        yield Path(sys.base_prefix)
    path, home = Path(tool), Path.home()
    while True:
        prefix = path.parent.parent
        if path.parent.name != "bin":
            yield path
        elif home.is_relative_to(prefix) or prefix == home / ".local":  # these hold much else
            yield from (path, prefix / "lib")
        else:
            yield prefix
        if not path.is_symlink():
            return
        path = Path(os.path.normpath(path.parent / os.readlink(path)))
