"""Each player's results in each mode, kept as a list so that showing them reads no game."""

import json
from sqlite3 import Connection

from engine.records.progress import Progress, Track

_OF_PLAYER = "FROM progress WHERE server_id = ? AND user_id = ?"


def on_track(db: Connection, server_id: int, user_id: int, track: Track) -> Progress:
    row = db.execute(
        f"SELECT results {_OF_PLAYER} AND mode = ? AND digits = ?", (server_id, user_id, *track)
    ).fetchone()
    return _read(row["results"] if row else "")


def by_track(db: Connection, server_id: int, user_id: int) -> dict[Track, Progress]:
    rows = db.execute(f"SELECT mode, digits, results {_OF_PLAYER}", (server_id, user_id))
    return {Track(mode, digits): _read(results) for mode, digits, results in rows}


def add(db: Connection, server_id: int, user_id: int, track: Track, result: int) -> None:
    db.execute(
        """INSERT INTO progress VALUES (?, ?, ?, ?, ?)
           ON CONFLICT (server_id, user_id, mode, digits)
           DO UPDATE SET results = results || ',' || excluded.results""",
        (server_id, user_id, *track, result),
    )


def _read(results: str) -> Progress:
    return Progress(tuple(json.loads(f"[{results}]")))
