"""Builds the sdist and the wheels into dist/. Usage: wheels.py WINDOWS_PYTHON_FOLDER

A platform's wheel is the pure one with the kernel added. Zig's Clang compiles that: it can aim at
an old glibc and, unlike MinGW's GCC, it aligns the stack for AVX on Windows.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
ENGINES = Path("tilemax", "search", "engines")
FLAGS = "-std=c11 -O2 -s -shared -fPIC -fvisibility=hidden -DPy_LIMITED_API=0x030A0000"


class Platform(NamedTuple):
    tag: str
    target: str
    kernel: str
    headers: Path
    libraries: list[Path]


def run(module: str, *arguments: object, **environment: str) -> None:
    command = [sys.executable, "-m", module, *map(str, arguments)]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stdout + done.stderr)


def copy_tracked_files(tree: Path) -> None:
    """Build products lying about could hide a file that the sdist lacks."""
    question = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(question, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (tree / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, tree / name)


def add_kernel(pure: Path, platform: Platform, scratch: Path) -> None:
    run("wheel", "unpack", pure, "--dest", scratch)
    [folder] = scratch.iterdir()
    sources = sorted((ROOT / "src" / ENGINES / "native").glob("*.c"))
    kernel = scratch / platform.kernel
    options = [*FLAGS.split(), "-target", platform.target, "-I", platform.headers, "-o", kernel]
    run("ziglang", "cc", *options, *sources, *platform.libraries)
    shutil.move(kernel, folder / ENGINES)

    [metadata] = folder.glob("*.dist-info/WHEEL")
    text = metadata.read_text().replace("Purelib: true", "Purelib: false")
    metadata.write_text(text.replace("py3-none-any", f"cp310-abi3-{platform.tag}"))
    run("wheel", "pack", folder, "--dest-dir", pure.parent)


def main(windows_python: Path) -> None:
    linux = Platform(
        "manylinux_2_17_x86_64",
        "x86_64-linux-gnu.2.17",
        "_native.abi3.so",
        Path(sysconfig.get_path("include")),
        [],
    )
    windows = Platform(
        "win_amd64",
        "x86_64-windows-gnu",
        "_native.pyd",
        windows_python / "include",
        [windows_python / "libs" / "python3.lib"],
    )
    with tempfile.TemporaryDirectory() as name:
        scratch, dist = Path(name), ROOT / "dist"
        copy_tracked_files(scratch / "tree")
        run("build", "--outdir", scratch / "dist", scratch / "tree", TILEMAX_PURE="1")
        [pure] = scratch.glob("dist/*.whl")
        for platform in (linux, windows):
            add_kernel(pure, platform, scratch / platform.tag)
        for old in dist.glob("tilemax-*"):
            old.unlink()
        shutil.copytree(scratch / "dist", dist, dirs_exist_ok=True)
    print(*sorted(path.name for path in dist.glob("tilemax-*")), sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
