"""What Discord says of servers and commands is believed over what the bot remembers."""

import shutil

import pytest

from tests.process.steps import duel, private, solo
from tests.standin.payloads import SERVER_ID
from tests.standin.players import Player
from tests.standin.process import until
from tests.support.messages import text

DAY = 86400


def is_left(bot):
    return bot.sql("SELECT 1 FROM servers WHERE left_at")


async def a_month_passes(bot):
    await bot.skip(31 * DAY)
    await bot.pass_time(60)


@pytest.mark.parametrize("session_lost", [False, True])
async def test_removal_and_return_are_noticed(running, session_lost):
    gateway = running.discord.gateway

    async def happen(change):
        if session_lost:
            await gateway.drop(resumable=False, stay_away=True)
        await change(SERVER_ID)
        if session_lost:
            await gateway.let_back()

    _, bob, board = await duel(running)
    await bob.press(board, "A")
    await happen(gateway.kick)
    await until(lambda: is_left(running))
    assert running.sql("SELECT stop FROM games") == [("called_off",)]

    await happen(gateway.invite)
    await until(lambda: not is_left(running))
    await a_month_passes(running)
    assert running.sql("SELECT count(*) FROM games") == [(1,)]


async def test_a_server_without_the_bots_user_is_kept_and_told_how_to_invite_it(running):
    alice = Player(running.discord, 1, server_id=SERVER_ID + 1)
    await alice.slash("play")
    refused = await alice.slash("challenge", member=2)
    assert private(refused)
    assert "oauth2/authorize?client_id=900&scope=bot" in text(refused)

    await running.stop()
    await running.start()
    await a_month_passes(running)
    assert "6 guesses left" in text(await alice.slash("board"))


async def test_any_interaction_stops_the_countdown_to_a_servers_deletion(running):
    alice, _ = await solo(running)
    await running.discord.gateway.kick(SERVER_ID)
    await until(lambda: is_left(running))
    await alice.slash("help")
    await until(lambda: not is_left(running))


@pytest.mark.parametrize("what", ["nothing", "overwritten", "one option", "old backup"])
async def test_commands_are_registered_at_start_if_discords_differ(running, what):
    discord = running.discord
    ours = str(await until(lambda: discord.commands))
    await running.stop()
    backup = shutil.copy(running.database, running.folder / "backup.db")
    if what == "one option":
        [play] = (command for command in discord.commands if command["name"] == "play")
        play["options"][1]["min_value"] = 0
    elif what != "nothing":
        del discord.commands[3:]
    if what == "old backup":
        shutil.copy(backup, running.database)
    discord.calls.clear()
    await running.start()
    await until(lambda: "Ready as" in running.log.rpartition("Stopped")[2])
    await until(lambda: str(discord.commands) == ours)
    assert sum(call.startswith("PUT") for call in discord.calls) == (what != "nothing")


async def test_a_deleted_name_is_gone_from_every_file(running):
    alice, _ = await solo(running, 123456)
    files = list(running.database.parent.glob("codebreaker.db*"))
    assert any(b"player123456" in file.read_bytes() for file in files)
    await alice.press(await alice.slash("privacy delete"), "Delete")
    assert [file.name for file in files if b"player123456" in file.read_bytes()] == []
