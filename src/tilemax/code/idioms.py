"""How each language says the things that cures need: a copy, a reset, a maximum."""

import re
from collections.abc import Iterator, Mapping

from tilemax.code import facts, streams
from tilemax.code.edits import Edit, replace
from tilemax.code.languages.python import global_statements
from tilemax.code.outline import Code
from tilemax.code.tree import Kind, Node
from tilemax.code.variables import Variable, Variables, is_slice, is_variable, variables_of
from tilemax.code.writing import Writer, operand, rewritten
from tilemax.source import Language

BOXED_READS = {"get", "peek", "poll", "pop", "peekFirst", "peekLast", "getFirst", "getLast"}
C_FAMILY = (Language.C, Language.CPP)


def real_copies(code: Code, variables: Variables, node: Node) -> Iterator[tuple[bool, str]]:
    """What may stand for a board or a row, each with whether the old text was meant as a copy."""
    dialect = code.grammar.dialect
    inner = dialect.shallow_source(node) or node
    if text := dialect.with_own_rows(node, variables.rank_of):
        yield node.kind is not Kind.NAME, text
    is_plain = node.kind is Kind.INDEX or (node.kind is Kind.NAME and is_variable(node))
    user = node.parent.name if node.parent and node.parent.kind is Kind.CALL else None
    if not dialect.row_copy or (inner is node and not is_plain):
        return
    if user and user not in (*code.functions, "append", "add", "push"):
        return
    rank = variables.rank_of(inner)
    if rank == 1 and inner is node and not (node.kind is Kind.INDEX and is_slice(node)):
        yield False, dialect.row_copy.format(node.text)
    elif rank == 2:
        copiers = [call.children[0].text for call in code.calls({"deepcopy"})[:1]]
        copiers += (
            name
            for name, (function, *_) in code.functions.items()
            if re.search("(?i)copy|clone", name)
            and len(facts.parameters(function)) == 1
            and function is not node.function
        )
        if form := f"{copiers[-1]}({{}})" if copiers else dialect.board_copy:
            if imports(code, "util.Arrays", "util.*"):
                form = form.removeprefix("java.util.")
            yield inner is not node, form.format(inner.text)


def real_copy_in(code: Code, statement: Node) -> tuple[str, str] | None:
    """What in it copies a board only in name, and what to write instead, on one line."""
    whole = [made.value] if (made := facts.assignment(statement)) else []
    found = [
        (not was_meant, node not in whole, node.text, text)
        for node in statement.head[1:]
        for was_meant, text in real_copies(code, variables_of(code), node)
        if was_meant or node in whole
    ]
    if not found:
        return None
    old, new = min(found)[2:]
    return old, re.sub(r"\n\s*", "; ", re.sub(r"(?<={)\n\s*|\n\s*(?=})", " ", new))


def repeated_rows(code: Code, name: str) -> Node | None:
    """As in `[[0] * n] * n`; of several, the one that is assigned to `name`."""
    rank_of, with_own_rows = variables_of(code).rank_of, code.grammar.dialect.with_own_rows
    found = (node for node in code.all(Kind.BINARY, Kind.CALL) if with_own_rows(node, rank_of))
    return min(found, key=lambda node: name not in node.statement.names, default=None)


def imports(code: Code, *names: str) -> bool:
    return any(name in node.text for node in code.all(Kind.IMPORT) for name in names)


def with_string_functions(code: Code) -> list[Edit]:
    if imports(code, "string.h", "cstring", "memory.h", "bits/stdc++"):
        return []
    header = "string.h" if code.source.language is Language.C else "cstring"
    start = next((node.start for node in code.root.children if node.kind is Kind.IMPORT), 0)
    return [Edit(start, start, f"#include <{header}>\n")]


def shared_storage(code: Code) -> Iterator[tuple[Node, Edit]]:
    """A local `static`, or a `&` in a search: without the word, each call has its own."""
    for node in code.nodes:
        if node.type == "storage_class_specifier" and node.text == "static" and node.enclosing[1:]:
            yield node, Edit(node.start, node.end + 1, "")
        elif node.type == "reference_declarator" and (
            node.enclosing[1:] or node.function in code.recursive
        ):
            is_attached = node.source_text[node.start - 1] != " " and node.text[1] != " "
            yield node, Edit(node.start, node.start + 1, " " if is_attached else "")


def equal_values(code: Code, test: Node) -> str | None:
    """In Java, `==` on two `Integer` objects asks whether they are one."""
    sides = test.children
    if code.source.language is not Language.JAVA or test.operator not in ("==", "!="):
        return None
    boxed = {
        name
        for s in code.statements
        if "Integer " in s.text[:8]
        for name in facts.declared_names(s)
    }
    if not all(side.name in (BOXED_READS if side.kind is Kind.CALL else boxed) for side in sides):
        return None
    negation = "!" if test.operator == "!=" else ""
    return f"{negation}{operand(sides[0])}.equals({sides[1].text})"


