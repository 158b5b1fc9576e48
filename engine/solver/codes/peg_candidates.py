"""The 1,296 codes of pegs, and the score of each against each."""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from engine.digits import Score

KINDS = "123456"
PEGS = 4
CODES = tuple(map("".join, product(KINDS, repeat=PEGS)))
NUMBERS = {code: number for number, code in enumerate(CODES)}
SCORE_IDS = (PEGS + 1) ** 2
"""Every score's id is below this."""


def score_id(score: Score) -> int:
    """Number a score as `score_table` does. The winning score gets `codes.WIN`."""
    return (PEGS - score.exact) * (PEGS + 1) + score.misplaced


def score_of(secret: str, guess: str) -> Score:
    """Look one score up."""
    moved, misplaced = divmod(int(score_table()[NUMBERS[secret], NUMBERS[guess]]), PEGS + 1)
    return Score(PEGS - moved, misplaced)


@cache
def score_table() -> NDArray[np.uint8]:
    """The score's id for every pair of codes, whichever of them is the secret: 1.7 MB."""
    pegs = np.array(list(product(range(len(KINDS)), repeat=PEGS)), np.uint8).T
    exact = np.zeros((len(CODES), len(CODES)), np.uint8)
    shared = np.zeros_like(exact)
    for position in pegs:
        exact += position[:, None] == position
    for kind in range(len(KINDS)):
        held = (pegs == kind).sum(axis=0, dtype=np.uint8)
        shared += np.minimum(held[:, None], held)
    table = np.asarray((PEGS - exact) * (PEGS + 1) + shared - exact, np.uint8)
    table.flags.writeable = False  # threads share it
    return table
