"""A language's dictionary: which words are legal, how they are written and how common they are."""

import re
import string
from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO
from itertools import product

import numpy as np

from engine.solver.dictionary.build import PLAYABLE
from engine.solver.dictionary.entry import ATTESTED, EVERYDAY, Entry, typings
from engine.solver.dictionary.packing import letters_at
from engine.solver.dictionary.pages import Pages
from engine.solver.dictionary.shelves import Shelf
from engine.spelling import keys
from engine.words.lists import DICTIONARIES, DICTIONARY_LENGTHS

_UMLAUTS = {"ae": "ä", "oe": "ö", "ue": "ü"}
_LONGEST_TYPED = DICTIONARY_LENGTHS[-1] + 4
"""The longest text that may be a word, as umlauts and ligatures can be typed as two letters."""
_FAR_RARER = 150
"""An inflection whose `zipf` is this far below an accented word's is read as that word."""
_NO_WORDS = Shelf.of([])


class Lexicon:
    """The words of one language. It never changes, so any thread may use it.

    Text to look up must be in lower case and Unicode's NFC form. It may leave accents out and spell
    ligatures out, but may not invent either. In German, `ae`, `oe` and `ue` stand for umlauts
    unless the text is a word as it stands.
    """

    def __init__(self, language: str, built: bytes) -> None:
        """Read what `engine.solver.dictionary.build.build` made."""
        self.language = language
        self._pages: dict[int, Pages] = {}
        self._shelves: dict[int, Shelf] = {}
        with np.load(BytesIO(built)) as arrays:
            for length in DICTIONARY_LENGTHS:
                self._pages[length] = Pages(*(arrays[f"{name}{length}"] for name in Pages._fields))
                self._shelves[length] = Shelf(
                    *(arrays[f"{name}{length}"] for name in Shelf._fields)
                )
        self.letters = self._commonest_letters()
        """The letters a to z, the commonest in this language first."""

    def __contains__(self, word: str) -> bool:
        """Whether the text is a legal word: one that is in the dictionary and is not too rare."""
        return self.written(word) is not None

    def written(self, word: str) -> str | None:
        """Give a legal word as it is properly written: `Kürbis` for `kurbis` or `kuerbis`."""
        entry = self._meant(word)
        return entry.written if entry and entry.zipf >= ATTESTED else None

    def is_too_rare(self, word: str) -> bool:
        """Whether the text is in the dictionary, but too seldom used to be legal."""
        entry = self._meant(word)
        return entry is not None and entry.zipf < ATTESTED

    def is_everyday(self, word: str) -> bool:
        """Whether the text is a word that is common enough for the bot to put forward."""
        entry = self._meant(word)
        return entry is not None and entry.zipf >= EVERYDAY

    def base(self, word: str) -> str | None:
        """Give a word's base form in lower case, even if the word is too rare to be legal."""
        entry = self._meant(word)
        return entry.base if entry else None

    def entries(self, on_keys: str) -> list[Entry]:
        """List the words that these keys type, however rare, the commonest first."""
        if len(on_keys) not in DICTIONARY_LENGTHS or not PLAYABLE.fullmatch(on_keys):
            return []
        return self._pages[len(on_keys)].find(on_keys)

    def shelf(self, length: int, *, rare_too: bool = False) -> Shelf:
        """Give the legal words of one length or, more slowly, all that the dictionary has."""
        if length not in DICTIONARY_LENGTHS:
            return _NO_WORDS
        return _whole_shelf(self, length) if rare_too else self._shelves[length]

    def _meant(self, text: str) -> Entry | None:
        """Find the word that the text stands for, preferring any legal word to a rare one."""
        rare = None
        for reading in self._readings(text):
            entry = self._typed_as(reading)
            if entry and entry.zipf >= ATTESTED:
                return entry
            rare = rare or entry
        return rare

    def _readings(self, text: str) -> Iterator[str]:
        """Yield the text, and then what it may be with its umlauts joined."""
        if not DICTIONARIES[self.language].umlauts_apart or len(text) > _LONGEST_TYPED:
            return iter([text])
        parts = re.split(f"({'|'.join(_UMLAUTS)})", text)
        ways = ([part, _UMLAUTS[part]] if part in _UMLAUTS else [part] for part in parts)
        return map("".join, product(*ways))

    def _typed_as(self, text: str) -> Entry | None:
        found = [e for e in self.entries(keys(text)) if text in typings(e.written.lower())]
        for entry in found:
            if entry.written.lower() == text and entry.zipf >= ATTESTED:
                far_rarer = not entry.is_base and found[0].zipf - entry.zipf >= _FAR_RARER
                return found[0] if far_rarer else entry
        return found[0] if found else None

    def _commonest_letters(self) -> str:
        counts = np.zeros(len(string.ascii_lowercase), np.int64)
        for length, shelf in self._shelves.items():
            for position in range(length):
                counts += np.bincount(letters_at(shelf.words, position), minlength=len(counts))
        return "".join(string.ascii_lowercase[key] for key in np.argsort(-counts, kind="stable"))


@lru_cache(maxsize=1)  # a review needs the same shelf for each of its guesses
def _whole_shelf(lexicon: Lexicon, length: int) -> Shelf:
    return Shelf.of(lexicon._pages[length].rows())
