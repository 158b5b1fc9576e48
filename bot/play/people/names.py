"""Bringing boards and posts up to date when the name that they show for a player changes.

Names are stored as Discord gives them, and are masked or left out only as a view is made.
"""

from bot.play import lifecycle, lookup
from bot.play.games import daily_posts
from bot.play.runner import Tx
from bot.store import players
from engine.words.screen import Screen


def redraw_with(tx: Tx, server_id: int, user_id: int) -> None:
    """Redraw the server's open boards and daily posts that name this player."""
    for game in lookup.open_games_of(tx, user_id, server_id):
        lifecycle.save(tx, game)
    daily_posts.update_those_naming(tx, server_id, user_id)


def follow_screen(tx: Tx, server_id: int, before: Screen) -> None:
    """Redraw wherever a name is masked differently since the server's settings changed."""
    now = tx.context_on(server_id).screen()
    for user_id, name in players.names_on(tx.db, server_id):
        if now.name(name) != before.name(name):
            redraw_with(tx, server_id, user_id)
