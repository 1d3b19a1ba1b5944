"""Bytes and text to boards, in five steps with a module each.

`decode` gives plain text, and `program` takes any code out of it. `classify` says what each line
is, `sift` drops rows that belong to no board, and `assemble` builds the boards from the rest.
"""

from __future__ import annotations

from tilemax.errors import BoardError
from tilemax.phrase import Phrase
from tilemax.reading.contest import PostedBoard, Reading, read_contest_format

MAX_BYTES = 16 << 20


def read_boards(source: str | bytes) -> list[PostedBoard]:
    """Every board in a text or in a file's bytes, in order. Raises BoardError if there is none."""
    return read_input(source).boards


def read_input(source: str | bytes) -> Reading:
    if not isinstance(source, str | bytes | bytearray):
        raise BoardError(
            Phrase("boards are read from str or bytes, not {type}", type=type(source).__name__)
        )
    data = source.encode(errors="replace") if isinstance(source, str) else bytes(source)
    if len(data) > MAX_BYTES:
        raise BoardError(Phrase("the input is larger than {most} MB", most=MAX_BYTES >> 20))
    board = read_contest_format(data)
    if board:
        return Reading([board])

    from tilemax.reading.assemble import assemble
    from tilemax.reading.classify import classify
    from tilemax.reading.decode import decode, normalize
    from tilemax.reading.program import without_code
    from tilemax.reading.sift import sift

    text, is_program = without_code(normalize(source if isinstance(source, str) else decode(data)))
    return assemble(lambda: sift(classify(text, is_program), is_program), is_program)
