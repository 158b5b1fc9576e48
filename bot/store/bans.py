"""The members whom a server's moderators have banned from its games."""

from sqlite3 import Connection

from bot.store import leaderboards, players


def has(db: Connection, server_id: int, user_id: int) -> bool:
    found = db.execute(
        "SELECT 1 FROM bans WHERE server_id = ? AND user_id = ?", (server_id, user_id)
    )
    return found.fetchone() is not None


def add(db: Connection, server_id: int, user_id: int) -> None:
    db.execute("INSERT OR IGNORE INTO bans VALUES (?, ?)", (server_id, user_id))
    leaderboards.set_hidden(db, server_id, user_id, hidden=True)
    players.reload_open_games(db, user_id)


def remove(db: Connection, server_id: int, user_id: int) -> None:
    db.execute("DELETE FROM bans WHERE server_id = ? AND user_id = ?", (server_id, user_id))
    leaderboards.set_hidden(db, server_id, user_id, hidden=False)
    players.reload_open_games(db, user_id)


def on_server(db: Connection, server_id: int) -> list[tuple[int, str | None]]:
    """Each banned member's id and, if they have played and kept their data, their name."""
    rows = db.execute(
        """SELECT user_id, name FROM bans LEFT JOIN players USING (server_id, user_id)
           WHERE server_id = ? ORDER BY name, user_id""",
        (server_id,),
    )
    return [(user_id, name) for user_id, name in rows]