def first_values(code: Code, variable: Variable) -> list[Node]:
    """The values that it is given and that depend on no earlier one."""
    made = (n for n in code.all(Kind.ASSIGN) if n.name == variable.name and len(n.children) > 1)
    whole = (
        n for n in made if n.children[0].kind is not Kind.INDEX and n.operator.lstrip("[]: ") == "="
    )
    values = (node.children[-1] for node in whole if node.children[-1].role in ("right", "value"))
    return [
        v
        for v in values
        if variable.name not in v.names and not v.holding(Kind.INDEX) and not streams.reads(code, v)
    ]


def resets(code: Code, variable: Variable) -> Iterator[tuple[str, list[Edit]]]:
    """Statements that give it its first value again, each with the imports that it needs."""
    name, language, dialect = variable.name, code.source.language, code.grammar.dialect
    if language in C_FAMILY and "[" in variable.declarator.text.partition("=")[0]:
        if variable.declaration.kind is not Kind.FUNCTION:
            yield f"memset({name}, 0, sizeof({name}));", with_string_functions(code)
        return
    for value in first_values(code, variable)[:2]:
        if value.kind is not Kind.LIST or code.grammar.is_script:
            yield f"{name} = {value.text}{dialect.end}", []
    if text := dialect.clearing(name, variable.rank, variable.declarator):
        yield text, []


def as_local(code: Code, writer: Writer, array: Variable, function: Node) -> tuple[str, list[Edit]]:
    """A local declaration of a global array, and the edits that remove the global."""
    declaration, language = array.declaration, code.source.language
    values = first_values(code, array)
    its_type, declarators = declaration.part("type"), declaration.parts("declarator")
    uses = [n for n in code.all(Kind.NAME) if n.text == array.name and n.function is not function]
    owners = {node.statement for node in uses}
    if owners - {declaration, *(value.statement for value in values)}:
        return "", []
    unused = [edit for s in owners - {declaration} for edit in writer.delete(s) or ()]
    if writer.dialect.local and (len(array.declarator.parts("name")) != 1 or not declarators):
        return "", []
    if len(declarators) > 1:
        index = declarators.index(array.declarator)
        pair = declarators[max(index - 1, 0) :][:2]
        unused.append(
            Edit(pair[0].end, pair[1].end, "") if index else Edit(pair[0].start, pair[1].start, "")
        )
    else:
        unused += writer.delete(declaration) or ()
    if language in C_FAMILY and its_type:
        return f"{its_type.text} {array.declarator.text};", unused
    if writer.dialect.local and owners == {declaration}:
        return writer.dialect.local.format(array.declarator.text), unused
    if not values or values[-1].function is function:
        return "", []
    if its_type:
        head = array.declarator.text.partition("=")[0].strip()
        return f"{its_type.text} {head} = {values[-1].text};", unused
    return (writer.dialect.local or "{}").format(f"{array.name} = {values[-1].text}"), unused


def no_longer_global(function: Node, name: str) -> Iterator[Edit]:
    for statement in global_statements(function):
        others = [node.text for node in statement.children if node.text != name]
        if len(others) < len(statement.children):
            yield replace(statement, f"global {', '.join(others)}" if others else "")


def backup(code: Code, board: Variable, name: str) -> tuple[str, str, list[Edit]] | None:
    """The statements that save a board and put it back, and the imports that they need."""
    own, head = board.name, board.declarator.text.partition("=")[0].strip()
    its_type = board.declaration.part("type")
    if not (variables_of(code).is_shared(board) or code.grammar.is_script):
        return None
    if forms := code.grammar.dialect.backup:
        return forms[0].format(name, own), forms[1].format(name, own), []
    if not its_type:
        return None
    if "[" not in head:
        return f"auto {name} = {own};", f"{own} = {name};", []
    declared = f"{its_type.text} {head.replace(own, name, 1)};"
    save, restore = (f"memcpy({a}, {b}, sizeof({own}));" for a, b in ((name, own), (own, name)))
    return f"{declared}\n{save}", restore, with_string_functions(code)


def keeping_the_larger(code: Code, answer: str, value: Node | str) -> str:
    text, dialect = value if isinstance(value, str) else value.text, code.grammar.dialect
    if "max" in variables_of(code).names:  # a variable has taken the function's name
        return dialect.larger_by_test.format(answer, text)
    if not dialect.larger and (calls := code.calls({"max"})):
        return f"{answer} = {calls[0].children[0].text}({answer}, {text}){dialect.end}"
    return (dialect.larger or dialect.larger_by_test).format(answer, text)


