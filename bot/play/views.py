"""A game as it may be shown. Nothing in here has a field for a secret that is not yet revealed."""

from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple, TypeVar

from bot.play import daily_streaks, lifecycle
from bot.play.runner import Tx
from bot.store import dailies, leaderboards, servers
from bot.store.destination import Destination
from bot.store.games import Game
from bot.store.leaderboards import WHOLE_SERVER, Table
from bot.store.seats import Seat
from engine.clock import Hold
from engine.days.calendar import Period
from engine.games.contract import StateView
from engine.games.duel_view import DuelView
from engine.games.solo import SoloView
from engine.kinds import Holder, Kind, Phase
from engine.phrases import ENGLISH
from engine.records.standings import Leaderboard
from engine.words.screen import Screen

V = TypeVar("V")


@dataclass(frozen=True, slots=True)
class DailyView:
    """What a daily's board shows besides the game."""

    day: date
    next_at: float | None = None
    """When the next daily comes. None once it has."""
    streak: int = 0
    """The player's daily streak, once the game is over. After a loss, the streak that it ended."""
    results_channel: int | None = None
    """The channel in which finished dailies are listed, if the server has set one."""
    guess_not_taken: bool = False
    """Whether the guess given to `/daily` was not made, as it seemed meant for yesterday's code."""
    rank: int = 0
    """The game's rank among that day's `finishers` so far, or 0 while it has no result."""
    finishers: int = 0
    month_rank: int | None = None
    """Once the game is over, the player's rank at the daily in that day's month, if any."""


class TurnNotice(NamedTuple):
    """Whether duellists have been told that it is their turn, and what went wrong if not."""

    dm_failed: frozenset[int] = frozenset()
    """The seats whose players could not be sent a DM."""
    ping_failed: bool = False
    clock_held: bool = False
    clock_stopped: bool = False
    """Whether the clock has been held for so long that the board should say so."""
    reminded: bool = False
    """Whether this turn's reminder has been sent. Also true if the turn has no reminder."""
    ping_due: bool = False
    """Whether the next answer must carry the ping, because the bot cannot post one here."""
    unreached: tuple[int, ...] = ()
    """The seats for whose sake the clock is held."""
    unshown: bool = False
    """Whether the clock is held because Discord refused the board."""


@dataclass(frozen=True, slots=True)
class GameView:
    id: int
    kind: Kind
    destination: Destination
    seats: tuple[Seat, ...]
    state: StateView
    deadline: float | None
    daily: DailyView | None = None
    notice: TurnNotice = TurnNotice()  # noqa: RUF009 (it is a tuple)
    board_id: int | None = None
    version: int = 0
    """A number that rises with every change that the game's board shows."""
    behind: bool = False
    language: str = ENGLISH
    has_private_board: bool = False
    """Whether the game has no public board. A race has one, besides its racers' own."""
    may_share: bool = False
    """Whether it is a private solo game that has a result, and has not been posted yet."""

    @property
    def over(self) -> bool:
        return self.state.phase is Phase.OVER

    @property
    def private(self) -> bool:
        """Whether this view is for its player's eyes alone."""
        return self.has_private_board or self.state.private

    @property
    def sole_guesser(self) -> int | None:
        """The id of the user whose guess is awaited. None in a team game, and when no guess is."""
        seat = self.state.guesser
        return None if seat is None else self.seats[seat].user_id

    @property
    def is_played_at_once(self) -> bool:
        return isinstance(self.state, DuelView) and self.state.terms.at_once

    @property
    def solo(self) -> SoloView:
        return self.state_as(SoloView)

    @property
    def duel(self) -> DuelView:
        return self.state_as(DuelView)

    def state_as(self, view_type: type[V]) -> V:
        """The state as one kind's view. The caller must know that the game is of that kind."""
        assert isinstance(self.state, view_type)
        return self.state


def view_of(tx: Tx, game: Game, seat: int | None = None, *, with_streak: bool = True) -> GameView:
    """A game's public view or, if `seat` has a private board in it, that seat's view.

    Working out a daily streak reads all of a player's days, so lists pass `with_streak=False`.
    """
    held, stopped = bool(game.clock.holds), lifecycle.clock_looks_stopped(tx, game)
    context = tx.context(game)
    screen = context.screen()
    return GameView(
        id=game.id,
        kind=game.kind,
        destination=game.destination,
        seats=tuple(_shown(each, screen) for each in game.seats),
        state=game.state.view(seat, context),
        deadline=None if game.over else game.clock.runs_out_at(tx.now),
        daily=_daily(tx, game, game.day, with_streak) if game.day else None,
        notice=TurnNotice(
            game.dm_failed,
            game.ping_failed,
            held,
            stopped,
            not game.remind_before,
            not game.destination.can_post and game.ping_id is None and bool(game.state.to_ping),
            tuple(seat for seat in game.state.waiting_for if held and game.clock.is_held_for(seat)),
            held and Hold.UNSHOWN in game.clock.holds,
        ),
        board_id=game.board_id,
        version=game.version,
        behind=game.behind,
        language=game.language,
        has_private_board=game.has_private_board,
        may_share=game.private
        and game.kind is Kind.SOLO
        and not game.shared
        and bool(game.state.results),
    )


def _shown(seat: Seat, screen: Screen) -> Seat:
    """A seat as others may see it. A banned member has no name there, and no id to ping."""
    if seat.banned:
        return Seat(Holder.FORMER)
    name = seat.name and screen.name(seat.name)
    return seat if name == seat.name else replace(seat, name=name)


def _daily(tx: Tx, game: Game, day: date, with_streak: bool) -> DailyView:
    server = servers.load(tx.db, game.server_id)
    next_at = server.calendar.end_of(day) if server.calendar.today(tx.now) <= day else None
    view = DailyView(day, next_at, results_channel=server.results_channel)
    if not (with_streak and game.over):
        return view
    player = game.user_in(0)
    streak = daily_streaks.of_player(tx, server.id, player, day, before_loss=True).current
    rank, finishers = dailies.rank(tx.db, game.id)
    month = Table(server.id, Leaderboard.DAILY, WHOLE_SERVER, Period.MONTH.key(day))
    line = leaderboards.line_of(tx.db, month, player)
    month_rank = line.rank if line else None
    return replace(view, streak=streak, rank=rank, finishers=finishers, month_rank=month_rank)
