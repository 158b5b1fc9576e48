"""Filling a database with a long history, by copying a few games that were really played.

A tenth of all games and players are on one big server. The rest are spread over small ones.
"""

import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

from bot.play import moves
from bot.play.games import daily, duels, secrets, solo
from bot.play.runner import Actor, HostDefaults, Tx
from bot.store.connection import connect
from bot.store.disk import files
from engine.days.calendar import RUNNING_PERIODS, Calendar, Period
from engine.games.duel_terms import Pace, Proposal
from engine.kinds import DAY

BIG_SERVER = 1
GAMES_PER_SERVER, GAMES_PER_PLAYER, GAMES_PER_DAILY = 1000, 50, 2750
REGULAR = Actor(2, "regular", BIG_SERVER, 1)
"""Has played every daily, of which there are 363 with a million games."""


def generate(path: Path, finished: int, now: float) -> list[int]:
    """Write `finished` games and a tenth as many open ones. Returns the servers' ids."""
    path.parent.mkdir(exist_ok=True)
    files.prepare(path)
    with closing(connect(path)) as db:
        db.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -500000; BEGIN")
        over, in_play = _play_originals(Tx(db, now, HostDefaults(), Random(0)))
        db.execute("UPDATE games SET behind = 0, holds = 0")
        _plan(db, finished, over, in_play)
        _copy(db)
        db.execute(f"DELETE FROM games WHERE id <= {max(*over, *in_play)}")
        db.execute("DELETE FROM servers WHERE id = -1")
        _add_up(db, now)
        _list_progress(db)
        for days_ago in range(finished // GAMES_PER_DAILY, 0, -1):
            _solve_daily(Tx(db, now - days_ago * DAY, HostDefaults(), Random(days_ago)))
        db.executescript("DELETE FROM outbox; UPDATE games SET behind = 0 WHERE behind")
        return [server_id for (server_id,) in db.execute("SELECT id FROM servers")]


def _play_originals(tx: Tx) -> tuple[list[int], list[int]]:
    """The finished and the open games to copy, each listed as often as it is common."""

    def solo_game(channel_id: int, misses: int, *, win: bool) -> int:
        player = Actor(1, "original", -1, channel_id)
        game_id = solo.start(tx, player).id
        for guess in ["0123", "4567", "8901", "2345", "6789", "1357"][:misses]:
            moves.guess(tx, player, game_id, guess)
        if win:
            moves.guess(tx, player, game_id, _secret(tx, game_id))
        return game_id

    def duel(channel_id: int, steps: int) -> int:
        one, two = (Actor(user_id, "original", -1, channel_id) for user_id in (1, 2))
        game_id = duels.challenge(tx, one, two, Proposal(rounds=1, guesses=3, pace=Pace.SLOW)).id
        duels.accept(tx, two, game_id)
        script = [(one, "fig"), (two, "a"), (two, "fig"), (two, "yam"), *((one, c) for c in "abc")]
        for step, (player, text) in enumerate(script[:steps]):
            (secrets.by_form if step in (0, 3) else moves.guess)(tx, player, game_id, text)
        return game_id

    wins = [solo_game(misses, misses, win=True) for misses in (3, 4, 5)]
    over = [*wins * 3, solo_game(6, 6, win=False), duel(7, 7)]
    return over, [solo_game(8, 3, win=False)] * 91 + [duel(9, 2)] * 9 + [duel(10, 0)]


def _plan(db: sqlite3.Connection, finished: int, over: list[int], in_play: list[int]) -> None:
    random, first_id = Random(1), max(*over, *in_play) + 1
    small_servers = max(1, 9 * finished // 10 // GAMES_PER_SERVER)

    def row(number: int) -> tuple[int, ...]:
        big = number % 10 == 0
        server_id = BIG_SERVER if big else random.randrange(small_servers) + 2
        players = (finished // 10 if big else GAMES_PER_SERVER) // GAMES_PER_PLAYER
        one, two = (server_id * 10**6 + n for n in random.sample(range(players), 2))
        is_over = number < finished
        channel_id = server_id * 10 + number % 3 if is_over else 10**7 + number
        original = random.choice(over if is_over else in_play)
        return first_id + number, original, server_id, channel_id, one, two

    db.execute(
        "CREATE TEMP TABLE plan (copy INTEGER PRIMARY KEY, original, server, channel, one, two)"
    )
    db.executemany(
        "INSERT INTO plan VALUES (?, ?, ?, ?, ?, ?)", map(row, range(finished * 11 // 10))
    )


def _copy(db: sqlite3.Connection) -> None:
    db.execute("INSERT INTO servers (id) SELECT DISTINCT server FROM plan")
    db.execute(
        """INSERT INTO players (server_id, user_id, name)
           SELECT server, one, 'player' || one FROM plan
           UNION SELECT server, two, 'player' || two FROM plan"""
    )
    changed = {
        "id": "copy",
        "game_id": "copy",
        "server_id": "server",
        "channel_id": "channel",
        "user_id": "CASE user_id WHEN 1 THEN one ELSE two END",
    }
    for table in ("games", "seats", "puzzles", "moves", "playing"):
        names = [column["name"] for column in db.execute(f"PRAGMA table_info({table})")]
        db.execute(
            f"""INSERT INTO {table} SELECT {", ".join(changed.get(name, name) for name in names)}
                FROM plan CROSS JOIN {table}
                ON original = {"id" if table == "games" else "game_id"}"""
        )


def _add_up(db: sqlite3.Connection, now: float) -> None:
    results = "FROM games JOIN seats ON game_id = id WHERE outcome IS NOT NULL"
    for channel in ("0", "channel_id"):
        for period in RUNNING_PERIODS:
            db.execute(
                f"""INSERT INTO totals
                    SELECT server_id, user_id, iif(kind = 'solo', 'solo', 'duels'), {channel}, ?,
                           sum(iif(kind = 'solo', points, outcome = 'win')), 0, count(*), 0,
                           sum(outcome = 'loss'), iif(sum(outcome = 'win'), 0, 2), NULL, 0
                    {results} GROUP BY 1, 2, 3, 4""",
                (period.key(Calendar().today(now)),),
            )
    # Whoever has played alone this month is on its board of dailies too.
    db.execute(
        """INSERT OR IGNORE INTO totals
           SELECT server_id, user_id, 'daily', 0, period, 2 + games % 29, games, games, 0, 0, 0,
                  NULL, 0
           FROM totals WHERE board = 'solo' AND channel_id = 0 AND period = ?""",
        (Period.MONTH.key(Calendar().today(now)),),
    )
    db.execute(
        f"""INSERT INTO records (server_id, user_id, solo_games, streak, best_streak,
                                 wins_by_guesses, duel_wins, duel_draws, duel_losses)
            SELECT server_id, user_id, sum(kind = 'solo'), 0, 0,
                   json_object('4', sum(kind = 'solo' AND points = 80),
                               '5', sum(kind = 'solo' AND points = 70),
                               '6', sum(kind = 'solo' AND points = 60)),
                   sum(kind = 'duel' AND outcome = 'win'), 0,
                   sum(kind = 'duel' AND outcome = 'loss')
            {results} GROUP BY 1, 2"""
    )


def _list_progress(db: sqlite3.Connection) -> None:
    db.execute(
        """INSERT INTO progress
           SELECT server_id, user_id, 'score', 4, group_concat(iif(points, 12 - points / 10, 0))
           FROM games JOIN seats ON game_id = id WHERE kind = 'solo' AND outcome IS NOT NULL
           GROUP BY 1, 2"""
    )


def _solve_daily(tx: Tx) -> None:
    daily.play(tx, REGULAR, _secret(tx, daily.play(tx, REGULAR).id))


def _secret(tx: Tx, game_id: int) -> str:
    row = tx.db.execute("SELECT secret FROM puzzles WHERE game_id = ?", (game_id,)).fetchone()
    return str(row["secret"])
