"""Probes for Java. They pass on the local variables; the runtime finds fields by reflection."""

from collections import ChainMap

from tilemax.source import Language
from tilemax.watching.outline import Kind, Statement
from tilemax.watching.probes.braces import BraceProbes
from tilemax.watching.probes.syntax import Node

RUNTIME = "tilemax.TilemaxProbe"
CLASSES = {"class_declaration", "enum_declaration", "record_declaration"}
SCALARS = {
    *("int", "long", "short", "byte", "char", "boolean", "float", "double"),
    *("Integer", "Long", "String", "StringTokenizer", "StringBuilder", "Scanner"),
}


class JavaProbes(BraceProbes):
    def __init__(self, text: str) -> None:
        super().__init__(text, Language.JAVA)
        self.owner = ""  # the class whose code this is

    def probe(self, number: int) -> str:
        pairs = "".join(f', "{name}", {name}' for name, code in self.scope.items() if code)
        return f"if ({RUNTIME}.begin({number})) {RUNTIME}.report({self.owner}.class{pairs});"

    def around_loop(self, end_probe: str) -> tuple[str, str]:
        # A plain statement after a loop that never ends by itself would not compile.
        return "try {", f"}} finally {{ {end_probe} }}"

    def declare(self, node: Node) -> None:
        is_final = any("final" in self.text(c) for c in node.children if c.type == "modifiers")
        for variable in node.fields("declarator") or [node]:
            name = self.text(variable.field("name"))
            is_scalar = self.text(node.field("type")) in SCALARS and not variable.field(
                "dimensions"
            )
            if not name or is_scalar:
                continue
            if variable is not node and not variable.field("value"):
                if is_final:
                    continue
                self.insert(variable.end, "= null")  # or the probe could not read it
            self.scope[name] = name

    def definitions(self, node: Node, parent: Statement | None) -> None:
        if node.type in CLASSES:
            outer, self.owner = self.owner, self.text(node.field("name"))
            for child in node.children:
                self.definitions(child, parent)
            self.owner = outer
        elif node.type in ("method_declaration", "constructor_declaration"):
            self.method(node, parent)
        elif node.type == "field_declaration":
            self.add(Kind.SIMPLE, node, None)
        elif node.type != "interface_declaration":
            for child in node.children:
                self.definitions(child, parent)

    def method(self, node: Node, parent: Statement | None) -> None:
        body, parameters = node.field("body"), node.field("parameters")
        if not body or not parameters:
            return
        method = self.add(Kind.FUNCTION, node, parent, body)
        method.name = self.text(node.field("name"))
        modifiers = "".join(self.text(c) for c in node.children if c.type == "modifiers")
        outer, self.scope = self.scope, ChainMap({"this": "" if "static" in modifiers else "this"})
        for parameter in parameters.children:
            self.declare(parameter)
        start = body.start + 1
        if body.children and body.children[0].type == "explicit_constructor_invocation":
            start = body.children[0].end
        self.insert(start, f"{RUNTIME}.depth++; try {{ {self.probe(method.start_probe)}")
        self.statement(body, method)
        self.insert(body.end - 1, f"}} finally {{ {RUNTIME}.depth--; }}")
        self.scope = outer
