"""Work that a move leaves owing. It is saved with the move, so that no crash can lose it."""

import secrets
from dataclasses import dataclass
from enum import StrEnum
from sqlite3 import Connection
from typing import NamedTuple


class Errand(StrEnum):
    """What is owed. The message is worded when it is sent, from the game as it then stands."""

    PROMPT = "prompt"
    """DM the setter for a secret."""
    RECEIPT = "receipt"
    """DM the setter what was stored."""
    CALL_SETTER = "call_setter"
    """Tell the channel how the previous turn went, and who sets next."""
    CALL_BREAKER = "call_breaker"
    """Tell the channel that the secret is set, and who breaks it."""
    RESULT = "result"
    """Tell the channel how the game ended."""
    REFRESH_BOARD = "refresh_board"
    REPOST_BOARD = "repost_board"
    COMPUTER_TURN = "computer_turn"
    MIDNIGHT_POST = "midnight_post"


class Queue(NamedTuple):
    """Whose errands are run in order: one game's, or with no game a server's own."""

    server_id: int
    game_id: int | None


@dataclass(frozen=True, slots=True)
class Owed:
    """One errand. Discord drops a repeat with the same `nonce`, which makes retrying safe."""

    id: int
    errand: Errand
    turn: int
    nonce: str
    attempts: int


def add(db: Connection, queue: Queue, errand: Errand, turn: int = 0) -> None:
    db.execute(
        "INSERT INTO owed (server_id, game_id, errand, turn, nonce) VALUES (?, ?, ?, ?, ?)",
        (*queue, errand, turn, secrets.token_hex(10)),
    )


def first(db: Connection, queue: Queue) -> Owed | None:
    row = db.execute(
        """SELECT id, errand, turn, nonce, attempts FROM owed
           WHERE server_id = ? AND game_id IS ? ORDER BY id LIMIT 1""",
        queue,
    ).fetchone()
    return Owed(row["id"], Errand(row["errand"]), *row[2:]) if row else None


def due_queues(db: Connection, now: float, limit: int) -> list[Queue]:
    rows = db.execute(
        "SELECT server_id, game_id FROM owed GROUP BY 1, 2 HAVING max(due_at) <= ? LIMIT ?",
        (now, limit),
    )
    return [Queue(*row) for row in rows]


def remove(db: Connection, owed_id: int) -> None:
    db.execute("DELETE FROM owed WHERE id = ?", (owed_id,))


def clear(db: Connection, queue: Queue) -> None:
    db.execute("DELETE FROM owed WHERE server_id = ? AND game_id IS ?", queue)


def postpone(db: Connection, owed_id: int, due_at: float) -> None:
    db.execute(
        "UPDATE owed SET attempts = attempts + 1, due_at = ? WHERE id = ?", (due_at, owed_id)
    )
