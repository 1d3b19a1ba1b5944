"""The `check` command, beside its floor: a plain build and a parallel loop over its boards."""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from bench.measure import Setup, Table, agree, milliseconds, text_of
from bench.versions import ROOT, Version
from tilemax.cases.contest import Case
from tilemax.checking.settings import DEFAULT_BOARDS, Plan
from tilemax.search.machine import usable_cores

PROGRAMS = ROOT / "tests" / "checking" / "programs"
RIGHT = [PROGRAMS / name for name in ("flags.cpp", "Game.java", "pointer.py")]
MISTAKEN = ROOT / "bench" / "programs" / "wrong"
EXAMPLE = ROOT / "examples" / "wrong_solution.py"
REPEATS = 3
IN_THE_LIBRARY = """
import sys, timeit
from tilemax import check
EXAMPLE = sys.argv[1]
print(min(timeit.repeat(lambda: {call}, "import gc; gc.enable()", repeat=3, number=1)))
"""
# Prints the most that the process itself held, in KB, without the programs that it ran.
# A child's peak starts at its parent's size, so it is forked from a small one.
WITH_PEAK = """
import os, resource, sys
if os.fork():
    sys.exit(os.waitstatus_to_exitcode(os.wait()[1]))
from tilemax.cli import main
status = main()
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
sys.exit(status)
"""


class Cost(NamedTuple):
    seconds: float
    printed: str = ""


def cost_of(work: partial[str]) -> Cost:
    started = time.perf_counter()
    printed = work()
    return Cost(time.perf_counter() - started, printed)


def completed_check(version: Version, *arguments: object) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-c", WITH_PEAK, "check", *map(str, arguments)]
    return subprocess.run(command, env=version.environment, capture_output=True, text=True)


def run_check(version: Version, status: int, *arguments: object) -> str:
    done = completed_check(version, *arguments)
    if done.returncode != status:
        sys.exit(done.stdout + done.stderr)
    return done.stdout


def run_plainly(source: Path, cases: list[Case]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        binary = os.path.join(folder, "program")
        package = "".join(f"{name}." for name in re.findall(r"package (.*);", source.read_text()))
        build, command = {
            ".c": (["gcc", "-O2", source, "-o", binary], [binary]),
            ".cpp": (["g++", "-O2", source, "-o", binary], [binary]),
            ".java": (
                ["javac", "-d", folder, source],
                ["java", "-cp", folder, package + source.stem],
            ),
            ".py": (["true"], [sys.executable, source]),
        }[source.suffix]
        subprocess.run(build, check=True)

        def run(case: Case) -> None:
            printed = subprocess.check_output(command, input=text_of(case.board), text=True)
            agree(source.name, int(printed), case.answer, case.board)

        with ThreadPoolExecutor(usable_cores()) as pool:
            list(pool.map(run, cases))
    return ""


def check(setup: Setup) -> Table:
    """Wall time of `tilemax check FILE` on right programs (best of three), and over the floor."""
    cases = list(Plan(0, 5).first(DEFAULT_BOARDS))
    yield ["program", "tilemax", "floor", *headings_for(setup)]
    for source in RIGHT:
        works = [partial(run_check, version, 0, source) for version in setup.versions]
        ours, *others = best_times([*works, partial(run_plainly, source, cases)])
        floor = f"{ours / others.pop():.2f}x"
        yield [source.name, milliseconds(ours), floor, *gains(ours, others)]


def best_times(works: list[partial[str]], repeats: int = REPEATS) -> list[float]:
    """By turns, so that all meet the same noise."""
    rounds = [[cost_of(work).seconds for work in works] for _ in range(repeats)]
    return list(map(min, zip(*rounds, strict=True)))


def wrong(setup: Setup) -> Table:
    """Median wall time of `tilemax check FILE` on the wrong programs of bench/programs."""
    return medians_by_language(setup, every=1)


def fix(setup: Setup) -> Table:
    """Median wall time of `tilemax check FILE --fix` on every second of the wrong programs."""
    return medians_by_language(setup, 2, "--fix")


def medians_by_language(setup: Setup, every: int, *options: str) -> Table:
    yield ["language", "programs", "tilemax", *headings_for(setup)]
    for suffix in (".py", ".cpp", ".java"):
        # An earlier commit that passes a wrong program has not done the work to compare with.
        sources = [
            source
            for source in sorted(MISTAKEN.glob(f"*{suffix}"))[::every]
            if not setup.earlier or completed_check(setup.earlier, source).returncode
        ]
        times = [
            best_times([partial(run_check, v, 1, source, *options) for v in setup.versions], 1)
            for source in sources
        ]
        ours, *others = map(statistics.median, zip(*times, strict=True))
        yield [suffix, str(len(sources)), milliseconds(ours), *gains(ours, others)]


def library(setup: Setup) -> Table:
    """`tilemax.check` on the example, in a process that has checked before (best of three)."""
    yield ["call", "tilemax", *headings_for(setup)]
    for call in ("check(EXAMPLE)", "check(EXAMPLE, fix=True)"):
        command = [sys.executable, "-c", IN_THE_LIBRARY.format(call=call), EXAMPLE]
        ours, *others = (
            float(subprocess.check_output(command, env=version.environment))
            for version in setup.versions
        )
        yield [f"`{call}`", milliseconds(ours), *gains(ours, others)]


def grading(setup: Setup) -> Table:
    """A class of the right Python, Java, C and C++ programs of the tests, in the sandbox."""
    yield ["files", "boards", "wall time", "own peak memory", *headings_for(setup)]
    sources = sorted(p for p in PROGRAMS.iterdir() if p.suffix in (".py", ".java", ".c", ".cpp"))
    for count, boards in ((2 * len(sources), DEFAULT_BOARDS), (10 * len(sources), 10)):
        with tempfile.TemporaryDirectory() as folder:
            for number, source in enumerate(islice(cycle(sources), count)):
                os.mkdir(student := os.path.join(folder, str(number)))
                # Or equal files would be checked once.
                Path(student, source.name).write_text(source.read_text() + "\n" * number)
            ours, *others = (
                cost_of(partial(run_check, version, 0, folder, "--boards", boards))
                for version in setup.versions
            )
        yield [
            *map(str, (count, boards)),
            milliseconds(ours.seconds),
            f"{int(ours.printed.split()[-1]) >> 10} MB",
            *gains(ours.seconds, [other.seconds for other in others]),
        ]


def headings_for(setup: Setup) -> list[str]:
    return [f"as fast as {version.name}" for version in setup.versions[1:]]


def gains(ours: float, others: list[float]) -> list[str]:
    return [f"{theirs / ours:.2f}x" for theirs in others]
