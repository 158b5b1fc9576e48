"""Something happens to a game while a call about its board is waiting or under way."""

import asyncio
from itertools import count
from unittest.mock import AsyncMock, Mock

import discord
import pytest

from bot.delivery.messages import Messages
from bot.delivery.pacing import Pacer
from bot.play import lifecycle, lookup
from bot.play.chores import outbox
from bot.play.games import secrets
from bot.store.jobs import Lane
from tests.support.messages import text

NEW_BOARD = 10**9


@pytest.fixture
def channel(monkeypatch):
    """The bot's own calls, into which a test can put whatever happens meanwhile."""
    calls = AsyncMock(spec=Messages)
    calls.send.side_effect = count(NEW_BOARD)
    for name in ("send", "edit", "wait_for_turn"):
        monkeypatch.setattr(Messages, name, getattr(calls, name))
    monkeypatch.setattr(Messages, "is_old", lambda *_: False)
    return calls


@pytest.fixture
async def board(bot, alice, bob, channel):
    """Bob is to break `banana`. His call and the new board are still to be sent."""
    card = await alice.slash("challenge", member=bob.member)
    await bob.press(card, "Accept")
    await bot.runner.write(secrets.by_form, alice.reply().actor, 1, "banana", "9")
    return await bob.slash("board")


def meanwhile(call, action):
    async def once(*arguments):
        call.side_effect = None
        await action()

    call.side_effect = once


async def work_off(bot, lane):
    await bot.outbox.wake(Lane(lane, 1))


async def repost(bot):
    await bot.runner.write(lambda tx: tx.db.execute("DELETE FROM outbox WHERE kind = 'call'"))
    queued = await bot.runner.read(outbox.next_job, Lane("channel", 1))
    await bot.boards.repost(queued.job, queued.nonce, repeated=queued.attempts > 0)


def sent(channel):
    return [text(call.args[1]) for call in channel.send.call_args_list]


async def test_a_repost_is_drawn_when_its_turn_has_come(bot, alice, board, channel):
    actor = alice.reply().actor
    meanwhile(channel.wait_for_turn, lambda: bot.runner.write(secrets.by_form, actor, 1, "fig"))
    await repost(bot)
    assert ["`_ _ _`" in each for each in sent(channel)] == [True]


async def test_nobody_is_called_to_a_turn_that_ended_while_the_call_waited(
    bot, bob, board, channel
):
    await bot.runner.write(lambda tx: tx.db.execute("DELETE FROM outbox WHERE detail = 'pending'"))
    meanwhile(channel.wait_for_turn, lambda: bob.slash("guess", text="banana"))
    await work_off(bot, "channel")
    assert channel.wait_for_turn.called
    assert not [each for each in sent(channel) if "<@" in each]


async def test_a_board_is_not_replaced_under_the_breakers_thumb(bot, bob, board, channel):
    meanwhile(channel.wait_for_turn, lambda: bob.press(board, "A"))
    await repost(bot)
    assert sent(channel) == []


async def test_a_final_board_is_drawn_though_it_was_replaced_during_an_edit(bot, board, channel):
    await bot.runner.write(lambda tx: tx.db.execute("UPDATE outbox SET attempts = 1"))
    await bot.runner.write(lambda tx: lifecycle.stop(tx, lookup.by_id(tx, 1)))

    async def replaced():
        await repost(bot)  # a retry, which Discord may answer with an old board
        raise discord.NotFound(Mock(status=404), {"code": 10008})

    bot.boards.redraw_gap = 0
    meanwhile(channel.edit, replaced)
    await work_off(bot, "board")
    assert [call.args[1] for call in channel.edit.call_args_list] == [board.id, NEW_BOARD]


async def test_what_an_old_board_showed_does_not_vouch_for_its_replacement(bot, board, channel):
    await bot.runner.write(lambda tx: tx.db.execute("UPDATE outbox SET attempts = 1, number = 0"))
    await repost(bot)
    await bot.boards.save_shown()
    assert (await bot.runner.read(lookup.by_id, 1)).behind  # all that a restart would go by


async def test_a_turn_that_was_waited_for_serves_one_call():
    pacer = Pacer()
    await pacer.reserve()
    pacer._free_at = asyncio.get_running_loop().time() + 3600
    async with asyncio.timeout(0):
        await pacer.wait()
    with pytest.raises(TimeoutError):
        async with asyncio.timeout(0):
            await pacer.wait()
