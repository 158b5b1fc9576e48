"""What an explanation is made of. Clues and positions are numbered from 1, as players see them."""

from dataclasses import dataclass

from engine.phrases import Phrase

Line = tuple[Phrase, ...]
"""The sentences of one inference, which belong on one line."""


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
