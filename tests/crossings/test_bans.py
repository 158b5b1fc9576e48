"""What a ban and an unban do to the daily, and what they leave alone on other servers."""

import pytest

from bot.play import moves
from bot.play.chores import upkeep
from bot.play.games import daily, daily_posts, solo
from bot.play.people import manage, moderation, privacy
from bot.play.people.manage import Changes
from bot.store.jobs import DailyPost, MidnightPost, ResultsPost
from engine.kinds import DAY
from tests.crossings.steps import on_other_server, take_jobs
from tests.support.table import ALICE, BOB, CHANNEL, MANAGER


def post_bobs_daily(table):
    """Bob solves a daily. Return the jobs of the two posts that name him, both of them sent."""
    table(manage.settings, MANAGER, Changes(daily_channel=CHANNEL))
    table(daily.play, BOB, "1234")
    sent = send_daily_posts(table)
    table.clock.now += DAY
    table(upkeep.sweep)
    sent |= send_daily_posts(table)
    assert {type(job) for job in sent} == {ResultsPost, MidnightPost}
    return sent


def send_daily_posts(table):
    jobs = take_jobs(table, DailyPost)
    for job in jobs:
        location = table(daily_posts.locate, job)
        table(daily_posts.posted, location, location.message_id or 1000, repeated=False)
    return set(jobs)


def test_the_dailys_rank_leaves_out_a_player_for_as_long_as_they_are_banned(table):
    def alices_rank():
        standing = table(daily.play, ALICE).daily
        return standing.rank, standing.finishers

    table(daily.play, BOB, "1234")
    table(daily.play, ALICE, "5678")
    table(daily.play, ALICE, "1234")
    assert alices_rank() == (2, 2)
    table(moderation.ban, MANAGER, BOB.user_id)
    assert alices_rank() == (1, 1)
    table(moderation.unban, MANAGER, BOB.user_id)
    assert alices_rank() == (2, 2)


@pytest.mark.parametrize("change", [moderation.ban, moderation.unban])
def test_a_ban_and_an_unban_each_update_the_daily_posts_that_list_the_player(table, change):
    posts = post_bobs_daily(table)
    if change is moderation.unban:
        table(moderation.ban, MANAGER, BOB.user_id)
        send_daily_posts(table)
    table(change, MANAGER, BOB.user_id)
    assert send_daily_posts(table) == posts


def test_deleting_ones_data_updates_those_posts_as_a_ban_does(table):
    posts = post_bobs_daily(table)
    table(privacy.delete, BOB.user_id)
    assert send_daily_posts(table) == posts


def test_a_ban_ends_no_game_on_another_server(table):
    bob_there = on_other_server(BOB)
    here, there = table(solo.start, BOB), table(solo.start, bob_there)
    assert [game.id for game in table(moderation.ban, MANAGER, BOB.user_id)] == [here.id]
    assert table(moves.guess, bob_there, there.id, "1234").solo.target.solved


def test_a_ban_hides_no_line_on_another_servers_leaderboard(table):
    table.win_solo(BOB)
    table.win_solo(on_other_server(BOB))
    table(moderation.ban, MANAGER, BOB.user_id)
    assert table.ranking("solo") == []
    assert table.ranking("solo", who=on_other_server(ALICE)) == [(1, "Bob", 110)]
