"""Nobody loses a duel to Discord's troubles, or to the system clock's."""

import pytest

from tests.process.steps import boards, challenge, duel, notices, private, solo
from tests.standin.payloads import CHANNEL_ID, SERVER_ID
from tests.standin.places import DM_OFFSET
from tests.standin.players import Player
from tests.standin.process import until
from tests.support.messages import text

MINUTE, HOUR, DAY = 60, 3600, 86400
ON_SHARD_1 = (1 << 22) + SERVER_ID


def standing(bot, game_id=1):
    """A game's phase or how it was stopped, and the minutes that its player has left."""
    [(state, left)] = bot.sql(
        """SELECT coalesce(stop, phase), iif(holds, time_left, deadline + downtime - ?)
           FROM games, bot WHERE games.id = ?""",
        bot.discord.now(),
        game_id,
    )
    return state, left and round(left / MINUTE)


async def second_turn(bot):
    """A duel that a forfeit would decide, with Bob's secret awaited."""
    alice, bob, board = await duel(bot)
    await bob.fill(board, "Guess", "banana")
    await bot.outbox_empty()
    return alice, bob


@pytest.mark.parametrize("fault", [{"status": 503}, {"status": 429, "retry_after": 25}])
async def test_the_breaker_is_called_at_once_though_the_setters_receipt_fails(running, fault):
    _, bob = await second_turn(running)
    running.discord.fail(f"POST /channels/{bob.id + DM_OFFSET}/", **fault)
    await bob.dm("fig 5")
    await until(lambda: "`_ _ _`" in text(boards(running)[-1]), seconds=5)
    assert notices(running) == ["<@1>, the codeword is set. Your turn to break it!"]


async def test_the_clock_waits_while_the_channel_takes_no_message(running):
    _, bob = await second_turn(running)
    fault = running.discord.fail(f"POST /channels/{CHANNEL_ID}/", 503)
    await bob.dm("fig 5")
    await until(lambda: fault.hits)
    await running.pass_time(20 * MINUTE)
    assert standing(running) == ("guessing", 15)
    await until(lambda: "clock is stopped" in text(boards(running)[-1]))

    fault.end()
    await running.pass_time(MINUTE)
    await running.outbox_empty()
    assert "Deadline" in text(boards(running)[-1])
    assert len(running.discord.history(CHANNEL_ID)) == 2
    await running.pass_time(15 * MINUTE)
    await until(lambda: standing(running)[0] == "timed_out")


async def test_a_player_who_acts_starts_their_clock_and_only_a_guess_renews_it(running):
    alice, bob = await second_turn(running)
    running.discord.fail(f"POST /channels/{CHANNEL_ID}/", 503)
    await bob.dm("fig 5")
    await until(lambda: "`_ _ _`" in text(boards(running)[-1]))
    await alice.press(boards(running)[-1], "Guess")
    await until(lambda: running.sql("SELECT 1 FROM games WHERE NOT holds"))
    await running.pass_time(5 * MINUTE)
    board = await alice.slash("board")
    assert standing(running) == ("guessing", 10)
    await alice.press(board, "A")
    assert standing(running) == ("guessing", 15)


async def test_the_clock_waits_while_the_server_is_unavailable(running):
    await second_turn(running)
    await running.pass_time(2 * MINUTE)
    await running.discord.gateway.set_available(SERVER_ID, available=False)
    await until(lambda: running.sql("SELECT 1 FROM servers WHERE away_since"))
    await running.pass_time(17 * MINUTE)
    await running.discord.gateway.set_available(SERVER_ID, available=True)
    await until(lambda: not running.sql("SELECT 1 FROM servers WHERE away_since"))
    assert standing(running) == ("setting", 13)
    assert running.sql("SELECT left_at FROM servers") == [(None,)]


async def test_missed_dms_are_read_after_a_failure_however_many_there_are(running):
    _, bob = await second_turn(running)
    await running.kill()
    for number in range(230):
        await bob.dm(f"not a word {number}")
    await bob.dm("fig 5")
    fault = running.discord.fail("GET /channels/", 503)
    await running.start()
    await until(lambda: fault.hits)
    await running.pass_time(20 * MINUTE)
    assert standing(running) == ("setting", 15)

    fault.end()
    await running.pass_time(MINUTE)
    await until(lambda: "`_ _ _`" in text(boards(running)[-1]))
    await running.outbox_empty()
    assert len(bob.dms) == 5  # the prompt, three refusals and the receipt


async def test_dms_that_cannot_be_read_for_an_hour_call_the_duel_off(running):
    await second_turn(running)
    await running.kill()
    fault = running.discord.fail("GET /channels/", 403, 50001)
    await running.start()
    await until(lambda: fault.hits)
    await running.pass_time(61 * MINUTE)
    await until(lambda: standing(running)[0] == "called_off")
    assert fault.hits <= 13


