"""Words that every kind of game shares."""

from enum import StrEnum

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class Kind(StrEnum):
    """Who plays a game, and against what."""

    SOLO = "solo"
    TEAM = "team"
    DAILY = "daily"
    DUEL = "duel"


class Phase(StrEnum):
    """What a game is waiting for."""

    PENDING = "pending"
    SETTING = "setting"
    GUESSING = "guessing"
    OVER = "over"


class Stop(StrEnum):
    """Why a game ended before it was played out."""

    GAVE_UP = "gave_up"
    TIMED_OUT = "timed_out"
    CALLED_OFF = "called_off"
    """By a manager, or for want of a channel: there is never a result."""


class Outcome(StrEnum):
    """How a game that counts went for one player."""

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
