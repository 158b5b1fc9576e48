"""Looking ahead to the end of the game, once few words fit."""

from collections.abc import Sequence
from math import log2
from string import ascii_lowercase
from typing import NamedTuple

from engine.solver.judging.merit import WIN_BITS
from engine.solver.words.candidates import Candidates

_BREADTH = 3
"""How many letters the search tries at each turn, besides the likeliest whole word."""
_EFFORT = 400
"""After looking at this many words, the search tries one letter a turn, which bounds its time."""
_LOSS = 10
"""What running out of guesses costs, in guesses."""

Rows = tuple[int, ...]


class _Move(NamedTuple):
    guess: str
    parts: list[tuple[Rows, int]]
    """For each answer that does not win, the words left and the positions still hidden."""


def search(words: Candidates, left: int | None, sayable: Sequence[bool]) -> str:
    """Find the guess with the lowest expected cost, among two or more words.

    A word that is not `sayable` has to be spelt out by letters.
    """
    return _Search(words, sayable).best(tuple(range(len(words))), words.hidden, left)[1]


class _Search:
    """A search for the least cost: the guesses that each word takes, times its weight, summed."""

    def __init__(self, words: Candidates, sayable: Sequence[bool]) -> None:
        self.weights: list[int] = words.weights.tolist()
        self.sayable = {row: words.word(row) for row in range(len(words)) if sayable[row]}
        self.places: dict[str, list[int]] = {
            letter: places.tolist()
            for letter, places in zip(ascii_lowercase, words.places(), strict=True)
            if places.any()
        }
        self.known: dict[tuple[Rows, int, int | None], int] = {}
        self.effort = 0

    def best(self, rows: Rows, hidden: int, left: int | None) -> tuple[int, str]:
        later = None if left is None else left - 1
        now, found = self._weight(rows), None
        for move in self._moves(rows, hidden):
            # At best a part's likeliest word takes one guess more, and the others two.
            floors = [
                2 * self._weight(part) - max(self.weights[row] for row in part)
                for part, _ in move.parts
            ]
            cost = now + sum(floors)
            for (part, still_hidden), floor in zip(move.parts, floors, strict=True):
                if found and cost >= found[0]:
                    break
                cost += self._cost(part, still_hidden, later) - floor
            if not found or cost < found[0]:
                found = cost, move.guess
        assert found  # two different words differ in some letter
        return found

    def _cost(self, rows: Rows, hidden: int, left: int | None) -> int:
        if left == 0:
            return _LOSS * self._weight(rows) + self._cost(rows, hidden, None)
        if len(rows) == 1:
            return self._cost_of_one(rows[0], hidden, left)
        if (key := (rows, hidden, left)) not in self.known:
            self.known[key] = self.best(rows, hidden, left)[0]
        return self.known[key]

    def _cost_of_one(self, row: int, hidden: int, left: int | None) -> int:
        if row in self.sayable:
            return self.weights[row]
        guesses = sum(places[row] & hidden != 0 for places in self.places.values())
        return self.weights[row] * (guesses + _LOSS * (left is not None and guesses > left))

    def _moves(self, rows: Rows, hidden: int) -> list[_Move]:
        self.effort += len(rows)
        moves = self._letters(rows, hidden, _BREADTH if self.effort < _EFFORT else 1)
        if sayable := [row for row in rows if row in self.sayable]:
            likeliest = max(sayable, key=self.weights.__getitem__)
            others = tuple(row for row in rows if row != likeliest)
            moves.append(_Move(self.sayable[likeliest], [(others, hidden)]))
        return moves

    def _letters(self, rows: Rows, hidden: int, count: int) -> list[_Move]:
        """List the letters that tell most about these words, the best first."""
        ranked = []
        for letter, places in self.places.items():
            weights: dict[int, int] = {}
            for row in rows:
                weights[places[row]] = weights.get(places[row], 0) + self.weights[row]
            if len(weights) > 1:
                doubt = sum(weight * log2(weight) for weight in weights.values())
                ranked.append((round(doubt - WIN_BITS * weights.get(hidden, 0), 6), letter))
        return [self._split(letter, rows, hidden) for _, letter in sorted(ranked)[:count]]

    def _split(self, letter: str, rows: Rows, hidden: int) -> _Move:
        parts: dict[int, list[int]] = {}
        for row in rows:
            parts.setdefault(hidden & ~self.places[letter][row], []).append(row)
        return _Move(letter, [(tuple(part), rest) for rest, part in parts.items() if rest])

    def _weight(self, rows: Rows) -> int:
        return sum(self.weights[row] for row in rows)
