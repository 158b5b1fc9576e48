"""Which message is a game's board, and whether it shows the game as it stands."""

from collections.abc import Iterable
from sqlite3 import Connection


def save(db: Connection, game_id: int, message_id: int, *, behind: bool) -> None:
    db.execute(
        "UPDATE games SET board_id = ?, behind = ? WHERE id = ?", (message_id, behind, game_id)
    )


def forget(db: Connection, game_id: int) -> None:
    db.execute("UPDATE games SET board_id = NULL WHERE id = ?", (game_id,))


def mark_shown(db: Connection, shown: Iterable[tuple[int, int | None, int]]) -> None:
    """Mark boards as up to date. Each item is a game's id, a message's id and the version shown."""
    db.executemany(
        "UPDATE games SET behind = 0 WHERE id = ? AND board_id IS ? AND version = ?", shown
    )


def left_behind(db: Connection, moved_by: float) -> list[int]:
    """The games last moved by then whose board may be out of date, with no job to mend it."""
    rows = db.execute(
        """SELECT id FROM games WHERE behind AND moved_at <= ? AND NOT EXISTS (
               SELECT 1 FROM outbox
               WHERE game_id = games.id AND kind IN ('redraw', 'repost', 'find_board'))""",
        (moved_by,),
    )
    return [row["id"] for row in rows]


def abandon_in(db: Connection, channel_id: int) -> None:
    db.execute("UPDATE games SET behind = 0 WHERE behind AND channel_id = ?", (channel_id,))
