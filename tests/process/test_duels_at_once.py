"""Duels of codes through the real process, where two players' calls cross or fail."""

import asyncio

import pytest

from tests.process.anywhere import start_with_user_install
from tests.process.steps import boards, challenge, moves, notices
from tests.standin.network import Network
from tests.standin.places import DM_OFFSET
from tests.standin.process import until
from tests.standin.rooms import Crowd, Room, RoomWithoutBot
from tests.support.messages import buttons, text


@pytest.mark.parametrize("room_type", [Room, RoomWithoutBot])
async def test_two_guesses_that_cross_both_end_up_on_the_board(stopped, room_type):
    bot = await start_with_user_install(stopped)
    room = room_type(Crowd(bot.discord, patience=30))
    players = room.pair()
    await players[0].slash("challenge", member=players[1].id, game="score", guesses=20)
    await room.press(players[1], "Accept")
    for player in players:
        await room.press(player, "Set secret", "9876")
    await bot.outbox_empty()
    bot.discord.network = Network.realistic(seed=1)
    for last in "345":
        codes = f"012{last}", f"102{last}"
        board = room.board
        forms = await asyncio.gather(*(player.press(board, "Guess") for player in players))
        sent = zip(players, forms, codes, strict=True)
        await asyncio.gather(*(player.submit(board, form, code) for player, form, code in sent))
        await until(lambda codes=codes: all(f"`{code}`" in text(room.board) for code in codes))
    assert len(moves(bot)) == 6


@pytest.mark.parametrize("late", ["a new board", "an edit"])
async def test_without_the_bot_an_answer_that_lands_late_catches_up_with_the_round(
    stopped, hold, late
):
    bot = await start_with_user_install(stopped)
    room = RoomWithoutBot(Crowd(bot.discord, patience=30))
    alice, bob = room.pair()
    await alice.slash("challenge", member=bob.id, game="score")
    board = await room.press(bob, "Accept")
    await room.press(alice, "Set secret", "1234")
    form = await alice.press(board, "Set secret")
    is_held, let_go = hold("POST .*/callback")
    slow = alice.submit(board, form, "4321") if late == "an edit" else alice.slash("board")
    answering = asyncio.create_task(slow)
    await until(is_held)
    await room.press(bob, "Set secret", "5678")
    let_go()
    shown = await answering
    await until(lambda: "Guess" in buttons(bot.discord.messages[int(shown["id"])]), 5)
    assert room.offers("Guess")


@pytest.mark.parametrize("status", [403, 503])
async def test_only_the_player_whose_dm_fails_is_pinged_to_set_a_code(running, status):
    alice, bob, card = await challenge(running, game="score")
    running.discord.fail(f"POST /channels/{bob.id + DM_OFFSET}/", status, 50007)
    await bob.press(card, "Accept")
    await until(lambda: any("set a code" in each for each in notices(running)))
    assert notices(running)[-1] == f"<@{bob.id}>, your turn to set a code."
    assert "Type your secret code" in alice.dms[-1]["content"]
    await until(lambda: running.sql("SELECT holds FROM games") == [(0,)])
    await until(lambda: f"couldn't send player{bob.id} a DM" in text(boards(running)[-1]))


async def test_a_code_that_arrives_while_the_bot_is_down_opens_the_round(running):
    alice, bob, card = await challenge(running, game="score")
    await alice.fill(await bob.press(card, "Accept"), "Set secret", "1234")
    await running.outbox_empty()
    await running.kill()
    await bob.dm("5678")
    await running.skip(3600)
    await running.start()
    await until(lambda: any("both codes are set" in each for each in notices(running)))
    assert notices(running)[-1].startswith(f"<@{alice.id}> <@{bob.id}>")
