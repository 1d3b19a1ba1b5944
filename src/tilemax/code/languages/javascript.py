"""JavaScript."""

import re
from collections.abc import Iterator

from tilemax.code.edits import Edit, replace
from tilemax.code.languages.grammar import Binding, Dialect, Grammar, RankOf, kinds
from tilemax.code.tree import Kind, Node

FUNCTION_VALUES = ("arrow_function", "function_expression", "generator_function")
# What these are given runs once for each item, so it is read as the body of a loop.
ITERATING = {
    "forEach",
    "map",
    "flatMap",
    "filter",
    "reduce",
    "reduceRight",
    "some",
    "every",
    "from",
}
NEWER_THAN_NODE_16 = {
    *("structuredClone", "fetch", "Iterator", "Float16Array", "Blob"),
    *("toReversed", "toSorted", "toSpliced", "with", "findLast", "findLastIndex", "fromAsync"),
    *("groupBy", "withResolvers", "sumPrecise", "isWellFormed", "toWellFormed", "toArray"),
    *("union", "intersection", "difference", "symmetricDifference"),
    *("isSubsetOf", "isSupersetOf", "isDisjointFrom"),
    *("readline/promises", "node:readline/promises"),
}


def refine(root: Node) -> None:
    for node in root.walk():
        node.children = [child for child in node.children if child.type != "empty_statement"]
        if node.type in FUNCTION_VALUES:
            refine_function(node)
        elif node.type == "variable_declarator":
            node.role = "declarator"
        elif node.type in ("switch_case", "switch_default"):
            for statement in node.parts("body"):
                statement.role = ""
        elif node.type == "method_definition" and node.name == "constructor":
            node.name = next((n.name for n in node.ancestors() if n.kind is Kind.CLASS), "")


def refine_function(node: Node) -> None:
    user, body = node.parent, node.part("body")
    if not user or not body:
        return
    for parameter in node.parts("parameter"):
        parameter.put_into(Kind.OTHER).role = "parameters"
    is_named = user.kind is Kind.ASSIGN or user.type in ("pair", "field_definition")
    node.name = user.name if is_named else "".join(name.text for name in node.parts("name"))
    if is_named and user.parent and len(user.parent.children) == 1:
        user.parent.kind = Kind.OTHER  # it defines, and does nothing
    if body.kind is not Kind.BLOCK and is_named:
        body.put_into(Kind.RETURN)
    elif body.kind is not Kind.BLOCK:
        node.kind = Kind.COMPREHENSION
    elif user.kind is Kind.CALL and user.name in ITERATING:
        node.kind = Kind.LOOP


def bindings(root: Node) -> Iterator[Binding]:
    declared: list[Binding] = []
    for node in root.walk():
        if not (parent := node.parent):
            continue
        if node.role == "declarator":
            is_var = parent.type == "variable_declaration"
            scope = (node.function or root) if is_var else parent.parent or root
            declared += (Binding(name, node, scope) for name in names_in(node.children[0]))
        elif node.role == "parameters" or (node.role == "left" and parent.kind is Kind.LOOP):
            declared += (Binding(name, node, parent) for name in names_in(node))
    yield from declared
    known = {binding.name.text for binding in declared}
    for node in root.walk():  # a name that is assigned and never declared is global
        name = node.children[0] if node.kind is Kind.ASSIGN else None
        if name and name.kind is Kind.NAME and name.text not in known:
            yield Binding(name, node, root)


def names_in(pattern: Node) -> list[Node]:
    inner = (name for part in pattern.children if part.role != "right" for name in names_in(part))
    return [pattern] if pattern.kind is Kind.NAME else list(inner)


def module_syntax(root: Node) -> Node | None:
    """The first thing in it that only an ES module may have."""
    for node in root.walk():
        is_awaiting = node.type == "await_expression" or re.match(r"for\s+await\b", node.text[:20])
        if node.type in ("import_statement", "export_statement"):
            return node
        if is_awaiting and not node.function and not is_in_a_callback(node):
            return node
    return None


def is_in_a_callback(node: Node) -> bool:
    return any(outer.type in FUNCTION_VALUES for outer in node.ancestors())


def is_module(root: Node) -> bool:
    return module_syntax(root) is not None


def newer_names(root: Node) -> list[Node]:
    """Also in texts, and where the program defines one itself."""
    leaves = (node for node in root.walk() if not node.children)
    return [node for node in leaves if node.text in NEWER_THAN_NODE_16]


