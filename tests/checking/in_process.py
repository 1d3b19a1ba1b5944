"""A runner without processes, and the checker on boards that are mined once."""

import builtins
import io
import sys
from contextlib import redirect_stdout
from functools import cache
from unittest.mock import patch

from tilemax import Board
from tilemax.checking.checker import Checker, Plan, Settings
from tilemax.checking.runner import Outcome
from tilemax.source import Language, Source

plan = cache(Plan)


class InProcess:
    """Runs Python source, or else `function`, from a board to what is printed or to an Outcome."""

    def __init__(self, function=None, read_ahead=0):
        self.function, self.read_ahead = function, read_ahead
        self.boards = []

    def build(self, source, meanwhile=bool):
        if source is None:
            return self
        code = compile(source.text, source.name, "exec")
        return InProcess(cache(lambda board: execute(code, board)), self.read_ahead)

    def run(self, inputs, limits, with_file=True):
        waiting = []
        for text in inputs:
            waiting.append(text)
            if len(waiting) > self.read_ahead:
                yield self.run_one(waiting.pop(0))
        yield from map(self.run_one, waiting)

    def run_one(self, text):
        self.boards.append(Board.parse(text))
        result = self.function(self.boards[-1])
        return result if isinstance(result, Outcome) else Outcome(f"{result}\n")


def execute(code, board):
    stdin = io.TextIOWrapper(io.BytesIO(f"{board}\n".encode()))
    with patch.object(sys, "stdin", stdin), redirect_stdout(io.StringIO()) as output:
        try:
            exec(code, {"__name__": "__main__", "__builtins__": builtins})
        except Exception as error:
            return Outcome(output.getvalue(), repr(error), exit_code=1)
    return Outcome(output.getvalue())


def check_in_process(program, **options):
    """`program` is Python source, a function or an InProcess runner."""
    source = Source("a.py", Language.PYTHON, program) if isinstance(program, str) else None
    runner = program if isinstance(program, InProcess) else InProcess(program)
    settings = Settings(**{"boards": 100, **options})
    return Checker(runner, source, settings, plan(settings.seed, settings.moves)).check()
