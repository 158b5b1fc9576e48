"""The daily code: one secret per server and day, and one attempt per player."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from sqlite3 import Connection

from engine.kinds import Outcome, Stop, is_called_off

_ATTEMPTS = "FROM daily_attempts WHERE server_id = ? AND user_id = ? AND outcome = ?"
_CALLED_OFF = ", ".join(f"'{stop}'" for stop in Stop if is_called_off(stop))
# The attempts that are ranked. The lowest `cost` leads: a win's guesses, and for any loss more.
_RESULTS = """(
    SELECT *, CASE outcome WHEN 'win' THEN guesses ELSE 1000 END AS cost FROM daily_attempts
    WHERE outcome IS NOT NULL AND (server_id, user_id) NOT IN bans)"""


@dataclass(frozen=True, slots=True)
class Finisher:
    """Somebody who played a day's code to its end."""

    name: str
    solved: bool
    guesses: int
    user_id: int = 0
    game_id: int = 0


def code(db: Connection, server_id: int, day: date, fresh: str) -> str:
    """The day's code, which is `fresh` if nobody has asked before."""
    key = (server_id, day.isoformat())
    db.execute("INSERT OR IGNORE INTO daily_codes VALUES (?, ?, ?, 0)", (*key, fresh))
    row = db.execute("SELECT secret FROM daily_codes WHERE server_id = ? AND day = ?", key)
    return str(row.fetchone()["secret"])


def servers_with_codes(db: Connection) -> list[int]:
    """The ids of the servers on which anybody has opened a daily."""
    return [server_id for (server_id,) in db.execute("SELECT DISTINCT server_id FROM daily_codes")]


def replace_codes(db: Connection, server_id: int, first: date, fresh: Callable[[], str]) -> None:
    """Give each day from `first` on that has a code a `fresh` one. A solved day stays solved."""
    rows = db.execute(
        "SELECT day FROM daily_codes WHERE server_id = ? AND day >= ?",
        (server_id, first.isoformat()),
    )
    db.executemany(
        "UPDATE daily_codes SET secret = ? WHERE server_id = ? AND day = ?",
        [(fresh(), server_id, day) for (day,) in rows],
    )


def latest_attempt(db: Connection, server_id: int, user_id: int) -> int | None:
    row = db.execute(
        """SELECT game_id FROM daily_attempts WHERE server_id = ? AND user_id = ?
           ORDER BY day DESC LIMIT 1""",
        (server_id, user_id),
    ).fetchone()
    return row["game_id"] if row else None


def attempt(db: Connection, server_id: int, user_id: int, day: date) -> int | None:
    row = db.execute(
        "SELECT game_id FROM daily_attempts WHERE server_id = ? AND user_id = ? AND day = ?",
        (server_id, user_id, day.isoformat()),
    ).fetchone()
    return row["game_id"] if row else None


def latest_attempts(db: Connection, user_id: int) -> list[tuple[int, int]]:
    """For each server on which the player has played a daily, its id and that game's."""
    rows = db.execute("SELECT server_id FROM players WHERE user_id = ?", (user_id,)).fetchall()
    latest = ((server_id, latest_attempt(db, server_id, user_id)) for (server_id,) in rows)
    return [(server_id, game_id) for server_id, game_id in latest if game_id]


def add_attempt(db: Connection, server_id: int, user_id: int, day: date, game_id: int) -> None:
    db.execute(
        "INSERT INTO daily_attempts (server_id, user_id, day, game_id) VALUES (?, ?, ?, ?)",
        (server_id, user_id, day.isoformat(), game_id),
    )


def drop_attempt(db: Connection, game_id: int) -> None:
    """Let the player of this game have another attempt on its day."""
    db.execute("DELETE FROM daily_attempts WHERE game_id = ?", (game_id,))


def save_result(db: Connection, game_id: int, outcome: Outcome, guesses: int) -> None:
    db.execute(
        "UPDATE daily_attempts SET outcome = ?, guesses = ? WHERE game_id = ?",
        (outcome, guesses, game_id),
    )
    if outcome is Outcome.WIN:
        db.execute(
            """UPDATE daily_codes SET solved = 1 WHERE (server_id, day) =
               (SELECT server_id, day FROM daily_attempts WHERE game_id = ?)""",
            (game_id,),
        )


