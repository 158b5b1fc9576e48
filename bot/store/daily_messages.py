"""The message ids of recent posts about the daily code, kept so that the posts can be edited."""

from datetime import UTC, date, datetime
from sqlite3 import Connection

from bot.store.jobs import MidnightPost, ResultsPost
from bot.store.outbox import kind_of
from engine.kinds import DAY

DailyJob = ResultsPost | MidnightPost

_KEPT = 4 * DAY  # by then a day's games have ended in every time zone


def find(db: Connection, job: DailyJob) -> int | None:
    """The id of the message that an earlier run of this job posted, if any did."""
    row = db.execute(
        """SELECT message_id FROM daily_messages
           WHERE server_id = ? AND day = ? AND kind = ? AND channel_id = ?""",
        _key(job),
    ).fetchone()
    return row["message_id"] if row else None


def jobs_on(db: Connection, server_id: int) -> list[DailyJob]:
    """For each of a server's messages, the job that updates it."""
    rows = db.execute(
        "SELECT kind, channel_id, day FROM daily_messages WHERE server_id = ?", (server_id,)
    )
    return [
        (ResultsPost if kind == kind_of(ResultsPost) else MidnightPost)(
            server_id, channel_id, date.fromisoformat(day)
        )
        for kind, channel_id, day in rows
    ]


def save(db: Connection, job: DailyJob, message_id: int) -> None:
    db.execute(
        "INSERT OR REPLACE INTO daily_messages VALUES (?, ?, ?, ?, ?)", (*_key(job), message_id)
    )


def drop_old(db: Connection, now: float) -> None:
    oldest = datetime.fromtimestamp(now - _KEPT, UTC).date()
    db.execute("DELETE FROM daily_messages WHERE day < ?", (oldest.isoformat(),))


def _key(job: DailyJob) -> tuple[object, ...]:
    return job.server_id, job.day.isoformat(), kind_of(type(job)), job.channel_id
