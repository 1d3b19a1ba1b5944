"""The layout and the docs say what is true."""

import ast
import re
from importlib.util import resolve_name
from pathlib import Path

import pytest

import tilemax as package
from tests.support import tilemax

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src" / "tilemax"
LAYERS = [
    *(
        "phrase",
        "errors",
        "word",
        "record",
        "rules",
        "board",
        "problems",
        "source",
        "code",
        "messages",
        "checklist",
        "finding",
        "fix",
        "reading",
        "search",
    ),
    *(
        "cases",
        "mistakes",
        "watching",
        "anatomy",
        "explaining",
        "checking",
        "mending",
        "running",
        "handins",
        "show",
        "export",
        "browser",
        "check_program",
        "check_class",
    ),
    *("__init__", "cli", "__main__"),
]
LAZY_EXCEPTIONS = {
    ("phrase", "messages"),
    ("board", "reading"),
    ("board", "show"),
    ("search", "show"),
}
SYSTEM_MODULES = {
    *("os", "sys", "time", "signal", "subprocess", "threading", "concurrent", "multiprocessing"),
    *("pathlib", "shutil", "tempfile", "psutil"),
}


def imports_in(text, package):
    """Each imported name in full, and whether its statement is indented."""
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            yield from ((alias.name, node.col_offset > 0) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from ((f"{module}.{alias.name}", node.col_offset > 0) for alias in node.names)


def layer_of(name):
    """A name that `tilemax` itself exports belongs to its `__init__`."""
    part = [*name.split("."), ""][1]
    return part if part in LAYERS else "__init__"


def imports_by_layer():
    # The runtime of the probes is part of the learner's program.
    for path in (
        path for path in PACKAGE.rglob("*.py") if path.parent.name not in ("runtime", "templates")
    ):
        parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
        for name, lazy in imports_in(path.read_text(encoding="utf-8"), ".".join(parts[:-1])):
            yield parts[1], name, lazy


@pytest.mark.parametrize(
    "text",
    [
        "import tilemax.cli",
        "from tilemax import cli",
        "from tilemax.cli.gen import run",
        "from .. import cli",
    ],
)
def test_every_form_of_import_is_seen(text):
    assert [layer_of(name) for name, _ in imports_in(text, "tilemax.show")] == ["cli"]


def test_imports_point_down():
    upward = {
        (layer, layer_of(name), lazy)
        for layer, name, lazy in imports_by_layer()
        if name.split(".")[0] == "tilemax" and LAYERS.index(layer_of(name)) > LAYERS.index(layer)
    }
    assert upward == {(*pair, True) for pair in LAZY_EXCEPTIONS}


def test_the_checker_imports_nothing_of_the_operating_system():
    layers = LAYERS[LAYERS.index("cases") : LAYERS.index("mending") + 1]
    names = {name for layer, name, _ in imports_by_layer() if layer in layers}
    imported = {name.split(".")[0] for name in names - {"sys.stdlib_module_names"}}
    assert "tilemax" in imported
    assert not imported & SYSTEM_MODULES


def test_only_code_knows_a_grammar():
    parsing = {layer for layer, name, _ in imports_by_layer() if name.startswith(("ast", "tree_"))}
    assert parsing == {"code"}
    matching = {layer for layer, name, _ in imports_by_layer() if name == "re"}
    assert "watching" not in matching


def test_everything_public_can_be_imported_and_listed():
    assert {"Report", "Counterexample", "PostedBoard", "check"} <= set(package.__all__)
    for name in package.__all__:
        assert getattr(package, name).__name__ == name in dir(package)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("readme", "page", "lang"),
    [("README.md", "watching.md", "en"), ("README.ko.md", "guide.ko.md", "ko")],
)
def test_the_docs_show_the_real_report(readme, page, lang):
    command = ("check", "examples/wrong_solution.py", "--lang", lang)
    report = tilemax(*command, cwd=ROOT).stdout
    with_fix = tilemax(
        "check", "examples/merges_twice.py", "--fix", "--lang", lang, cwd=ROOT
    ).stdout
    text = (ROOT / readme).read_text(encoding="utf-8")
    assert "far-pair-first" in report
    assert report in (ROOT / "docs" / page).read_text(encoding="utf-8")
    assert "\n\n".join(with_fix.split("\n\n")[-2:]) in text


def test_the_guide_builds_up_the_plain_solution():
    guide, plain = (ROOT / name for name in ("docs/guide.ko.md", "examples/plain_solution.py"))
    pieces = re.findall(r"```python\n(.*?)```", guide.read_text("utf-8"), re.DOTALL)
    assert "".join(pieces).split() == plain.read_text("utf-8").split('"""')[2].split()


def test_the_picture_in_the_docs_is_current(tmp_path):
    tilemax("examples/board.txt", "-o", tmp_path / "steps.svg", cwd=ROOT)
    assert (tmp_path / "steps.svg").read_bytes() == (ROOT / "docs" / "steps.svg").read_bytes()


def test_links_in_the_docs_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        text = page.read_text(encoding="utf-8")
        for link, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)", text):
            target = page.parent / link if link else page
            assert target.exists(), (page, link)
            if anchor:
                titles = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
                assert anchor in [
                    title.lower().replace(" ", "-").replace("`", "") for title in titles
                ], (
                    page,
                    anchor,
                )
