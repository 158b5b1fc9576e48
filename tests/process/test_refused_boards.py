"""No clock runs against a player whose board Discord refuses to show."""

from contextlib import suppress

import pytest

from tests.process.steps import challenge, notices
from tests.standin.payloads import CHANNEL_ID
from tests.standin.players import Player
from tests.standin.process import until
from tests.support.messages import buttons

MINUTE, DAY = 60, 86400
KEYBOARD = "cb:try:"


def endings(bot):
    return bot.sql("SELECT stop FROM games WHERE stop IS NOT NULL")


@pytest.mark.parametrize("is_mended", [False, True])
async def test_a_duellist_whose_keyboard_is_refused_does_not_run_out_of_time(running, is_mended):
    alice, bob, card = await challenge(running)
    await bob.press(card, "Accept")
    await running.outbox_empty()
    refusal = running.discord.fail("", 400, field="components.0", sending=KEYBOARD)
    await alice.dm("banana 9")
    await until(lambda: any("Your turn to break it" in each for each in notices(running)))
    await running.outbox_empty()
    await running.pass_time(20 * MINUTE)
    assert endings(running) == []

    if is_mended:
        refusal.end()
        assert "A" in buttons(
            await bob.press(running.discord.history(CHANNEL_ID)[-1], "Show board")
        )
        await until(lambda: running.sql("SELECT holds FROM games") == [(0,)])
        await running.pass_time(14 * MINUTE)
        assert endings(running) == []
    await running.pass_time(2 * MINUTE if is_mended else 41 * MINUTE)
    await until(lambda: endings(running) == [("timed_out" if is_mended else "called_off",)])


@pytest.mark.parametrize("private", [False, True])
async def test_a_solo_game_whose_board_is_refused_is_not_lost_on_time(running, private):
    player = Player(running.discord, 1, patience=5)
    await player.slash("play", mode="word", private=private)
    running.discord.fail("", 400, field="components.0", sending=KEYBOARD)
    with suppress(TimeoutError):
        await player.slash("guess", text="e")
    await until(lambda: running.sql("SELECT 1 FROM games WHERE holds"))
    running.sql("UPDATE games SET deadline = deadline - ?", DAY)
    await until(lambda: endings(running) == [("called_off",)])
