"""Whole reports. After a change that is meant, delete the snapshots and run this twice."""

from functools import cache
from pathlib import Path

import pytest

from tests.checking.in_process import check_in_process
from tests.checking.learners import edited
from tests.show.test_report import Page, text_of
from tilemax.show.report_page import report_html
from tilemax.show.sections import Prose, sections_of

SNAPSHOTS = Path(__file__).with_name("snapshots")
PROGRAMS = {
    "move-and-search": {"a[i] * 2, 0\n": "a[i] * 2, 0\n            break\n", "d, 5)": "d, 4)"},
    "obstacles": {"N = int": "T = input()\nN = int", "print(best)": "print('best', best)"},
    "crash": {"a[i + 1]:": "a[i + 1] / (N - 2):"},
}


@cache
def report_on(name):
    return check_in_process(edited("turning.py", PROGRAMS[name]))


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_report_is_as_it_was(name):
    for lang in ("en", "ko"):
        path, text = SNAPSHOTS / f"{name}.{lang}.txt", text_of(report_on(name), lang)
        if not path.exists():
            path.write_text(text, encoding="utf-8")
            pytest.fail(f"wrote {path}; read it, and run again")
        assert text == path.read_text(encoding="utf-8")

        sentences = [
            line
            for _, title, parts in sections_of(report_on(name), lang)
            for said in (title, *(part.text for part in parts if isinstance(part, Prose)))
            for line in said.split("\n")
        ]
        for view in (text, Page(report_html(report_on(name), lang)).text):
            for sentence in sentences:
                view = view[view.index(sentence) :]
