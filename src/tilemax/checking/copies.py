"""The copies of a program that the stages after the verdict run: with probes, and warm."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache

from tilemax.checking.runner import BuildError, Outcome, Program, Runner
from tilemax.checking.runs import Run, input_for
from tilemax.checking.settings import Settings
from tilemax.checking.subject import Subject
from tilemax.checking.warm import Harness, WarmProgram, is_small
from tilemax.code.edits import Edit, apply
from tilemax.code.outline import Code
from tilemax.code.parsing import TooMuchWork
from tilemax.code.probes import INSTRUMENTS
from tilemax.code.probes.reads import read_edits
from tilemax.code.runtime_files import runtime_files
from tilemax.code.trial import with_runtime
from tilemax.search.driver import CONTEST_MOVES
from tilemax.source import Source

MOST_STATEMENTS = 2000  # each probe names all variables, so the copy grows with their product
BOARDS_COMPARED = 2


def probe_edits(code: Code, with_reads: bool) -> list[Edit]:
    if len(code.statements) > MOST_STATEMENTS:
        raise TooMuchWork
    instruments, every = INSTRUMENTS[code.source.language], range(2 * len(code.statements))
    return instruments.probes(code, every, "") + (read_edits(code) if with_reads else [])


def with_probes(code: Code, with_reads: bool = False) -> Source:
    companions = runtime_files(INSTRUMENTS[code.source.language].runtime)
    return code.edited(probe_edits(code, with_reads))._replace(companions=companions)


def build_copies(runner: Runner, code: Code) -> tuple[Program, Program]:
    """One for whole searches, and one that also reports what it reads. Raises BuildError."""
    with suppress(BuildError):
        detailed = runner.build(with_probes(code, with_reads=True))
        # In a script the reads would double the time of a search, and a second build is cheap.
        return runner.build(with_probes(code)) if code.grammar.is_script else detailed, detailed
    plain = runner.build(with_probes(code))
    return plain, plain


def can_run_warm(code: Code, settings: Settings) -> bool:
    instruments = INSTRUMENTS.get(code.source.language)
    is_brief = settings.moves <= CONTEST_MOVES  # or else a run outlasts its start
    return bool(instruments and instruments.runs_at_once > 1 and settings.runs_warm and is_brief)


def text_for_harness(code: Code, with_reads: bool) -> str:
    own = INSTRUMENTS[code.source.language].trial_edits(code)
    return apply(code.source.text, [*own, *probe_edits(code, with_reads)])


def harness_source(code: Code) -> Source:
    """A compiled one holds the probed copy, whose probes cost little while they do not report."""
    is_compiled = INSTRUMENTS[code.source.language].switch
    return with_runtime(code, text_for_harness(code, with_reads=True) if is_compiled else "")[0]


def first_copy(code: Code, settings: Settings) -> Source | None:
    """The one that a wrong answer would need first, if building it now slows nothing down."""
    instruments = INSTRUMENTS.get(code.source.language)
    if not instruments or not instruments.builds_on_one_core:
        return None
    return harness_source(code) if can_run_warm(code, settings) else with_probes(code, True)


def warm_copies(
    runner: Runner, code: Code, settings: Settings, has_run_whole: bool = False
) -> tuple[WarmProgram, WarmProgram] | None:
    """As `build_copies`, where the language has warm runs and they are wanted.

    A warm run finds any input file, so it may get past a crash. It is then guarded.
    """
    if not can_run_warm(code, settings):
        return None
    try:
        source = harness_source(code)
        harness = runner.build(source if has_run_whole else source._replace(is_changed=True))
        is_compiled = INSTRUMENTS[code.source.language].switch
        texts = ["" if is_compiled else text_for_harness(code, reads) for reads in (False, True)]
    except (BuildError, TooMuchWork):
        return None
    fresh = cache(lambda: build_copies(runner, code))
    return (
        WarmProgram(Harness(harness, code, texts[0]), lambda: fresh()[0]),
        WarmProgram(Harness(harness, code, texts[1]), lambda: fresh()[1]),
    )


def plain_and_warm(probed: WarmProgram, fresh: Callable[[], Program]) -> WarmProgram:
    """A script runs without its probes."""
    harness = probed.harness
    text = harness.code.source.text if harness.selector else ""
    return WarmProgram(harness._replace(selector=text), fresh)


def warmed(subject: Subject, runs: list[Run]) -> Subject:
    """With warm runs, if they print what the last of `runs` did."""
    code, settings = subject.code, subject.settings
    if not code or not (probed := warm_copies(subject.runner, code, settings, True)):
        return subject
    warm = plain_and_warm(probed[0], lambda: subject.program)
    compared = [run for run in runs if is_small(input_for(run.case))][-BOARDS_COMPARED:]
    warm.run_wave([input_for(run.case) for run in compared], settings.limits)
    again = [warm.known.get(input_for(run.case), Outcome("")).output for run in compared]
    if not compared or again != [str(run.number) for run in compared]:
        return subject
    return subject._replace(warm=warm, probed=probed)
