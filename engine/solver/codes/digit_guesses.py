"""Choosing a guess where no stored strategy applies."""

from math import perm

import numpy as np
from numpy.random import Generator, default_rng

from engine.digits import Mode
from engine.solver.codes.digit_candidates import Candidates
from engine.solver.codes.digit_codes import RADIX, Codes, all_codes, to_text
from engine.solver.judging.merit import merits

_SAMPLE = 2000
"""A larger set of possible codes is judged by this many of them."""
_FEW_CODES = 5040
"""With no more codes than this, which is up to four digits, every guess is compared."""
_ROUNDS = 4
_ROUND_BUDGET = 600_000
"""Guesses times sampled codes, which is what one round costs."""
_ROUND_GUESSES = 2000
_KEPT = 20


def improvise(mode: Mode, candidates: Candidates, left: int | None) -> str:
    """Pick the guess of most merit among a few thousand.

    It is never one already tried: that has no merit, and a code that may win always has some.
    """
    count = len(candidates)
    if count <= 2 or left == 1:
        return to_text(candidates.pick(np.array([0])), 0)
    # The sample has to be spread evenly, not unpredictable, and a fixed seed repeats the choice.
    random = default_rng(0)
    secrets = candidates.pick(random.choice(count, min(count, _SAMPLE), replace=False))
    if perm(RADIX, len(secrets)) > _FEW_CODES:
        return _climb(mode, secrets, left, random)
    guesses = np.hstack([secrets, all_codes(len(secrets))])  # possible codes first, to win ties
    return to_text(guesses, int(merits(mode, guesses, secrets, left).argmax()))


def _climb(mode: Mode, secrets: Codes, left: int | None, random: Generator) -> str:
    """Start from possible codes and random ones, then try small changes to the best so far."""
    length, count = secrets.shape
    width = min(_ROUND_BUDGET // count, _ROUND_GUESSES)
    shuffled = random.permuted(np.tile(np.arange(RADIX, dtype=np.uint8), (width // 2, 1)), axis=1)
    guesses = np.hstack([secrets[:, : width // 2], shuffled.T[:length]])
    for _ in range(_ROUNDS):
        ranking = np.argsort(-merits(mode, guesses, secrets, left), kind="stable")
        best = guesses.take(ranking[:_KEPT], axis=1)
        guesses = np.hstack([best, _changed(np.tile(best, width // _KEPT), random)])
    return to_text(best, 0)


def _changed(codes: Codes, random: Generator) -> Codes:
    """Put a random digit at a random position of each code, swapping if the code holds it."""
    length, count = codes.shape
    spots = (random.integers(length, size=count), np.arange(count))
    digits = random.integers(RADIX, size=count, dtype=np.uint8)
    changed = np.where(codes == digits, codes[spots], codes)
    changed[spots] = digits
    return changed
