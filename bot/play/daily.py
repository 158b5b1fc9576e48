"""The daily code: a player's one attempt, and the server's midnight post."""

from dataclasses import dataclass, replace
from datetime import date

from bot.play import lifecycle, lookup, moves, streaks
from bot.play.runner import Actor, Tx
from bot.play.views import GameView, view_of
from bot.store import dailies, owed, servers
from bot.store.dailies import Finisher
from bot.store.games import Game
from bot.store.owed import Errand, Queue
from engine.calendar import DAILY_RULES, ONE_DAY
from engine.digits import new_secret
from engine.errors import Refusal
from engine.games import Kind, Phase, Stop
from engine.puzzles import CodePuzzle
from engine.solo import Solo


@dataclass(frozen=True, slots=True)
class Midnight:
    """What the post that opens `day` says, and where it goes."""

    channel_id: int
    day: date
    yesterday: tuple[Finisher, ...]
    streak: int


def play(tx: Tx, actor: Actor, guess: str | None = None) -> GameView:
    """Resume the actor's unfinished daily or open today's, and make the guess if there is one."""
    game = _attempt(tx, actor)
    if guess is None:
        return view_of(tx, game)
    if game.state.phase is Phase.OVER:
        raise Refusal("You have played today's code. A new one comes at midnight; /play is open.")
    return moves.guess(tx, actor, game.id, guess)


def owe_midnight_posts(tx: Tx, limit: int) -> None:
    """Owe each server whose day has turned one post, however many midnights went by."""
    for server_id in servers.due_a_post(tx.db, tx.now, limit):
        server, queue = servers.load(tx.db, server_id), Queue(server_id, None)
        today = server.calendar.today(tx.now)
        servers.save(tx.db, replace(server, next_post_at=server.calendar.end_of(today)))
        owed.clear(tx.db, queue)
        tx.owe(queue, Errand.MIDNIGHT_POST)


def midnight(tx: Tx, server_id: int) -> Midnight | None:
    server = servers.load(tx.db, server_id)
    if server.daily_channel is None:
        return None
    today = server.calendar.today(tx.now)
    finishers = dailies.finishers(tx.db, server_id, today - ONE_DAY)
    streak = streaks.of_server(tx, server_id, today).current
    return Midnight(server.daily_channel, today, tuple(finishers), streak)


def _attempt(tx: Tx, actor: Actor) -> Game:
    today = servers.load(tx.db, actor.server_id).calendar.today(tx.now)
    if game_id := dailies.latest_attempt(tx.db, actor.server_id, actor.user_id):
        game = lookup.by_id(tx, game_id)
        if moves.daily_is_late(tx, game):
            game = lifecycle.stop_unattended(tx, game, Stop.TIMED_OUT)
        if game.state.phase is not Phase.OVER or (game.day or today) >= today:
            return game
    servers.ensure(tx.db, actor.server_id)
    secret = dailies.code(tx.db, actor.server_id, today, new_secret(DAILY_RULES, tx.random))
    game = lifecycle.create(tx, actor, Solo(Kind.DAILY, CodePuzzle(DAILY_RULES, secret)), today)
    dailies.add_attempt(tx.db, actor.server_id, actor.user_id, today, game.id)
    return game
