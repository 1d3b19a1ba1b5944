"""Many runs in few processes: of one copy on many boards, or of many variants."""

from collections.abc import Generator, Sequence
from contextlib import closing
from typing import NamedTuple

from tilemax.checking.runner import INPUT_FILE, Input, Limits, Outcome, Program
from tilemax.code.outline import Code
from tilemax.code.probes import INSTRUMENTS
from tilemax.code.trial import MOST_PRINTED, TRIALS_FILE, Result, Row, file_for, results_in
from tilemax.watching.trace import REQUEST_FILE


class Batch(NamedTuple):
    """What one process did. If results are lacking, the next run took the process with it."""

    results: list[Result]
    outcome: Outcome


def run_batches(
    program: Program, code: Code, batches: Sequence[list[Row]], limits: Limits
) -> Generator[Batch]:
    """Where a run is a process, each batch is one row."""
    shares_a_process = INSTRUMENTS[code.source.language].runs_at_once > 1
    if shares_a_process:
        inputs = (Input("", ((TRIALS_FILE, file_for(code, rows)),)) for rows in batches)
    else:
        inputs = (input_for_one(row) for [row] in batches)
    with closing(program.run(inputs, limits)) as outcomes:
        for outcome in outcomes:
            results = results_in(outcome.trace) if shares_a_process else [result_of_one(outcome)]
            yield Batch(results, outcome)


def input_for_one(row: Row) -> Input:
    files = {INPUT_FILE: row.board, TRIALS_FILE: row.settings, REQUEST_FILE: row.request}
    return Input(row.board, tuple(files.items()))


def result_of_one(outcome: Outcome) -> Result:
    """Its ticks end its standard error."""
    last_word = "".join(outcome.errors[-20:].split()[-1:])
    has_ended_well = not outcome.exit_code and not outcome.exceeded
    printed = outcome.output.strip()[-MOST_PRINTED:] if has_ended_well else ""
    return Result(printed, int(last_word) if last_word.isdecimal() else 0, outcome.trace)
