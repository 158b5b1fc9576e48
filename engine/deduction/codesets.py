"""Exact answers about a puzzle: which codes fit its clues, and how hard it is.

A set of codes is an integer with one bit for each code, so that even the 30,240 codes of five
digits are filtered by one `&`.
"""

import string
from collections.abc import Iterable, Sequence
from functools import cache, reduce
from itertools import combinations, cycle, permutations
from math import perm
from operator import and_, or_

from engine.codes.scoring import Score
from engine.steps import Claim

Clues = Sequence[tuple[str, Score]]
"""Guesses, each with its score."""


class CodeSets:
    """Works out sets of codes, for puzzles of one length."""

    def __init__(self, length: int) -> None:
        self.everything = (1 << perm(10, length)) - 1
        text = "".join(map("".join, permutations(string.digits, length)))
        self._at = [
            {digit: _where(text[position::length], digit) for digit in string.digits}
            for position in range(length)
        ]
        self._holding = {d: reduce(or_, (at[d] for at in self._at)) for d in string.digits}

    def fitting(self, guess: str, given: Score) -> int:
        """Give the set of codes that give `guess` this score."""
        exact = self._in_exactly(
            given.exact, (at[d] for at, d in zip(self._at, guess, strict=True))
        )
        return exact & self._in_exactly(sum(given), (self._holding[d] for d in guess))

    def where(self, claim: Claim) -> int:
        """Give the set of codes of which a claim is true."""
        if claim.position:
            return self._at[claim.position - 1][claim.digit]
        holding = self._holding[claim.digit]
        return holding if claim.is_in else self.everything ^ holding

    def only_code(self, codes: int) -> str | None:
        """Give the code in a set, or None unless there is just one."""
        if codes.bit_count() != 1:
            return None
        return "".join(digit for at in self._at for digit in at if at[digit] & codes)

    def marks_can_solve(self, together: int, clues: Sequence[int], code: str) -> bool:
        """Whether pencil marks reach `code`, if each step may use `together` clues at once.

        A step here makes every mark that follows, however hard it would be to see. So if this
        fails, any solution needs more clues at once. `clues` holds the codes that fit each clue.
        """
        # Each doubt is a set of wrong codes that one mark would remove.
        doubts = [self.everything ^ self._holding[digit] for digit in code]
        for at, right in zip(self._at, code, strict=True):
            doubts += (codes for digit, codes in at.items() if digit != right)
        groups = [reduce(and_, group) for group in combinations(clues, together)]
        groups.sort(key=int.bit_count)
        marked, idle = self.everything, 0
        for group in cycle(groups):
            codes = group & marked
            remaining = []
            for doubt in doubts:
                if doubt & codes:
                    remaining.append(doubt)
                else:
                    marked ^= marked & doubt
            idle = idle + 1 if len(remaining) == len(doubts) else 1
            doubts = remaining
            if not doubts or idle >= len(groups):
                break
        return not doubts

    def _in_exactly(self, count: int, sets: Iterable[int]) -> int:
        """Find the codes that are in exactly `count` of at most seven sets, by adding in binary."""
        ones = twos = fours = 0
        for codes in sets:
            carry = ones & codes
            ones ^= codes
            fours |= twos & carry
            twos ^= carry
        found = self.everything
        for weight, plane in ((1, ones), (2, twos), (4, fours)):
            found &= plane if count & weight else self.everything ^ plane
        return found


@cache
def code_sets(length: int) -> CodeSets:
    """Give the `CodeSets` for a length, which is built once and takes 250 kB for five digits."""
    return CodeSets(length)


def _where(column: str, digit: str) -> int:
    bits = "".join("1" if each == digit else "0" for each in string.digits)
    return int(column.translate(str.maketrans(string.digits, bits)), 2)
