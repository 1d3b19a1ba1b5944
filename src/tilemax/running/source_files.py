"""A learner's file as text, and a changed text in the form of that file."""

import codecs
import os
import re
from difflib import SequenceMatcher
from pathlib import Path

from tilemax.errors import TilemaxError, cause_of
from tilemax.phrase import Phrase
from tilemax.reading.decode import encoding_of
from tilemax.source import Source, language_of

MOST_SOURCE_BYTES = 16 << 20
WIDE = ("utf_16", "utf_32")
UNDECODED = "[\udc80-\udcff]"
LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def read_source(name: str | os.PathLike[str]) -> Source:
    path = Path(os.fsdecode(name))
    text, wide = read_text(path, MOST_SOURCE_BYTES, str(path))
    return Source(path.name, language_of(path.name), text, wide_encoding=wide)


def read_text(name: str | Path, most_bytes: int, shown: str) -> tuple[str, str | None]:
    """With its encoding, if that is UTF-16 or UTF-32. `shown` is the file's name in errors."""
    text, encoding = decoded(read_bytes(name, most_bytes, shown))
    wide = encoding[:6].upper().replace("_", "-") if encoding.startswith(WIDE) else None
    return plain(text.removeprefix("\ufeff")), wide


def read_bytes(name: str | Path, most_bytes: int, shown: str) -> bytes:
    path = Path(name)
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        cause = Phrase("this is a folder, not a file") if os.path.isdir(path) else cause_of(error)
        raise TilemaxError(Phrase("cannot read {path}: {cause}", path=shown, cause=cause)) from None
    except ValueError:
        raise TilemaxError(
            Phrase("cannot read {path!r}: no file can have this name", path=shown)
        ) from None
    if len(data) > most_bytes:
        raise TilemaxError(
            Phrase(
                "cannot read {path}: it is larger than {most} MB", path=shown, most=most_bytes >> 20
            )
        )
    return data


def plain(text: str) -> str:
    return re.sub(UNDECODED, "\ufffd", re.sub("\r\n?", "\n", text))


def decoded(data: bytes) -> tuple[str, str]:
    """The text with any byte-order mark, and the encoding that gives these bytes again."""
    encoding = encoding_of(data) or "utf_8"  # any other can only matter in comments
    if encoding in WIDE:
        is_big_endian = data.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE))
        encoding += "_be" if is_big_endian else "_le"
    return data.decode(encoding, "surrogateescape"), encoding


def in_the_form_of(data: bytes, text: str) -> bytes:
    """`text` with the file's encoding and line ends. A line that is as it was keeps its bytes."""
    original, encoding = decoded(data)
    mark = "\ufeff" * original.startswith("\ufeff")
    old, new = LINE.findall(original.removeprefix(mark)), LINE.findall(text)
    pieces = [mark]
    for kind, first, stop, start, end in SequenceMatcher(
        None, list(map(plain, old)), new, False
    ).get_opcodes():
        nearby = next((line for line in (*old[first:], *old) if line[-1] in "\r\n"), "\n")
        changed = "".join(new[start:end]).replace("\n", nearby[len(nearby.rstrip("\r\n")) :])
        for byte in re.findall(UNDECODED, "".join(old[first:stop])):
            changed = changed.replace("\ufffd", byte, 1)
        pieces += old[first:stop] if kind == "equal" else [changed]
    return "".join(pieces).encode(encoding, "surrogateescape")
