"""The line at which a program crashed, from its own message or from a closer run."""

import re
from collections import Counter
from collections.abc import Iterable

from tilemax.checking.exit_codes import STACK_OVERFLOW, describe_exit, was_returned
from tilemax.checking.obstacles import timing
from tilemax.checking.obstacles.building import Rejection
from tilemax.checking.obstacles.findings import place_at, with_short_lines
from tilemax.checking.runner import BuildError, Verdict
from tilemax.checking.runs import Run, input_for
from tilemax.checking.subject import Subject
from tilemax.checklist import Part
from tilemax.code.closer import for_a_closer_run
from tilemax.finding import Area, Evidence, Finding, Place, new_finding
from tilemax.messages import obstacles as words
from tilemax.mistakes.rejections import ENDLESS_RECURSION, OUT_OF_RANGE
from tilemax.phrase import Phrase
from tilemax.source import Language, Source

STACK_FULL = re.compile(
    r"RecursionError|StackOverflowError|call stack size|stack[- ]overflow|overflowed its stack"
)
BAD_INDEX = re.compile(
    r"index (-?\d+) out of bounds for type '[^\[']*\[(\d+)\]"  # C and C++
    r"|Index (-?\d+) out of bounds for length (\d+)"  # Java
    r"|index out of range \[(-?\d+)\] with length (\d+)"  # Go
)
OUTSIDE = re.compile(
    r"\b\w+-buffer-(?:over|under)flow|IndexError.*"
    r"|IndexOutOfBounds.*|index out of (?:bounds|range).*|out_of_range"
)
ERROR = re.compile(
    r"runtime error: (.+)|AddressSanitizer: ([\w-]+)|^Exception in thread \"\w+\" (.+)"
    r"|^(\w*(?:Error|Exception)\b.*)|^panic: (.+)|what\(\): +(.+)",
    re.MULTILINE,
)
LEAST_FRAMES = 30  # an overflow with fewer comes from a large array, not from recursion


def crash_finding(source: Source | None, errors: str) -> Finding | None:
    """Nothing if the message names no error."""
    errors = with_short_lines(errors)
    places = frames_in(source, errors) if source else []
    place = next(iter(places), None)
    messages = ["".join(groups) for groups in ERROR.findall(errors)]
    is_python = source is not None and source.language is Language.PYTHON
    error = messages[-1 if is_python else 0][:200] if messages else ""

    def finding(name: str | None, summary: Phrase, *remarks: Phrase) -> Finding:
        return new_finding(Area.CRASH, name, Evidence(summary, place, remarks=remarks))

    if STACK_FULL.search(errors) and ("Sanitizer" not in errors or len(places) >= LEAST_FRAMES):
        place = Counter(places).most_common(1)[0][0] if places else None
        if is_python and (repeated := errors.partition("[Previous line repeated"))[1] and source:
            place = next(iter(frames_in(source, repeated[0])), place)
        evidence = Evidence(words.STACK_FULL.about(), place, part=Part.SEARCH)
        return new_finding(Area.CRASH, ENDLESS_RECURSION.id, evidence)
    if match := BAD_INDEX.search(errors):
        index, length = filter(None, match.groups())
        return finding(OUT_OF_RANGE.id, words.BAD_INDEX.about(index=index, length=length))
    if match := OUTSIDE.search(error if is_python else errors):
        return finding(OUT_OF_RANGE.id, words.OUTSIDE_ARRAY.about(error=match[0][:100]))
    if "end of a value-returning function" in error:
        return finding(None, words.NO_RETURN.about())
    if error or place:
        summary = words.STOPPED_WITH.about(error=error or errors.strip().partition("\n")[0][:200])
        remarks = [words.CHECK_THE_LINE.about()] if place else []
        return finding(None, summary, *remarks)
    return None


def frames_in(source: Source, errors: str) -> list[Place]:
    """Those in the learner's file, the innermost first."""
    name = re.escape(source.name)
    if source.language is Language.PYTHON:
        frames = re.findall(rf'File "{name}", line (\d+), in (\w*)', errors)[::-1]
    else:
        called = r"(?:(?:\bin|\bat) (?:[\w$]+(?:\.|::))*([\w$]+)(?:\(.*\))? ?\(?)?"
        frames = [
            (line, function)
            for function, line in re.findall(rf"{called}(?<!\w){name}:(\d+)", errors)
        ]
    lines = source.text.count("\n") + 1
    places = (
        place_at(source.own_line(int(line)), function or None)
        for line, function in frames
        if int(line) <= lines
    )
    return list(filter(None, places))


def on_a_closer_run(subject: Subject, run: Run) -> list[Finding]:
    source = subject.source
    if not source or not (closer := for_a_closer_run(source, subject.code)):
        return []
    limits = subject.settings.limits._replace(megabytes=2048)
    try:
        [outcome] = subject.runner.build(closer).run([input_for(run.case)], limits)
    except BuildError:  # the compiler has no sanitizers
        return []
    finding = crash_finding(source, outcome.errors) if outcome.exit_code else None
    return [finding] if finding and finding.line else []


def ending_of(subject: Subject, failure: Run, rejections: Iterable[Rejection]) -> list[Finding]:
    """Why a run that gave no wrong number failed."""
    outcome = failure.outcome
    if failure.verdict is Verdict.TLE:
        # A compiler may have made a loop of an endless recursion.
        crash = on_a_closer_run(subject, failure) if failure.case.board.size <= timing.TINY else []
        return crash or [timing.time_finding(failure, subject)]
    if failure.verdict is not Verdict.RE:
        return on_a_closer_run(subject, failure)
    if "ModuleNotFoundError" in outcome.errors and any(rejections):
        return []
    own = crash_finding(subject.source, outcome.errors)
    closer = [] if own and own.line else on_a_closer_run(subject, failure)
    return closer or [own or exit_finding(outcome.exit_code)]


def exit_finding(code: int) -> Finding:
    remarks = [words.CHECK_THE_EXIT.about()] if was_returned(code) else []
    remarks += [words.CHECK_THE_STACK.about()] if code == STACK_OVERFLOW else []
    summary = words.STOPPED_WITH.about(error=describe_exit(code))
    return new_finding(Area.CRASH, None, Evidence(summary, remarks=tuple(remarks)))
