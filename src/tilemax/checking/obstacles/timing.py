"""The judge's limits, and the finding for a program that is over its time."""

from dataclasses import replace

from tilemax.checking.report import DEFAULT_MEMORY_LIMIT
from tilemax.checking.runner import Limits, Verdict
from tilemax.checking.runs import Run
from tilemax.checking.settings import Settings
from tilemax.checking.subject import Subject
from tilemax.finding import Area, Evidence, Finding, new_finding
from tilemax.messages import obstacles as words
from tilemax.mistakes.rejections import NEVER_ENDS, TOO_SLOW
from tilemax.search.driver import CONTEST_MOVES
from tilemax.source import Language, Source

PROBLEM_LIMITS = Limits(seconds=1, megabytes=512)
JUDGE_LIMITS: dict[Language | None, Limits] = {
    Language.JAVA: Limits(3, 1040),
    Language.PYTHON: Limits(5, 1056),
    Language.JAVASCRIPT: Limits(5, 1024),
    Language.GO: Limits(3, 1024),
    Language.RUST: Limits(1, 528),
    None: Limits(5, 1056),  # a command may be in any language
}
TINY = 3


def judge_limits(language: Language | None) -> Limits:
    return JUDGE_LIMITS.get(language, PROBLEM_LIMITS)


def with_room_for_the_judge(settings: Settings, source: Source | None) -> Settings:
    judge = judge_limits(source.language if source else None)
    is_default = settings.memory_limit == DEFAULT_MEMORY_LIMIT
    return replace(
        settings,
        time_limit=max(settings.time_limit, 2 * judge.seconds),
        memory_limit=judge.megabytes if is_default else settings.memory_limit,
    )


def is_too_slow(run: Run, language: Language | None) -> bool:
    return run.outcome.cpu_seconds > judge_limits(language).seconds


def time_finding(run: Run, subject: Subject) -> Finding:
    from tilemax.checking.watching import why_slow  # a quick program need not wait for it
    from tilemax.explaining.slowness import SlowRun

    settings, size = subject.settings, run.case.board.size
    limit, seconds = judge_limits(subject.language).seconds, run.outcome.cpu_seconds
    summary = words.TOOK.about(size=size, seconds=seconds, limit=limit)
    is_quick_work = False
    if run.verdict is Verdict.TLE:
        seconds = settings.time_limit
        summary = words.UNFINISHED.about(size=size, seconds=seconds, limit=limit)
        is_quick_work = size <= TINY and settings.moves <= CONTEST_MOVES and seconds >= limit
    why = why_slow(subject, SlowRun(run.case, seconds, limit, is_quick_work))
    name = TOO_SLOW.id if is_too_slow(run, subject.language) else None
    if run.verdict is Verdict.TLE and (is_quick_work or why.is_endless):
        name = NEVER_ENDS.id
    remarks = why.remarks
    if settings.moves > CONTEST_MOVES and not why.is_endless:
        remarks = (words.MANY_LINES.about(moves=settings.moves, lines=4**settings.moves), *remarks)
    if subject.language is Language.PYTHON and not settings.pypy and name == TOO_SLOW.id:
        remarks += (words.TRY_PYPY.about(),)
    evidence = Evidence(summary, why.place, remarks=remarks, is_usual=not why.place)
    evidence = evidence._replace(slow_board=run.case.board)
    return new_finding(Area.TIME, name, evidence)
