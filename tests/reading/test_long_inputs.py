"""Shapes on which a reader that looks at anything twice would take hours. None is timed."""

import pytest

from tilemax import BoardError, read_boards

MANY = 100_000
BOARD = "2\n2 2\n4 4\n"


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        ("[[2,2],[4,4]" + "," * 10 * MANY + "]" + "(a)" * 15_000, 1),
        (BOARD * 20_000 + "a: 4\n" * 19_000, 20_000),
        ("main()\n" + "// a = [\n" * 20_000 + BOARD, 1),
        (BOARD + 's = "' + '\\"' * MANY, 1),
        (BOARD + "/* " * MANY, 1),
        (BOARD + "for " + "(" + "a(" * MANY, 1),
        (BOARD + "a = " + "\t" * MANY + "b", 1),
        (BOARD + "=>\n8 0\n8 0\n" * 20_000, 1),
    ],
    ids=range(8),
)
def test_is_read(text, boards):
    assert len(read_boards(text)) == boards


def test_is_refused():
    with pytest.raises(BoardError, match="too much that is not a row"):
        read_boards("[[2,2],[4,4]" + "," * 3 * MANY + "]" + "(a)" * MANY)
