"""The real process is killed, stopped and started again."""

import asyncio
import signal
import sqlite3
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from tests.process.steps import boards, challenge, duel, moves, notices, solo
from tests.standin.crashes import audit, crash_repeatedly
from tests.standin.places import DM_OFFSET
from tests.standin.players import Player
from tests.standin.process import until
from tests.standin.server import TOKEN
from tests.support.messages import text


async def test_sigkill_at_random_moments_loses_no_accepted_move(stopped):
    ledger = await crash_repeatedly(stopped, kills=4, random=Random(1))
    assert ledger.accepted
    assert ledger.duellists.seen
    assert not +Counter(await audit(stopped, ledger))

    stopped.sql("DELETE FROM moves WHERE game_id IN (SELECT id FROM games WHERE kind = 'solo')")
    stopped.sql("UPDATE totals SET games = 2 WHERE board = 'duels'")
    found = +Counter(await audit(stopped, ledger))
    assert set(found) == {"solo moves lost", "totals that disagree with games"}


async def test_old_buttons_and_open_forms_work_after_sigkill_with_no_second_sync(running):
    alice, board = await solo(running)
    form = await alice.press(board, "Guess")
    await until(lambda: any(call.startswith("PUT") for call in running.discord.calls))
    await running.kill()
    await running.start()

    await alice.submit(board, form, "1243")
    assert "`1243` **2.2**\n2\\. `1234` **4.0**" in text(await alice.fill(board, "Guess", "1234"))
    assert sum(call.startswith("PUT") for call in running.discord.calls) == 1


@pytest.mark.parametrize("when", ["hang", "hang after"])
@pytest.mark.parametrize("channel_id", [700, 1 + DM_OFFSET], ids=["notice", "dm"])
async def test_a_message_cut_off_by_sigkill_is_sent_once(running, channel_id, when):
    alice, bob, card = await challenge(running)
    await bob.press(card, "Accept")
    await running.outbox_empty()
    fault = running.discord.fail(f"POST /channels/{channel_id}/messages", when, times=1)
    await alice.dm("banana 9")
    await until(lambda: fault.hits)
    await running.kill()
    await running.start()
    await running.outbox_empty()

    assert notices(running) == ["<@2>, the codeword is set. Your turn to break it!"]
    assert len(alice.dms) == 2


async def test_a_secret_sent_while_the_bot_is_down_is_picked_up_once(running):
    await Player(running.discord, 1).dm("hello")
    alice, bob, card = await challenge(running)
    await bob.press(card, "Accept")
    await running.outbox_empty()
    await running.kill()
    await alice.dm("ice cream")
    await alice.dm("banana")
    await running.start()
    await until(lambda: "How many guesses" in alice.dms[-1]["content"])
    await running.outbox_empty()
    await running.kill()
    await alice.dm("9")
    await running.start()

    await until(lambda: "`_ _ _ _ _ _`" in text(boards(running)[-1]))
    assert "9 guesses left" in text(boards(running)[-1])
    assert sum("only the letters" in dm["content"] for dm in alice.dms) == 1


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_a_stop_finishes_the_work_in_flight_and_exits_0(running, how):
    alice, board = await solo(running)
    form = await alice.press(board, "Guess")
    with closing(sqlite3.connect(running.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        guess = asyncio.create_task(alice.submit(board, form, "1243"))
        await Player(running.discord, 2).slash("help")  # so the guess has arrived
        stop = asyncio.create_task(running.stop(how))
        while "restarting" not in text(await Player(running.discord, 3).slash("help")):
            assert not stop.done()
        assert "restarting" in text(await Player(running.discord, 2).slash("play"))
        running.process.send_signal(how)

    assert "`1243` **2.2**" in text(await guess)
    assert await stop == 0
    assert "Traceback" not in running.log


async def test_a_stop_does_not_wait_for_a_call_that_hangs(running):
    _, bob, card = await challenge(running)
    await running.outbox_empty()
    fault = running.discord.fail("POST /channels", "hang")
    await bob.press(card, "Accept")
    await until(lambda: fault.hits)
    assert await running.stop() == 0
    assert running.sql("SELECT kind FROM outbox") == [("prompt",)]


async def test_deadlines_are_served_again_after_the_gateway_drops(running):
    await duel(running)
    await running.discord.gateway.drop(resumable=True)
    await running.discord.gateway.connected.wait()
    running.sql("UPDATE games SET deadline = 0")
    await until(lambda: "ran out of time" in str(notices(running)))
    assert moves(running) == []


async def test_the_debug_log_names_the_database_and_invite_but_no_secret_or_token(stopped):
    stopped.environment["CODEBREAKER_LOG_LEVEL"] = "DEBUG"
    await stopped.start()
    alice, bob, card = await challenge(stopped)
    await bob.press(card, "Accept")
    await stopped.outbox_empty()
    await alice.dm("xylophone 9")
    await until(lambda: len(alice.dms) == 2)
    stopped.discord.fail("callback", "reset", times=1)
    lost = asyncio.create_task(alice.slash("play", digits=9))
    await until(lambda: "did not take an answer" in stopped.log)
    lost.cancel()
    await stopped.stop()

    assert f"{stopped.database} (new)" in stopped.log
    assert "oauth2/authorize?client_id=900" in stopped.log
    secrets = [secret for (secret,) in stopped.sql("SELECT secret FROM puzzles")]
    assert len(secrets) == 2
    assert [s for s in (*secrets, TOKEN, "interaction-token") if s in stopped.log] == []


async def test_a_second_process_on_the_same_database_is_refused(running):
    status, output = await running.run()
    assert status == 1
    assert "Another Codebreaker is already using" in output
    assert "6 guesses left" in text(await Player(running.discord, 1).slash("play"))


@pytest.mark.parametrize("cause", ["corrupt", "newer version"])
async def test_an_unusable_database_is_refused_and_left_untouched(running, cause):
    await solo(running)
    await running.stop()
    if cause == "corrupt":
        whole = running.database.read_bytes()
        running.database.write_bytes(whole[:-8192] + b"\xff" * 8192)
    else:
        running.sql("PRAGMA user_version = 99")
    before = running.database.read_bytes()

    status, output = await running.run()
    assert status == 1
    assert cause in output
    assert "Traceback" not in output
    assert running.database.read_bytes() == before
