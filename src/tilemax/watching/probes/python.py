"""Probes for Python. They name no variables, since the runtime reads them from the frame."""

import ast

from tilemax.source import parse_python
from tilemax.watching.outline import Kind, Outline, Statement

RUNTIME = "tilemax_probe"
WITHOUT_EFFECT = (ast.Global, ast.Nonlocal, ast.Pass, ast.Import, ast.ImportFrom)


def probe_python(text: str) -> tuple[str, Outline]:
    module = parse_python(text)
    probes = PythonProbes()
    first = [node for node in module.body if getattr(node, "module", "") == "__future__"]
    rest = probes.block([node for node in module.body if node not in first], None)
    module.body = [*first, *code(f"import {RUNTIME}"), *rest]
    return ast.unparse(ast.fix_missing_locations(module)), probes.outline


def code(text: str) -> list[ast.stmt]:
    return ast.parse(text).body


def probe(number: int) -> list[ast.stmt]:
    return code(f"{RUNTIME}.probe({number})")


class PythonProbes:
    def __init__(self) -> None:
        self.outline = Outline()

    def block(self, nodes: list[ast.stmt], parent: Statement | None) -> list[ast.stmt]:
        return [probed for node in nodes for probed in self.statement(node, parent)]

    def add(self, kind: Kind, node: ast.stmt, text: str, parent: Statement | None) -> Statement:
        return self.outline.add(kind, (node.lineno, node.end_lineno or node.lineno), text, parent)

    def statement(self, node: ast.stmt, parent: Statement | None) -> list[ast.stmt]:
        if isinstance(node, ast.FunctionDef):
            self.function(node, parent)
        elif isinstance(node, ast.ClassDef):
            for member in node.body:
                if isinstance(member, ast.FunctionDef):
                    self.function(member, parent)
        elif isinstance(node, ast.For | ast.While):
            loop = self.add(Kind.LOOP, node, head_of(node), parent)
            node.body = [*probe(loop.start_probe), *self.block(node.body, loop)]
            node.orelse = self.block(node.orelse, parent)
            return [node, *probe(loop.end_probe)]
        elif isinstance(node, ast.If):
            branch = self.add(Kind.BRANCH, node, head_of(node), parent)
            node.body, node.orelse = self.block(node.body, branch), self.block(node.orelse, branch)
        elif isinstance(node, ast.Return):
            returning = self.add(Kind.RETURN, node, ast.unparse(node), parent)
            call = ast.parse(f"{RUNTIME}.probe({returning.start_probe})", mode="eval").body
            assert isinstance(call, ast.Call)
            call.args += filter(None, [node.value])
            node.value = call
        elif isinstance(node, ast.Break | ast.Continue):
            self.add(Kind.JUMP, node, ast.unparse(node), parent)
        elif isinstance(node, ast.With | ast.Try | ast.Match):
            for part in (node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())):
                for field in ("body", "orelse", "finalbody"):
                    if hasattr(part, field):
                        setattr(part, field, self.block(getattr(part, field), parent))
        elif not isinstance(node, WITHOUT_EFFECT) and not is_comment(node):
            return [node, *probe(self.add(Kind.SIMPLE, node, ast.unparse(node), parent).end_probe)]
        return [node]

    def function(self, node: ast.FunctionDef, parent: Statement | None) -> None:
        function = self.add(Kind.FUNCTION, node, head_of(node), parent)
        function.name = node.name
        pauses = any(isinstance(inner, ast.Yield | ast.YieldFrom) for inner in ast.walk(node))
        node.body = [*probe(function.start_probe), *self.block(node.body, function)]
        if not pauses:  # a generator's caller goes on while it is open, so it adds no depth
            counted = ast.Try(node.body, [], [], code(f"{RUNTIME}.depth -= 1"))
            node.body = [*code(f"{RUNTIME}.depth += 1"), counted]


def head_of(node: ast.FunctionDef | ast.For | ast.While | ast.If) -> str:
    if isinstance(node, ast.FunctionDef):
        return f"def {node.name}({ast.unparse(node.args)})"
    if isinstance(node, ast.For):
        return f"for {ast.unparse(node.target)} in {ast.unparse(node.iter)}"
    return f"{'if' if isinstance(node, ast.If) else 'while'} {ast.unparse(node.test)}"


def is_comment(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
