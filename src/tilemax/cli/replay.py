"""`tilemax replay`: the board after each move of any line."""

from argparse import Namespace
from collections.abc import Callable, Iterable
from itertools import accumulate

from tilemax.board import Board, nested_lists, parse_line
from tilemax.cli.arguments import Parser
from tilemax.cli.files import expand_patterns, read_with, shown_name
from tilemax.cli.language import language, localized
from tilemax.cli.pictures import ensure_drawable, write_picture
from tilemax.cli.streams import NEGATIVE, SUCCESS, note, open_console, print_json
from tilemax.errors import TilemaxError
from tilemax.messages.drawing import names_of
from tilemax.phrase import Phrase
from tilemax.problems import PROBLEMS, Game, rows_of
from tilemax.reading import read_input
from tilemax.reading.contest import Reading
from tilemax.reading.decode import decode, normalize
from tilemax.reading.lanes import Lane, lanes_in
from tilemax.rules import DIRECTIONS
from tilemax.show.steps import tell_story

DESCRIPTION = "Draws the board after each move, to compare with your own program's."
EPILOG = """\
examples:
  tilemax replay board.txt LURD
  tilemax replay board.txt left,up -o steps.svg
  tilemax replay board.txt LURD --plain
  tilemax replay sample_input.txt --format swea"""
NO_MOVE = Phrase("this board comes with no move; give MOVES, such as LURD")
LANE_WITHOUT_MOVE = Phrase("this row comes with no move; give MOVES, such as L")
CONFIRMED = Phrase("the posted result is right: {directions} gives it")
DIFFERS = Phrase("the posted result is wrong: {directions} does not give it")
UNREACHED = Phrase("no single move gives the posted result")


class Place:
    """Of a board or a lane in its file. It notes whether a result that was posted there holds."""

    def __init__(self, path: str, line_number: int) -> None:
        self.path, self.line_number, self.is_wrong = path, line_number, False

    def said(self, cause: Phrase) -> Phrase:
        where = Phrase("line {line}: {cause}", line=self.line_number, cause=cause)
        return Phrase("{path}: {error}", path=shown_name(self.path), error=where)

    def line_for(self, line: str | None, gives: Callable[[str], bool], moves: str) -> str:
        """Without a line, the first of `moves` that gives the posted result."""
        fitting = line if line and gives(line) else "" if line else "".join(filter(gives, moves))
        self.is_wrong = not fitting
        if fitting:
            note(self.said(CONFIRMED.about(directions=names_of(fitting))))
        else:
            note(self.said(DIFFERS.about(directions=names_of(line)) if line else UNREACHED))
        return line or fitting[:1] or moves[0]


def run(arguments: list[str]) -> int:
    parser = Parser("tilemax replay", DESCRIPTION, EPILOG)
    parser.add_argument("file", metavar="FILE", help="the board; - is standard input")
    parser.add_argument(
        "moves",
        metavar="MOVES",
        nargs="*",
        default=[],
        help="letters, words or arrows (default: from FILE)",
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the boards as nested lists")
    form.add_argument("--plain", action="store_true", help="print them in the contest format")
    form.add_argument("--format", choices=PROBLEMS, help="print the last as this judge wants it")
    parser.add_picture()
    options = parser.read(arguments)

    given = parse_line(" ".join(options.moves)) if options.moves else None
    games: list[Game] = []
    lanes: list[tuple[Lane, str]] = []
    places: list[Place] = []
    for path in expand_patterns([options.file]):
        read = read_with(lanes_or_boards, path)
        if isinstance(read, Reading):
            games += games_in(read, path, given, places)
        else:
            lanes += (lane_with_its_line(lane, path, given, places) for lane in read)
    if lanes and (options.output is not None or options.format):
        parser.error("-o and --format need a whole board, and this is one row")
    for lane, line in lanes:
        print_lane(lane, line, options)
    print_games(games, options)
    return NEGATIVE if any(place.is_wrong for place in places) else SUCCESS


def lanes_or_boards(data: bytes) -> list[Lane] | Reading:
    return (len(data) < 1 << 16 and lanes_in(normalize(decode(data)))) or read_input(data)


def games_in(reading: Reading, path: str, given: str | None, places: list[Place]) -> list[Game]:
    games: list[Game] = []
    for index, board in enumerate(reading.boards):
        places.append(place := Place(path, board.line_number))
        own, posted = reading.moves.get(index), reading.results.get(index)
        line = own if given is None else given
        if posted and line == own:  # other moves than the post's say nothing of its result

            def gives(line: str, board: Board = board, posted: object = posted) -> bool:
                return sum(board.play(line), ()) == posted

            line = place.line_for(line, gives, DIRECTIONS)
        if line is None:
            raise TilemaxError(place.said(NO_MOVE))
        games.append((board, line))
    return games


def lane_with_its_line(
    lane: Lane, path: str, given: str | None, places: list[Place]
) -> tuple[Lane, str]:
    places.append(place := Place(path, lane.line_number))
    line = given or lane.move
    if lane.posted:
        line = place.line_for(line, lambda line: lane.after(line) == lane.posted, "LR")
    if not line:
        raise TilemaxError(place.said(LANE_WITHOUT_MOVE))
    return lane, line


def print_lane(lane: Lane, line: str, options: Namespace) -> None:
    rows = [list(lane.after(line[:count])) for count in range(len(line) + 1)]
    if options.json:
        print_json({"line": line, "lanes": rows})
    elif options.plain:
        print(*(" ".join(map(str, row)) for row in rows), sep="\n")
    else:
        print(" -> ".join(map(str, rows)), f"({localized(names_of(line))})")


def print_games(games: list[Game], options: Namespace) -> None:
    if options.output is not None:
        ensure_drawable(options.output, len(games), options.force)
        write_picture(options.output, tell_story(*games[0]), options.force)
    for number, (board, line) in enumerate(games, 1):
        positions: Iterable[Board] = accumulate(line, Board.play, initial=board)
        if options.json:
            print_json({"line": line, "boards": list(map(nested_lists, positions))})
        elif options.plain:
            print(*positions, sep="\n")
        elif options.format:
            print(PROBLEMS[options.format].heading.format(number) + rows_of(board.play(line)))
        else:
            story = tell_story(board, line)
            if options.output is None:
                from tilemax.show.terminal import print_story

                print_story(open_console(), story, language())
            print(story.headline(language()))
