"""Where closed places, giving up and private boards meet, the player is left a true way on."""

import asyncio
from random import Random

import discord
import pytest

from bot.delivery import reply
from tests.games.test_giving_up import give_up
from tests.games.test_places import WAYS, channel, settings
from tests.support.messages import buttons, text
from tests.support.world import refusal


async def rated_duel(world):
    await world.duel(game="score")
    await world.dm(world.alice, "1234")
    await world.dm(world.bob, "5678")
    await world.tick()
    await world.slash(world.alice, "guess", text="9012")


@pytest.mark.parametrize("kind", ["duel", "team", "race"])
async def test_a_closed_place_does_not_ask_to_give_up_for_a_game_it_will_refuse(world, kind):
    command, options = {
        "duel": ("challenge", {"member": world.manager}),
        "team": ("play", {"team": True}),
        "race": ("race", {}),
    }[kind]
    await (rated_duel(world) if kind == "duel" else world.slash(world.alice, command, **options))
    await settings(world, games_channel=await channel(world))
    assert "Public games are in" in refusal(await world.slash(world.alice, command, **options))


async def test_giving_up_a_duel_of_codes_gives_the_secret(world):
    await rated_duel(world)
    assert "5678" in text(await give_up(world, world.boards()[-1]))


async def test_giving_up_a_word_duel_gives_the_secret(world):
    await world.duel()
    await world.dm(world.alice, "banana 9")
    await world.slash(world.bob, "guess", text="a")
    asked = await world.slash(world.bob, "resign")
    assert "banana" in refusal(await world.press(world.bob, "Give up", asked.response))


async def test_the_way_on_is_the_race_asked_for(world):
    await world.slash(world.alice, "race")
    busy = await world.slash(world.alice, "race", mode="word", rounds=5)
    asked = await world.press(world.alice, "Give up", busy.response)
    ended = await world.press(world.alice, "End race", asked.response)
    await world.press(world.alice, "Start the new game", ended.response)
    assert "5 rounds" in world.board


async def test_the_way_on_is_the_duel_asked_for(world):
    await rated_duel(world)
    busy = await world.slash(world.alice, "challenge", member=world.manager, game="pegs")
    new = await world.press(world.alice, "Start the new game", await give_up(world, busy.response))
    await world.submit(world.alice, new)
    assert "Alice challenges Mia" in world.board
    assert "Pegs" in world.board


@pytest.mark.parametrize("other", ["puzzle", "challenge elsewhere"])
async def test_a_finished_private_board_can_be_brought_back_to_share(world, other):
    if other == "puzzle":
        world.bot.runner.random = Random(0)
        await world.slash(world.alice, "puzzle")
        world.bot.runner.random = world.codes
        await world.wait(3600)
    else:
        await world.slash(world.alice, "challenge", channel=await channel(world))
    await world.slash(world.alice, "play", private=True)
    await world.slash(world.alice, "guess", text="1234")
    offered = buttons((await world.slash(world.alice, "board")).response)
    assert {"Share", "Solo game"} & set(offered)


@pytest.mark.parametrize("label", ["Join", "Z"])
async def test_a_muted_member_is_refused_a_race_and_a_team_game_as_a_duel(world, label):
    await world.slash(world.bob, "race")
    await world.slash(world.bob, "play", team=True, mode="word")
    await world.mute(world.alice)
    await world.press(world.alice, label)
    assert not any("Alice" in text(each) for each in world.messages())


async def test_a_member_without_commands_is_refused_accept(world):
    place, _ = await WAYS["where_the_member_may_not_use_commands"](world)
    challenge = await world.slash(world.bob, "challenge", channel=place)
    assert refusal(await world.press(world.alice, "Accept", challenge.response))


async def test_a_finished_board_is_not_posted_anew_in_a_closed_place(world):
    await world.slash(world.alice, "play")
    games = await world.slash(world.alice, "games")
    await world.slash(world.alice, "guess", text="1234")
    await settings(world, games_channel=await channel(world))
    assert refusal(await world.press(world.alice, "Show board", games.response))


@pytest.mark.parametrize("command", ["play", "stats", "leaderboard", "race", "challenge"])
async def test_a_slow_command_does_not_think_in_public_in_a_closed_place(
    world, monkeypatch, command
):
    await settings(world, games_channel=await channel(world))
    deferrals, defer = [], discord.InteractionResponse.defer

    async def noting(self, **options):
        deferrals.append(options["ephemeral"])
        return await defer(self, **options)

    async def slow(_):
        await asyncio.sleep(0.1)

    monkeypatch.setattr(discord.InteractionResponse, "defer", noting)
    monkeypatch.setattr(reply, "DEFER_AFTER", 0.01)
    monkeypatch.setattr(world.bot.dispatcher, "_check_clock", slow)
    await world.slash(world.alice, command)
    await asyncio.sleep(0.3)
    assert deferrals == [True]


async def test_the_refusal_that_says_join_has_join(world):
    await world.slash(world.alice, "race")
    busy = await world.slash(world.bob, "race")
    assert "Join that one" in refusal(busy)
    assert "Join" in buttons(busy.response)


async def test_games_lists_the_race_of_a_host_who_does_not_race(world):
    await world.slash(world.alice, "race")
    await world.press(world.bob, "Join")
    await world.press(world.alice, "Leave")
    assert "Race" in refusal(await world.slash(world.alice, "games"))


async def test_a_restored_game_is_not_said_to_count_as_a_loss(world):
    await world.slash(world.alice, "play")
    await world.slash(world.alice, "guess", text="5678")
    await world.store.write(lambda db: db.execute("UPDATE bot SET restored = 1"))
    await world.restart()
    assert "You gave up" in text((await world.slash(world.alice, "resign")).response)
