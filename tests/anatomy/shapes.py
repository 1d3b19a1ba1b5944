"""One solution in each shape that people write, and in each watched language.

A shape is written once, in a few words of pseudo-code, and `in_language` spells it out.
"""

import re
from textwrap import dedent, indent
from typing import NamedTuple


class Spelling(NamedTuple):
    frame: str  # of the file, around GLOBALS, FUNCTIONS and MAIN
    function: str
    parameters: dict[str, str]  # by the kind of value
    loop: str
    number: str
    arrays: dict[str, str]
    reading: str
    printing: str
    test: str = "if ({}) {{"
    end: str = ";"


C_LOOP = "for (int {0} = {1}; {0} < {2}; {0}++) {{"
C = Spelling(
    "#include <stdio.h>\nint n, best;\nGLOBALS\nFUNCTIONS\nint main() {\nMAIN\n    return 0;\n}\n",
    "void {}({}) {{",
    {"number": "int {}", "letter": "char {}", "lane": "int {}[]"},
    C_LOOP,
    "int {} = {};",
    {"board": "int {}[21][21];", "flat": "int {}[400];", "lane": "int {}[21];"},
    'scanf("%d", &{});',
    'printf("%d\\n", best);',
)
LANGUAGES = {
    "a.c": C,
    "a.cpp": C._replace(
        frame=C.frame.replace("<stdio.h>", "<iostream>"),
        reading="std::cin >> {};",
        printing="std::cout << best;",
    ),
    "Main.java": Spelling(
        "public class Main {\nstatic java.util.Scanner in = new java.util.Scanner(System.in);\n"
        "static int n, best;\nGLOBALS\nFUNCTIONS\n"
        "public static void main(String[] args) {\nMAIN\n}\n}\n",
        "static void {}({}) {{",
        {"number": "int {}", "letter": "char {}", "lane": "int[] {}"},
        C_LOOP,
        "int {} = {};",
        {
            "board": "int[][] {} = new int[21][21];",
            "flat": "int[] {} = new int[400];",
            "lane": "int[] {} = new int[n];",
        },
        "{} = in.nextInt();",
        "System.out.println(best);",
    ),
    "a.js": Spelling(
        "const words = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/).map(Number);\n"
        "let n = 0;\nlet best = 0;\nGLOBALS\nFUNCTIONS\nMAIN\n",
        "function {}({}) {{",
        {"number": "{}", "letter": "{}", "lane": "{}"},
        C_LOOP.replace("int", "let"),
        "let {} = {};",
        {
            "board": "const {} = Array.from({{ length: 21 }}, () => Array(21).fill(0));",
            "flat": "const {} = Array(400).fill(0);",
            "lane": "const {} = Array(n).fill(0);",
        },
        "{} = words.shift();",
        "console.log(best);",
    ),
    "a.go": Spelling(
        'package main\n\nimport "fmt"\n\nvar n, best int\n'
        "GLOBALS\nFUNCTIONS\nfunc main() {\nMAIN\n}\n",
        "func {}({}) {{",
        {"number": "{} int", "letter": "{} rune", "lane": "{} []int"},
        "for {0} := {1}; {0} < {2}; {0}++ {{",
        "{} := {}",
        {"board": "var {} [21][21]int", "flat": "var {} [400]int", "lane": "{} := make([]int, n)"},
        "fmt.Scan(&{})",
        "fmt.Println(best)",
        test="if {} {{",
        end="",
    ),
    "a.py": Spelling(
        "import sys\nwords = iter(map(int, sys.stdin.read().split()))\nn = 0\nbest = 0\n"
        "GLOBALS\nFUNCTIONS\nMAIN\n",
        "def {}({}):",
        {"number": "{}", "letter": "{}", "lane": "{}"},
        "for {} in range({}, {}):",
        "{} = {}",
        {
            "board": "{} = [[0] * 21 for _ in range(21)]",
            "flat": "{} = [0] * 400",
            "lane": "{} = [0] * n",
        },
        "{} = next(words)",
        "print(best)",
        test="if {}:",
        end="",
    ),
}
KINDS = {"way": "letter", "lane": "lane"}  # of parameters, by their names


def statement(line, own):
    word, _, rest = line.partition(" ")
    if word == "func":
        name, *names = rest.split()
        parameters = (own.parameters[KINDS.get(n, "number")].format(n) for n in names)
        return own.function.format(name, ", ".join(parameters))
    if word == "for":
        return own.loop.format(*rest.split(" ", 2))
    if word in ("if", "elif"):
        return {"if": "", "elif": "el" if own.test.endswith(":") else "else "}[
            word
        ] + own.test.format(rest)
    if word == "else":
        return "else:" if own.test.endswith(":") else "else {"
    if word == "var":
        return own.number.format(*rest.split(" = "))
    if word == "read":
        return own.reading.format(rest)
    if word == "print":
        return own.printing
    if word == "global":
        return line if own.test.endswith(":") else ""
    return own.arrays[word].format(rest) if word in own.arrays else line + own.end


def spelled(text, own):
    lines, open_blocks = [], []
    for line in [*text.strip("\n").split("\n"), ""]:
        margin = line[: len(line) - len(line.lstrip())]
        while open_blocks and len(open_blocks[-1]) >= len(margin):
            lines.append(open_blocks.pop() + "}")
        if code := line.strip() and statement(line.strip(), own):
            lines.append(margin + code)
        if code.endswith("{"):
            open_blocks.append(margin)
    return re.sub(r"\}\n *else", "} else", "\n".join(lines))


