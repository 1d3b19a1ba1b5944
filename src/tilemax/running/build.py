"""One source in a folder of its own, with the commands that build and start it."""

import os
import posixpath
import re
import shutil
from pathlib import Path, PurePosixPath

from tilemax.checking.runner import BuildError, Limits
from tilemax.code.guards import with_stops
from tilemax.code.portable import scratch_copy
from tilemax.code.runtime_files import runtime_files
from tilemax.running.discovery import WINDOWS, find_program
from tilemax.running.protocol import RESIDENTS_INPUT, RESIDENTS_OUTPUT
from tilemax.running.toolchains import BINARY, Installed
from tilemax.source import HEADER_SUFFIXES, SUFFIXES, Language, ProjectFile, Source, rewritten

INCLUDE = Path(__file__).with_name("include")
JAVA_HOST = "tilemax.TilemaxHost"
RESIDENT_JVM = Limits(seconds=0, megabytes=256)
SHELL_HOST = f'while echo "done $?" && read _; do "$@" <{RESIDENTS_INPUT} >{RESIDENTS_OUTPUT}; done'
COMPILED = (*SUFFIXES[Language.C], *SUFFIXES[Language.CPP], ".java", ".go")
PLACE = re.compile(r'(src[/\\][^:"\n]{1,200}?|(?<=\()\w+\.java)(:|\(|", line )(\d{1,9})')


