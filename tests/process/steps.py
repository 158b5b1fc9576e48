"""Steps that the tests of a real process share."""

from tests.standin.payloads import CHANNEL_ID, COMPONENTS_V2, EPHEMERAL, SERVER_ID
from tests.standin.players import Player
from tests.standin.process import until
from tests.support.messages import text


def private(message):
    return bool(message["flags"] & EPHEMERAL)


def boards(bot):
    return [m for m in bot.discord.history(CHANNEL_ID) if m["flags"] & COMPONENTS_V2]


def notices(bot):
    return [m["content"] for m in bot.discord.history(CHANNEL_ID) if m["content"]]


def moves(bot):
    return [guess for (guess,) in bot.sql("SELECT guess FROM moves ORDER BY game_id, number")]


async def solo(bot, user_id=1, **options):
    """A player, and the board of a game whose code is 1234."""
    player = Player(bot.discord, user_id)
    board = await player.slash("play", **options)
    bot.sql("UPDATE puzzles SET secret = '1234'")
    await until(lambda: not bot.sql("SELECT 1 FROM games WHERE board_id IS NULL"))
    return player, board


async def challenge(bot, first_id=1, server_id=SERVER_ID, **options):
    alice, bob = (Player(bot.discord, first_id + n, server_id=server_id) for n in range(2))
    return alice, bob, await alice.slash("challenge", member=bob.id, **options)


async def duel(bot, first_id=1, **options):
    """Two players and their board, with the second to guess at `banana`."""
    alice, bob, card = await challenge(bot, first_id, **options)
    await alice.fill(await bob.press(card, "Accept"), "Set secret", "banana", "9")
    await bot.outbox_empty()
    assert "`_ _ _ _ _ _`" in text(boards(bot)[-1])
    return alice, bob, boards(bot)[-1]
