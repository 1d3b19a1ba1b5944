"""Syntax trees from web-tree-sitter, which counts in UTF-16 units where the probes count bytes."""

import json
from itertools import accumulate
from typing import Any

from tilemax.browser.host import host, wait_for
from tilemax.source import Language
from tilemax.watching.probes.syntax import Node


def parse(data: bytes, language: Language) -> Node:
    text = data.decode()
    lengths = (n for char in text for n in ([0, 4] if char > "\uffff" else [len(char.encode())]))
    offsets = [0, *accumulate(lengths)]

    def converted(fields: list[Any]) -> Node:
        node = Node(*fields)
        children = list(map(converted, fields[-1]))
        return node._replace(start=offsets[node.start], end=offsets[node.end], children=children)

    return converted(json.loads(wait_for(host.parse(text, str(language)))))
