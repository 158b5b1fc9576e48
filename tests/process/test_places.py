"""Private boards and closed places in the real process: hidden channels, kills and slow answers."""

import pytest

from tests.process.anywhere import PLACES, assert_only_answers, meet, start_with_user_install
from tests.process.steps import private, solo
from tests.standin import payloads
from tests.standin.payloads import CHANNEL_ID, HIDDEN_CHANNELS, SERVER_ID, TEXT
from tests.standin.players import Player
from tests.standin.process import until
from tests.support.messages import buttons, text

HIDDEN = HIDDEN_CHANNELS[TEXT]


async def settings(bot, **options):
    return text(await Player(bot.discord, 9, manager=True).slash("manage settings", **options))


async def test_a_hidden_channel_has_private_games_and_is_never_called(running):
    for number, channel_id in enumerate(HIDDEN_CHANNELS.values()):
        alice = Player(running.discord, number + 1, channel_id)
        assert private(await alice.slash("play"))
        assert "I lack View Channel" in text(await alice.slash("race"))
    for option in ("games_channel", "daily_channel"):
        assert "I lack View Channel" in await settings(
            running, **{option: payloads.channel(HIDDEN)}
        )
    await running.outbox_empty()
    assert not [call for call in running.discord.calls if "/channels/" in call]


async def test_a_hidden_system_channel_gets_no_welcome(running):
    gateway, new = running.discord.gateway, SERVER_ID + 1
    gateway.server_fields[new] = payloads.with_hidden_channels(new) | {"system_channel_id": HIDDEN}
    await gateway.invite(new)
    await until(lambda: running.sql("SELECT 1 FROM servers WHERE id = ? AND welcomed", new))
    await running.outbox_empty()
    assert not [call for call in running.discord.calls if "/channels/" in call]


@pytest.mark.parametrize("is_deleted", [False, True])
async def test_a_games_channel_is_found_deleted_at_a_start_but_not_if_hidden(running, is_deleted):
    assert "saved" in await settings(running, games_channel=payloads.channel(CHANNEL_ID))
    await running.stop()
    left = [] if is_deleted else [payloads.hidden_channel(CHANNEL_ID, TEXT, SERVER_ID)]
    running.discord.gateway.server_fields[SERVER_ID] = {"channels": left}
    await running.start()
    await running.tick()
    assert ("deleted" in await settings(running)) == is_deleted


async def test_a_private_board_outlives_a_kill_and_leaves_nothing_to_mend(running):
    alice = Player(running.discord, 1)
    board = await alice.slash("play", private=True, digits=9)
    await alice.fill(board, "Guess", "123456789")
    await running.kill()
    await running.start()
    assert "`123456789`" in text(again := await alice.slash("board"))
    assert private(again)
    assert "`987654321`" in text(await alice.fill(board, "Guess", "987654321"))
    await running.pass_time(600)
    assert not running.discord.history(CHANNEL_ID)
    assert not running.sql("SELECT 1 FROM outbox")


async def test_an_empty_board_whose_id_never_arrived_still_leaves_the_channel(running):
    running.discord.fail("/callback", "503 after", times=1)
    search = running.discord.fail("GET /webhooks/", 503)
    alice = Player(running.discord, 1)
    await alice.slash("play")
    assert private(await alice.slash("resign"))
    assert running.discord.history(CHANNEL_ID)
    search.end()
    await running.pass_time(180)
    await running.outbox_empty()
    assert not running.discord.history(CHANNEL_ID)


async def test_an_empty_board_leaves_the_channel_after_a_kill(running):
    alice, _ = await solo(running)
    fault = running.discord.fail("DELETE ", 503)
    await alice.slash("resign")
    await running.kill()
    fault.end()
    await running.start()
    await until(lambda: not running.discord.history(CHANNEL_ID))


@pytest.mark.parametrize("place", PLACES)
async def test_a_private_game_is_played_and_shared_where_the_bot_is_not_present(stopped, place):
    bot = await start_with_user_install(stopped)
    alice, *_ = meet(bot, place)
    board = await alice.slash("play", private=True)
    [(secret,)] = bot.sql("SELECT secret FROM puzzles")
    board = await alice.fill(board, "Guess", secret)
    assert private(board)
    assert not bot.discord.history(alice.channel_id)
    assert "You win!" in text(await alice.press(board, "Share"))
    assert len(bot.discord.history(alice.channel_id)) == 1
    await until(lambda: "Share" not in buttons(bot.discord.messages[int(board["id"])]))
    await assert_only_answers(bot)