@pytest.mark.parametrize("whose", ["another's", "their own"])
async def test_a_fresh_dm_is_answered_though_a_history_read_is_limited(running, whose):
    _, bob = await second_turn(running)
    carol, dave, card = await challenge(running, 3)
    await dave.press(card, "Accept")
    await running.outbox_empty()
    stuck = bob if whose == "their own" else carol
    fault = running.discord.fail(f"GET /channels/{stuck.id + DM_OFFSET}/", 429, retry_after=25)
    await running.discord.gateway.drop(resumable=False)
    await until(lambda: fault.hits)
    await bob.dm("fig 5")
    await until(lambda: "`fig`" in bob.dms[-1]["content"], seconds=10)


@pytest.mark.parametrize("away", [0, 1])
async def test_while_one_shard_is_away_the_other_carries_on(stopped, away):
    gateway = stopped.discord.gateway
    gateway.shard_count, gateway.servers = 2, [SERVER_ID, ON_SHARD_1]
    await stopped.start()
    for shard, server_id in enumerate(gateway.servers):
        _, bob, board = await duel(stopped, 10 + 10 * shard, server_id=server_id)
        await bob.press(board, "A")
    await gateway.drop(away, resumable=True, stay_away=True)
    await until(lambda: stopped.sql("SELECT 1 FROM servers WHERE away_since"))
    await stopped.pass_time(16 * MINUTE)
    await until(lambda: standing(stopped, 2 - away)[0] == "timed_out")

    await gateway.let_back(away)
    await until(lambda: not stopped.sql("SELECT 1 FROM servers WHERE away_since"))
    assert standing(stopped, 1 + away) == ("guessing", 15)


async def test_a_setters_clock_waits_while_the_shard_that_brings_dms_is_away(stopped):
    gateway = stopped.discord.gateway
    gateway.shard_count, gateway.servers = 2, [SERVER_ID, ON_SHARD_1]
    await stopped.start()
    await solo(stopped, 9)
    _, bob, board = await duel(stopped, server_id=ON_SHARD_1)
    await bob.fill(board, "Guess", "banana")
    await stopped.outbox_empty()
    await gateway.drop(0, resumable=True, stay_away=True)
    await until(lambda: stopped.sql("SELECT 1 FROM servers WHERE away_since"))
    await stopped.pass_time(16 * MINUTE)
    assert standing(stopped, 2) == ("setting", 15)


async def test_no_deadline_is_served_while_the_only_shard_is_away(running):
    await second_turn(running)
    await running.discord.gateway.drop(resumable=True, stay_away=True)
    await running.pass_time(16 * MINUTE)
    await running.discord.gateway.let_back()
    await running.tick()
    assert standing(running) == ("setting", 15)


@pytest.mark.parametrize("errors", [[-HOUR], [DAY], [DAY, 0]])
async def test_play_goes_on_as_usual_when_the_system_clock_goes_wrong(running, errors):
    alice, bob, board = await duel(running)
    daily = await alice.slash("daily")
    letters = iter("ZYXWVU")
    for error in errors:
        await running.set_clock_error(error)
        board = await bob.press(board, next(letters))
        assert not private(board)
        await running.pass_time(5 * MINUTE)
        assert standing(running) == ("guessing", 10)
    assert text(await alice.slash("daily")).partition("<t:")[0] == text(daily).partition("<t:")[0]
    await running.pass_time(11 * MINUTE)
    await until(lambda: standing(running)[0] == "timed_out")


@pytest.mark.parametrize("error", [-HOUR, HOUR])
async def test_a_corrected_system_clock_is_followed_and_costs_no_time(stopped, error):
    await stopped.set_clock_error(error)
    await stopped.start()
    _, bob, board = await duel(stopped)
    await bob.press(board, "A")
    await stopped.set_clock_error(0)
    await Player(stopped.discord, 9).slash("help")
    assert standing(stopped) == ("guessing", 15)
    assert "The system clock has jumped" in stopped.log


@pytest.mark.parametrize(("before", "after"), [(120, 120), (120, 0), (-120, -120)])
async def test_a_wrong_clock_changes_nothing_in_which_missed_dms_are_read(stopped, before, after):
    await stopped.set_clock_error(before)
    await Player(stopped.discord, 1).dm("hello 5")
    await stopped.start()
    alice, bob, card = await challenge(stopped)
    await bob.press(card, "Accept")
    await stopped.outbox_empty()
    await stopped.kill()
    await alice.dm("banana 9")
    await stopped.set_clock_error(after)
    await stopped.start()
    await stopped.outbox_empty()
    assert stopped.sql("SELECT secret FROM puzzles") == [("banana",)]


async def test_nor_does_a_fast_one_if_the_bot_died_as_it_asked_for_the_secret(stopped):
    await stopped.set_clock_error(120)
    await stopped.start()
    alice, bob, card = await challenge(stopped)
    stopped.discord.fail(f"POST /channels/{alice.id + DM_OFFSET}/", "hang after", times=1)
    await bob.press(card, "Accept")
    await until(lambda: alice.dms)
    await stopped.kill()
    await alice.dm("banana 9")
    stopped.discord.fail(f"POST /channels/{alice.id + DM_OFFSET}/", 502, times=1)  # a second late
    await stopped.start()
    await stopped.outbox_empty()
    assert stopped.sql("SELECT secret FROM puzzles") == [("banana",)]
