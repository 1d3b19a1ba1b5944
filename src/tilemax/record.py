"""A base for immutable results. Importing `dataclasses` would double the command's start-up."""


class Record:
    """Compares, hashes, prints and pickles by the fields named in `__slots__`."""

    __slots__: tuple[str, ...] = ()
    _fields: tuple[str, ...] = ()

    def __init_subclass__(cls) -> None:
        cls._fields += tuple(vars(cls).get("__slots__", ()))

    def __init__(self, *values: object) -> None:
        for name, value in zip(self._fields, values, strict=True):
            object.__setattr__(self, name, value)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is immutable")

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"{type(self).__name__} is immutable")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash(self.__getstate__())

    def __getstate__(self) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in self._fields)

    def __setstate__(self, values: tuple[object, ...]) -> None:
        Record.__init__(self, *values)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in public_fields(self).items())
        return f"{type(self).__name__}({fields})"


def public_fields(record: Record) -> dict[str, object]:
    return {name: getattr(record, name) for name in record._fields if not name.startswith("_")}
