"""The exact solver for 2048 without new tiles."""

from tilemax.board import Board
from tilemax.errors import BoardError, TilemaxError
from tilemax.reading import read_boards
from tilemax.search.driver import fewest_moves, solve
from tilemax.search.registry import engines
from tilemax.search.results import Interrupted, Progress, Route, Solution

__version__ = "0.1.0"
__all__ = [
    "Board",
    "BoardError",
    "Interrupted",
    "Progress",
    "Route",
    "Solution",
    "TilemaxError",
    "check",
    "engines",
    "fewest_moves",
    "read_boards",
    "solve",
]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilemax.judge.checker import check
else:

    def __getattr__(name: str) -> object:
        # Solving a board should not pay for importing psutil.
        if name == "check":
            from tilemax.judge.checker import check

            return check
        raise AttributeError(f"module 'tilemax' has no attribute {name!r}")