def as_commonjs(root: Node, header: str = "") -> list[Edit]:
    """With every line in its place, and `header` before all that runs."""
    prologue = [
        node
        for node in root.children[:2]
        if node.type == "hash_bang_line" or node.text[1:11] == "use strict"
    ]
    edits = [replace(node, "") for node in prologue]
    if is_module(root) or any(node.kind is Kind.SIMPLE for node in prologue):
        header = '"use strict"; ' + header
    if not is_module(root):
        return [Edit(0, 0, header), *edits]
    for node in root.children:
        if node.kind is Kind.IMPORT and node.children:
            loaded = f"require({node.children[-1].text});"
            if node.children[1:]:
                for clause in node.children[0].children:
                    names = re.sub(r"\s+as\s+", ": ", re.sub(r"^\*\s*as\s+", "", clause.text))
                    header += f"var {' '.join(names.split())} = {loaded} "
            edits.append(replace(node, ""))
        elif node.type == "export_statement" and node.children:
            edits.append(Edit(node.start, node.children[0].start, ""))
    end = len(root.source_text)
    return [Edit(0, 0, f"{header}return (async () => {{"), *edits, Edit(end, end, "\n})();")]


def shallow_source(node: Node) -> Node | None:
    parts = node.children
    if node.kind is Kind.LIST and [part.type for part in parts] == ["spread_element"]:
        return parts[0].children[0]
    if node.kind is not Kind.CALL or parts[0].kind is not Kind.MEMBER:
        return None
    owner, arguments = parts[0].children[0], node.parts("argument")
    if node.name in ("slice", "concat") and "".join(a.text for a in arguments) in ("", "0"):
        return owner
    if node.name == "map" and re.fullmatch(r"\(?(\w+)\)? *=> *\1", parts[-1].text):
        return owner
    is_given = (owner.text, node.name, len(arguments))
    copying = (("Array", "from", 1), ("[]", "concat", 1), ("Object", "assign", 2))
    return arguments[-1] if is_given in copying else None


def with_own_rows(node: Node, rank_of: RankOf) -> str | None:
    """`Array(n).fill(row)` holds one row n times."""
    if node.kind is not Kind.CALL or node.name != "fill" or len(node.children) != 2:
        return None
    callee, row = node.children
    array = next(iter(callee.children), callee)
    if array.name != "Array" or len(array.children) != 2 or not rank_of(row):
        return None
    own = f"[...{row.text}]" if row.kind is Kind.NAME else row.text
    return f"Array.from({{ length: {array.children[1].text} }}, () => {own})"


def clearing(name: str, rank: int, declarator: Node) -> str | None:
    value = "false" if declarator.holding(Kind.TRUTH) else "0"
    return {1: f"{name}.fill({value});", 2: f"{name}.forEach((row) => row.fill({value}));"}.get(
        rank
    )


def as_numbers(call: Node) -> Iterator[Edit]:
    """`sort()` orders numbers as text, and `split` gives text."""
    if call.name == "sort" and not call.part("argument"):
        yield Edit(call.end - 1, call.end, "(a, b) => a - b)")
    elif call.name == "split" and "\\n" not in call.children[-1].text:
        yield Edit(call.start, call.end, "", ".map(Number)")


GRAMMAR = Grammar(
    "javascript",
    kinds(
        function="function_declaration generator_function_declaration method_definition "
        + " ".join(FUNCTION_VALUES),
        loop="for_in_statement",
        branch="switch_case switch_default",
        simple="lexical_declaration variable_declaration",
        class_="class_declaration",
        block="statement_block",
        import_="import_statement",
        assign="augmented_assignment_expression",
        call="new_expression",
        member="member_expression",
        list="array array_pattern object_pattern",
        name="shorthand_property_identifier_pattern",
        field="shorthand_property_identifier",
        number="number",
        string="template_string",
    ),
    prints={"log", "write"},
    reads={"readFileSync", "stdin"},
    opens={"readFileSync", "createReadStream"},
    asks_platform={"process.platform"},
    is_script=True,
    refine=refine,
    bindings=bindings,
    dialect=Dialect(
        printing="console.log({});",
        equal="===",
        unequal="!==",
        loop="for (let {0} = {1}; {0} < {2}; {0}++)",
        skip="if ({} === 0) continue;",
        flag="let {} = false;",
        flags="const {0} = Array.from({{ length: {1} }}, () => Array({1}).fill(false));",
        local="let {};",
        larger="{0} = Math.max({0}, {1});",
        largest_item="Math.max(...{})",
        largest_tile="Math.max(...{}.flat())",
        row_copy="[...{}]",
        board_copy="{}.map((row) => [...row])",
        backup=("const {0} = {1}.map((row) => [...row]);", "{1}.splice(0, {1}.length, ...{0});"),
        key_with_depth=("", ' + "/" + {}'),
        numbers="let {};",
        number="let {} = {};",
        first_items="{}.slice(0, {})",
        length="{}.length",
        new_board="Array.from({{ length: {0} }}, () => Array({0}).fill(0))",
        new_flat_board="Array({0} * {0}).fill(0)",
        declaration="const {0} = {1}",
        lane_results=(("", "{0}"),),
        backwards=".reverse()",
        confusable=(("max", "min"), ("pop", "shift"), ("push", "unshift")),
        removals=(("push", "pop"),),
        shallow_source=shallow_source,
        with_own_rows=with_own_rows,
        clearing=clearing,
        as_numbers=as_numbers,
    ),
)
