"""A base for closed sets of names that users also see as plain strings."""

from enum import Enum


class Word(str, Enum):
    """Compares, prints and turns into JSON as its value, on every version of Python."""

    __str__ = str.__str__
    __repr__ = str.__repr__
    __format__ = str.__format__  # type: ignore[assignment]
