"""The merit of a guess, which says how well it splits the possible codes into parts.

A part is the codes that would all give the guess the same answer.
"""

import numpy as np
from numpy.typing import NDArray

WIN_BITS = 2
"""How many bits of information a win is worth, beyond learning what the code is.

Two codes take half a guess more than one, so a bit is worth half a guess. A win saves a whole one.
"""
_TIE_BREAK = 1e-3
_PRECISION = 2**20


def merit(sizes: NDArray[np.int64], can_win: bool, left: int | None) -> float:
    """Judge a guess by the sizes of its parts. More is better, and 0 is useless."""
    doubt = doubt_of(sizes).sum(keepdims=True)
    parts = np.array([len(sizes)])
    return float(merits_of_splits(int(sizes.sum()), doubt, parts, np.array([can_win]), left)[0])


def doubt_of(sizes: NDArray[np.int64]) -> NDArray[np.int64]:
    """Give each part's doubt: the bits still unknown in it, times its number of codes.

    Doubts are scaled to whole numbers, so that equal splits tie in whatever order they are added.
    """
    bits = np.rint(np.log2(np.maximum(sizes, 1)) * _PRECISION)
    return np.asarray(sizes * bits, np.int64)


def merits_of_splits(
    count: int,
    doubt: NDArray[np.int64],
    parts: NDArray[np.int64],
    can_win: NDArray[np.bool_],
    left: int | None,
) -> NDArray[np.float64]:
    """Give the merit of several guesses at `count` codes, with `left` guesses still allowed.

    Each guess has its number of parts, their summed `doubt_of`, and whether it can be the code.
    """
    if left == 1:
        return can_win.astype(np.float64)
    learnt = (doubt_of(np.array([count])) - doubt) / _PRECISION
    progress: NDArray[np.float64] = (learnt + WIN_BITS * can_win) / count
    if left == 2:
        # The last guess will win for one code in each part, so only their number matters.
        progress = parts - 1 + _TIE_BREAK * progress
    return progress
