"""Finding games by their deadlines, and moving deadlines.

A deadline is stored less the bot's total downtime, so that an outage extends them all at once.
Only a daily game's is a plain Unix time.
"""

from sqlite3 import Connection

_NOT_AWAY = "(SELECT away_since FROM servers WHERE id = server_id) IS NULL"


def overdue(db: Connection, now: float, limit: int, *, setters_too: bool) -> list[int]:
    rows = db.execute(
        f"""SELECT id FROM games
            WHERE day IS NULL AND deadline <= ?1 - (SELECT downtime FROM bot)
              AND (?3 OR phase != 'setting') AND {_NOT_AWAY}
            UNION ALL
            SELECT id FROM games WHERE day IS NOT NULL AND deadline <= ?1 AND {_NOT_AWAY}
            LIMIT ?2""",
        (now, limit, setters_too),
    )
    return [row["id"] for row in rows]


def to_remind(db: Connection, now: float, limit: int) -> list[int]:
    """List the duels whose player's time is running short, and who have not been reminded."""
    rows = db.execute(
        f"""SELECT id FROM games
            WHERE remind_before > 0 AND deadline - remind_before <= ?1 - (SELECT downtime FROM bot)
              AND NOT holds AND {_NOT_AWAY} LIMIT ?2""",
        (now, limit),
    )
    return [row["id"] for row in rows]


def due_soon(db: Connection, until: float) -> list[tuple[int, int]]:
    """List the game id and server id of each game, except dailies, that runs out by `until`."""
    rows = db.execute(
        """SELECT id, server_id FROM games
           WHERE day IS NULL AND deadline <= ? - (SELECT downtime FROM bot)""",
        (until,),
    )
    return [(game_id, server_id) for game_id, server_id in rows]


def dailies_due(db: Connection, after: float, until: float) -> list[tuple[int, int]]:
    """List the game id and server id of each daily game that closes between the two times."""
    rows = db.execute(
        "SELECT id, server_id FROM games WHERE day IS NOT NULL AND deadline > ? AND deadline <= ?",
        (after, until),
    )
    return [(game_id, server_id) for game_id, server_id in rows]


def extend(db: Connection, game_id: int, until: float) -> None:
    db.execute(
        """UPDATE games
           SET deadline = ? - CASE WHEN day IS NULL THEN (SELECT downtime FROM bot) ELSE 0 END
           WHERE id = ? AND phase != 'over'""",
        (until, game_id),
    )


def extend_on(db: Connection, server_id: int, seconds: float) -> None:
    db.execute(
        """UPDATE games SET deadline = deadline + ?
           WHERE server_id = ? AND phase != 'over' AND day IS NULL""",
        (seconds, server_id),
    )


def extend_setters(db: Connection, seconds: float) -> None:
    db.execute(
        f"UPDATE games SET deadline = deadline + ? WHERE phase = 'setting' AND {_NOT_AWAY}",
        (seconds,),
    )
