"""The outbox: jobs that are saved with the move that causes them, so that no crash loses one."""

import secrets
from collections.abc import Callable
from dataclasses import fields
from datetime import date
from sqlite3 import Connection
from typing import Any, NamedTuple

from bot.store import jobs
from bot.store.jobs import Job, Lane, Priority, lane_of

# Each job's stored kind, and the column of each of its fields.
_STORED: dict[type[Job], tuple[str, str]] = {
    jobs.Prompt: ("prompt", "game_id number lane_id"),
    jobs.Confirm: ("receipt", "game_id number lane_id detail"),
    jobs.ReadDms: ("read_dms", "number"),
    jobs.Ping: ("call", "game_id number detail"),
    jobs.Reminder: ("reminder", "game_id number detail"),
    jobs.Repost: ("repost", "game_id number detail"),
    jobs.Redraw: ("redraw", "game_id"),
    jobs.RedrawPrivate: ("redraw_private", "game_id"),
    jobs.FindBoard: ("find_board", "game_id number detail"),
    jobs.ComputerTurn: ("computer_turn", "game_id"),
    jobs.Remove: ("remove", "server_id channel_id number"),
    jobs.Close: ("close", "server_id channel_id number detail"),
    jobs.ResultsPost: ("daily_results", "server_id channel_id detail"),
    jobs.MidnightPost: ("midnight_post", "server_id channel_id detail"),
    jobs.Welcome: ("welcome", "server_id channel_id detail"),
}
_TYPES = {kind: job_type for job_type, (kind, _) in _STORED.items()}
_READERS: dict[object, Callable[[str], object]] = {
    date: lambda text: date.fromisoformat(text) if text else date.min
}
_UNUSED = {"server_id": None, "game_id": None, "channel_id": 0, "number": 0, "detail": ""}
_IN_LANE = "lane = ? AND lane_id = ?"


class Queued(NamedTuple):
    """A job in the outbox. Discord drops a send whose `nonce` it has seen, so retrying is safe."""

    job: Job
    id: int
    nonce: str
    attempts: int
    """How often the job has been tried. An attempt that seemed to fail may have taken effect."""


def kind_of(job_type: type[Job]) -> str:
    return _STORED[job_type][0]


def add(db: Connection, job: Job, due_at: float = 0.0) -> None:
    """Add a job, unless its game has been deleted.

    At most two copies of a job are kept: one that may be under way, and one to follow it. A job
    that is due at once ends any wait of those before it, which keeps the lane in order.
    """
    lane, (kind, columns) = lane_of(job), _STORED[type(job)]
    if not due_at:
        hurry(db, lane)
    row: dict[str, Any] = _UNUSED | dict(zip(columns.split(), vars(job).values(), strict=True))
    row["detail"] = str(row["detail"] or "")
    db.execute(
        f"""INSERT INTO outbox (lane, lane_id, priority, kind, {", ".join(_UNUSED)}, nonce, due_at)
            SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11
            WHERE (?6 IS NULL OR EXISTS (SELECT 1 FROM games WHERE id = ?6))
              AND 2 > (SELECT count(*) FROM outbox WHERE lane = ?1 AND lane_id = ?2
                       AND (kind, {", ".join(_UNUSED)}) IS (?4, ?5, ?6, ?7, ?8, ?9))""",
        (*lane, kind, *(row[column] for column in _UNUSED), secrets.token_hex(10), due_at),
    )


def first_due(db: Connection, lane: Lane, now: float) -> Queued | None:
    row = db.execute(
        f"SELECT * FROM outbox WHERE {_IN_LANE} AND due_at <= ? ORDER BY id LIMIT 1",
        (lane.name, lane.id, now),
    ).fetchone()
    if row is None:
        return None
    job_type: Any = _TYPES[row["kind"]]
    readers: list[Any] = [_READERS.get(field.type, field.type) for field in fields(job_type)]
    stored = (row[column] for column in _STORED[job_type][1].split())
    job = job_type(*(read(value) for read, value in zip(readers, stored, strict=True)))
    return Queued(job, row["id"], row["nonce"], row["attempts"])


def due_lanes(db: Connection, now: float) -> list[Lane]:
    """List the lanes with a job due, those that have waited longest first."""
    rows = db.execute(
        """SELECT lane, lane_id, priority FROM outbox WHERE due_at <= ?
           GROUP BY lane, lane_id ORDER BY min(due_at), min(id)""",
        (now,),
    )
    return [Lane(name, lane_id, Priority(priority)) for name, lane_id, priority in rows]


def is_waiting(db: Connection, like: Job) -> bool:
    """Whether this job's lane holds one of its type."""
    lane, kind = lane_of(like), kind_of(type(like))
    found = db.execute(f"SELECT 1 FROM outbox WHERE {_IN_LANE} AND kind = ?", (*lane[:2], kind))
    return found.fetchone() is not None


def hurry(db: Connection, lane: Lane) -> None:
    db.execute(f"UPDATE outbox SET due_at = 0 WHERE {_IN_LANE} AND due_at", lane[:2])


def postpone_lane(db: Connection, lane: Lane, failed_id: int, due_at: float) -> None:
    db.execute(
        f"UPDATE outbox SET attempts = attempts + (id = ?), due_at = ? WHERE {_IN_LANE}",
        (failed_id, due_at, *lane[:2]),
    )


def postpone(db: Connection, job_id: int, due_at: float) -> None:
    db.execute("UPDATE outbox SET due_at = ? WHERE id = ?", (due_at, job_id))


def mark_interrupted(db: Connection) -> None:
    """After a restart, make every job due. Each lane's first may have begun, so counts as tried."""
    db.execute("UPDATE outbox SET due_at = 0")
    db.execute(
        """UPDATE outbox SET attempts = 1
           WHERE attempts = 0 AND id IN (SELECT min(id) FROM outbox GROUP BY lane, lane_id)"""
    )


def remove(db: Connection, job_id: int) -> None:
    db.execute("DELETE FROM outbox WHERE id = ?", (job_id,))


def clear(db: Connection) -> None:
    db.execute("DELETE FROM outbox")


def remove_of_game(
    db: Connection, game_id: int, job_type: type[Job], token: str | None = None
) -> None:
    """Drop a game's jobs of one type. With `token`, drop only the `FindBoard` jobs that have it."""
    db.execute(
        "DELETE FROM outbox WHERE game_id = ?1 AND kind = ?2 AND (?3 IS NULL OR detail = ?3)",
        (game_id, kind_of(job_type), token),
    )


def remove_in_channel(db: Connection, channel_id: int) -> None:
    db.execute(
        """DELETE FROM outbox WHERE lane != 'dm'
           AND ? IN (channel_id, (SELECT channel_id FROM games WHERE id = game_id))""",
        (channel_id,),
    )


def remove_of_user(db: Connection, user_id: int) -> None:
    db.execute("DELETE FROM outbox WHERE lane IN ('dm', 'history') AND lane_id = ?", (user_id,))
