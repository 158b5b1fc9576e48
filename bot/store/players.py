"""What is kept about people outside their games: names, DM channels, who may challenge whom."""

from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any

from bot.store import outbox, pauses
from engine.phrases import ENGLISH

# Every table with a `user_id`, but for `seats` and `playing`, which belong to games, and `bans`.
_PERSONAL_TABLES = (
    "players",
    "records",
    "totals",
    "ratings",
    "progress",
    "rivalries",
    "daily_attempts",
    "challenge_pauses",
    "unchallengeable",
    "inboxes",
    "notes",
)


@dataclass(frozen=True, slots=True)
class Inbox:
    """A player's DM channel with the bot, and the last message of theirs that was handled."""

    channel_id: int
    read_up_to: int
    game_id: int | None = None
    """The duel that the last handled message went to. `turn` is the turn that it was for."""
    turn: int | None = None
    edited_up_to: int = 0
    """Discord's time, in milliseconds, of the latest edit that was handled."""


def remember(db: Connection, server_id: int, user_id: int, name: str) -> None:
    added = db.execute(
        "INSERT OR IGNORE INTO players (server_id, user_id, name, language) VALUES (?, ?, ?, ?)",
        (server_id, user_id, name, language_of(db, user_id)),
    )
    if not added.rowcount:
        rename(db, server_id, user_id, name)


def rename(db: Connection, server_id: int, user_id: int, name: str) -> bool:
    """Update a known player's name on a server, and return whether it changed."""
    renamed = db.execute(
        "UPDATE players SET name = ?3 WHERE server_id = ?1 AND user_id = ?2 AND name != ?3",
        (server_id, user_id, name),
    ).rowcount
    if renamed:
        reload_open_games(db, user_id)
    return bool(renamed)


def name_on(db: Connection, server_id: int, user_id: int) -> str:
    query = "SELECT name FROM players WHERE server_id = ? AND user_id = ?"
    row = db.execute(query, (server_id, user_id)).fetchone()
    return str(row["name"]) if row else ""


def names_on(db: Connection, server_id: int) -> list[tuple[int, str]]:
    query = "SELECT user_id, name FROM players WHERE server_id = ?"
    return [(row["user_id"], row["name"]) for row in db.execute(query, (server_id,))]


def servers_of(db: Connection, user_id: int) -> list[int]:
    rows = db.execute("SELECT server_id FROM players WHERE user_id = ?", (user_id,))
    return [server_id for (server_id,) in rows]


def language_of(db: Connection, user_id: int) -> str:
    row = db.execute("SELECT language FROM players WHERE user_id = ?", (user_id,)).fetchone()
    return str(row["language"]) if row else ENGLISH


def save_language(db: Connection, user_id: int, language: str) -> bool:
    """Update a known player's language, and return whether it changed."""
    changed = db.execute(
        "UPDATE players SET language = ?2 WHERE user_id = ?1 AND language != ?2",
        (user_id, language),
    ).rowcount
    if changed:
        reload_open_games(db, user_id)
    return bool(changed)


def inbox(db: Connection, user_id: int) -> Inbox | None:
    row = db.execute(
        "SELECT channel_id, read_up_to, game_id, turn, edited_up_to FROM inboxes WHERE user_id = ?",
        (user_id,),
    ).fetchone()
    return Inbox(*row) if row else None


def save_inbox(db: Connection, user_id: int, channel_id: int, read_up_to: int = 0) -> None:
    """Record a DM channel, but nothing about a stranger or somebody who deleted their data."""
    db.execute(
        """INSERT INTO inboxes (user_id, channel_id, read_up_to) SELECT ?1, ?2, ?3
           WHERE EXISTS (SELECT 1 FROM players WHERE user_id = ?1)
           ON CONFLICT (user_id) DO UPDATE
           SET channel_id = excluded.channel_id,
               read_up_to = max(read_up_to, excluded.read_up_to)""",
        (user_id, channel_id, read_up_to),
    )


def save_taken_by(db: Connection, user_id: int, game_id: int | None, turn: int | None) -> None:
    db.execute(
        "UPDATE inboxes SET game_id = ?, turn = ? WHERE user_id = ?", (game_id, turn, user_id)
    )


def save_edit_read(db: Connection, user_id: int, edit: int) -> None:
    query = "UPDATE inboxes SET edited_up_to = ?1 WHERE user_id = ?2 AND edited_up_to < ?1"
    db.execute(query, (edit, user_id))


def save_secret_dm(
    db: Connection, game_id: int, turn: int, user_id: int, message_id: int | None
) -> None:
    """Record which DM gave a player's secret for a turn or, with None, that a form did."""
    query = "UPDATE playing SET secret_dm = ?, secret_turn = ? WHERE game_id = ? AND user_id = ?"
    db.execute(query, (message_id, turn, game_id, user_id))


