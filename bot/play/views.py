"""A game as it may be shown. Nothing in here has a place for a secret that is not yet revealed."""

from dataclasses import dataclass
from datetime import date
from typing import TypeVar

from bot.play import lifecycle, streaks
from bot.play.runner import Tx
from bot.store import servers
from bot.store.games import Game
from bot.store.seats import Seat
from engine.contract import StateView
from engine.duel_view import DuelView
from engine.games import Kind, Phase
from engine.phrases import ENGLISH
from engine.solo import SoloView

V = TypeVar("V")


@dataclass(frozen=True, slots=True)
class GameView:
    """`version` rises with every change; `streak` is the player's, once a daily is over."""

    id: int
    kind: Kind
    server_id: int
    channel_id: int
    seats: tuple[Seat, ...]
    state: StateView
    deadline: float | None
    day: date | None = None
    streak: int = 0
    board_id: int | None = None
    dm_failed: bool = False
    call_failed: bool = False
    clock_held: bool = False
    clock_stopped: bool = False
    """Held for long enough that its board should say so."""
    version: int = 0
    behind: bool = False
    guess_not_taken: bool = False
    """Whether a guess that came with the request was left unspent."""
    asked_for_more: bool = False
    """Whether a racer has just asked for the next round or their place."""
    next_daily_at: float | None = None
    """For a daily, when the next one comes. None once it has."""
    results_channel: int | None = None
    """Where a finished daily is listed, if the server has a channel for that."""
    language: str = ENGLISH
    """That of its board."""

    @property
    def over(self) -> bool:
        return self.state.phase is Phase.OVER

    @property
    def private(self) -> bool:
        """Whether this view is for its player's eyes alone."""
        return self.state.private

    @property
    def sole_guesser(self) -> int | None:
        """The id of the user whose guess is awaited. None in a team game, and when no guess is."""
        seat = self.state.guesser
        return None if seat is None else self.seats[seat].user_id

    @property
    def solo(self) -> SoloView:
        return self.state_as(SoloView)

    @property
    def duel(self) -> DuelView:
        return self.state_as(DuelView)

    def state_as(self, view_type: type[V]) -> V:
        """For the code of one kind of game, which knows what it was given."""
        assert isinstance(self.state, view_type)
        return self.state


def view_of(tx: Tx, game: Game, seat: int | None = None, *, with_streak: bool = True) -> GameView:
    """What everybody may see of a game or, if `seat` has a board of its own, that.

    A streak reads all of the player's days, so a list of games leaves it out.
    """
    over, streak, results_channel, next_daily_at = game.over, 0, None, None
    if game.day:
        server, player = servers.load(tx.db, game.server_id), game.seats[0].user_id
        results_channel = server.daily_channel
        if server.calendar.today(tx.now) <= game.day:
            next_daily_at = server.calendar.end_of(game.day)
        if with_streak and over and player:
            streak = streaks.of_player(tx, game.server_id, player, game.day).current
    return GameView(
        id=game.id,
        kind=game.kind,
        server_id=game.server_id,
        channel_id=game.channel_id,
        seats=game.seats,
        state=game.state.view(seat, tx.context(game)),
        deadline=None if over else game.clock.runs_out_at(tx.now),
        day=game.day,
        streak=streak,
        board_id=game.board_id,
        dm_failed=game.dm_failed,
        call_failed=game.call_failed,
        clock_held=bool(game.clock.holds),
        clock_stopped=lifecycle.clock_looks_stopped(tx, game),
        version=game.version,
        behind=game.behind,
        language=game.language,
        next_daily_at=next_daily_at,
        results_channel=results_channel,
    )
