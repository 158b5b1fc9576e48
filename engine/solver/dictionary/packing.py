"""Words as 64-bit numbers: five bits a letter, from the left, so that they sort as text does."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Packed = NDArray[np.uint64]

WIDTH = 12
_BITS = 5
_LETTER = 2**_BITS - 1
_SHIFTS = np.arange(WIDTH, dtype=np.uint64)[::-1] * _BITS


def pack(words: Sequence[str]) -> Packed:
    """Pack words of up to `WIDTH` letters a to z."""
    letters = np.array(words, f"S{WIDTH}").view(np.uint8).reshape(-1, WIDTH) & _LETTER
    packed: Packed = (letters.astype(np.uint64) << _SHIFTS).sum(axis=1)
    return packed


def unpack(word: int) -> str:
    letters = (word >> shift & _LETTER for shift in _SHIFTS.tolist())
    return "".join(chr(ord("a") + letter - 1) for letter in letters if letter)


def letters_at(words: Packed, position: int) -> NDArray[np.uint8]:
    """Give each word's letter at one position, from 0 for a to 25 for z."""
    letters: NDArray[np.uint8] = (words >> _SHIFTS[position]).astype(np.uint8) & _LETTER
    return letters - 1
