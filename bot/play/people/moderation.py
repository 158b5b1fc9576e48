"""What a server's moderators can do: keep a member out of its games, and let them back."""

from bot.play import lifecycle, lookup
from bot.play.people import names
from bot.play.runner import Actor, Tx
from bot.play.views import GameView, view_of
from bot.store import bans
from bot.store.games import Game
from engine.errors import Refusal
from engine.games.contract import State


def ban(tx: Tx, actor: Actor, user_id: int, *, is_moderator: bool = False) -> list[GameView]:
    """Ban a member, and end their part in every game on the server. Returns those games."""
    _require_moderator(actor)
    if user_id == actor.user_id:
        raise Refusal("You can't ban yourself. Pick somebody else.")
    if is_moderator:
        raise Refusal("That member has the Timeout Members permission too, so I can't ban them.")
    if bans.has(tx.db, actor.server_id, user_id):
        raise Refusal("That member is banned already. `/moderate unban` lets them back.")
    tx.ensure_server(actor)
    bans.add(tx.db, actor.server_id, user_id)
    ended = remove_from(tx, lookup.open_games_of(tx, user_id, actor.server_id), user_id)
    names.redraw_with(tx, actor.server_id, user_id)
    return ended


def unban(tx: Tx, actor: Actor, user_id: int) -> None:
    _require_moderator(actor)
    if bans.has(tx.db, actor.server_id, actor.user_id):
        raise Refusal("You are banned yourself, so you can't lift a ban. Ask another moderator.")
    if not bans.has(tx.db, actor.server_id, user_id):
        raise Refusal("That member is not banned. `/moderate list` shows who is.")
    bans.remove(tx.db, actor.server_id, user_id)
    names.redraw_with(tx, actor.server_id, user_id)


def banned(tx: Tx, actor: Actor) -> list[tuple[int, str | None]]:
    """Each banned member's id and, if it is stored, their name."""
    _require_moderator(actor)
    screen, found = tx.context_on(actor.server_id).screen(), bans.on_server(tx.db, actor.server_id)
    return [(user_id, name and screen.name(name)) for user_id, name in found]


def remove_from(tx: Tx, games: list[Game], user_id: int) -> list[GameView]:
    """End a member's part in these games. Returns those in which they had one."""
    changed = ((game, without(game, user_id)) for game in games)
    return [view_of(tx, lifecycle.save(tx, game, state)) for game, state in changed if state]


def without(game: Game, user_id: int) -> State | None:
    """The game's state once this member is removed from it, or None if that changes nothing."""
    seat = game.seat_of(user_id)
    state = game.state if seat is None else game.state.without_player(seat, removed=True)
    return None if state is game.state else state


def _require_moderator(actor: Actor) -> None:
    if not actor.moderator:
        raise Refusal("That needs the Timeout Members permission. Ask a moderator.")