class Build:
    def __init__(
        self, source: Source, installed: Installed, folder: Path, jvm: list[str] | None = None
    ) -> None:
        """`jvm` is the resident of an earlier build, which serves this one too."""
        self.source, self.folder = source, folder
        self.toolchain, tool, self.environment = installed
        if source.sanitized and not self.toolchain.sanitizers:
            raise BuildError("this compiler has no sanitizers")
        self.guard = self.toolchain.guard.split() if source.is_changed else []
        if source.is_changed and not self.guard:
            source = with_stops(rewritten(source))
        self.parts: dict[str, ProjectFile] = {}
        project = source.project
        if project and project.joined == source.text and not self.source.rewrites:
            for part in project.parts:
                self.write_part(source, part)
        if not self.parts:
            self.name, data = scratch_copy(rewritten(source), has_stdin_file=not WINDOWS)
            (folder / self.name).write_bytes(data)
        guard_files = runtime_files(map(posixpath.basename, self.guard[-1:]))
        self.jvm = jvm if source.language is Language.JAVA else None
        self.host = "" if self.jvm else self.toolchain.host
        for name, text in (
            *source.companions,
            *guard_files,
            *runtime_files(filter(None, [self.host])),
        ):
            (folder / name).write_bytes(text.encode())
        if source.language in (Language.C, Language.CPP):
            shutil.copytree(INCLUDE, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
            for made in (folder, folder / "bits"):  # they have the modes of the installation's
                made.chmod(0o755)
        self.names = [self.name, *list(self.parts)[:-1], *(name for name, _ in source.companions)]
        self.fields = {
            "tool": tool,
            "source": self.name,
            "binary": str(folder / BINARY),
        }
        self.arguments: list[str] = []
        # A script may look for input.txt beside itself, so it goes into the folder of each run.
        is_script = "{source}" in self.toolchain.run
        self.files = {name: folder / name for name in self.names if is_script}
        self.files |= {name: folder / name for name, _ in guard_files}

    def write_part(self, source: Source, part: ProjectFile) -> None:
        name, data = scratch_copy(source._replace(text=part.text), not WINDOWS)
        path = PurePosixPath("src", part.path)
        if source.language is Language.JAVA and name != "Main.java":
            path = path.with_name(name)
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_bytes(data)
        self.name = str(path)
        self.parts[self.name] = part

    def build_command(self) -> list[str]:
        words = [word.format(**self.fields) for word in self.toolchain.build.split()]
        place = words.index(self.name)
        units = [name for name in (*self.names[1:], self.host) if self.is_a_unit(name)]
        headers = (name for name in self.parts if name.lower().endswith(HEADER_SUFFIXES))
        units += (f"-I{folder}" for folder in dict.fromkeys(map(posixpath.dirname, headers)))
        options = []
        if number := self.source.standard or self.toolchain.usual_standard:
            options += self.toolchain.standard.format(number).split()
        if self.source.sanitized:
            options += self.toolchain.sanitizers.split()
        if self.source.companions:
            options += self.toolchain.copy_build.split()
        if self.source.is_trial:
            options += self.toolchain.quick_build.split()
        return [*words[:place], *options, self.name, *units, *words[place + 1 :]]

    def is_a_unit(self, name: str) -> bool:
        """Whether it is compiled by itself, and not by another file's `#include`."""
        including = rf'#\s*include\s*"[^"]*\b{re.escape(posixpath.basename(name))}"'
        is_included = any(re.search(including, part.text) for part in self.parts.values())
        return name.lower().endswith(COMPILED) and not is_included

    def in_own_terms(self, message: str, folder: Path) -> str:
        """With the learner's file in place of the scratch copy."""
        for place in (folder, self.folder):
            for form in (f"{place.as_uri()}/", f"{place}{os.sep}", f"{place.as_posix()}/"):
                message = message.replace(form, "")
        if self.parts:
            return PLACE.sub(self.in_the_joined_text, message)
        return re.sub(
            rf"(?<![\w/\\])(\.[/\\])?{re.escape(self.name)}", lambda _: self.source.name, message
        )

    def in_the_joined_text(self, place: re.Match[str]) -> str:
        """Java's traces name no folder."""
        path = posixpath.normpath(place[1].replace("\\", "/"))
        part = next((p for name, p in self.parts.items() if f"/{name}".endswith(f"/{path}")), None)
        return f"{self.source.name}{place[2]}{int(place[3]) + part.offset}" if part else place[0]

    def finish(self) -> None:
        """Looks at what the compiler made."""
        if self.source.language is Language.JAVA:
            # The JDK's own, which is sure to run what its compiler made.
            beside = Path(self.fields["tool"]).resolve().with_name("java")
            self.fields["java"] = find_program(str(beside)) or "java"
            self.arguments = java_arguments(self.folder, Path(self.name).stem)
            if not self.jvm and "-cp" in self.arguments:
                self.jvm = [*self.command(RESIDENT_JVM, quick=True)[:-1], JAVA_HOST]

    def command(self, limits: Limits, quick: bool = False) -> list[str]:
        heap = min(max(limits.megabytes, 32), 1 << 16)
        quick_run = self.toolchain.quick_run if quick or self.source.is_trial else ""
        words = (quick_run or self.toolchain.run).split()
        if self.guard:
            words[-1:-1] = self.guard
        return [*(word.format(heap=heap, **self.fields) for word in words), *self.arguments]

    def resident(self, limits: Limits, is_enclosed: bool) -> tuple[list[str], str] | None:
        """The command that makes many runs, and its order for one."""
        command = self.command(limits)
        if self.source.language is Language.JAVA:
            has_room = limits.megabytes > RESIDENT_JVM.megabytes and "-cp" in self.arguments
            order = "\t".join(["run", *self.arguments[1:]])
            return (self.jvm, order) if self.jvm and has_room else None
        if self.host:
            return [command[0], str(self.folder / self.host), *command[1:]], "run"
        if is_enclosed:  # the sandbox takes longer to start than the program
            return ["/bin/sh", "-c", SHELL_HOST, "sh", *command], "run"
        return None

    def order_to_compile(self) -> str:
        """For a resident JVM, which does not work in this folder."""
        words = [word for word in self.build_command()[1:] if not word.startswith("-J")]
        paths = (str(self.folder / w) if w == "." or w.endswith(".java") else w for w in words)
        return "\t".join(["compile", "-cp", str(self.folder), *paths])


def java_arguments(folder: Path, source_stem: str) -> list[str]:
    main_class = java_main_class(folder, source_stem)
    if main_class.isascii():
        return ["-cp", str(folder), main_class]
    # A jar names its class in UTF-8, which a command line on Windows cannot.
    from zipfile import ZipFile

    with ZipFile(folder / "program.jar", "x") as jar:
        jar.writestr("META-INF/MANIFEST.MF", f"Main-Class: {main_class}\n")
        for path in folder.rglob("*.class"):
            jar.write(path, path.relative_to(folder))
    return ["-jar", str(folder / "program.jar")]


def java_main_class(folder: Path, source_stem: str) -> str:
    """The compiled class that has a main method, with its package."""
    signs = (b"\x01\x00\x04main", b"([Ljava/lang/String;)V")  # entries of the constant pool
    classes = [
        path for path in sorted(folder.rglob("*.class")) if all(map(path.read_bytes().count, signs))
    ]
    classes = [path for path in classes if path.stem != JAVA_HOST.rpartition(".")[2]]
    if not classes:
        raise BuildError("no class has public static void main(String[] args)")
    best = min(classes, key=lambda path: (path.stem != source_stem, "$" in path.stem))
    return ".".join(best.relative_to(folder).with_suffix("").parts)
