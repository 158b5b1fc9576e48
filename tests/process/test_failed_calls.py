"""Discord rejects a message, stalls in answering one, or asks for a long wait."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.process.steps import boards, challenge, moves, notices, private, solo
from tests.standin.payloads import CHANNEL_ID
from tests.standin.players import Player
from tests.standin.process import until
from tests.support.messages import text

SENDS = f"POST /channels/{CHANNEL_ID}/"
FIELD = "data.components.0.content"
SORRY = "Discord refused to show my answer"


@pytest.mark.parametrize("answer", ["form", "edit", "new board"])
async def test_a_rejected_answer_gets_a_plain_one_and_the_log_names_the_field(running, answer):
    alice, board = await solo(running)
    form = await alice.press(board, "Guess")
    running.discord.fail("callback", 400, field=FIELD, times=1)
    match answer:
        case "form":
            apology = await alice.press(board, "Guess")
        case "edit":
            apology = await alice.submit(board, form, "1243")
        case _:
            apology = await alice.slash("guess", text="1243")
    assert private(apology)
    assert ("Use `/guess` instead" if answer == "form" else SORRY) in text(apology)
    await until(lambda: f"code 50035, in {FIELD}" in running.log)
    if answer != "form":
        assert moves(running) == ["1243"]
        await until(lambda: ["1243" in text(each) for each in boards(running)] == [True])


async def test_so_does_one_that_was_deferred(running):
    running.discord.fail("PATCH /webhooks", 400, field=FIELD, times=1)
    alice = Player(running.discord, 1)
    with closing(sqlite3.connect(running.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        playing = asyncio.create_task(alice.slash("play"))
        await until(lambda: alice.last and alice.last.first_response)
    apology = await playing
    assert (private(apology), SORRY in text(apology)) == (True, True)
    await until(lambda: boards(running))
    assert running.discord.history(CHANNEL_ID) == boards(running)


async def test_a_rejected_apology_is_the_last_attempt(running):
    rejection = running.discord.fail("callback", 400, field=FIELD)
    asking = asyncio.create_task(Player(running.discord, 1).slash("help"))
    await until(lambda: FIELD in running.log)
    asking.cancel()
    assert rejection.hits == 2


async def test_a_rejected_receipt_is_logged_without_its_secret(running):
    alice, bob, card = await challenge(running)
    await bob.press(card, "Accept")
    await running.outbox_empty()
    running.discord.fail("POST /channels/1000", 400, field="content", times=1)
    await alice.dm("xylophone 9")
    await until(lambda: "Confirm of game 1 failed: HTTP 400, code 50035, in content" in running.log)
    assert "xylophone" not in running.log


async def test_a_call_whose_response_stalls_after_its_headers_is_made_again(running):
    stalled = running.discord.fail(SENDS, "stall after", times=1)
    await challenge(running)
    await until(lambda: stalled.hits)
    await running.pass_time(60)
    await running.outbox_empty(10)
    assert len(notices(running)) == 1
    assert running.sql("SELECT ping_id IS NOT NULL FROM games") == [(1,)]


async def test_a_job_waits_for_as_long_as_discord_asks(running):
    limit = running.discord.fail(SENDS, 429, retry_after=200, times=1)
    await challenge(running)
    await until(lambda: running.sql("SELECT 1 FROM outbox WHERE attempts"))
    await running.pass_time(150)
    assert (limit.hits, notices(running)) == (1, [])
    await running.pass_time(60)
    await until(lambda: notices(running))
