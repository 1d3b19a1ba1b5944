"""How a source file in each language is built and started."""

import re
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from tilemax.errors import BoardError, TilemaxError
from tilemax.reading.decode import decode

MOST_SOURCE_BYTES = 16 << 20


class Toolchain(NamedTuple):
    """Commands are split at spaces first, so that the {fields} may hold any path."""

    language: str
    suffixes: tuple[str, ...]
    tools: tuple[str, ...]  # the first that is installed becomes {tool}
    build: str
    run: str = "{binary}"


JAVA_OPTIONS = "-Xms16m -Xmx{heap}m -Xss64m -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=1"
TOOLCHAINS = (
    Toolchain(
        "Python", (".py",), (sys.executable,), "{tool} -I -m py_compile {source}", "{tool} {source}"
    ),
    Toolchain(
        "C", (".c",), ("gcc", "clang", "cc"), "{tool} -O2 -DONLINE_JUDGE {source} -o {binary} -lm"
    ),
    Toolchain(
        "C++",
        (".cpp", ".cc", ".cxx", ".c++"),
        ("g++", "clang++", "c++"),
        "{tool} -O2 -std=gnu++17 -DONLINE_JUDGE {source} -o {binary}",
    ),
    Toolchain(
        "Java",
        (".java",),
        ("javac",),
        "{tool} -J-XX:-UsePerfData -encoding UTF-8 -d . {source}",
        f"{{java}} {JAVA_OPTIONS} -cp {{folder}} {{main_class}}",
    ),
    Toolchain("Go", (".go",), ("go",), "{tool} build -o {binary} {source}"),
    Toolchain("Rust", (".rs",), ("rustc",), "{tool} -O --edition 2021 {source} -o {binary}"),
    Toolchain(
        "JavaScript",
        (".js", ".mjs", ".cjs"),
        ("node",),
        "{tool} --check {source}",
        "{tool} {source}",
    ),
)

JAVA_NOISE = re.compile(r'//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"')
JAVA_PUBLIC_TYPE = re.compile(r"\bpublic\s+(?:(?:final|abstract)\s+)*(?:class|enum|record)\s+(\w+)")
PYTHON_CODING = re.compile(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+")


def toolchain_for(path: Path) -> Toolchain:
    for toolchain in TOOLCHAINS:
        if path.suffix.lower() in toolchain.suffixes:
            return toolchain
    known = " ".join(toolchain.suffixes[0] for toolchain in TOOLCHAINS)
    raise TilemaxError(
        f'cannot tell the language of {path.name}: use one of {known}, or --run "COMMAND"'
    )


def find_tool(names: tuple[str, ...], language: str) -> str:
    for name in names:
        if found := shutil.which(name):
            return str(Path(found).absolute())
    raise TilemaxError(f"{language} programs need {' or '.join(names)}, which is not on PATH")


def read_source(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_SOURCE_BYTES + 1)
    except OSError as error:
        cause = "this is a folder, not a file" if path.is_dir() else error.strerror
        raise TilemaxError(f"cannot read {path}: {cause}") from None
    if len(data) > MOST_SOURCE_BYTES:
        raise TilemaxError(f"cannot read {path}: it is larger than {MOST_SOURCE_BYTES >> 20} MB")
    try:
        return decode(data).removeprefix("\ufeff")
    except BoardError:  # some other encoding, which can only matter in comments
        return data.decode(errors="replace")


def scratch_copy(path: Path, text: str) -> tuple[str, bytes]:
    """A name that every compiler takes, and the source in UTF-8."""
    stem, suffix = "main", path.suffix.lower()
    if suffix == ".py":
        text = PYTHON_CODING.sub(r"\g<1>utf-8", text)
    elif suffix == ".java":
        public = JAVA_PUBLIC_TYPE.search(JAVA_NOISE.sub(" ", text))
        stem = public[1] if public else "Main"
    return stem + suffix, text.encode()


def java_main_class(folder: Path, source_stem: str) -> str | None:
    """The compiled class that has a main method, with its package."""
    signs = (b"\x01\x00\x04main", b"([Ljava/lang/String;)V")  # entries of the constant pool
    classes = [
        path for path in sorted(folder.rglob("*.class")) if all(map(path.read_bytes().count, signs))
    ]
    classes.sort(key=lambda path: (path.stem != source_stem, "$" in path.stem))
    return ".".join(classes[0].relative_to(folder).with_suffix("").parts) if classes else None
