"""A base for immutable results. Importing `dataclasses` would double the command's start-up."""


class Record:
    """Compares, hashes, prints and pickles by the fields named in `__slots__`."""

    __slots__: tuple[str, ...] = ()

    def __init__(self, *values: object) -> None:
        for name, value in zip(self.__slots__, values, strict=True):
            object.__setattr__(self, name, value)

    def _values(self) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in self.__slots__)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is immutable")

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"{type(self).__name__} is immutable")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self._values() == other._values()

    def __hash__(self) -> int:
        return hash(self._values())

    def __getstate__(self) -> tuple[object, ...]:
        return self._values()

    def __setstate__(self, values: tuple[object, ...]) -> None:
        Record.__init__(self, *values)

    def __repr__(self) -> str:
        public = (name for name in self.__slots__ if not name.startswith("_"))
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in public)
        return f"{type(self).__name__}({fields})"
