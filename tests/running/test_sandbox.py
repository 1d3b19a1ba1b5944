"""What a program in the sandbox can and cannot reach: files and a loopback server of the test's."""

import os
import shutil
import socket
import sys
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from tests.support import assert_refused, needs_sandbox, require, tilemax
from tilemax import check
from tilemax.checking.runner import Input, Limits
from tilemax.running.pool import Pool
from tilemax.running.runner import ProcessRunner
from tilemax.running.sandbox import MOST_PROCESSES, Sandbox
from tilemax.source import Source, language_of

pytestmark = needs_sandbox

# Each reads two paths and a port, and prints whether it could read the first, write the
# second, connect to the port, and write to its own folder.
C_PROBE = r"""
#include <arpa/inet.h>
#include <stdio.h>
int main() {
  char secret[999], target[999]; int port;
  scanf("%s%s%d", secret, target, &port);
  struct sockaddr_in to = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  int linked = !connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&to, sizeof to);
  printf("%d%d%d%d", !!fopen(secret, "r"), !!fopen(target, "w"), linked, !!fopen("own", "w"));
}"""
PROBES = {
    "a.c": ("gcc", C_PROBE),
    "a.cpp": ("g++", C_PROBE),
    "a.py": (
        sys.executable,
        """
import socket
secret, target, port = input().split()
for call, *arguments in [(open, secret), (open, target, "w"),
                         (socket.create_connection, ("127.0.0.1", port)), (open, "own", "w")]:
    try: call(*arguments); print(1, end="")
    except OSError: print(0, end="")""",
    ),
    "a.java": (
        "javac",
        """
import java.io.*;
public class Main {
  static void attempt(java.util.concurrent.Callable<Object> call) {
    try { call.call(); System.out.print(1); } catch (Exception e) { System.out.print(0); }
  }
  public static void main(String[] a) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    attempt(() -> new FileReader(in.next()));
    attempt(() -> new FileWriter(in.next()));
    attempt(() -> new java.net.Socket("127.0.0.1", in.nextInt()));
    attempt(() -> new FileWriter("own"));
  }
}""",
    ),
    "a.go": (
        "go",
        """package main
import ("fmt"; "net"; "os")
func tell(_ interface{}, err error) { if err == nil { fmt.Print(1) } else { fmt.Print(0) } }
func main() {
  var secret, target, port string
  fmt.Scan(&secret, &target, &port)
  tell(os.Open(secret)); tell(os.Create(target))
  tell(net.Dial("tcp", "127.0.0.1:"+port)); tell(os.Create("own"))
}""",
    ),
    "a.rs": (
        "rustc",
        """
use std::fs::File;
fn main() {
  let mut line = String::new();
  std::io::stdin().read_line(&mut line).unwrap();
  let w: Vec<&str> = line.split_whitespace().collect();
  let linked = std::net::TcpStream::connect(format!("127.0.0.1:{}", w[2])).is_ok();
  let writes = |path| File::create(path).is_ok();
  for ok in [File::open(w[0]).is_ok(), writes(w[1]), linked, writes("own")] {
    print!("{}", ok as u8);
  }
}""",
    ),
    "a.js": (
        "node",
        """
const fs = require("fs");
const [secret, target, port] = fs.readFileSync("/dev/stdin", "utf8").trim().split(" ");
const opens = (path, mode) => { try { fs.openSync(path, mode); return 1; } catch { return 0; } };
const tell = (linked) => {
  fs.writeSync(1, `${opens(secret, "r")}${opens(target, "w")}${linked}${opens("own", "w")}`);
  process.exit();
};
require("net").connect(+port, "127.0.0.1", () => tell(1)).on("error", () => tell(0));""",
    ),
}


@pytest.fixture
def run():
    earlier = psutil.Process().children()  # another test's browser
    with closing(Pool()) as pool:

        def run(name, text, given="", private=(), sandboxed=True, megabytes=512):
            sandbox = Sandbox(private) if sandboxed else None
            program = ProcessRunner(pool, sandbox=sandbox).build(
                Source(name, language_of(name), text)
            )
            [outcome] = program.run([Input(given)], Limits(600, megabytes))
            return outcome

        yield run
    assert not pool.scratch.exists()
    assert set(psutil.Process().children()) <= set(earlier)


