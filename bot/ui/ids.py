"""What each button and form asks for, as a typed value that its id carries: `cb:guess:17`.

Buttons outlive releases, so an action's name and the order of its fields never change. A field
that is added later needs a default, as the ids already posted lack it.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields
from datetime import date
from functools import cache
from random import getrandbits
from typing import Any, ClassVar, dataclass_transform, get_args
from urllib.parse import unquote

from bot.play.people.standings import Scope
from engine.days.calendar import Period
from engine.games.race import DEFAULT_MINUTES, DEFAULT_ROUNDS
from engine.games.typed import Wanted
from engine.kinds import Cost
from engine.records.standings import Leaderboard

PREFIX = "cb"
ACTIONS: dict[str, type["Id"]] = {}

_READERS: dict[object, Callable[[str], object]] = {bool: "1".__eq__, date: date.fromisoformat}
_NONE = "%"
_ESCAPES = str.maketrans({"%": "%25", ":": "%3A", "#": "%23"})


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Id:
    """The base of all ids. Each subclass becomes a frozen dataclass, and names its action."""

    action: ClassVar[str]

    def __init_subclass__(cls, action: str = "") -> None:
        if cls.__annotations__:  # `dataclass` is slow, so skip a class that adds no field
            dataclass(frozen=True)(cls)
        if action in ACTIONS:
            raise TypeError(f"The action {action!r} belongs to {ACTIONS[action].__name__} already.")
        if action:
            cls.action, ACTIONS[action] = action, cls

    def __str__(self) -> str:
        written = f"{PREFIX}:{self.action}"
        for value in vars(self).values():
            written += f":{_written(value)}"
        while written.endswith(f":{_NONE}"):  # a field that is left out reads as its default
            written = written.removesuffix(f":{_NONE}")
        return written

    def for_form(self) -> str:
        """A unique id for one opening of a form. Under a reused id, phones show the old form."""
        return f"{self}#{getrandbits(32):x}"


def parse(custom_id: str) -> Id | None:
    """Read a component's id. None if it is not one of ours."""
    try:
        prefix, action, *written = custom_id.partition("#")[0].split(":")
        given = zip(_readers(action), written, strict=False)
        values = (None if text == _NONE else read(unquote(text)) for read, text in given)
        return ACTIONS[action](*values) if prefix == PREFIX else None
    except (KeyError, TypeError, ValueError):
        return None


def _written(value: object) -> object:
    if isinstance(value, str):
        return value.translate(_ESCAPES)
    return _NONE if value is None else int(value) if isinstance(value, bool) else value


@cache
def _readers(action: str) -> list[Callable[[str], object]]:
    """A parser for each field of an action's id. `int | None` is parsed as `int`."""
    kind: Any = ACTIONS[action]
    types: list[Any] = [(*get_args(field.type), field.type)[0] for field in fields(kind)]
    return [_READERS.get(each, each) for each in types]


class OnGame(Id):
    """A request about one game. A slash command leaves `game_id` out, for the bot to work out."""

    game_id: int = 0


class OnBoard(OnGame):
    """A move. Its refusal offers Show board, in case the pressed board was out of date."""


class OnDuel(OnGame):
    """A step of a duel other than a guess."""


class OpenGuess(OnBoard, action="guess"):
    target_key: str | None = None
    version: int | None = None
    """The game's version on the pressed board. Given only where the bot cannot redraw boards."""


class SubmitGuess(OnBoard, action="guessed"):
    target_key: str = ""
    had_notes: bool = False


class PlayGuess(OnBoard, action="try"):
    text: str = ""
    target_key: str = ""


class GiveUp(OnBoard, action="giveup"):
    then: str | None = None
    """The id of the button to offer afterwards, for the game that this one was in the way of."""


class Hint(OnBoard, action="hint"): ...


class ShowHint(OnGame, action="hinted"):
    """Shows a step of a hint in place of the pressed message, whatever that costs."""

    made: int | None = None
    """How many guesses the hint is about. None stands for however many there are by now."""
    step: int = 0


class ShowBoard(OnGame, action="board"): ...


class PlayAgain(OnGame, action="again"): ...


class Review(OnGame, action="review"): ...


class Accept(OnDuel, action="accept"): ...


class Decline(OnDuel, action="decline"): ...


class Rematch(OnGame, action="rematch"): ...


class OpenSecret(OnDuel, action="secret"): ...


