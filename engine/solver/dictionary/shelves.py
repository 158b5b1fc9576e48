"""The words of one length as arrays, which the solver sifts."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.solver.dictionary.packing import Packed, pack
from engine.solver.dictionary.pages import Row


class Shelf(NamedTuple):
    """Words in keys and in order. Where several share their keys, the commonest speaks for all."""

    words: Packed
    zipfs: NDArray[np.uint16]
    bases: NDArray[np.bool_]
    """Whether each is a base form, and not an inflection or a ligature spelt out."""

    @classmethod
    def of(cls, rows: Iterable[Row]) -> "Shelf":
        words, zipfs, bases = [], [], []
        for on_keys, (best, *_) in rows:
            words.append(on_keys)
            zipfs.append(best.zipf)
            bases.append(best.is_base and len(best.written) == len(on_keys))
        return cls(pack(words), np.array(zipfs, np.uint16), np.array(bases, np.bool_))
