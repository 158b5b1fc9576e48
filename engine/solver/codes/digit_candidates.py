"""`Candidates` for codes of different digits, of which there may be millions."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Self

import numpy as np
from numpy.typing import NDArray

from engine.codes.digits import Mode
from engine.codes.scoring import Answer, Clue, Score
from engine.solver.codes.digit_codes import (
    RADIX,
    Codes,
    digit_sets,
    names_positions,
    orderings,
    to_text,
)
from engine.solver.codes.digit_guesses import guess_against
from engine.steps import Claim

_SAMPLE = 2000
"""A larger set of possible codes is judged by this many of them."""
_ABSENT = np.uint8(RADIX)
"""The rank of a digit in a set that lacks it. No ordering holds this number."""


@dataclass(frozen=True, slots=True, eq=False)
class DigitCandidates:
    """A set of codes, held as a grid of digit sets against orderings.

    Position `p` of the code at `fits[s, o]` is `sets[orders[p, o], s]`. A code costs one byte and
    is never spelt out just to be tested: the guess is translated into each digit set instead.
    """

    mode: Mode
    sets: Codes
    ranks: Codes
    """For each digit (a row) and each digit set (a column), the digit's index in that set."""
    orders: Codes
    fits: NDArray[np.bool_]

    @classmethod
    def every_code(cls, mode: Mode, length: int) -> Self:
        sets, orders = digit_sets(length), orderings(length)
        ranks = np.full((RADIX, sets.shape[1]), _ABSENT)
        ranks[sets, np.arange(sets.shape[1])] = np.arange(length)[:, None]
        return cls(mode, sets, ranks, orders, np.ones((sets.shape[1], orders.shape[1]), np.bool_))

    def __len__(self) -> int:
        return int(np.count_nonzero(self.fits))

    def narrow(self, guess: str, answer: Answer) -> Self:
        ranks = self._ranks_of(guess)
        present = ranks != _ABSENT
        # Which digits a code holds settles half of the answer, for a whole row at a time.
        if isinstance(answer, Score):
            (rows,) = (present.sum(axis=0) == answer.exact + answer.misplaced).nonzero()
        else:
            expected = np.array([clue is not Clue.WRONG for clue in answer])
            (rows,) = (present == expected[:, None]).all(axis=0).nonzero()
        fits, in_place = self.fits.take(rows, axis=0), self._in_place(ranks.take(rows, axis=1))
        if isinstance(answer, Score):
            exact = np.zeros(fits.shape, np.uint8)
            for matches in in_place:
                exact += matches.view(np.uint8)
            fits &= exact == answer.exact
        else:
            for clue, matches in zip(answer, in_place, strict=True):
                fits &= matches if clue is Clue.CORRECT else ~matches

        # Dropping the orderings that no code has any more costs a copy, so wait until most can go.
        orders, alive = self.orders, fits.any(axis=0)
        if np.count_nonzero(alive) * 4 < len(alive):
            (columns,) = alive.nonzero()
            orders, fits = orders.take(columns, axis=1), fits.take(columns, axis=1)
        sets, ranks = self.sets.take(rows, axis=1), self.ranks.take(rows, axis=1)
        return replace(self, sets=sets, ranks=ranks, orders=orders, fits=fits)

    def pick(self, numbers: NDArray[np.int64]) -> Codes:
        """Give the codes at these indexes of the set, each from 0 to `len(self) - 1`."""
        rows, columns = np.divmod(np.flatnonzero(self.fits)[numbers], self.fits.shape[1])
        return np.ascontiguousarray(self.sets[self.orders[:, columns], rows])

    def first(self) -> str:
        # `pick` would index every code first, which takes 29 MB at nine digits.
        row, column = divmod(int(self.fits.argmax()), self.fits.shape[1])
        return to_text(self.sets[self.orders[:, column]], row)

    def codes(self) -> list[str]:
        picked = self.pick(np.arange(len(self)))
        return [to_text(picked, at) for at in range(picked.shape[1])]

    def facts(self) -> set[Claim]:
        held = self.ranks[:, self.fits.any(axis=1)] != _ABSENT
        found = {Claim(str(d), bool(row[0])) for d, row in enumerate(held) if all(row == row[0])}
        # If all the codes agree on a position, they agree with the first.
        first = self.first()
        for at, matches in enumerate(self._in_place(self._ranks_of(first))):
            if not (self.fits & ~matches).any():
                found.add(Claim(first[at], position=at + 1))
        return found

    def draw(self, random: Random, tried: Collection[str]) -> str:
        # Drawing one code more than were tried, or else every code, is sure to find an untried one.
        numbers = random.sample(range(len(self)), min(len(self), len(tried) + 1))
        drawn = self.pick(np.array(numbers))
        return next(code for i in range(len(numbers)) if (code := to_text(drawn, i)) not in tried)

    def improvise(self, left: int | None) -> str:
        # The sample need only be spread evenly, and a fixed seed makes the choice repeatable.
        random, count = np.random.default_rng(0), len(self)
        secrets = self.pick(random.choice(count, min(count, _SAMPLE), replace=False))
        return guess_against(self.mode, secrets, left, random)

    def part_sizes(self, guess: str) -> NDArray[np.int64]:
        ranks = self._ranks_of(guess)
        # An answer is the absent digits, which a whole row shares, and the matching positions.
        # A score counts each kind; clues also say which, so there each position is a binary figure.
        base, kind = (2, np.uint16) if names_positions(self.mode) else (1, np.uint8)
        weights = base ** np.arange(len(guess))
        absences, span = weights @ (ranks == _ABSENT), int(weights.sum()) + 1
        labels = np.zeros(self.fits.shape, kind)
        for matches in self._in_place(ranks):
            if base > 1:
                labels *= kind(base)
            labels += matches.view(np.uint8)
        sizes = np.zeros((span, span), np.int64)
        for absent, row, fits in zip(absences, labels, self.fits, strict=True):
            sizes[absent] += np.bincount(row.compress(fits), minlength=span)
        return sizes[sizes > 0]

    def _ranks_of(self, guess: str) -> Codes:
        """For each position of the guess and each digit set, where the set has that digit."""
        return self.ranks.take([int(digit) for digit in guess], axis=0)

    def _in_place(self, ranks: Codes) -> Iterator[NDArray[np.bool_]]:
        """For each position, the grid of codes that have the guessed digit there."""
        for rank, order in zip(ranks, self.orders, strict=True):
            yield rank[:, None] == order
