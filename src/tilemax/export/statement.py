"""The statement as LaTeX, for problemtools, and as a page, for judges that show it as it is."""

import re
from collections.abc import Iterable

from tilemax.cases.contest import Case
from tilemax.messages import statement as words

CODE = re.compile("`(.*?)`")


def statement_tex(moves: int, lang: str) -> str:
    parts = [rf"\problemname{{{words.NAME.say(lang)}}}"]
    parts += (text.say(lang, moves=moves) for text in words.STORY)
    for heading, text in words.SECTIONS.items():
        parts += [rf"\section*{{{heading.say(lang)}}}", text.say(lang)]
    return CODE.sub(r"\\texttt{\1}", "\n\n".join(parts)) + "\n"


def statement_html(moves: int, lang: str, samples: Iterable[Case] = ()) -> str:
    name = words.NAME.say(lang)
    parts = [
        f'<!DOCTYPE html>\n<html lang="{lang}">\n<head><meta charset="utf-8">',
        f"<title>{name}</title></head>\n<body>\n<h1>{name}</h1>",
        *(f"<p>{text.say(lang, moves=moves)}</p>" for text in words.STORY),
    ]
    for heading, text in words.SECTIONS.items():
        parts.append(f"<h2>{heading.say(lang)}</h2>\n<p>{text.say(lang)}</p>")
    for number, case in enumerate(samples, 1):
        for heading, data in ((words.SAMPLE_INPUT, case.board), (words.SAMPLE_OUTPUT, case.answer)):
            parts.append(f"<h2>{heading.say(lang, number=number)}</h2>\n<pre>{data}</pre>")
    return CODE.sub(r"<code>\1</code>", "\n".join(parts)) + "\n</body>\n</html>\n"
