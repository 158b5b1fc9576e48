"""A flood of challenges on the real process, with Discord's limits on each channel."""

import asyncio

from tests.standin.network import Network
from tests.standin.payloads import CHANNEL_ID
from tests.standin.players import Player
from tests.standin.process import until


async def test_nobody_waits_behind_pings_that_are_no_longer_wanted(running):
    running.discord.network = Network(limited=True)
    trolls = [Player(running.discord, number) for number in range(1, 31)]
    cards = await asyncio.gather(
        *(each.slash("challenge", member=each.id + 100) for each in trolls)
    )
    await asyncio.gather(
        *(each.press(card, "Decline") for each, card in zip(trolls, cards, strict=True))
    )
    sent = running.discord.calls.count(f"POST /channels/{CHANNEL_ID}/messages")

    await Player(running.discord, 50).slash("challenge", member=51)

    history = running.discord.history
    await until(lambda: any("<@51>" in message["content"] for message in history(CHANNEL_ID)))
    await running.outbox_empty()
    assert sent < len(trolls) - 10
    # One may have been on its way.
    assert running.discord.calls.count(f"POST /channels/{CHANNEL_ID}/messages") <= sent + 2
