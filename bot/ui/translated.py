"""A language other than English: its catalogue, and its way with numbers and dates."""

import gettext
from collections.abc import Sequence
from datetime import date
from importlib.resources import files
from string import Formatter
from typing import IO, Self

from babel import Locale
from babel.dates import format_skeleton
from babel.lists import format_list
from babel.messages import Catalog, Message
from babel.messages.pofile import read_po
from babel.numbers import format_decimal, format_percent

from bot.ui.language import CONTEXT_MARK, Language

_FIRST = {"fr": "1er", "pt-BR": "1º"}
"""The first of a month, where it is an ordinal. Babel does not know of those."""


class Translated(Language):
    """A sentence whose translation is missing or faulty is shown in English."""

    def __init__(self, code: str, catalog: Catalog) -> None:
        usable = (message for message in catalog if message.id and not fault(message, catalog))
        translations = {_key(message): _forms(message.string) for message in usable}
        super().__init__(translations, gettext.c2py(catalog.plural_expr))
        self.code = code
        self._locale = Locale.parse(code, sep="-")

    @classmethod
    def load(cls, code: str) -> Self:
        with catalogue_file(code) as file:
            return cls(code, read_po(file))

    def number(self, number: int) -> str:
        return str(number) if abs(number) < 1000 else format_decimal(number, locale=self._locale)

    def decimal(self, number: float, places: int) -> str:
        return format_decimal(number, f"0.{'0' * places}", locale=self._locale)

    def percent(self, share: float) -> str:
        return format_percent(share, locale=self._locale)

    def day(self, day: date) -> str:
        written = format_skeleton("MMMMd", day, locale=self._locale)
        return written.replace("1", _FIRST.get(self.code, "1"), 1) if day.day == 1 else written

    def listing(self, items: Sequence[str]) -> str:
        return format_list(items, locale=self._locale)


def catalogue_file(code: str) -> IO[bytes]:
    return (files("bot") / "locale" / f"{code.replace('-', '_')}.po").open("rb")


def fault(message: Message, catalog: Catalog) -> str | None:
    """What makes a translation unusable, if anything."""
    english, translated = _forms(message.id), _forms(message.string)
    if message.fuzzy or not all(translated):
        return "it is missing, or marked fuzzy"
    if len(translated) != (catalog.num_plurals if message.pluralizable else 1):
        return "it has the wrong number of plural forms"
    try:
        if any(_fields(form) != _fields(english[-1]) for form in translated):
            return "its {fields} differ from the English"
    except ValueError:
        return "it has an unmatched brace"
    return None


def _key(message: Message) -> str:
    english = _forms(message.id)[0]
    return f"{message.context}{CONTEXT_MARK}{english}" if message.context else english


def _forms(text: str | Sequence[str] | None) -> tuple[str, ...]:
    return (text or "",) if text is None or isinstance(text, str) else tuple(text)


def _fields(text: str) -> set[tuple[str | None, ...]]:
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}
