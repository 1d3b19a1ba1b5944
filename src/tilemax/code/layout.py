"""New code in a learner's own layout: their indentation, braces and names."""

import re
from collections.abc import Iterable

from tilemax.code import facts
from tilemax.code.edits import Edit
from tilemax.code.spans import Span
from tilemax.code.tree import Kind
from tilemax.code.variables import is_variable, is_written, variables_of
from tilemax.code.writing import Writer, margin_of

TAB = "    "  # of code before it is laid out
# The names of the templates, and others for where those are taken.
OTHER_NAMES = {
    "i": ("line", "lane", "a"),
    "j": ("k", "pos", "b"),
    "tiles": ("packed", "lane"),
    "count": ("filled", "used"),
    "tile": ("value", "current"),
    "can_merge": ("may_merge",),
    "canMerge": ("mayMerge",),
    "moved": ("result", "after"),
    "d": ("way", "direction"),
    "saved": ("backup", "before"),
    "best": ("largest",),
    "found": ("deeper",),
    "y": ("row", "top"),
    "x": ("col", "first"),
    "dy": ("down", "sy"),
    "dx": ("across", "sx"),
}


class Layout:
    def __init__(self, span: Span) -> None:
        self.span, self.code, self.writer = span, span.code, Writer(span.code)
        self.dialect, self.is_indented = self.writer.dialect, self.writer.is_indented

    def names(self, needed: Iterable[str], keeps_counters: bool = True) -> dict[str, str]:
        """A free name for each of the templates'. `needed` are texts that the new code holds."""
        taken = self.taken_names() | {word for text in needed for word in re.findall(r"\w+", text)}
        loops = self.span.nodes(Kind.LOOP)
        counters = dict.fromkeys(name for loop in loops for name in sorted(facts.bound_names(loop)))
        short = [name for name in counters if len(name) < 4 and name not in taken and name != "_"]
        own = {}
        if keeps_counters and not {"i", "j"} <= {*short}:
            own = dict(zip("ij", short, strict=False))
        taken.update(own.values())
        for name, others in OTHER_NAMES.items():
            if name not in own:
                numbered = (f"{name}{number}" for number in range(2, len(taken) + 3))
                own[name] = next(n for n in (name, *others, *numbered) if n not in taken)
                taken.add(own[name])
        return own

    def taken_names(self) -> set[str]:
        code, span = self.code, self.span
        macros = {node.name for node in code.nodes if node.type.startswith("preproc_")}
        taken = {*code.functions, *macros}
        if not self.is_indented:
            visible = variables_of(code).visible_at(span.first, span.first.start)
            may_be_hidden = code.grammar.name != "java"
            return taken | {n for n in visible if not (may_be_hidden and n in ("i", "j"))}
        # A block is no scope here, so a name must not be one that the code around it relies on.
        around = [n for n in code.all(Kind.NAME) if not span.holds(n)]
        for name in around:
            if span.function and name.function is not span.function:
                continue
            loops = (name.statement, *name.loops)
            counting = [s for s in loops if name.text in facts.bound_names(s)]
            is_its_own = any(s.kind is Kind.LOOP and s not in span.first.loops for s in counting)
            is_its_own |= any(outer.kind is Kind.COMPREHENSION for outer in name.ancestors())
            if not is_its_own and (is_variable(name) or not is_written(name)):
                taken.add(name.text)
        return taken - (self.bound_within() - self.read_before())

    def bound_within(self) -> set[str]:
        return {name for loop in self.span.nodes(Kind.LOOP) for name in facts.bound_names(loop)}

    def read_before(self) -> set[str]:
        """The names that a call or a loop around it gives a value."""
        return {name for outer in self.span.first.enclosing for name in facts.bound_names(outer)}

    def block(self, head: str, lines: list[str]) -> list[str]:
        inner = [TAB + line for line in lines]
        return (
            [f"{head.removesuffix(':')}:", *inner]
            if self.is_indented
            else [f"{head} {{", *inner, "}"]
        )

    def loop(self, counter: str, first: int, stop: str, lines: list[str]) -> list[str]:
        head = self.dialect.loop.format(counter, first, stop).replace("range(0, ", "range(")
        return self.block(head, lines)

    def choice(self, arms: list[tuple[str | None, list[str]]]) -> list[str]:
        """An `if` with its `else if`s. The last condition may be None, for an `else`."""
        lines: list[str] = []
        is_bare = self.is_indented or self.dialect.needs_braces
        for condition, body in arms:
            keyword = "else" if condition is None else self.dialect.else_if if lines else "if"
            test = "" if condition is None else f" {condition}" if is_bare else f" ({condition})"
            arm = self.block(keyword + test, body)
            if lines and not self.is_indented:
                arm[0] = f"{lines.pop()} {arm[0]}"
            lines += arm
        return lines

    def comment(self, text: str) -> str:
        return f"{'#' if self.is_indented else '//'} {text}"

    def in_place_of_the_span(self, lines: list[str]) -> Edit:
        first, last = self.span.first, self.span.last
        if first.role in ("body", "alternative") and not self.is_indented:
            lines = ["{", *(TAB + line for line in lines), "}"]
        margin, start = margin_of(first), first.start
        text = f"\n{margin}".join(map(self.indented, self.with_own_braces(lines)))
        if first.indent is None:  # it shares a line with what comes before it
            start = len(first.source_text[:start].rstrip(" "))
            text = f"\n{margin}{text}".replace("\n", f"\n{self.writer.tab}")
        return Edit(start, last.end, text)

    def indented(self, line: str) -> str:
        code = line.lstrip(" ")
        return self.writer.tab * ((len(line) - len(code)) // len(TAB)) + code

    def with_own_braces(self, lines: list[str]) -> list[str]:
        text, source = "\n".join(lines), self.code.source.text
        if self.is_indented or self.dialect.needs_braces:
            return lines
        if len(re.findall(r"\b(?:for|if)\(", source)) > len(re.findall(r"\b(?:for|if) \(", source)):
            text = re.sub(r"\b(for|if) \(", r"\1(", text)
        blocks = [block for block in self.code.all(Kind.BLOCK) if block.role == "body"]
        if 2 * sum(block.indent is not None for block in blocks) > len(blocks):
            text = re.sub(r"(?m)^( *)\} else", r"\1}\n\1else", text)
            text = re.sub(r"(?m)^( *)(\S.*) \{$", r"\1\2\n\1{", text)
        return text.split("\n")
