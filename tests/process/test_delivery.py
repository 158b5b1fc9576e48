"""Boards, calls and posts on a network that is slow, limited and failing."""

import asyncio
import re
import sqlite3
from contextlib import closing

import pytest

from tests.process.steps import boards, challenge, duel, moves, notices, private, solo
from tests.standin.network import Network
from tests.standin.payloads import CHANNEL_ID, SERVER_ID
from tests.standin.players import Player
from tests.standin.process import until
from tests.support.messages import buttons, text

MISSES = [f"{a}{b}{c}0" for a in "56789" for b in "56789" for c in "56789" if len({a, b, c}) == 3]
SENDS = f"POST /channels/{CHANNEL_ID}/"


async def about_to_repost(bot):
    """Alice is to set her secret by the form on the board, and the next send is the call."""
    alice, bob, card = await challenge(bot)
    board = await bob.press(card, "Accept")
    await bot.outbox_empty()
    return alice, bob, board


def after_the_call(bot, status, **options):
    bot.discord.fail(SENDS, "pass", times=1)
    return bot.discord.fail(SENDS, status, **options)


@pytest.mark.parametrize("fault", [{"status": 429, "retry_after": 25}, {"status": "hang"}])
async def test_each_tap_shows_though_the_repost_is_stuck(running, fault):
    alice, bob, board = await about_to_repost(running)
    stuck = after_the_call(running, **fault)
    board = await alice.fill(board, "Set secret", "banana", "9")
    await until(lambda: stuck.hits)
    for letter, shown in [("A", "_ a _ a _ a"), ("N", "_ a n a n a")]:
        board = await bob.press(board, letter)  # the stand-in refuses an answer after 3 seconds
        assert shown in text(boards(running)[-1])


async def test_the_time_limit_spares_the_gateway_and_a_connection_that_has_answered(running):
    alice, board = await solo(running)
    await running.pass_time(150)
    assert "`1243` **2.2**" in text(await alice.fill(board, "Guess", "1243"))
    assert running.log.count("has connected to Gateway") == 1
    assert "RESUME" not in running.log


async def test_a_call_that_hangs_is_given_up_and_made_again(running):
    hung = running.discord.fail(SENDS, "hang", times=1)
    await challenge(running)
    await until(lambda: hung.hits)
    await running.pass_time(60)
    await running.outbox_empty()
    assert len(notices(running)) == 1


async def test_a_repost_that_was_taken_but_answered_503_does_not_bring_back_an_old_board(running):
    alice, bob, board = await about_to_repost(running)
    taken = after_the_call(running, "503 after", times=1)
    board = await alice.fill(board, "Set secret", "banana", "9")
    await until(lambda: taken.hits)
    await bob.press(board, "A")
    await running.outbox_empty()
    assert ["_ a _ a _ a" in text(each) for each in boards(running)] == [True]


async def test_a_call_that_was_taken_but_answered_503_is_removed_when_its_turn_is_over(running):
    taken = running.discord.fail(SENDS, "503 after", times=1)
    _, bob, card = await challenge(running)
    await until(lambda: taken.hits)
    await bob.press(card, "Accept")
    await running.outbox_empty()
    assert notices(running) == []


async def test_an_answer_that_lands_late_is_drawn_over(running):
    _, bob, board = await duel(running)
    slow = running.discord.fail("callback", 502, times=1)  # discord.py retries after a second
    first = asyncio.create_task(bob.press(board, "A"))
    await until(lambda: slow.hits)
    await bob.press(board, "N")
    assert "_ a _ a _ a" in text(await first)
    await until(lambda: "_ a n a n a" in text(boards(running)[-1]))


async def test_24_guesses_at_once_leave_one_true_board(running):
    await solo(running, team=True, guesses=0)
    running.discord.network = Network.realistic()
    team = [Player(running.discord, 10 + number) for number in range(24)]
    await asyncio.gather(
        *(each.slash("guess", text=miss) for each, miss in zip(team, MISSES, strict=False))
    )
    await running.outbox_empty()
    [board] = boards(running)
    assert re.findall(r"`(\d+)` \*\*", text(board)) == moves(running)
    assert len(moves(running)) == 24
    assert not [call for call in running.discord.calls if call.startswith("DELETE /channels")]


async def test_a_keyboard_is_redrawn_after_sigkill_between_the_last_tap_and_its_answer(running):
    _, bob, board = await duel(running)
    board = await bob.press(await bob.press(board, "A"), "N")
    hung = running.discord.fail("callback", "hang", times=1)
    tap = asyncio.create_task(bob.press(board, "B"))
    await until(lambda: hung.hits)
    await running.kill()
    tap.cancel()
    await running.start()
    await until(lambda: "Set secret" in buttons(boards(running)[-1]))


