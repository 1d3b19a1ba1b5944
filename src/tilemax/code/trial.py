"""A source as one of many variants: with what it needs besides its probes, and its runtime.

Where a process is slow to start, one makes many runs, and reads them from TRIALS_FILE. For each it
writes its ticks, its output and its trace to the trace file.
"""

from typing import NamedTuple

from tilemax.code.edits import Edit, wrap
from tilemax.code.outline import Code
from tilemax.code.probes import INSTRUMENTS
from tilemax.code.runtime_files import runtime_files
from tilemax.code.tree import Node
from tilemax.source import Source

TRIALS_FILE = "tilemax.trials"
RECORD = "\x1e"  # ends the results of a run
MOST_PRINTED = 2000  # characters that are kept of a run's output, enough for a small board


class Row(NamedTuple):
    selector: str  # a script's own text, or the numbers of the choices that switch a variant on
    board: str
    request: str
    fuel: int

    @property
    def settings(self) -> str:
        return f"{self.fuel} {self.selector}".strip()


class Result(NamedTuple):
    printed: str = ""  # empty unless it ended well
    ticks: int = 0
    trace: str = ""


def file_for(code: Code, rows: list[Row]) -> str:
    """Four fields a run, the first being a script's text or the class to start."""
    entry = INSTRUMENTS[code.source.language].entry
    main, fields = entry(code)[1] if entry else "", []
    for row in rows:
        start = (main, row.settings) if main else (row.selector, str(row.fuel))
        fields += [*start, row.board, row.request]
    return "\0".join(fields)


def results_in(trace: str) -> list[Result]:
    results = []
    for record in trace.split(RECORD)[:-1]:
        head, _, own = record.partition("\n")
        count, _, printed = head.partition(" ")
        results.append(Result(printed.strip(), int(count) if count.isdecimal() else 0, own))
    return results


def traps(code: Code, condition: Node) -> list[Edit]:
    """One ends the run when the condition holds, and the other when it does not."""
    dialect, trap = code.grammar.dialect, INSTRUMENTS[code.source.language].trap
    return [wrap(condition, "((", f") {join} {trap})") for join in (dialect.both, dialect.either)]


def with_runtime(code: Code, text: str) -> tuple[Source, str]:
    """What to build for a text of variants, with the name under which errors mention that text."""
    source, instruments = code.source, INSTRUMENTS[code.source.language]
    files = runtime_files((*instruments.trial_runtime, *instruments.runtime))
    if instruments.runs_at_once == 1:
        return source._replace(text=text, companions=files, is_trial=True), source.name
    (name, main), *others = files
    own = [(instruments.entry(code)[0], text)] if instruments.entry else []
    built = Source(name, source.language, main, (*own, *others), is_trial=True)
    built = built._replace(is_changed=source.is_changed)
    return built, own[0][0] if own else source.name
