"""The layout and the docs say what is true."""

import ast
import re
from pathlib import Path

import pytest

from tests.support import tilemax

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src" / "tilemax"
LAYERS = ["errors", "record", "rules", "board", "reading", "search", "show", "judge", "cli"]
LAZY_EXCEPTIONS = {("board", "reading"), ("board", "show"), ("search", "show")}


def test_imports_point_down():
    upward = set()
    for path in PACKAGE.rglob("*.py"):
        layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("tilemax."):
                imported = node.module.split(".")[1]
                if layer in LAYERS and LAYERS.index(imported) > LAYERS.index(layer):
                    assert node.col_offset > 0, path
                    upward.add((layer, imported))
    assert upward == LAZY_EXCEPTIONS


@pytest.mark.parametrize(("readme", "lang"), [("README.md", "en"), ("README.ko.md", "ko")])
def test_the_readme_shows_the_real_report(readme, lang):
    report = tilemax("check", "examples/wrong_solution.py", "--lang", lang, cwd=ROOT).stdout
    assert "far-pair-first" in report
    assert report in (ROOT / readme).read_text(encoding="utf-8")


def test_the_picture_in_the_docs_is_current(tmp_path):
    tilemax("examples/board.txt", "-o", tmp_path / "steps.svg", cwd=ROOT)
    assert (tmp_path / "steps.svg").read_bytes() == (ROOT / "docs" / "steps.svg").read_bytes()


def test_links_in_the_docs_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for link in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / link).exists(), (page, link)
