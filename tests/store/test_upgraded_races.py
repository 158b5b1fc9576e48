"""A race that is open at the upgrade to format 5 knows who had deleted their data."""

import json
import sqlite3
from contextlib import closing

from bot.store.disk import files


def test_the_empty_seats_of_an_open_race_are_listed_as_deleted():
    scripts = files.migrations()
    with closing(sqlite3.connect(":memory:")) as db:
        for script in scripts[:4]:
            db.executescript(script)
        for game_id, phase in enumerate(["pending", "over"]):
            db.execute(
                """INSERT INTO games (id, kind, server_id, channel_id, mode, phase, started_at,
                                      moved_at, roster)
                   VALUES (?, 'race', 1, 1, 'score', ?, 0, 0, '{"left": [0, 1]}')""",
                (game_id, phase),
            )
            db.executemany(
                "INSERT INTO seats (game_id, seat, user_id) VALUES (?, ?, ?)",
                [(game_id, 0, None), (game_id, 1, 7)],
            )
        db.executescript(scripts[4])
        rosters = [json.loads(each) for (each,) in db.execute("SELECT roster FROM games")]
    assert rosters == [{"left": [0, 1], "deleted": [0]}, {"left": [0, 1]}]
