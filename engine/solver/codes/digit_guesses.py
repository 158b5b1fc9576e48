"""Choosing a guess at a code of digits where no stored strategy applies."""

from math import perm

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from engine.codes.digits import Mode
from engine.solver.codes.digit_codes import RADIX, WIN, Codes, all_codes, answer_table, to_text
from engine.solver.judging.merit import doubt_of, merits_of_splits

_FEW_CODES = 5040
"""Every guess is compared if a game has at most this many codes, as it has up to four digits."""
_ROUNDS = 4
"""For longer codes, the search compares this many rounds of guesses."""
_ROUND_BUDGET = 600_000
"""The most answers to work out in a round: its guesses times the sampled codes."""
_ROUND_GUESSES = 2000
_KEPT = 20
"""How many of a round's best guesses the next round starts from."""
_BLOCK_CELLS = 2**17
"""Guesses are judged in blocks of this many answers, to keep memory low and numpy calls short."""


def guess_against(mode: Mode, secrets: Codes, left: int | None, random: Generator) -> str:
    """Pick, among a few thousand guesses, the one of most merit against these secrets."""
    if perm(RADIX, len(secrets)) > _FEW_CODES:
        return _climb(mode, secrets, left, random)
    guesses = np.hstack([secrets, all_codes(len(secrets))])  # possible codes first, to win ties
    return to_text(guesses, int(merits(mode, guesses, secrets, left).argmax()))


def merits(mode: Mode, guesses: Codes, secrets: Codes, left: int | None) -> NDArray[np.float64]:
    """Judge each guess against equally likely secrets. More is better, and 0 is useless."""
    count = secrets.shape[1]
    doubt_by_size = doubt_of(np.arange(count + 1))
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
        found.append(merits_of_splits(count, doubt, parts, table[:, 0] == WIN, left))
    return np.concatenate(found)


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
