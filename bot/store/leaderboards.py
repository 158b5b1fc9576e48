"""Leaderboards, kept as running totals so that showing one never reads a game."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from sqlite3 import Connection, Row
from typing import NamedTuple

from engine.records.standings import Leaderboard, Total

WHOLE_SERVER = 0


class Table(NamedTuple):
    """One leaderboard, for one channel or the `WHOLE_SERVER`, over one period."""

    server_id: int
    leaderboard: Leaderboard
    channel_id: int
    period: str


@dataclass(frozen=True, slots=True)
class Standing:
    """One line of a leaderboard."""

    rank: int
    user_id: int
    name: str
    total: Total


_RANKED, _PROVISIONAL, _NO_WIN = range(3)  # values of `tier`; `_NO_WIN` is not listed
_HIDDEN = 3
"""Added to a banned member's tier, which hides their lines until an unban subtracts it."""
_IN_TABLE = "server_id = ? AND board = ? AND channel_id = ? AND period = ?"
_LISTED = f"{_IN_TABLE} AND tier < {_NO_WIN}"
_INSERT = """INTO totals (server_id, board, channel_id, period, user_id,
                          score, tiebreak, games, draws, losses, tier)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"""
_LINES = f"""SELECT user_id, name, score, tiebreak, games, draws, losses, tier
             FROM totals JOIN players USING (server_id, user_id) WHERE {_LISTED}"""


def add(db: Connection, tables: list[Table], user_id: int, total: Total) -> None:
    tier = _RANKED if total.earns_a_rank else _NO_WIN
    values = (user_id, *_columns(total), tier)
    db.executemany(
        f"""INSERT {_INSERT}
            ON CONFLICT (server_id, user_id, board, channel_id, period) DO UPDATE SET
                score = score + excluded.score, tiebreak = tiebreak + excluded.tiebreak,
                games = games + excluded.games, draws = draws + excluded.draws,
                losses = losses + excluded.losses, tier = min(tier, excluded.tier)""",
        [(*table, *values) for table in tables],
    )


def add_to_streak(db: Connection, tables: list[Table], user_id: int, game_id: int) -> None:
    """Count a solved puzzle. A table's score is the most puzzles it has counted in one streak."""
    solved = "CASE streak_game_id WHEN excluded.streak_game_id THEN streak_solved + 1 ELSE 1 END"
    db.executemany(
        f"""INSERT INTO totals (server_id, board, channel_id, period, user_id, streak_game_id,
                                streak_solved, score, tiebreak, games, draws, losses)
            VALUES (?, ?, ?, ?, ?, ?, 1, 1, 0, 1, 0, 0)
            ON CONFLICT (server_id, user_id, board, channel_id, period) DO UPDATE SET
                streak_game_id = excluded.streak_game_id, streak_solved = {solved},
                score = max(score, {solved})""",
        [(*table, user_id, game_id) for table in tables],
    )


def put(db: Connection, table: Table, user_id: int, total: Total) -> None:
    tier = _PROVISIONAL if total.provisional else _RANKED
    db.execute(f"INSERT OR REPLACE {_INSERT}", (*table, user_id, *_columns(total), tier))


def set_hidden(db: Connection, server_id: int, user_id: int, *, hidden: bool) -> None:
    """Take a player's lines off the server's leaderboards, or put them back as they were."""
    db.execute(
        f"UPDATE totals SET tier = tier % {_HIDDEN} + ? WHERE server_id = ? AND user_id = ?",
        (_HIDDEN * hidden, server_id, user_id),
    )


def has_anybody(db: Connection, table: Table) -> bool:
    return db.execute(f"SELECT 1 FROM totals WHERE {_LISTED}", table).fetchone() is not None


def size(db: Connection, table: Table) -> int:
    return int(db.execute(f"SELECT count(*) FROM totals WHERE {_LISTED}", table).fetchone()[0])


def lines(db: Connection, table: Table, offset: int, limit: int) -> list[Standing]:
    """Read a stretch of a leaderboard. Players level with each other share a rank."""
    return list(_read(db, table, offset, limit))


def top(db: Connection, table: Table, places: int) -> list[Standing]:
    """Everybody who holds or shares one of the first `places` ranks."""
    return list(takewhile(lambda line: line.rank <= places, _read(db, table)))


def line_of(db: Connection, table: Table, user_id: int) -> Standing | None:
    row = db.execute(f"{_LINES} AND user_id = ?", (*table, user_id)).fetchone()
    return _standing(_rank(db, table, row), row) if row else None


def reset(db: Connection, server_id: int, user_id: int | None) -> None:
    """Clear the server's leaderboards and ratings, or one player's lines on them."""
    theirs = "WHERE server_id = ?1 AND (?2 IS NULL OR user_id = ?2)"
    for change in (
        "DELETE FROM totals",
        "DELETE FROM ratings",
        "UPDATE records SET race_wins_that_day = 0",
    ):
        db.execute(f"{change} {theirs}", (server_id, user_id))
    db.execute(
        """UPDATE rivalries SET duels_that_day = 0,
                                rated = rated AND user_id != coalesce(?2, user_id)
           WHERE server_id = ?1 AND (?2 IS NULL OR ?2 IN (user_id, opponent_id))""",
        (server_id, user_id),
    )


def _read(db: Connection, table: Table, offset: int = 0, limit: int = -1) -> Iterator[Standing]:
    query = f"{_LINES} ORDER BY tier, score DESC, tiebreak, user_id LIMIT ? OFFSET ?"
    ranks: dict[tuple[int, int, int], int] = {}
    for number, row in enumerate(db.execute(query, (*table, limit, offset)), start=offset + 1):
        rank = number if ranks else _rank(db, table, row)
        yield _standing(ranks.setdefault(_level(row), rank), row)


def _rank(db: Connection, table: Table, row: Row) -> int:
    # The players ahead are counted in three parts, so that each part is one range of the index.
    tier, score, tiebreak = _level(row)
    count = f"SELECT count(*) FROM totals WHERE {_IN_TABLE} AND"
    ahead = db.execute(
        f"""SELECT ({count} tier < ?) + ({count} tier = ? AND score > ?)
                 + ({count} tier = ? AND score = ? AND tiebreak < ?)""",
        (*table, tier, *table, tier, score, *table, tier, score, tiebreak),
    )
    return int(ahead.fetchone()[0]) + 1


def _level(row: Row) -> tuple[int, int, int]:
    return row["tier"], row["score"], row["tiebreak"]


def _columns(total: Total) -> tuple[int, ...]:
    return total.score, total.tiebreak, total.games, total.draws, total.losses


def _standing(rank: int, row: Row) -> Standing:
    user_id, name, score, tiebreak, games, draws, losses, tier = row
    total = Total(score, tiebreak, games, draws, losses, provisional=tier == _PROVISIONAL)
    return Standing(rank, user_id, name, total)
