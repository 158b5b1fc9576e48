"""The languages of dictionary games, and the bot's own word lists for each.

A language is one entry of `DICTIONARIES` and one folder of `engine/words/vocabulary/`.
"""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

DICTIONARY_LENGTHS = range(4, 13)


@dataclass(frozen=True, slots=True)
class Dictionary:
    """A language's code in simplemma and wordfreq, and how its words are written."""

    name: str
    """What the language calls itself."""
    code: str
    capital_nouns: bool = False
    """Whether a word with a capital may be a noun. Elsewhere it is a name."""
    umlauts_apart: bool = False
    """Whether `ae`, `oe` and `ue` may stand for `ä`, `ö` and `ü`."""


DICTIONARIES = {
    "en": Dictionary("English", "en"),
    "es": Dictionary("Español", "es"),
    "pt-BR": Dictionary("Português", "pt"),
    "de": Dictionary("Deutsch", "de", capital_nouns=True, umlauts_apart=True),
    "fr": Dictionary("Français", "fr"),
}
LANGUAGES = tuple(DICTIONARIES)


@cache
def codewords(language: str) -> tuple[str, ...]:
    """The everyday words that the bot sets, in lower case and with their accents."""
    return tuple(read_list(language, "codewords").split())


def additions(language: str) -> tuple[str, ...]:
    """Everyday words that simplemma lacks, or takes for names, as they are written."""
    return tuple(read_list(language, "additions").split())


def read_list(language: str, name: str) -> str:
    """The text of one of a language's lists, without its comments."""
    if language not in DICTIONARIES:
        raise ValueError(f"There are no word lists for {language!r}.")
    path = files("engine.words") / "vocabulary" / language / f"{name}.txt"
    return re.sub(r"(?m)^#.*\n", "", path.read_text(encoding="utf-8"))