async def test_a_board_posted_in_the_instant_before_sigkill_is_found_again(running):
    alice, _ = await solo(running)
    running.discord.fail("callback", "hang after", times=1)
    await alice.slash("guess", text="5678")
    await running.kill()
    await running.start()
    await running.outbox_empty()
    assert ["5678" in text(board) for board in boards(running)] == [True]


async def test_so_is_one_that_answered_a_form_whose_board_was_gone(running):
    alice, board = await solo(running)
    form = await alice.press(board, "Guess")
    running.discord.delete(board)
    running.discord.fail("callback", "pass", times=1)
    running.discord.fail("callback", "hang after", times=1)
    await alice.submit(board, form, "5678")
    await running.kill()
    await running.start()
    await running.outbox_empty()
    assert ["5678" in text(board) for board in boards(running)] == [True]


async def deferred_and_lost(bot, action):
    """Hold an action up until it is deferred, and lose the answer that follows."""
    lost = bot.discord.fail("(POST|PATCH) /webhooks", 400, times=1)
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        before = len(bot.discord.exchanges)
        acting = asyncio.create_task(action)
        await until(lambda: len(bot.discord.exchanges) > before)
        await until(lambda: all(each.first_response for each in bot.discord.exchanges.values()))
    await until(lambda: lost.hits)
    await bot.outbox_empty()
    acting.cancel()


async def test_a_lost_answer_to_play_again_leaves_the_finished_board_alone(running):
    alice, board = await solo(running)
    board = await alice.fill(board, "Guess", "1234")
    await deferred_and_lost(running, alice.press(board, "Play again"))
    assert ["You win!" in text(each) for each in boards(running)] == [True, False]


async def test_a_lost_answer_leaves_no_placeholder(running):
    await deferred_and_lost(running, Player(running.discord, 1).slash("play"))
    assert ["Guess" in buttons(each) for each in running.discord.history(CHANNEL_ID)] == [True]


async def test_in_a_private_thread_that_the_bot_is_not_in_the_players_are_told_what_to_do(running):
    shut_out = running.discord.fail(f"/channels/{CHANNEL_ID}/", 403, 50001)
    await challenge(running)
    await until(lambda: "mention me" in text(boards(running)[0]))
    assert shut_out.hits == 1

    shut_out.end()
    await running.pass_time(330)
    await until(lambda: notices(running) and "mention me" not in text(boards(running)[0]))


async def test_a_hint_that_is_not_delivered_costs_nothing(running):
    alice, _ = await solo(running)
    await alice.slash("guess", text="5678")
    running.discord.fail("callback|webhooks", 404, 10062)
    lost = asyncio.create_task(alice.slash("hint"))
    await until(lambda: "did not take an answer" in running.log)
    lost.cancel()
    running.discord.network.faults.clear()
    assert "100 points" in text(await alice.slash("guess", text="1234"))


async def test_each_opening_of_a_form_has_its_own_id_and_all_work(running):
    alice, board = await solo(running)
    first, second = [await alice.press(board, "Guess") for _ in range(2)]
    assert first["custom_id"] != second["custom_id"]
    assert not private(await alice.submit(board, second, "5678"))
    assert not private(await alice.submit(board, first, "1243"))


async def test_a_shared_midnight_draws_no_429_and_live_games_go_first(stopped):
    servers = list(range(10_000, 10_150))
    stopped.discord.gateway.servers += servers
    await stopped.start()
    alice, _, _ = await about_to_repost(stopped)
    stopped.discord.network = Network.realistic()
    rows = ", ".join(f"({server_id}, {server_id}, 1)" for server_id in servers)
    stopped.sql(f"INSERT INTO servers (id, daily_channel, next_post_at) VALUES {rows}")

    def posts():
        return sum(bool(stopped.discord.history(server_id)) for server_id in servers)

    await until(posts)
    await alice.dm("banana 9")
    await until(lambda: notices(stopped))
    assert posts() < len(servers) / 2
    await until(lambda: posts() == len(servers))
    assert stopped.discord.network.too_many == 0


async def test_twenty_dailies_leave_one_message_and_the_rest_are_a_tap_away(running):
    players = [Player(running.discord, 10 + number) for number in range(23)]
    await players[0].slash("daily")
    [(code,)] = running.sql("SELECT secret FROM daily_codes")
    await asyncio.gather(*(player.slash("daily", guess=code) for player in players))
    await running.outbox_empty()
    [post] = running.discord.history(CHANNEL_ID)
    assert post["content"].count("**1/7**") == 20
    assert "and 3 more" in post["content"]

    first = await players[0].press(post, "All results")
    assert private(first)
    assert text(await players[0].press(first, "Next")).count("**1/7**") == 3
    assert running.sql("SELECT id FROM servers") == [(SERVER_ID,)]
