from datetime import date

import pytest

from bot.play import moves
from bot.play.chores import outages, upkeep
from bot.play.games import daily, daily_posts
from bot.play.people import manage, privacy
from bot.play.people.manage import Changes, Setting
from engine import Refusal
from tests.support.table import ALICE, BOB, CHANNEL, MANAGER

HOUR, DAY = 3600, 86400


def posts_queued(table):
    """How many midnight posts a sweep finds, which then count as sent."""
    table(upkeep.sweep)
    return table.db.execute("DELETE FROM outbox WHERE kind = 'midnight_post'").rowcount


def test_a_daily_finished_after_midnight_counts_for_its_own_day(table):
    table.clock.set("2026-03-31T23:59Z")
    table(daily.play, ALICE, "5678")
    table.clock.set("2026-04-01T00:01Z")
    table.codes.next = "9012"
    first = table(daily.play, ALICE, "1234")
    assert (first.daily.day.day, first.solo.target.solved) == (31, True)
    assert table.ranking("daily", "month") == []

    second = table(daily.play, ALICE, "9012")
    assert (second.daily.day.day, second.daily.streak) == (1, 2)


@pytest.mark.parametrize("by_button", [False, True])
def test_an_unfinished_daily_is_lost_at_one_oclock(table, by_button):
    old = table(daily.play, ALICE, "5678")
    table.clock.set("2026-03-11T00:59Z")
    assert table(daily.play, ALICE).id == old.id
    table.clock.set("2026-03-11T01:00Z")
    if by_button:
        assert not table(moves.guess, ALICE, old.id, "1234").solo.target.solved
    assert table(daily.play, ALICE).daily.day.day == 11
    assert table.stats(ALICE).dailies_lost == 1


def test_the_board_ranks_by_days_and_then_by_fewest_guesses(table):
    table(daily.play, ALICE, "5678")
    for who in (ALICE, BOB, MANAGER):
        table(daily.play, who, "1234")
    assert table.ranking("daily") == [(1, "Bob", 1), (1, "Mia", 1), (3, "Alice", 1)]
    table.clock.now += DAY
    table(daily.play, ALICE, "1234")
    assert table.ranking("daily")[0] == (1, "Alice", 2)


@pytest.mark.parametrize("start", ["2026-03-28T12:00Z", "2026-10-24T12:00Z"])
def test_changing_clocks_give_one_code_one_attempt_and_one_post_per_date(table, start):
    table.clock.set(start)
    table(manage.settings, MANAGER, Changes(timezone="Europe/Berlin", daily_channel=CHANNEL))
    posts = 0
    for _ in range(48):
        posts += posts_queued(table)
        if not table(daily.play, ALICE).over:
            table(daily.play, ALICE, "1234")
        table.clock.now += HOUR
    assert (
        table.sql("SELECT count(*) FROM daily_codes")
        == table.sql("SELECT count(*) FROM games")
        == [(3,)]
    )
    assert (table.stats(ALICE).daily_streak.current, posts) == (3, 2)


def test_moving_west_gives_no_second_attempt_and_no_second_post(table):
    table(manage.settings, MANAGER, Changes(daily_channel=CHANNEL))
    table.clock.set("2026-03-11T00:30Z")
    assert posts_queued(table) == 1
    table(daily.play, ALICE, "1234")
    table(manage.settings, MANAGER, Changes(timezone="Pacific/Honolulu"))
    for _ in range(33):
        with pytest.raises(Refusal, match="played today's"):
            table(daily.play, ALICE, "1234")
        assert posts_queued(table) == 0
        table.clock.now += HOUR
    table.clock.now += HOUR
    assert (table(daily.play, ALICE, "1234").daily.streak, posts_queued(table)) == (2, 1)


