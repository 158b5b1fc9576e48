"""The jobs that the outbox holds. A message is worded only when it is sent."""

from dataclasses import dataclass, field
from datetime import date
from enum import IntEnum
from typing import NamedTuple

from engine.kinds import Phase


@dataclass(frozen=True)
class Prompt:
    """Ask a turn's setter for their secret, by DM."""

    game_id: int
    turn: int
    user_id: int


@dataclass(frozen=True)
class Confirm:
    """Tell a turn's setter what was stored, by DM."""

    game_id: int
    turn: int
    user_id: int
    replaced: str = field(default="", repr=False)
    """The secret that this one took the place of, if any."""


@dataclass(frozen=True)
class ReadDms:
    """Read what a player sent while the bot was away."""

    user_id: int


@dataclass(frozen=True)
class Ping:
    """Ping whoever should know that a duel has reached this phase of this turn."""

    game_id: int
    turn: int
    phase: Phase


class Reminder(Ping):
    """Ping a duellist whose time is running short. This message replaces the last ping."""


@dataclass(frozen=True)
class Repost:
    """Post a new board of at least this version. `last_resort` means the old cannot be edited."""

    game_id: int
    version: int
    last_resort: bool = False


@dataclass(frozen=True)
class Redraw:
    game_id: int


@dataclass(frozen=True)
class RedrawPrivate:
    """Bring the racers' own boards up to date, as far as they can still be edited."""

    game_id: int


@dataclass(frozen=True)
class FindBoard:
    """Ask Discord whether an interaction's answer arrived, and if so record it as the board."""

    game_id: int
    interaction_id: int
    token: str


@dataclass(frozen=True)
class ComputerTurn:
    game_id: int


@dataclass(frozen=True)
class Remove:
    server_id: int
    channel_id: int
    message_id: int


@dataclass(frozen=True)
class Close:
    """Turn the board of a deleted game into a note."""

    server_id: int
    channel_id: int
    message_id: int
    language: str


@dataclass(frozen=True)
class DailyPost:
    server_id: int
    channel_id: int
    day: date


class ResultsPost(DailyPost):
    """Post or update a day's results."""


class MidnightPost(DailyPost):
    """Post or update the message that opens a day. `date.min` means the day on which it runs."""


@dataclass(frozen=True)
class Welcome:
    server_id: int
    channel_id: int
    language: str


GameJob = Prompt | Confirm | Ping | Repost | Redraw | RedrawPrivate | FindBoard | ComputerTurn
ChannelJob = Remove | Close | ResultsPost | MidnightPost | Welcome
Job = GameJob | ChannelJob | ReadDms


class Priority(IntEnum):
    """Which jobs go first when requests to Discord have to wait. The values are stored."""

    LIVE = 0
    CATCH_UP = 1
    CLEAN_UP = 2
    POSTS = 3


class Lane(NamedTuple):
    """A queue of jobs that run in order, and hold up no other lane's."""

    name: str
    id: int
    priority: Priority = Priority.LIVE


def lane_of(job: Job) -> Lane:
    match job:
        case Prompt() | Confirm():
            return Lane("dm", job.user_id)
        case ReadDms():
            return Lane("history", job.user_id, Priority.CATCH_UP)
        case Ping() | Repost():
            return Lane("channel", job.game_id)
        case Redraw():
            return Lane("board", job.game_id)
        case RedrawPrivate():
            return Lane("private", job.game_id)
        case FindBoard():
            return Lane("answers", job.game_id)
        case ComputerTurn():
            return Lane("computer", job.game_id)
        case Remove() | Close():
            return Lane("message", job.message_id, Priority.CLEAN_UP)
        case ResultsPost() | MidnightPost() | Welcome():
            return Lane("posts", job.server_id, Priority.POSTS)
