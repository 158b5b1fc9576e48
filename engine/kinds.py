"""The kinds of game, and the terms that all of them share."""

from dataclasses import dataclass
from enum import Enum, IntEnum, StrEnum, auto
from functools import cached_property
from typing import NamedTuple

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class KindTraits(NamedTuple):
    """What sets a kind of game apart, outside its own rules."""

    command: str
    """The slash command that starts a game of this kind."""
    shared: bool = False
    """Whether anybody in the channel may join. A channel has one such game at a time."""
    private: bool = False
    """Whether the game never has a public board. Its one player can play on in any channel."""
    ends_at_restore: bool = False
    """Whether restoring a backup calls the game off, as players may know its secrets by then."""
    only_by_name: bool = False
    """Whether commands skip the game unless it is named. `/guess` asks before using a guess."""


class Kind(StrEnum):
    """Who plays a game, and against what."""

    SOLO = "solo"
    TEAM = "team"
    DAILY = "daily"
    DUEL = "duel"
    RACE = "race"
    PUZZLE = "puzzle"

    @cached_property
    def traits(self) -> KindTraits:
        match self:
            case Kind.SOLO:
                return KindTraits("/play")
            case Kind.TEAM:
                return KindTraits("/play", shared=True)
            case Kind.DAILY:
                return KindTraits("/daily", private=True, only_by_name=True)
            case Kind.DUEL:
                return KindTraits("/challenge", ends_at_restore=True)
            case Kind.RACE:
                return KindTraits("/race", shared=True, ends_at_restore=True)
            case Kind.PUZZLE:
                return KindTraits("/puzzle", private=True)


class Holder(StrEnum):
    """Who holds a seat."""

    PERSON = "person"
    COMPUTER = "computer"
    FORMER = "former"
    """A player who has deleted their data."""
    NOBODY = "nobody"
    """The seat of an open challenge, which goes to whoever accepts first."""


class Phase(StrEnum):
    """What a game is waiting for."""

    PENDING = "pending"
    SETTING = "setting"
    GUESSING = "guessing"
    RESTING = "resting"
    """The game is between two rounds of a race, or two puzzles of a streak."""
    OVER = "over"


class Stop(StrEnum):
    """Why a game ended before it was played out."""

    GAVE_UP = "gave_up"
    TIMED_OUT = "timed_out"
    CALLED_OFF = "called_off"
    """A manager ended the game, or it could not be played fairly. It has no result."""
    RESTORED = "restored"
    """A duel or a race was called off because the bot started from a backup."""

    WORDS_TURNED_OFF = "words_off"
    """A challenge to a duel of made-up words was still waiting when its server turned those off."""


def is_called_off(stop: Stop | None) -> bool:
    """Whether a game was stopped through no player's doing, so that it has no result."""
    match stop:
        case None | Stop.GAVE_UP | Stop.TIMED_OUT:
            return False
        case Stop.CALLED_OFF | Stop.RESTORED | Stop.WORDS_TURNED_OFF:
            return True


class Outcome(StrEnum):
    """How a game that counts went for one player."""

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"


@dataclass(frozen=True, slots=True)
class Result:
    """How a finished game went for one seat. Seats that are level share a rank, from 1."""

    rank: int
    points: int
    outcome: Outcome


class Event(Enum):
    """Something that a move in any game may bring about, and that the bot must act on."""

    CLOCK_RENEWED = auto()
    BOARD_TO_BRING_BACK = auto()
    """The board should be posted again, as the game moved on while its players looked elsewhere."""
    OWN_BOARDS_BEHIND = auto()
    """The racers' own boards show a round or a deadline that no longer holds."""
    PUZZLE_SOLVED = auto()
    """A puzzle was solved, which counts at once, however the streak ends."""


class DuelEvent(Enum):
    """Something that a move in a duel brought about, of which somebody must be told."""

    ANSWER_WANTED = auto()
    """A member has been challenged."""
    SECRET_WANTED = auto()
    """One person or two must set a secret."""
    GUESS_WANTED = auto()
    """One person or two can begin to break a secret."""
    COMPUTER_WANTED = auto()
    RESULT_TO_TELL = auto()
    """The duel has ended, and its board alone would not tell everybody concerned."""


Events = list[Event | DuelEvent]


class Cost(StrEnum):
    """What giving up would do, for the player to confirm. The values are part of button ids."""

    GAME_LOST = "loss"
    TEAM_GAME_ENDS = "team"
    DUEL_CALLED_OFF = "off"
    DUEL_LOST = "duel"
    RATED_DUEL_LOST = "rated"
    RACE_LEFT = "leave"
    RACE_ENDS = "race"
    STREAK_ENDS = "streak"


class Fit(IntEnum):
    """How well typed text suits a game. A guess that names no game goes where it fits best."""

    NONE = 0
    ALPHABET = 1
    """The text has the right symbols: digits for a code, or letters for a word."""
    LENGTH = 2
    """The text has the right symbols and the right length."""
    AWAITED = 3
    """The text has the right symbols and length, and it is this player's turn to guess."""
