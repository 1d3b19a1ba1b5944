"""Probes for C and C++. Plain arrays are described by `sizeof`, and the rest by C++ templates."""

import re
from collections.abc import Container
from typing import NamedTuple

from tilemax.code.edits import Edit
from tilemax.code.outline import Code
from tilemax.code.probes.braces import BraceProbes
from tilemax.code.probes.instruments import Costs, Instruments, label_for
from tilemax.code.tree import Kind, Node
from tilemax.source import Language

INTEGER = re.compile(r"(std::)?u?int\d+_t|((unsigned|signed|long|short|int|char)\s*)+")
NO_BOARD = {"bool", "_Bool", "void", "float", "double", "string", "FILE", "size_t"}
ARRAY, POINTER = "[", "*"
MOST_LEVELS = 3


class Type(NamedTuple):
    base: str
    levels: str = ""  # ARRAY or POINTER for each subscript that it takes, the first one first


class CProbes(BraceProbes):
    def __init__(self, code: Code, wanted: Container[int], tick: str) -> None:
        super().__init__(code, wanted, tick)
        self.is_cpp = code.source.language is Language.CPP
        self.aliases: dict[str, Type] = {}
        self.members: dict[str, dict[str, Type]] = {}
        self.static_methods: set[str] = set()
        self.in_class = False
        header = "tilemax_probe.hpp" if self.is_cpp else "tilemax_probe.h"
        self.edits.append(Edit(0, 0, f'#include "{header}"\n'))

    def reporting(self, number: int) -> str:
        return f"if (tilemax_begin({number})) {{ {''.join(self.scope.values())} tilemax_end(); }}"

    def declare(self, node: Node) -> None:
        is_shared = len(self.scope.maps) == 1 or has_word(node, "static")
        for name, its_type in self.variables(node):
            if node.type.endswith("parameter_declaration") and its_type.levels:
                its_type = Type(its_type.base, POINTER + its_type.levels[1:])
            label = label_for(name, is_shared)
            is_elsewhere = has_word(node, "extern") or has_word(node, "register")
            self.scope[name] = "" if is_elsewhere else self.report(label, name, its_type)

    def variables(self, node: Node) -> list[tuple[str, Type]]:
        base = self.type_of(node.part("type"))
        declared = (self.declared(declarator, base) for declarator in node.parts("declarator"))
        return [variable for variables in declared for variable in variables]

    def type_of(self, node: Node | None) -> Type:
        if node and node.kind is Kind.CLASS:
            return Type(self.struct_name(node))
        return self.aliases.get(text_of(node), Type(text_of(node)))

    def struct_name(self, node: Node) -> str:
        return text_of(node.part("name")) or f"struct at {node.start}"

    def declared(self, node: Node, base: Type) -> list[tuple[str, Type]]:
        if node.kind in (Kind.NAME, Kind.FIELD):
            return [(node.text, base)]
        if node.type == "structured_binding_declarator":
            return [(name.text, Type("auto")) for name in node.children]
        inner = node.part("declarator") or next(iter(node.children), None)
        if node.type == "function_declarator":
            # `vector<int> row(n);` reads like the declaration of a function.
            is_local_object = self.is_cpp and len(self.scope.maps) > 1 and not self.in_class
            if not is_local_object or node.text.endswith("()"):
                return []
        level = {"array_declarator": ARRAY, "pointer_declarator": POINTER}.get(node.type, "")
        return self.declared(inner, Type(base.base, level + base.levels)) if inner else []

    def report(self, label: str, code: str, its_type: Type, nesting: int = 0) -> str:
        """The statements that write the grids in the variable `code` to the trace."""
        base, levels = its_type
        if base in NO_BOARD or len(levels) > MOST_LEVELS:
            return ""
        if INTEGER.fullmatch(base):
            if not levels:
                return ""
            sizes = [
                "0" if level == POINTER else f"sizeof({code}{'[0]' * index})"
                for index, level in enumerate(f"{levels} ")
            ]
            sizes += ["0"] * (MOST_LEVELS - len(levels))
            return (
                f"tilemax_array({label}, (const void *){code}, {len(levels)}, {','.join(sizes)});"
            )
        if levels == POINTER and base in self.members:
            inner = self.report(label, f"(*{code})", Type(base), nesting)
            return inner and f"if (tilemax_readable({code}, sizeof *{code})) {{ {inner} }}"
        if self.is_cpp:
            if levels == ARRAY:  # its length may be a variable, which no template takes
                return f"tilemax::see_all({label}, {code}, sizeof {code} / sizeof *{code});"
            if levels == POINTER + ARRAY:
                return f"tilemax::see_all({label}, {code}, tilemax_size + tilemax_offset);"
            return "" if POINTER in levels else f"tilemax::see({label}, {code});"
        members = {} if levels or nesting > 1 else self.members.get(base, {})
        return "".join(
            self.report(f'{label} ".{name}"', f"{code}.{name}", member, nesting + 1)
            for name, member in members.items()
        )

    def definitions(self, node: Node) -> None:
        if node.kind is Kind.FUNCTION:
            self.function(node)
        elif node.kind is Kind.CLASS:
            self.struct(node)
        elif node.type == "preproc_def":
            if INTEGER.fullmatch(value := text_of(node.part("value")).strip()):
                self.aliases[node.name] = Type(value)
        elif node.type == "alias_declaration":
            self.aliases[node.name] = Type(text_of(node.part("type")))
        elif node.type == "namespace_definition" or node.kind is Kind.OPTIONAL:
            outer = dict(self.scope.maps[0])  # what they declare may be out of sight after them
            for child in node.children:
                self.definitions(child)
            self.scope.maps[0] = outer
        else:
            for child in node.children:
                self.definitions(child)
            if node.type == "type_definition":
                self.aliases.update(self.variables(node))
            elif node.type == "declaration" and not node.function and not node.has_error:
                self.declare(node)

    def struct(self, node: Node) -> None:
        body = node.part("body")
        if not body:
            return
        members = self.members[self.struct_name(node)] = {}
        outer, self.in_class = self.in_class, True
        for field in body.children:
            if has_word(field, "static"):
                self.static_methods.add(field.name)
            elif field.type == "field_declaration":
                members.update(self.variables(field))
        with self.inner_scope():
            self.scope.update(dict.fromkeys(members, ""))
            self.definitions(body)
        self.in_class = outer
        if self.is_cpp and not body.has_error:
            self.edits.append(Edit(body.end - 1, body.end - 1, f" {self.accessors(members)}"))

    def accessors(self, members: dict[str, Type]) -> str:
        """Methods through which the templates see a struct's boards, or the struct as one cell."""
        reports = "".join(
            self.report(f'tilemax::Path(tilemax_path, ".{name}")', name, member)
            for name, member in members.items()
            if member.levels != POINTER or member.base not in self.members  # a link may loop
        )
        code = f"public: void tilemax_members(const char *tilemax_path) const {{ {reports} }}"
        numbers = [name for name, (base, _) in members.items() if INTEGER.fullmatch(base)]
        if numbers and not reports:
            code += f" tilemax_value tilemax_tile() const {{ return {numbers[0]}; }}"
        return code

    def function(self, node: Node) -> None:
        body = node.part("body")
        signature = next((n for n in node.head if n.type.endswith("function_declarator")), None)
        if not body or body.kind is not Kind.BLOCK or has_word(node, "constexpr"):
            return
        outer = self.scope, self.in_class
        if node.type != "lambda_expression":
            owner = text_of(signature and signature.part("declarator")).rpartition("::")[0]
            self.scope = self.scope.new_child(dict.fromkeys(self.members.get(owner, ()), ""))
            is_friend = node.parent and node.parent.type == "friend_declaration"
            is_method = (self.in_class or owner in self.members) and not is_friend
            if is_method and node.name not in self.static_methods and self.is_cpp:
                self.scope["this"] = 'tilemax_members("this");'
        else:  # a probe must not make a lambda capture more than it did
            captured = {n.name for n in body.walk()} if node.text.startswith("[&]") else set()
            unseen = {variable for scope in self.scope.maps[:-1] for variable in scope} - captured
            self.scope = self.scope.new_child(dict.fromkeys(unseen, ""))
        self.in_class = False
        parameters = signature and signature.part("parameters")
        if parameters:
            for parameter in parameters.children:
                self.declare(parameter)
        opening = f"TILEMAX_COUNT_DEPTH;{self.tick}{self.probe(node.start_probe)}"
        self.edits.append(Edit(body.start + 1, body.end - 1, opening, ""))
        self.statement(body)
        self.scope, self.in_class = outer


def text_of(node: Node | None) -> str:
    return node.text if node else ""


def has_word(node: Node, word: str) -> bool:
    return any(not child.children and child.text == word for child in node.children)


INSTRUMENTS = Instruments(
    lambda *given: CProbes(*given).result(),
    reporter=("TILEMAX_READ({}, ", ")"),
    runtime=("tilemax_probe.h", "tilemax_probe.c"),
    tick="tilemax_tick();",
    trap="tilemax_trap()",
    costs=Costs(300, 10, 2, 0.005, 250),
    trial_edits=lambda code: [Edit(0, 0, '#include "tilemax_trial.h"\n')],
    trial_runtime=("tilemax_trial.h", "tilemax_trial.c"),
    switch="TILEMAX_ON({})",
)
CPP_INSTRUMENTS = INSTRUMENTS._replace(
    reporter=("tilemax::was_read({}, ", ")"),
    runtime=(*INSTRUMENTS.runtime, "tilemax_probe.hpp"),
    costs=Costs(1000, 15, 2, 0.01, 250),
)
