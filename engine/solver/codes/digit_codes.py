"""Many codes of digits at once, as arrays, and the answers that they give to many guesses."""

from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from engine.codes.digits import Mode

Codes = NDArray[np.uint8]
"""Codes as an array with a row per position and a column per code, which makes comparing fast."""
AnswerIds = NDArray[np.uint16]
"""Answers as numbers: equal for equal answers, and `WIN` for the answer that ends the game."""

WIN = 0
RADIX = 10


def to_text(codes: Codes, index: int) -> str:
    """Give the code in one column of the array as text."""
    return "".join(map(str, codes[:, index].tolist()))


@cache
def digit_sets(length: int) -> Codes:
    """List every choice of `length` digits, each in rising order."""
    return _read_only(np.array(list(combinations(range(RADIX), length)), np.uint8).T)


@cache
def orderings(length: int) -> Codes:
    """List every ordering of the numbers below `length`. That takes 3.3 MB at nine digits."""
    if length == 1:
        return _read_only(np.zeros((1, 1), np.uint8))
    rest = orderings(length - 1)
    table = np.empty((length, length, rest.shape[1]), np.uint8)
    for first in range(length):
        table[0, first] = first
        table[1:, first] = rest + (rest >= first)
    return _read_only(table.reshape(length, -1))


def all_codes(length: int) -> Codes:
    """List every code in numerical order, which only short lengths can afford."""
    codes = digit_sets(length)[orderings(length)].reshape(length, -1)
    return codes.take(np.lexsort(codes[::-1]), axis=1)


def names_positions(mode: Mode) -> bool:
    """Whether an answer says which digits matched, as clues do, and not only how many."""
    match mode:
        case Mode.SCORE | Mode.PEGS:
            return False
        case Mode.CLUES:
            return True


def answer_table(mode: Mode, guesses: Codes, secrets: Codes) -> AnswerIds:
    """Answer every guess (a row) for every secret (a column)."""
    shape = (guesses.shape[1], secrets.shape[1])
    held = _digit_masks(secrets)
    if not names_positions(mode):
        moved = np.zeros(shape, np.uint8)
        for guessed, hidden in zip(guesses, secrets, strict=True):
            moved += (guessed[:, None] != hidden).view(np.uint8)
        absent = np.bitwise_count(_digit_masks(guesses)[:, None] & ~held)
        return np.asarray(moved * np.uint8(RADIX) + absent, np.uint16)
    # Clues are numbered in base three, a figure per position: 0 correct, 1 misplaced, 2 wrong.
    lacks = ((~held >> np.arange(RADIX, dtype=np.uint16)[:, None]) & 1).astype(np.uint8)
    table = np.zeros(shape, np.uint16)
    for guessed, hidden in zip(guesses, secrets, strict=True):
        table *= 3
        table += (guessed[:, None] != hidden).view(np.uint8) + lacks[guessed]
    return table


def _digit_masks(codes: Codes) -> NDArray[np.uint16]:
    masks: NDArray[np.uint16] = np.bitwise_or.reduce(np.uint16(1) << codes, axis=0)
    return masks


def _read_only(codes: Codes) -> Codes:
    """Cached tables are shared between threads, so nobody may write to them."""
    codes = np.ascontiguousarray(codes)
    codes.flags.writeable = False
    return codes
