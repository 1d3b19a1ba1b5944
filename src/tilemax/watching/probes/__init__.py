"""Puts probes into a copy of a source. Each writes the grids in scope to the trace."""

from pkgutil import get_data
from typing import NamedTuple

from tilemax.source import Language, Source
from tilemax.watching.outline import Outline

RUNTIMES = {
    Language.PYTHON: ("tilemax_probe.py",),
    Language.C: ("tilemax_probe.h", "tilemax_probe.c"),
    Language.CPP: ("tilemax_probe.h", "tilemax_probe.hpp", "tilemax_probe.c"),
    Language.JAVA: ("TilemaxProbe.java",),
}


class Probed(NamedTuple):
    source: Source
    outline: Outline


def add_probes(source: Source) -> Probed:
    """For a language in RUNTIMES. Raises RecursionError on code that is nested too deeply."""
    if source.language is Language.PYTHON:
        from tilemax.watching.probes.python import probe_python

        text, outline = probe_python(source.text)
    elif source.language is Language.JAVA:
        from tilemax.watching.probes.java import JavaProbes

        text, outline = JavaProbes(source.text).result()
    else:
        from tilemax.watching.probes.c import CProbes

        text, outline = CProbes(source.text, source.language).result()
    companions = tuple(
        (name, (get_data(__name__, f"runtime/{name}") or b"").decode())
        for name in RUNTIMES[source.language]
    )
    return Probed(source._replace(text=text, companions=companions), outline)
