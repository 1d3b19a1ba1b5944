"""Facts about where a source takes its input from, and what it prints."""

import re
from collections.abc import Iterator

from tilemax.code.outline import Code
from tilemax.code.tree import Kind, Node

DATA_SUFFIXES = (".txt", ".in", ".inp", ".dat", ".data", ".input", ".out", ".text")
ERROR_STREAMS = {"stderr", "Stderr", "cerr", "err"}
PLACEHOLDER = re.compile(r"%\w|\\n|\{[^{}]*\}")


def content(string: Node) -> str:
    return string.text.lstrip("rbfuRBFU")[1:-1]


def texts_in(statement: Node) -> list[str]:
    """The fixed parts of its strings."""
    parts = (p for s in statement.holding(Kind.STRING) for p in PLACEHOLDER.split(content(s)))
    return list(filter(None, map(str.strip, parts)))


def printing_statements(code: Code) -> list[Node]:
    """To standard output. A prompt counts too."""

    def prints(statement: Node) -> bool:
        calls = statement.holding(Kind.CALL)
        used = {call.name for call in calls}
        if "cout" in statement.names and statement.holding(Kind.BINARY):  # unlike `cout.tie(0)`
            used.add("cout")
        has_prompt = any(call.name == "input" and call.part("argument") for call in calls)
        return has_prompt or not used.isdisjoint(code.grammar.prints)

    return [s for s in code.all(Kind.SIMPLE) if prints(s) and not s.names & ERROR_STREAMS]


def assignments_to(code: Code, target: str) -> list[Node]:
    return [node for node in code.all(Kind.ASSIGN) if node.children[0].text == target]


def output_redirections(code: Code) -> list[Node]:
    """The expressions that send standard output to a file."""
    calls = [c for c in code.calls({"freopen", "setOut"}) if c.names & {"stdout", "setOut"}]
    return calls + [node for node in assignments_to(code, "sys.stdout") if "open" in node.names]


def file_names(code: Code) -> Iterator[tuple[Node, bool]]:
    """The strings that name a file, each with whether it is opened for writing."""
    redirecting = set(output_redirections(code))
    for string in code.all(Kind.STRING):
        user = string.parent
        if not user or user.kind is Kind.IMPORT or content(string).startswith("/dev/"):
            continue
        arguments = user.parts("argument") or user.parts("value")
        declared = user.statement.part("type") if user.kind is Kind.ASSIGN else None
        is_opened = (declared or user).name in code.grammar.opens and arguments[:1] == [string]
        if is_opened or content(string).lower().endswith(DATA_SUFFIXES):
            mode = "".join(content(a)[:1] for a in arguments[1:2] if a.kind is Kind.STRING)
            yield string, mode in ("w", "a") or not redirecting.isdisjoint(string.ancestors())


def depends_on_platform(code: Code, nodes: list[Node]) -> bool:
    """Whether each is reached only through a test of the platform, or of a name that holds one."""
    asking = {*code.grammar.asks_platform}

    def asks(node: Node) -> bool:
        return any(len(part.children) < 3 and part.text in asking for part in node.head)

    asking |= {node.name for node in code.all(Kind.ASSIGN) if asks(node.children[-1])}
    tests = {
        node
        for node in code.all(Kind.BRANCH, Kind.CHOICE, Kind.OPTIONAL)
        if any(map(asks, node.children[:2]))
    }
    return not any(tests.isdisjoint(node.ancestors()) for node in nodes)


def reads(code: Code, node: Node) -> bool:
    calls = (call.name for call in node.holding(Kind.CALL))
    return any(
        name.startswith(("next", "readLine", "readline")) for name in calls
    ) or not node.names.isdisjoint(code.grammar.reads)


def reads_input(code: Code) -> bool:
    return any(node.text in code.grammar.reads for node in code.all(Kind.NAME, Kind.FIELD))


def faked_inputs(code: Code) -> list[Node]:
    """Streams that are made from a text in the source."""
    names = [n for n in code.all(Kind.NAME, Kind.FIELD) if n.text in code.grammar.fakes_input]
    scanners = [c for c in code.calls({"Scanner"}) if c.children[-1].kind is Kind.STRING]
    return [node for node in names + scanners if node.statement.number >= 0]


def written_boards(code: Code) -> list[Node]:
    """The rows of three or more numbers in nested lists."""
    rows = (n for n in code.all(Kind.LIST) if n.parent and n.parent.kind is Kind.LIST)
    return [row for row in rows if [n.kind for n in row.children[:3]] == [Kind.NUMBER] * 3]
