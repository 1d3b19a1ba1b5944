"""The brief test of a copy in which right moves stand in for the wrong ones."""

from contextlib import closing
from functools import partial
from itertools import islice

from tilemax.checking.copies import first_copy, plain_and_warm, warm_copies
from tilemax.checking.inquiry import Inquiry
from tilemax.checking.runner import Runner
from tilemax.checking.settings import Plan, Settings
from tilemax.checking.subject import Subject
from tilemax.checking.testing import Tested
from tilemax.code.outline import read_code
from tilemax.code.prunes import prunes_in
from tilemax.finding import Area
from tilemax.source import Source

SCREENING_BOARDS = 24  # at five moves, these expose every model of a known mistake


def tested_briefly(
    runner: Runner, source: Source, settings: Settings, plan: Plan
) -> tuple[Subject, Tested]:
    """Raises BuildError."""
    code = read_code(source, settings.parser)
    if probed := warm_copies(runner, code, settings):
        program = plain_and_warm(probed[0], lambda: runner.build(source))
        subject = Subject(runner, source, code, program, settings, plan, probed=probed)
    else:
        if settings.ahead:
            settings.ahead.prepare(partial(first_copy, code, settings))
        subject = Subject(runner, source, code, runner.build(source), settings, plan)
    # Only the later boards catch an unsafe prune.
    cases = plan.small() if prunes_in(code) else islice(plan.small(), SCREENING_BOARDS)
    runs = []
    with closing(subject.tester().run(cases)) as made:
        for run in made:
            runs.append(run)
            if run.failed:
                break
    if settings.ahead and not runs[-1].failed:
        settings.ahead.abandon()
    return subject, Tested(runs, is_cut_short=False)


def has_failed_in_a_stand_in(source: Source, inquiry: Inquiry) -> bool:
    """Then nothing that was seen behind it says anything of the learner's program."""
    own = (f for f in inquiry.obstacles.findings if f.area in (Area.CRASH, Area.MOVE))
    return any(finding.line in source.stand_ins for finding in own)
