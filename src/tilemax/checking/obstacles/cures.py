"""For each obstacle, the edit that takes it away: a fix shows it, and a check looks behind it."""

from collections.abc import Callable, Iterator
from contextlib import closing
from typing import NamedTuple

from tilemax.cases.contest import Case, case_of
from tilemax.checking.runner import BuildError, Runner, Verdict
from tilemax.checking.runs import Tester
from tilemax.checking.settings import Settings
from tilemax.code import answers, judges
from tilemax.code.edits import Edit
from tilemax.code.outline import Code
from tilemax.code.widening import with_wide_tiles
from tilemax.code.writing import laid_out
from tilemax.messages import mending as words
from tilemax.phrase import Phrase
from tilemax.source import Source

# Their size, and their exponents. One move gives the answer, and no two answers are the same.
PLAIN_BOARDS = ((2, b"\4\4\0\0"), (3, b"\0\0\0\0\7\7\0\0\0"), (2, b"\2\0\2\0"), (2, b"\6\0\0\1"))


class Cure(NamedTuple):
    obstacle: str  # the id of its finding
    kind: Phrase
    options: Callable[[Code], Iterator[list[Edit]]]  # the likeliest first


def only(edits_for: Callable[[Code], list[Edit]]) -> Callable[[Code], Iterator[list[Edit]]]:
    return lambda code: iter([edits_for(code)])


def only_the_answer(code: Code) -> Iterator[list[Edit]]:
    yield from answers.with_one_print(code)
    yield from answers.with_a_new_print(code)


OF_THE_BUILD = (
    Cure("no-break-space", words.PLAIN_SPACES, only(judges.with_plain_spaces)),
    Cure("visual-studio", words.FOR_GCC, only(judges.for_gcc)),
    Cure("java-class", words.CLASS_MAIN, only(judges.as_class_main)),
    Cure("third-party", words.NO_IMPORT, only(judges.without_unused_imports)),
)
EXTRA_OUTPUT = Cure("extra-output", words.ONLY_THE_ANSWER, only_the_answer)
NO_ANSWER = Cure("no-answer", words.ANSWER_PRINTED, only_the_answer)
WIDE_TILES = Cure("int-overflow", words.WIDER_TYPE, only(with_wide_tiles))
CURES = (
    *OF_THE_BUILD,
    Cure("needs-file", words.STANDARD_STREAMS, only(judges.with_standard_streams)),
    Cure("fixed-input", words.STANDARD_STREAMS, only(judges.with_standard_streams)),
    Cure("test-count", words.ONE_BOARD, only(judges.without_test_count)),
    Cure("test-count", words.ONLY_THE_ANSWER, answers.with_one_print),
    EXTRA_OUTPUT,
    NO_ANSWER,
    WIDE_TILES,
)


class Trial(NamedTuple):
    """Of a text, with no file, on boards that need hardly any logic. The greater is the better."""

    right_answers: int = 0
    numbers: int = 0
    is_quiet: bool = False  # it builds, and no run that ends prints anything but one number


def plain_cases(moves: int) -> list[Case]:
    return [case_of("plain", cells, size, moves) for size, cells in PLAIN_BOARDS]


def cured(runner: Runner, code: Code, cure: Cure, settings: Settings) -> Source:
    """With the best of its options; the lines keep the learner's numbers."""
    text = code.source.text
    options = [code.rewritten(laid_out(text, edits)) for edits in cure.options(code)]
    if len(options) < 2:
        return options[0] if options else code.source
    trials = {}
    for option in options:
        trials[option] = trial_of(runner, option, settings)
        if trials[option].right_answers == len(PLAIN_BOARDS):
            break
    return max(trials, key=trials.__getitem__)


def trial_of(runner: Runner, source: Source, settings: Settings) -> Trial:
    try:
        tester = Tester(runner.build(source), settings.limits)
    except BuildError:
        return Trial()
    with closing(tester.try_out(plain_cases(settings.moves), with_file=False)) as made:
        runs = list(made)
    wordy = [r for r in runs if r.number is None and r.verdict in (Verdict.WA, Verdict.OLE)]
    numbers = sum(run.number is not None for run in runs)
    return Trial(sum(not run.failed for run in runs), numbers, is_quiet=not wordy)
