"""Many people press the same card at once on the real process."""

import asyncio
import time

import pytest

from tests.process.steps import boards, private
from tests.standin import payloads
from tests.standin.payloads import CHANNEL_ID, SERVER_ID
from tests.standin.players import Player
from tests.standin.process import until
from tests.support.messages import buttons, text


async def test_100_race_at_once_through_a_sigkill_and_the_101st_is_refused(running):
    players = [Player(running.discord, number) for number in range(1, 102)]
    twice = await asyncio.gather(*(players[0].slash("race", rounds=1) for _ in range(2)))
    assert sorted(map(private, twice)) == [False, True]
    [card] = boards(running)
    running.sql("UPDATE puzzles SET secret = '1234'")
    joined = await asyncio.gather(*(player.press(card, "Join") for player in players[1:]))
    assert ["is full" in text(answer) for answer in joined].count(True) == 1
    await until(lambda: "100 racers" in text(card))
    lobby = dict(card)
    starts = await asyncio.gather(*(players[0].press(lobby, "Start") for _ in range(2)))
    assert sorted(map(private, starts)) == [False, True]

    racers = players[:100]
    await asyncio.gather(*(player.slash("guess", text="5678") for player in racers))
    await running.kill()
    await running.start()
    await until(lambda: text(card).count("●○○○○○") == 100)
    await asyncio.gather(*(player.slash("guess", text="1234") for player in racers))
    await running.outbox_empty()

    [podium] = running.discord.history(CHANNEL_ID)
    assert text(podium).count("140 points") == 100
    assert running.sql("SELECT count(*) FROM moves") == [(200,)]


async def test_ten_accept_an_open_challenge_at_once_and_one_gets_it(running):
    card = await Player(running.discord, 1).slash("challenge")
    answers = await asyncio.gather(
        *(Player(running.discord, n).press(card, "Accept") for n in range(2, 12))
    )
    assert ["Somebody else has accepted" in text(each) for each in answers] == [False] + [True] * 9
    assert all(map(private, answers[1:]))
    assert running.sql("SELECT user_id FROM seats") == [(1,), (2,)]


@pytest.mark.parametrize("may_post", [True, False])
async def test_a_new_server_is_welcomed_once(running, may_post):
    gateway, new = running.discord.gateway, SERVER_ID + 1
    gateway.server_fields[new] = {"channels": [payloads.channel(77)], "system_channel_id": "77"}
    if not may_post:
        running.discord.fail("/channels/77/", 403, 50013)
    await gateway.invite(new)
    await until(lambda: "POST /channels/77/messages" in running.discord.calls)
    await running.outbox_empty()
    await running.stop()
    await running.start()
    await gateway.dispatch("GUILD_CREATE", payloads.server(new) | gateway.server_fields[new])
    await running.pass_time(600)
    assert running.discord.calls.count("POST /channels/77/messages") == 1
    assert "/play" in gateway.presence["game"]["state"]

    if may_post:
        [welcome] = running.discord.history(77)
        assert {"Play", "Duel", "Daily", "Help"} <= buttons(welcome).keys()
        alice = Player(running.discord, 1, 77, new)
        assert private(await alice.press(welcome, "Play"))
        assert private(await alice.press(welcome, "Daily"))
        assert private(await alice.press(welcome, "Help"))


async def test_a_races_card_is_redrawn_no_faster_than_discord_allows(running):
    racers = [Player(running.discord, number) for number in range(1, 21)]
    card = await racers[0].press(await racers[0].slash("race"), "Start")
    drawn = []
    running.discord.on_change = lambda m: m["id"] == card["id"] and drawn.append(time.monotonic())
    for racer in racers:
        await racer.slash("guess", text="0123")
    await until(lambda: text(boards(running)[0]).count("●○") == len(racers))
    assert len(drawn) <= 2 + (drawn[-1] - drawn[0])
