"""A right search in the place of a recursive function's body, around the learner's own moves."""

from collections.abc import Iterator
from typing import NamedTuple

from tilemax.code import facts
from tilemax.code.answers import gives_a_value, live_statements, maximums_in
from tilemax.code.edits import Edit
from tilemax.code.idioms import keeping_the_larger
from tilemax.code.languages.python import global_statements
from tilemax.code.layout import Layout
from tilemax.code.outline import Code
from tilemax.code.searches import DIRECTIONS
from tilemax.code.spans import Span, items_beside, live_functions, merging_of
from tilemax.code.streams import printing_statements
from tilemax.code.tree import Kind, Node
from tilemax.code.variables import variables_of
from tilemax.code.writing import body_of


class SearchShape(NamedTuple):
    """What a trace has shown of a program."""

    size: str
    offset: int
    codes: list[tuple[str, ...]]  # the arguments for the four directions; none if not seen
    moves: int
    comment: str


def rewritten_searches(code: Code, shape: SearchShape) -> Iterator[tuple[Node, Edit]]:
    """Each function with a guess at its right body. Only a test can tell which of them fits."""
    for function in (f for f in code.recursive if f in live_functions(code)):
        body = body_of(function.part("body"))
        if body and (end := end_of_the_lines(code, function, shape.moves)):
            rewriter = SearchRewriter(Span(code, tuple(items_beside(body[0]))), shape, end)
            yield from ((function, edit) for edit in rewriter.edits())


class End(NamedTuple):
    depth: str
    step: str  # + or -
    last: int


def end_of_the_lines(code: Code, function: Node, moves: int) -> End | None:
    """By the parameter that the search counts with, and the number that its first call passes."""
    names = [parameter.name for parameter in facts.parameters(function)]
    calls = code.calls({function.name})
    for index, name in enumerate(names):
        given = [argument for call in calls for argument in call.parts("argument")[index:][:1]]
        steps = [a.operator for a in given if a.kind is Kind.BINARY and a.children[0].text == name]
        starts = [number for number in map(facts.number_of, given) if number is not None]
        if starts and steps and steps[0] in "+-":
            return End(name, steps[0], starts[0] + (moves if steps[0] == "+" else -moves))
    return None


