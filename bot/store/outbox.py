"""The outbox: jobs that are saved with the move that causes them, so that no crash loses one."""

import secrets
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from sqlite3 import Connection
from typing import NamedTuple, assert_never


class JobKind(StrEnum):
    """What is to be done. A message is worded when it is sent, from the game as it then stands."""

    PROMPT = "prompt"
    """DM the setter of turn `number` for a secret."""
    RECEIPT = "receipt"
    """DM the setter of turn `number` what was stored."""
    READ_DMS = "read_dms"
    """Read what the user `number` sent while the bot was away."""
    CALL = "call"
    """Ping whoever should know that a duel has reached the phase `detail` of turn `number`."""
    REPOST = "repost"
    """Post a new board, which shows at least the version `number`."""
    REDRAW = "redraw"
    FIND_BOARD = "find_board"
    """Learn whether a board answered the interaction `number`, whose token is `detail`."""
    REMOVE = "remove"
    """Delete the message `number`."""
    CLOSE = "close"
    """Turn the board `number` of a deleted game into a note, in the language `detail`."""
    COMPUTER_TURN = "computer_turn"
    DAILY_RESULTS = "daily_results"
    """Post or update the results of the day `detail`."""
    MIDNIGHT_POST = "midnight_post"
    """Post or update the message that opens the day `detail`."""
    WELCOME = "welcome"
    """Greet a new server in the language `detail`."""


class Priority(IntEnum):
    """Who goes first when calls to Discord have to wait. The values are stored."""

    LIVE = 0
    CATCH_UP = 1
    CLEAN_UP = 2
    POSTS = 3


class Lane(NamedTuple):
    """One destination. Its jobs run in order, and hold up no other lane's."""

    name: str
    id: int
    priority: Priority


@dataclass(frozen=True, slots=True)
class Job:
    """Discord drops a repeated send with the same `nonce`, which makes retrying safe."""

    kind: JobKind
    server_id: int | None = None
    game_id: int | None = None
    channel_id: int = 0
    number: int = 0
    detail: str = ""
    id: int = 0
    nonce: str = ""
    attempts: int = 0
    """Above 0, an earlier attempt may have taken effect although it seemed to fail."""

    def lane(self, user_id: int = 0) -> Lane:
        game_id = self.game_id or 0
        match self.kind:
            case JobKind.PROMPT | JobKind.RECEIPT:
                return Lane("dm", user_id, Priority.LIVE)
            case JobKind.READ_DMS:
                return Lane("history", self.number, Priority.CATCH_UP)
            case JobKind.CALL | JobKind.REPOST:
                return Lane("channel", game_id, Priority.LIVE)
            case JobKind.REDRAW:
                return Lane("board", game_id, Priority.LIVE)
            case JobKind.FIND_BOARD:
                return Lane("answers", game_id, Priority.LIVE)
            case JobKind.COMPUTER_TURN:
                return Lane("computer", game_id, Priority.LIVE)
            case JobKind.REMOVE | JobKind.CLOSE:
                return Lane("message", self.number, Priority.CLEAN_UP)
            case JobKind.DAILY_RESULTS | JobKind.MIDNIGHT_POST | JobKind.WELCOME:
                return Lane("posts", self.server_id or 0, Priority.POSTS)
            case _:
                assert_never(self.kind)


_FIELDS = "kind, server_id, game_id, channel_id, number, detail"
_IN_LANE = "lane = ? AND lane_id = ?"


def add(db: Connection, lane: Lane, job: Job, due_at: float = 0.0) -> None:
    """Add a job, unless two like it are there: the first may be under way, the second is not.

    A job that is due at once ends any wait of those before it, which keeps the lane in order.
    """
    if not due_at:
        hurry(db, lane)
    values = (job.kind, job.server_id, job.game_id, job.channel_id, job.number, job.detail)
    db.execute(
        f"""INSERT INTO outbox (lane, lane_id, priority, {_FIELDS}, nonce, due_at)
            SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11
            WHERE 2 > (SELECT count(*) FROM outbox WHERE lane = ?1 AND lane_id = ?2
                       AND ({_FIELDS}) IS (?4, ?5, ?6, ?7, ?8, ?9))""",
        (*lane, *values, secrets.token_hex(10), due_at),
    )


def first_due(db: Connection, lane: Lane, now: float) -> Job | None:
    row = db.execute(
        f"""SELECT {_FIELDS}, id, nonce, attempts FROM outbox
            WHERE {_IN_LANE} AND due_at <= ? ORDER BY id LIMIT 1""",
        (lane.name, lane.id, now),
    ).fetchone()
    return Job(JobKind(row["kind"]), *row[1:]) if row else None


def due_lanes(db: Connection, now: float) -> list[Lane]:
    """Those that have waited longest come first."""
    rows = db.execute(
        """SELECT lane, lane_id, priority FROM outbox WHERE due_at <= ?
           GROUP BY lane, lane_id ORDER BY min(due_at), min(id)""",
        (now,),
    )
    return [Lane(name, lane_id, Priority(priority)) for name, lane_id, priority in rows]


def is_waiting(db: Connection, lane: Lane, kind: JobKind) -> bool:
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
    """After a restart: the first job of each lane may have been cut off, and all are due."""
    db.execute("UPDATE outbox SET due_at = 0")
    db.execute(
        """UPDATE outbox SET attempts = 1
           WHERE attempts = 0 AND id IN (SELECT min(id) FROM outbox GROUP BY lane, lane_id)"""
    )


def remove(db: Connection, job_id: int) -> None:
    db.execute("DELETE FROM outbox WHERE id = ?", (job_id,))


def clear(db: Connection) -> None:
    db.execute("DELETE FROM outbox")


def remove_of_game(db: Connection, game_id: int, kind: JobKind, detail: str | None = None) -> None:
    db.execute(
        "DELETE FROM outbox WHERE game_id = ?1 AND kind = ?2 AND (?3 IS NULL OR detail = ?3)",
        (game_id, kind, detail),
    )


def remove_in_channel(db: Connection, channel_id: int) -> None:
    db.execute(
        """DELETE FROM outbox WHERE lane != 'dm'
           AND ? IN (channel_id, (SELECT channel_id FROM games WHERE id = game_id))""",
        (channel_id,),
    )


def remove_of_user(db: Connection, user_id: int) -> None:
    db.execute("DELETE FROM outbox WHERE lane IN ('dm', 'history') AND lane_id = ?", (user_id,))
