"""`Candidates` for pegs, whose 1,296 codes are few enough to score each against each."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from itertools import product
from random import Random
from typing import Self

import numpy as np
from numpy.typing import NDArray

from engine.codes.digits import Mode
from engine.codes.scoring import Answer, Score
from engine.solver.codes.digit_codes import WIN
from engine.solver.judging.merit import WIN_BITS
from engine.steps import Claim

KINDS = Mode.PEGS.traits.alphabet
PEGS = 4
CODES = tuple(map("".join, product(KINDS, repeat=PEGS)))
_NUMBERS = {code: number for number, code in enumerate(CODES)}
_SCORE_IDS = (PEGS + 1) ** 2
"""Every score's id is below this."""


@dataclass(frozen=True, slots=True, eq=False)
class PegCandidates:
    """A set of codes, each held as its index in `CODES`."""

    numbers: NDArray[np.int64]

    @classmethod
    def every_code(cls) -> Self:
        return cls(np.arange(len(CODES)))

    def __len__(self) -> int:
        return len(self.numbers)

    def narrow(self, guess: str, answer: Answer) -> Self:
        assert isinstance(answer, Score)
        score_id = (PEGS - answer.exact) * (PEGS + 1) + answer.misplaced
        return type(self)(self.numbers[self._score_ids(guess) == score_id])

    def part_sizes(self, guess: str) -> NDArray[np.int64]:
        sizes = np.bincount(self._score_ids(guess))
        return sizes[sizes > 0]

    def first(self) -> str:
        return CODES[int(self.numbers[0])]

    def codes(self) -> list[str]:
        return [CODES[number] for number in self.numbers.tolist()]

    def facts(self) -> set[Claim]:
        codes = self.codes()
        claims = [Claim(kind, kind in codes[0]) for kind in KINDS]
        claims += (Claim(kind, position=at + 1) for at, kind in enumerate(codes[0]))
        return {claim for claim in claims if all(map(claim.is_true_of, codes))}

    def draw(self, random: Random, tried: Collection[str]) -> str:
        return random.choice([code for code in self.codes() if code not in tried])

    def improvise(self, left: int | None) -> str:
        """Compare all 1,296 guesses. Of those with the most merit, prefer a possible code."""
        cells = score_table()[self.numbers] + np.arange(len(CODES)) * _SCORE_IDS
        counts = np.bincount(cells.ravel(), minlength=len(CODES) * _SCORE_IDS)
        sizes = counts.reshape(len(CODES), _SCORE_IDS)
        can_win = sizes[:, WIN] > 0
        # This ranks all the guesses at once as `merit` would. Rounding lets equal splits tie.
        doubt = (sizes * np.log2(np.maximum(sizes, 1))).sum(axis=1)
        ranks = [~can_win, np.round(doubt - WIN_BITS * can_win, 6)]
        if left == 2:
            ranks.append(-np.count_nonzero(sizes, axis=1))
        return CODES[int(np.lexsort(ranks)[0])]

    def _score_ids(self, guess: str) -> NDArray[np.uint8]:
        return np.asarray(score_table()[_NUMBERS[guess], self.numbers])


@cache
def score_table() -> NDArray[np.uint8]:
    """Give an id to the score of every pair of codes, whichever is the secret. It takes 1.7 MB.

    The winning score's id is `WIN`.
    """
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
