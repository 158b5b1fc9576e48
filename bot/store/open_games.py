"""Finding the games that are not over. Each function gives their ids, oldest first."""

from sqlite3 import Connection


def everywhere(db: Connection) -> list[int]:
    return _ids(db, "SELECT id FROM games WHERE phase != 'over'")


def on_server(db: Connection, server_id: int) -> list[int]:
    return _ids(db, "SELECT id FROM games WHERE phase != 'over' AND server_id = ?", server_id)


def in_channel(db: Connection, channel_id: int) -> list[int]:
    return _ids(db, "SELECT DISTINCT game_id FROM playing WHERE channel_id = ?", channel_id)


def of_player(db: Connection, user_id: int, server_id: int | None = None) -> list[int]:
    """The games in which a player has a seat: on one server or, with None, anywhere."""
    query = """SELECT id FROM seats CROSS JOIN games ON id = game_id
               WHERE user_id = ?1 AND phase != 'over'"""
    if server_id is None:
        return _ids(db, query, user_id)
    # Starting at the server's oldest open game skips nearly all of the player's history.
    oldest = (
        "SELECT min(id) FROM games INDEXED BY games_open WHERE server_id = ?2 AND phase != 'over'"
    )
    return _ids(db, f"{query} AND server_id = ?2 AND game_id >= ({oldest})", user_id, server_id)


def duels_of(db: Connection, user_id: int) -> list[int]:
    return _ids(db, "SELECT game_id FROM playing WHERE user_id = ? AND kind = 'duel'", user_id)


def awaiting_secret_by_dm(db: Connection) -> list[int]:
    return _ids(db, "SELECT id FROM games WHERE phase = 'setting' AND NOT by_interaction")


def _ids(db: Connection, query: str, *parameters: int) -> list[int]:
    return sorted(game_id for (game_id,) in db.execute(query, parameters))
