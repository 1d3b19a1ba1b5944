"""The language of messages: that of `--lang`, or else of the locale."""

import os
import sys

from tilemax.phrase import as_phrase

LANGUAGES = ("en", "ko")
chosen: str | None = None


def choose_language(arguments: list[str]) -> None:
    """Before the options are parsed, so that help and their errors follow it too."""
    global chosen
    chosen = None
    for word, following in zip(arguments, [*arguments[1:], ""], strict=False):
        if word == "--":
            break
        name, _, value = word.partition("=")
        if name == "--lang" and (value or following) in LANGUAGES:
            chosen = value or following


def language() -> str:
    if chosen:
        return chosen
    import locale

    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    try:
        name = next(filter(None, names), None) or locale.getlocale()[0] or ""
        "한글".encode(sys.stdout.encoding)
    except ValueError:  # an unknown locale, or a console without Hangul
        return "en"
    is_korean = name == "ko" or name.lower().startswith(("ko_", "ko-", "ko.", "korean"))
    return "ko" if is_korean else "en"


def localized(text: str) -> str:
    return text if language() == "en" else as_phrase(text).say("ko")
