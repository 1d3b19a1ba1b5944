"""Probes for Python. They name no variables, since the runtime reads them from the frame."""

from collections.abc import Container

from tilemax.code.edits import Edit, wrap
from tilemax.code.outline import Code
from tilemax.code.probes.instruments import Costs, Instruments
from tilemax.code.tree import Kind, Node

PROBE = "tilemax_probe.probe"


def python_probes(code: Code, wanted: Container[int], tick: str) -> list[Edit]:
    last_future = max((n.end for n in code.nodes if n.type == "future_import_statement"), default=0)
    header = "; import tilemax_probe" if last_future else "import tilemax_probe\n"
    edits = [Edit(last_future, last_future, header)]
    for node in code.statements:
        start, end, body = node.start_probe, node.end_probe, node.part("body")
        is_in_class = node.parent and node.parent.parent and node.parent.parent.kind is Kind.CLASS
        first = "; ".join(filter(None, (tick, f"{PROBE}({start})" if start in wanted else "")))
        if body and body.children and node.kind is not Kind.BRANCH and first:
            edits.append(at_start_of(body, first))
        if node.kind is Kind.LOOP and end in wanted:
            edits.append(wrap(node, "", f"\n{node.indent}{PROBE}({end})"))
        elif node.kind is Kind.SIMPLE and end in wanted:
            if not is_in_class and node.start >= last_future:
                edits.append(wrap(node, "", f"; {PROBE}({end})"))
        elif node.kind is Kind.RETURN and start in wanted:
            value = [wrap(part, f" {PROBE}({start}, (", "))") for part in node.children]
            edits += value or [wrap(node, f"{PROBE}({start}); ")]
    return edits


def at_start_of(block: Node, statement: str) -> Edit:
    first = block.children[0]
    opening = f"{statement}; " if first.indent is None else f"{statement}\n{first.indent}"
    return Edit(first.start, block.end, opening, "")


INSTRUMENTS = Instruments(
    python_probes,
    reporter=("(tilemax_probe.read({}, ", "))"),
    runtime=("tilemax_probe.py",),
    tick="tilemax_tick()",
    trap="1 // 0",
    costs=Costs(60, 0, 3, 0.25, 120),
    trial_runtime=("tilemax_trials.py",),
    runs_at_once=30,
)
