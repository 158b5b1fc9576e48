"""Choosing a guess where no stored strategy applies."""

from math import perm

import numpy as np
from numpy.random import Generator, default_rng

from engine.digits import Mode
from engine.solver.candidates import Candidates
from engine.solver.codes import RADIX, Codes, all_codes, to_text
from engine.solver.merit import merits

_SAMPLE = 2000
"""A larger set of possible codes is judged by this many of them."""
_BUDGET = 2_400_000
"""Guesses times sampled codes, which is what a choice costs."""
_MAX_GUESSES = 5040
"""The most guesses compared. Up to four digits, that is all of them."""


def improvise(mode: Mode, candidates: Candidates, left: int | None) -> str:
    """Pick the guess of most merit among a few thousand.

    It is never one already tried: that has no merit, and a code that may win always has some.
    """
    count = len(candidates)
    # The sample has to be spread evenly, not unpredictable, and a fixed seed repeats the choice.
    random = default_rng(0)
    secrets = candidates.pick(random.choice(count, min(count, _SAMPLE), replace=False))
    if count <= 2 or left == 1:
        return to_text(secrets, 0)
    guesses = _guesses_to_compare(secrets, random)
    return to_text(guesses, int(merits(mode, guesses, secrets, left).argmax()))


def _guesses_to_compare(secrets: Codes, random: Generator) -> Codes:
    """Possible codes first, so that they win ties; then near misses; then any codes at all."""
    length, count = secrets.shape
    if perm(RADIX, length) <= _MAX_GUESSES:
        return np.hstack([secrets, all_codes(length)])
    share = min(_BUDGET // count, _MAX_GUESSES) // 3
    near = _changed(secrets.take(random.integers(count, size=share), axis=1), random)
    shuffled = random.permuted(np.tile(np.arange(RADIX, dtype=np.uint8), (share, 1)), axis=1)
    return np.ascontiguousarray(np.hstack([secrets[:, :share], near, shuffled.T[:length]]))


def _changed(codes: Codes, random: Generator) -> Codes:
    """Put a random digit at a random position of each code, swapping if the code holds it."""
    length, count = codes.shape
    spots = (random.integers(length, size=count), np.arange(count))
    digits = random.integers(RADIX, size=count, dtype=np.uint8)
    changed = np.where(codes == digits, codes[spots], codes)
    changed[spots] = digits
    return changed
