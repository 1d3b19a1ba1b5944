"""What a language's module must say, and the words that most tree-sitter grammars share."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

from tilemax.code.edits import Edit
from tilemax.code.tree import Kind, Node

ROLES = {
    **dict.fromkeys(("field", "attribute", "property"), "name"),
    **dict.fromkeys(("subscript", "indices"), "index"),
    "consequence": "body",
    "arguments": "argument",
    "initializer": "init",
    "increment": "update",
    "length": "size",
    "argument": "operand",
}
# Their children take their place, and their role.
WRAPPERS = {
    *("argument_list", "arguments", "subscript_argument_list", "condition_clause", "else_clause"),
    *("statement_list", "for_clause", "dimensions_expr"),
    *("range_clause", "var_spec_list", "literal_element"),
}
USUAL_TYPES = {
    "function": "function_definition method_declaration",
    "loop": "for_statement while_statement do_statement",
    "branch": "if_statement",
    "return": "return_statement",
    "jump": "break_statement continue_statement",
    "simple": "expression_statement",
    "block": "block",
    "assign": "assignment_expression variable_declarator",
    "step": "update_expression",
    "call": "call_expression",
    "binary": "binary_expression",
    "unary": "unary_expression",
    "choice": "conditional_expression ternary_expression",
    "index": "subscript_expression",
    "member": "field_expression",
    "group": "parenthesized_expression",
    "name": "identifier",
    "field": "field_identifier type_identifier property_identifier",
    "string": "string string_literal raw_string_literal",
    "truth": "true false",
}


def kinds(**own_types: str) -> dict[str, Kind]:
    """The usual types and a grammar's own, which are given by the name of their kind."""
    pairs = (*USUAL_TYPES.items(), *own_types.items())
    return {word: Kind(kind.rstrip("_")) for kind, words in pairs for word in words.split()}


RankOf = Callable[[Node], int]  # how many indexes an expression takes


class Binding(NamedTuple):
    name: Node
    declarator: Node  # it can be used after this
    scope: Node


class Dialect(NamedTuple):
    """How the language spells what a fix may add. The defaults are those of C and its kin."""

    end: str = ";"  # of a statement
    needs_braces: bool = False  # around every body, and with `else` on the line of the last
    refuses_unused_variables: bool = False
    has_pointers: bool = False  # an array that is passed on may have lost its length
    printing: str = 'printf("%d\\n", {});'
    both: str = "&&"
    either: str = "||"
    equal: str = "=="
    unequal: str = "!="
    negation: str = "!"
    else_if: str = "else if"
    truths: tuple[str, str] = ("true", "false")
    steps: tuple[str, str] = ("{}++", "{}--")
    loop: str = "for (int {0} = {1}; {0} < {2}; {0}++)"
    skip: str = "if ({} == 0) continue;"
    flag: str = "bool {} = false;"
    flags: str = "bool {0}[{2}][{2}] = {{}};"  # for its name, the board's size and room for any
    local: str = ""  # a declaration, for a declarator that needs no type before it
    larger: str = ""  # keeps the larger of a variable and a value, if a function for it is built in
    larger_by_test: str = "if ({1} > {0}) {0} = {1};"
    largest_item: str = ""  # of a list
    largest_tile: str = ""  # of a board
    row_copy: str = ""
    board_copy: str = ""
    backup: tuple[str, str] | None = None  # save and restore, for the backup's name and the board's
    key_with_depth: tuple[str, str] | None = None  # around a key, with {} for the depth
    numbers: str = "int {};"  # a declaration of several
    number: str = "int {} = {};"
    spare_board: str = "int {}[21][21];"  # with room for any, where no `backup` is used
    same_text: str = ""  # compares two, where `equal` does not
    first_items: str = "{}[:{}]"  # of a list
    length: str = ""  # of a list
    new_board: str = ""  # an empty one, for its size and the type of its tiles
    new_flat_board: str = ""
    declaration: str = "{0} = {1}"  # of a board, for its name, its value and the type of its tiles
    lane_results: tuple[tuple[str, str], ...] = ()  # a result's type, and how to give the tiles so
    backwards: str = ""  # after a sequence
    confusable: tuple[tuple[str, ...], ...] = ()  # functions that are taken for one another
    removals: tuple[tuple[str, str], ...] = ()  # a method, and the one that takes its item away
    # What an expression copies, if it copies only the outer list.
    shallow_source: Callable[[Node], Node | None] = lambda node: None
    # What to write for an expression whose rows are shared, where no `board_copy` will do.
    with_own_rows: Callable[[Node, RankOf], str | None] = lambda node, rank_of: None
    # A statement that empties an array in place, for its name, its rank and its declarator.
    clearing: Callable[[str, int, Node], str | None] = lambda name, rank, declarator: None
    as_numbers: Callable[[Node], Iterable[Edit]] = lambda call: ()  # where a call works on text


class Grammar(NamedTuple):
    name: str  # tree-sitter's
    kinds: Mapping[str, Kind]
    # The names by which a program:
    prints: Collection[str]
    reads: Collection[str]  # standard input
    opens: Collection[str]  # a file
    asks_platform: Collection[str]
    fakes_input: Collection[str] = ()
    no_effect: str = ""  # what may stand for an expression that is a whole statement
    dialect: Dialect = Dialect()
    is_indented: bool = False
    is_script: bool = False  # it runs from the top of the file, and declares no types
    # Its variables, if they are not all declared after a type, as in C.
    bindings: Callable[[Node], Iterable[Binding]] | None = None
    # Takes a first tree and its text; gives a text of the same length that parses better.
    without_macros: Callable[[Node, str], str] = lambda root, text: text
    refine: Callable[[Node], None] = lambda root: None  # mends the kinds that types do not tell
