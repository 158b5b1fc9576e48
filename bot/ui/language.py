"""Turning English source sentences into a player's language.

Code that words something takes a `Language`, by convention named `t`. There is no current
language, as the answers to different players are written at the same time.
"""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime

from engine.phrases import ENGLISH, Phrase

Translations = Mapping[str, tuple[str, ...]]
"""Each sentence's forms, by its English singular. A context comes first, as gettext has it."""

CONTEXT_MARK = "\x04"


class Language:
    """Words sentences, and writes the whole numbers and dates in their fields its own way.

    As it stands it is English. `catalogues.language` gives the others.
    """

    code = ENGLISH

    def __init__(
        self,
        translations: Translations | None = None,
        form_for: Callable[[int], int] = lambda count: int(count != 1),
    ) -> None:
        self._translations = translations or {}
        self._form_for = form_for

    def __call__(self, text: str, /, **fields: object) -> str:
        forms = self._translations.get(text)
        return self._fill(forms[0] if forms else text, fields)

    def plural(self, one: str, many: str, count: int, /, **fields: object) -> str:
        forms = self._translations.get(one)
        text = forms[self._form_for(count)] if forms else one if count == 1 else many
        return self._fill(text, fields | {"count": count})

    def within(self, context: str, text: str, /) -> str:
        """Translate a word whose translation depends on where it stands."""
        return self._translations.get(context + CONTEXT_MARK + text, (text,))[0]

    def phrase(self, phrase: Phrase) -> str:
        count = phrase.fields.get("count")
        if phrase.plural and isinstance(count, int):
            return self.plural(phrase.template, phrase.plural, count, **phrase.fields)
        return self(phrase.template, **phrase.fields)

    def number(self, number: int) -> str:
        return f"{number:,}"

    def decimal(self, number: float, places: int) -> str:
        return f"{number:.{places}f}"

    def percent(self, share: float) -> str:
        return f"{share:.0%}"

    def day(self, day: date) -> str:
        return f"{day.day} {day:%B}"

    def listing(self, items: Sequence[str]) -> str:
        """`A, B and C`."""
        return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))

    def _fill(self, text: str, fields: Mapping[str, object]) -> str:
        if not fields:
            return text
        return text.format_map({name: self._written(value) for name, value in fields.items()})

    def _written(self, value: object) -> object:
        if isinstance(value, int):
            return self.number(value)
        if type(value) is tuple:
            return self.listing(value)
        if isinstance(value, datetime):
            return f"<t:{int(value.timestamp())}:R>"
        return self.day(value) if isinstance(value, date) else value
