"""Probes for Go. They pass on the addresses of variables, which the runtime reads by reflection."""

from collections.abc import Container
from functools import lru_cache

from tilemax.code import facts
from tilemax.code.edits import Edit, wrap
from tilemax.code.outline import Code
from tilemax.code.probes.instruments import Costs, Instruments, label_for
from tilemax.code.tree import Kind, Node
from tilemax.code.variables import variables_of

NUMERIC = (
    Kind.NUMBER,
    Kind.NAME,
    Kind.INDEX,
    Kind.BINARY,
    Kind.UNARY,
    Kind.GROUP,
    Kind.MEMBER,
    Kind.FIELD,
)
OTHER_NUMBERS = {"int8", "int16", "int32", "int64", "uint", "uint16", "uint32", "uint64"}


def go_probes(code: Code, wanted: Container[int], tick: str) -> list[Edit]:
    variables = variables_of(code)

    def probe(number: int, node: Node, place: int) -> str:
        pairs = (
            f"{label_for(name, variables.is_shared(variable))}, &{name}"
            for name, variable in variables.visible_at(node, place).items()
            if variable.declarator.type != "const_spec" and variable.declarator.role != "init"
        )
        report = f"if tilemaxBegin({number}) {{ tilemaxReport({', '.join(pairs)}) }}"
        return report if number in wanted else ""

    # Nothing deferred runs after os.Exit.
    edits = [wrap(call.children[-1], "tilemaxExiting(", ")") for call in code.calls({"Exit"})]
    for node in (statement for statement in code.statements if statement.function):
        body = node.part("body")
        if body and node.kind is not Kind.BRANCH:
            depth = "tilemaxDepth++; defer tilemaxLeave(); " if node.kind is Kind.FUNCTION else ""
            first = f"{depth}{tick}{probe(node.start_probe, body, body.start)};"
            edits.append(Edit(body.start + 1, body.end - 1, first, ""))
        if node.kind is Kind.RETURN:
            edits.append(wrap(node, f"{probe(node.start_probe, node, node.start)}; "))
        elif node.kind in (Kind.SIMPLE, Kind.LOOP) and not may_end_a_function(node):
            edits.append(wrap(node, "", f"; {probe(node.end_probe, node, node.end)}"))
    return edits


def may_end_a_function(statement: Node) -> bool:
    """A statement after it would make the compiler ask for a `return`."""
    is_endless = facts.is_open_loop(statement) and not statement.part("condition")
    is_last = statement.parent is not None and statement is statement.parent.children[-1]
    return is_last and (is_endless or statement.name == "panic")


@lru_cache(maxsize=1 << 10)
def type_of(code: Code, value: Node) -> str | None:
    """Where it can be told without a compiler."""
    if value.kind is Kind.CALL:
        for function in code.functions.get(value.name, ()):
            if (result := function.part("result")) and not result.text.startswith("("):
                return result.text
    if value.role == "condition" or value.kind is Kind.TRUTH or facts.is_comparison(value):
        return "bool"
    if value.kind is Kind.CALL and value.name == "make":
        return value.children[1].text
    return "int" if is_an_int(code, value) else None


def is_an_int(code: Code, value: Node) -> bool:
    """In a program with numbers of other sizes, no value is known to be one."""
    types = {name.text for name in code.all(Kind.FIELD)}
    owners = {member.children[0].text for member in code.all(Kind.MEMBER)}
    is_plain = all(node.kind in NUMERIC or node.name == "len" for node in value.head)
    is_known = is_plain and types.isdisjoint(OTHER_NUMBERS) and value.text not in owners
    flags = {made.name for made in code.all(Kind.ASSIGN) if made.children[-1].kind is Kind.TRUTH}
    is_truth = value.name in flags or facts.operators_in(value) & {"&&", "||"} or "!" in value.text
    return is_known and not is_truth and not variables_of(code).rank_of(value)


INSTRUMENTS = Instruments(
    go_probes,
    reporter=("tilemaxRead({}, ", ")"),
    builds_on_one_core=False,
    runtime=("tilemax_probe.go",),
    tick="tilemaxTick(); ",
    trap="tilemaxTrap()",
    costs=Costs(600, 12, 3, 0.01, 250),
    switch="tilemaxOn[{}]",
    type_of=type_of,
)
