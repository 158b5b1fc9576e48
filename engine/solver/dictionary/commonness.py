"""How common a word is, going by wordfreq, which counts text and cannot tell what was meant."""

import gzip
from collections.abc import Iterator

import msgpack  # type: ignore[import-untyped]
import wordfreq
from simplemma.strategies.dictionaries import StreamDictionaryFactory

from engine.solver.dictionary.entry import ATTESTED, EVERYDAY
from engine.words.lists import additions

_LONGEST = 14
_WELL_KNOWN = 300
"""If a base form has at least this `zipf`, any inflection of it that wordfreq lists is legal."""
_ALWAYS_NATIVE = 450
"""A word with at least this `zipf` is never taken for a quotation from English."""
_QUOTED = 120
"""A word that is this much commoner in English is mostly counted in English quotations."""
_NAME = 70
"""A word is taken for a name if it is no English word, yet at most this much rarer in English."""
_INFLECTED = 80
"""A word is not taken for a name if one of its inflections is at most this much rarer."""


class _Frequencies:
    """The `zipf` of each of a language's words, from wordfreq's file.

    A dict of the German words would take 95 MB. So the words are spread by their hashes over many
    short texts, with a line for each word.
    """

    _TEXTS = 2**16

    def __init__(self, code: str, least: int) -> None:
        self._texts = [""] * self._TEXTS
        for centibels, words in enumerate(_bands(code)):
            if (zipf := round(100 * wordfreq.cB_to_zipf(-centibels))) >= least:
                for word in words:
                    if len(word) <= _LONGEST:
                        self._texts[hash(word) % self._TEXTS] += f"\n{word}\t{zipf:3}"

    def of(self, word: str) -> int:
        """Give a word's `zipf`, or 0 if wordfreq lacks the word."""
        _, found, after = self._texts[hash(word) % self._TEXTS].rpartition(f"\n{word}\t")
        return int(after[:3]) if found else 0


class Commonness:
    """Gives the `zipf` of one language's words: their frequency in hundredths on the Zipf scale."""

    def __init__(self, code: str) -> None:
        self._zipfs = _Frequencies(code, least=0)
        self._english = None if code == "en" else _Frequencies("en", least=EVERYDAY - _NAME)
        self._english_bases = StreamDictionaryFactory().get_dictionary("en")
        self._english_additions = {word.lower() for word in additions("en")}

    def counted(self, word: str) -> int:
        """Give wordfreq's own figure, or 0 if it lacks the word. wordfreq writes `ß` as `ss`."""
        folded = word.casefold()
        zipf = self._zipfs.of(folded)
        return max(zipf, self.counted(folded.replace("œ", "oe"))) if "œ" in folded else zipf

    def of(self, word: str, family: int, *, is_base: bool) -> int:
        """Give a word's `zipf`, lowered if wordfreq mostly counted a name or an English word.

        `family` is the `zipf` of a base form's commonest inflection, or of an inflection's base.
        """
        zipf = self.counted(word)
        if 0 < zipf < ATTESTED and family >= _WELL_KNOWN and not is_base:
            return ATTESTED
        if zipf < EVERYDAY:
            return zipf
        english = self._english.of(word.lower()) if self._english else 0
        quoted = english >= zipf + _QUOTED and zipf < _ALWAYS_NATIVE
        inflected = is_base and family >= zipf - _INFLECTED
        name = english >= zipf - _NAME and not inflected and not self._is_english(word.lower())
        return EVERYDAY - 1 if quoted or name else zipf

    def _is_english(self, word: str) -> bool:
        return word in self._english_additions or self._english_bases.get(word, "").islower()


def _bands(code: str) -> Iterator[list[str]]:
    """Stream wordfreq's lists of words, each a centibel rarer. Its own reader loads them all."""
    with gzip.open(wordfreq.available_languages("large")[code]) as file:
        unpacker = msgpack.Unpacker(file)
        unpacker.read_array_header()
        unpacker.skip()  # the first item names the file's format
        yield from unpacker
