"""Text for users, in English and in Korean."""

NOTE = "|as "  # in a template, what follows is not shown; it tells two meanings apart


class Phrase(str):
    """English text that keeps its template and values, so that it can be said in Korean too.

    The Korean is in messages/korean.py, which a plain solve then need not import. Of the values,
    only phrases are translated.
    """

    template: str
    values: dict[str, object]

    def __new__(cls, template: str, /, **values: object) -> "Phrase":
        shown = template.partition(NOTE)[0]
        phrase = super().__new__(cls, shown.format(**values) if values else shown)
        phrase.template, phrase.values = template, values
        return phrase

    def about(self, **values: object) -> "Phrase":
        return Phrase(self.template, **self.values | values)

    def say(self, lang: str, **values: object) -> str:
        """A template that is not ours, such as the system's word for an error, stays as it is."""
        phrase = self.about(**values)
        if lang != "ko":
            return str(phrase)
        from tilemax.messages.korean import KOREAN

        said = {k: v.say(lang) if isinstance(v, Phrase) else v for k, v in phrase.values.items()}
        korean = KOREAN.get(self.template, self.template)
        return korean.format(**said) if said else korean


def as_phrase(text: str) -> Phrase:
    return text if isinstance(text, Phrase) else Phrase(text)
