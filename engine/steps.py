"""What an explanation is made of. Clues and positions are numbered from 1, as players see them."""

from dataclasses import dataclass

from engine.phrases import Phrase

Line = tuple[Phrase, ...]
"""The sentences of one inference, which belong on one line."""


class Supposed(tuple[Phrase, ...]):
    """A `Line` that holds only under the supposition above it."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Marks:
    """Pencil marks: the digits still possible in each position, and those known to be in."""

    positions: tuple[tuple[str, ...], ...]
    known: tuple[str, ...]

    @property
    def out(self) -> tuple[str, ...]:
        """The digits that have no position left."""
        return tuple(sorted(set("0123456789").difference(*self.positions)))


@dataclass(frozen=True, slots=True)
class Step:
    """What follows from a few clues and the marks so far, and why."""

    clues: tuple[int, ...]
    """The numbers of the clues used. Empty if the marks alone are enough."""
    lines: tuple[Line, ...]
    marks: Marks
    """The pencil marks after this step."""


@dataclass(frozen=True, slots=True, order=True)
class Claim:
    """That a digit is in the code, is out of it, or is in a certain position."""

    digit: str
    is_in: bool = True
    position: int = 0
    """The digit's position, or 0 if the claim names none."""

    def is_true_of(self, code: str) -> bool:
        if self.position:
            return code[self.position - 1] == self.digit
        return (self.digit in code) == self.is_in


@dataclass(frozen=True, slots=True)
class Finding:
    """A step of a hint: a fact about every code that fits, and how the guesses show it."""

    fact: Claim
    overlooked: bool
    """Whether the last guess went against the fact, although the answers before it showed it."""
    reasoning: tuple[Line, ...] = ()
    """Empty if the fact is given alone."""
    known: Marks | None = None
    """The marks from the hint's earlier steps, on which the reasoning builds."""
