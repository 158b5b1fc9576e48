"""Who sits in which game, and which open games occupy a player or a channel."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from sqlite3 import Connection

from engine.kinds import Holder, Kind, Result
from engine.phrases import ENGLISH

WHOLE_CHANNEL = 0
"""Stands in for a user id when a game belongs to the whole channel, as a team game or race does."""


@dataclass(frozen=True, slots=True)
class Seat:
    """One player's part in a game, and how it went. Only a person has an id and a name."""

    holder: Holder
    user_id: int | None = None
    name: str = ""
    counted: bool = False
    rating: int | None = None
    rating_change: int = 0
    provisional: bool = False
    language: str = field(default=ENGLISH, compare=False)
    novice: bool = field(default=False, compare=False)
    """Whether this is among the player's first games of its mode."""
    best: bool = False
    """Whether the player won in fewer guesses than in any earlier game of this mode."""
    banned: bool = False
    """Whether the player is now banned from the server's games."""


SEATS_AS_JSON = """(
    SELECT json_group_array(json_array(
        seat, seats.user_id, name, counted, rating, rating_change,
        coalesce(provisional, rated_duels <= 5), language, novice, best,
        (games.server_id, seats.user_id) IN bans))
    FROM seats LEFT JOIN players
        ON players.server_id = games.server_id AND players.user_id = seats.user_id
    WHERE game_id = games.id
)"""
"""A column for a query over `games`, which `seats_from_json` reads."""


def seats_from_json(column: str, vacancy: Callable[[int], Holder]) -> tuple[Seat, ...]:
    return tuple(
        Seat(
            Holder.PERSON if user_id else vacancy(number),
            user_id,
            name or "",
            bool(counted),
            rating,
            change or 0,
            bool(provisional),
            language or ENGLISH,
            *map(bool, flags),
        )
        for number, user_id, name, counted, rating, change, provisional, language, *flags in sorted(
            json.loads(column)
        )
    )


def save_holder(db: Connection, game_id: int, number: int, seat: Seat) -> None:
    db.execute(
        "INSERT OR REPLACE INTO seats (game_id, seat, user_id, novice) VALUES (?, ?, ?, ?)",
        (game_id, number, seat.user_id, seat.novice),
    )


def games_like(db: Connection, user_id: int, game_id: int, enough: int) -> int:
    """Count, up to `enough`, the player's other games of this one's mode in which they guessed.

    Only their last 200 games are looked at, so that a long history costs nothing.
    """
    found = db.execute(
        """SELECT count(*) FROM (
               SELECT 1 FROM (SELECT game_id, seat FROM seats WHERE user_id = ?1
                              ORDER BY game_id DESC LIMIT 200) AS own
               CROSS JOIN games ON id = own.game_id
               WHERE id != ?2 AND mode = (SELECT mode FROM games WHERE id = ?2)
                 AND EXISTS (SELECT 1 FROM moves WHERE game_id = id AND seat = own.seat)
               LIMIT ?3)""",
        (user_id, game_id, enough),
    )
    return int(found.fetchone()[0])


def save_result(db: Connection, game_id: int, number: int, seat: Seat, result: Result) -> None:
    rated = (seat.rating, seat.rating_change, seat.provisional, seat.best)
    db.execute(
        """UPDATE seats SET outcome = ?, points = ?, counted = ?, rating = ?, rating_change = ?,
                            provisional = ?, best = ?
           WHERE game_id = ? AND seat = ?""",
        (result.outcome, result.points, seat.counted, *rated, game_id, number),
    )


def games_of(db: Connection, user_id: int) -> list[int]:
    """Every game that the player has a seat in, oldest first."""
    rows = db.execute("SELECT game_id FROM seats WHERE user_id = ? ORDER BY game_id", (user_id,))
    return [row["game_id"] for row in rows]


