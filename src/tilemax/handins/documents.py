"""Code that was handed in as text, as a page of online text, or as a notebook."""

import json
import re
from html.parser import HTMLParser

from tilemax.errors import TilemaxError
from tilemax.source import Language

# The first that fits counts. Each needs more than prose about a program would have.
SIGNS = {
    Language.JAVA: r"\bvoid\s+main\s*\(\s*(final\s+)?String",
    Language.GO: r"^package\s+main\b",
    Language.RUST: r"\bfn\s+main\s*\(",
    Language.CPP: r"^\s*#\s*include\s*<(bits/|\w+>)",
    Language.C: r"^\s*#\s*include\s*[<\"]",
    Language.JAVASCRIPT: r"\bconsole\.log\s*\(",
    Language.PYTHON: r"(?s)(\binput\s*\(|\bstdin\b|\bopen\(0).*\b(print|write)\s*\(",
}
# A cell that begins with such a command holds a data file or another language.
NOT_PYTHON = re.compile(r"\s*%%(?!time|capture|prun|python|(write)?file\s.*\.py\b)")
RECEIPT = "submission.txt"  # our name for Blackboard's


def language_in(text: str) -> Language | None:
    return next((one for one, sign in SIGNS.items() if re.search(sign, text[:20_000], re.M)), None)


class PageText(HTMLParser):
    """The text as a browser lays it out in lines."""

    def __init__(self) -> None:
        super().__init__()
        self.text, self.skipping, self.is_preformatted = "", "", False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if not self.skipping and tag in ("head", "h1", "style", "script"):
            self.skipping = tag
        self.is_preformatted |= tag == "pre"
        if tag == "br":
            self.text += "\n"

    def handle_endtag(self, tag: str) -> None:
        if tag == self.skipping:
            self.skipping = ""
        self.is_preformatted &= tag != "pre"
        if tag in ("p", "div", "pre", "li") and not self.text.endswith("\n"):
            self.text += "\n"

    def handle_data(self, data: str) -> None:
        if not self.skipping:
            self.text += data if self.is_preformatted else re.sub(r" *\n[ \t\n]*", "", data)


def online_text(page: str) -> str:
    parser = PageText()
    parser.feed(page)
    parser.close()
    return parser.text.replace("\xa0", " ")


def notebook_code(notebook: str) -> str:
    """Its code cells in order, without the lines that only Jupyter takes."""
    try:
        cells = [cell for cell in json.loads(notebook)["cells"] if cell["cell_type"] == "code"]
        texts = ["".join(cell["source"]) for cell in cells]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise TilemaxError("it is no notebook") from None
    code = "\n".join(text for text in texts if not NOT_PYTHON.match(text))
    return re.sub(r"(?m)^(?=[%!])", "# ", code) + "\n"


def receipt_text(receipt: str) -> str:
    """What was typed into Blackboard's own field."""
    field = re.search(r"(?ms)^Submission Field:\n(.*?)^Comments:", receipt)
    typed = field[1] if field else ""
    return online_text(typed) if typed.lstrip().startswith("<") else typed
