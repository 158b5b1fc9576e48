"""How likely each word is to be the codeword."""

import numpy as np
from numpy.typing import NDArray

from engine.solver.dictionary.entry import EVERYDAY

_LEVELS_OFF = 400
"""Past this `zipf` a word is no likelier to be set: everybody knows it already."""
_STEEPNESS = 0.7
"""The power of a word's frequency that gives its weight."""
_BASE_FORM = 10
"""People set `puppy` this much more readily than `puppies`."""
_WELL_KNOWN = 325
"""A base form has its whole advantage from this `zipf`, and none unless it is an everyday word."""


def weigh(zipfs: NDArray[np.uint16], bases: NDArray[np.bool_]) -> NDArray[np.int64]:
    """Give whole numbers above 0, in which any everyday word outweighs any other."""
    weights = 10 ** (1 + _STEEPNESS * np.minimum(zipfs, _LEVELS_OFF) / 100)
    weights *= _BASE_FORM ** (bases * np.interp(zipfs, (EVERYDAY, _WELL_KNOWN), (0, 1)))
    return np.asarray(np.rint(weights), np.int64)
