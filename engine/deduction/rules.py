"""The inferences that a person can make at a glance, from one clue or from the marks alone."""

import string
from abc import ABC, abstractmethod
from collections.abc import Callable
from copy import copy
from typing import Final, Self

from engine.codes.scoring import Score
from engine.deduction import sentences as say
from engine.deduction.pencil import (
    ALL_DIGITS,
    Pencil,
    cell,
    cells_of,
    column,
    digit_set,
    digits_of,
    list_digits,
)
from engine.phrases import Phrase
from engine.steps import Line

CLASH: Final = Pencil(0, 0, 0, 0)
"""A rule returns this for marks that contradict it, which only a false supposition leads to."""
_NAMED_POSITIONS = 2
"""Up to so many digits get a sentence each, which names the position. More share a sentence."""


class Rule(ABC):
    """One inference, which can be tried on any marks."""

    clues: frozenset[int] = frozenset()
    """The numbers of the clues that the rule uses."""
    ignored = 0
    """Digits about which the rule draws no negative conclusion, as nothing would come of it."""

    @abstractmethod
    def apply(self, marks: Pencil) -> Pencil | None:
        """Give the marks with what follows added, or `CLASH`, or None if nothing new follows."""

    @abstractmethod
    def tell(self, before: Pencil, after: Pencil) -> list[Line]:
        """Give the sentences that explain how the rule turned the marks `before` into `after`."""

    def can_never_apply(self, marks: Pencil) -> bool:
        """Whether no further marks could make the rule apply."""
        return False

    def ignoring(self, digits: int) -> Self:
        narrower = copy(self)
        narrower.ignored |= digits
        return narrower


class Count(Rule):
    """Exactly `count` digits are of some sort, such as being in the right place in a clue.

    If that many are known to be, no other is. If only that many can be, they all are.
    """

    count: int
    order: str = string.digits
    """The order in which to list digits."""

    @abstractmethod
    def bounds(self, marks: Pencil) -> tuple[int, int]:
        """Give the digits that surely count, and those that may count, the sure ones included."""

    @abstractmethod
    def settle(self, marks: Pencil, digits: int, are: bool) -> Pencil:
        """Mark that these digits are of the sort that is counted, or that they are not."""

    @abstractmethod
    def reading(self) -> Phrase:
        """Say what is counted."""

    @abstractmethod
    def conclusion(self, digits: say.Digits, are: bool) -> Line:
        """Say what `settle` marks."""

    def apply(self, marks: Pencil) -> Pencil | None:
        sure, possible = self.bounds(marks)
        least, most = sure.bit_count(), possible.bit_count()
        if least < self.count < most:
            return None
        if least > self.count or most < self.count:
            return CLASH
        are = most == self.count
        news = possible & ~sure & ~(0 if are else self.ignored)
        return self.settle(marks, news, are) if news else None

    def can_never_apply(self, marks: Pencil) -> bool:
        sure, possible = self.bounds(marks)
        return sure == possible

    def tell(self, before: Pencil, after: Pencil) -> list[Line]:
        sure, possible = (list_digits(digits, self.order) for digits in self.bounds(before))
        if after is CLASH:
            clash = say.too_many(sure) if len(sure) > self.count else say.too_few(possible)
            return [(self.reading(), clash)]
        are = len(possible) == self.count
        evidence = (say.only(possible),) if are else (say.found(sure),) if sure else ()
        skipped = (*sure, *(() if are else list_digits(self.ignored)))
        conclusion = self.conclusion(tuple(d for d in possible if d not in skipped), are)
        return [(self.reading(), *evidence, *conclusion, *self.consequences(before, after))]

    def consequences(self, before: Pencil, after: Pencil) -> Line:
        """Say what else the marks now show."""
        return crowded_out(before, after)


class Among(Count):
    """Exactly `count` of `digits` are in the code."""

    digits: int

    def bounds(self, marks: Pencil) -> tuple[int, int]:
        return marks.known & self.digits, marks.left & self.digits

    def settle(self, marks: Pencil, digits: int, are: bool) -> Pencil:
        return marks.rule_in(digits) if are else marks.rule_out(digits)

    def conclusion(self, digits: say.Digits, are: bool) -> Line:
        return (say.so_in(digits) if are else say.so_out(digits),)

    def consequences(self, before: Pencil, after: Pencil) -> Line:
        return ()


class Length(Among):
    """As many of the ten digits are in the code as it has positions."""

    def __init__(self, length: int) -> None:
        self.digits, self.count = ALL_DIGITS, length

    def reading(self) -> Phrase:
        return say.code_length(self.count)


class Inside(Among):
    """A score's two numbers add up to how many of the guess's digits are in the code."""

    def __init__(self, number: int, guess: str, score: Score) -> None:
        self.clues, self.guess, self.score = frozenset({number}), guess, str(score)
        self.digits, self.count, self.order = digit_set(guess), sum(score), guess

    def reading(self) -> Phrase:
        return say.has(self.guess, self.score, self.count)

    def tell(self, before: Pencil, after: Pencil) -> list[Line]:
        if after is CLASH or 0 < self.count < len(self.guess):
            return super().tell(before, after)
        return [((say.all_in if self.count else say.none_in)(self.guess, self.score),)]


