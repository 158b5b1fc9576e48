"""How often the screening of words takes an innocent name or codeword for a rude one."""

import re
from collections.abc import Collection, Iterator
from importlib import import_module
from pathlib import Path
from random import Random

from faker.config import AVAILABLE_LOCALES
from wordfreq import top_n_list

from benchmarks.measure import Row, report
from engine.spelling import plain_forms
from engine.text import WORD_LENGTHS, as_word
from engine.words.blocklist import NOTHING_BLOCKED
from engine.words.lists import DICTIONARIES, LANGUAGES
from engine.words.rude import is_avoided
from engine.words.screen import MASK, Screen
from tests.support.dictionaries import lexicon
from tests.support.rude_words import refused_words

PAIRS, COMMONEST = 10_000, 5_000
"""How many pairs of words are drawn, and from how many of a language's commonest words."""
MOST_REFUSED = 0.005


def names_by_locale() -> dict[str, set[str]]:
    """The given names and surnames of each of Faker's locales that has any."""
    found = {}
    for locale in AVAILABLE_LOCALES:
        try:
            provider = import_module(f"faker.providers.person.{locale}").Provider
        except ModuleNotFoundError:
            continue
        found[locale] = set(_names_of(provider))
    return found


def _names_of(provider: type) -> Iterator[str]:
    for attribute in dir(provider):
        listed = getattr(provider, attribute)
        if re.search("(first|last)_.*name", attribute) and isinstance(listed, Collection):
            for entry in listed:  # a Japanese entry is a tuple of its spellings
                yield from [entry] if isinstance(entry, str) else entry


def word_pairs(language: str, seed: int = 0) -> set[str]:
    """Pairs of common words of three letters or more, run together. Neither word is rude."""
    common = top_n_list(DICTIONARIES[language].code, COMMONEST)
    words = [w for w in common if len(w) >= 3 and as_word(w) == w and not is_avoided(w, language)]
    random = Random(seed)
    return as_codewords({random.choice(words) + random.choice(words) for _ in range(PAIRS)})


def as_codewords(texts: Collection[str]) -> set[str]:
    """Those of the texts that have the letters and the length of a free codeword."""
    return {word for word in map(as_word, texts) if word and len(word) in WORD_LENGTHS}


def masked_names(screen: Screen, names: Collection[str]) -> Row:
    """Count the masked names, and those whose masked word is not spelt as a refused one."""
    refused = refused_words(screen.language) | refused_words("en")
    spellings = refused.union(*map(plain_forms, refused))
    masked = [name for name in names if MASK in screen.name(name)]
    wrongly = [name for name in masked if spellings.isdisjoint(re.split("[ -]", name.lower()))]
    result = f"{len(masked)} of {len(names):,}, {len(wrongly)} of them not spelt as a refused word"
    return f"Names masked, {screen.language}", result, "0 not so spelt", not wrongly


def refused_codewords(screen: Screen, kind: str, words: Collection[str]) -> Row:
    refused = sum(not screen.shows_codeword(word) for word in words)
    share = refused / len(words)
    return (
        f"{kind} refused as codewords, {screen.language}",
        f"{refused} of {len(words):,} ({share:.2%})",
        f"under {MOST_REFUSED:.1%}",
        share < MOST_REFUSED,
    )


def main() -> bool:
    by_locale = names_by_locale()
    names = set[str]().union(*by_locale.values())
    brands = Path(__file__).with_name("brands.txt").read_text(encoding="utf-8").split()
    rows = []
    for language in LANGUAGES:
        screen = Screen(language, NOTHING_BLOCKED, lexicon)
        rows += [
            masked_names(screen, names),
            refused_codewords(screen, "Names", as_codewords(names)),
            refused_codewords(screen, "Brands", brands),
            refused_codewords(screen, "Pairs of words", word_pairs(language)),
        ]
    return report(f"Screening, with the names of {len(by_locale)} locales", *rows)
