"""A short version of the soak in `benchmarks`, and proof that its audit finds what it looks for."""

import asyncio
from collections import Counter
from dataclasses import replace

from tests.process.anywhere import start_with_user_install
from tests.standin.audit import (
    audit_channels,
    audit_channels_at_rest,
    audit_games,
    audit_without_bot,
    calls_per_action,
)
from tests.standin.games import Style, play_duel
from tests.standin.process import until
from tests.standin.rooms import Crowd, Room, RoomWithoutBot
from tests.standin.soak import OUTAGE, Soak

DUEL, SOLO = Style(guesses=3, rounds=1, closed_dms=0.2, with_codes=0.5), Style(guesses=6)


def found(bot, crowd):
    return set(+Counter(audit_channels(bot, crowd) | audit_games(bot, crowd)))


async def test_every_game_ends_fairly_and_truly_through_every_trouble(stopped):
    soak = Soak(stopped, seed=1)
    await soak.run(6, 3, DUEL, SOLO, [Soak.long_outage, Soak.lose_session, Soak.kill])
    assert not +soak.faults
    assert soak.clocks_at_risk
    assert (
        len(stopped.sql("SELECT DISTINCT at_once, by_interaction FROM games WHERE kind = 'duel'"))
        == 4
    )
    assert calls_per_action(soak.crowd.smooth) == 1


async def test_the_audit_finds_each_fault_of_a_finished_duel(running):
    discord, crowd = running.discord, Crowd(running.discord)
    room = Room(crowd)
    await play_duel(room, DUEL)
    await audit_channels_at_rest(running, crowd)
    await running.kill()
    assert found(running, crowd) == set()

    stray = discord.post(room.id, {"content": "Your turn!"})
    assert found(running, crowd) == {"games with a message too many"}
    discord.delete(stray)

    twin = discord.post(room.id, room.board)
    assert "games without exactly one board" in found(running, crowd)
    discord.delete(twin)

    discord.edit(room.board, {"components": room.board["components"][0]["components"][:1]})
    assert found(running, crowd) == {"untrue boards"}

    running.sql(
        """UPDATE moves SET guess = (SELECT guess FROM moves WHERE number = 1) WHERE number = 2"""
    )
    assert {"moves lost", "moves doubled"} <= set(+Counter(audit_games(running, crowd)))


async def test_the_audit_finds_each_fault_of_a_duel_without_the_bot(stopped):
    bot, crowd = await start_with_user_install(stopped), Crowd(stopped.discord)
    room = RoomWithoutBot(crowd)
    await play_duel(room, replace(DUEL, with_codes=0))
    await bot.kill()
    assert set(audit_without_bot(bot, crowd).values()) == {0}

    bot.discord.delete(room.board)
    bot.discord.calls.append(f"POST /channels/{room.id}/messages")
    bot.sql("INSERT INTO ratings VALUES (0, ?, 25, 8, 1, 0)", room.pair()[0].id)
    assert set(audit_without_bot(bot, crowd).values()) == {1}

    for exchange in crowd.smooth:
        exchange.calls += 1
    assert calls_per_action(crowd.smooth) == 2


async def test_the_audit_finds_a_forfeit_if_the_bot_overlooks_an_outage(running):
    crowd = Crowd(running.discord)
    duel = asyncio.create_task(play_duel(Room(crowd), Style(guesses=12, with_codes=0)))
    await until(lambda: len(crowd.seen) > 1)
    duel.cancel()
    await running.outbox_empty()
    await running.kill()
    await running.skip(OUTAGE)
    running.sql("UPDATE bot SET heartbeat = ?", running.discord.now())
    await running.start()
    await until(lambda: {"forfeits", "games not played to their end"} <= found(running, crowd))
