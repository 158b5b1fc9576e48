"""The languages that the bot speaks: a gettext catalogue in `bot/locale` for each but English.

A catalogue is read as it stands, when it is first needed, so there is nothing to compile.
"""

import gettext
import logging
from collections.abc import Sequence
from importlib.resources import files
from string import Formatter
from typing import IO

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po

from bot.ui.text.language import CONTEXT_MARK, Language
from engine.phrases import ENGLISH
from engine.words.lists import LANGUAGES

log = logging.getLogger(__name__)

_loaded = {ENGLISH: Language()}


def supported(locale: object) -> str:
    """The bot's language for a Discord locale, such as `es` for `es-419`, or else English."""
    code = str(locale)
    if code not in LANGUAGES:
        code = code.partition("-")[0]
    return code if code in LANGUAGES else ENGLISH


def language(code: str) -> Language:
    if code not in _loaded and code in LANGUAGES:
        try:
            with catalogue_file(code) as file:
                _loaded[code] = translated(code, read_po(file))
        except Exception:
            log.exception("The catalogue of %s cannot be read, so English is used", code)
            _loaded[code] = _loaded[ENGLISH]
    return _loaded.get(code) or _loaded[ENGLISH]


def translated(code: str, catalog: Catalog) -> Language:
    """Make a `Language` from a catalogue. A missing or faulty translation stays English."""
    usable = (message for message in catalog if message.id and not fault(message, catalog))
    translations = {_key(message): _forms(message.string) for message in usable}
    return Language(code, translations, gettext.c2py(catalog.plural_expr))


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
