"""Probes for JavaScript. They pass on every variable in scope."""

from collections.abc import Container

from tilemax.code.edits import Edit, wrap
from tilemax.code.languages.javascript import as_commonjs
from tilemax.code.outline import Code
from tilemax.code.probes.instruments import Costs, Instruments, label_for
from tilemax.code.tree import Kind, Node
from tilemax.code.variables import variables_of

RUNTIME = "tilemax_probe.cjs"


def javascript_probes(code: Code, wanted: Container[int], tick: str) -> list[Edit]:
    variables = variables_of(code)

    def probe(number: int, node: Node, place: int, returned: str = "") -> str:
        if number not in wanted:
            return ""
        own, getters = [returned], ["this:()=>this"] if node.function else []
        for name, variable in variables.visible_at(node, place).items():
            # One from further out may not have its value yet, and reading it would throw.
            if variables.is_shared(variable) or variable.scope.function is not node.function:
                getters.append(f"{label_for(name, variables.is_shared(variable))}:()=>{name}")
            else:
                own.append(name)
        listed = f"{{{','.join(filter(None, own))}}},{{{','.join(getters)}}}"
        return f"if(tilemax.begin({number}))tilemax.report({listed});"

    edits = as_commonjs(code.root, f'const tilemax = require("./{RUNTIME}"); ')
    for node in code.statements:
        start, end = node.start_probe, node.end_probe
        if node.kind in (Kind.SIMPLE, Kind.LOOP) and node.role != "argument":
            edits.append(wrap(node, "", f";{probe(end, node, node.end)}"))
        elif node.kind is Kind.RETURN and node.children:
            value, seen = node.children[0], probe(start, node, node.start, "return:tilemaxValue")
            edits.append(wrap(node, "{const tilemaxValue=", f";{seen}return tilemaxValue}}"))
            if node.start < value.start:
                edits.append(Edit(node.start, node.start + len("return"), ""))
        elif node.kind is Kind.RETURN:
            edits.append(wrap(node, probe(start, node, node.start)))
        for body in (*node.parts("body"), *node.parts("alternative")):
            first = "" if node.kind is Kind.BRANCH else tick + probe(start, body, body.start)
            # A generator's caller goes on while it is open, so it adds no depth.
            if node.kind is Kind.FUNCTION and not node.type.startswith("generator"):
                edits.append(
                    wrap(body, f"{{tilemax.depth++;try{{{first}", "}finally{tilemax.depth--}}")
                )
            else:
                edits.append(wrap(body, "{" + first, "}"))
    return edits


INSTRUMENTS = Instruments(
    javascript_probes,
    reporter=("tilemax.read({}, (", "))"),
    runtime=(RUNTIME,),
    tick="tilemaxTick();",
    trap="null.trap",
    costs=Costs(60, 0, 5, 0.03, 200),
    trial_runtime=("tilemax_trials.cjs", "tilemax_node.cjs"),
    runs_at_once=100,
)
