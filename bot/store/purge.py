"""Deleting the data of a server that removed the bot long ago.

Members can still play there through their own installs of the app. Those games are not cut short:
they and their players' names are all that is kept.
"""

from sqlite3 import Connection

from bot.store import players, servers
from bot.store.servers import Server

_SERVER_TABLES = """
    SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
    WHERE tables.type = 'table' AND columns.name = 'server_id'
      AND tables.name NOT IN ('games', 'players')
"""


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
    for (table,) in db.execute(_SERVER_TABLES).fetchall():
        db.execute(f"DELETE FROM {table} WHERE server_id = ?", (server_id,))
    language = servers.load(db, server_id).discord_language
    servers.save(db, Server(server_id, discord_language=language))
    servers.keep(db, server_id)
