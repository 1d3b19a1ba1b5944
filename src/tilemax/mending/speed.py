"""The usual cures for a right program that is too slow, added until it is in time."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import islice

from tilemax.cases.contest import Case
from tilemax.checking.obstacles.timing import judge_limits
from tilemax.checking.runner import BuildError, Verdict
from tilemax.checking.runs import Tester
from tilemax.code import speedups
from tilemax.code.edits import Edit, apply
from tilemax.code.outline import Code, read_code
from tilemax.mending.description import Draft, Repair
from tilemax.mending.workshop import Workshop
from tilemax.messages import mending as words
from tilemax.phrase import Phrase
from tilemax.source import Source

BOARDS_COMPARED = 12
MARGIN = 0.5  # of the judge's limit, since its machine may be slower

Speedup = Callable[[Code], list[Edit]]


def faster_drafts(workshop: Workshop, code: Code, start: Draft, finding: int) -> Iterator[Draft]:
    """Those that are in time on the board that was slow, with ever more cures."""
    settings, draft = workshop.settings, start
    allowed = judge_limits(code.source.language).seconds
    slow = workshop.failing[0]
    is_barely_in_time = False
    for kind, speedup in cures_for(workshop, code):
        text = apply(draft.text, speedup(code))
        faster = read_code(code.source.changed_to(text), settings.parser)
        text = apply(text, speedups.unused_imports(faster)) if text != draft.text else text
        source = code.source.changed_to(text)
        if text == draft.text or not is_still_right(workshop, source):
            continue
        code, seconds = read_code(source, settings.parser), seconds_on(workshop, source, slow)
        reason = words.NOW_TAKES.about(seconds=seconds, limit=allowed) if seconds else None
        repair = Repair(kind, draft.text, text, [finding], reason=reason or words.NOT_ENOUGH)
        draft = Draft(text, [*draft.repairs, repair])
        is_barely_in_time = bool(seconds and seconds > MARGIN * allowed)
        if seconds and not is_barely_in_time:
            yield draft
    if is_barely_in_time:
        yield draft


def cures_for(workshop: Workshop, code: Code) -> Iterator[tuple[Phrase, Speedup]]:
    yield words.PLAIN_COPY, speedups.with_plain_copies
    yield words.ONE_COPY_A_MOVE, speedups.with_one_copy_a_move
    yield words.SHARED_BEGINNINGS, speedups.with_shared_beginnings
    anatomy = workshop.anatomy_of(code)
    if anatomy and (anatomy.size_name or code.grammar.is_indented):
        yield (
            words.MERGE_TREE_BOUND,
            partial(
                speedups.with_the_merge_tree_bound,
                moves=workshop.settings.moves,
                size=anatomy.size_name or "",
                offset=anatomy.offset,
                comment=words.BOUND_COMMENT,
            ),
        )


def is_still_right(workshop: Workshop, source: Source) -> bool:
    """A run that is stopped says nothing, since a later cure may be what it lacks."""
    try:
        tester = Tester(workshop.runner.build(source), workshop.settings.limits)
    except BuildError:
        return False
    with closing(tester.try_out(islice(workshop.plan.small(), BOARDS_COMPARED))) as runs:
        failure = next((run for run in runs if run.failed), None)
    return not failure or failure.verdict is Verdict.TLE


def seconds_on(workshop: Workshop, source: Source, case: Case) -> float | None:
    """None if it is wrong, or over the judge's limit."""
    allowed = judge_limits(source.language).seconds
    limits = workshop.settings.limits._replace(seconds=allowed)
    [run] = Tester(workshop.runner.build(source), limits).try_out([case])
    return None if run.failed else run.outcome.cpu_seconds or run.outcome.seconds
