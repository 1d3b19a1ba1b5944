"""Java."""

from tilemax.code.languages.grammar import Dialect, Grammar, kinds
from tilemax.code.tree import Kind, Node

BOARD_COPY = "java.util.Arrays.stream({}).map(int[]::clone).toArray(int[][]::new)"


def shallow_source(node: Node) -> Node | None:
    return node.part("object") if node.kind is Kind.CALL and node.name == "clone" else None


GRAMMAR = Grammar(
    "java",
    kinds(
        function="constructor_declaration",
        loop="enhanced_for_statement",
        branch="switch_block_statement_group switch_rule",
        simple="local_variable_declaration field_declaration",
        class_="class_declaration enum_declaration record_declaration",
        block="constructor_body",
        import_="import_declaration",
        call="method_invocation object_creation_expression",
        index="array_access",
        member="field_access",
        list="array_initializer",
        number="decimal_integer_literal",
    ),
    prints={"print", "println", "printf", "write"},
    reads={"in"},
    opens={"File", "FileInputStream", "FileReader"},
    asks_platform={'"os.name"'},
    fakes_input={"StringReader", "ByteArrayInputStream"},
    dialect=Dialect(
        printing="System.out.println({});",
        flag="boolean {} = false;",
        flags="boolean[][] {0} = new boolean[{1}][{1}];",
        larger="{0} = Math.max({0}, {1});",
        row_copy="{}.clone()",
        board_copy=BOARD_COPY,
        backup=(f"int[][] {{0}} = {BOARD_COPY.format('{1}')};", "{1} = {0};"),
        spare_board="int[][] {} = new int[21][21];",
        same_text="{}.equals({})",
        first_items="java.util.Arrays.copyOf({}, {})",
        length="{}.length",
        new_board="new {1}[{0}][{0}]",
        new_flat_board="new {1}[{0} * {0}]",
        declaration="{2}[][] {0} = {1}",
        lane_results=(("int[]", "{0}"), ("long[]", "{0}")),
        key_with_depth=("", ' + "/" + {}'),
        shallow_source=shallow_source,
        confusable=(
            ("max", "min"),
            ("poll", "peek", "pollLast"),
            ("pollFirst", "pollLast"),
            ("peekFirst", "peekLast"),
            ("addFirst", "addLast"),
        ),
        removals=(("peek", "poll"), ("peek", "pop")),
    ),
)


def modifiers(node: Node) -> list[str]:
    return [
        word for part in node.children if part.type == "modifiers" for word in part.text.split()
    ]


def package(root: Node) -> Node | None:
    return next((node for node in root.children if node.type == "package_declaration"), None)


def public_classes(root: Node) -> list[Node]:
    return [n for n in root.children if n.kind is Kind.CLASS and "public" in modifiers(n)]


def main_class(root: Node) -> Node | None:
    """The outer class that holds a main method; of several, `Main`."""
    holders = [
        outer
        for outer in root.children
        if any(node.kind is Kind.FUNCTION and node.name == "main" for node in outer.walk())
    ]
    return min(holders, key=lambda outer: outer.name != "Main", default=None)
