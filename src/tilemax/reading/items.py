"""What a line can be."""

from dataclasses import dataclass


@dataclass(slots=True)
class Item:
    line_number: int = 0
    gap: int = 0  # blank lines before it
    parted: bool = False  # a fence or a list's bracket comes before it
    commented: bool = False


@dataclass(slots=True, kw_only=True)
class Row(Item):
    """Also a number alone, whatever that turns out to be."""

    cells: list[str]
    delimiter: str = ""  # set if a cell can be empty
    listed: bool = False  # in brackets, so neither a size nor an answer
    labelled: bool = False
    move: str = ""  # beside a size, as in "4 left"

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell] if self.delimiter else self.cells


@dataclass(slots=True, kw_only=True)
class Answer(Item):
    value: int | None
    trust: int  # of several answers to one board, the most trusted is kept; 0 never is
    heading: bool = False  # the answer may be on the next line
    before_result: bool = False  # or else a board may be, as after a bare "=>"
    move: str = ""  # that the result is of
    case: int | None = None  # as in "#2 16"


@dataclass(slots=True, kw_only=True)
class Move(Item):
    direction: str


@dataclass(slots=True, kw_only=True)
class Code(Item):
    """Nothing after it is about the board before it."""

    note: str | None = None


@dataclass(slots=True, kw_only=True)
class Title(Item):
    """Any other text."""

    text: str

    @property
    def is_prose(self) -> bool:
        """Unlike "Case 2", or a dump's "dir, depth: 0, 1"."""
        return bool(self.text) and not any(map(str.isdigit, self.text))
