"""Words that every kind of game shares."""

from dataclasses import dataclass
from enum import Enum, IntEnum, StrEnum, auto
from typing import assert_never

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class Reach(Enum):
    """Where a game is played, and by whom."""

    SEATED = auto()
    """In one channel, by those who were given its seats."""
    CHANNEL = auto()
    """In one channel, by anybody there. The channel has one such game of a kind."""
    ROAMING = auto()
    """In any channel of its server, by one player, out of everybody else's sight."""


class Kind(StrEnum):
    """Who plays a game, and against what."""

    SOLO = "solo"
    TEAM = "team"
    DAILY = "daily"
    DUEL = "duel"
    RACE = "race"

    @property
    def command(self) -> str:
        """What starts one."""
        match self:
            case Kind.SOLO | Kind.TEAM:
                return "/play"
            case Kind.DAILY:
                return "/daily"
            case Kind.DUEL:
                return "/challenge"
            case Kind.RACE:
                return "/race"
            case _:
                assert_never(self)

    @property
    def reach(self) -> Reach:
        match self:
            case Kind.SOLO | Kind.DUEL:
                return Reach.SEATED
            case Kind.TEAM | Kind.RACE:
                return Reach.CHANNEL
            case Kind.DAILY:
                return Reach.ROAMING
            case _:
                assert_never(self)


class Holder(StrEnum):
    """Who holds a seat."""

    PERSON = "person"
    COMPUTER = "computer"
    FORMER = "former"
    """A player who has deleted their data."""
    NOBODY = "nobody"
    """Whoever takes it first."""


class Phase(StrEnum):
    """What a game is waiting for."""

    PENDING = "pending"
    SETTING = "setting"
    GUESSING = "guessing"
    RESTING = "resting"
    """Between two rounds of a race."""
    OVER = "over"


class Stop(StrEnum):
    """Why a game ended before it was played out."""

    GAVE_UP = "gave_up"
    TIMED_OUT = "timed_out"
    CALLED_OFF = "called_off"
    """By a manager, or because it could not be played fairly: there is never a result."""
    RESTORED = "restored"
    """A duel or a race was called off because the bot started from a backup."""


CALL_OFFS = (Stop.CALLED_OFF, Stop.RESTORED)
"""The stops that are no player's doing, and give no result."""


class Outcome(StrEnum):
    """How a game that counts went for one player."""

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"


@dataclass(frozen=True, slots=True)
class Result:
    """How a finished game went for one seat. Seats that are level share a place, from 1."""

    place: int
    points: int
    outcome: Outcome


class Event(Enum):
    """Something that a move brought about, and that the world outside the engine must act on."""

    CLOCK_RENEWED = auto()
    ANSWER_WANTED = auto()
    """A member has been challenged."""
    SECRET_WANTED = auto()
    """A person's turn to set a secret has begun."""
    GUESS_WANTED = auto()
    """A person's turn to break a secret has begun."""
    COMPUTER_WANTED = auto()
    RESULT_TO_TELL = auto()
    """The game has ended, and its board alone would not tell everybody concerned."""
    BOARD_TO_REDRAW = auto()
    """The public board has changed through a move that was made on another."""
    BOARD_TO_BRING_BACK = auto()
    """The game has moved on while its players were looking elsewhere."""


class Cost(StrEnum):
    """What giving up would do, which a player is asked about first. Buttons carry the values."""

    GAME_LOST = "loss"
    TEAM_GAME_ENDS = "team"
    DUEL_CALLED_OFF = "off"
    DUEL_LOST = "duel"
    RATED_DUEL_LOST = "rated"
    RACE_LEFT = "leave"
    RACE_ENDS = "race"


class Fit(IntEnum):
    """How well typed text suits a game. A guess that names no game goes where it fits best."""

    NONE = 0
    ALPHABET = 1
    """Digits for a code, or letters for a word."""
    LENGTH = 2
    """And as many as a guess there has."""
    AWAITED = 3
    """And it is this player's turn to guess."""
