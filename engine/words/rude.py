"""Tells which words are too rude to show, by the lists in `engine/words/vocabulary/`.

Slurs and plain obscenities are *refused* from everybody. Words that are mild, clinical or also
innocent are only *avoided*: a player may use them, and the bot never puts them forward.
Every function takes words in lower case and NFC, with or without their accents.
See `docs/wordlists.md` for the lists' format.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

from engine.spelling import keys, spelled_out
from engine.words.disguises import Span, hidden_words, unstretched
from engine.words.lists import DICTIONARIES, LANGUAGES, read_list

_UMLAUTS = {"ä": "ae", "ö": "oe", "ü": "ue"}


def is_refused(word: str, language: str) -> bool:
    """Whether a word is a slur or a plain obscenity, in this language or in English."""
    return _refused(language).catches(word)


def is_avoided(word: str, language: str) -> bool:
    """Whether a word is on either list, so that the bot must not put it forward."""
    return _avoided(language).catches(word) or is_refused(word, language)


def is_refused_in_name(word: str, language: str) -> bool:
    """Whether a word of a member's name is, as a whole, a refused word.

    A root inside the word does not count, as real names hold roots by chance. An accent that the
    refused word lacks makes a different name of it, unless the word also holds a root.
    """
    tier = _refused(language)
    return any(
        text not in tier.innocent
        and (text in tier.spellings or (keys(text) in tier.words and tier.has_root(text)))
        for text in unstretched(word)
    )


def refused_parts(text: str, language: str) -> set[Span]:
    """Find where a text holds a refused word of any language, plainly or in a thin disguise.

    Many ordinary words hold one by chance, so check what is found against a dictionary.
    """
    own, foreign = _refused(language), _foreign(language)
    readings = [(keys(text), (0, len(text))), *hidden_words(keys(text))]
    parts = {
        span
        for word, span in readings
        if word in own.words or (word in foreign.words and not foreign.excuses(text, span))
    }
    return {span for span in parts if not own.excuses(text, span)}


def listed_words(language: str, name: str) -> frozenset[str]:
    """A list's whole words: in each paragraph every stem with every ending, less any `!word`."""
    text, words = read_list(language, name), set[str]()
    for paragraph in map(str.split, text.split("\n\n")):
        endings = [entry[1:] for entry in paragraph if entry.startswith("-")] or [""]
        words.update(stem + ending for stem in paragraph if stem.isalpha() for ending in endings)
    return frozenset(words.difference(re.findall(r"!(\w+)", text)))


@dataclass(frozen=True, slots=True)
class _Tier:
    """The refused or the avoided words of one or more languages, ready for matching."""

    spellings: frozenset[str]
    """The listed words and roots, in every way that they may be typed."""
    words: frozenset[str]
    """The listed words and roots without accents, so that no accent disguises one."""
    roots: tuple[str, ...]
    """Letters, without accents, that make any word rude that holds them."""
    innocent: frozenset[str]
    """Harmless words as they may be typed, so that an accent can tell one from a rude word."""

    def catches(self, word: str) -> bool:
        """Whether a word is listed or holds a root, and no innocent word accounts for that."""
        return any(
            not self.excuses(text, span)
            for text in unstretched(word)
            for span in self._rude_parts(keys(text))
        )

    def has_root(self, word: str) -> bool:
        return any(root in keys(word) for root in self.roots)

    def excuses(self, text: str, span: Span) -> bool:
        """Whether this part of the text lies wholly within an innocent word."""
        return any(word in self.innocent for word in words_around(text, span))

    def _rude_parts(self, on_keys: str) -> Iterator[Span]:
        if on_keys in self.words:
            yield 0, len(on_keys)
        for root in self.roots:
            if root in on_keys:
                yield from (found.span() for found in re.finditer(root, on_keys))


def words_around(text: str, span: Span) -> Iterator[str]:
    """Yield every run of the text's letters that has this part wholly within it."""
    for start, end in product(range(span[0] + 1), range(span[1], len(text) + 1)):
        yield text[start:end]


@cache
def _refused(language: str) -> _Tier:
    return _tier("refused", [language], borrowed=["en"])


@cache
def _foreign(language: str) -> _Tier:
    """The refused words of the languages that are neither this one nor English."""
    return _tier("refused", [other for other in LANGUAGES if other not in (language, "en")])


@cache
def _avoided(language: str) -> _Tier:
    return _tier("offensive", [language])


def _tier(name: str, languages: list[str], borrowed: Iterable[str] = ()) -> _Tier:
    """Read the lists of this name. An innocent word can excuse a listed one only if borrowed."""
    spellings, roots, innocent = set[str](), set[str](), set[str]()
    for source in {*languages, *borrowed}:
        spellings.update(_typings(listed_words(source, name), source))
        roots.update(_typings(re.findall(r"\*(\w+)\*", read_list(source, name)), source))
        innocent.update(_typings(listed_words(source, "innocent"), source))
    return _Tier(
        frozenset(spellings | roots),
        frozenset(map(keys, spellings | roots)),
        tuple(set(map(keys, roots))),
        frozenset(innocent.difference(*(listed_words(source, name) for source in languages))),
    )


def _typings(words: Iterable[str], language: str) -> Iterator[str]:
    """Yield every way to type these words: `süß`, `suß`, `süss`, `suess` and so on."""
    pairs = _UMLAUTS if DICTIONARIES[language].umlauts_apart else {}
    for word in words:
        if word.isascii():
            yield word
        else:
            ways = ({char, spelled_out(char), pairs.get(char, char)} for char in word)
            yield from map("".join, product(*ways))
