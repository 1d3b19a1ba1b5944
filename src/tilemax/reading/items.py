"""What a line can be: a row of cells, a posted answer, or any other text."""

from dataclasses import dataclass


@dataclass(slots=True)
class Item:
    line_number: int = 0
    gap: int = 0  # blank lines before it
    parted: bool = False  # a fence or a list's bracket comes before it
    commented: bool = False


@dataclass(slots=True, kw_only=True)
class Row(Item):
    cells: list[str]
    delimiter: str = ""  # set if a cell can be empty
    listed: bool = False  # in brackets, so neither a size nor an answer
    labelled: bool = False

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell] if self.delimiter else self.cells


@dataclass(slots=True, kw_only=True)
class Answer(Item):
    value: int | None
    trust: int  # of several answers to one board, the most trusted is kept; 0 never is
    heading: bool = False  # the answer may be on the next line


@dataclass(slots=True, kw_only=True)
class Title(Item):
    text: str
