"""What the package raises for bad input, and how messages quote that input."""

from tilemax.phrase import Phrase, as_phrase

QUOTED_LENGTH = 24


class TilemaxError(ValueError):
    """Input or arguments that cannot be used. The message names the cause."""


class BoardError(TilemaxError):
    """Something that is not a board. `line` is the 1-based line of the text, if there is one."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        cause = as_phrase(cause)
        super().__init__(
            cause if line is None else Phrase("line {line}: {cause}", line=line, cause=cause)
        )
        self.line = line


def cause_of(error: Exception) -> Phrase:
    return Phrase(getattr(error, "strerror", None) or str(error))


def escape(text: str) -> str:
    """`text` with control and invisible characters spelled out, so a terminal only shows it."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def excerpt(value: object) -> str:
    """A short, escaped piece of `value` for a message."""
    if isinstance(value, int) and value.bit_length() > 80:
        return Phrase("a number of {bits} bits", bits=value.bit_length())
    text = str(value)
    return escape(text[:QUOTED_LENGTH]) + ("..." if len(text) > QUOTED_LENGTH else "")


def whole_number(name: str, value: object, least: int) -> int:
    """`value` as an int, if it is an integer (NumPy's too) of at least `least`."""
    if not isinstance(value, bool) and hasattr(value, "__index__"):
        number: int = value.__index__()
        if number >= least:
            return number
    raise TilemaxError(
        Phrase(
            "{name} must be a whole number from {least}, not {value}",
            name=Phrase(name),
            least=least,
            value=excerpt(value),
        )
    )


def seconds(name: str, value: object) -> float:
    """`value` as a float, if it is a number above zero."""
    if not isinstance(value, bool) and hasattr(value, "__float__"):
        try:
            number: float = value.__float__()
        except OverflowError:
            number = 0.0
        if number > 0:
            return number
    raise TilemaxError(
        Phrase(
            "{name} must be a number of seconds above 0, not {value}",
            name=Phrase(name),
            value=excerpt(value),
        )
    )
