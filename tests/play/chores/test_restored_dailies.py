"""A restore deals no daily code again, and ends no streak. Until a test says so, codes are 1234."""

import shutil
from dataclasses import replace

import pytest

from bot.play import daily_streaks, moves
from bot.play.chores import outages, upkeep
from bot.play.games import daily
from bot.play.people import manage
from bot.play.people.manage import Changes
from bot.store.disk import files
from engine import Refusal
from tests.support.table import ALICE, BOB, MANAGER

MISSES = ("5678", "5679", "5670", "5689", "5680", "5690", "5789")


def at(table, moment, offset="Z"):
    """Go to a day and time in March, with the bot having served all along."""
    table.clock.set(f"2026-03-{moment}{offset}")
    table.sql("UPDATE bot SET heartbeat = ?", table.clock())


def back_up(table):
    table(outages.keep_time)
    files.backup(table.path, table.path.with_name("safe.db"), overwrite=True)


def restore(table, next_code="9012"):
    table.db.close()
    shutil.copy(table.path.with_name("safe.db"), table.path)
    files.prepare(table.path, from_backup=True)
    table.reopen()
    table.codes.next = next_code
    table(upkeep.resume)


def solve(table, who=ALICE):
    assert table(daily.play, who, table.codes.next[:4]).solo.target.solved


def lose(table, who=ALICE):
    return [table(daily.play, who, guess) for guess in MISSES][-1]


def streaks(table, who=ALICE):
    """The player's streak, and their server's."""
    today = table(lambda tx: tx.today(who.server_id))
    own = table(daily_streaks.of_player, who.server_id, who.user_id, today)
    return own.current, table(daily_streaks.of_server, who.server_id, today).current


@pytest.mark.parametrize(
    ("zone", "offset"), [("UTC", "Z"), ("Asia/Tokyo", "+09:00"), ("Pacific/Honolulu", "-10:00")]
)
def test_a_day_that_a_restore_lost_ends_no_streak_but_a_later_one_does(table, zone, offset):
    at(table, "01T12:00")
    table(manage.settings, MANAGER, Changes(timezone=zone))
    at(table, "09T12:00", offset)
    solve(table)
    at(table, "10T18:00", offset)
    back_up(table)
    at(table, "10T20:00", offset)
    solve(table)
    at(table, "11T02:00", offset)
    restore(table)
    solve(table)
    assert streaks(table) == (2, 2)
    at(table, "13T00:00", offset)
    assert streaks(table) == (0, 0)


def test_each_server_loses_only_its_own_days(table):
    in_tokyo = replace(ALICE, server_id=11, channel_id=30)
    at(table, "01T12:00")
    table(manage.settings, replace(MANAGER, server_id=11), Changes(timezone="Asia/Tokyo"))
    at(table, "09T12:00")
    solve(table)
    solve(table, in_tokyo)
    at(table, "10T18:00")  # Tokyo's 10th is over, and nobody played
    back_up(table)
    at(table, "11T02:00")
    restore(table)
    assert (streaks(table), streaks(table, in_tokyo)) == ((1, 1), (0, 0))


def test_a_code_that_a_loser_saw_is_not_dealt_again_by_any_restore(table):
    solve(table, BOB)
    back_up(table)
    for next_code in ("9012", "3401"):
        seen = lose(table).solo.target.revealed
        restore(table, next_code)
        assert not table(daily.play, MANAGER, seen).solo.target.solved
        solve(table, MANAGER)


def test_an_attempt_in_play_is_called_off_and_its_player_starts_on_the_new_code(table):
    old = table(daily.play, ALICE, "5678")
    back_up(table)
    restore(table)
    with pytest.raises(Refusal, match="Use `/daily`"):
        table(moves.guess, ALICE, old.id, "1234")
    new = table(daily.play, ALICE, "9012")
    assert (new.solo.target.solved, new.solo.target.used) == (True, 1)
    assert table.stats(ALICE).dailies_lost == 0


@pytest.mark.parametrize("restored_at", ["11T00:45", "11T03:00"])
def test_yesterdays_attempt_in_play_is_called_off_and_ends_no_streak(table, restored_at):
    at(table, "09T12:00")
    solve(table)
    at(table, "10T23:50")
    old = table(daily.play, ALICE, "5678")
    at(table, "11T00:30")
    back_up(table)
    at(table, restored_at)
    restore(table)
    with pytest.raises(Refusal, match="Use `/daily`"):
        table(moves.guess, ALICE, old.id, "1234")
    assert streaks(table) == (1, 1)


def test_results_that_the_backup_has_stand(table):
    at(table, "09T12:00")
    solve(table)
    solve(table, BOB)
    at(table, "10T12:00")
    solve(table)
    lose(table, BOB)
    at(table, "10T18:00")
    back_up(table)
    restore(table)
    assert (streaks(table), streaks(table, BOB)) == ((2, 2), (0, 2))
    for who in (ALICE, BOB):
        with pytest.raises(Refusal, match="You have played today's code"):
            table(daily.play, who, "9012")


def test_a_winner_who_must_play_again_and_loses_keeps_their_streak(table):
    at(table, "09T12:00")
    solve(table)
    at(table, "10T18:00")
    back_up(table)
    solve(table)
    restore(table)
    assert lose(table).daily.streak == 0  # the board names no streak as ended
    at(table, "10T22:00")
    back_up(table)
    restore(table)
    at(table, "11T12:00")
    assert streaks(table) == (1, 1)
    lose(table)
    assert streaks(table)[0] == 0


def test_a_plain_restart_keeps_the_code_and_the_attempt(table):
    old = table(daily.play, ALICE, "5678")
    table.codes.next = "9012"
    table.reopen()
    table(upkeep.resume)
    assert table(moves.guess, ALICE, old.id, "1234").solo.target.solved
    assert table(daily.play, BOB, "1234").solo.target.solved
