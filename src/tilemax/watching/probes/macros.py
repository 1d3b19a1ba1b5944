"""Writes out macros such as `REP(i, n)`, which hide loops from the parser."""

import re

LOOP_MACRO = re.compile(r"^[ \t]*#[ \t]*define[ \t]+(\w+)\(([\w \t,]*)\)[ \t]*(for\b.*\))", re.M)
ARGUMENT = r"((?:[^(),\n]|\([^()\n]*\))*)"


def expand_loop_macros(text: str) -> str:
    """Every line keeps its number."""
    for definition in LOOP_MACRO.finditer(text):
        name, parameters, loop = definition.groups()
        text = expand(text, name, [word.strip() for word in parameters.split(",")], loop)
    return text


def expand(text: str, name: str, parameters: list[str], loop: str) -> str:
    use = re.compile(rf"\b{name}[ \t]*\({','.join([ARGUMENT] * len(parameters))}\)")

    def written_out(match: re.Match[str]) -> str:
        arguments = dict(zip(parameters, match.groups(), strict=True))
        return re.sub(r"\w+", lambda word: arguments.get(word[0], word[0]), loop)

    lines = text.split("\n")
    return "\n".join(s if s.lstrip().startswith("#") else use.sub(written_out, s) for s in lines)
