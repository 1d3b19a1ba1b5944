"""What a language must supply so that its programs can be watched and mended."""

from collections.abc import Callable, Container
from typing import NamedTuple

from tilemax.code.edits import Edit
from tilemax.code.outline import Code
from tilemax.code.tree import Node


class Costs(NamedTuple):
    """Of trying variants, in the milliseconds that each takes on two usual cores."""

    build: float
    variant: float  # building 1,000 characters of variants
    run: float
    ticks: float  # 1,000 turns of a loop or calls
    batch: int  # how many changes are tried at once


class Instruments(NamedTuple):
    # Takes the code, the probes that are wanted, and a statement to begin each call and turn.
    probes: Callable[[Code, Container[int], str], list[Edit]]
    reporter: tuple[str, str]  # around a value, with {} for its node's number; gives it back
    runtime: tuple[str, ...]  # the files that probes call
    tick: str
    trap: str  # a condition that ends the run which evaluates it
    costs: Costs
    trial_edits: Callable[[Code], list[Edit]] = lambda code: []
    trial_runtime: tuple[str, ...] = ()  # further files; with `runs_at_once`, the first is run
    runs_at_once: int = 1  # in one process
    builds_on_one_core: bool = True  # so that a second build beside it costs no time
    switch: str = ""  # the variant chosen at site {}. Without it, each is a text of its own
    most_variant_text: int = 200_000  # characters in one build
    type_of: Callable[[Code, Node], str | None] | None = None  # of a value, if there is no ?:
    # The name of the learner's file and what to start in it, if it is built beside the runtime.
    entry: Callable[[Code], tuple[str, str]] | None = None


def label_for(name: str, is_shared: bool) -> str:
    """A string literal with a variable's name in the trace."""
    return f'".{name}"' if is_shared else f'"{name}"'
