"""`tilemax submission`: a one-file solution to read and to submit."""

from tilemax.cli.arguments import Parser
from tilemax.cli.streams import SUCCESS
from tilemax.export.submission import submission_source

DESCRIPTION = "Prints a one-file Python solution that needs only the standard library."
EPILOG = """\
examples:
  tilemax submission > solution.py
  tilemax submission -k 10 > solution.py"""


def run(arguments: list[str]) -> int:
    parser = Parser("tilemax submission", DESCRIPTION, EPILOG)
    parser.add_moves(0, 64)
    print(submission_source(parser.read(arguments).moves), end="")
    return SUCCESS