def in_language(shape, name):
    own = LANGUAGES[name]
    shared, functions, main = (spelled(dedent(part), own) for part in shape)
    if name.endswith(".java"):
        shared = indent(shared, "static ")
    if not name.endswith((".py", ".js")):
        main = indent(main, "    ")
    return (
        own.frame.replace("GLOBALS", shared).replace("FUNCTIONS", functions).replace("MAIN", main)
    )


def nested(text, levels=1):
    return indent(text, "    " * levels)


def slide(cell, target=None):
    """Of one lane, whose cell at a place is `cell`. Its bug: a new tile merges again."""
    at, to = cell.format, (target or cell).format
    return dedent(f"""\
        var top = 0
        for j 0 n
            var tile = {at("j")}
            {to("j")} = 0
            if tile != 0
                if {to("top")} == 0
                    {to("top")} = tile
                elif {to("top")} == tile
                    {to("top")} = tile * 2
                else
                    top = top + 1
                    {to("top")} = tile
        """)


def move(direction, cell="a[{}][{}]", target=None, first=0):
    along = f"n - {1 - first} - {{}}" if direction in "RD" else f"{{}} + {first}"
    along = along.replace(" - 0", "").replace(" + 0", "")
    places = ("i", along) if direction in "LR" else (along, "i")
    lane = slide(cell.format(*places), target and target.format(*places))
    return f"for i {first} {'n + 1' if first else 'n'}\n{nested(lane)}"


def over_cells(line, first=0):
    stop = "n + 1" if first else "n"
    return f"for y {first} {stop}\n    for x {first} {stop}\n{nested(line, 2)}\n"


def branches(name, codes, bodies):
    words = ("if", "elif", "elif", "elif")
    arms = zip(words, codes, bodies, strict=True)
    return "".join(f"{word} {name} == {code}\n{nested(body)}\n" for word, code, body in arms)


def solution(moves, step, before="", shared="board a", cell="a[y][x]", first=0):
    """`step` makes move `d` within the search, after `before`."""
    saved = cell.replace("a[", "saved[")
    saving = f"{shared.split()[0]} saved\n{over_cells(f'{saved} = {cell}', first)}"
    turn = f"{before}\n{saving}{step}\nsearch(depth + 1)\n{over_cells(f'{cell} = {saved}', first)}"
    scoring = over_cells(f"if {cell} > best\n    best = {cell}", first)
    search = f"global best\n{scoring}if depth == 5\n    return\nfor d 0 4\n{nested(turn)}"
    functions = re.sub(r"\n\s*\n", "\n", f"{moves}\nfunc search depth\n{nested(search)}")
    return shared, functions, f"read n\n{over_cells(f'read {cell}', first)}search(0)\nprint"


def by_number(**options):
    return "func move d\n" + nested(branches("d", "0123", [move(d, **options) for d in "LRUD"]))


def with_a_lane(direction):
    along = "n - 1 - j" if direction in "RD" else "j"
    cell = f"a[i][{along}]" if direction in "LR" else f"a[{along}][i]"
    taking, putting = f"for j 0 n\n    cells[j] = {cell}", f"for j 0 n\n    {cell} = cells[j]"
    body = f"lane cells\n{taking}\nslide(cells)\n{putting}"
    return f"for i 0 n\n{nested(body)}"


LETTERS = [f"'{direction}'" for direction in "LRUD"]
BY_VECTOR = """\
func move dy dx
    for i 0 n
        var y = i * dx * dx
        var x = i * dy * dy
        if dy > 0
            y = n - 1
        if dx > 0
            x = n - 1
""" + nested(slide("a[y - {0} * dy][x - {0} * dx]"), 2)
TURN = (
    "func turn\n    board old\n"
    + nested(over_cells("old[y][x] = a[y][x]"))
    + nested(over_cells("a[y][x] = old[n - 1 - x][y]"))
)
SHAPES = {
    "a number": solution(by_number(), "move(d)"),
    "a letter": solution(
        "func move way\n" + nested(branches("way", LETTERS, map(move, "LRUD"))),
        branches("d", "0123", [f"move({letter})" for letter in LETTERS]),
    ),
    "a vector": solution(
        BY_VECTOR, branches("d", "0123", ["move(0, -1)", "move(0, 1)", "move(-1, 0)", "move(1, 0)"])
    ),
    "four functions": solution(
        "".join(f"func go{d}\n{nested(move(d))}" for d in "LRUD"),
        branches("d", "0123", [f"go{d}()" for d in "LRUD"]),
    ),
    "inline": solution("", branches("d", "0123", map(move, "LRUD"))),
    "a rotation": solution(f"{TURN}func move\n{nested(move('L'))}", "move()", before="turn()"),
    "a lane function": solution(
        f"func slide lane\n{nested(slide('lane[{}]'))}func move d\n"
        + nested(branches("d", "0123", map(with_a_lane, "LRUD"))),
        "move(d)",
    ),
    "a second array": solution(
        by_number(target="b[{}][{}]"),
        "move(d)\n" + over_cells("a[y][x] = b[y][x]"),
        shared="board a\nboard b",
    ),
    "from 1": solution(by_number(first=1), "move(d)", first=1),
    "flat": solution(
        by_number(cell="a[({}) * n + {}]"), "move(d)", shared="flat a", cell="a[y * n + x]"
    ),
}
