"""What the page's views ask for. Arguments and results are JSON."""

import json
import re
from collections.abc import Callable
from dataclasses import replace

from tilemax.board import EXPONENTS, Board, nested_lists, parse_line
from tilemax.browser.host import host, parse
from tilemax.browser.runner import BrowserRunner
from tilemax.checking.checker import check_source
from tilemax.checking.report import Report, Stage
from tilemax.checking.runner import Verdict
from tilemax.checking.settings import Settings
from tilemax.checking.subject import BuildsOnce
from tilemax.code.languages import GRAMMARS
from tilemax.errors import BoardError, TilemaxError, escape, excerpt
from tilemax.finding import evidence_of
from tilemax.messages import site as words
from tilemax.messages.drawing import names_of
from tilemax.phrase import as_phrase
from tilemax.problems import PROBLEMS
from tilemax.reading import read_input
from tilemax.search.driver import solve
from tilemax.search.results import Progress, Solution
from tilemax.search.scheduler import is_deep
from tilemax.show.page import draw_page, story_data
from tilemax.show.report_page import report_html
from tilemax.show.report_words import STAGES
from tilemax.show.steps import tell_story
from tilemax.source import Language, Source, language_of

LANGUAGES = ("en", "ko")
Rows = list[list[int]]
last_report: dict[tuple[object, ...], Report] = {}  # by its request


def sources_for(name: str, text: str, is_guessed: bool) -> list[Source]:
    """C++ that uses only C's headers looks like C, until it is built."""
    source = Source(name, language_of(name), re.sub("\r\n?", "\n", text))
    if is_guessed and source.language is Language.C:
        return [source, Source(f"{name}pp", Language.CPP, source.text)]
    return [source]


def grammars_for(lang: str, name: str, text: str, problem: str, is_guessed: bool) -> object:
    return [GRAMMARS[source.language].name for source in sources_for(name, text, is_guessed)]


def settings_for(lang: str, source: Source | None, problem: str) -> Settings:
    """`problem` is a number of moves, or the name of a one-move problem."""

    def progress(stage: Stage, done: float) -> None:
        host.progress(STAGES[stage].say(lang), done)

    is_python = source is not None and source.language is Language.PYTHON
    settings = Settings(parser=parse, progress=progress, confirms_failures=is_python)
    if problem in PROBLEMS:
        return settings.asking_for(PROBLEMS[problem])
    return replace(settings, moves=int(problem))


def check(lang: str, name: str, text: str, problem: str, is_guessed: bool) -> object:
    reports = []
    for source in sources_for(name, text, is_guessed):
        reports.append(check_source(BrowserRunner(), source, settings_for(lang, source, problem)))
        if reports[-1].logic.verdict is not Verdict.CE:
            break
    # If neither builds, the language is the one in which the first error comes later.
    report = max(
        reports,
        key=lambda r: (r.logic.verdict is not Verdict.CE, *(f.line or 0 for f in r.findings[:1])),
    )
    last_report.clear()
    last_report[name, text, problem, is_guessed] = report
    return views_of(report)


def find_fix(lang: str, name: str, text: str, problem: str, is_guessed: bool) -> object:
    """The views get each report that would stand, since Stop ends this interpreter."""

    def keep(report: Report) -> None:
        host.progress("", None, json.dumps(views_of(report)))

    from tilemax.mending.mender import mend

    if (request := (name, text, problem, is_guessed)) not in last_report:
        check(lang, *request)
    report = last_report[request]
    settings = replace(settings_for(lang, report.source, problem), on_report=keep)
    return views_of(mend(BuildsOnce(BrowserRunner()), report, settings))


def views_of(report: Report) -> object:
    """In both languages, and with a fix as a hint and in full."""
    places = filter(None, (evidence_of(finding).place for finding in report.findings))
    return {
        "html": {
            lang: [report_html(report, lang, hint=h) for h in (True, False)] for lang in LANGUAGES
        },
        "json": {lang: report.to_dict(lang) for lang in LANGUAGES},
        "places": [place._asdict() for place in places],
        "canBeMended": report.can_be_mended
        and (report.was_fix_stopped or not report.is_fix_sought),
        "wasStopped": report.was_fix_stopped,
        "mended": report.fix and {lang: report.fix.in_language(lang).text for lang in LANGUAGES},
    }


def described(board: Board, posted: int | None = None) -> object:
    return {"rows": nested_lists(board), "text": str(board), "posted": posted}


def read(lang: str, text: str) -> object:
    reading = read_input(text)
    return {
        "boards": [described(board, board.posted_answer) for board in reading.boards],
        "note": "".join(as_phrase(note).say(lang) for note in reading.notes[:1]),
    }


def read_cells(lang: str, cells: list[list[str]]) -> object:
    def tile(row: int, column: int, text: str) -> int:
        if re.fullmatch(r"\d{0,30}", text) and int(text or 0) in EXPONENTS:
            return int(text or 0)
        raise TilemaxError(words.BAD_CELL.about(row=row, column=column, text=excerpt(text)))

    rows = [
        [tile(row, column, text.strip()) for column, text in enumerate(texts, 1)]
        for row, texts in enumerate(cells, 1)
    ]
    return {"boards": [described(Board(rows))], "note": ""}


def search(lang: str, rows: Rows, moves: int | None, seconds: float | None) -> object:
    """Tiles are text, since JavaScript would round the largest."""

    def best_of(state: Progress | Solution) -> object:
        return {"tile": str(state.tile), "line": state.line, "bound": str(state.upper_bound)}

    def tell(state: Progress) -> None:
        text = words.SEARCHING.say(lang, tile=state.tile, bound=state.upper_bound)
        host.progress(text, state.done, json.dumps(best_of(state)))

    shortest = not is_deep(moves)
    return best_of(
        solve(rows, moves, shortest=shortest, threads=1, time_limit=seconds, progress=tell)
    )


def player_for(lang: str, rows: Rows, line: str, is_proved: bool) -> object:
    return draw_page(tell_story(Board(rows), line, proved=is_proved), lang)


def play(lang: str, rows: Rows, line: str, needs_page: bool) -> object:
    story = tell_story(Board(rows), line)
    return {
        "page": draw_page(story, lang) if needs_page else "",
        "story": story_data(story, lang),
        "moves": names_of(parse_line(line)).say(lang),
        "text": str(Board(rows).play(line)),
    }


REQUESTS: dict[str, Callable[..., object]] = {
    request.__name__: request
    for request in (grammars_for, check, find_fix, read, read_cells, search, player_for, play)
}


def answer(name: str, lang: str, arguments: str) -> str:
    try:
        return json.dumps({"value": REQUESTS[name](lang, *json.loads(arguments))})
    except TilemaxError as error:
        cause = as_phrase(error.args[0])
        is_cell = cause.template == words.BAD_CELL.template
        refusal = {
            "texts": {lang: escape(cause.say(lang)) for lang in LANGUAGES},
            "line": error.line if isinstance(error, BoardError) else None,
            "cell": (cause.values["row"], cause.values["column"]) if is_cell else None,
            "needsCommand": cause.template == words.BEYOND_THE_PAGE.template,
        }
        return json.dumps({"error": refusal})
