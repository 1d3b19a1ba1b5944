"""What differs between Windows and the judge must not change a verdict."""

import os
import shutil
import subprocess
import sys
import time

import psutil
import pytest

from tests.support import (
    COMMAND,
    needs_windows,
    process_runner,
    require,
    require_toolchain,
    tilemax,
)
from tilemax import check
from tilemax.checking.exit_codes import describe_exit
from tilemax.checking.runner import Input, Limits
from tilemax.source import Language, Source

READ = '#include <stdio.h>\n#include <stdlib.h>\nint n, a;\n#define READ scanf("%d%d", &n, &a)\n'
# The child's own parent ends at once, so only the job knows whose it is.
DETACH = """\
import os, subprocess, sys, time
def start(*stage):
    subprocess.Popen([sys.executable, __file__, *stage], stdout=sys.stdout, creationflags=0x208)
if not sys.argv[1:]:
    start("parent")
elif sys.argv[1] == "parent":
    start("child")
    sys.exit()
else:
    print(os.getpid(), flush=True)
    held = b"x" * (MEGABYTES << 20)
    time.sleep(600)
"""


def checked(folder, name, text, **options):
    require_toolchain(name)
    (folder / name).write_text(text)
    return check(folder / name, **{"boards": 2, "time_limit": 600, **options})


def run_python(text, megabytes=512):
    with process_runner() as runner:
        program = runner.build(Source("a.py", Language.PYTHON, text))
        [outcome] = program.run([Input("")], Limits(600, megabytes))
    return outcome


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (3221225725, "stack overflow, 0xC00000FD"),
        (3221225477, "access violation, 0xC0000005"),
        (3221225781, "a DLL is missing, 0xC0000135"),
        (0xC0001234, "exit code 0xC0001234"),
        (2**32 - 1, "exit code -1"),
        (3, "exit code 3"),
    ],
)
def test_exit_codes_are_named(code, words):
    assert describe_exit(code).say("en") == words


@needs_windows
@pytest.mark.parametrize(
    ("statement", "words"),
    [("*(volatile int *)(size_t)n = a;", "access violation"), ("a /= n - 1;", "division by zero")],
)
def test_a_crash_is_named(tmp_path, statement, words):
    report = checked(tmp_path, "a.c", READ + f"int main() {{ READ; {statement} return a; }}")
    assert report.verdict == "RE"
    assert words in report.findings[0].summary


@pytest.mark.skipif(sys.platform == "darwin", reason="its stack is at most 64 MB, and often less")
@pytest.mark.parametrize("name", ["a.c", "a.cpp"])
def test_a_large_local_array_fits_the_stack(tmp_path, name):
    body = "volatile char large[30 << 20]; READ; large[n] = large[sizeof large - n] = 1;"
    text = READ + f'int main() {{ {body} printf("%d", a * large[1]); }}'
    assert checked(tmp_path, name, text).verdict == "AC"


@needs_windows
def test_a_built_program_needs_no_dll_of_the_compiler():
    require_toolchain("a.cpp")
    text = "#include <iostream>\nint main() { std::cout << std::string(2, '7'); }"
    with process_runner() as runner:
        program = runner.build(Source("a.cpp", Language.CPP, text))
        program.launch.environment = {"PATH": ""}
        [outcome] = program.run([Input("")], Limits(600, 512))
    assert (outcome.output, outcome.exit_code) == ("77", 0)


@needs_windows
@pytest.mark.parametrize("command", [r".\prog", "prog", r".\prog.exe", r'"out dir\prog"'])
def test_a_command_needs_no_extension(tmp_path, monkeypatch, command):
    require(shutil.which("gcc"), "gcc")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.c").write_text(READ + 'int main() { READ; printf("%d", a); }')
    subprocess.run(["gcc", "a.c", "-o", "prog.exe"], check=True, capture_output=True)
    os.mkdir("out dir")
    shutil.copy("prog.exe", "out dir")
    assert check(run=command, boards=2, time_limit=600).verdict == "AC"


def test_the_judges_name_for_standard_input_works(tmp_path):
    assert checked(tmp_path, "a.py", "print(open('/dev/stdin').read().split()[1])").verdict == "AC"


def test_a_flood_on_standard_error_takes_no_disk():
    outcome = run_python(
        "import os, time\n"
        "for _ in range(3):\n"
        "    os.write(2, b'x' * (9 << 20))\n"
        "    while os.fstat(2).st_size > 8 << 20: time.sleep(0.01)\n"
        "os.write(2, b'last'); print(os.fstat(2).st_size)"
    )
    assert int(outcome.output) <= (8 << 20) + 4
    assert outcome.errors.endswith("last")
    assert "\0" not in outcome.errors


@needs_windows
def test_a_detached_child_ends_with_its_run():
    waits = "while not os.fstat(1).st_size: time.sleep(0.01)"
    assert not psutil.pid_exists(int(run_python(DETACH.replace("MEGABYTES", "0") + waits).output))


@needs_windows
def test_a_detached_child_counts_toward_the_memory_limit():
    text = DETACH.replace("MEGABYTES", "400") + "time.sleep(600)"
    assert run_python(text, megabytes=300).exceeded == "MLE"


@needs_windows
def test_nothing_outlives_a_killed_tilemax(tmp_path):
    started, temporary = tmp_path / "started", tmp_path / "temporary"
    temporary.mkdir()
    started.mkdir()
    (tmp_path / "a.py").write_text(
        f"import os\nos.mkdir(os.path.join({str(started)!r}, str(os.getpid())))\nwhile True: pass"
    )
    with subprocess.Popen(
        [*COMMAND, "check", tmp_path / "a.py", "--time-limit", "600"],
        env={**os.environ, "TMP": str(temporary), "TEMP": str(temporary)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        while not os.listdir(started):
            assert process.poll() is None
            time.sleep(0.05)
        process.kill()
    while os.listdir(temporary):
        time.sleep(0.05)
    assert not any(psutil.pid_exists(int(name)) for name in os.listdir(started))


def test_patterns_are_expanded_without_a_shell(tmp_path):
    for name, tile in (("b [1].txt", 4), ("a [1].txt", 2), ("c.in", 8)):
        (tmp_path / name).write_text(f"1\n{tile}\n")
    assert tilemax("* [1].txt", "?.in", cwd=tmp_path).stdout == "2\n4\n8\n"
    assert "no file matches *.dat" in tilemax("*.dat", cwd=tmp_path).stderr
    home = dict.fromkeys(("HOME", "USERPROFILE"), str(tmp_path))
    assert tilemax("replay", "~/*.in", "L", "--plain", env=home).stdout == "1\n8\n1\n8\n"


def test_a_source_in_utf_16_is_named(tmp_path):
    (tmp_path / "a.py").write_text("input(); print(input())", encoding="utf-16")
    report = check(tmp_path / "a.py", boards=2, time_limit=600)
    assert (report.verdict, [finding.id for finding in report.findings]) == ("AC", ["utf-16"])
    assert check(tmp_path / "a.py", boards=2, strict=True).verdict == "CE"
