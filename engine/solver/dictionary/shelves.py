"""A shelf holds the words of one length as arrays, which the solver can filter quickly."""

from array import array
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.solver.dictionary.packing import Packed, pack
from engine.solver.dictionary.pages import Row


class Shelf(NamedTuple):
    """Sorted words in the letters a to z. Words that are then alike share the commonest's row."""

    words: Packed
    zipfs: NDArray[np.uint16]
    bases: NDArray[np.bool_]
    """Whether each word is a base form, and not an inflection or a ligature spelt out."""
    accents: NDArray[np.int32]
    """For each accent of each word: its row, its position, its code point and the word's `zipf`."""

    @classmethod
    def of(cls, rows: Iterable[Row]) -> "Shelf":
        words, zipfs, bases, accents = [], [], [], array("i")
        for row, (on_keys, entries) in enumerate(rows):
            best = entries[0]
            words.append(on_keys)
            zipfs.append(best.zipf)
            bases.append(best.is_base and len(best.written) == len(on_keys))
            for entry in entries:
                if not entry.written.isascii():
                    for place, letter in accents_of(entry.filling(len(on_keys))):
                        accents.extend((row, place, ord(letter), entry.zipf))
        return cls(
            pack(words),
            np.array(zipfs, np.uint16),
            np.array(bases, np.bool_),
            np.array(accents, np.int32).reshape(-1, 4),
        )

    def with_accent(self, place: int, letter: str) -> "Shelf":
        """Keep the words that have this accented letter there, each as common as that spelling."""
        _, places, letters, _ = self.accents.T
        rows, _, _, zipfs = self.accents[(places == place) & (letters == ord(letter))].T
        rows, commonest = np.unique(rows, return_index=True)
        accents = self.accents[np.isin(self.accents[:, 0], rows)]
        accents[:, 0] = np.searchsorted(rows, accents[:, 0])
        capped = np.minimum(self.zipfs[rows], zipfs[commonest].astype(np.uint16))
        return Shelf(self.words[rows], capped, self.bases[rows], accents)


def accents_of(word: str) -> tuple[tuple[int, str], ...]:
    """List the positions of a word that hold an accent or a ligature, each with its letter."""
    return tuple((place, letter) for place, letter in enumerate(word.lower()) if letter > "z")
