"""Every answer of a small game, worked out once, and the ways a guess splits a set of codes."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from engine.codes.digits import Mode, answer
from engine.codes.scoring import Answer
from engine.solver.codes import peg_candidates
from engine.solver.codes.digit_codes import WIN, Codes, answer_table, to_text

Numbers = NDArray[np.int64]
"""Codes by their number in the table, or counts of codes."""

_WORD_BITS = 16


class Table:
    """A game in which each of `texts` may be the secret and may be guessed.

    `ids` has a row for each secret, numbering the answers that it gives, and `answer` answers a
    secret and a guess.
    """

    def __init__(
        self, texts: Sequence[str], ids: NDArray[np.integer], answer: Callable[[str, str], Answer]
    ) -> None:
        self.texts = texts
        self.answer = answer
        self.everything = np.arange(len(self.texts))

        # Answers are renumbered without gaps; `WIN`, the lowest, keeps its number. A row is a
        # secret, so that taking a set of secrets copies whole rows.
        occurs = np.zeros(int(ids.max()) + 1, np.bool_)
        occurs[ids] = True
        self.answer_count = int(occurs.sum())
        self._answers = np.ascontiguousarray((occurs.cumsum() - 1).astype(np.uint8)[ids])

        # Each answer is also kept as one bit, so that OR over a set collects a guess's answers.
        word, bit = np.divmod(np.arange(self.answer_count), _WORD_BITS)
        spelt = ((word == np.unique(word)[:, None]) << bit).astype(np.uint16)
        self._bits = np.empty((len(self.texts), len(spelt), len(self.texts)), np.uint16)
        for secret, answers in enumerate(self._answers):
            self._bits[secret] = spelt.take(answers, axis=1)

        random = np.random.default_rng(0)
        self._salt = random.integers(2**62, size=self.answer_count)

    def split(self, codes: Numbers, guess: int) -> list[Numbers]:
        """Group the codes that `guess` does not win against by their answer, largest part first."""
        answers = self._answers[codes, guess]
        parts = [codes[answers == found] for found in sorted(set(answers.tolist()) - {WIN})]
        return sorted(parts, key=len, reverse=True)

    def part_counts(self, codes: Numbers) -> NDArray[np.uint8]:
        """For every guess, how many different answers it can get."""
        seen = np.bitwise_or.reduce(self._bits[codes], axis=0)
        # numpy counts the bits of bytes several times as fast as those of wider numbers.
        halves = np.bitwise_count(seen.view(np.uint8))
        counts: NDArray[np.uint8] = (halves[:, ::2] + halves[:, 1::2]).sum(axis=0, dtype=np.uint8)
        return counts

    def part_sizes(self, codes: Numbers, guesses: Numbers) -> Numbers:
        """For each guess (a row), how many codes give each answer (a column)."""
        cells = self._between(codes, guesses) + np.arange(len(guesses)) * self.answer_count
        sizes = np.bincount(cells.ravel(), minlength=len(guesses) * self.answer_count)
        return sizes.reshape(len(guesses), self.answer_count)

    def fingerprints(self, codes: Numbers, guesses: Numbers) -> Numbers:
        """Hash how each guess splits the codes, without regard to what the digits are called.

        A code is known only by how it would itself split the set. Guesses that mirror each other
        therefore hash alike, and now and then so do two that merely look alike.
        """
        profile = self.part_sizes(codes, codes) @ self._salt
        # Without a step that is not linear, different sums of profiles would often agree.
        profile = (profile ^ (profile >> 29)) * self._salt[WIN]
        prints: Numbers = profile @ self._salt[self._between(codes, guesses)]
        return prints

    def _between(self, codes: Numbers, guesses: Numbers) -> NDArray[np.uint8]:
        answers: NDArray[np.uint8] = self._answers[codes].take(guesses, axis=1)
        return answers


def digits_table(mode: Mode, codes: Codes) -> Table:
    """Make the table of a digit game that is played with `codes`."""
    texts = [to_text(codes, index) for index in range(codes.shape[1])]
    return Table(texts, answer_table(mode, codes, codes).T, partial(answer, mode))


def pegs_table() -> Table:
    """Make the table of the game of pegs."""
    return Table(peg_candidates.CODES, peg_candidates.score_table(), partial(answer, Mode.PEGS))