class SearchRewriter:
    def __init__(self, body: Span, shape: SearchShape, end: End) -> None:
        assert body.function
        self.code, self.function, self.shape, self.end = body.code, body.function, shape, end
        self.layout, self.variables = Layout(body), variables_of(body.code)
        self.statement, self.body = self.layout.writer.statement, body
        self.visible = self.variables.visible_at(body.first, body.first.start)
        self.own = [parameter.name for parameter in facts.parameters(self.function)]
        self.names = self.layout.names([shape.size, *self.own], keeps_counters=False)

    def edits(self) -> Iterator[Edit]:
        printed = [name for s in printing_statements(self.code)[-1:] for name in sorted(s.names)]
        answers = [*printed, *maximums_in(live_statements(self.code))]
        answers = [a for a in answers if self.is_shared(a) and not self.visible[a].rank]
        answers = [answer for answer in answers if answer != self.shape.size]
        returns_it = gives_a_value(self.function) and not answers
        if not answers and not returns_it:
            return
        for board in self.boards():
            for turn, move in self.ways_to_move(board):
                lines = self.lines(board, None if returns_it else answers[0], turn, move)
                yield self.layout.in_place_of_the_span(lines)

    def is_shared(self, name: str) -> bool:
        return name in self.visible and self.visible[name].is_global

    def boards(self) -> list[str]:
        """Its own parameter first."""
        boards = (v for v in self.visible.values() if v.rank == 2 and v.type in ("", "int"))
        used = [v.name for v in boards if v.name in self.own or v.name in self.body.names]
        return sorted(used, key=lambda name: name not in self.own)[:2]

    def ways_to_move(self, board: str) -> Iterator[tuple[list[str], list[str]]]:
        """The lines that turn the board, if any, and those that move it in direction `d`."""
        merging, way = merging_of(self.code), self.names["d"]
        helpers = [f for f in self.code.all(Kind.FUNCTION) if f not in self.code.recursive]
        helpers = [f for f in helpers if f in live_functions(self.code) and f.name != "main"]
        movers = [f for f in helpers if merging.moves_a_board(f) and not self.is_called_by(f)]
        plain = list(filter(None, (self.call(mover, board) for mover in movers)))
        codes = self.shape.codes
        for mover in (mover for mover in movers if not self.call(mover, board)):
            calls = list(filter(None, (self.call(mover, board, own) for own in codes)))
            if len(calls) == DIRECTIONS and codes != [(digit,) for digit in "0123"]:
                yield [], self.choice(calls)
            elif call := self.call(mover, board, (way,)):
                yield [], [call]
        if len(plain) == DIRECTIONS:
            yield [], self.choice(plain)
        elif len(plain) == 1:
            turners = (f for f in helpers if f not in movers and f in self.body.helpers)
            for turn in filter(None, (self.call(turner, board) for turner in turners)):
                yield [turn], plain

    def is_called_by(self, function: Node) -> bool:
        return self.function in self.code.reached_from(self.code.inside(function))

    def choice(self, calls: list[str]) -> list[str]:
        way, equal = self.names["d"], self.layout.dialect.equal
        tests = [*(f"{way} {equal} {number}" for number in range(DIRECTIONS - 1)), None]
        return self.layout.choice([(test, [call]) for test, call in zip(tests, calls, strict=True)])

    def call(self, function: Node, board: str, way: tuple[str, ...] = ()) -> str | None:
        """None unless it takes at most a board and the size, besides the arguments in `way`."""
        body = body_of(function.part("body"))
        theirs = self.variables.visible_at(body[0]) if body else {}
        arguments, unplaced = [], list(way)
        for name in (parameter.name for parameter in facts.parameters(function)):
            if name.lower() == self.shape.size.lower():
                arguments.append(self.shape.size)
            elif unplaced and not (name in theirs and theirs[name].rank):
                arguments.append(unplaced.pop(0))
            else:
                arguments.append(board)
        ranks = [theirs[p.name].rank for p in facts.parameters(function) if p.name in theirs]
        if unplaced or arguments.count(board) != sum(rank > 0 for rank in ranks):
            return None
        call = f"{function.name}({', '.join(arguments)})"
        gives_a_board = self.variables.gives_a_list(function)
        return self.statement(f"{board} = {call}" if gives_a_board else call)

    def lines(self, board: str, answer: str | None, turn: list[str], move: list[str]) -> list[str]:
        """Without `answer`, the function returns the largest tile."""
        layout, dialect, (depth, step, last) = self.layout, self.layout.dialect, self.end
        best, saved = answer or self.names["best"], self.names["saved"]
        passed = {depth: f"{depth} {step} 1"}
        passed |= {name: board for name in self.own if name == self.boards()[0]}
        going_on = f"{self.function.name}({', '.join(passed.get(name, name) for name in self.own)})"
        if answer:
            steps, ending = [self.statement(going_on)], self.statement("return")
        else:
            found = self.names["found"]
            steps = [dialect.number.format(found, going_on), self.larger(best, found)]
            ending = self.statement(f"return {best}")
        if self.code.grammar.is_script and dialect.backup:
            save, restore = ([form.format(saved, board)] for form in dialect.backup)
        else:
            save = [dialect.spare_board.format(saved), *self.copying(board, saved)]
            restore = self.copying(saved, board)
        shared = [name for name in (best, board) if self.is_shared(name)]
        kept = (s for s in global_statements(self.function) if not self.body.holds(s))
        declared = {name for statement in kept for name in statement.names}
        shared = [name for name in shared if name not in declared]
        return [
            *([f"global {', '.join(shared)}"] if shared and layout.is_indented else []),
            layout.comment(self.shape.comment),
            *([] if answer else [dialect.number.format(best, 0)]),
            *self.over_cells(self.larger(best, self.cell(board))),
            *layout.choice([(f"{depth} {dialect.equal} {last}", [ending])]),
            *layout.loop(
                self.names["d"], 0, str(DIRECTIONS), [*turn, *save, *move, *steps, *restore]
            ),
            *([] if answer else [ending]),
        ]

    def larger(self, best: str, value: str) -> str:
        return keeping_the_larger(self.code, best, value)

    def cell(self, board: str) -> str:
        return f"{board}[{self.names['i']}][{self.names['j']}]"

    def copying(self, source: str, target: str) -> list[str]:
        return self.over_cells(self.statement(f"{self.cell(target)} = {self.cell(source)}"))

    def over_cells(self, line: str) -> list[str]:
        first, size = self.shape.offset, self.shape.size
        if size == self.end.depth:  # which hides it
            size = self.layout.dialect.length.format(self.boards()[0])
        stop = f"{size} + 1" if first else size
        row = self.layout.loop(self.names["j"], first, stop, [line])
        return self.layout.loop(self.names["i"], first, stop, row)
