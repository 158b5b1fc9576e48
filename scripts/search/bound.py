"""A branch and bound search over sets of codes. A "floor" is a cost that nothing can beat."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine.solver.codes.digit_codes import WIN
from scripts.search.goals import IMPOSSIBLE, Goal
from scripts.search.table import Numbers

_TYPICAL_GUESSES = {1: 1.0, 2: 1.5, 4: 1.87, 10: 2.33, 40: 3.02, 180: 3.68, 1440: 4.5}
"""The mean guesses that a set of each size tends to need. Only used to rank guesses."""
_SMALL_SET = 40
_SMALL_SET_GUESSES = 600
"""For a small set, only this many guesses, those with the most parts, are ranked."""


@dataclass(slots=True)
class _Result:
    cost: int
    guess: int | None = None
    """The guess that achieves `cost`. Until one is found, `cost` is only a floor."""


class Search:
    """Finds cheap strategies for a goal.

    `widths` says how many guesses to try, by the number of guesses left. Without it the search
    tries them all, and its result is the optimum.
    """

    def __init__(self, goal: Goal, allowance: int, widths: Mapping[int, int] | None = None) -> None:
        self.table = goal.table
        self._goal = goal
        self._widths = widths
        self._floors = [goal.floor_by_size(left) for left in range(allowance + 1)]
        self._results: dict[tuple[int, bytes], _Result] = {}
        sizes = np.arange(len(self.table.texts) + 1)
        known, means = zip(*_TYPICAL_GUESSES.items(), strict=True)
        typical = sizes * np.interp(np.log(np.maximum(sizes, 1)), np.log(known), means)
        # Whole numbers rank alike on every machine, so the files come out the same.
        self._typical = np.rint(typical * 1000).astype(np.int64)

    def cost(self, codes: Numbers, left: int, limit: int = IMPOSSIBLE) -> int:
        """Give the least cost found for `codes` if it is under `limit`, or else a floor."""
        result = self._known(codes, left)
        if result.guess is None and result.cost < limit:
            self._improve(result, codes, left, limit)
        return result.cost

    def guess(self, codes: Numbers, left: int) -> int | None:
        """Give the guess that achieves `cost`, or None if the goal cannot be met."""
        return self._known(codes, left).guess if self.cost(codes, left) < IMPOSSIBLE else None

    def _known(self, codes: Numbers, left: int) -> _Result:
        """Recall what is known of a set, starting from what can be seen without a search."""
        floor = int(self._floors[left][len(codes)])
        if len(codes) <= 2 or left == 1:
            return _Result(floor, int(codes[0]))
        key = (left, codes.astype(np.uint16).tobytes())
        if key not in self._results:
            floors = self._goal.floor_by_guess(codes, left)
            best = int(floors.argmin())
            self._results[key] = _Result(max(floor, int(floors[best])), best if left == 2 else None)
        return self._results[key]

    def _improve(self, result: _Result, codes: Numbers, left: int, limit: int) -> None:
        for guess, floor in self._promising(codes, left, limit):
            if floor < limit and (cost := self._cost_of(guess, codes, left, floor, limit)) < limit:
                limit, result.guess = cost, guess
                if cost <= result.cost:
                    break
        result.cost = limit

    def _cost_of(self, guess: int, codes: Numbers, left: int, floor: int, limit: int) -> int:
        """Raise the floor of a guess part by part, until it is the cost or reaches `limit`."""
        parts = [part for part in self.table.split(codes, guess) if len(part) > 2]
        # The parts' floors are cheap to find, and often reach the limit without any search.
        floors = []
        for part in parts:
            floors.append(self._known(part, left - 1).cost)
            floor += floors[-1] - int(self._floors[left - 1][len(part)])
            if floor >= limit:
                return floor
        for part, part_floor in zip(parts, floors, strict=True):
            others = floor - part_floor
            floor = others + self.cost(part, left - 1, limit - others)
            if floor >= limit:
                break
        return floor

    def _promising(self, codes: Numbers, left: int, limit: int) -> list[tuple[int, int]]:
        """List the guesses worth trying, each with its floor, likeliest first."""
        guesses = np.flatnonzero(self._goal.floor_by_guess(codes, left) < limit)
        if self._widths and len(codes) <= _SMALL_SET and len(guesses) > _SMALL_SET_GUESSES:
            parts = self.table.part_counts(codes)
            parts[codes] += 1  # the chance to win is worth a part
            guesses = guesses[np.argsort(~parts[guesses], kind="stable")[:_SMALL_SET_GUESSES]]

        sizes = self.table.part_sizes(codes, guesses)
        sizes[:, WIN] = 0
        floors = self._goal.step_cost(len(codes)) + self._floors[left - 1][sizes].sum(axis=1)
        useful = np.flatnonzero((floors < limit) & (sizes.max(axis=1) < len(codes)))
        ranked = useful[np.argsort(self._typical[sizes[useful]].sum(axis=1), kind="stable")]
        if self._widths and len(ranked) > 1:
            prints = self.table.fingerprints(codes, guesses[ranked])
            _, firsts = np.unique(prints, return_index=True)
            ranked = ranked[np.sort(firsts)[: self._widths[left]]]
        return list(zip(guesses[ranked].tolist(), floors[ranked].tolist(), strict=True))
