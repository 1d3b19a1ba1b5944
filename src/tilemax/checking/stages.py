"""The stages that a verdict can do without: one that fails is noted, and the check goes on."""

from collections.abc import Callable
from typing import TypeVar

from tilemax.checking.report import Cutoff, Limit, Stage, limit_behind

Value = TypeVar("Value")


class Stages:
    def __init__(self) -> None:
        self.cut_short: list[Cutoff] = []

    def run(self, stage: Stage, work: Callable[[], Value], otherwise: Value) -> Value:
        try:
            return work()
        except Exception as error:
            self.note(stage, limit_behind(error))
            return otherwise

    def note(self, stage: Stage, limit: Limit | None) -> None:
        if limit and stage not in dict(self.cut_short):
            self.cut_short.append(Cutoff(stage, limit))
