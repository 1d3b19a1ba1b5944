"""Builds the static site into site/. `make site` first installs the packages that it needs."""

import base64
import gzip
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import distribution
from pathlib import Path
from string import Template
from zipfile import ZIP_DEFLATED, ZipFile

from tilemax.export.pack import Order, oj_pack, pack_cases, zipped
from tilemax.messages.site import LABELS
from tilemax.problems import PROBLEMS
from tilemax.show.rendering import asset
from tilemax.source import BUILT_BY_HAND

WEB = Path(__file__).parent
ROOT, MODULES = WEB.parent, WEB / "node_modules"
PACKAGE = ROOT / "src" / "tilemax"
PROBLEM_MOVES = (5, 10)
LIBRARIES = ("jinja2", "markupsafe")  # of Python, which the page takes from this environment
VENDORED = {
    "pyodide": ["pyodide/pyodide*.mjs", "pyodide/*.wasm", "pyodide/*.zip", "pyodide/*-lock.json"],
    "clang": ["@yowasp/clang/gen/*"],
    "tree-sitter": ["web-tree-sitter/web-tree-sitter.js", "*tree-sitter*/*tree-sitter*.wasm"],
}
# These two packages hold other projects' work and no licence file, so licences/ has the texts.
NOTICES = {
    "pyodide": (
        "Pyodide's source is at https://github.com/pyodide/pyodide. It holds CPython, whose own "
        "bundled libraries are listed at https://docs.python.org/3/license.html, and Emscripten's "
        "runtime with musl.",
        ("pyodide", "cpython", "emscripten"),
    ),
    "@yowasp/clang": (
        "Its package is labelled ISC, but its README says Apache 2.0, the licence of what it "
        "holds: LLVM, Clang and libc++, with the LLVM Exceptions, and wasi-libc.",
        ("llvm", "wasi-libc"),
    ),
}
# Every host knows the types of these. All others are for the workers, and get packed.
SERVED = (".html", ".css", ".js", ".txt")


def main() -> None:
    site = ROOT / "site"
    index = site / "index.html"
    if site.exists() and not (index.is_file() and b'"tilemax"' in index.read_bytes()[:100]):
        sys.exit(f"{site} is not a site that this script built; move it away first")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "site"
        build(folder)
        shutil.rmtree(site, ignore_errors=True)
        shutil.move(folder, site)
    print("Built site/. Serve it with:  python3 -m http.server --bind 127.0.0.1 --directory site")


def build(site: Path) -> None:
    subprocess.run(["node", "tools/compile.js", site], cwd=WEB, check=True)
    styles = asset("theme.css") + asset("report.css") + (WEB / "style.css").read_text("utf-8")
    for name, text in (("index.html", page()), ("style.css", styles), ("licences.txt", licences())):
        (site / name).write_text(text, encoding="utf-8")
    headers = (PACKAGE / "running" / "include").rglob("*.h")
    for path in (PACKAGE / "browser" / "script.py", WEB / "native" / "support.c", *headers):
        shutil.copy(path, site)
    write_package(site / "tilemax.zip")
    for name, patterns in VENDORED.items():
        (site / "vendor" / name).mkdir(parents=True)
        for path in (path for pattern in patterns for path in MODULES.glob(pattern)):
            shutil.copy(path, site / "vendor" / name / path.name.replace(".mjs", ".js"))
    pack(site)
    write_source(site / "tilemax-source.zip")
    for moves in PROBLEM_MOVES:
        order = Order(0, moves)
        (site / f"boards-{moves}.zip").write_bytes(zipped(oj_pack(pack_cases(order), order)))


def pack(site: Path) -> None:
    """As src/workers/downloads.js reads them."""
    listing = {}
    paths = [path for path in site.rglob("*.*") if path.suffix not in SERVED]
    (site / "files").mkdir()
    for path in sorted(paths):
        packed = gzip.compress(path.read_bytes(), compresslevel=6, mtime=0)
        stored = f"files/{hashlib.sha256(packed).hexdigest()[:20]}.bin"
        (site / stored).write_bytes(packed)
        listing[path.relative_to(site).as_posix()] = {"stored": stored, "bytes": len(packed)}
        path.unlink()
    (site / "files.json").write_text(json.dumps(listing))


def write_source(path: Path) -> None:
    """For pip, so that the page can say where to get the command."""
    own = (file for file in PACKAGE.rglob("*.*") if file.suffix not in (".so", ".pyd", ".pyc"))
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for file in (*(ROOT / n for n in ("pyproject.toml", "setup.py", "README.md")), *own):
            archive.write(file, "tilemax" / file.relative_to(ROOT))


def page() -> str:
    def as_script(value: object) -> str:
        return json.dumps(value, ensure_ascii=False).replace("<", "\\u003c")

    player = hashlib.sha256(("\n" + asset("page.js")).encode()).digest()
    return Template((WEB / "index.html").read_text("utf-8")).substitute(
        player_hash="sha256-" + base64.b64encode(player).decode(),
        labels=as_script({name: (text, text.say("ko")) for name, text in LABELS.items()}),
        one_move_problems="".join(
            f'<option value="{name}">{problem.title}</option>' for name, problem in PROBLEMS.items()
        ),
        built_by_hand=as_script(BUILT_BY_HAND),
        example_source=as_script((ROOT / "examples/wrong_solution.py").read_text("utf-8")),
        example_board=(ROOT / "examples/board.txt").read_text("utf-8"),
    )


def write_package(path: Path) -> None:
    """The package without what needs processes, and the libraries that the rest needs."""
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for file in sorted(PACKAGE.rglob("*")):
            name = file.relative_to(PACKAGE.parent)
            is_unused = {"cli", "running", "native", "__pycache__"}.intersection(name.parts)
            if file.is_file() and not is_unused and file.suffix not in (".so", ".pyd"):
                archive.write(file, name)
        archive.write(PACKAGE / "browser" / "kernel.py", "tilemax/search/engines/_native.py")
        for library in map(distribution, LIBRARIES):
            for module in library.files or ():
                if module.suffix == ".py":
                    archive.write(module.locate(), module)


def manifest_of(package: str) -> dict[str, str]:
    manifest: dict[str, str] = json.loads((MODULES / package / "package.json").read_text("utf-8"))
    return manifest


def licences() -> str:
    locked = json.loads((WEB / "package-lock.json").read_text("utf-8"))["packages"]
    parts = ["This site holds, or was built with, the following packages."]
    for path, entry in locked.items():
        if path and not entry.get("dev") and (WEB / path).is_dir():
            name = path.removeprefix("node_modules/")
            notice, others = NOTICES.get(name, ("", ()))
            files = sorted((WEB / path).glob("LICEN[CS]E*"))
            files += (WEB / "licences" / f"{other}.txt" for other in others)
            if not files:
                sys.exit(f"{name} has no licence text; add one to web/licences/")
            title = f"== {name} {entry['version']} ({manifest_of(name).get('license')})"
            parts += [title, notice, *(file.read_text("utf-8") for file in files)]
    for library in map(distribution, LIBRARIES):
        parts.append(f"== {library.name} {library.version}")
        parts += (file.read_text() for file in library.files or () if "LICENSE" in file.name)
    return "\n\n".join(filter(None, parts))


if __name__ == "__main__":
    main()
