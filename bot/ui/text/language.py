"""Turning English source sentences into a player's language.

Code that words something takes a `Language`, by convention named `t`. There is no current
language, as the answers to different players are written at the same time.
"""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime

from babel import Locale, dates, lists, numbers

from engine.phrases import ENGLISH, Phrase

Translations = Mapping[str, tuple[str, ...]]
"""Each sentence's translated forms, by its English singular. A gettext context is prefixed."""

CONTEXT_MARK = "\x04"


_FIRST = {"fr": "1er", "pt-BR": "1º"}
"""The first of a month, in the languages that write it as an ordinal. Babel does not."""


class Language:
    """Translates sentences, and formats the numbers and dates in them, for one language.

    `catalogues.language` gives one with its translations. A sentence that has none stays English.
    """

    def __init__(
        self,
        code: str = ENGLISH,
        translations: Translations | None = None,
        form_for: Callable[[int], int] = lambda count: int(count != 1),
    ) -> None:
        self.code = code
        self._locale = Locale.parse("en-GB" if code == ENGLISH else code, sep="-")  # for "5 March"
        self._thousands = numbers.get_group_symbol(self._locale)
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
        """Write a whole number. Babel's `format_decimal` would cost 4% of a guess's time."""
        return f"{number:,}".replace(",", self._thousands)

    def decimal(self, number: float, places: int) -> str:
        return numbers.format_decimal(number, f"0.{'0' * places}", locale=self._locale)

    def percent(self, share: float) -> str:
        """Write a share in whole percent. Only all of something is 100%, and only none is 0%."""
        share = min(max(share, 0.01), 0.99) if 0 < share < 1 else share
        return numbers.format_percent(share, locale=self._locale)

    def day(self, day: date) -> str:
        written = dates.format_skeleton("MMMMd", day, locale=self._locale)
        return written.replace("1", _FIRST.get(self.code, "1"), 1) if day.day == 1 else written

    def listing(self, items: Sequence[str]) -> str:
        """Join items as in `A, B and C`."""
        return lists.format_list(items, locale=self._locale)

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
