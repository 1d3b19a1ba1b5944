"""Bytes and text to boards, in three steps: `decode`, `classify` the lines, `assemble` boards."""

from __future__ import annotations

from tilemax.errors import BoardError, Phrase
from tilemax.reading.contest import PostedBoard, read_contest_format

MAX_BYTES = 16 << 20


def read_boards(source: str | bytes) -> list[PostedBoard]:
    """Every board in a text or in a file's bytes, in order. Raises BoardError if there is none."""
    if not isinstance(source, str | bytes | bytearray):
        raise BoardError(
            Phrase("boards are read from str or bytes, not {type}", type=type(source).__name__)
        )
    data = source.encode(errors="replace") if isinstance(source, str) else bytes(source)
    if len(data) > MAX_BYTES:
        raise BoardError(Phrase("the input is larger than {most} MB", most=MAX_BYTES >> 20))
    board = read_contest_format(data)
    if board:
        return [board]

    from tilemax.reading.assemble import assemble
    from tilemax.reading.classify import classify
    from tilemax.reading.decode import decode, normalize

    return assemble(classify(normalize(source if isinstance(source, str) else decode(data))))
