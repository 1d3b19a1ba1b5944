"""Many runs in one process, for the stages after the verdict, where starting one takes longest."""

import re
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from itertools import islice
from typing import NamedTuple

from tilemax.checking.batches import run_batches
from tilemax.checking.runner import INPUT_FILE, Input, Limits, Outcome, Program
from tilemax.code.outline import Code
from tilemax.code.probes import INSTRUMENTS
from tilemax.code.trial import Row
from tilemax.search.machine import usable_cores
from tilemax.watching.trace import REQUEST_FILE, Request

LARGEST_SIZE = 8  # on a larger board, the start is the lesser part of a run
# Of the runs that a process has for a mender; a caller that stops early mostly stops very early.
FIRST_SHARE, LATER_SHARE = 1 / 6, 1 / 2
MOST_SECONDS = 5  # for all of them


class Harness(NamedTuple):
    """The program that runs a mender's variants, and the one variant that it is to run."""

    program: Program
    code: Code
    selector: str


class WarmProgram:
    """Whatever does not plainly end with one number is run again in a process of its own."""

    def __init__(self, harness: Harness, fresh: Callable[[], Program]) -> None:
        self.harness, self.fresh = harness, fresh
        self.is_usable = True
        self.known: dict[Input, Outcome] = {}

    def run(self, inputs: Iterable[Input], limits: Limits) -> Generator[Outcome]:
        remaining, share = iter(inputs), FIRST_SHARE
        at_once = INSTRUMENTS[self.harness.code.source.language].runs_at_once
        while wave := list(islice(remaining, usable_cores() * int(share * at_once))):
            self.run_wave(wave, limits)
            others = [given for given in wave if given not in self.known]
            with closing(self.fresh_outcomes(others, limits)) as fresh:
                yield from (self.known.get(given) or next(fresh) for given in wave)
            share = LATER_SHARE

    def fresh_outcomes(self, inputs: list[Input], limits: Limits) -> Generator[Outcome]:
        """A generator, so that nothing is built unless it is needed."""
        yield from self.fresh().run(inputs, limits)

    def run_wave(self, inputs: list[Input], limits: Limits) -> None:
        if not self.is_usable:
            return
        wave = [given for given in inputs if is_small(given) and given not in self.known]
        cores = min(usable_cores(), len(wave))
        parts = [wave[first::cores] for first in range(cores)]
        program, code, selector = self.harness
        rows = [[Row(selector, g.text, request_in(g), fuel=1) for g in part] for part in parts]
        brief = limits._replace(seconds=min(limits.seconds, MOST_SECONDS))
        with closing(run_batches(program, code, rows, brief)) as batches:
            for part, (results, outcome) in zip(parts, batches, strict=True):
                if len(results) != len(part):  # the process was lost, or its trace was cut
                    self.is_usable = False
                    continue
                for given, (printed, _, trace) in zip(part, results, strict=True):
                    if re.fullmatch("-?[0-9]{1,30}", printed) or (trace and may_exit(given)):
                        seconds = outcome.seconds / len(part)
                        self.known[given] = Outcome(printed, seconds=seconds, trace=trace)


def is_small(given: Input) -> bool:
    return INPUT_FILE in dict(given.files) and given.text.count("\n") <= LARGEST_SIZE + 1


def request_in(given: Input) -> str:
    return dict(given.files).get(REQUEST_FILE) or Request(1, 0).text()


def may_exit(given: Input) -> bool:
    return Request.allows_exit(request_in(given))
