"""C and C++."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tilemax.code.edits import Edit, apply, replace
from tilemax.code.languages.grammar import Dialect, Grammar, kinds
from tilemax.code.tree import Kind, Node

HEADERS = {"stdafx.h", "pch.h", "windows.h", "conio.h", "tchar.h"}
RENAMED = {f"{name}_s": name for name in ("scanf", "printf", "fscanf", "sscanf")}
RENAMED["__int64"] = "long long"
OWN_MAIN = "void tilemax_main(); int main() { tilemax_main(); return 0; } void tilemax_main"


def without_loop_macros(root: Node, text: str) -> str:
    """`REP(i, n)` parses as `if (i, n)`, which `refine` then takes for a loop."""
    macros = {
        node.name
        for node in root.walk()
        if node.type == "preproc_function_def"
        and re.fullmatch(r"for\b.*\)", node.children[-1].text.strip())
    }
    if not macros:
        return text
    edits = []
    for node in root.walk():
        is_use = node.parent and node.parent.kind is not Kind.IMPORT and not node.children
        if is_use and node.text in macros and node.role != "name":
            # One letter leaves no room for `if`, so the first variable and its comma go too.
            taken = re.compile(r"\w\( *\w+ *,|\w+").match(text, node.start)
            stand_in = "if(" if taken and "," in taken[0] else "if"
            edits += [Edit(*taken.span(), stand_in.ljust(len(taken[0])))] if taken else []
    return apply(text, (edit for edit in edits if len(edit.text) == edit.end - edit.start))


def refine(root: Node) -> None:
    for node in root.walk():
        if node.type == "if_statement" and not re.match(r"if\b", node.text[:3]):
            node.kind = Kind.LOOP
        elif node.type == "preproc_arg" and node.text.strip().isdecimal():
            node.kind, node.end = Kind.NUMBER, node.start + len(node.text.rstrip())
        elif node.type == "lambda_expression" and node.parent:
            node.name = node.parent.name if node.parent.kind is Kind.ASSIGN else ""


GRAMMAR = Grammar(
    "c",
    kinds(
        function="lambda_expression",
        loop="for_range_loop",
        branch="case_statement",
        simple="declaration preproc_def",
        class_="struct_specifier class_specifier",
        block="compound_statement",
        import_="preproc_include",
        optional="preproc_if preproc_ifdef",
        assign="init_declarator",
        list="initializer_list",
        number="number_literal",
    ),
    prints={"printf", "printf_s", "puts", "putchar", "cout"},
    reads={"scanf", "scanf_s", "getchar", "fgets", "gets", "fread", "read", "cin", "stdin"},
    opens={"fopen", "freopen", "open", "ifstream"},
    asks_platform={"_WIN32", "__linux__", "__APPLE__"},
    fakes_input={"stringstream", "istringstream"},
    no_effect="0",
    without_macros=without_loop_macros,
    refine=refine,
    dialect=Dialect(
        has_pointers=True, truths=("1", "0"), flag="int {} = 0;", flags="int {0}[{2}][{2}] = {{0}};"
    ),
)
CPP_DIALECT = Dialect(
    has_pointers=True,
    length="(int){}.size()",
    new_board="vector<vector<{1}>>({0}, vector<{1}>({0}))",
    new_flat_board="vector<{1}>({0} * {0})",
    declaration="auto {0} = {1}",
    lane_results=(("vector<int>", "vector<int>({0}, {0} + {1})"),),
    confusable=(
        ("max", "min"),
        ("max_element", "min_element"),
        ("front", "back"),
        ("push_back", "push_front"),
        ("pop_back", "pop_front"),
    ),
    removals=(
        ("front", "pop"),
        ("top", "pop"),
        ("push", "pop"),
        ("push_back", "pop_back"),
        ("front", "pop_front"),
    ),
)


class Habit(NamedTuple):
    """Something that only Visual Studio takes, and what does the same under GCC."""

    shown: str
    node: Node
    edit: Edit
    is_refused: bool = True  # by the judge's compiler


def visual_studio_habits(root: Node) -> Iterator[Habit]:
    defining = ("preproc_def", "preproc_function_def", "type_definition", "function_definition")
    defined = {node.name for node in root.walk() if node.type in defining}
    for node in root.walk():
        habit, result = None, node.part("type")
        argument = "".join(part.text for part in node.parts("argument")[:1]).lower()
        if node.kind is Kind.IMPORT and node.children:
            if (header := node.children[0]).text[1:-1].lower() in HEADERS:
                habit = Habit(f"#include {header.text}", node, Edit(node.start, header.end, ""))
        elif node.kind is Kind.FUNCTION and node.name == "main" and result:
            name = next((part for part in node.holding(Kind.NAME) if part.text == "main"), None)
            if name and result.text == "void":
                habit = Habit("void main()", node, Edit(result.start, name.end, OWN_MAIN), False)
        elif node.kind is Kind.CALL and node.name not in defined:
            is_pause = node.name == "system" and argument.startswith('"pause')
            if is_pause or node.name == "_getch":
                habit = Habit(node.text, node, replace(node, "0"), not is_pause)
        elif not node.children and node.text in RENAMED and node.text not in defined:
            habit = Habit(node.text, node, replace(node, RENAMED[node.text]))
        if habit and not any(outer.kind is Kind.OPTIONAL for outer in node.ancestors()):
            yield habit