class Outside(Among):
    """The rest of the code's digits are ones that the guess does not have."""

    def __init__(self, number: int, guess: str, score: Score) -> None:
        self.clues, self.guess, self.score = frozenset({number}), guess, str(score)
        self.digits, self.count = ALL_DIGITS & ~digit_set(guess), len(guess) - sum(score)

    def reading(self) -> Phrase:
        return say.lacks(self.guess, self.score, self.count)


class _Placing(Count):
    """A count that depends on where the guess has its digits."""

    def __init__(self, number: int, guess: str, score: Score, count: int) -> None:
        self.clues, self.guess, self.score = frozenset({number}), guess, str(score)
        self.digits, self.count, self.order = digit_set(guess), count, guess
        self.cells = sum(cell(digit, position) for position, digit in enumerate(guess))

    def _each(self, sentence: Callable[[str, int], Phrase], digits: say.Digits) -> Line:
        return tuple(sentence(digit, self.guess.index(digit) + 1) for digit in digits)

    def _not_there(self, digits: say.Digits) -> Line:
        if len(digits) > _NAMED_POSITIONS:
            return (say.so_not_there(digits, self.guess),)
        return self._each(say.so_not_at, digits)


class Exact(_Placing):
    """A score's first number counts the digits that are where the guess has them."""

    def __init__(self, number: int, guess: str, score: Score) -> None:
        super().__init__(number, guess, score, score.exact)

    def bounds(self, marks: Pencil) -> tuple[int, int]:
        possible = digits_of(marks.cells & self.cells)
        return possible & marks.placed, possible

    def settle(self, marks: Pencil, digits: int, are: bool) -> Pencil:
        cells = self.cells & cells_of(digits)
        return marks.place(cells) if are else marks.strike(cells)

    def reading(self) -> Phrase:
        return say.exact(self.guess, self.score, self.count)

    def conclusion(self, digits: say.Digits, are: bool) -> Line:
        if are:
            return self._each(say.so_at, digits)
        # After "none of its digits is in the right place", a list would only repeat that.
        return self._not_there(digits) if self.count or self.ignored or len(digits) == 1 else ()


class Misplaced(_Placing):
    """A score's second number counts the guess's digits that are elsewhere in the code."""

    def __init__(self, number: int, guess: str, score: Score) -> None:
        super().__init__(number, guess, score, score.misplaced)
        self._elsewhere = cells_of(self.digits) & ~self.cells

    def bounds(self, marks: Pencil) -> tuple[int, int]:
        possible = digits_of(marks.cells & self._elsewhere)
        sure = possible & marks.known & ~digits_of(marks.cells & self.cells)
        # A known digit may count as misplaced until the explanation has stated its position.
        # Otherwise a sentence could rely on something that the reader was never told.
        return sure, possible | self.digits & marks.known & ~marks.placed

    def settle(self, marks: Pencil, digits: int, are: bool) -> Pencil:
        if are:
            return marks.rule_in(digits).strike(self.cells & cells_of(digits))
        return marks.strike(self._elsewhere & cells_of(digits))

    def reading(self) -> Phrase:
        return say.misplaced(self.guess, self.score, self.count)

    def conclusion(self, digits: say.Digits, are: bool) -> Line:
        if are:
            return say.so_in(digits), *self._not_there(digits)
        if len(digits) > _NAMED_POSITIONS:
            return (say.so_there_or_out(digits, self.guess),)
        return self._each(say.so_at_or_out, digits)


class LastDigit(Rule):
    """A position with one digit left holds that digit."""

    def __init__(self, position: int) -> None:
        self._number, self._column = position + 1, column(position)

    def apply(self, marks: Pencil) -> Pencil | None:
        cells = marks.cells & self._column
        if cells.bit_count() > 1 or digits_of(cells) & marks.placed:
            return None
        return marks.place(cells) if cells else CLASH

    def can_never_apply(self, marks: Pencil) -> bool:
        return bool(digits_of(marks.cells & self._column) & marks.placed)

    def tell(self, before: Pencil, after: Pencil) -> list[Line]:
        if after is CLASH:
            return [(say.no_digit(self._number),)]
        [digit] = list_digits(after.placed & ~before.placed)
        return [(say.last_digit(digit, self._number),)]


class LastPosition(Rule):
    """A digit that is in, and has one position left, is in that position."""

    def __init__(self, digit: str) -> None:
        self._digit, self._bit = digit, digit_set(digit)

    def apply(self, marks: Pencil) -> Pencil | None:
        if not self._bit & marks.known or self._bit & marks.placed:
            return None
        cells = marks.cells & cells_of(self._bit)
        if cells.bit_count() > 1:
            return None
        return marks.place(cells) if cells else CLASH

    def can_never_apply(self, marks: Pencil) -> bool:
        return not self._bit & marks.left & ~marks.placed

    def tell(self, before: Pencil, after: Pencil) -> list[Line]:
        if after is CLASH:
            return [(say.no_position(self._digit),)]
        position = ((after.cells & cells_of(self._bit)) // cell(self._digit, 0)).bit_length()
        return [(say.last_position(self._digit, position), *crowded_out(before, after))]


def crowded_out(before: Pencil, after: Pencil) -> Line:
    """Name the digits, if any, that have lost their last position and are not known to be in."""
    digits = list_digits(before.left & ~after.left & ~after.known)
    return (say.crowded_out(digits),) if digits else ()