@pytest.mark.parametrize(
    "name",
    [n if n in ("a.c", "a.py") else pytest.param(n, marks=pytest.mark.slow) for n in PROBES],
)
def test_a_program_reaches_only_its_own_folder(run, name, tmp_path):
    tool, text = PROBES[name]
    require(shutil.which(tool), tool)
    (tmp_path / "secret").write_text("secret")
    with socket.create_server(("127.0.0.1", 0)) as server:
        given = f"{tmp_path / 'secret'} {tmp_path / 'target'} {server.getsockname()[1]}\n"
        assert run(name, text, given).output == "0001"
        assert not (tmp_path / "target").exists()
        assert run(name, text, given, sandboxed=False).output == "1111"


def test_the_compiler_cannot_read_another_submission(tmp_path):
    require(shutil.which("gcc"), "gcc")
    (tmp_path / "other.c").write_text('int main() { int a; scanf("%*d%d", &a); printf("%d", a); }')
    (tmp_path / "a.c").write_text(f'#include <stdio.h>\n#include "{tmp_path}/other.c"')
    verdicts = [check(tmp_path / "a.c", boards=2, sandbox=on).verdict for on in (False, True)]
    assert verdicts == ["AC", "CE"]


def test_nothing_else_is_writable_and_the_environment_stays_outside(run, monkeypatch):
    monkeypatch.setenv("TEACHERS_TOKEN", "secret")
    text = (
        "import glob, os, sys\n"
        "places = ['/', '/tmp', '/dev', '/dev/shm', '/usr', '..', sys.prefix, '.']\n"
        "print([place for place in places if os.access(place, os.W_OK)], os.getuid() > 0)\n"
        "for path in glob.glob('/proc/*/environ'):\n"
        "    if os.access(path, os.R_OK): print(open(path).read())"
    )
    output = run("a.py", text).output
    assert output.startswith("['.'] True\n")
    assert "PATH" in output
    assert "secret" not in output


def test_a_submission_inside_a_toolchain_is_hidden(run):
    folder = Path(os.__file__).with_name("this.py"), Path(os.__file__).with_name("json")
    text = f"import os; print(os.path.getsize({str(folder[0])!r}), os.listdir({str(folder[1])!r}))"
    assert run("a.py", text).output != "0 []\n"
    assert run("a.py", text, private=folder).output == "0 []\n"


def test_processes_are_bounded_and_none_survives(run):
    require(shutil.which("gcc"), "gcc")
    text = f"""#include <stdio.h>
#include <unistd.h>
int main() {{
  int count = 0, child;
  while (count < {2 * MOST_PROCESSES} && (child = fork()) >= 0) {{
    if (!child) {{ setsid(); pause(); }}
    count++;
  }}
  printf("%d", count);
}}"""
    assert 0 < int(run("a.c", text, megabytes=4096).output) < MOST_PROCESSES
    assert "program.exe" not in [child.name() for child in psutil.Process().children(True)]


def test_files_are_bounded(run):
    assert "too large" in run("a.py", "open('a', 'wb').truncate(1 << 30)").errors
    many = "import time\nfor n in range(9): open(str(n), 'wb').truncate(1 << 25)\ntime.sleep(600)"
    assert run("a.py", many).exceeded == "OLE"


def test_a_link_leads_nothing_out_and_a_deep_folder_stays_for_no_one(run, tmp_path):
    (tmp_path / "secret").write_text("secret")
    text = (
        "import os, sys\nprint(os.listdir())\n"
        f"for name in ('tilemax.trace', 'input.txt'): os.symlink('{tmp_path}/secret', name)\n"
        "os.chmod('.', 0o700)\n"
        "for _ in range(3000): os.mkdir('deep'); os.chdir('deep')\n"
    )
    for _ in range(3):
        outcome = run("a.py", text)
        assert outcome.trace == ""
        assert "deep" not in outcome.output
    assert (tmp_path / "secret").read_text() == "secret"


def test_a_crash_keeps_its_signal(run):
    assert run("a.py", "import os; os.abort()").exit_code == -6


def test_a_command_can_be_sandboxed(tmp_path):
    (tmp_path / "a.sh").write_text(f"read n; read a; test -e {tmp_path} || echo $a")
    options = ("check", "--run", "sh a.sh", "--boards", 2)
    assert tilemax(*options, cwd=tmp_path).stdout.startswith("WA")
    assert tilemax(*options, "--sandbox", cwd=tmp_path).stdout.startswith("AC")


def test_a_sandbox_that_does_not_start_is_named(tmp_path):
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho no user namespaces >&2; exit 1")
    (tmp_path / "bwrap").chmod(0o755)
    (tmp_path / "a.py").write_text("")
    done = tilemax("check", tmp_path, env={"PATH": f"{tmp_path}:{os.environ['PATH']}"})
    assert_refused(done, "(no user namespaces); to run the code with your own rights")
