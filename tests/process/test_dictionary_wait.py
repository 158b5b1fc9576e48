"""Whoever must wait for a dictionary to be built is told so, and then answered."""

import asyncio

from tests.process.steps import boards, challenge
from tests.standin.players import Player
from tests.standin.process import until
from tests.support.messages import text

SLOW_DICTIONARIES = """
import asyncio
from bot.cli.main import main
from bot.solving.lexicons import Lexicons

built = Lexicons._read_or_build
async def slowly(self, language):
    await asyncio.sleep(3)
    return await built(self, language)
Lexicons._read_or_build = slowly
main([])
"""


async def test_everybody_who_waits_is_told(stopped):
    await stopped.start("-c", SLOW_DICTIONARIES)
    alice, bob, card = await challenge(stopped, game="dictionary")
    await bob.press(card, "Accept")
    carol = Player(stopped.discord, 3)
    board = await carol.slash("play", mode="word")
    stopped.sql("UPDATE puzzles SET secret = 'banana' WHERE game_id = 2")
    await stopped.outbox_empty()

    _, told = await asyncio.gather(alice.dm("cherry"), carol.fill(board, "Guess", "garden"))

    assert "dictionary ready" in text(told)
    await until(lambda: "`cherry`" in alice.dms[-1]["content"])
    assert "dictionary ready" in alice.dms[-2]["content"]
    await until(lambda: any("Misses: garden" in text(each) for each in boards(stopped)))
