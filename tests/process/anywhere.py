"""Steps for tests of the places where the bot is not present."""

from tests.standin.places import Place
from tests.standin.players import gather_in
from tests.standin.process import until
from tests.support.messages import buttons

CHANNEL, FOREIGN_SERVER = 7000, 8000
PLACES = {
    "friends' DM": lambda: Place.dm(CHANNEL, 1, 2),
    "group DM": lambda: Place.dm(CHANNEL, 1, 2, 3),
    "server": lambda: Place.server(FOREIGN_SERVER, CHANNEL, 1, 2, 3),
}
_ABOUT_THE_BOT = ("GET /users/@me", "/oauth2/", "/gateway/", "/applications/")


async def start_with_user_install(bot):
    bot.discord.allow_user_install()
    await bot.start()
    await until(lambda: bot.discord.commands)
    return bot


def meet(bot, name="group DM"):
    """The people of a place. Only the first has the app."""
    return gather_in(bot.discord, PLACES[name]())


def lowest(bot, channel_id=CHANNEL):
    return bot.discord.history(channel_id)[-1]


def live(bot, answer):
    """A message as it is now."""
    return bot.discord.messages[int(answer["id"])]


async def code_duel(alice, bob, **options):
    """The board of a duel of one round, with Bob to break 1234 and Alice 5678."""
    card = await alice.slash("challenge", member=bob.id, game="score", rounds=1, **options)
    board = await bob.fill(await bob.press(card, "Accept"), "Set secret", "5678")
    return await alice.fill(board, "Set secret", "1234")


async def finish(alice, bob, board):
    """Play `code_duel` to its end. Bob needs one guess, and Alice two."""
    board = await bob.fill(board, "Guess", "1234")
    board = await alice.fill(await alice.fill(board, "Guess", "5687"), "Guess", "5678")
    assert "Rematch" in buttons(board)
    return board


async def assert_only_answers(bot):
    """Once the bot has stopped: it called no channel, and left no job and no error behind."""
    await bot.tick()
    assert await bot.stop() == 0
    calls = [call for call in bot.discord.calls if not any(map(call.count, _ABOUT_THE_BOT))]
    assert [c for c in calls if c.split("/")[1] not in ("interactions", "webhooks")] == []
    assert bot.sql("SELECT * FROM outbox") == []
    assert "Traceback" not in bot.log


async def assert_one_call_each(bot):
    """As `assert_only_answers`, and each action that was not deferred cost just one call."""
    await assert_only_answers(bot)
    prompt = [each for each in bot.discord.exchanges.values() if not each.deferred]
    assert {each.calls for each in prompt} == {1}


def as_before_the_upgrade(bot):
    """Make the waiting challenge one whose codes are broken by turns."""
    bot.sql("UPDATE games SET at_once = 0, revision = random()")
