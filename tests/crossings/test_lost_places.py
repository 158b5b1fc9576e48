"""What follows for other features when a server removes the bot, or a channel is deleted."""

from dataclasses import replace

from bot.play.chores import boards, membership, upkeep
from bot.play.chores.outages import Coverage
from bot.play.games import dms, solo
from bot.play.people import manage
from bot.play.people.manage import Changes
from bot.store.jobs import MidnightPost
from engine.kinds import DAY
from tests.crossings.steps import OTHER_SERVER, in_other_channel, on_other_server, take_jobs
from tests.support.table import ALICE, BOB, CHANNEL, MANAGER, SERVER


def remove_the_bot(table):
    """Have the gateway say that the bot is now only on the other server."""
    coverage = Coverage(shards_up=frozenset({0}), present=frozenset({OTHER_SERVER}))
    table(membership.reconcile, coverage)


def servers_with_a_post_at_midnight(table):
    table.clock.now += DAY
    table(upkeep.sweep)
    return [job.server_id for job in take_jobs(table, MidnightPost)]


def test_removing_the_bot_ends_its_games_but_not_those_of_a_members_own_install(table):
    own_install = table(solo.start, replace(ALICE, by_interaction=True, bot_is_member=False))
    table(membership.reconcile, Coverage(shards_up=frozenset({0}), present=frozenset({SERVER})))
    with_the_bot = table(solo.start, BOB)
    remove_the_bot(table)
    assert table(boards.current, with_the_bot.id).over
    assert not table(boards.current, own_install.id).over


def test_a_server_that_removed_the_bot_gets_no_midnight_post(table):
    for manager in (MANAGER, on_other_server(MANAGER)):
        table(manage.settings, manager, Changes(daily_channel=manager.channel_id))
    remove_the_bot(table)
    assert servers_with_a_post_at_midnight(table) == [OTHER_SERVER]


def test_deleting_a_servers_data_keeps_the_dm_channel_of_whoever_plays_elsewhere(table):
    for player in (ALICE, BOB, on_other_server(BOB)):
        table.win_solo(player)
        table(dms.save_dm_channel, player.user_id, 77)
    remove_the_bot(table)
    table.clock.now += upkeep.KEEP_AFTER_REMOVAL
    table(upkeep.tidy)
    assert table(dms.dm_channel, ALICE.user_id) is None
    assert table(dms.dm_channel, BOB.user_id) == 77


def test_the_midnight_post_stops_when_the_daily_channel_itself_is_deleted(table):
    table(manage.settings, MANAGER, Changes(daily_channel=CHANNEL))
    table(membership.close_channel, SERVER, in_other_channel(MANAGER).channel_id)
    assert servers_with_a_post_at_midnight(table) == [SERVER]
    table(membership.close_channel, SERVER, CHANNEL)
    assert servers_with_a_post_at_midnight(table) == []
    assert table(manage.settings, MANAGER, Changes()).server.daily_channel is None
