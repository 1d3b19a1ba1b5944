"""How a source file in each language is built and started."""

import os
import re
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from tilemax.checking.runner import BuildError, Limits
from tilemax.errors import Phrase, TilemaxError
from tilemax.running.source_files import scratch_copy
from tilemax.source import Language, Source


class Toolchain(NamedTuple):
    """Commands are split at spaces first, so that the {fields} may hold any path."""

    tools: tuple[str, ...]  # the first that is installed becomes {tool}
    build: str
    run: str = "{binary}"


JAVA_OPTIONS = (
    "-Xms16m -Xmx{heap}m -Xss64m -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=1 -DBOJ=1"
)
# Only checks whose failure can change an answer. An overflow of bits is often meant.
SANITIZERS = (
    "-O0 -g -fsanitize=address,bounds,return,null,integer-divide-by-zero -fno-sanitize-recover=all"
)
TOOLCHAINS = {
    Language.PYTHON: Toolchain(
        (sys.executable,), "{tool} -I -m py_compile {source}", "{tool} {source}"
    ),
    Language.C: Toolchain(
        ("gcc", "clang", "cc"),
        "{tool} -O2 -std=gnu11 -DONLINE_JUDGE -DBOJ {source} -o {binary} -lm",
    ),
    Language.CPP: Toolchain(
        ("g++", "clang++", "c++"),
        "{tool} -O2 -std=gnu++17 -DONLINE_JUDGE -DBOJ {source} -o {binary}",
    ),
    Language.JAVA: Toolchain(
        ("javac",),
        "{tool} -J-Duser.language=en -J-XX:-UsePerfData -encoding UTF-8 -d . {source}",
        f"{{java}} {JAVA_OPTIONS} -cp {{folder}} {{main_class}}",
    ),
    Language.GO: Toolchain(("go",), "{tool} build -o {binary} {source}"),
    Language.RUST: Toolchain(("rustc",), "{tool} -O --edition 2021 {source} -o {binary}"),
    Language.JAVASCRIPT: Toolchain(("node",), "{tool} --check {source}", "{tool} {source}"),
}


HOW_TO_GET = {
    Language.C: "install GCC (on Windows, MSYS2 has it), or pass the built program to --run",
    Language.JAVA: "install a JDK, such as Temurin, and open a new terminal",
    Language.GO: "install Go, and open a new terminal",
    Language.RUST: "install Rust with rustup, and open a new terminal",
    Language.JAVASCRIPT: "install Node.js, and open a new terminal",
}


class Build:
    """One source in a folder of its own, with the commands that build and start it."""

    def __init__(self, source: Source, folder: Path) -> None:
        self.source, self.folder = source, folder
        self.toolchain = TOOLCHAINS[source.language]
        self.name, data = scratch_copy(source)
        (folder / self.name).write_bytes(data)
        for name, text in source.companions:
            (folder / name).write_bytes(text.encode())
        self.names = [self.name, *(name for name, _ in source.companions)]
        self.fields = {
            "tool": find_tool(self.toolchain.tools, source.language),
            "source": self.name,
            "folder": str(folder),
            "binary": str(folder / "program.exe"),
        }
        # A script may look for input.txt beside itself, so it goes into the folder of each run.
        is_script = "{source}" in self.toolchain.run
        self.files = {name: folder / name for name in self.names if is_script}

    def build_command(self) -> list[str]:
        words = [word.format(**self.fields) for word in self.toolchain.build.split()]
        place = words.index(self.name) + 1
        units = [name for name in self.names[1:] if name.endswith((".c", ".java"))]
        return [*words[:place], *units, *words[place:], *SANITIZERS.split() * self.source.sanitized]

    def in_own_terms(self, message: str, folder: Path) -> str:
        """With the learner's file in place of the scratch copy."""
        for place in (folder, self.folder):
            message = message.replace(f"{place}{os.sep}", "")
        return re.sub(
            rf"(?<![\w/\\])(\./)?{re.escape(self.name)}", lambda _: self.source.name, message
        )

    def finish(self) -> None:
        """Looks at what the compiler made."""
        if self.source.language is Language.JAVA:
            # The JDK's own, which is sure to run what its compiler made.
            beside = Path(self.fields["tool"]).resolve().with_name("java")
            self.fields["java"] = shutil.which(str(beside)) or find_tool(("java",), Language.JAVA)
            self.fields["main_class"] = java_main_class(self.folder, Path(self.name).stem)

    def command(self, limits: Limits) -> list[str]:
        heap = min(max(limits.megabytes, 32), 1 << 16)
        return [word.format(heap=heap, **self.fields) for word in self.toolchain.run.split()]


def find_tool(names: tuple[str, ...], language: Language) -> str:
    for name in names:
        if found := shutil.which(name):
            return str(Path(found).absolute())
    tools, remedy = names[0], HOW_TO_GET.get(language, HOW_TO_GET[Language.C])
    raise TilemaxError(
        Phrase(
            "{language} programs need {tools}, which is not on PATH; {remedy}",
            language=language,
            tools=tools,
            remedy=remedy,
        )
    )


def java_main_class(folder: Path, source_stem: str) -> str:
    """The compiled class that has a main method, with its package."""
    signs = (b"\x01\x00\x04main", b"([Ljava/lang/String;)V")  # entries of the constant pool
    classes = [
        path for path in sorted(folder.rglob("*.class")) if all(map(path.read_bytes().count, signs))
    ]
    if not classes:
        raise BuildError("no class has public static void main(String[] args)")
    best = min(classes, key=lambda path: (path.stem != source_stem, "$" in path.stem))
    return ".".join(best.relative_to(folder).with_suffix("").parts)
