"""Edits that make a source fit the judge: its compiler, its class name, its input and output."""

import re
from collections.abc import Iterable, Iterator
from sys import stdlib_module_names

from tilemax.code import facts, streams
from tilemax.code.edits import Edit, replace
from tilemax.code.languages import c, java, python
from tilemax.code.outline import Code
from tilemax.code.tree import Kind, Node
from tilemax.code.writing import Writer, body_of, neighbours
from tilemax.source import Language

REDIRECTING = {"freopen", "setIn", "setOut"}
CASE_NAMES = re.compile(r"(?i)t|tc|(test|case).*")
STANDARD_INPUT = {
    "open": "open(0)",
    "fopen": "stdin",
    "FileReader": "new InputStreamReader(System.in)",
    "FileInputStream": "System.in",
    "File": "System.in",
    "Open": "os.Stdin, error(nil)",
}
ODD_SPACE = re.compile("[\xa0\u2002\u2003\u3000\u200b\ufeff]")
STRING_OR_COMMENT = re.compile(r"""".*?"|'.*?'|/\*.*?\*/|(?<!\S)(?://|#(?!include|define)).*""")
FORMATTING = {"format", "str", "valueOf", "toString"}


def without(code: Code, statements: Iterable[Node]) -> list[Edit]:
    """A loop or a test that is left empty goes too."""
    gone = set(statements)
    for outer in reversed(code.all(Kind.LOOP, Kind.BRANCH)):
        bodies = [body_of(body) for body in (*outer.parts("body"), *outer.parts("alternative"))]
        if bodies and all(body and gone.issuperset(body) for body in bodies):
            gone.add(outer)
    writer, edits = Writer(code), []
    for statement in sorted(gone, key=lambda statement: statement.start):
        others = neighbours(statement)
        if not gone.isdisjoint(statement.enclosing):
            continue
        if (
            gone.issuperset(others)
            and statement is others[0]
            and (writer.is_indented or statement.role)
        ):
            is_else = statement.parent and "alternative" in (statement.role, statement.parent.role)
            edits.append(
                replace(
                    statement,
                    "pass" if writer.is_indented else "{}" if is_else or statement.role else "",
                )
            )
        else:
            edits += writer.delete(statement) or [replace(statement, "")]
    return edits


def for_gcc(code: Code) -> list[Edit]:
    edits, calls = [], []
    for habit in c.visual_studio_habits(code.root):
        node, result = habit.node, habit.node.part("type")
        if node.kind is Kind.FUNCTION and result:
            returns = (s for s in code.inside(node) if s.kind is Kind.RETURN and not s.children)
            edits += [replace(result, "int"), *(replace(s, "return 0;") for s in returns)]
        elif node.kind is Kind.CALL and node.parent and node.parent.kind is Kind.SIMPLE:
            calls.append(node.parent)
        else:
            edits.append(habit.edit)
    return edits + without(code, calls)


def without_pauses(code: Code) -> list[Edit]:
    """`system("pause")` starts a process, which a changed copy may not."""
    habits = c.visual_studio_habits(code.root) if code.grammar.name in ("c", "cpp") else ()
    return [habit.edit for habit in habits if habit.node.kind is Kind.CALL]


def with_plain_spaces(code: Code) -> list[Edit]:
    """Of those outside strings and comments, which a compiler reads."""
    text = code.source.text
    harmless = [range(*match.span()) for match in STRING_OR_COMMENT.finditer(text)]
    odd = (m for m in ODD_SPACE.finditer(text) if not any(m.start() in own for own in harmless))
    return [Edit(*match.span(), "" if match[0] in "\u200b\ufeff" else " ") for match in odd]


def as_class_main(code: Code) -> list[Edit]:
    main, package = java.main_class(code.root), java.package(code.root)
    edits = [replace(package, "")] if package else []
    names = code.all(Kind.NAME, Kind.FIELD)
    if main and not any(name.text == "Main" for name in names):
        edits += [replace(name, "Main") for name in names if name.text == main.name]
    for other in java.public_classes(code.root):
        start = other.source_text.index("public", other.start)
        edits += [Edit(start, start + len("public "), "")] if other is not main else []
    return edits


def without_unused_imports(code: Code) -> list[Edit]:
    used = {node.text for node in code.all(Kind.NAME) if node.statement.number >= 0}
    return [
        replace(node, "")
        for name, node in python.imports(code.root)
        if name.partition(".")[0] not in stdlib_module_names and not node.names & used
    ]


