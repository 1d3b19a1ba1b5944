"""What a program that prints no answer does solve: another problem, or the move alone."""

from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import islice

from tilemax.anatomy.judge import likeness
from tilemax.cases.contest import Case
from tilemax.cases.one_move import busy_cases
from tilemax.checking.obstacles import cures
from tilemax.checking.obstacles.detours import Detour
from tilemax.checking.obstacles.findings import finding_of
from tilemax.checking.obstacles.formats import Obstacles
from tilemax.checking.runner import BuildError, Limits, Program, Runner, Verdict
from tilemax.checking.runs import Run, Tester
from tilemax.checking.settings import Settings
from tilemax.checking.subject import Subject
from tilemax.code.drivers import with_driver
from tilemax.code.move_calls import has_only_moves, move_calls
from tilemax.code.outline import Code
from tilemax.code.searches import searches_in
from tilemax.messages import obstacles as words
from tilemax.messages.drawing import names_of
from tilemax.mistakes import rejections
from tilemax.phrase import Phrase
from tilemax.problems import INTEGER, OWN_MOVE, PROBLEMS, OneMove
from tilemax.rules import DIRECTIONS
from tilemax.search.driver import CONTEST_MOVES
from tilemax.source import Source
from tilemax.watching.grids import grid_of

SECONDS = 2  # on an input that is not meant for it, a program may never end
SAMPLES = 2
LEAST_LIKENESS = 0.4


def solved_instead(subject: Subject, failure: Run) -> Obstacles | None:
    """With the way to check it as that."""
    code, settings = subject.code, subject.settings
    if settings.checks_a_move_alone or (code and not settings.problem and searches_in(code)):
        return None
    tester = Tester(subject.program, brief(settings))
    for problem in PROBLEMS.values():
        if problem != settings.problem and fits(tester, problem):
            summary = words.SEEMS_TO_SOLVE.about(title=problem.title)
            flag = words.ADD_FORMAT.about(name=problem.name)
            finding = finding_of(rejections.OTHER_PROBLEM, summary, None, flag)
            return Obstacles([finding], (subject.source, Detour(problem=problem)))
    if settings.problem:
        with closing(tester.try_out(cures.plain_cases(CONTEST_MOVES))) as runs:
            if any(run.failed for run in runs):
                return None
        summary = words.SEEMS_TO_SEARCH.about()
        return Obstacles([finding_of(rejections.OTHER_PROBLEM, summary, None, words.DROP_FORMAT)])
    if code and failure.verdict is Verdict.WA:
        return move_alone(subject.runner, code, subject.program, settings)
    return None


def brief(settings: Settings) -> Limits:
    return settings.limits._replace(seconds=min(settings.time_limit, SECONDS))


def fits(tester: Tester, problem: OneMove) -> bool:
    """Whether it prints boards in that form; its moves may be wrong."""
    with closing(tester.try_out(islice(busy_cases(problem, 0), SAMPLES))) as runs:
        return all(run.grid for run in runs)


def move_alone(
    runner: Runner, code: Code, program: Program | None, settings: Settings
) -> Obstacles | None:
    """By the board that it prints, or by calls of its functions if those show more directions."""
    if not has_only_moves(code):
        return None
    found = [printed_move(program, code, settings) if program else None]
    with suppress(BuildError):
        found.append(called_moves(runner, code, settings))
    return max(filter(None, found), key=directions_shown, default=None)


def directions_shown(solved: Obstacles) -> int:
    problem = solved.way_around[1].problem if solved.way_around else None
    return len(problem.words) if problem else 0


def samples(problem: OneMove, word: str) -> list[Case]:
    return list(islice(busy_cases(problem._replace(words=(("L", word),)), 0), SAMPLES))


def nearness(runs: list[Run]) -> dict[str, float]:
    """To a move in each direction; empty unless each run printed a board."""
    moves = [likeness(grid_of(r.case.board), r.grid) for r in runs if r.grid and any(r.grid)]
    if len(moves) < len(runs):
        return {}
    return {
        direction: sum(one[direction] for one in moves) / len(moves) for direction in DIRECTIONS
    }


def printed_move(program: Program, code: Code, settings: Settings) -> Obstacles | None:
    problem = OWN_MOVE._replace(form="{size}\n{rows}")
    runs = list(Tester(program, brief(settings)).try_out(samples(problem, "")))
    near = nearness(runs)
    if not near or max(near.values()) < LEAST_LIKENESS or not all(map(shows_one_move, runs)):
        return None
    direction = max(near, key=near.__getitem__)
    summary = words.PRINTS_A_MOVE.about(direction=names_of(direction))
    return solved_alone(summary, problem._replace(words=((direction, ""),)), code.source)


def shows_one_move(run: Run) -> bool:
    """It may print the input first. The last of several results could be of several moves."""
    numbers, given = tuple(map(int, INTEGER.findall(run.got))), grid_of(run.case.board)
    earlier = numbers[: -len(given)]
    return len(earlier) < len(given) or earlier[-len(given) :] == given


def called_moves(runner: Runner, code: Code, settings: Settings) -> Obstacles | None:
    calls = move_calls(code)
    if not (source := with_driver(code, calls)):
        return None
    size = calls[0].fixed_size
    if size and size not in OWN_MOVE.sizes:
        return None
    problem = OWN_MOVE._replace(sizes=range(size, size + 1)) if size else OWN_MOVE
    tester = Tester(runner.build(source), brief(settings))
    scores = []
    for number, call in enumerate(calls):
        runs = list(tester.try_out(samples(problem, str(number))))
        near = nearness(runs)
        is_unwritten = call.direction_word and all(r.grid == grid_of(r.case.board) for r in runs)
        # A function that fails without its program's own set-up is not at fault.
        if is_unwritten or not (near or (call.is_passed and not is_unprepared(runs))):
            continue
        for direction in DIRECTIONS if call.rank == 2 else "LR":
            is_named = direction == call.named_direction or (
                call.rank == 1 and direction == {"U": "L", "D": "R"}.get(call.named_direction or "")
            )
            fit = near.get(direction, 0) + is_named
            # Of four calls, each is meant for some direction; a lone one must show which.
            if fit >= LEAST_LIKENESS or call.rank == 1 or len(calls) == len(DIRECTIONS):
                scores.append((fit, number, direction))
    chosen = dict(one_call_each(scores))
    if not chosen:
        return None
    spelled = tuple((d, str(chosen[d])) for d in DIRECTIONS if d in chosen)
    shown = ", ".join(calls[int(number)].shown for _, number in spelled)
    return solved_alone(
        words.WAS_CALLED.about(calls=shown), problem._replace(words=spelled), source
    )


def is_unprepared(runs: list[Run]) -> bool:
    signs = ("NameError", "ReferenceError", "NullPointerException")
    return any(sign in run.outcome.errors for run in runs for sign in signs)


def one_call_each(scores: list[tuple[float, int, str]]) -> Iterator[tuple[str, int]]:
    """The clearest pairs of a direction and a call first."""
    taken: set[int | str] = set()
    for _, number, direction in sorted(scores, key=lambda score: -score[0]):
        if taken.isdisjoint((number, direction)):
            taken.update((number, direction))
            yield direction, number


def solved_alone(summary: Phrase, problem: OneMove, source: Source) -> Obstacles:
    missing = "".join(d for d in DIRECTIONS if d not in problem.directions)
    remarks = [words.NEXT_DIRECTIONS.about(directions=names_of(missing))] if missing else []
    finding = finding_of(rejections.NO_SEARCH, summary, None, *remarks)
    return Obstacles([finding], (source, Detour(problem=problem)))
