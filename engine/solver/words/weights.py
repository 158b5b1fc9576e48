"""How likely each word is to be the codeword."""

import numpy as np
from numpy.typing import NDArray

from engine.solver.dictionary.entry import EVERYDAY

_LEVELS_OFF = 450
"""Past this `zipf` a word is no likelier to be set: everybody knows it already."""
_STEEPNESS = 0.5
"""The power of a word's frequency that gives its weight."""
_BASE_FORM = 4
"""People set `puppy` more readily than `puppies`."""
_UNIT = 10


def weigh(zipfs: NDArray[np.uint16], bases: NDArray[np.bool_]) -> NDArray[np.int64]:
    """Give whole numbers above 0, in which any everyday word outweighs any other."""
    weights = _UNIT * 10 ** (_STEEPNESS * np.minimum(zipfs, _LEVELS_OFF) / 100)
    weights[bases & (zipfs >= EVERYDAY)] *= _BASE_FORM
    return np.rint(weights).astype(np.int64)
