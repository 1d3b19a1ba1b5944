"""The example's report in the loaded web page, against the command's. Needs `make site`."""

import shutil
import subprocess
import sys
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def seconds_in_the_page(address: str) -> float:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(600_000)
        page.goto(address)
        page.wait_for_selector("body[data-loaded]")
        started = time.perf_counter()
        page.click("#example")
        page.wait_for_selector("#result .finding")
        return time.perf_counter() - started


def seconds_of_the_command() -> float:
    started = time.perf_counter()
    command = [sys.executable, "-m", "tilemax", "check", "examples/wrong_solution.py"]
    subprocess.run(command, cwd=ROOT, stdout=subprocess.DEVNULL, check=False)
    return time.perf_counter() - started


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=ROOT / "site"))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    page = seconds_in_the_page(f"http://127.0.0.1:{server.server_port}/")
    command = seconds_of_the_command()
    print(f"page {page:.1f} s, command {command:.1f} s: {page / command:.2f} times as long")
