"""Probes for C and C++. Plain arrays are described by `sizeof`, and the rest by C++ templates."""

import re
from typing import NamedTuple

from tilemax.source import Language
from tilemax.watching.outline import NAME, Kind, Outline, Statement
from tilemax.watching.probes.braces import BraceProbes
from tilemax.watching.probes.macros import expand_loop_macros
from tilemax.watching.probes.syntax import Node

INTEGER = re.compile(r"(std::)?u?int\d+_t|((unsigned|signed|long|short|int|char)\s*)+")
NO_BOARD = {"bool", "_Bool", "void", "float", "double", "string", "FILE", "size_t"}
STRUCTS = {"struct_specifier", "class_specifier"}
NAMES = {"identifier", "field_identifier", "type_identifier"}
ARRAY, POINTER = "[", "*"
MOST_LEVELS = 3


class Type(NamedTuple):
    base: str
    levels: str = ""  # ARRAY or POINTER for each subscript that it takes, the first one first


class CProbes(BraceProbes):
    def __init__(self, text: str, language: Language) -> None:
        super().__init__(expand_loop_macros(text), language)
        self.is_cpp = language is Language.CPP
        self.aliases: dict[str, Type] = {}
        self.members: dict[str, dict[str, Type]] = {}
        self.static_methods: set[str] = set()
        self.in_class = False

    def result(self) -> tuple[str, Outline]:
        text, outline = super().result()
        return f'#include "tilemax_probe.{"hpp" if self.is_cpp else "h"}"\n{text}', outline

    def probe(self, number: int) -> str:
        return f"if (tilemax_begin({number})) {{ {''.join(self.scope.values())} tilemax_end(); }}"

    def declare(self, node: Node) -> None:
        is_shared = len(self.scope.maps) == 1 or self.has_storage(node, "static")
        for name, its_type in self.variables(node):
            if node.type.endswith("parameter_declaration") and its_type.levels:
                its_type = Type(its_type.base, POINTER + its_type.levels[1:])
            label = f'"{"." * is_shared}{name}"'
            is_elsewhere = self.has_storage(node, "extern") or self.has_storage(node, "register")
            self.scope[name] = "" if is_elsewhere else self.report(label, name, its_type)

    def has_storage(self, node: Node, word: str) -> bool:
        return any(self.text(child) == word for child in node.children)

    def variables(self, node: Node) -> list[tuple[str, Type]]:
        base = self.type_of(node.field("type"))
        declared = (self.declared(declarator, base) for declarator in node.fields("declarator"))
        return [variable for variables in declared for variable in variables]

    def type_of(self, node: Node | None) -> Type:
        if node and node.type in STRUCTS:
            return Type(self.struct_name(node))
        return self.aliases.get(self.text(node), Type(self.text(node)))

    def struct_name(self, node: Node) -> str:
        return self.text(node.field("name")) or f"struct at {node.start}"

    def declared(self, node: Node, base: Type) -> list[tuple[str, Type]]:
        if node.type in NAMES:
            return [(self.text(node), base)]
        if node.type == "structured_binding_declarator":
            return [(self.text(name), Type("auto")) for name in node.children]
        inner = node.field("declarator") or next(iter(node.children), None)
        if node.type == "function_declarator":
            # `vector<int> row(n);` reads like the declaration of a function.
            is_local_object = self.is_cpp and len(self.scope.maps) > 1 and not self.in_class
            if not is_local_object or self.text(node).endswith("()"):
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

    def definitions(self, node: Node, parent: Statement | None) -> None:
        if node.type in ("function_definition", "lambda_expression"):
            self.function(node, parent, "")
        elif node.type == "init_declarator" and node.children[-1].type == "lambda_expression":
            self.function(node.children[-1], parent, self.text(node.children[0]))
        elif node.type in STRUCTS:
            self.struct(node, parent)
        elif node.type == "preproc_def" and node.field("value"):
            self.add(Kind.SIMPLE, node, None).last_line = node.first_line
            if INTEGER.fullmatch(value := self.text(node.field("value")).strip()):
                self.aliases[self.text(node.field("name"))] = Type(value)
        elif node.type == "alias_declaration":
            self.aliases[self.text(node.field("name"))] = Type(self.text(node.field("type")))
        elif node.type == "namespace_definition" or node.type.startswith("preproc_if"):
            outer = dict(self.scope.maps[0])  # what they declare may be out of sight after them
            for child in node.children:
                self.definitions(child, parent)
            self.scope.maps[0] = outer
        else:
            for child in node.children:
                self.definitions(child, parent)
            if node.type == "type_definition":
                self.aliases.update(self.variables(node))
            elif node.type == "declaration" and not parent and not node.has_error:
                self.add(Kind.SIMPLE, node, None)
                self.declare(node)

    def struct(self, node: Node, parent: Statement | None) -> None:
        body = node.field("body")
        if not body:
            return
        members = self.members[self.struct_name(node)] = {}
        outer, self.in_class = self.in_class, True
        for field in body.children:
            if self.has_storage(field, "static"):
                self.static_methods.add(self.name_of(field))
            elif field.type == "field_declaration":
                members.update(self.variables(field))
        with self.inner_scope():
            self.scope.update(dict.fromkeys(members, ""))
            self.definitions(body, parent)
        self.in_class = outer
        if self.is_cpp and not body.has_error:
            self.insert(body.end - 1, self.accessors(members))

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

    def signature_of(self, node: Node) -> Node | None:
        declarator = node.field("declarator")
        parts = declarator.walk() if declarator else ()
        return next((part for part in parts if part.type.endswith("function_declarator")), None)

    def name_of(self, node: Node) -> str:
        signature = self.signature_of(node)
        return self.text(signature.field("declarator")) if signature else ""

    def function(self, node: Node, parent: Statement | None, name: str) -> None:
        body, signature = node.field("body"), self.signature_of(node)
        if not body or body.type != "compound_statement" or self.has_storage(node, "constexpr"):
            return
        function = self.add(Kind.FUNCTION, node, parent, body)
        owner, _, function.name = (name or self.name_of(node)).rpartition("::")
        outer = self.scope, self.in_class
        if node.type != "lambda_expression":
            self.scope = self.scope.new_child(dict.fromkeys(self.members.get(owner, ()), ""))
            is_method = (self.in_class or owner in self.members) and "friend" not in function.names
            if is_method and function.name not in self.static_methods and self.is_cpp:
                self.scope["this"] = 'tilemax_members("this");'
        else:  # a probe must not make a lambda capture more than it did
            captured = NAME.findall(self.text(body)) if self.text(node).startswith("[&]") else []
            unseen = {variable for scope in self.scope.maps[:-1] for variable in scope} - {
                *captured
            }
            self.scope = self.scope.new_child(dict.fromkeys(unseen, ""))
        self.in_class = False
        parameters = signature.field("parameters") if signature else None
        for parameter in parameters.children if parameters else ():
            self.declare(parameter)
        self.insert(body.start + 1, f"TILEMAX_COUNT_DEPTH; {self.probe(function.start_probe)}")
        self.statement(body, function)
        self.scope, self.in_class = outer
