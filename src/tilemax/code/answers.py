"""Edits after which a program prints its answer, and nothing else."""

import re
from collections.abc import Iterator

from tilemax.code import facts, idioms, judges
from tilemax.code.edits import Edit, replace
from tilemax.code.effects import keeps_the_larger
from tilemax.code.outline import Code
from tilemax.code.spans import live_functions
from tilemax.code.tree import Kind, Node
from tilemax.code.variables import variables_of
from tilemax.code.writing import Writer, body_of

ANSWER_NAMES = re.compile("(?i)ans|max|res|best")
MOST_PRINTS_KEPT = 3


def live_statements(code: Code) -> list[Node]:
    live = live_functions(code)
    own = (s for s in code.statements if s.kind is not Kind.FUNCTION and not s.is_in_a_driver)
    return [statement for statement in own if statement.function in live]


def with_one_print(code: Code) -> Iterator[list[Edit]]:
    """Each keeps another of the statements that print; the likeliest comes first."""

    def unlikeliness(statement: Node) -> tuple[bool, bool, bool, int]:
        names_an_answer = any(map(ANSWER_NAMES.search, statement.names))
        is_in_the_search = statement.function in code.recursive
        return is_in_the_search, bool(statement.loops), not names_an_answer, -statement.start

    printing = judges.live_prints(code, live_statements(code))
    for kept in sorted(printing, key=unlikeliness)[:MOST_PRINTS_KEPT]:
        yield judges.printing_only(code, Writer(code), printing, kept)


def with_a_new_print(code: Code) -> Iterator[list[Edit]]:
    """Of what its last call returns, or of its largest tile. All else that it prints goes."""
    statements, form = live_statements(code), idioms.printing_form(code)
    silencing = judges.without(code, judges.live_prints(code, statements))
    outermost = [s for s in statements if not s.function or s.function.name == "main"]
    for statement in (s for s in outermost if s.kind is Kind.SIMPLE and not s.loops):
        call = statement.children[0]
        if call.kind is Kind.CALL and any(map(gives_a_value, code.functions.get(call.name, ()))):
            yield [*silencing, replace(statement, form.format(call.text))]
    for function in dict.fromkeys(s.function for s in outermost):
        body = body_of(function.part("body") if function else code.root)
        last = next((s for s in reversed(body) if code.called_by(s) or s.kind is Kind.LOOP), None)
        if not last or any(edit.start <= last.start < edit.end for edit in silencing):
            continue
        for answer in maximums_in(statements):
            if answer in variables_of(code).visible_at(last, last.end):
                yield [*silencing, *(Writer(code).insert(form.format(answer), last, True) or ())]


def gives_a_value(function: Node) -> bool:
    return any(node.kind is Kind.RETURN and node.children for node in function.walk())


def maximums_in(statements: list[Node]) -> list[str]:
    """The variables in which they keep the larger of two values."""
    made = ((statement, facts.assignment(statement)) for statement in statements)
    return list(dict.fromkeys(one.name for s, one in made if one and keeps_the_larger(s, one.name)))
