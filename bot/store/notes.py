"""The notes that a player keeps on the secret in play. Nobody else is ever shown them."""

from sqlite3 import Connection


def text(db: Connection, game_id: int, user_id: int) -> str:
    query = "SELECT text FROM notes WHERE game_id = ? AND user_id = ?"
    row = db.execute(query, (game_id, user_id)).fetchone()
    return str(row["text"]) if row else ""


def save(db: Connection, game_id: int, user_id: int, text: str) -> None:
    db.execute("DELETE FROM notes WHERE game_id = ? AND user_id = ?", (game_id, user_id))
    if text:
        db.execute("INSERT INTO notes VALUES (?, ?, ?)", (game_id, user_id, text))


def drop(db: Connection, game_id: int) -> None:
    db.execute("DELETE FROM notes WHERE game_id = ?", (game_id,))
