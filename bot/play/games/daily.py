"""The daily code: a player's one attempt."""

from dataclasses import replace
from datetime import UTC, date, datetime

from bot.play import lifecycle, lookup, moves
from bot.play.runner import Actor, Tx
from bot.play.views import GameView, view_of
from bot.store import dailies, servers, used_attempts
from bot.store.games import Game
from bot.store.servers import Server
from engine.clock import Clock
from engine.codes.digits import new_secret
from engine.days.calendar import ONE_DAY, Calendar
from engine.errors import Offer, Refusal
from engine.games.daily import DAILY_RULES, is_meant_for_yesterday
from engine.games.solo import Solo
from engine.kinds import Kind, Stop


def play(tx: Tx, actor: Actor, guess: str | None = None) -> GameView:
    """Resume the actor's unfinished daily or open today's, and make the guess if there is one."""
    lookup.require_not_banned(tx, actor.server_id, actor.user_id)
    calendar = servers.load(tx.db, actor.server_id).calendar
    today = calendar.today(tx.now)
    game = lookup.find(tx, dailies.latest_attempt(tx.db, actor.server_id, actor.user_id))
    if game and moves.is_late(tx, game):
        game = lifecycle.stop(tx, game, Stop.TIMED_OUT)
    fresh = game is None or (game.over and (game.day or today) < today)
    if game is None or fresh:
        game = _open(tx, actor, calendar, today)
    if guess is None:
        return view_of(tx, game)
    if game.over:
        raise _played(calendar, today)
    if not game.state.guesses_made and _was_for_yesterday(tx, actor, calendar, guess, fresh=fresh):
        view = view_of(tx, game)
        return replace(view, daily=view.daily and replace(view.daily, guess_not_taken=True))
    return moves.guess(tx, actor, game.id, guess)


def move_calendar(tx: Tx, server: Server, zone: str) -> Calendar:
    """The server's calendar in a new zone, at no cost to a streak or a game in play."""
    today = server.calendar.today(tx.now)
    calendar, short_days = server.calendar.moved_to(zone, tx.now)
    dailies.add_short_days(tx.db, server.id, short_days)
    for game_id in dailies.in_play(tx.db, server.id, today):
        game = lookup.by_id(tx, game_id)
        deadline = max(game.clock.deadline, calendar.daily_deadline(today))
        lifecycle.save(tx, replace(game, clock=Clock(deadline)))
    return calendar


def keep_attempts_used(tx: Tx, user_id: int) -> None:
    """Before a player is forgotten, see to it that they cannot replay a code that they know."""
    for server_id, game_id in dailies.latest_attempts(tx.db, user_id):
        game = lookup.by_id(tx, game_id)
        today = tx.today(server_id)
        if game.day == today and (game.state.guesses_made or game.over):
            used_attempts.add(tx.db, server_id, today, user_id)


def forget_used_attempts(tx: Tx) -> None:
    for server_id, day in used_attempts.days(tx.db):
        if tx.today(server_id) > day:
            used_attempts.drop_day(tx.db, server_id, day)


def _open(tx: Tx, actor: Actor, calendar: Calendar, today: date) -> Game:
    if used_attempts.has(tx.db, actor.server_id, today, actor.user_id):
        raise _played(calendar, today)
    tx.ensure_server(actor)
    secret = dailies.code(tx.db, actor.server_id, today, new_secret(DAILY_RULES, tx.random))
    game = lifecycle.create(tx, actor, Solo(Kind.DAILY, DAILY_RULES.target(secret)), day=today)
    dailies.add_attempt(tx.db, actor.server_id, actor.user_id, today, game.id)
    return game


def _was_for_yesterday(
    tx: Tx, actor: Actor, calendar: Calendar, guess: str, *, fresh: bool
) -> bool:
    """Whether a first guess at today's code was more likely meant for the one before."""
    yesterday = calendar.today(tx.now) - ONE_DAY
    old = lookup.find(tx, dailies.attempt(tx.db, actor.server_id, actor.user_id, yesterday))
    if old is None or not old.over:
        return False
    return is_meant_for_yesterday(
        guess,
        lookup.state_of(old, Solo),
        since_move=tx.now - old.moved_at,
        since_close=tx.now - calendar.daily_deadline(yesterday),
        has_seen_today=not fresh,
    )


def _played(calendar: Calendar, today: date) -> Refusal:
    return Refusal(
        "You have played today's code. The next one comes {when}. Until then, try `/play`.",
        offers=Offer.PLAY,
        when=datetime.fromtimestamp(calendar.end_of(today), UTC),
    )