class SubmitSecret(OnDuel, action="secreted"): ...


class JoinRace(OnGame, action="join"): ...


class StartRace(OnGame, action="start"): ...


class LeaveRace(OnGame, action="leave"): ...


class LeaveLobby(OnGame, action="unjoin"): ...


class RaceAgain(OnGame, action="rerace"): ...


class NextPuzzle(OnGame, action="next"): ...


class ShareStreak(OnGame, action="share"): ...


class ShareGame(OnGame, action="post"): ...


class PickGamesChannel(Id, action="where"): ...


class OpenPuzzle(Id, action="puzzle"): ...


class OpenMenu(Id, action="menu"): ...


class NewGame(Id, action="play"):
    mode: str = "score"
    """A value of the option `mode` of `/play`."""
    digits: int | None = None
    private: bool | None = None
    guesses: int | None = None
    team: bool | None = None


class NewRace(Id, action="race"):
    """The options of `/race`. The menu's button has none, and brings back an open race."""

    mode: str | None = None
    digits: int | None = None
    rounds: int = DEFAULT_ROUNDS
    minutes: int = DEFAULT_MINUTES


class OpenDuelForm(Id, action="duel"):
    game: str | None = None
    """The value of the option `game` of `/challenge` that the form opens with."""
    opponent_id: int | None = None


class SubmitDuelForm(Id, action="challenged"):
    """Carries what the form opened with, as an app may send nothing for a list left untouched."""

    opponent_id: int | None = None
    game: str | None = None


class OpenStandings(Id, action="standings"):
    leaderboard: Leaderboard | None = None


class DuelComputer(Id, action="duelme"): ...


class OpenDaily(Id, action="daily"): ...


class OpenPrivacy(Id, action="privacy"): ...


class ExportData(Id, action="export"): ...


class AskToDeleteData(Id, action="unsure"): ...


class AllowChallenges(Id, action="challenges"):
    allow: bool


class DeleteData(Id, action="forget"): ...


class Cancel(Id, action="cancel"): ...


class ReviewRound(OnGame, action="round"):
    round: int = 0
    computers: bool = False


class Forfeit(OnGame, action="forfeit"):
    agreed: Cost | None = None
    then: str | None = None


class PickMeaning(OnGame, action="pick"):
    """Says what a DM meant. It names the message by id, as the text may be a secret."""

    message_id: int = 0
    turn: int | None = None
    wants: Wanted = Wanted.SECRET
    word: int = 0
    edit: int | None = None
    """Which edit of the DM was asked about. See `bot.delivery.dms.edit_of`."""
    secrets_given: int | None = None
    """The duel's count of secrets when the bot asked. See `engine.games.duel.Duel`."""


class AllowGuesses(OnGame, action="allow"):
    turn: int = 0
    guesses: int = 0
    secrets_given: int | None = None


class Help(Id, action="help"):
    topic: str


class PickLanguage(Id, action="speak"):
    language: str


class Reset(Id, action="reset"):
    user_id: int
    """The member to take off the leaderboards, or 0 for everybody."""


class TurnLeaderboard(Id, action="top"):
    """Turns to a page of a leaderboard. Only `caller_id`, who opened it, changes the message."""

    caller_id: int
    leaderboard: Leaderboard
    period: Period
    scope: Scope
    page: int = 0


class PickLeaderboard(TurnLeaderboard, action="topboard"):
    """The list of leaderboards. The one that is picked takes the place of `leaderboard`."""


class PickPeriod(TurnLeaderboard, action="topperiod"):
    """The list of periods. The one that is picked takes the place of `period`."""


# In the ids below, a `page` of None opens the list as a new private message.


class AllGuesses(OnGame, action="guesses"):
    turn: int = 0
    page: int | None = None


class Explain(OnGame, action="explain"):
    turn: int = 0
    page: int | None = None


class ExplainRound(OnGame, action="why"):
    """Explains the code of a round that was lost. A solo game or a daily has round 0."""

    round: int = 0
    page: int | None = None


class AllTurns(OnGame, action="turns"):
    page: int | None = None


class AllRacers(OnGame, action="racers"):
    page: int | None = None


class AllGames(Id, action="games"):
    page: int | None = None


class AllBans(Id, action="bans"):
    page: int | None = None


class AllBlocked(Id, action="blocked"):
    page: int | None = None


class AllResults(Id, action="dailies"):
    day: date
    channel_id: int
    page: int | None = None
