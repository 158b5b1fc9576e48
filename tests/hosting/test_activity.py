"""The counts behind `codebreaker status` and the hourly line."""

from contextlib import closing
from random import Random

import pytest

from bot.hosting.reporting import hourly_line
from bot.play.games import solo
from bot.play.people import privacy
from bot.play.runner import Actor, HostDefaults, Tx
from bot.store import activity, jobs, outbox
from bot.store.connection import connect
from bot.store.disk import files
from engine.kinds import DAY, Phase

NOW = 100 * DAY


@pytest.fixture
def tx(database):
    files.prepare(database)
    with closing(connect(database)) as db:
        db.execute("BEGIN")
        yield Tx(db, NOW, HostDefaults(), Random(0))


def start(tx, user_id, days_ago, server_id=1):
    tx.now = NOW - days_ago * DAY
    return solo.start(tx, Actor(user_id, "Ada", server_id, channel_id=int(tx.now))).id


def test_games_and_players_are_counted_by_period(tx):
    for user_id, days_ago, server_id in [(1, 40, 1), (2, 29, 1), (3, 6, 1), (4, 2, 1), (4, 0.5, 2)]:
        start(tx, user_id, days_ago, server_id)
    start(tx, 5, 0.1)
    privacy.delete(tx, 5)
    periods = [NOW - days * DAY for days in (1, 7, 30)]
    assert activity.played_since(tx.db, periods) == [(1, 1), (3, 2), (4, 3)]


def test_the_hourly_line_knows_any_kind_of_game(tx):
    start(tx, 1, 2)
    start(tx, 2, 0.02)
    tx.db.execute("UPDATE games SET kind = 'new' WHERE id = ?", (start(tx, 2, 0.01),))
    assert hourly_line(tx, NOW - 3600, NOW) == (
        "In the last hour: 2 games started (new 1, solo 1) with 1 player; 3 open now"
    )


def test_unsent_messages_are_those_that_are_due_or_held_up(tx):
    def unsent():
        return activity.unsent_messages(tx.db, NOW)

    game_id = start(tx, 1, 0)
    for job in (
        jobs.ReadDms(1),
        jobs.FindBoard(game_id, 1, ""),
        jobs.Remove(1, 1, 1),
        jobs.ComputerTurn(game_id),
    ):
        tx.queue(job)
    tx.queue(jobs.Redraw(game_id), delay=2)
    assert unsent() == 0

    receipt, prompt = jobs.Confirm(game_id, 0, 1), jobs.Prompt(game_id, 0, 1)
    for job in (receipt, prompt, prompt):
        tx.queue(job)
    assert unsent() == 2
    lane = jobs.lane_of(prompt)
    outbox.postpone_lane(tx.db, lane, outbox.first_due(tx.db, lane, NOW).id, NOW + 60)
    assert unsent() == 2

    tx.queue(call := jobs.Ping(game_id, 0, Phase.SETTING))
    outbox.postpone(tx.db, outbox.first_due(tx.db, jobs.lane_of(call), NOW).id, NOW + 300)
    assert unsent() == 3
