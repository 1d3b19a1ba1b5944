"""Takes away what only replaced code made use of."""

import re

from tilemax.code import facts
from tilemax.code.edits import Edit
from tilemax.code.outline import Code
from tilemax.code.streams import reads
from tilemax.code.tree import Kind, Node
from tilemax.code.variables import is_variable, variables_of


def left_unused(code: Code, replacements: list[Edit], with_functions: bool) -> list[Edit]:
    """The edits that delete such local variables and, if asked, such functions."""
    needed = {word for edit in replacements for word in re.findall(r"\w+", edit.text)}
    gone = [edit[:2] for edit in replacements]
    edits: list[Edit] = []
    while unused := next(
        (node for node in code.statements if is_unused(code, node, gone, needed, with_functions)),
        None,
    ):
        gone.append((unused.start, unused.end))
        edits = [edit for edit in edits if not unused.start <= edit.start < unused.end]
        edits.append(whole_lines(unused))
    return edits


def is_unused(
    code: Code, node: Node, gone: list[tuple[int, int]], needed: set[str], with_functions: bool
) -> bool:
    def is_gone(part: Node) -> bool:
        return any(start <= part.start and part.end <= end for start, end in gone)

    if is_gone(node) or node.indent is None:
        return False
    if node.kind is Kind.FUNCTION:
        uses = [n for n in code.all(Kind.NAME, Kind.FIELD) if n.text == node.name]
        uses = [use for use in uses if use.function is not node]
        is_plain = node.type.startswith(("function_de", "method_declaration"))
        is_needed = node.name in needed or not all(map(is_gone, uses))
        return with_functions and is_plain and bool(uses) and not is_needed
    names = local_names(code, node)
    if not names or not node.parent or (names & needed and is_in_reach(node, gone)):
        return False
    scope = (node.function if code.grammar.is_indented else node.parent) or node.parent
    uses = [n for n in scope.walk() if n.kind is Kind.NAME and n.text in names and is_variable(n)]
    uses = [use for use in uses if use.statement is not node]
    return bool(uses) and all(map(is_gone, uses))


def is_in_reach(declaration: Node, gone: list[tuple[int, int]]) -> bool:
    return any(start > declaration.start for start, _ in gone)


def local_names(code: Code, statement: Node) -> set[str]:
    """Those that it makes, if it does nothing else."""
    if statement.kind is not Kind.SIMPLE or not statement.function:
        return set()
    if code.called_by(statement) or reads(code, statement) or facts.takes_from_a_queue(statement):
        return set()
    if not code.grammar.is_indented:
        return facts.declared_names(statement)
    visible = variables_of(code).visible_at(statement, statement.end)
    targets = facts.targets(statement)
    are_local = all(t.text in visible and not visible[t.text].is_global for t in targets)
    return {target.text for target in targets} if are_local else set()


def whole_lines(node: Node) -> Edit:
    """With the comment that ends its last line, and a function's blank lines."""
    text = node.source_text
    blanks = r"(?:[ \t]*\n)*" if node.kind is Kind.FUNCTION else ""
    rest = re.compile(rf"[ \t]*(?:(?:#|//).*)?\n{blanks}").match(text, node.end)
    if not rest:
        return Edit(node.start, node.end, "")
    return Edit(node.start - len(node.indent or ""), rest.end(), "")
