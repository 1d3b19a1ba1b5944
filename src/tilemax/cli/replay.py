"""`tilemax replay`: the board after each move of any line."""

from itertools import accumulate

from tilemax.board import Board, nested_lists, parse_line
from tilemax.cli.arguments import Parser
from tilemax.cli.files import expand_patterns, read_file
from tilemax.cli.language import language
from tilemax.cli.pictures import ensure_drawable, write_picture
from tilemax.cli.streams import SUCCESS, open_console, print_json
from tilemax.show.steps import tell_story

DESCRIPTION = "Draws the board after each move, to compare with your own program's."
EPILOG = """\
examples:
  tilemax replay board.txt LURD
  tilemax replay board.txt left,up -o steps.svg
  tilemax replay board.txt LURD --plain"""


def run(arguments: list[str]) -> int:
    parser = Parser("tilemax replay", DESCRIPTION, EPILOG)
    parser.add_argument("file", metavar="FILE", help="the board; - is standard input")
    parser.add_argument("moves", metavar="MOVES", nargs="+", help="letters, words or arrows")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the boards as nested lists")
    form.add_argument("--plain", action="store_true", help="print them in the contest format")
    parser.add_picture()
    options = parser.read(arguments)

    line = parse_line(" ".join(options.moves))
    boards: list[Board] = [b for path in expand_patterns([options.file]) for b in read_file(path)]
    if options.output is not None:
        ensure_drawable(options.output, len(boards), options.force)
        write_picture(options.output, tell_story(boards[0], line))
    for board in boards:
        positions = accumulate(line, Board.play, initial=board)
        if options.json:
            print_json({"line": line, "boards": list(map(nested_lists, positions))})
        elif options.plain:
            print(*positions, sep="\n")
        else:
            story = tell_story(board, line)
            if options.output is None:
                from tilemax.show.terminal import print_story

                print_story(open_console(), story, language())
            print(story.headline(language()))
    return SUCCESS
