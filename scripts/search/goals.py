"""What a search minimises, and what can be said about a set of codes without searching it."""

from abc import ABC, abstractmethod

import numpy as np

from scripts.search.table import Numbers, Table

IMPOSSIBLE = 10**6
"""A cost above any real one."""


class Goal(ABC):
    """A cost that adds up over the parts of a split."""

    def __init__(self, table: Table) -> None:
        self.table = table

    @abstractmethod
    def step_cost(self, count: int) -> int:
        """What one guess at `count` codes costs, apart from what follows it."""

    @abstractmethod
    def floor_by_size(self, left: int) -> Numbers:
        """For each size of set, a cost that no strategy beats with `left` guesses."""

    @abstractmethod
    def floor_by_guess(self, codes: Numbers, left: int) -> Numbers:
        """For each guess, a cost that nothing starting with it beats. Exact when `left` is 2."""

    def _capacity(self, guesses: int) -> int:
        """The most codes that so many guesses could break, if every answer always occurred."""
        return sum((self.table.answer_count - 1) ** depth for depth in range(guesses))


class FewestGuesses(Goal):
    """The guesses used in all, while breaking every code within the allowance."""

    def step_cost(self, count: int) -> int:
        return count

    def floor_by_size(self, left: int) -> Numbers:
        sizes = np.arange(len(self.table.texts) + 1)
        # Each guess is paid for by every code that the earlier ones cannot have broken.
        floor = np.zeros_like(sizes)
        for made in range(left):
            floor += np.maximum(sizes - self._capacity(made), 0)
        return np.where(sizes > self._capacity(left), IMPOSSIBLE, floor)

    def floor_by_guess(self, codes: Numbers, left: int) -> Numbers:
        # At best one code of each part falls to the second guess, and the others to the third.
        parts = self.table.part_counts(codes).astype(np.int64)
        floor = 3 * len(codes) - parts
        floor[codes] -= 1
        return np.where(parts == len(codes), floor, IMPOSSIBLE) if left == 2 else floor


class FewestLosses(Goal):
    """The codes still unbroken when the allowance runs out."""

    def step_cost(self, count: int) -> int:
        return 0

    def floor_by_size(self, left: int) -> Numbers:
        return np.maximum(np.arange(len(self.table.texts) + 1) - self._capacity(left), 0)

    def floor_by_guess(self, codes: Numbers, left: int) -> Numbers:
        parts = self.table.part_counts(codes).astype(np.int64)
        return np.maximum(len(codes) - parts * self._capacity(left - 1), 0)