def secret_given_by(db: Connection, user_id: int, message_id: int) -> tuple[int, int] | None:
    """The open duel, and its turn, whose secret came from this DM."""
    query = "SELECT game_id, secret_turn FROM playing WHERE user_id = ? AND secret_dm = ?"
    row = db.execute(query, (user_id, message_id)).fetchone()
    return (row["game_id"], row["secret_turn"]) if row else None


def editable_secret_dms(db: Connection, user_id: int | None = None) -> dict[int, int]:
    """By player, the oldest DM that gave a secret not yet guessed at. None means everybody."""
    rows = db.execute(
        f"""SELECT user_id, min(playing.secret_dm) FROM playing JOIN seats USING (game_id, user_id)
            WHERE {"user_id = :id AND" if user_id else ""} playing.secret_dm AND NOT EXISTS (
                SELECT 1 FROM moves WHERE moves.game_id = playing.game_id
                                      AND turn >= secret_turn AND moves.seat != seats.seat)
            GROUP BY user_id""",
        {"id": user_id},
    )
    return dict(rows.fetchall())


def mark_told_of_language(db: Connection, server_id: int, user_id: int) -> bool | None:
    """Note that a player has been told why the bot speaks English on their server.

    Returns whether this is the first time, or None if they have never played on the server.
    """
    theirs, player = "WHERE server_id = ? AND user_id = ?", (server_id, user_id)
    row = db.execute(f"SELECT told_of_language FROM players {theirs}", player).fetchone()
    db.execute(f"UPDATE players SET told_of_language = 1 {theirs} AND NOT told_of_language", player)
    return not row[0] if row else None


def allows_challenges(db: Connection, user_id: int) -> bool:
    return not db.execute("SELECT 1 FROM unchallengeable WHERE user_id = ?", (user_id,)).fetchone()


def set_allows_challenges(db: Connection, user_id: int, allow: bool) -> None:
    if allow:
        db.execute("DELETE FROM unchallengeable WHERE user_id = ?", (user_id,))
    else:
        db.execute("INSERT OR IGNORE INTO unchallengeable VALUES (?)", (user_id,))


def everybody(db: Connection) -> list[int]:
    """The id of every user about whom something is stored."""
    rows = db.execute(
        """SELECT user_id FROM players UNION SELECT user_id FROM unchallengeable
           UNION SELECT user_id FROM inboxes UNION SELECT user_id FROM notes"""
    )
    return [user_id for (user_id,) in rows]


def personal_rows(db: Connection, user_id: int) -> dict[str, list[dict[str, Any]]]:
    """The player's rows outside their games, by table."""
    rows = {
        table: [dict(row) for row in db.execute(f"SELECT * {_own_rows(table)}", (user_id,))]
        for table in _PERSONAL_TABLES
    }
    challenged = db.execute("SELECT * FROM challenge_pauses WHERE opponent_id = ?", (user_id,))
    rows["challenge_pauses"] += map(dict, challenged)
    secret_dms = db.execute(
        "SELECT game_id, secret_dm AS message_id FROM playing WHERE user_id = ? AND secret_dm",
        (user_id,),
    )
    rows["secret_dms"] = [*map(dict, secret_dms)]
    rows["bans"] = [*map(dict, db.execute("SELECT * FROM bans WHERE user_id = ?", (user_id,)))]
    return rows


def forget(db: Connection, user_id: int) -> None:
    """Remove the player's id and name from every table but `bans`. Their seats stay, empty."""
    reload_open_games(db, user_id)
    outbox.remove_of_user(db, user_id)
    db.execute("UPDATE seats SET user_id = NULL, rating = NULL WHERE user_id = ?", (user_id,))
    pauses.disguise(db, user_id)
    for table in reversed(_PERSONAL_TABLES):
        db.execute(f"DELETE {_own_rows(table)}", (user_id,))


def forget_on(db: Connection, server_id: int, user_id: int) -> None:
    """Remove a player's name and records on a server. If it was their last, remove their inbox."""
    db.execute("DELETE FROM players WHERE server_id = ? AND user_id = ?", (server_id, user_id))
    if not servers_of(db, user_id):
        db.execute("DELETE FROM inboxes WHERE user_id = ?", (user_id,))


def reload_open_games(db: Connection, user_id: int) -> None:
    """Have the games in which the player sits loaded afresh, and not from the cache."""
    db.execute(
        """UPDATE games SET revision = random()
           WHERE id IN (SELECT game_id FROM seats WHERE user_id = ?) AND phase != 'over'""",
        (user_id,),
    )


def _own_rows(table: str) -> str:
    if table in ("unchallengeable", "inboxes", "notes"):
        return f"FROM {table} WHERE user_id = ?1"
    # Naming the player's servers lets SQLite use each table's primary key.
    return f"""FROM {table} WHERE user_id = ?1
               AND server_id IN (SELECT server_id FROM players WHERE user_id = ?1)"""
