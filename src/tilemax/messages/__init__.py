"""The sentences for users, in English and Korean. A mistake's own stand in its catalogue entry."""

from collections.abc import Mapping
from typing import NamedTuple


class Text(NamedTuple):
    """One sentence or label in both languages, with {fields} to fill in."""

    en: str
    ko: str

    def say(self, lang: str, **values: object) -> str:
        filled = {name: spoken(value, lang) for name, value in values.items()}
        return (self.ko if lang == "ko" else self.en).format(**filled)

    def about(self, **values: object) -> "Sentence":
        return Sentence(self, values)


class Sentence(NamedTuple):
    """A text with its values, for a language that is chosen later."""

    text: Text
    values: Mapping[str, object]

    def say(self, lang: str) -> str:
        return self.text.say(lang, **self.values)


class Listing(tuple[Text, ...]):
    def say(self, lang: str) -> str:
        return ", ".join(text.say(lang) for text in self)


def spoken(value: object, lang: str) -> object:
    return value.say(lang) if isinstance(value, Text | Sentence | Listing) else value
