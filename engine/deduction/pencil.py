"""Pencil marks packed into integers, since making one puzzle tries thousands of inferences.

Each digit has six bits. The lower five are its *cells*, one for each position. The sixth stands for
the digit itself, so a set of digits is an integer too.
"""

import string
from collections.abc import Iterable
from typing import NamedTuple

from engine.steps import Claim, Marks

MAX_LENGTH = 5
_WIDTH = MAX_LENGTH + 1
_FIRST_CELLS = sum(1 << _WIDTH * digit for digit in range(10))
ALL_DIGITS = _FIRST_CELLS << MAX_LENGTH
_ALL_CELLS = ALL_DIGITS - _FIRST_CELLS
_BITS = {digit: 1 << _WIDTH * int(digit) + MAX_LENGTH for digit in string.digits}


def digit_set(digits: Iterable[str]) -> int:
    """Pack digits, none of them twice, into an integer that stands for their set."""
    return sum(_BITS[digit] for digit in digits)


def list_digits(digits: int, order: str = string.digits) -> tuple[str, ...]:
    """List the digits of a packed set as `order` has them, leaving out any that `order` lacks."""
    return tuple(digit for digit in order if digits & _BITS[digit])


def cells_of(digits: int) -> int:
    """Give every cell of these digits."""
    return digits - (digits >> MAX_LENGTH)


def digits_of(cells: int) -> int:
    """Give the digits that have any of these cells. The addition carries into their sixth bits."""
    return (cells + _ALL_CELLS) & ALL_DIGITS


def column(position: int) -> int:
    """Give every cell of a position, which is counted from 0."""
    return _FIRST_CELLS << position


def cell(digit: str, position: int) -> int:
    """Give the cell of one digit in one position."""
    return 1 << _WIDTH * int(digit) + position


class Pencil(NamedTuple):
    """The pencil marks of a puzzle: all that is known about its code so far."""

    cells: int
    """The cells that are still possible."""
    left: int
    """The digits that still have a cell."""
    known: int
    """The digits known to be in."""
    placed: int
    """The digits whose position the explanation has already stated."""

    @classmethod
    def blank(cls, length: int) -> "Pencil":
        return cls(sum(map(column, range(length))), ALL_DIGITS, 0, 0)

    def strike(self, cells: int) -> "Pencil":
        kept = self.cells & ~cells
        return Pencil(kept, digits_of(kept), self.known, self.placed)

    def rule_out(self, digits: int) -> "Pencil":
        return Pencil(self.cells & ~cells_of(digits), self.left & ~digits, self.known, self.placed)

    def rule_in(self, digits: int) -> "Pencil":
        return Pencil(self.cells, self.left, self.known | digits, self.placed)

    def place(self, cells: int) -> "Pencil":
        """Settle these cells, striking the others of their digits and of their positions."""
        digits = digits_of(cells)
        # The remainder is the sum of the ten digits' cells, which says which positions they take.
        columns = cells % (2**_WIDTH - 1) * _FIRST_CELLS
        kept = self.cells & ~(cells_of(digits) | columns) | cells
        return Pencil(kept, digits_of(kept), self.known | digits, self.placed | digits)

    def assume(self, claim: Claim) -> "Pencil":
        if claim.position:
            return self.place(cell(claim.digit, claim.position - 1))
        return (self.rule_in if claim.is_in else self.rule_out)(_BITS[claim.digit])

    def deny(self, claim: Claim) -> "Pencil":
        if claim.position:
            return self.strike(cell(claim.digit, claim.position - 1))
        return (self.rule_out if claim.is_in else self.rule_in)(_BITS[claim.digit])

    def shows(self, claim: Claim) -> bool:
        """Whether the claim is marked as true already."""
        return self.assume(claim) == self

    def leaves_open(self, claim: Claim) -> bool:
        """Whether the marks have yet to show if the claim is true."""
        if claim.position:
            unplaced = not self.placed & _BITS[claim.digit]
            return unplaced and bool(self.cells & cell(claim.digit, claim.position - 1))
        return bool(self.left & ~self.known & _BITS[claim.digit])

    def marks(self, length: int) -> Marks:
        columns = (list_digits(digits_of(self.cells & column(each))) for each in range(length))
        return Marks(tuple(columns), list_digits(self.known))
