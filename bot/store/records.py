"""Each player's statistics on a server: record, rating and rivalries."""

import json
from dataclasses import astuple
from datetime import date
from sqlite3 import Connection

from engine.days.calendar import Streak
from engine.records.standings import Rating, Record, Rivalry, Tally

_OF_PLAYER = "WHERE server_id = ? AND user_id = ?"


def record(db: Connection, server_id: int, user_id: int) -> Record:
    row = db.execute(f"SELECT * FROM records {_OF_PLAYER}", (server_id, user_id)).fetchone()
    if row is None:
        return Record()
    return Record(
        solo_games=row["solo_games"],
        streak=Streak(row["streak"], row["best_streak"]),
        wins_by_guesses={int(n): wins for n, wins in json.loads(row["wins_by_guesses"]).items()},
        duels=Tally(row["duel_wins"], row["duel_draws"], row["duel_losses"]),
        races=row["races"],
        race_wins=row["race_wins"],
        race_day=date.fromisoformat(row["race_day"]),
        race_wins_that_day=row["race_wins_that_day"],
        best_puzzle_streak=row["best_puzzle_streak"],
    )


def save_record(db: Connection, server_id: int, user_id: int, new: Record) -> None:
    solo = (new.solo_games, *astuple(new.streak), json.dumps(new.wins_by_guesses))
    races = (new.races, new.race_wins, new.race_day.isoformat(), new.race_wins_that_day)
    db.execute(
        "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (server_id, user_id, *solo, *astuple(new.duels), *races, new.best_puzzle_streak),
    )


def rating(db: Connection, server_id: int, user_id: int) -> Rating:
    row = db.execute(
        f"SELECT mu, sigma, duels, established FROM ratings {_OF_PLAYER}", (server_id, user_id)
    ).fetchone()
    return (
        Rating(row["mu"], row["sigma"], row["duels"], bool(row["established"])) if row else Rating()
    )


def save_rating(db: Connection, server_id: int, user_id: int, new: Rating) -> None:
    db.execute(
        "INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?)",
        (server_id, user_id, *astuple(new)),
    )


def rivalry(db: Connection, server_id: int, user_id: int, opponent_id: int) -> Rivalry:
    row = db.execute(
        f"SELECT * FROM rivalries {_OF_PLAYER} AND opponent_id = ?",
        (server_id, user_id, opponent_id),
    ).fetchone()
    if row is None:
        return Rivalry()
    tally = Tally(row["wins"], row["draws"], row["losses"])
    return Rivalry(tally, date.fromisoformat(row["day"]), row["duels_that_day"], bool(row["rated"]))


def save_rivalry(
    db: Connection, server_id: int, user_id: int, opponent_id: int, new: Rivalry
) -> None:
    values = (*astuple(new.tally), new.day.isoformat(), new.duels_that_day, new.rated)
    db.execute(
        "INSERT OR REPLACE INTO rivalries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (server_id, user_id, opponent_id, *values),
    )


def duels_counted_on(db: Connection, server_id: int, user_id: int, day: date) -> dict[int, int]:
    """By opponent, how many of that day's slots the player's duels have taken."""
    query = f"SELECT opponent_id, duels_that_day FROM rivalries {_OF_PLAYER} AND day = ?"
    return dict(map(tuple, db.execute(query, (server_id, user_id, day.isoformat()))))


def rated_opponents(db: Connection, server_id: int, user_id: int) -> int:
    row = db.execute(f"SELECT sum(rated) FROM rivalries {_OF_PLAYER}", (server_id, user_id))
    return int(row.fetchone()[0] or 0)
