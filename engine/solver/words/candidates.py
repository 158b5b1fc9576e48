"""The words that fit a position, and how a guess would split them."""

from dataclasses import dataclass
from string import ascii_lowercase
from typing import Self

import numpy as np
from numpy.typing import NDArray

from engine.advice import HIDDEN, WordPosition
from engine.solver.dictionary.entry import EVERYDAY
from engine.solver.dictionary.packing import Packed, letters_at, pack, unpack
from engine.solver.words.lexicon import Lexicon
from engine.spelling import keys

_ZIPF_CAP = 400
"""Above this `zipf` a word is no likelier to be the codeword, as everybody knows it already."""
_STEEPNESS = 0.7
"""A word's weight is its frequency raised to this power."""
_BASE_FORM_FACTOR = 10
"""People choose a base form (`puppy`) this many times as readily as an inflection (`puppies`)."""
_WELL_KNOWN = 325
"""A base form's extra weight grows from nothing at `EVERYDAY` to the full at this `zipf`."""


@dataclass(frozen=True, slots=True, eq=False)
class Candidates:
    """A set of words in keys, one to a row, each with how common and how likely it is."""

    words: Packed
    zipfs: NDArray[np.uint16]
    weights: NDArray[np.int64]
    hidden: int
    """The positions that the board still hides, as bits, the lowest for the first letter."""

    @classmethod
    def fitting(cls, lexicon: Lexicon, position: WordPosition) -> Self:
        """Find the legal words that fit or, if none does, those that are too rare to be legal.

        A stored game's codeword may have been set under a more lenient dictionary.
        """
        return cls.among(lexicon, position, rare_too=False) or cls.among(
            lexicon, position, rare_too=True
        )

    @classmethod
    def among(cls, lexicon: Lexicon, position: WordPosition, *, rare_too: bool) -> Self:
        shelf = lexicon.shelf(position.length, rare_too=rare_too)
        for accent in position.shown_accents:
            shelf = shelf.with_accent(*accent)
        words, zipfs, bases, _ = shelf
        fits, hidden, tried = np.ones(len(words), np.bool_), 0, position.tried
        if len(words):
            untried = np.array([letter not in tried for letter in ascii_lowercase])
            for place, shown in enumerate(position.pattern):
                letters = letters_at(words, place)
                if shown == HIDDEN:
                    hidden |= 1 << place
                    fits &= untried.take(letters)
                else:
                    fits &= letters == ascii_lowercase.index(shown)
            wrong = pack(_wrong_words(lexicon, position))
            rows = np.searchsorted(words, wrong).clip(max=len(words) - 1)
            fits[rows[words[rows] == wrong]] = False
        return cls(words[fits], zipfs[fits], _weigh(zipfs[fits], bases[fits]), hidden)

    def __len__(self) -> int:
        return len(self.words)

    def word(self, row: int) -> str:
        return unpack(int(self.words[row]))

    def likeliest_first(self) -> NDArray[np.intp]:
        """Order the rows by weight, and equal weights by how common their words are."""
        return np.lexsort((~self.zipfs, -self.weights))

    def only(self, rows: NDArray[np.intp]) -> Self:
        return type(self)(self.words[rows], self.zipfs[rows], self.weights[rows], self.hidden)

    def answers(self, guess: str) -> NDArray[np.uint16]:
        """For each word, the hidden positions that the guess would reveal. A win reveals all."""
        if len(guess) == 1:
            return np.asarray(self.places(guess)[0])
        answers = np.zeros(len(self), np.uint16)
        if len(self) and len(guess) == len(self.word(0)):
            answers[self.words == pack([guess])[0]] = self.hidden
        return answers

    def broken_by(self, guess: str) -> int | None:
        """Find the row of the word that this guess would break. No guess breaks two words."""
        rows = np.flatnonzero(self.answers(guess) == self.hidden)
        return int(rows[0]) if len(rows) else None

    def worst_case(self, guess: str) -> int:
        """Give the most words that a guess can leave. A win leaves none."""
        answers = self.answers(guess)
        return int(np.bincount(answers[answers != self.hidden]).max(initial=0))

    def shares(self, answers: NDArray[np.uint16]) -> NDArray[np.float64]:
        """Give the chance of each different answer."""
        parts = np.bincount(answers, self.weights)
        return np.asarray(parts[parts > 0] / self.weights.sum())

    def bits(self, answers: NDArray[np.uint16]) -> float:
        """Measure in bits how much these answers tell, rounded so that equal splits tie."""
        shares = self.shares(answers)
        return round(float(-(shares * np.log2(shares)).sum()), 9)

    def places(self, letters: str = ascii_lowercase) -> NDArray[np.uint16]:
        """For each letter (a row) and each word, the hidden positions that it would reveal."""
        asked = np.array([ascii_lowercase.index(letter) for letter in letters], np.uint8)
        places = np.zeros((len(letters), len(self)), np.uint16)
        for place in range(self.hidden.bit_length()):
            if bit := self.hidden & 1 << place:
                places |= (letters_at(self.words, place) == asked[:, None]) * np.uint16(bit)
        return places


def as_played(lexicon: Lexicon, guess: str, length: int) -> str:
    """Give the keys that a guess stands for: against six positions, `strasse` is `strase`."""
    if len(guess) <= length:
        return guess
    meant = (keys(entry.written.lower()) for entry in lexicon.entries(guess))
    # `busse` stands for `buße` but not for its keys, `buse`, because those are another word.
    return next((word for word in meant if len(word) == length and word not in lexicon), guess)


def _weigh(zipfs: NDArray[np.uint16], bases: NDArray[np.bool_]) -> NDArray[np.int64]:
    """Weigh how likely each word is to be the codeword. Everyday words outweigh all others."""
    weights = 10 ** (1 + _STEEPNESS * np.minimum(zipfs, _ZIPF_CAP) / 100)
    weights *= _BASE_FORM_FACTOR ** (bases * np.interp(zipfs, (EVERYDAY, _WELL_KNOWN), (0, 1)))
    return np.asarray(np.rint(weights), np.int64)


def _wrong_words(lexicon: Lexicon, position: WordPosition) -> list[str]:
    misses = (guess for guess, pattern in position.history if HIDDEN in pattern)
    played = (as_played(lexicon, guess, position.length) for guess in misses)
    return [word for word in played if len(word) == position.length]