def player_days(db: Connection, server_id: int, user_id: int, outcome: Outcome) -> set[date]:
    return _days(db.execute(f"SELECT day {_ATTEMPTS}", (server_id, user_id, outcome)))


def count_days(db: Connection, server_id: int, user_id: int, outcome: Outcome) -> int:
    rows = db.execute(f"SELECT count(*) {_ATTEMPTS}", (server_id, user_id, outcome))
    return int(rows.fetchone()[0])


def undecided_days(db: Connection, server_id: int, user_id: int) -> set[date]:
    """The days on which the player's attempt is still open, or was called off."""
    return _days(
        db.execute(
            f"""SELECT daily_attempts.day FROM daily_attempts JOIN games ON id = game_id
                WHERE daily_attempts.server_id = ? AND user_id = ? AND outcome IS NULL
                  AND (phase != 'over' OR stop IN ({_CALLED_OFF}))""",
            (server_id, user_id),
        )
    )


def in_play(db: Connection, server_id: int, day: date) -> list[int]:
    """The ids of the games at that day's code that are still open."""
    rows = db.execute(
        """SELECT game_id FROM daily_attempts JOIN games ON id = game_id
           WHERE daily_attempts.server_id = ? AND daily_attempts.day = ? AND phase != 'over' """,
        (server_id, day.isoformat()),
    )
    return [row["game_id"] for row in rows]


def solved_days(db: Connection, server_id: int) -> set[date]:
    """The days whose code anybody on the server broke."""
    return _days(
        db.execute("SELECT day FROM daily_codes WHERE server_id = ? AND solved", (server_id,))
    )


def finishers(db: Connection, server_id: int, day: date, channel_id: int = 0) -> list[Finisher]:
    """A day's results, best first: everybody's, or theirs who finished openly in one channel."""
    rows = db.execute(
        f"""SELECT name, outcome = 'win', guesses, user_id, game_id
            FROM {_RESULTS} JOIN players USING (server_id, user_id)
            WHERE server_id = ? AND day = ?
              AND ? IN (0, (SELECT channel_id FROM games WHERE id = game_id AND NOT private))
            ORDER BY cost, guesses, game_id""",
        (server_id, day.isoformat(), channel_id),
    )
    return [Finisher(name, bool(solved), *more) for name, solved, *more in rows]


def rank(db: Connection, game_id: int) -> tuple[int, int]:
    """An attempt's rank among its day's results so far, and how many those are. 0 without one."""
    ahead, finished = db.execute(
        f"""SELECT total(other.cost < own.cost), count(*)
            FROM {_RESULTS} AS own JOIN {_RESULTS} AS other USING (server_id, day)
            WHERE own.game_id = ?""",
        (game_id,),
    ).fetchone()
    return int(ahead) + bool(finished), finished


def short_days(db: Connection, server_id: int) -> set[date]:
    return _days(db.execute("SELECT day FROM short_days WHERE server_id = ?", (server_id,)))


def add_short_days(db: Connection, server_id: int, days: Iterable[date]) -> None:
    db.executemany(
        "INSERT OR IGNORE INTO short_days VALUES (?, ?)",
        [(server_id, day.isoformat()) for day in days],
    )


def lost_days(db: Connection, server_id: int) -> set[date]:
    """The days of which a restore may have lost a result."""
    return _days(db.execute("SELECT day FROM lost_days WHERE server_id = ?", (server_id,)))


def add_lost_days(db: Connection, server_id: int, days: Iterable[date], now: float) -> None:
    db.executemany(
        "INSERT OR IGNORE INTO lost_days VALUES (?, ?, ?)",
        [(server_id, day.isoformat(), now) for day in days],
    )


def replayed_days(db: Connection, server_id: int, user_id: int) -> set[date]:
    """The lost days on which the player began an attempt after the restore."""
    return _days(
        db.execute(
            """SELECT lost_days.day FROM lost_days
               CROSS JOIN daily_attempts USING (server_id, day) CROSS JOIN games ON id = game_id
               WHERE lost_days.server_id = ? AND user_id = ? AND started_at >= restored_at""",
            (server_id, user_id),
        )
    )


def _days(rows: Iterable[tuple[str]]) -> set[date]:
    return {date.fromisoformat(day) for (day,) in rows}
