"""The edits that make a copy write the values that its statements read."""

from collections.abc import Iterator

from tilemax.code.edits import Edit, wrap
from tilemax.code.facts import is_test
from tilemax.code.operators import SCALAR_TYPES
from tilemax.code.outline import Code
from tilemax.code.probes import INSTRUMENTS
from tilemax.code.tree import STATEMENTS, Kind, Node
from tilemax.code.variables import is_slice, is_variable, is_written, variables_of
from tilemax.source import Language

# What a compiler must know, what is not evaluated here, and what is too fleeting to show.
UNREAD_ROLES = {"type", "size", "dimensions", "init", "update", "parameters", "type_arguments"}
UNREAD_TYPES = {
    *("sizeof_expression", "template_argument_list", "switch_label", "preproc_def", "declaration"),
    *("lambda", "lambda_expression", "delete_statement", "class_body", "switch_expression"),
    *("arrow_function", "type_conversion_expression"),
}
SWITCHES = {"switch_statement", "switch_expression", "expression_switch_statement"}
CONSTANT_WORDS = {"const", "constexpr", "static", "final"}
LITERALS = (Kind.NUMBER, Kind.TRUTH, Kind.STRING)


def read_edits(code: Code) -> list[Edit]:
    language, numbers = code.source.language, {node: n for n, node in enumerate(code.nodes)}
    opening, closing = INSTRUMENTS[language].reporter
    edits = [wrap(node, opening.format(numbers[node]), closing) for node in Reads(code).all()]
    before, after = ("", "") if code.grammar.is_indented else ("{", "}")
    for jump in code.all(Kind.JUMP):
        edits.append(wrap(jump, f"{before}{opening.format(numbers[jump])}0{closing}; ", after))
    return edits


class Reads:
    """Variables, cells, results of calls, indexes and the outcomes of tests."""

    def __init__(self, code: Code) -> None:
        self.code, self.variables = code, variables_of(code)
        self.is_script = code.grammar.is_script
        self.macros = {node.name for node in code.nodes if node.type == "preproc_function_def"}

    def all(self) -> Iterator[Node]:
        for statement in filter(self.can_report, self.code.statements):
            for part in statement.children:
                if statement.type != "case_statement" and part.type != "init_statement":
                    yield from self.within(part)
        for switch in (node for node in self.code.nodes if node.type in SWITCHES):
            subject = switch.part("condition") or switch.part("value")
            outer = switch.statement
            if subject and outer.function and (outer is outer.function or self.can_report(outer)):
                names = (name for name in subject.holding(Kind.NAME) if name.role != "operand")
                yield from (name for name in names if self.is_a_number(name))

    def is_a_number(self, name: Node) -> bool:
        variable = self.variables.visible_at(name).get(name.text)
        return bool(variable and not variable.rank and variable.type in SCALAR_TYPES)

    def can_report(self, statement: Node) -> bool:
        if statement.kind is Kind.FUNCTION or any(node.has_error for node in statement.head[1:]):
            return False
        if self.is_script:
            return statement.type != "delete_statement"
        function = statement.function
        is_macro = statement.kind is Kind.LOOP and statement.type == "if_statement"
        is_constant = CONSTANT_WORDS.intersection(statement.text[:40].split()[:3])
        is_lambda = any(outer.type == "lambda_expression" for outer in statement.ancestors())
        if not function or is_macro or is_constant or statement.type == "preproc_def":
            return False
        # Java's probes leave lambdas alone, so their bodies may lack braces.
        is_probed = not is_lambda or self.code.source.language is not Language.JAVA
        return is_probed and "constexpr" not in function.text[:40].split()

    def within(self, node: Node, is_part: bool = False) -> Iterator[Node]:
        """With `is_part`, only what lies in it: it is written to, or indexed, or called."""
        if node.kind in (*STATEMENTS, *LITERALS, Kind.BLOCK, Kind.CLASS):
            return
        if node.role in UNREAD_ROLES or node.type in UNREAD_TYPES:
            return
        if node.kind is Kind.COMPREHENSION:
            for over in node.children[1].parts("right"):
                yield from self.within(over)
            return
        is_counter = node.role == "left" and node.statement is node.parent
        is_part = is_part or is_counter or is_written(node) or node.role == "declarator"
        if not is_part and self.has_value(node):
            yield node
        if node.kind is Kind.CALL and node.name in self.macros:
            return
        is_address = len(node.children) == 1 and node.operator in ("&", "delete")
        for child in node.children:
            is_base = child is node.children[0] and (
                node.kind in (Kind.INDEX, Kind.MEMBER)
                or (node.kind is Kind.CALL and node.name != "equals")
            )
            is_pattern = is_part and node.kind in (Kind.GROUP, Kind.OTHER, Kind.LIST, Kind.CHOICE)
            yield from self.within(child, is_base or is_address or is_pattern)

    def has_value(self, node: Node) -> bool:
        parent = node.parent
        assert parent
        if self.is_script and node.text.startswith("*"):  # `[*f(x)]` parses as a call of `*f`
            return False
        if is_test(node):
            return True
        if node.role == "index":
            return not is_slice(parent) and node.kind is not Kind.LIST and parent.kind is Kind.INDEX
        if parent.kind is Kind.ASSIGN and parent.children[0].kind is Kind.LIST:
            return self.is_script and node.kind is not Kind.LIST  # in Go it is several values
        if node.kind is Kind.CALL:
            may_be_void = parent.kind in (Kind.SIMPLE, Kind.CHOICE, Kind.OTHER, Kind.GROUP)
            is_new = node.type == "object_creation_expression" or node.name in self.macros
            is_passed_on = parent.kind is Kind.RETURN and node.name in self.code.functions
            return not (may_be_void or is_new or (is_passed_on and not self.is_script))
        if node.kind is Kind.NAME and not (is_variable(node) and node.text in self.variables.names):
            return False
        is_plain = self.is_script or not self.variables.rank_of(node)
        return node.kind in (Kind.NAME, Kind.INDEX, Kind.MEMBER) and is_plain
