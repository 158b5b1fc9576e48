"""What a held clock, or the outage of one server, does to reminders and to the daily."""

from dataclasses import replace

import pytest

from bot.play.chores import boards, outages, upkeep
from bot.play.chores.outages import Coverage
from bot.play.games import daily, duels, solo
from bot.store.jobs import Reminder
from engine.games.duel_terms import Pace, Proposal
from engine.kinds import DAY, HOUR, MINUTE
from tests.crossings.steps import OTHER_SERVER, on_other_server, take_jobs
from tests.support.table import ALICE, BOB, SERVER

ALL_HEARD = Coverage(shards_up=frozenset({0}), present=frozenset({SERVER, OTHER_SERVER}))
SERVER_AWAY = replace(ALL_HEARD, unavailable=frozenset({SERVER}))


def lose_the_server(table, seconds):
    """Let time pass in which the bot runs, and hears every server but one."""
    table(outages.keep_time)
    table(outages.follow, ALL_HEARD, SERVER_AWAY)
    for _ in range(seconds // MINUTE):
        table.clock.now += MINUTE
        table(outages.keep_time)


def regain_the_server(table):
    table(outages.follow, SERVER_AWAY, ALL_HEARD)


def begin_slow_duel(table):
    """Begin a duel with a day for each move. Alice has not yet been told to set her secret."""
    duel = table(duels.challenge, ALICE, BOB, Proposal(pace=Pace.SLOW))
    return table(duels.accept, BOB, duel.id)


def reminders(table):
    table(upkeep.sweep)
    return len(take_jobs(table, Reminder))


def test_nobody_is_reminded_while_their_clock_is_held(table):
    duel = begin_slow_duel(table)
    table.clock.now += 23 * HOUR
    assert reminders(table) == 0

    table(duels.start_clock, ALICE, duel.id)
    table.clock.now += 23 * HOUR
    assert reminders(table) == 1


def test_nobody_is_reminded_while_their_server_is_away(table):
    table(duels.start_clock, ALICE, begin_slow_duel(table).id)
    table.clock.now += 21 * HOUR
    lose_the_server(table, HOUR)
    assert reminders(table) == 0

    regain_the_server(table)
    assert reminders(table) == 0
    table.clock.now += HOUR
    assert reminders(table) == 1


def test_a_servers_outage_extends_its_solo_games_but_not_its_daily(table):
    games = [table(solo.start, ALICE), table(daily.play, ALICE)]
    lose_the_server(table, HOUR)
    regain_the_server(table)
    assert [table(boards.current, game.id).deadline - game.deadline for game in games] == [HOUR, 0]


def test_a_daily_that_closes_in_an_outage_is_excused_only_on_the_server_that_was_away(table):
    players = (ALICE, on_other_server(ALICE))
    for player in players:
        table(daily.play, player, "5678")
    table.clock.set("2026-03-11T00:55Z")
    lose_the_server(table, 10 * MINUTE)
    regain_the_server(table)
    table(upkeep.sweep)
    assert [table.stats(player).dailies_lost for player in players] == [0, 1]


@pytest.mark.parametrize(("hours", "streak"), [(11, 1), (12, 2)])
def test_a_day_missed_in_a_servers_outage_of_twelve_hours_ends_no_streak(table, hours, streak):
    table(daily.play, ALICE, "1234")
    table.clock.set("2026-03-11T06:00Z")
    lose_the_server(table, hours * HOUR)
    regain_the_server(table)
    table.clock.now += DAY
    assert table(daily.play, ALICE, "1234").daily.streak == streak