def test_moving_east_past_a_whole_date_breaks_no_streak(table):
    table(manage.settings, MANAGER, Changes(timezone="Pacific/Pago_Pago"))
    table.clock.set("2026-03-11T23:30-11:00")
    table(daily.play, ALICE, "1234")
    table(manage.settings, MANAGER, Changes(timezone="Pacific/Kiritimati"))
    game = table(daily.play, ALICE, "1234")
    assert (game.daily.day.day, game.daily.streak) == (13, 2)

    table(manage.settings, MANAGER, Changes(clear=Setting.TIMEZONE))
    assert table(daily.play, ALICE).id == game.id


@pytest.mark.parametrize(("bot_was_down", "streak"), [(True, 2), (False, 1)])
def test_three_missed_days_end_a_streak_unless_the_bot_was_down(table, bot_was_down, streak):
    table(daily.play, ALICE, "1234")
    if bot_was_down:
        table(outages.keep_time)
    table.clock.now += 3 * DAY
    table(outages.keep_time, was_down=True)
    assert table(daily.play, ALICE, "1234").daily.streak == streak


@pytest.mark.parametrize("swept", [False, True])
def test_a_late_guess_is_not_spent_on_the_next_days_code(table, swept):
    table(daily.play, ALICE, "5678")
    table.clock.set("2026-03-11T01:00:05Z")
    if swept:
        table(upkeep.sweep)
    told = table(daily.play, ALICE, "5679")
    assert (told.daily.day.day, told.daily.guess_not_taken, told.solo.target.used) == (11, True, 0)
    assert table(daily.play, ALICE, "5679").solo.target.used == 1


def test_the_winning_guess_sent_again_after_midnight_is_not_spent(table):
    table(daily.play, ALICE)
    table.clock.set("2026-03-11T00:10Z")
    table.codes.next = "9012"
    answers = [table(daily.play, ALICE, "1234") for _ in range(3)]
    assert [(game.solo.target.used, game.daily.guess_not_taken) for game in answers] == [
        (1, False),
        (0, True),
        (0, True),
    ]


def test_deleting_ones_data_gives_no_second_attempt_and_leaves_nothing_after_the_day(table):
    for miss in ("5678", "5679", "5670", "5687", "5697", "5607", "5608"):
        table(daily.play, ALICE, miss)
    table(privacy.delete, ALICE.user_id)
    table(upkeep.tidy)
    with pytest.raises(Refusal, match="played today's"):
        table(daily.play, ALICE, "1234")
    assert table(daily.play, BOB, "1234").over

    table.clock.now += DAY
    table(upkeep.tidy)
    assert table.sql("SELECT * FROM spent_attempts") == []
    assert table(daily.play, ALICE, "1234").over


def test_moving_west_keeps_an_open_daily_until_the_new_one_oclock(table):
    table(daily.play, ALICE, "5678")
    table(manage.settings, MANAGER, Changes(timezone="America/Los_Angeles"))
    table.clock.set("2026-03-11T00:59-07:00")
    table(upkeep.sweep)
    game = table(daily.play, ALICE, "1234")
    assert (game.daily.day.day, game.solo.target.solved) == (10, True)


def test_a_daily_still_open_after_midnight_has_not_ended_a_streak(table):
    table(manage.settings, MANAGER, Changes(daily_channel=CHANNEL))
    table(daily.play, ALICE, "1234")
    table.clock.now += DAY
    table(daily.play, ALICE)
    for moment, streak in [("2026-03-12T00:30Z", 1), ("2026-03-12T01:00Z", 0)]:
        table.clock.set(moment)
        table(upkeep.sweep)
        assert table.stats(ALICE).daily_streak.current == streak
        assert table(daily_posts.midnight, ALICE.server_id, date(2026, 3, 12)).streak == streak


def test_a_daily_that_closed_while_the_bot_was_down_is_no_loss(table):
    table(daily.play, ALICE, "1234")
    table.clock.set("2026-03-11T23:30Z")
    table(daily.play, ALICE, "5678")
    table(outages.keep_time)
    table.clock.set("2026-03-12T02:00Z")
    table(outages.keep_time, was_down=True)
    assert table(daily.play, ALICE, "1234").daily.streak == 2
    assert table.stats(ALICE).dailies_lost == 0
