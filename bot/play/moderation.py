"""What a server's moderators can do: keep a member out of its games, and let them back."""

from bot.play import daily_posts, lifecycle, lookup
from bot.play.runner import Actor, Tx
from bot.play.views import GameView, view_of
from bot.store import bans, seats
from engine.errors import Refusal


def ban(tx: Tx, actor: Actor, user_id: int) -> list[GameView]:
    """Ban a member, and end their part in every game on the server. Returns those games."""
    _require_moderator(actor)
    if bans.has(tx.db, actor.server_id, user_id):
        raise Refusal("That member is banned already. `/moderate unban` lets them back.")
    tx.ensure_server(actor)
    ended = []
    for game_id in seats.open_games_on(tx.db, actor.server_id, user_id):
        game = lookup.by_id(tx, game_id)
        if (state := game.state.without(game.seat_of(user_id))) != game.state:
            ended.append(view_of(tx, lifecycle.advance_unattended(tx, game, state)))
    bans.add(tx.db, actor.server_id, user_id)
    daily_posts.update_those_naming(tx, user_id)
    return ended


def unban(tx: Tx, actor: Actor, user_id: int) -> None:
    _require_moderator(actor)
    if not bans.has(tx.db, actor.server_id, user_id):
        raise Refusal("That member is not banned. `/moderate list` shows who is.")
    bans.remove(tx.db, actor.server_id, user_id)
    daily_posts.update_those_naming(tx, user_id)


def banned(tx: Tx, actor: Actor) -> list[tuple[int, str | None]]:
    """Each banned member's id and, if it is stored, their name."""
    _require_moderator(actor)
    return bans.on_server(tx.db, actor.server_id)


def _require_moderator(actor: Actor) -> None:
    if not actor.moderator:
        raise Refusal("That needs the Timeout Members permission. Ask a moderator.")
