"""How good a guess is, judged by the parts into which its answers split the possible codes."""

import numpy as np
from numpy.typing import NDArray

from engine.digits import Mode
from engine.solver.codes.digit_codes import WIN, Codes, answer_table

WIN_BITS = 2
"""What winning now adds over only learning the code. Two codes take half a guess more than one,
so a bit costs half a guess, and the guess that a win saves is worth two."""
_TIE_BREAK = 1e-3
_PRECISION = 2**20
_BLOCK_CELLS = 2**17
"""Guesses are judged in blocks of this many answers, to keep memory low and numpy calls short."""


def merits(mode: Mode, guesses: Codes, secrets: Codes, left: int | None) -> NDArray[np.float64]:
    """Judge each guess against equally likely secrets. More is better, and 0 is useless."""
    count = secrets.shape[1]
    doubt_by_size = _doubt(np.arange(count + 1))
    step = max(1, _BLOCK_CELLS // count)
    found = []
    for first in range(0, guesses.shape[1], step):
        # Once a row is sorted, each of its runs is one part.
        table = answer_table(mode, guesses[:, first : first + step], secrets)
        table.sort(axis=1, kind="stable")
        opens_run = np.ones(table.shape, np.bool_)
        opens_run[:, 1:] = table[:, 1:] != table[:, :-1]
        starts = np.flatnonzero(opens_run)
        sizes = np.diff(starts, append=table.size)
        first_runs = np.searchsorted(starts, np.arange(0, table.size, count))
        doubt = np.add.reduceat(doubt_by_size[sizes], first_runs)
        parts = np.diff(first_runs, append=len(starts))
        found.append(_combine(count, doubt, parts, table[:, 0] == WIN, left))
    return np.concatenate(found)


def merit(sizes: NDArray[np.int64], can_win: bool, left: int | None) -> float:
    """Judge one guess by the sizes of its parts, on the same scale as `merits`."""
    doubt = _doubt(sizes).sum(keepdims=True)
    parts = np.array([len(sizes)])
    return float(_combine(int(sizes.sum()), doubt, parts, np.array([can_win]), left)[0])


def _doubt(sizes: NDArray[np.int64]) -> NDArray[np.int64]:
    """The bits still unknown, summed over a part's codes.

    In fixed point, so that equal splits tie exactly in whatever order their parts are added.
    """
    bits = np.rint(np.log2(np.maximum(sizes, 1)) * _PRECISION)
    return np.asarray(sizes * bits, np.int64)


def _combine(
    count: int,
    doubt: NDArray[np.int64],
    parts: NDArray[np.int64],
    can_win: NDArray[np.bool_],
    left: int | None,
) -> NDArray[np.float64]:
    if left == 1:
        return can_win.astype(np.float64)
    learnt = (_doubt(np.array([count])) - doubt) / _PRECISION
    progress: NDArray[np.float64] = (learnt + WIN_BITS * can_win) / count
    if left == 2:
        # The last guess will win for one code in each part, so only their number matters.
        progress = parts - 1 + _TIE_BREAK * progress
    return progress
