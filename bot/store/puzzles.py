"""Taking a puzzle back from a streak. Saving a game only ever adds or replaces its secrets."""

from sqlite3 import Connection


def drop_after(db: Connection, game_id: int, turn: int) -> None:
    db.execute("DELETE FROM puzzles WHERE game_id = ? AND turn > ?", (game_id, turn))
