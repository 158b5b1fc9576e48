"""Deleting the data of a server that removed the bot long ago.

Members can still play there through their own installs of the app. Those games are not cut short:
they and their players' names are all that is kept.
"""

from sqlite3 import Connection

from bot.store import players

# Every table with a `server_id`, but for `games`, `players` and what is deleted with a game.
_SERVER_TABLES = (
    "totals",
    "ratings",
    "records",
    "rivalries",
    "progress",
    "bans",
    "challenge_pauses",
    "daily_codes",
    "daily_messages",
    "outbox",
    "short_days",
    "lost_days",
    "spent_attempts",
)


def purge_some(db: Connection, left_before: float, most_games: int) -> None:
    """Delete up to `most_games` games of a server left long ago, and then its other data."""
    row = db.execute("SELECT id FROM servers WHERE left_at <= ?", (left_before,)).fetchone()
    if row is None:
        return
    server_id = row["id"]
    deleted = db.execute(
        """DELETE FROM games WHERE id IN (
               SELECT id FROM games
               WHERE server_id = ? AND NOT (by_interaction AND phase != 'over') LIMIT ?)""",
        (server_id, most_games),
    )
    if deleted.rowcount == most_games:
        return

    seated = "SELECT user_id FROM games JOIN seats ON game_id = id WHERE server_id = ?"
    playing = {user_id for (user_id,) in db.execute(seated, (server_id,))}
    for user_id, _ in players.names_on(db, server_id):
        if user_id not in playing:
            players.forget_on(db, server_id, user_id)
    if playing:
        _empty(db, server_id)
    else:
        db.execute("DELETE FROM servers WHERE id = ?", (server_id,))


def _empty(db: Connection, server_id: int) -> None:
    """Reset a server's settings and records, but keep its remaining games and their players."""
    for table in _SERVER_TABLES:
        db.execute(f"DELETE FROM {table} WHERE server_id = ?", (server_id,))
    db.execute(
        """UPDATE servers SET digits = NULL, guesses = NULL, zone = 'UTC', floor_day = '0001-01-01',
                              blocked_words = '', free_words = 1, daily_channel = NULL,
                              next_post_at = NULL, podium_day = NULL, language = NULL,
                              left_at = NULL
           WHERE id = ?""",
        (server_id,),
    )
