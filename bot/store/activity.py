"""Counts of games and players, for `codebreaker status` and the log. They name nobody."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from bot.store import jobs
from bot.store.outbox import kind_of
from bot.store.servers import NO_SERVER

_NOT_MESSAGES = [*map(kind_of, (jobs.ReadDms, jobs.FindBoard, jobs.Remove, jobs.ComputerTurn))]


class Played(NamedTuple):
    """How many games were started in some period, and how many people had a seat in them."""

    games: int
    players: int


def open_games(db: Connection) -> int:
    return _count(db, "SELECT count(*) FROM games WHERE phase != 'over'")


def servers_with_data(db: Connection) -> int:
    return _count(db, "SELECT count(*) FROM servers WHERE left_at IS NULL AND id != ?", NO_SERVER)


def unsent_messages(db: Connection, now: float) -> int:
    """Count the posts and edits that are due, or that wait behind a failed attempt.

    A job that is only planned for later does not count. A ping always does, as it is put off only
    when Discord has refused it. Identical jobs count once, as they make one message.
    """
    return _count(
        db,
        f"""SELECT count(*) FROM (
                SELECT DISTINCT lane, lane_id, kind, game_id, channel_id, number, detail
                FROM outbox AS job
                WHERE kind NOT IN ({", ".join("?" * len(_NOT_MESSAGES))})
                  AND (due_at <= ? OR kind = ? OR EXISTS (
                      SELECT 1 FROM outbox
                      WHERE lane = job.lane AND lane_id = job.lane_id AND attempts)))""",
        *_NOT_MESSAGES,
        now,
        kind_of(jobs.Ping),
    )


def played_since(db: Connection, moments: Sequence[float]) -> list[Played]:
    """Count the games and players since each of the moments."""
    # Players are counted by their newest game, which is quicker than reading every game's seats.
    newest = db.execute(
        """SELECT (SELECT started_at FROM games
                   WHERE id = (SELECT max(game_id) FROM seats WHERE user_id = person.user_id))
           FROM (SELECT DISTINCT user_id FROM players) AS person"""
    )
    starts = [started_at for (started_at,) in newest if started_at is not None]
    return [
        Played(
            _count(db, "SELECT count(*) FROM games WHERE started_at >= ?", moment),
            sum(started_at >= moment for started_at in starts),
        )
        for moment in moments
    ]


def games_by_kind(db: Connection, since: float, until: float) -> dict[str, int]:
    """Count the games of each kind that were started in a period, the most played kind first."""
    rows = db.execute(
        """SELECT kind, count(*) FROM games WHERE started_at >= ? AND started_at < ?
           GROUP BY kind ORDER BY count(*) DESC, kind""",
        (since, until),
    )
    return dict(rows.fetchall())


def players_between(db: Connection, since: float, until: float) -> int:
    return _count(
        db,
        """SELECT count(DISTINCT user_id) FROM games CROSS JOIN seats ON game_id = id
           WHERE started_at >= ? AND started_at < ?""",
        since,
        until,
    )


def _count(db: Connection, query: str, *parameters: object) -> int:
    return int(db.execute(query, parameters).fetchone()[0])
