"""What the page's worker offers to Python. See web/src/workers/tilemax.js."""

from importlib import import_module
from typing import Any

host: Any = import_module("tilemax_host")


def wait_for(promise: object) -> Any:
    return import_module("pyodide.ffi").run_sync(promise)
