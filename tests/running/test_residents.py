"""A board may pass in a process that stays, if no run can tell."""

import os

import psutil
import pytest

from tests.support import needs_sandbox, process_runner, require_toolchain
from tilemax.checking.runner import BuildError, Input, Limits
from tilemax.running import runner
from tilemax.running.sandbox import Sandbox
from tilemax.running.worker import Worker
from tilemax.source import Source, language_of

LIMITS = Limits(600, 512)
needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
JAVA = """
import java.io.*;
public class Main {{
  static int runs;
  public static void main(String[] a) throws Exception {{
    int given = new java.util.Scanner(System.in).nextInt();
    {}
  }}
}}"""
LATE_OUTPUT = "print(1); late = open(1, 'w', closefd=False); late.write('2')"
# Each prints its input, plus whatever an earlier run has left.
REMEMBERING = {
    "a.py": """
import math, os
print(int(input()) + getattr(math, "runs", 0) + os.path.exists("mark"))
math.runs = open("mark", "w").write("x")""",
    "a.java": JAVA.format("""
    boolean isNew = new File("mark").createNewFile() && System.setProperty("seen", "") == null;
    System.out.println(given + runs++ + (isNew ? 0 : 1));"""),
    "a.c": """
#include <stdio.h>
int main() {
  int given; scanf("%d", &given);
  printf("%d", given + !!fopen("mark", "r")); fopen("mark", "w");
}""",
}


@pytest.fixture
def jobs(monkeypatch):
    """For each job that was given a board, whether a resident did it."""
    run, shared = Worker.run, []

    def counted(worker, job, limits, batch):
        if job.text:
            shared.append(job.order is not None)
        return run(worker, job, limits, batch)

    monkeypatch.setattr(Worker, "run", counted)
    monkeypatch.setattr(runner, "QUICK_SECONDS", 600)
    return shared


def outcomes_of(name, text, numbers, sandboxed=False):
    require_toolchain(name)
    with process_runner(Sandbox([]) if sandboxed else None) as builder:
        program = builder.build(Source(name, language_of(name), text))
        program.tries_quick_start = False
        program.prove = None
        return list(program.run([Input(f"{n}\n", expected=str(n)) for n in numbers], LIMITS))


@pytest.mark.parametrize(
    ("name", "sandboxed"),
    [
        pytest.param("a.py", False, marks=needs_fork),
        ("a.java", False),
        *(pytest.param(name, True, marks=needs_sandbox) for name in REMEMBERING),
    ],
)
def test_no_state_survives_a_run(jobs, name, sandboxed):
    outcomes = outcomes_of(name, REMEMBERING[name], range(12), sandboxed)
    assert [int(outcome.output) for outcome in outcomes] == list(range(12))
    assert jobs == [True] * 12


@pytest.mark.parametrize(
    ("name", "text", "output", "exit_code", "errors"),
    [
        pytest.param("a.py", "print(2)", "2", 0, "", marks=needs_fork),
        pytest.param("a.py", "print(1); 1 / 0", "1", 1, "ZeroDivisionError", marks=needs_fork),
        pytest.param("a.py", "print(1); exit(3)", "1", 3, "", marks=needs_fork),
        pytest.param("a.py", LATE_OUTPUT, "1\n2", 0, "", marks=needs_fork),
        ("a.java", JAVA.format("System.out.println(1); System.exit(3);"), "1", 3, ""),
        ("a.java", JAVA.format("System.out.println(1); a[0] = null;"), "1", 1, "OutOfBounds"),
        ("a.java", JAVA.format("new PrintWriter(System.out).print(1);"), "", 0, ""),
    ],
    ids=["wrong", "crash", "status", "late output", "exit", "exception", "unflushed"],
)
def test_a_failure_is_that_of_a_fresh_process(jobs, name, text, output, exit_code, errors):
    [outcome] = outcomes_of(name, text, [1])
    assert (outcome.output.strip(), outcome.exit_code) == (output, exit_code)
    assert errors in outcome.errors
    assert jobs == [True, False]


@needs_sandbox
def test_a_crash_after_the_right_answer_shows_in_an_open_sandbox(jobs):
    text = '#include <stdio.h>\nint main() { puts("1"); return 3; }'
    assert outcomes_of("a.c", text, [1], sandboxed=True)[0].exit_code == 3
    assert jobs == [True, False]


@pytest.mark.parametrize(
    "ending",
    [
        "System.out.println(given); System.exit(0);",
        "new Thread(() -> System.out.println(given)).start();",
        "System.out.println(given); System.out.close(); System.in.close();",
        "new PrintStream(new FileOutputStream(FileDescriptor.out)).println(given);",
    ],
)
def test_java_may_end_in_any_way(jobs, ending):
    outcomes = outcomes_of("a.java", JAVA.format(ending), range(1, 6))
    assert [(o.output, o.exit_code) for o in outcomes] == [(f"{n}\n", 0) for n in range(1, 6)]


@needs_fork
@pytest.mark.parametrize(
    "text",
    [
        "exit(print(input()))",
        "out = open(1, 'w'); print(input(), file=out)",
        "import sys; sys.stdout = open(1, 'w'); print(input())",
        "import sys; print(input()); sys.stdout.close()",
        "import atexit; atexit.register(print, input())",
        "import threading; threading.Timer(0.01, print, [input()]).start()",
    ],
)
def test_python_may_end_in_any_way(jobs, text):
    outcomes = outcomes_of("a.py", text, range(3))
    assert [(o.output, o.exit_code) for o in outcomes] == [(f"{n}\n", 0) for n in range(3)]
    assert jobs == [True] * 3


@needs_fork
def test_a_process_that_is_left_behind_ends_with_its_run(jobs, tmp_path):
    text = f"""
import os, time
if child := os.fork():
    open({str(tmp_path)!r} + f"/{{child}}", "w")
    print(input())
else:
    time.sleep(600)"""
    with process_runner() as builder:
        program = builder.build(Source("a.py", language_of("a.py"), text))
        assert next(program.run([Input("1", expected="1")], LIMITS)).output == "1\n"
        left = [int(path.name) for path in tmp_path.iterdir()]
        assert left and not any(map(psutil.pid_exists, left))


def test_the_jvm_compiles_later_sources_and_keeps_them_apart(jobs):
    require_toolchain("a.java")
    with process_runner() as builder:

        def build(statement):
            return builder.build(Source("a.java", language_of("a.java"), JAVA.format(statement)))

        programs = {number: build(f"System.out.println({number});") for number in "12"}
        with pytest.raises(BuildError, match=r"a\.java:7: error: cannot find symbol"):
            build("absent();")
        for number, program in programs.items():
            assert next(program.run([Input("0", expected=number)], LIMITS)).output == f"{number}\n"
        assert programs["1"].launch.jvm == programs["2"].launch.jvm
    assert jobs == [True, True]
