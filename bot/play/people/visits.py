"""What an interaction tells the bot about its player and its server."""

from bot.play import lifecycle, lookup
from bot.play.runner import Actor, Tx
from bot.store import players, servers


def note_visit(tx: Tx, actor: Actor) -> None:
    """Record that the actor's server is in use, and their present name and languages."""
    if actor.destination.all_have_commands:  # this shows that the server still has the app
        servers.keep(tx.db, actor.server_id)
    if servers.save_discord_language(tx.db, actor.server_id, actor.server_language):
        lifecycle.redraw_shared_boards(tx, actor.server_id)
    renamed = players.rename(tx.db, actor.server_id, actor.user_id, actor.name)
    if players.save_language(tx.db, actor.user_id, actor.language) or renamed:
        for game in lookup.open_games_of(tx, actor.user_id, actor.server_id):
            if renamed or game.is_personal:
                lifecycle.save(tx, game)


def needs_language_tip(tx: Tx, actor: Actor) -> bool | None:
    """Whether to tell a player, once, why their server is in English. None means ask later."""
    if servers.load(tx.db, actor.server_id).language:
        return False
    return players.mark_told_of_language(tx.db, actor.server_id, actor.user_id)


def language_of(tx: Tx, user_id: int) -> str:
    return players.language_of(tx.db, user_id)
