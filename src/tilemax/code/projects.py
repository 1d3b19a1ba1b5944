"""Which of a student's files make one program, and those files as one text."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress

from tilemax.code.edits import Edit, replace
from tilemax.code.languages import java
from tilemax.code.outline import Code, read_code
from tilemax.code.parsing import TooMuchWork
from tilemax.code.tree import Kind, Node
from tilemax.source import HEADER_SUFFIXES, Language, Project, ProjectFile, Source

C_FAMILY = (Language.C, Language.CPP)


def programs_among(sources: dict[str, Source]) -> dict[str, Source]:
    """Both go by paths with slashes. A file that only serves another is no program."""
    codes = {}
    if len(sources) > 1:
        for path, source in sources.items():
            with suppress(TooMuchWork):
                codes[path] = read_code(source)
    files = Files(codes)
    parts = {path: files.needed_by(path) for path in codes}
    serving = {other for own in parts.values() for other in own[:-1]}
    starts = [p for p in sources if not p.lower().endswith(HEADER_SUFFIXES)]
    mains = [p for p in starts if p not in codes or is_main(codes[p], p in serving)]
    return {
        path: files.joined(parts[path]) if parts.get(path, [])[1:] else sources[path]
        for path in mains or [path for path in starts if path not in serving] or starts
    }


def is_main(code: Code, is_used: bool) -> bool:
    if code.grammar.is_script:
        return not is_used
    return "main" in code.functions or "_tmain" in code.functions


class Files:
    def __init__(self, codes: dict[str, Code]) -> None:
        self.codes = codes

    def nearest(self, path: str, ending: str) -> str | None:
        """Of the other files whose paths end so."""
        fitting = (p for p in self.codes if f"/{p}".endswith(f"/{ending}") and p != path)
        return max(fitting, key=lambda p: len(posixpath.commonpath([p, path])), default=None)

    def imports(self, path: str) -> Iterator[tuple[Node, str]]:
        """The nodes that name another of the files, each with that file."""
        code = self.codes[path]
        language = code.source.language
        for node in code.all(Kind.IMPORT):
            named: list[tuple[Node, str]] = []
            if language in C_FAMILY and node.children and node.children[0].kind is Kind.STRING:
                name = node.children[0].text[1:-1].replace("\\", "/")
                named = [(node, re.sub(r"^(\.\.?/)+", "", name))]
            elif language is Language.PYTHON:
                for module in node.parts("module_name") or node.parts("name"):
                    name = (module.part("name") or module).text.lstrip(".").replace(".", "/")
                    named += [(module, f"{name}.py"), (module, f"{name}/__init__.py")]
                    members = node.parts("name") if module.role == "module_name" else []
                    named += ((module, f"{name}/{member.name}.py") for member in members)
            yield from ((by, other) for by, name in named if (other := self.nearest(path, name)))

    def needed_by(self, main: str) -> list[str]:
        """Each after those that it needs."""
        order: list[str] = []
        seen: set[str] = set()

        def visit(path: str) -> None:
            if path not in seen:
                seen.add(path)
                code = self.codes[path]
                used = [other for _, other in self.imports(path)]
                if code.source.language is Language.JAVA:
                    names = {name.text for name in code.all(Kind.NAME, Kind.FIELD)}
                    names -= {own.name for own in code.all(Kind.CLASS)}
                    used += filter(None, (self.nearest(path, f"{n}.java") for n in sorted(names)))
                for other in used:
                    visit(other)
                order.append(path)

        visit(main)
        while self.codes[main].source.language in C_FAMILY and (unit := self.defining(order, main)):
            visit(unit)
        return [*(path for path in order if path != main), main]

    def defining(self, paths: list[str], main: str) -> str | None:
        """The nearest unit that defines what these files declare and lack."""
        codes = [self.codes[path] for path in paths]
        lacking = {name.text for code in codes for name in code.all(Kind.NAME, Kind.FIELD)}
        lacking -= {name for code in codes for name in code.functions}
        headers = {posixpath.splitext(posixpath.basename(path))[0] for path in paths} - {"main"}
        units = [
            path
            for path, code in self.codes.items()
            if code.source.language in C_FAMILY
            and path not in paths
            and not (path.lower().endswith(HEADER_SUFFIXES) or is_main(code, True))
            and (lacking & code.functions.keys() or code.source.name.rpartition(".")[0] in headers)
        ]
        return max(units, key=lambda path: len(posixpath.commonpath([path, main])), default=None)

    def joined(self, paths: list[str]) -> Source:
        root = posixpath.commonpath([posixpath.dirname(path) for path in paths])
        main, parts = self.codes[paths[-1]].source, []
        text = " ".join(dict.fromkeys(self.library_imports(paths))) + "\n"
        for path in paths:
            code = self.codes[path]
            parts.append(
                ProjectFile(path.removeprefix(root).lstrip("/"), code.source.text, text.count("\n"))
            )
            text += (
                code.edited(self.joining_edits(path, path == paths[-1])).text.rstrip("\n") + "\n"
            )
        return main._replace(text=text, project=Project(tuple(parts), text))

    def library_imports(self, paths: list[str]) -> Iterator[str]:
        """Java's must all come first."""
        for code in (self.codes[path] for path in paths):
            if code.source.language is Language.JAVA:
                for node in code.all(Kind.IMPORT):
                    if re.match(r"import\s+(static\s+)?javax?\.", node.text):
                        yield " ".join(node.text.split())

    def joining_edits(self, path: str, is_main: bool) -> list[Edit]:
        """With them, one file can stand after another, and every line keeps its place."""
        code, imports = self.codes[path], dict.fromkeys(node for node, _ in self.imports(path))
        if code.source.language is Language.JAVA:
            gone = (*code.all(Kind.IMPORT), *filter(None, [java.package(code.root)]))
            public = [] if is_main else java.public_classes(code.root)
            starts = (code.source.text.index("public", outer.start) for outer in public)
            return [
                *(replace(n, "") for n in gone),
                *(Edit(s, s + len("public"), "") for s in starts),
            ]
        if code.source.language is Language.PYTHON:
            edits = [
                replace(n, '""')
                for n in code.all(Kind.NAME)
                if n.text == "__name__" and not is_main
            ]
            for module in imports:
                is_bound = module.role == "name" and not module.part("alias")
                name = module.part("name") or module
                edits.append(replace(name, f"__main__ as {name.name}" if is_bound else "__main__"))
            return edits
        return [replace(node, "") for node in imports]


def fingerprint(source: Source) -> str:
    """Alike for programs that differ only in comments and layout."""

    def words(node: Node) -> str:
        has_operator = node.kind in (Kind.BINARY, Kind.UNARY, Kind.ASSIGN, Kind.STEP)
        if not node.children:
            return "".join(node.text.split())
        operator = "".join(node.operator.split()) if has_operator else ""
        return f"{node.type}{len(node.children)}{operator}"

    try:
        return " ".join(map(words, read_code(source).nodes))
    except TooMuchWork:
        return source.text
