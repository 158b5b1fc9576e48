"""What a manager's settings and commands do to the daily and to the day's counted wins."""

import pytest

from bot.play.chores import upkeep
from bot.play.games import daily
from bot.play.people import manage
from bot.play.people.manage import Changes
from bot.store.jobs import MidnightPost
from engine.errors import Refusal
from tests.crossings.steps import in_other_channel, take_jobs, win_race
from tests.support.table import ALICE, BOB, CHANNEL, MANAGER


def test_a_setting_changed_just_after_midnight_does_not_lose_that_days_post(table):
    table(manage.settings, MANAGER, Changes(daily_channel=CHANNEL))
    table.clock.set("2026-03-11T00:00:01Z")
    table(manage.settings, MANAGER, Changes(digits=5))
    table(upkeep.sweep)
    assert [job.day.day for job in take_jobs(table, MidnightPost)] == [11]


def test_a_manager_ends_a_daily_only_in_the_channel_where_it_was_last_played(table):
    game = table(daily.play, ALICE)
    table(daily.play, in_other_channel(ALICE), "5678")
    with pytest.raises(Refusal, match=f"<#{in_other_channel(ALICE).channel_id}>"):
        table(manage.end_games, MANAGER, ALICE.user_id)
    [ended] = table(manage.end_games, in_other_channel(MANAGER), ALICE.user_id)
    assert (ended.id, ended.over) == (game.id, True)


def test_after_a_reset_race_wins_count_again_on_the_same_day(table):
    for _ in range(4):
        win_race(table, ALICE, BOB, MANAGER)
    assert table.ranking("races") == [(1, "Alice", 3)]
    table(manage.reset, MANAGER, None)
    win_race(table, ALICE, BOB, MANAGER)
    assert table.ranking("races") == [(1, "Alice", 1)]


def test_a_pairs_three_duels_a_day_begin_again_at_the_servers_own_midnight(table):
    def wins_after_a_duel_at(moment):
        table.clock.set(moment)
        table.win_duel(ALICE, BOB, guesses=None)
        [(_, _, wins)] = table.ranking("duels")
        return wins

    table(manage.settings, MANAGER, Changes(timezone="America/Los_Angeles"))
    assert [wins_after_a_duel_at("2026-03-10T23:00Z") for _ in range(3)] == [1, 2, 3]
    assert wins_after_a_duel_at("2026-03-10T23:59-07:00") == 3
    assert wins_after_a_duel_at("2026-03-11T00:00-07:00") == 4
