"""Reading a learner's file, and the copy of it that is built."""

import os
import re
from pathlib import Path, PurePath

from tilemax.errors import BoardError, Phrase, TilemaxError
from tilemax.reading.decode import decode, marked_encoding
from tilemax.running.discovery import WINDOWS
from tilemax.source import Language, Source, language_of

MOST_SOURCE_BYTES = 16 << 20
JAVA_NOISE = re.compile(r'//.*|/\*[\s\S]*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"')
JAVA_PUBLIC_TYPE = re.compile(r"\bpublic\s+(?:(?:final|abstract)\s+)*(?:class|enum|record)\s+(\w+)")
STDIN_DEVICE = re.compile(r"""(["'`])/dev/stdin\1""")
PYTHON_CODING = re.compile(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+")


def read_source(
    name: str | os.PathLike[str], most_bytes: int = MOST_SOURCE_BYTES, shown: str | None = None
) -> Source:
    """`shown` is the file's name in errors."""
    path = Path(os.fsdecode(name))
    shown = shown or str(path)
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        cause = "this is a folder, not a file" if os.path.isdir(path) else error.strerror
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
    try:
        text = decode(data).removeprefix("\ufeff")
    except BoardError:  # some other encoding, which can only matter in comments
        text = data.decode(errors="replace")
    encoding = marked_encoding(data) or "utf-8"
    return Source(
        path.name,
        language_of(path.name),
        re.sub("\r\n?", "\n", text),
        wide_encoding=None if encoding == "utf-8" else encoding.upper(),
    )


def scratch_copy(source: Source) -> tuple[str, bytes]:
    """A name that every compiler takes, and the source in UTF-8."""
    stem, text = "main", source.text
    if WINDOWS and source.language in (Language.PYTHON, Language.JAVASCRIPT):
        text = STDIN_DEVICE.sub("0", text)  # the judge has this file; both take its number too
    if source.language is Language.PYTHON:
        text = PYTHON_CODING.sub(r"\g<1>utf-8", text)
    elif source.language is Language.JAVA:
        public = JAVA_PUBLIC_TYPE.search(JAVA_NOISE.sub(" ", text))
        stem = public[1] if public else "Main"
    return stem + PurePath("_" + source.name).suffix.lower(), text.encode()
