"""A main program of ours, which calls a learner's moves and prints the board after one."""

import re
from pkgutil import get_data

from tilemax.code import facts
from tilemax.code.edits import Edit, apply, replace
from tilemax.code.move_calls import GIVEN, SIZE, MoveCall
from tilemax.code.outline import Code
from tilemax.code.tree import DRIVER_END, DRIVER_START, Kind, Node
from tilemax.code.variables import variables_of
from tilemax.source import Language, Source

UNUSED_MAIN = "tilemax_unused_main"
DRIVEN = re.compile(rf"(?:\n# |/\* ){DRIVER_START}.*?{DRIVER_END}(?: \*/|\n)", re.DOTALL)
TEMPLATES = {
    Language.PYTHON: "driver.py",
    Language.JAVASCRIPT: "driver.js",
    Language.C: "driver.c",
    Language.CPP: "driver.c",
    Language.JAVA: "driver.java",
}
# For a function that was copied without the top of its file.
IMPORTS = {
    Language.C: "\n#include <stdbool.h>\n#include <string.h>\n",
    Language.CPP: "\n#include <bits/stdc++.h>\nusing namespace std;\n",
    Language.JAVA: "import java.util.*;",
}
OVER_ROWS, OVER_COLUMNS = (
    f"for (int {name} = 0; {name} < {SIZE}; {name}++)" for name in ("tilemax_y", "tilemax_x")
)


def with_driver(code: Code, calls: list[MoveCall]) -> Source | None:
    """The line below the board is the number of the call to make. None if one cannot be written."""
    language, text = code.source.language, code.source.text
    if language not in TEMPLATES or not calls:
        return None
    write = {Language.PYTHON: python_call, Language.JAVASCRIPT: javascript_call}.get(
        language, typed_call
    )
    blocks = [write(code, call, number) for number, call in enumerate(calls)]
    if not all(blocks):
        return None
    template = (get_data("tilemax.code", f"templates/{TEMPLATES[language]}") or b"").decode()
    main = template.replace("CALLS", "\n".join(blocks))

    def added(place: int, own: str) -> Edit:
        if language is Language.PYTHON:
            return Edit(place, place, f"\n# {DRIVER_START}\n{own}# {DRIVER_END}\n")
        return Edit(place, place, f"/* {DRIVER_START} */{own}/* {DRIVER_END} */")

    edits = []
    imports = "" if code.all(Kind.IMPORT) else IMPORTS.get(language, "")
    if code.grammar.is_script:
        edits.append(added(place_in_a_script(code), main))
    elif language is not Language.JAVA:
        edits += [added(0, imports), added(len(text), f"\n{main}")]
    elif owner := class_of(calls[0].function):
        edits += [added(owner.start, imports), added(owner.end - 1, main)]
    else:
        first = next(node for node in code.root.children if node.kind is not Kind.IMPORT)
        edits += [added(first.start, f"{imports} class Main {{"), added(len(text), f"\n{main}}}")]
    if not code.grammar.is_script:
        for old in code.functions.get("main", ()):
            edits += [replace(n, UNUSED_MAIN) for n in old.holding(Kind.NAME) if n.text == "main"]
    return code.source.changed_to(apply(text, edits))._replace(own_lines=own_lines(text, edits))


def own_lines(text: str, edits: list[Edit]) -> tuple[int, ...]:
    numbers = list(range(1, text.count("\n") + 2))
    for edit in sorted(edits, key=lambda edit: -edit.start):
        index = text.count("\n", 0, edit.start)
        numbers[index:index] = [numbers[index]] * edit.text.count("\n")
    return tuple(numbers)


def without_driver(text: str) -> str:
    return DRIVEN.sub("", text).replace(UNUSED_MAIN, "main")


def place_in_a_script(code: Code) -> int:
    """Before the learner's own trials of the functions."""
    last = max(function.end for function in code.all(Kind.FUNCTION) if function.name)
    later = (item for item in code.root.children if item.start >= last)
    trials = (item for item in later if any(n.text in code.functions for n in item.walk()))
    return next((item.start for item in trials if item.indent == ""), len(code.source.text))


def class_of(function: Node) -> Node | None:
    return next((outer for outer in function.ancestors() if outer.kind is Kind.CLASS), None)


def invocation(code: Code, call: MoveCall, given: str) -> str:
    function, language = call.function, code.source.language
    owner, receiver = class_of(function), ""
    is_static = re.search(r"\bstatic\b", function.text.partition("(")[0])
    if language is Language.JAVA:
        receiver = "" if is_static else f"new {owner.name if owner else 'Main'}()."
    elif owner:
        receiver = f"{'new ' if language is Language.JAVASCRIPT else ''}{owner.name}()."
    arguments = ", ".join(given if argument == GIVEN else argument for argument in call.arguments)
    return f"{receiver}{function.name}({arguments})"


