"""Which commands Discord is told to offer where, and what the stand-in does in those places."""

import aiohttp
import pytest

from tests.process.anywhere import CHANNEL, PLACES, meet, start_with_user_install
from tests.process.test_login import until_serving
from tests.standin.payloads import BOT_ID
from tests.standin.places import Place
from tests.standin.players import Player, gather_in
from tests.standin.process import until
from tests.standin.server import TOKEN
from tests.support.messages import buttons, text

ANYWHERE = {
    *("play", "puzzle", "challenge", "guess", "board", "resign"),
    *("hint", "games", "stats", "help", "privacy", "Challenge"),
}
LINK = f"client_id={BOT_ID}&scope=applications.commands&integration_type=1"


def offered(player):
    return {each["name"] for each in player.discord.commands if player.has_command(each["name"])}


def registrations(bot):
    return sum(call.startswith("PUT /applications") for call in bot.discord.calls)


async def help_text(bot):
    return text(await Player(bot.discord, 1).slash("help"))


async def test_with_user_install_only_an_installer_has_the_commands_in_every_place(stopped):
    bot = await start_with_user_install(stopped)
    for name in PLACES:
        installer, friend, *_ = meet(bot, name)
        assert (offered(installer), offered(friend)) == (ANYWHERE, set())
    assert offered(*gather_in(bot.discord, Place.bots_dm(2))) == ANYWHERE
    assert LINK in await help_text(bot)
    code, output = await bot.run("check")
    assert (code, LINK in output, "Invite link" in output) == (0, True, True)


async def test_without_it_only_the_bots_own_dm_has_them(running):
    await until(lambda: running.discord.commands)
    assert [offered(meet(running, name)[0]) for name in PLACES] == [set()] * len(PLACES)
    assert offered(*gather_in(running.discord, Place.bots_dm(1))) == ANYWHERE
    assert registrations(running) == 1
    assert "integration_type" not in await help_text(running) + (await running.run("check"))[1]


async def test_a_restart_follows_the_portal_and_registers_only_a_change(running):
    discord, (alice, *_) = running.discord, meet(running)
    await until(lambda: discord.commands)
    await running.stop()
    await start_with_user_install(running)
    await until(lambda: offered(alice) == ANYWHERE)

    await running.stop()
    await running.start()
    await until(lambda: sum("GET /applications" in call for call in discord.calls) == 3)
    await running.tick()
    assert registrations(running) == 2

    await running.stop()
    del discord.application["integration_types_config"]["1"]
    await running.start()
    await until(lambda: not offered(alice))


@pytest.mark.parametrize("status", [400, 403])
async def test_if_discord_rejects_user_install_servers_still_get_their_commands(stopped, status):
    stopped.discord.fail("PUT /applications", status, times=1)
    stopped.discord.allow_user_install()
    await stopped.start()
    await until(lambda: "without User Install" in stopped.log, 10)
    await stopped.tick()
    await until(lambda: stopped.discord.commands)
    assert offered(meet(stopped)[0]) == set()
    assert "integration_type" not in await help_text(stopped)
    await until_serving(stopped)


@pytest.mark.parametrize("installed", [False, True])
async def test_the_bots_own_dm_has_the_bot_whoever_has_installed_it(stopped, installed):
    bot = await start_with_user_install(stopped)
    [alice] = gather_in(bot.discord, Place.bots_dm(1, installed=installed))
    await alice.slash("challenge", game="score", rounds=1)
    await bot.outbox_empty()
    await alice.dm("5678")
    await until(lambda: any("Guess" in buttons(message) for message in alice.dms))
    assert bot.sql("SELECT by_interaction FROM games") == [(0,)]


async def test_the_stand_in_refuses_what_discord_does_without_the_bot(stopped):
    bot = await start_with_user_install(stopped)
    await meet(bot)[0].slash("help")
    [token] = bot.discord.exchanges
    headers = {"Authorization": f"Bot {TOKEN}"}
    async with aiohttp.ClientSession(f"http://{bot.discord.address}", headers=headers) as session:

        async def error_of(path):
            async with session.post(f"/api/{path}", json={"content": "Hello"}) as response:
                return (await response.json()).get("code")

        assert await error_of(f"channels/{CHANNEL}/messages") == 50001
        follow_up = f"webhooks/{BOT_ID}/{token}"
        assert [await error_of(follow_up) for _ in range(6)] == [None] * 5 + [40094]
        await bot.skip(15 * 60)
        assert await error_of(follow_up) == 50027