def with_standard_streams(code: Code) -> list[Edit]:
    assigned = (*streams.assignments_to(code, "sys.stdin"), *streams.output_redirections(code))
    gone = {node.statement for node in (*code.calls(REDIRECTING), *assigned)}
    edits = without(code, gone)
    for name, writes in streams.file_names(code):
        calls = [n for n in name.ancestors() if n.kind is Kind.CALL and n.name in STANDARD_INPUT]
        if writes or name.statement in gone:
            continue
        paths = [
            n
            for n in (name, *name.ancestors())
            if n.parent and n.parent.name == "readFileSync" and n.role == "argument"
        ]
        if paths:
            edits.append(replace(paths[0], "0"))
        elif calls:
            edits.append(replace(calls[-1], STANDARD_INPUT[calls[-1].name]))
        elif "ifstream" in name.statement.names and name.parent:
            edits.append(replace(name.statement, f"std::istream &{name.parent.name} = std::cin;"))
    return edits


def without_test_count(code: Code) -> list[Edit]:
    """Where there is no loop over the cases, the first statement that reads takes the count."""
    reading = [s for s in code.all(Kind.SIMPLE, Kind.LOOP) if streams.reads(code, s)]
    loops = [s for s in code.all(Kind.LOOP) if not s.loops and s.function not in code.recursive]
    loop = next((s for s in loops if s in reading or any(map(CASE_NAMES.fullmatch, s.names))), None)
    body = loop.part("body") if loop else None
    counts = [s for s in reading if s.kind is Kind.SIMPLE and takes_a_number(s)]
    if loop:
        earlier = [s for s in counts if s.start < loop.start and s.names & loop.names]
        counts = [] if loop in reading else earlier[-1:]
    count = counts[:1]
    unused = [
        s
        for s in code.statements
        if loop
        and count
        and facts.is_declaration(s)
        and facts.declared_names(s) <= count[0].names & loop.names
    ]
    unwrapped = Writer(code).unwrapped(loop, body) if loop and body and body_of(body) else []
    return unwrapped + without(code, [*count, *unused])


def takes_a_number(statement: Node) -> bool:
    """Of those that read: unlike `input = sys.stdin.readline`, or the making of a reader."""
    calls = [call for call in statement.holding(Kind.CALL) if not call.part("type")]
    return bool(calls) or ">>" in facts.operators_in(statement)


def live_prints(code: Code, statements: list[Node]) -> list[Node]:
    """The statements that print, with the call of a function that only prints in its place."""
    printing = set(streams.printing_statements(code))
    helpers = {
        function
        for function in code.all(Kind.FUNCTION)
        if function.name != "main"
        and (own := {s for s in code.inside(function) if s.kind in (Kind.SIMPLE, Kind.RETURN)})
        and own <= printing
    }
    calls = {
        s for s in statements if s.kind is Kind.SIMPLE and helpers.intersection(code.called_by(s))
    }
    return [s for s in statements if s in printing | calls and s.function not in helpers]


def printing_only(code: Code, writer: Writer, printing: list[Node], kept: Node) -> list[Edit]:
    """No prompt, no other output, and of this statement only its last value."""
    prompts = [call for call in code.calls({"input"}) if call.part("argument")]
    edits = [replace(call, "input()") for call in prompts]
    asking = {call.statement for call in prompts}
    # The answer may be printed in either arm of a test.
    branch = [outer for outer in kept.enclosing[:1] if outer.kind is Kind.BRANCH]
    arms = {
        s for s in printing if branch and s.enclosing[:1] == branch and s not in neighbours(kept)
    }
    edits += without(code, set(printing) - {kept} - asking - arms)
    values = list(printed_values(kept.children[0]))
    if values and (streams.texts_in(kept) or values[1:]):
        call, value = kept.children[0], values[-1].text
        if call.kind is not Kind.CALL:
            stream = next(node.text for node in kept.walk() if node.text.endswith("cout"))
            return [*edits, replace(call, f"{stream} << {value}")]
        if "printf" in call.name.lower():
            value = f'"%d\\n", {value}'
        elif call.name == "write":
            value = (
                f"str({value})" if code.source.language is Language.PYTHON else f'{value} + "\\n"'
            )
        arguments = call.parts("argument")[call.name.startswith("Fprint") :]
        edits.append(Edit(arguments[0].start, arguments[-1].end, value))
    return edits


def printed_values(node: Node) -> Iterator[Node]:
    """What a printing expression shows besides its fixed texts."""
    is_printing = node.kind is Kind.CALL and node.parent and node.parent.kind is Kind.SIMPLE
    has_text = node.holding(Kind.STRING) or "cout" in node.names
    if node.kind is Kind.CALL and (is_printing or node.name in FORMATTING):
        parts = node.parts("argument")[node.name.startswith("Fprint") :]
    elif node.kind is Kind.STRING:
        parts = [
            inner for part in node.children for inner in part.parts("expression") or part.parts("")
        ]
    elif (node.kind is Kind.BINARY and has_text) or (
        node.kind is Kind.LIST and node.role == "right"
    ):
        parts = node.children
    else:
        is_value = node.type not in ("keyword_argument", "char_literal", "character_literal")
        if is_value and node.name not in ("cout", "endl"):
            yield node
        return
    for part in parts:
        yield from printed_values(part)
