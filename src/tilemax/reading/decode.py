"""From bytes to text with one kind of line end, space and digit."""

import re

from tilemax.errors import BoardError
from tilemax.phrase import Phrase
from tilemax.reading.cells import TILES

MAX_DIGITS = 64
MAX_NESTING = 8

ENCODINGS = ("utf_8", "cp949", "utf_16", "utf_32")
CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
BINARY = Phrase("the input is binary data, or UTF-16 without a byte-order mark")

LINE_ENDS = "\r\v\f\x85\u2028\u2029"
SPACES = "\xa0\u1680\u202f\u205f\u3000\u3164" + "".join(map(chr, range(0x2000, 0x200B)))
INVISIBLE = "\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
PLAIN_FORMS = {
    **dict.fromkeys(map(ord, LINE_ENDS), "\n"),
    **dict.fromkeys(map(ord, SPACES), " "),
    **dict.fromkeys(map(ord, INVISIBLE), "\u200b"),
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},  # full-width ASCII
    0x2212: "-",
    0x2013: "-",
}
SPLIT_NUMBER = re.compile("(?<![0-9.])[0-9.]+\u200b+[0-9.][0-9.\u200b]*")
LIMITS = (
    (
        rf"[0-9](?<![0-9]{{2}})[0-9]{{{MAX_DIGITS}}}",
        Phrase("a number has over {max_digits} digits", max_digits=MAX_DIGITS),
    ),
    (
        rf"[\[{{(](?:\s*[\[{{(]){{{MAX_NESTING}}}",
        Phrase("lists are nested over {max_nesting} deep", max_nesting=MAX_NESTING),
    ),
)


def encoding_of(data: bytes, *also: str) -> str | None:
    if data.isascii():  # so that a clean board does not wait for the import
        return "utf_8"
    from charset_normalizer import from_bytes

    allowed = [*ENCODINGS, *also]
    best = from_bytes(data, cp_isolation=allowed, threshold=1.0, preemptive_behaviour=False).best()
    return best.encoding if best else None


def decode(data: bytes, *also: str) -> str:
    """`also` names further encodings that it may have."""
    if not (encoding := encoding_of(data, *also)):
        raise BoardError("binary data, or text that is not UTF-8, UTF-16 or CP949")
    return data.decode(encoding).removeprefix("\ufeff")


def normalize(text: str) -> str:
    # DOS tools end a file with Ctrl-Z.
    text = text.rstrip("\x1a").replace("\r\n", "\n").translate(PLAIN_FORMS)
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[0-9;]{0,30}m", "", text)  # a terminal's colours
    refuse_match(CONTROL.search(text), BINARY)
    if "\u200b" in text:
        text = SPLIT_NUMBER.sub(join_or_split, text).replace("\u200b", "")
    for pattern, cause in LIMITS:
        refuse_match(re.search(pattern, text), cause)
    return re.sub(" {32} *", " ", text)


def refuse_match(match: re.Match[str] | None, cause: str) -> None:
    if match:
        raise BoardError(cause, match.string.count("\n", 0, match.start()) + 1)


def join_or_split(match: re.Match[str]) -> str:
    """A zero-width space between digits lies inside one tile, or else parts two cells."""
    joined = match[0].replace("\u200b", "")
    return joined if joined in TILES else match[0].replace("\u200b", " ")
