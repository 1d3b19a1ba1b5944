"""Python."""

import re
from collections.abc import Iterator

from tilemax.code.edits import Edit
from tilemax.code.languages.grammar import Binding, Dialect, Grammar, RankOf, kinds
from tilemax.code.tree import Kind, Node

CODING = re.compile(r"(?:.*\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)")


def bindings(root: Node) -> Iterator[Binding]:
    for name in (node for node in root.walk() if node.kind is Kind.NAME and is_bound(node)):
        outer = (n for n in name.ancestors() if n.kind in (Kind.COMPREHENSION, Kind.FUNCTION))
        scope = next(outer, root)
        yield Binding(name, name, root if name.text in global_names(scope) else scope)


def is_bound(name: Node) -> bool:
    """Whether a name is given a value here."""
    node = name
    while node.parent and (node.parent.kind is Kind.LIST or node.parent.type == "tuple_pattern"):
        node = node.parent
    if not node.parent or node.parent.kind is Kind.BINARY:
        return False
    in_parameters = "parameters" in (
        node.parent.role,
        node.parent.parent and node.parent.parent.role,
    )
    return (
        node.role == "left"
        or (in_parameters and node is node.parent.children[0])
        or node.parent.role == "parameters"
    )


def global_statements(function: Node) -> list[Node]:
    body = function.part("body")
    return [node for node in body.children if node.type == "global_statement"] if body else []


def global_names(function: Node) -> set[str]:
    return {name.text for statement in global_statements(function) for name in statement.children}


def shallow_source(node: Node) -> Node | None:
    if node.kind is Kind.CALL and node.name in ("copy", "list"):
        return node.part("argument") or next(iter(node.children[0].children), None)
    return node.children[0] if node.kind is Kind.INDEX and node.text.endswith("[:]") else None


def with_own_rows(node: Node, rank_of: RankOf) -> str | None:
    """`[[0] * n] * n` holds one row n times."""
    if node.kind is not Kind.BINARY or node.operator != "*":
        return None
    rows, count = node.children[0], node.children[-1]
    if rows.kind is not Kind.LIST or rank_of(rows) != 2:
        return None
    return f"[{rows.children[0].text} for _ in range({count.text})]"


DIALECT = Dialect(
    end="",
    printing="print({})",
    both="and",
    either="or",
    negation="not ",
    else_if="elif",
    truths=("True", "False"),
    steps=("{} += 1", "{} -= 1"),
    loop="for {} in range({}, {}):",
    skip="if {} == 0: continue",
    flag="{} = False",
    flags="{0} = [[False] * {1} for _ in range({1})]",
    larger="{0} = max({0}, {1})",
    larger_by_test="if {1} > {0}: {0} = {1}",
    largest_item="max({})",
    largest_tile="max(map(max, {}))",
    row_copy="{}[:]",
    board_copy="[row[:] for row in {}]",
    backup=("{0} = [row[:] for row in {1}]", "{1}[:] = {0}"),
    shallow_source=shallow_source,
    with_own_rows=with_own_rows,
    key_with_depth=("(", ", {})"),
    numbers="",
    number="{} = {}",
    length="len({})",
    new_board="[[0] * {0} for _ in range({0})]",
    new_flat_board="[0] * ({0} * {0})",
    lane_results=(("", "{0}"),),
    backwards="[::-1]",
    confusable=(("max", "min", "sum"), ("pop", "popleft"), ("append", "appendleft")),
    removals=(("append", "pop"),),
)
GRAMMAR = Grammar(
    "python",
    kinds(
        branch="elif_clause",
        simple="delete_statement print_statement",
        class_="class_definition",
        import_="import_statement import_from_statement future_import_statement",
        assign="assignment augmented_assignment default_parameter",
        call="call",
        binary="binary_operator boolean_operator comparison_operator",
        unary="unary_operator not_operator",
        index="subscript",
        member="attribute",
        list="list tuple expression_list pattern_list",
        comprehension="list_comprehension generator_expression",
        number="integer",
    ),
    prints={"print", "pprint", "write"},
    reads={"input", "stdin", "read", "open"},
    opens={"open"},
    asks_platform={"sys.platform", "os.name", "platform.system"},
    fakes_input={"StringIO"},
    no_effect="pass",
    dialect=DIALECT,
    is_indented=True,
    is_script=True,
    bindings=bindings,
)


def imports(root: Node) -> Iterator[tuple[str, Node]]:
    """Only those that always run; one under `try` or `if` may be for use at home."""
    for node in root.children:
        if node.kind is Kind.IMPORT and node.type != "future_import_statement":
            for module in node.parts("module_name") or node.parts("name"):
                yield (module.part("name") or module).text, node


def declared_as_utf8(text: str) -> list[Edit]:
    return [Edit(*match.span(1), "utf-8") for match in [CODING.match(text)] if match]
