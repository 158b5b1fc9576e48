"""Attempts that were used by players who have since deleted their data, each as a keyed hash.

One player's attempt is at a server's daily code of one day, or at one race. A pair's is one of the
duels that count between them in a day. Each is kept only until that day or race ends.
"""

import secrets
from datetime import date
from sqlite3 import Connection

from bot.store.keyed_hash import keyed_hash

_AT = "FROM spent_attempts WHERE server_id = ? AND day IS ? AND game_id IS ?"


def add(db: Connection, server_id: int, at: date | int, *user_ids: int) -> None:
    """Record that a player or a pair has used an attempt. `at` is a day, or a race's game id."""
    key = secrets.token_bytes(16)
    db.execute(
        "INSERT INTO spent_attempts VALUES (?, ?, ?, ?, ?)",
        (*_columns(server_id, at), key, keyed_hash(key, *user_ids)),
    )


def has(db: Connection, server_id: int, at: date | int, user_id: int) -> bool:
    return count(db, server_id, at, user_id) > 0


def count(db: Connection, server_id: int, at: date | int, *user_ids: int) -> int:
    rows = db.execute(f"SELECT key, digest {_AT}", _columns(server_id, at))
    return sum(digest == keyed_hash(key, *user_ids) for key, digest in rows)


def days(db: Connection) -> list[tuple[int, date]]:
    rows = db.execute("SELECT DISTINCT server_id, day FROM spent_attempts WHERE day IS NOT NULL")
    return [(server_id, date.fromisoformat(day)) for server_id, day in rows]


def drop_day(db: Connection, server_id: int, day: date) -> None:
    db.execute(f"DELETE {_AT}", _columns(server_id, day))


def drop_finished_games(db: Connection) -> None:
    db.execute(
        """DELETE FROM spent_attempts WHERE game_id IS NOT NULL
           AND NOT EXISTS (SELECT 1 FROM games WHERE id = game_id AND phase != 'over')"""
    )


def _columns(server_id: int, at: date | int) -> tuple[int, str | None, int | None]:
    return (server_id, at.isoformat(), None) if isinstance(at, date) else (server_id, None, at)
