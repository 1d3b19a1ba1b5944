"""Closes a bracket: climbs tile by tile with an engine and, when deep, takes turns with a beam."""

from __future__ import annotations

from tilemax.search.bracket import Bracket
from tilemax.search.registry import (
    MAX_MOVES,
    NATIVE_NAMES,
    NATIVE_SPEED,
    create_engine,
    positions_in,
)
from tilemax.search.watch import UNLIMITED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilemax.search.registry import Engine
    from tilemax.search.watch import Watch

SHALLOW_MOVES = 12  # up to here the engine alone is faster than with a beam
PROVABLE_MOVES = 22  # up to here the engine is likely to finish, and gets most of the time
EVEN_SHARE = 4  # a beam's node takes about as long as this many of the python engine
FIRST_WIDTH = 4
WIDENING = 4
SOLO_NODES = 1 << 11  # in Python nodes; a question that takes longer is worth splitting


def is_deep(moves: int | None) -> bool:
    return moves is None or moves > SHALLOW_MOVES


class Ladder:
    def __init__(self, size: int, engine: str, threads: int | None, memory: int, watch: Watch):
        self.size, self.engine_name, self.watch = size, engine, watch
        self.memory = memory // 2  # the beam and the engine's table get half each
        native = engine in NATIVE_NAMES
        self.threads = threads if native else 1  # the others hold the GIL
        self.speed = NATIVE_SPEED if native else 1
        self.engine: Engine | None = None
        self.engine_moves = 0

    def find_line(self, cells: bytes, target: int, moves: int | None) -> str | None:
        """A line of at most `moves` moves that makes a tile of at least 2^target, or None."""
        bracket = Bracket(cells, moves)
        bracket.aim_at(target)
        self.close(bracket)
        return bracket.line if bracket.reached >= target else None

    def close(self, bracket: Bracket) -> None:
        if is_deep(bracket.moves):
            self.take_turns(bracket)
        self.climb(bracket)

    def take_turns(self, bracket: Bracket) -> None:
        """Runs ever wider beams, and the engine in between, until no wider one fits in memory."""
        from tilemax.search.beam import Beam

        moves, width = bracket.moves, FIRST_WIDTH
        while bracket.is_open:
            nodes_before = self.watch.nodes
            beam = Beam(bracket, self.size, width, positions_in(self.memory, self.size), self.watch)
            beam.run()
            if beam.out_of_room:
                return
            del beam
            if moves is not None and moves <= MAX_MOVES:
                # The engine's table lets it go on about where its last turn ended.
                share = 16 * width if moves <= PROVABLE_MOVES else EVEN_SHARE
                turn = (self.watch.nodes - nodes_before) * self.speed * share
                if self.watch.time_limit < UNLIMITED:
                    self.watch.run_for(turn // 4, lambda: self.descend(bracket))
                self.watch.run_for(turn, lambda: self.climb(bracket))
            width *= WIDENING

    def climb(self, bracket: Bracket) -> None:
        while bracket.is_open:
            self.settle(bracket, bracket.reached + 1)

    def descend(self, bracket: Bracket) -> None:
        """Larger tiles are far cheaper to refute, which tightens an answer that is cut short."""
        while bracket.bound > bracket.reached + 1:
            self.settle(bracket, bracket.bound)

    def settle(self, bracket: Bracket, target: int) -> None:
        line = self.ask(bracket.cells, target, bracket.moves)
        if line is None:
            bracket.bound = target - 1
        else:
            bracket.record(target, line)

    def ask(self, cells: bytes, target: int, moves: int | None) -> str | None:
        watch = self.watch
        watch.done = 0.0
        if moves is None or moves > MAX_MOVES:
            from tilemax.search.walker import Walker

            self.engine = None
            walker = Walker(self.size, positions_in(self.memory, self.size))
            # No walk is as long as a number that a float cannot hold.
            limit = UNLIMITED if moves is None or moves >> 53 else moves
            return walker.find_line(cells, target, limit, watch.tick)

        if self.engine is None or moves > self.engine_moves:
            self.engine = None  # frees the smaller table first
            self.engine = create_engine(self.engine_name, self.size, moves, self.memory)
            self.engine_moves = moves
        engine, answer = self.engine, []
        # `exhaustive` is never split, so that it stays a check on the splitting.
        solo_nodes = UNLIMITED if self.engine_name == "exhaustive" else SOLO_NODES * self.speed
        if watch.run_for(
            solo_nodes, lambda: answer.append(engine.find_line(cells, target, moves, watch.tick))
        ):
            return answer[0]

        from tilemax.search.team import Team, usable_cores

        team = Team(engine, self.size, self.threads or usable_cores(), watch)
        return team.find_line(cells, target, moves)
