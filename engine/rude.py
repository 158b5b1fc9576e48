"""Tells which words are too rude to show, by the lists in `engine/vocabulary/`.

Slurs and plain obscenities are *refused* from everybody. Words that are mild, clinical or also
innocent are only *avoided*: a player may use them, and the bot never puts them forward.
Words come in lower case and NFC, with or without their accents.
See `docs/wordlists.md` for the lists' format.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import product

from engine.blocklist import SHORTEST_HELD
from engine.disguises import undisguised, unstretched
from engine.spelling import keys, spelled_out
from engine.wordlists import LANGUAGES

_UMLAUTS = {"ä": "ae", "ö": "oe", "ü": "ue"}

_Span = tuple[int, int]


def is_refused(word: str, language: str) -> bool:
    """Whether a word is a slur or a plain obscenity, in this language or in English."""
    return _refused(language).takes(word)


def holds_refused(word: str, language: str) -> bool:
    """Whether a word is refused, or has a refused word of four letters or more inside it.

    So does one that is written backwards, with a letter doubled or with other letters between.
    Many ordinary words have one by chance, so ask this only of text that is in no dictionary.
    """
    tier = _refused(language)
    return tier.takes(word, inside=True) or any(
        len(text) >= SHORTEST_HELD and keys(text) in tier.words and tier.takes(text)
        for text in undisguised(word)
    )


def is_avoided(word: str, language: str) -> bool:
    """Whether a word is on either list, so that the bot must not put it forward."""
    return _avoided(language).takes(word) or is_refused(word, language)


@dataclass(frozen=True, slots=True)
class _Tier:
    """One list, ready for matching.

    Rude words and roots are held in keys, so that no accent disguises one. Innocent words are held
    as they may be typed, so that an accent can tell one from a rude word on the same keys.
    """

    words: frozenset[str]
    roots: tuple[str, ...]
    innocent: frozenset[str]

    def takes(self, word: str, *, inside: bool = False) -> bool:
        """Whether a word has a rude part that does not lie within an innocent one."""
        return any(
            not self._excuses(text, span)
            for text in unstretched(word)
            for span in self._rude_parts(keys(text), inside)
        )

    def _rude_parts(self, text: str, inside: bool) -> Iterator[_Span]:
        if text in self.words:
            yield 0, len(text)
        for root in self.roots:
            if root in text:
                yield from (found.span() for found in re.finditer(root, text))
        if inside:
            for start in range(len(text)):
                ends = range(start + SHORTEST_HELD, len(text) + 1)
                yield from ((start, end) for end in ends if text[start:end] in self.words)

    def _excuses(self, text: str, span: _Span) -> bool:
        around = product(range(span[0] + 1), range(span[1], len(text) + 1))
        return any(text[start:end] in self.innocent for start, end in around)


@cache
def _refused(language: str) -> _Tier:
    return _tier("refused", language, "en")


@cache
def _avoided(language: str) -> _Tier:
    return _tier("offensive", language)


def _tier(name: str, language: str, *borrowed: str) -> _Tier:
    sources = {language, *borrowed}
    words = (word for source in sources for word in listed_words(source, name))
    roots = (root for source in sources for root in re.findall(r"\*(\w+)\*", _read(source, name)))
    innocent = (word for source in sources for word in listed_words(source, "innocent"))
    return _Tier(
        frozenset(map(keys, _typings(words, language))),
        tuple(set(map(keys, _typings(roots, language)))),
        frozenset(_typings(innocent, language)) - listed_words(language, name),
    )


def _typings(words: Iterable[str], language: str) -> Iterator[str]:
    """Every way to type these words: `süß`, `suß`, `süss`, `suess` and so on."""
    pairs = _UMLAUTS if language == "de" else {}
    for word in words:
        if word.isascii():
            yield word
        else:
            ways = ({char, spelled_out(char), pairs.get(char, char)} for char in word)
            yield from map("".join, product(*ways))


def listed_words(language: str, name: str) -> frozenset[str]:
    """A list's whole words: in each paragraph every stem with every ending, less any `!word`."""
    text, words = _read(language, name), set[str]()
    for paragraph in map(str.split, text.split("\n\n")):
        endings = [entry[1:] for entry in paragraph if entry.startswith("-")] or [""]
        words.update(stem + ending for stem in paragraph if stem.isalpha() for ending in endings)
    return frozenset(words.difference(re.findall(r"!(\w+)", text)))


def _read(language: str, name: str) -> str:
    if language not in LANGUAGES:
        raise ValueError(f"There are no word lists for {language!r}.")
    path = files("engine") / "vocabulary" / language / f"{name}.txt"
    return re.sub(r"(?m)^#.*\n", "", path.read_text(encoding="utf-8"))
