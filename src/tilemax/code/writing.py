"""Edits that add, remove and change code in the layout that the learner uses."""

from collections import Counter
from collections.abc import Iterable, Iterator

from tilemax.code.edits import Edit, apply, replace, wrap
from tilemax.code.facts import is_case, is_declaration, number_of
from tilemax.code.languages.python import global_names
from tilemax.code.outline import Code
from tilemax.code.tree import STATEMENTS, Kind, Node

TIGHT = (Kind.NAME, Kind.NUMBER, Kind.INDEX, Kind.CALL, Kind.MEMBER, Kind.GROUP)


def body_of(node: Node | None) -> list[Node]:
    """The statements of a block, of a case, or of a body without braces."""
    if node is None or node.kind is Kind.BLOCK or node.parent is None or is_case(node):
        return [child for child in node.children if child.kind in STATEMENTS] if node else []
    return [node]


def neighbours(statement: Node) -> list[Node]:
    """The statements of its block, itself among them."""
    others = [] if statement.role in ("body", "alternative") else body_of(statement.parent)
    return others if statement in others else [statement]


def rewritten(node: Node, edits: Iterable[Edit]) -> str:
    """Its text after edits within it, with its later lines indented as if it began a line."""
    inner = (
        edit._replace(start=edit.start - node.start, end=edit.end - node.start) for edit in edits
    )
    return apply(node.text, inner).replace(f"\n{margin_of(node)}", "\n")


def margin_of(node: Node) -> str:
    line = node.source_text[node.source_text.rfind("\n", 0, node.start) + 1 : node.start + 1]
    return line[: len(line) - len(line.lstrip())]


def operand(node: Node) -> str:
    return node.text if node.kind in TIGHT else f"({node.text})"


def operator_edit(node: Node, new: str) -> Edit:
    first = node.children[0]
    start = node.source_text.index(
        node.operator, node.start if first.start > node.start else first.end
    )
    return Edit(start, start + len(node.operator), new)