def finished_games_on(db: Connection, server_id: int, user_id: int, limit: int) -> list[int]:
    """The player's latest games in which anybody guessed, the last to end first.

    Only the 100 most recently started are looked at, so that a long history costs nothing.
    """
    rows = db.execute(
        """SELECT game_id FROM (
               SELECT game_id, moved_at FROM seats CROSS JOIN games ON id = game_id
               WHERE user_id = ? AND server_id = ? AND phase = 'over'
                 AND EXISTS (SELECT 1 FROM moves WHERE moves.game_id = id)
               ORDER BY game_id DESC LIMIT 100)
           ORDER BY moved_at DESC, game_id DESC LIMIT ?""",
        (user_id, server_id, limit),
    )
    return [row["game_id"] for row in rows]


def latest_secrets(db: Connection, user_id: int, games: int) -> set[str]:
    """The secrets of the player's latest solo games, on any server."""
    rows = db.execute(
        """SELECT secret FROM seats CROSS JOIN games ON id = seats.game_id
           CROSS JOIN puzzles ON puzzles.game_id = id
           WHERE user_id = ? AND kind = 'solo' ORDER BY seats.game_id DESC LIMIT ?""",
        (user_id, games),
    )
    return {secret for (secret,) in rows}


def delete_own_games(db: Connection, user_id: int) -> None:
    """Delete the finished games in which this player is the only person."""
    db.execute(
        """DELETE FROM games
           WHERE id IN (SELECT game_id FROM seats WHERE user_id = ?1) AND phase = 'over'
             AND NOT EXISTS (SELECT 1 FROM seats WHERE game_id = games.id AND user_id != ?1)""",
        (user_id,),
    )


def has_any_on(db: Connection, server_id: int, user_id: int) -> bool:
    """Whether the player has a seat in any game on this server."""
    found = db.execute(
        "SELECT 1 FROM seats CROSS JOIN games ON id = game_id WHERE user_id = ? AND server_id = ?",
        (user_id, server_id),
    )
    return found.fetchone() is not None


def delete_unaccepted(db: Connection, ended_before: float) -> set[tuple[int, int]]:
    """Delete the challenges that ended unaccepted where the bot is not present.

    Returns the server's id and the user's for each member who was challenged in them.
    """
    games = """FROM games WHERE by_interaction AND kind = 'duel' AND phase = 'over'
                            AND NOT accepted AND moved_at <= ?"""
    challenged = db.execute(
        f"SELECT server_id, (SELECT user_id FROM seats WHERE game_id = id AND seat = 1) {games}",
        (ended_before,),
    ).fetchall()
    db.execute(f"DELETE {games}", (ended_before,))
    return {(server_id, user_id) for server_id, user_id in challenged if user_id}


def occupy(db: Connection, channel_id: int, user_id: int, kind: Kind, game_id: int) -> None:
    db.execute(
        "INSERT INTO playing (channel_id, user_id, kind, game_id) VALUES (?, ?, ?, ?)",
        (channel_id, user_id, kind, game_id),
    )


def release(db: Connection, game_id: int) -> None:
    db.execute("DELETE FROM playing WHERE game_id = ?", (game_id,))


def playing(db: Connection, channel_id: int, user_id: int) -> dict[Kind, int]:
    """The ids, by kind, of the player's open games in this channel and of its shared ones."""
    rows = db.execute(
        "SELECT kind, game_id FROM playing WHERE channel_id = ? AND user_id IN (?, ?)",
        (channel_id, user_id, WHOLE_CHANNEL),
    )
    return {Kind(row["kind"]): row["game_id"] for row in rows}


def challenges_to(db: Connection, channel_id: int, user_id: int) -> list[int]:
    """The challenges in this channel that await the player's answer."""
    rows = db.execute(
        """SELECT id FROM playing JOIN games ON id = playing.game_id
           JOIN seats ON seats.game_id = id AND seat = 1
           WHERE playing.channel_id = ? AND playing.kind = 'duel' AND phase = 'pending'
             AND seats.user_id = ? ORDER BY id""",
        (channel_id, user_id),
    )
    return [row["id"] for row in rows]
