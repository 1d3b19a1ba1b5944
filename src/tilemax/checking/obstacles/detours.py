"""A runner that gives a program the input it expects, and picks the answer out of its output."""

import re
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from typing import NamedTuple

from tilemax.checking.runner import INPUT_FILE, Input, Limits, Outcome, Program, Runner
from tilemax.problems import OneMove
from tilemax.source import Source

NUMBER = re.compile(r"(?<![0-9.])(-?[0-9]{1,30})(?:\.0*)?(?![0-9.])")


def last_number(output: str) -> str:
    return number_in(output.rstrip().rpartition("\n")[2]) or output


def first_line_number(output: str) -> str:
    return number_in(output.lstrip().partition("\n")[0]) or output


def number_in(line: str) -> str:
    return "".join(str(int(number)) for number in NUMBER.findall(line[-200:])[-1:])


class Detour(NamedTuple):
    with_count: bool = False  # a line with 1 comes before the board
    answer_in: Callable[[str], str] = str
    problem: OneMove | None = None  # that it solves, in place of the one that was asked for


class DetouredProgram(NamedTuple):
    program: Program
    detour: Detour

    def run(self, inputs: Iterable[Input], limits: Limits) -> Generator[Outcome]:
        with closing(self.program.run(map(self.adapted, inputs), limits)) as outcomes:
            for outcome in outcomes:
                yield outcome._replace(output=self.detour.answer_in(outcome.output))

    def adapted(self, given: Input) -> Input:
        if not self.detour.with_count:
            return given
        files = dict(given.files)
        if INPUT_FILE in files:
            files[INPUT_FILE] = "1\n" + files[INPUT_FILE]
        return given._replace(text="1\n" + given.text, files=tuple(files.items()))


class DetouredRunner(NamedTuple):
    runner: Runner
    detour: Detour

    def build(self, source: Source | None, meanwhile: Callable[[], bool] = bool) -> Program:
        return DetouredProgram(self.runner.build(source, meanwhile), self.detour)
