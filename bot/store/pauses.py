"""Challenges that were not accepted, which keep their challenger from making more for a while.

These rows outlast `/privacy delete`. The player's id is then replaced by an alias, which is a keyed
hash of the id as a negative number.
"""

from sqlite3 import Connection

from bot.store.keyed_hash import keyed_hash

_BY = "FROM challenge_pauses WHERE server_id = ? AND user_id IN (?, ?)"


def paused_until(db: Connection, server_id: int, user_id: int, opponent_id: int) -> float:
    """When this player may challenge that member again."""
    found = db.execute(
        f"SELECT max(until) {_BY} AND opponent_id IN (?, ?)",
        (server_id, *_ids(db, user_id), *_ids(db, opponent_id)),
    )
    return float(found.fetchone()[0] or 0)


def counted(db: Connection, server_id: int, user_id: int, now: float) -> list[float]:
    """The times at which the player's unaccepted challenges stop counting toward their limit."""
    rows = db.execute(
        f"SELECT counted_until {_BY} AND counted_until > ?", (server_id, *_ids(db, user_id), now)
    )
    return sorted(until for (until,) in rows)


def add(db: Connection, server_id: int, user_id: int, opponent_id: int, until: float) -> None:
    db.execute(
        "INSERT OR REPLACE INTO challenge_pauses VALUES (?1, ?2, ?3, ?4, ?4)",
        (server_id, user_id, opponent_id, until),
    )


def prolong(db: Connection, server_id: int, user_id: int, opponent_id: int, until: float) -> None:
    """Pause the challenges to this one member, without counting another toward the limit."""
    db.execute(
        """INSERT INTO challenge_pauses (server_id, user_id, opponent_id, until) VALUES (?, ?, ?, ?)
           ON CONFLICT (server_id, user_id, opponent_id) DO UPDATE SET until = excluded.until""",
        (server_id, user_id, opponent_id, until),
    )


def lift(db: Connection, server_id: int, one_id: int, another_id: int) -> None:
    """Forget the challenges between two players, in both directions."""
    db.execute(
        """DELETE FROM challenge_pauses WHERE server_id = ?1
           AND user_id IN (?2, ?3, ?4, ?5) AND opponent_id IN (?2, ?3, ?4, ?5)""",
        (server_id, *_ids(db, one_id), *_ids(db, another_id)),
    )


def disguise(db: Connection, user_id: int) -> None:
    """Put a player's alias wherever their id stands."""
    for column in ("user_id", "opponent_id"):
        db.execute(
            f"UPDATE OR REPLACE challenge_pauses SET {column} = ?2 WHERE {column} = ?1",
            _ids(db, user_id),
        )


def shift(db: Connection, seconds: float) -> None:
    db.execute(
        "UPDATE challenge_pauses SET until = until + ?1, counted_until = counted_until + ?1",
        (seconds,),
    )


def drop_old(db: Connection, now: float) -> None:
    db.execute("DELETE FROM challenge_pauses WHERE until <= ?", (now,))


def _ids(db: Connection, user_id: int) -> tuple[int, int]:
    """The user's id, and the alias that replaces it once they have deleted their data."""
    [key] = db.execute("SELECT alias_key FROM bot").fetchone()
    return user_id, -int.from_bytes(keyed_hash(key, user_id)[:7])