def largest_of_all_rows(code: Code, variables: Variables, call: Node) -> str | None:
    """Python's `max(board)` is the row that sorts last."""
    arguments = call.parts("argument")
    if code.source.language is not Language.PYTHON or call.name != "max" or len(arguments) != 1:
        return None
    is_row = call.parent and call.parent.name == "max" and len(call.parent.parts("argument")) == 1
    return f"map(max, {arguments[0].text})" if is_row else None


def scoring_the_input(
    code: Code, visible: Mapping[str, Variable], statement: Node, answer: str
) -> Iterator[tuple[str, bool]]:
    """Statements that do so, each with whether it goes after this one or before it."""
    if largest := code.grammar.dialect.largest_tile:
        if (
            code.called_by(statement)
            and statement.function not in code.recursive
            and not statement.loops
        ):
            for board in (name for name in sorted(statement.names) or visible if name in visible):
                if visible[board].rank == 2:
                    yield keeping_the_larger(code, answer, largest.format(board)), False
            for board in (v.name for v in visible.values() if v.rank == 2 and v.is_global):
                yield keeping_the_larger(code, answer, largest.format(board)), False
    elif statement.kind is Kind.SIMPLE and statement.loops and streams.reads(code, statement):
        for cell in statement.holding(Kind.INDEX)[:1]:
            yield keeping_the_larger(code, answer, cell), True


def filtering_again(statement: Node) -> str | None:
    """`t = [x for x in t if x]`, for `t = [x for x in row if x]`."""
    made = facts.assignment(statement)
    if not made or made.is_cell or statement.text.startswith("const"):
        return None
    parts = {node.type: node for node in made.value.children}
    source = facts.receiver(made.value) if made.value.name == "filter" else None
    if "if_clause" in parts and "for_in_clause" in parts:
        source = parts["for_in_clause"].part("right")
    if not source:
        return None
    end = ";" if statement.text.endswith(";") else ""
    return f"{made.name} = {rewritten(made.value, [replace(source, made.name)])}{end}"


def array_sizes(code: Code) -> list[Node]:
    """The numbers that say how large arrays are, also through a constant."""
    sizes = [node for node in code.nodes if node.role in ("size", "dimensions")]
    sizes += [n.children[-1] for n in code.all(Kind.BINARY) if n.children[0].kind is Kind.LIST]
    sizes += [
        n
        for c in code.all(Kind.COMPREHENSION)
        for n in c.holding(Kind.NUMBER)
        if n.role == "argument"
    ]
    constants = {name for size in sizes for name in size.names}
    made = filter(None, map(facts.assignment, code.statements))
    values = [assignment.value for assignment in made if assignment.name in constants]
    return sorted({n for n in sizes + values if n.kind is Kind.NUMBER}, key=lambda n: n.start)


def narrow_types(code: Code) -> list[Node]:
    return [node for node in code.nodes if node.role == "type" and node.text in ("short", "byte")]


def first_value(code: Code, variable: Variable) -> str | None:
    """What to write after a local variable of C that starts with whatever was in memory."""
    text = variable.declarator.text
    if (
        code.source.language not in C_FAMILY
        or variable.is_global
        or variable.type not in ("int", "bool")
    ):
        return None
    if (
        variable.declarator.kind is Kind.ASSIGN
        or set(text) & set("*&(")
        or (variable.rank and "[" not in text)
    ):
        return None
    return " = {0}" if variable.rank else " = 0"


def printing_form(code: Code) -> str:
    """A statement that prints a number, with {} for it."""
    if uses := [node for node in code.all(Kind.NAME) if node.text == "cin"]:
        is_qualified = uses[0].source_text[: uses[0].start].endswith("::")
        return f"{'std::' if is_qualified else ''}cout << {{}};"
    return code.grammar.dialect.printing


def handing_over(code: Code, function: Node, board: Variable, call: Node, given: str) -> list[Edit]:
    """Gives a function a first parameter that hides a global board, and its call an argument."""
    listed = next((node for node in function.head if node.role == "parameters"), None)
    if not listed or not listed.text.startswith("("):
        return []
    parameter = board.name
    declarator = board.declarator.text.partition("=")[0].strip()
    if its_type := board.declaration.part("type"):
        is_copied = code.source.language is Language.CPP and "[" not in declarator
        parameter = f"{its_type.text}{'&' if is_copied else ''} {declarator}"
    elif not code.grammar.is_script:
        parameter = declarator
    opening = code.source.text.index("(", call.children[0].end) + 1
    return [
        Edit(listed.start + 1, listed.start + 1, parameter + (", " if listed.children else "")),
        Edit(opening, opening, given + (", " if call.part("argument") else "")),
        *no_longer_global(function, board.name),
    ]


def literal_for(code: Code, value: int | str) -> str:
    """As the source spells it. In C, a letter is seen as a number."""
    word = chr(value) if isinstance(value, int) and ord("A") <= value <= ord("z") else value
    quoted = (node.text for node in code.nodes if node.text[:1] in "'\"")
    return next((text for text in quoted if text[1:-1] == word), repr(value))
