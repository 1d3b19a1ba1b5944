"""Go."""

from collections.abc import Iterator

from tilemax.code.languages.grammar import Binding, Dialect, Grammar, RankOf, kinds
from tilemax.code.tree import Kind, Node

ROW_COPY = "append([]int(nil), {}...)"


def refine(root: Node) -> None:
    """Towards the shapes that C's grammar gives."""
    for node in root.walk():
        for index, child in enumerate(node.children):
            if child.type == "expression_list" and len(child.children) == 1:
                only = node.children[index] = child.children[0]
                only.role, only.parent = child.role, node
    for node in list(root.walk()):
        parent = node.parent or root
        if node.type in ("var_spec", "const_spec"):
            node.role, node.kind = "declarator", Kind.ASSIGN if node.part("value") else Kind.OTHER
        elif node.kind in (Kind.ASSIGN, Kind.STEP) and not node.role:
            node.put_into(Kind.SIMPLE)
        elif node.type == "for_statement":
            refine_loop(node)
        elif node.type == "expression_case" and not parent.part("value"):
            node.children[0].role = "condition"
        elif node.role == "key":
            node.kind = Kind.FIELD if node.kind is Kind.NAME else node.kind
        elif node.type == "func_literal":
            node.name = parent.name if parent.kind is Kind.ASSIGN else ""
        if node.type == "short_var_declaration":
            node.role = node.role or "declarator"
            node.children[0].role, node.children[-1].role = "name", "value"
    for node in root.walk():  # these define a function, and do nothing
        if node.kind is Kind.SIMPLE and node.children:
            last = (node.children[0].children or [node])[-1]
            node.kind = Kind.OTHER if last.type in ("func_literal", "function_type") else node.kind


def refine_loop(loop: Node) -> None:
    if left := loop.part("left"):  # the index is a counter, and the item is as in other languages
        names = left.children or [left]
        for name, role in zip(names, ("init", "left"), strict=False):
            name.role, name.parent = role, loop
        loop.children[:1] = names
    elif not any(map(loop.part, ("init", "condition", "update", "right"))):
        loop.type = "while_statement"
        for condition in loop.parts(""):
            condition.role = "condition"


def bindings(root: Node) -> Iterator[Binding]:
    for node in root.walk():
        if not (parent := node.parent):
            continue
        names, scope = node.parts("name"), parent.parent
        if node.kind is Kind.NAME and parent.kind is Kind.LOOP and node.role in ("init", "left"):
            names, scope = [node], parent
        elif node.role == "init":
            scope = parent
        elif node.type.endswith("parameter_declaration"):
            scope = scope if scope and scope.kind is Kind.FUNCTION else None
        elif node.role != "declarator":
            continue
        for name in (name for part in names for name in part.holding(Kind.NAME)):
            if scope and name.text != "_":
                yield Binding(name, node, scope)


def shallow_source(node: Node) -> Node | None:
    arguments = node.parts("argument")
    if node.type == "slice_expression" and len(node.children) == 1:
        return node.children[0]
    if node.name == "append" and len(arguments) == 2 and arguments[0].text.startswith("[]"):
        return arguments[1].children[0] if arguments[1].type == "variadic_argument" else None
    return arguments[0] if node.name == "Clone" and len(arguments) == 1 else None


def with_own_rows(node: Node, rank_of: RankOf) -> str | None:
    """No expression copies a slice of slices, so a loop over its rows follows."""
    arguments, user, margin = node.parts("argument"), node.parent, node.statement.indent
    if not user or margin is None:
        return None
    if node.kind is Kind.CALL and node.name == "copy" and len(arguments) == 2:
        target, board, start = *arguments, ""
    elif user.kind is Kind.ASSIGN and len(user.children) == 2 and node is user.children[1]:
        target, board = user.children[0], shallow_source(node) or node
        start = f"make([][]int, len({board.text}))\n{margin}"
    else:
        return None
    if board.kind not in (Kind.NAME, Kind.MEMBER) or rank_of(board) != 2:
        return None
    row = f"{target.text}[row] = {ROW_COPY.format(f'{board.text}[row]')}"
    return f"{start}for row := range {board.text} {{\n{margin}\t{row}\n{margin}}}"


def clearing(name: str, rank: int, declarator: Node) -> str | None:
    its_type = declarator.part("type")
    return f"{name} = {its_type.text}{{}}" if rank and its_type else None


GRAMMAR = Grammar(
    "go",
    kinds(
        function="function_declaration func_literal",
        branch="expression_case default_case",
        simple="var_declaration const_declaration defer_statement go_statement",
        import_="import_declaration",
        assign="assignment_statement short_var_declaration",
        step="inc_statement dec_statement",
        index="index_expression slice_expression",
        member="selector_expression",
        list="expression_list literal_value",
        number="int_literal",
        string="interpreted_string_literal",
    ),
    prints={"Print", "Println", "Printf", "Fprint", "Fprintln", "Fprintf"},
    reads={"Scan", "Scanf", "Scanln", "Fscan", "Fscanf", "Fscanln", "Stdin"},
    opens={"Open", "ReadFile"},
    asks_platform={"runtime.GOOS"},
    refine=refine,
    bindings=bindings,
    dialect=Dialect(
        end="",
        needs_braces=True,
        refuses_unused_variables=True,
        printing="fmt.Println({})",
        loop="for {0} := {1}; {0} < {2}; {0}++",
        skip="if {} == 0 {{\n\tcontinue\n}}",
        flag="{} := false",
        flags="var {0} [{2}][{2}]bool",
        local="var {}",
        larger_by_test="if {1} > {0} {{ {0} = {1} }}",
        row_copy=ROW_COPY,
        backup=("{0} := {1}", "{1} = {0}"),
        numbers="var {} int",
        number="{} := {}",
        spare_board="var {} [21][21]int",
        length="len({})",
        lane_results=(("[]int", "{0}"),),
        confusable=(("max", "min"),),
        shallow_source=shallow_source,
        with_own_rows=with_own_rows,
        clearing=clearing,
    ),
)
