from collections.abc import Callable

def builds() -> list[str]: ...
def new_table(most_bytes: int, /) -> object: ...
def find_line(
    build: str,
    table: object,
    cells: bytes,
    size: int,
    target: int,
    moves: int,
    tick: Callable[[int], None],
    /,
) -> tuple[str | None, int]: ...
