"""The public `check`: its arguments, and the checker joined to the runner for processes."""

import os
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace

from tilemax.board import Board, as_board
from tilemax.cases.contest import contest_moves, limits_of, within_limits
from tilemax.checking.checker import check_source
from tilemax.checking.report import DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT, Report
from tilemax.checking.settings import DEFAULT_BOARDS, Settings
from tilemax.checking.subject import BuildsOnce
from tilemax.errors import TilemaxError, seconds, whole_number
from tilemax.phrase import Phrase
from tilemax.problems import problem_named
from tilemax.running.ahead import BuildsAhead
from tilemax.running.commands import Command
from tilemax.running.pool import Pool
from tilemax.running.runner import ProcessRunner
from tilemax.running.sandbox import Sandbox
from tilemax.running.source_files import read_source
from tilemax.search.driver import CONTEST_MOVES

Cases = Iterable[Board | Iterable[Iterable[int]]]
ProgressFunction = Callable[[str, float], object]


def check(
    source: str | os.PathLike[str] | None = None,
    *,
    run: str | None = None,
    moves: int = CONTEST_MOVES,
    boards: int = DEFAULT_BOARDS,
    cases: Cases = (),
    seed: int = 0,
    time_limit: float = DEFAULT_TIME_LIMIT,
    memory_limit: int = DEFAULT_MEMORY_LIMIT,
    strict: bool = False,
    sandbox: bool = False,
    fix: bool = False,
    format: str | None = None,
    pypy: bool = False,
    progress: ProgressFunction | None = None,
) -> Report:
    """Tests the program in the file `source`, or the command `run`.

    It runs `cases` first, and then `boards` boards of its own. `time_limit` is in seconds
    a board and `memory_limit` in MB. `progress` gets the stage and the share of it done.
    With `strict`, the verdict is the one that the contest would give. Without `sandbox`,
    the program has your own rights. With `fix`, a small fix is looked for too. `format` names
    a one-move problem to test it against. With `pypy`, Python is run by PyPy.
    """
    if (source is None) == (run is None):
        raise TilemaxError("name either a source file or a command to run")
    ensure_kind("source", source, isinstance(source, str | os.PathLike | None), "a path")
    ensure_kind("run", run, isinstance(run, str | None), "a command in a str")
    settings = settings_from(
        moves, boards, cases, seed, time_limit, memory_limit, strict, progress, format, pypy
    )
    return check_with(replace(settings, fix=bool(fix)), source, run, sandbox)


def check_with(
    settings: Settings, source: str | os.PathLike[str] | None, run: str | None, sandbox: bool
) -> Report:
    text = None if source is None else read_source(source)
    command = None if run is None else Command(run, sandbox)
    with closing(Pool()) as pool:
        runner = BuildsAhead(
            ProcessRunner(
                pool, command, Sandbox([pool.scratch]) if sandbox else None, settings.pypy
            )
        )
        builder = BuildsOnce(runner)
        report = check_source(
            builder, text, replace(settings, ahead=runner if pool.size > 1 else None)
        )
        if not settings.fix:
            return report.without_anatomy()
        from tilemax.mending.mender import mend

        return mend(builder, report, settings).without_anatomy()


def settings_from(
    moves: int,
    boards: int,
    cases: Cases,
    seed: int,
    time_limit: float,
    memory_limit: int,
    strict: bool,
    progress: ProgressFunction | None,
    format: str | None = None,
    pypy: bool = False,
) -> Settings:
    are_boards = isinstance(cases, Iterable) and not isinstance(cases, Board)
    ensure_kind("cases", cases, are_boards, "a sequence of boards")
    ensure_kind("progress", progress, progress is None or callable(progress), "a function")
    settings = Settings(
        moves=contest_moves(moves),
        boards=whole_number("boards", boards, 1),
        own_boards=tuple(map(as_board, cases)),
        seed=whole_number("the seed", seed, 0),
        time_limit=seconds("the time limit", time_limit),
        memory_limit=whole_number("the memory limit", memory_limit, 1),
        strict=bool(strict),
        runs_warm=True,
        pypy=bool(pypy),
        progress=Settings.progress if progress is None else progress,
    )
    problem = None if format is None else problem_named(format)
    if not all(within_limits(board, problem) for board in settings.own_boards):
        limits = limits_of(problem)
        raise TilemaxError(
            Phrase("cases must be within the contest's limits: {limits}", limits=limits)
        )
    return settings.asking_for(problem) if problem else settings


def ensure_kind(name: str, value: object, fits: bool, kind: str) -> None:
    if not fits:
        raise TilemaxError(
            Phrase(
                "{name} must be {kind}, not {type}", name=name, kind=kind, type=type(value).__name__
            )
        )
