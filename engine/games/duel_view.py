"""What anybody may know of a duel, and how its seats and turns are numbered."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from engine.games.duel_terms import Stakes, Terms
from engine.kinds import Outcome, Phase, Stop
from engine.targets import TargetView

CHALLENGER, CHALLENGED = 0, 1


class TieBreak(Enum):
    """What decided a duel whose totals are equal. Each counts only if those before it are equal."""

    MORE_BROKEN = auto()
    FEWER_GUESSES = auto()
    FIRST = auto()
    """The winner was first to break the code in more rounds."""


class Need(NamedTuple):
    """What a player needs whose opponent has finished the last round."""

    wins_within: int
    """The most guesses in which breaking the code wins the duel, or 0 if none would."""
    can_draw: bool
    is_ahead: bool
    """Whether they win by playing on, even without breaking it."""


def other(seat: int) -> int:
    return 1 - seat


def round_of(turn: int) -> int:
    """The round, from 1, of a turn counted from 0."""
    return turn // 2 + 1


def setter_of(turn: int, opener: int) -> int:
    return (opener + turn) % 2


@dataclass(frozen=True, slots=True)
class TurnView:
    """One turn that has opened for guessing. `points` is None until it is played out."""

    setter: int
    target: TargetView
    points: int | None

    @property
    def breaker(self) -> int:
        return other(self.setter)


@dataclass(frozen=True, slots=True)
class DuelView:
    terms: Terms
    stakes: Stakes
    target_key: str
    open: bool
    accepted: bool
    phase: Phase
    turn: int
    waiting_for: tuple[int, ...]
    to_ping: tuple[int, ...]
    turns: tuple[TurnView, ...]
    stop: Stop | None
    stopped_by: int | None
    outcomes: tuple[Outcome, ...]
    tie_break: TieBreak | None
    guesser: int | None
    """The seat that the view was made for if that may guess now, or else the only one that may."""
    need: Need | None = None

    private = False
    guessers = ()

    @property
    def target(self) -> TargetView | None:
        sides = (each for each in self.turns[self.turn :] if each.breaker == self.guesser)
        return next((each.target for each in sides), None)

    def target_of(self, turn: int) -> TargetView:
        return self.turns[turn].target

    def is_at(self, phase: Phase, turn: int) -> bool:
        return (self.phase, self.turn) == (phase, turn)

    def total(self, seat: int) -> int:
        return sum(turn.points or 0 for turn in self.turns if turn.setter != seat)