class Writer:
    def __init__(self, code: Code) -> None:
        self.code, self.dialect, self.is_indented = (
            code,
            code.grammar.dialect,
            code.grammar.is_indented,
        )
        sums = [node for node in code.all(Kind.BINARY) if node.operator in ("+", "-")]
        spaced = sum(f" {node.operator} " in node.text for node in sums)
        self.space = " " if 2 * spaced >= len(sums) else ""
        nested = [s for s in code.statements if s.indent and s.enclosing]
        steps = Counter(margin_of(s).removeprefix(margin_of(s.enclosing[0])) for s in nested)
        self.tab = next((step for step, _ in steps.most_common() if step), "    ")

    def statement(self, text: str) -> str:
        return text + self.dialect.end

    def shifted(self, node: Node, by: int) -> str:
        """`n - 1` shifted by one is `n`."""
        if (number := number_of(node)) is not None:
            return str(number + by)
        text = node.text
        if node.kind is Kind.BINARY and node.operator in ("+", "-"):
            if (number := number_of(node.children[-1])) is not None:
                text, by = node.children[0].text, by + (number if node.operator == "+" else -number)
        elif not (node.kind is Kind.BINARY and node.operator in "*/%"):
            text = operand(node)
        return f"{text}{self.space}{'+-'[by < 0]}{self.space}{abs(by)}" if by else text

    def conjoined(self, condition: Node, more: str) -> Edit:
        is_loose = condition.kind is Kind.BINARY and condition.operator in ("or", "||")
        opening, closing = ("(", ")") if is_loose else ("", "")
        return wrap(condition, opening, f"{closing} {self.dialect.both} {more}")

    def delete(self, *statements: Node) -> list[Edit] | None:
        """Neighbours. None if that would leave nothing where a statement must be."""
        first, last, others = statements[0], statements[-1], neighbours(statements[0])
        if len(others) == len(statements) and not is_case(first.parent or first):
            return None
        edits = []
        for statement in statements:
            index, start, end = others.index(statement), statement.start, statement.end
            if self.is_indented and statement.indent is None and index:  # after a semicolon
                start = others[index - 1].end
            elif self.is_indented and statement is last and others[index + 1 :]:
                end = others[index + 1].start if others[index + 1].indent is None else end
            edits.append(Edit(start, end, ""))
        return edits

    def insert(self, text: str, anchor: Node, after: bool) -> list[Edit] | None:
        """None where it cannot stand. Later lines of `text` are indented from its first."""
        others = neighbours(anchor)
        if not anchor.role and anchor.parent and anchor not in body_of(anchor.parent):
            anchor = anchor.parent  # a label stays with its statement
        if after and is_declaration(anchor) and anchor is not others[-1]:
            following = others[others.index(anchor) + 1]
            if not is_declaration(following) and following.indent is not None:
                anchor, after = following, False  # many more of these fit into one build
        joint = f"\n{margin_of(anchor)}"
        shares_line = after and any(
            n.first_line == anchor.last_line for n in others if n.start > anchor.start
        )
        if anchor.indent is None or shares_line:
            if self.is_indented and ("\n" in text or text.startswith(("if ", "for ", "while "))):
                return None
            joint = " " if anchor.text.endswith((";", "}")) and self.dialect.end else "; "
        text = text.replace("\n", joint)
        edit = wrap(anchor, "", joint + text) if after else wrap(anchor, text + joint)
        return [*self.braces(anchor), edit]

    def braces(self, statement: Node) -> list[Edit]:
        if self.is_indented or statement.role not in ("body", "alternative"):
            return []
        header = statement.source_text[: statement.start].rstrip()
        if statement.indent is None or "//" in header.rpartition("\n")[2] or not statement.parent:
            return [wrap(statement, "{ ", " }")]
        return [Edit(len(header), statement.end, " {", f"\n{margin_of(statement.parent)}}}")]

    def counting_loop(self, name: str, first: str, stop: str, statement: str) -> str:
        opening, closing = (" {", "\n}") if self.dialect.needs_braces else ("", "")
        head = self.dialect.loop.format(name, first, stop)
        return f"{head}{opening}\n{self.tab}{statement}{closing}"

    def counting(self, loop: Node, first: int, stop: int) -> list[Edit]:
        """Makes a loop count from `first` to just below `stop`; nothing if it does not count."""
        if self.is_indented and (over := loop.part("right")):
            bounds = f"{first}, {stop}" if first else str(stop)
            return [replace(over, f"range({bounds})")] if over.text != f"range({bounds})" else []
        condition, start = loop.part("condition"), loop.part("init")
        values = [node.children[-1] for node in start.holding(Kind.ASSIGN)] if start else []
        if not values or not condition or condition.kind is not Kind.BINARY:
            return []
        bound = stop - (condition.operator == "<=")
        pairs = ((values[0], str(first)), (condition.children[-1], str(bound)))
        return [replace(node, text) for node, text in pairs if node.text != text]

    def sharing(self, name: str, function: Node | None) -> list[Edit]:
        """What lets a function assign a global variable."""
        if not self.is_indented or not function or name in global_names(function):
            return []
        return self.insert(f"global {name}", body_of(function.part("body"))[0], False) or []

    def unwrapped(self, outer: Node, body: Node) -> list[Edit]:
        """Its body in its place."""
        first, last = body_of(body)[0], body_of(body)[-1]
        edits = [Edit(outer.start, first.start, ""), Edit(last.end, outer.end, "")]
        old, new, text = f"\n{margin_of(first)}", f"\n{margin_of(outer)}", outer.source_text
        place = text.find(old, first.start, last.end)
        while place >= 0 and old != new:
            edits.append(Edit(place + len(new), place + len(old), ""))
            place = text.find(old, place + 1, last.end)
        return [edit for edit in edits if edit.start < edit.end]

    def without_its_test(self, else_if: Node, body: Node, keeps_body: bool) -> list[Edit]:
        """The last `else if` of a chain becomes an `else`, or goes."""
        text, condition = else_if.source_text, else_if.part("condition")
        if not keeps_body:
            start = else_if.start if self.is_indented else text.rindex("else", 0, else_if.start)
            return [Edit(start, else_if.end, "")]
        if self.is_indented and condition:
            return [Edit(else_if.start, condition.end, "else")]
        return [Edit(else_if.start, body.start, "")]

    def fresh_name(self, *wishes: str) -> str:
        taken = {node.text for node in self.code.all(Kind.NAME, Kind.FIELD)}
        return next((name for name in wishes if name not in taken), f"{wishes[0]}_{len(taken)}")

    def turned_round(self, loop: Node) -> list[Edit]:
        """The same turns of a counting loop in the other order; nothing for any other loop."""
        if (over := loop.part("right")) and over.kind is Kind.CALL and over.name == "range":
            return self.turned_range(over)
        condition, update, start = (loop.part(role) for role in ("condition", "update", "init"))
        values = [node.children[-1] for node in start.holding(Kind.ASSIGN)] if start else []
        if not (condition and update and values) or update.kind is not Kind.STEP:
            return []
        if condition.kind is not Kind.BINARY or condition.operator not in ("<", "<=", ">", ">="):
            return []
        sign, bound = 1 if update.operator == "++" else -1, condition.children[-1]
        last = self.shifted(bound, 0 if condition.operator.endswith("=") else -sign)
        first, comparison = values[0].text, ">=" if sign > 0 else "<="
        if sign < 0 and len(self.shifted(values[0], 1)) < len(first):
            first, comparison = self.shifted(values[0], 1), "<"
        return [
            *(replace(values[0], last), replace(bound, first)),
            *(
                operator_edit(condition, comparison),
                operator_edit(update, "--" if sign > 0 else "++"),
            ),
        ]

    def turned_range(self, call: Node) -> list[Edit]:
        bounds = call.parts("argument")
        step = number_of(bounds[2]) if len(bounds) == 3 else 1
        if not bounds or step not in (1, -1):
            return []
        stop = bounds[len(bounds) > 1]
        new = [self.shifted(stop, -step), self.shifted(bounds[0], -step) if bounds[1:] else "-1"]
        new = [*new, "-1"] if step > 0 else new[new[0] == "0" :]
        return [Edit(bounds[0].start, bounds[-1].end, ", ".join(new))]


def laid_out(text: str, edits: Iterable[Edit]) -> Iterator[Edit]:
    """A deleted statement takes its line along, and a comment stays with its statement."""
    for edit in edits:
        start, stop = text.rfind("\n", 0, edit.start) + 1, f"{text}\n".index("\n", edit.end)
        rest = text[edit.end : stop].strip()
        if edit.closing is None and not edit.text and edit.start < edit.end:
            is_first = not text[start : edit.start].strip() and text[edit.start].strip()
            if is_first and not rest:
                edit = Edit(start, min(stop + 1, len(text)), "")
            elif is_first:
                edit = edit._replace(end=text.index(rest, edit.end))
        elif (edit.closing or "").startswith("\n") and rest.startswith(("#", "//")):
            edit = edit._replace(end=stop)
        yield edit
