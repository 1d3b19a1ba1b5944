"""Edits that take away what the checker only stepped around."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress

from tilemax.cases.contest import case_of
from tilemax.checking.obstacles.formats import ANSWER_NAMES, CASE_NAMES, PLAIN_BOARDS
from tilemax.checking.report import Report
from tilemax.checking.runner import BuildError, Runner
from tilemax.checking.runs import Tester
from tilemax.checking.settings import Settings
from tilemax.code import judges, streams
from tilemax.code.edits import Edit, apply
from tilemax.code.outline import Code, read_code
from tilemax.code.tree import Kind
from tilemax.code.writing import Writer, laid_out
from tilemax.errors import Phrase
from tilemax.mending.change import ProgramFacts
from tilemax.mending.description import Repair
from tilemax.messages import mending as words
from tilemax.source import Source

MOST_ANSWERS_TRIED = 3


def without_test_count(code: Code) -> list[Edit]:
    reading = [s for s in code.all(Kind.SIMPLE, Kind.LOOP) if streams.reads(code, s)]
    loops = [s for s in code.all(Kind.LOOP) if not s.loops and s.function not in code.recursive]
    loop = next((s for s in loops if s in reading or any(map(CASE_NAMES.fullmatch, s.names))), None)
    return judges.without_test_loop(code, reading, loop)


CURES: dict[str, tuple[Phrase, Callable[[Code], list[Edit]]]] = {
    "visual-studio": (words.FOR_GCC, judges.for_gcc),
    "java-class": (words.CLASS_MAIN, judges.as_class_main),
    "third-party": (words.NO_IMPORT, judges.without_unused_imports),
    "needs-file": (words.STANDARD_STREAMS, judges.with_standard_streams),
    "fixed-input": (words.STANDARD_STREAMS, judges.with_standard_streams),
    "test-count": (words.ONE_BOARD, without_test_count),
}
OF_THE_BUILD = ("visual-studio", "java-class", "third-party")


def edited(source: Source, edits: list[Edit]) -> Source:
    return source.changed_to(apply(source.text, laid_out(source.text, edits)))


def remove_obstacles(
    runner: Runner, report: Report, source: Source, settings: Settings
) -> tuple[Source, list[Repair], bool]:
    """With whether they were seen to be gone; a fault in the logic may hide that."""
    ids = [finding.id for finding in report.findings]
    repairs: list[Repair] = []

    def repaired(name: str, kind: Phrase, new: Source) -> Source:
        if new.text == source.text:
            return source
        repairs.append(Repair(kind, source.text, new.text, [ids.index(name)]))
        return new

    for name, (kind, cure) in CURES.items():
        if name in ids:
            source = repaired(name, kind, edited(source, cure(read_code(source, settings.parser))))
    if name_of_output := next((n for n in ("extra-output", "test-count") if n in ids), None):
        options = only_the_answer(read_code(source, settings.parser), settings.moves)
        new = max(options, key=lambda new: right_answers(runner, new, settings), default=source)
        source = repaired(name_of_output, words.ONLY_THE_ANSWER, new)
    if all(ids[number] in OF_THE_BUILD for repair in repairs for number in repair.findings):
        with suppress(BuildError):
            return source, repairs, bool(runner.build(source))
    return source, repairs, right_answers(runner, source, settings) > 1


def only_the_answer(code: Code, moves: int) -> Iterator[Source]:
    """With one printing statement kept, the likeliest first."""
    printing = judges.live_prints(code, ProgramFacts(code, moves).statements)
    ranked = sorted(
        printing,
        key=lambda s: (
            s.function in code.recursive,
            bool(s.loops),
            not any(map(ANSWER_NAMES.search, s.names)),
            -s.start,
        ),
    )
    for kept in ranked[:MOST_ANSWERS_TRIED]:
        yield edited(code.source, judges.printing_only(code, Writer(code), printing, kept))


def right_answers(runner: Runner, source: Source, settings: Settings) -> int:
    """With no file, on boards that need hardly any logic. -1 if it prints no plain number."""
    cases = [case_of("plain", cells, size, settings.moves) for size, cells in PLAIN_BOARDS]
    try:
        tester = Tester(runner.build(source), settings.limits)
    except BuildError:
        return -1
    with closing(tester.try_out(cases, with_file=False)) as runs:
        made = list(runs)
    return -1 if any(run.number is None for run in made) else sum(not run.failed for run in made)
