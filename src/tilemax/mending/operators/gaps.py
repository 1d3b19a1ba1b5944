"""The places between statements, at which one may be put."""

from typing import NamedTuple

from tilemax.code import facts
from tilemax.code.tree import Kind, Node
from tilemax.code.variables import is_variable
from tilemax.code.writing import neighbours
from tilemax.mending.change import ProgramFacts, shape

LEAVING = (Kind.JUMP, Kind.RETURN)
MOST_MOVED_LINES = 6


class Gap(NamedTuple):
    anchor: Node
    after: bool

    @property
    def position(self) -> int:
        return self.anchor.end if self.after else self.anchor.start

    @property
    def is_last(self) -> bool:
        return self.after and self.anchor is neighbours(self.anchor)[-1]

    @property
    def guards(self) -> list[Node]:
        return [outer for outer in self.anchor.enclosing[:2] if outer.kind is Kind.BRANCH]

    @property
    def context(self) -> tuple[str, ...]:
        """Alike in the code of another direction."""
        before = shape(self.anchor) if self.after else ""
        return (before, *map(shape, self.anchor.enclosing[:1]), str(len(self.anchor.loops)))


def whole_statements(program: ProgramFacts) -> list[Node]:
    """Those that stand on their own in a block that runs."""
    return [
        statement
        for statement in program.statements
        if not (facts.is_case(statement) or is_else_if(statement) or is_expression(statement))
        and (statement.function or program.code.grammar.is_script)
    ]


def gaps_in(program: ProgramFacts) -> list[Gap]:
    statements = whole_statements(program)
    gaps = [Gap(s, after=True) for s in statements if s.kind not in LEAVING]
    return gaps + [Gap(s, after=False) for s in statements if s is neighbours(s)[0]]


def is_else_if(statement: Node) -> bool:
    return statement.kind is Kind.BRANCH and statement.role == "alternative"


def is_expression(statement: Node) -> bool:
    """A callback that counts as a loop, or the value that is all of a function's body."""
    is_body = statement.role == "body" and statement.parent is statement.function
    return is_body or statement.role == "argument"


def is_short(statement: Node) -> bool:
    return statement.last_line - statement.first_line < MOST_MOVED_LINES


def is_portable(program: ProgramFacts, statement: Node) -> bool:
    """Short, and sure to end wherever it is put."""
    is_open_ended = any(map(facts.is_open_loop, (statement, *program.code.inside(statement))))
    return is_short(statement) and not is_open_ended and not facts.is_declaration(statement)


def is_usable(program: ProgramFacts, node: Node, gap: Gap) -> bool:
    """Whether the variables in it can be used at the gap."""
    visible = program.variables.visible_at(gap.anchor, gap.position)
    own = program.variables.visible_at(node)
    declared = {name for inner in node.walk() for name in facts.declared_names(inner)}
    used = {n.text for n in node.walk() if n.kind is Kind.NAME and n.text in own and is_variable(n)}
    return declared.isdisjoint(visible) and used <= visible.keys()