def python_call(code: Code, call: MoveCall, number: int) -> str:
    lines = [f"{name} = {SIZE}" for name in call.sizes]
    if call.rank == 1:
        lines += [
            f"for {GIVEN} in tilemax_board:",
            f"    tilemax_result = {invocation(code, call, GIVEN)}",
            f"    print([*tilemax_moved(tilemax_result, {GIVEN}, 1), *[0] * {SIZE}][:{SIZE}])",
        ]
    else:
        board = GIVEN if call.is_passed else call.name
        lines += [
            f"{board} = tilemax_board",
            f"tilemax_result = {invocation(code, call, board)}",
            f"print([[*row] for row in tilemax_moved(tilemax_result, {board}, 2)])",
        ]
    return "\n    ".join([f"if tilemax_choice == {number}:", *lines])


def javascript_call(code: Code, call: MoveCall, number: int) -> str:
    def setting(name: str, value: str) -> str:
        return f"{'' if name in variables_of(code).names else 'globalThis.'}{name} = {value};"

    lines = [setting(name, SIZE) for name in call.sizes]
    if call.rank == 1:
        padded = f"[...tilemax_moved(tilemax_result, {GIVEN}, 1), ...Array({SIZE}).fill(0)]"
        lines += [
            f"for (const {GIVEN} of tilemax_board) {{",
            f"const tilemax_result = {invocation(code, call, GIVEN)};",
            f'console.log({padded}.slice(0, {SIZE}).join(" "));',
            "}",
        ]
    else:
        board = "tilemax_board" if call.is_passed else call.name
        if not call.is_passed:
            is_constant = call.tiles and call.tiles.declaration.text.startswith("const")
            filling = f"{board}.splice(0, Infinity, ...tilemax_board);"
            lines.append(filling if is_constant else setting(board, "tilemax_board"))
        lines += [
            f"const tilemax_result = {invocation(code, call, board)};",
            f'console.log(tilemax_moved(tilemax_result, {board}, 2).join(" "));',
        ]
    return "\n".join([f"if (tilemax_choice === {number}) {{", *lines, "}"])


def typed_call(code: Code, call: MoveCall, number: int) -> str:
    """Empty for a type that it cannot make."""
    is_java = code.source.language is Language.JAVA
    given = GIVEN if call.is_passed else call.name
    if (making := making_of(code, call, given)) is None:
        return ""
    cell = "[tilemax_x]" if call.rank == 1 else "[tilemax_y][tilemax_x]"
    loops = OVER_COLUMNS if call.rank == 1 else f"{OVER_ROWS} {OVER_COLUMNS}"
    lines = [making, f"{loops} {given}{cell} = tilemax_board[tilemax_y][tilemax_x];"]

    head = call.function.text.partition(call.function.name + "(")[0]
    declared = call.function.part("type")
    result_type = declared.text + "*" * head.count("*") if declared else ""
    moved, tile = given, given + cell
    if re.search(r"[<\[*]", result_type):
        moved, tile = "tilemax_result", "tilemax_result" + cell
        lines.append(f"{result_type} {moved} = {invocation(code, call, given)};")
    else:
        lines.append(f"{invocation(code, call, given)};")
    if call.rank == 1 and (is_java or "vector" in call.function.text.partition("{")[0]):
        length = f"{moved}.length" if is_java else f"(int){moved}.size()"
        tile = f"(tilemax_x < {length} ? {tile} : 0)"
    printing = f"System.out.println({tile});" if is_java else f'printf("%d ", (int){tile});'
    lines.append(f"{loops} {printing}")
    if call.rank == 1:
        lines = [f"{OVER_ROWS} {{", *lines, "}"]
    sizes = (f"{name} = {SIZE};" for name in call.sizes)
    return "\n".join([f"if (tilemax_choice == {number}) {{", *sizes, *lines, "}"])


def making_of(code: Code, call: MoveCall, name: str) -> str | None:
    """The statement that makes room for the tiles."""
    declarator = call.tiles.declarator if call.tiles else None
    its_type = declarator and ((declarator.parent or declarator).part("type"))
    if not declarator or not its_type or call.rank > 2:
        return None
    kind, brackets = its_type.text, re.findall(r"\[([^\]]*)\]", declarator.text.partition("=")[0])
    if code.source.language is Language.JAVA:
        item = kind.partition("[")[0]
        declared = f"{item}{'[]' * call.rank} " if call.is_passed else ""
        is_plain = item in ("int", "long")
        return f"{declared}{name} = new {item}{f'[{SIZE}]' * call.rank};" if is_plain else None
    if "vector" in kind:
        rows = f", {kind}::value_type({SIZE})" if call.rank == 2 else ""
        return f"{kind + ' ' if call.is_passed else ''}{name} = {kind}({SIZE}{rows});"
    if "<" in kind or (call.rank == 2 and not brackets):
        return None
    if not call.is_passed:
        return "" if len(brackets) == call.rank else None
    parameters = {parameter.name for parameter in facts.parameters(call.function)}
    if call.rank == 2 and brackets[-1] in parameters:
        return f"{kind} {name}[{SIZE}][{SIZE}];"
    return f"{kind} {name}[32]{f'[{brackets[-1]}]' if call.rank == 2 else ''} = {{0}};"
