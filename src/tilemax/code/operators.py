"""The operators and built-in names of the languages, as far as a slip or its cure concerns them."""

from tilemax.code.tree import Kind, Node

EQUAL = ("==", "===")
STRICT = ("===", "!==")  # these tell a number from the same digits as text
JOINS = ("and", "or", "&&", "||")
NOT = ("!", "not")
NEGATED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "!=": "==", "!==": "=="}
MIRRORED = {"+": "-", "-": "+", "+=": "-=", "-=": "+=", "++": "--", "--": "++"}
# For each operator, those that it is mistaken for, the likeliest first.
MISTAKEN_FOR = {
    "<": ("<=", ">"),
    "<=": ("<", ">="),
    ">": (">=", "<"),
    ">=": (">", "<="),
    "==": ("!=", ">=", ">", "<="),
    "!=": ("==", ">"),
    "===": ("!==", ">=", ">", "<="),
    "!==": ("===", ">"),
    "+": ("-", "*"),
    "-": ("+",),
    "*": ("+",),
    "is": ("==",),
    "&&": ("||",),
    "||": ("&&",),
    "and": ("or",),
    "or": ("and",),
    "++": ("--",),
    "--": ("++",),
    "+=": ("-=", "*=", "="),
    "-=": ("+=", "="),
    "*=": ("+=", "="),
    "=": ("+=",),
}
SCALAR_TYPES = ("", "int", "bool", "boolean")
# A key that is made with these alone tells every two boards apart.
KEEPING_ALL_TILES = {
    *("tuple", "map", "str", "repr", "chain", "from_iterable", "list", "deepcopy"),
    *("join", "toString", "deepToString", "stringify", "String", "flat"),
}


def is_a_length(node: Node) -> bool:
    return node.kind in (Kind.CALL, Kind.MEMBER) and node.name in ("len", "size", "length")


def is_on_a_stream(node: Node) -> bool:
    """There, `>>` and `<<` are no shifts."""
    return bool(node.names & {"cin", "cout"})


def is_an_array_size(node: Node) -> bool:
    return node.role in ("size", "dimensions") and node.kind is Kind.NUMBER
